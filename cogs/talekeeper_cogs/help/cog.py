"""`/help`."""

from discord import app_commands

from talekeeper_cogs.core.feature import FeatureCog, on_press
from talekeeper_cogs.core.request import Interaction, Request
from talekeeper_cogs.core.text import policy_link
from talekeeper_cogs.help.views import TOPICS, lesson


class HelpCog(FeatureCog):
    @app_commands.command(description="Learn the games, and see what you can do right now")
    @app_commands.describe(topic="What to learn about")
    @app_commands.choices(
        topic=[app_commands.Choice(name=title, value=name) for name, title in TOPICS.items()]
    )
    async def help(self, interaction: Interaction, topic: str | None = None) -> None:
        await _teach(Request.of(interaction), topic)

    @on_press("help")
    async def _topic(self, request: Request) -> None:
        await _teach(request, request.values[0])


async def _teach(request: Request, topic: str | None) -> None:
    taught = lesson(topic, await request.services.stories.look(request.place), request.actor.user)
    await request.whisper(taught.add(policy_link(request.bot.privacy_url)))
