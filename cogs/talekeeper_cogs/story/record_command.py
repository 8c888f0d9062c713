"""`/story record`. The recording itself is in `writing.recorder`."""

from discord import app_commands

from talekeeper.engine.refusal import Refusal
from talekeeper_cogs.core.barriers import barred
from talekeeper_cogs.core.feature import FeatureCog
from talekeeper_cogs.core.post import OPEN, note
from talekeeper_cogs.core.request import Interaction, Request
from talekeeper_cogs.core.text import lines, small
from talekeeper_cogs.play import display

_ON = (
    "From now on, whatever the players write in this channel goes into the story and its manuscript. "
    "Editing or deleting a message changes the story too."
)
_OUT_OF_STORY = "To talk outside the story, use ((double brackets)) or start the line with //."


class RecordCommand(FeatureCog):
    @app_commands.command(
        description="Host: take the players' ordinary messages into the story as they write"
    )
    @app_commands.describe(on="True starts recording, and False stops it; by default, the other way")
    async def record(self, interaction: Interaction, on: bool | None = None) -> None:
        request = Request.of(interaction)
        if on is None:
            on = (await request.services.stories.running(request.place)).recorded_since is None
        if on and request.barrier and not request.may_edit:
            raise barred(
                request.barrier, "I cannot read the messages, though Add to story, under Apps, works"
            )
        if on and not self.bot.intents.message_content:
            raise Refusal(
                "no_intent",
                "Whoever runs this bot has not let it read messages (TALEKEEPER_MESSAGE_CONTENT). You can "
                "still hold or right-click any message, and choose Apps, then Add to story.",
            )
        session = await request.services.recording.switch(
            request.place, request.actor, on, str(interaction.id)
        )
        told = lines("### 🔴 Recording is on", _ON, small(_OUT_OF_STORY)) if on else "**Recording is off.**"
        await request.announce(note(told, colour=OPEN))
        await display.redraw(request, session)
