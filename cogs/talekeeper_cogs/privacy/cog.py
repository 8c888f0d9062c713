"""`/privacy`, and what becomes of a guild's data when the bot is removed."""

import asyncio
import gzip
import json
import logging
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands, tasks

from talekeeper.sessions.departed_guilds import UNUSED_DAYS
from talekeeper.sessions.privacy import GoingOn
from talekeeper.sessions.workers import Asker
from talekeeper_cogs.core.addresses import address
from talekeeper_cogs.core.feature import FeatureCog, on_press
from talekeeper_cogs.core.post import DANGER, OPEN, Attached, Button, Post, note
from talekeeper_cogs.core.poster import Poster
from talekeeper_cogs.core.request import Interaction, Request
from talekeeper_cogs.core.text import bold, lines, policy_link, small
from talekeeper_cogs.play import display

log = logging.getLogger(__name__)


class PrivacyCog(FeatureCog):
    privacy = app_commands.Group(name="privacy", description="See or erase all that is stored about you")

    async def cog_unload(self) -> None:
        self._sweep.cancel()

    @privacy.command(description="Get a file of all that is stored about you, in every server")
    async def export(self, interaction: Interaction) -> None:
        await self._export(Request.of(interaction))

    @privacy.command(description="Erase all that is stored about you, in every server, after confirming")
    async def erase(self, interaction: Interaction) -> None:
        text = lines(
            "### Erase all your data?",
            "This covers every server and deleted stories too. It is immediate, and cannot be undone.",
            "- Your passages, saved Characters and casts are deleted, as are stories that only you played.",
            "- In shared stories, your name and words are removed, your Characters leave, and the figures "
            "that you named lose those names. The others can read and play on.",
            small("Messages already in Discord stay there, as do manuscripts that people have downloaded."),
            policy_link(self.bot.privacy_url),
        )
        first = Button("Get my data first", address(None, "my-data"))
        await Request.of(interaction).whisper(
            note(text, first, Button("Erase everything", address(None, "erase-me"), DANGER), colour=OPEN)
        )

    @privacy.command(description="Read what is stored, for how long, and who can see it")
    async def policy(self, interaction: Interaction) -> None:
        days = self.bot.grace_days
        text = lines(
            "### What I keep",
            "Your Discord id and name, your moves, your passages and what you save. Whoever can see a "
            "story’s channel can export it, and whoever runs this bot has the database.",
            f"A server’s data is deleted {days} days after I am removed from it. Where I am no member, as "
            f"when you play through your account, it is deleted after {UNUSED_DAYS + days} days without use.",
            "`/privacy export` gives you all of yours, and `/privacy erase` removes it.",
            policy_link(self.bot.privacy_url),
        )
        await Request.of(interaction).whisper(note(text))

    @on_press("my-data")
    async def _export(self, request: Request) -> None:
        await request.hold()
        async with request.services.workers.exports.turn(Asker(request.place.space, request.actor.user)):
            data = await request.services.privacy.export(request.actor.user)
            file = await asyncio.to_thread(_as_file, data, request.interaction.filesize_limit)
        heading = "All that I have stored about you, in every server and conversation:"
        await request.say(Post().add(heading, file, policy_link(self.bot.privacy_url)), private=True)

    @on_press("erase-me")
    async def _erase(self, request: Request) -> None:
        await request.hold()
        going_on = await request.services.privacy.erase(request.actor.user)
        await request.whisper(note("All your data is erased. If you play again, you start afresh."))
        for story in going_on:
            poster = Poster(self.bot, story.place)
            if told := _left_behind(story):
                await poster.announce(note(told, colour=OPEN))
            await display.refresh_board(poster, story.story_id, posting=False)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        await self.bot.services.departures.take_roll({guild.id for guild in self.bot.guilds}, self._serves)
        if not self._sweep.is_running():
            self._sweep.start()

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.bot.services.departures.joined(guild.id)

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        if self.bot.is_ready():  # Until then, the roll is yet to be taken.
            await self.on_guild_join(guild)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """discord.py reports an outage as another event, which changes nothing here."""
        await self.bot.services.departures.left(guild.id)

    @tasks.loop(hours=6)
    async def _sweep(self) -> None:
        try:
            await self.bot.services.departures.sweep(
                self.bot.grace_days, lambda guild: self._serves(guild) and self.bot.get_guild(guild) is None
            )
            await self.bot.services.archive.purge_deleted()
        except Exception:
            log.exception("Could not purge departed guilds and deleted stories, and will try again.")

    def _serves(self, guild: int) -> bool:
        shards = self.bot.shards_here
        return shards is None or (guild >> 22) % shards[0] in shards[1]


def _left_behind(story: GoingOn) -> str:
    """It does not name them."""
    if not (story.was_playing or story.new_host or story.new_title):
        return ""
    return lines(
        "A player has erased their data, and has left this story with their Characters and their words.",
        story.new_host and f"{bold(story.new_host)} now hosts it.",
        story.new_title and f"It now goes by {bold(story.new_title)}.",
    )


def _as_file(data: dict[str, Any], limit: int) -> Attached:
    text = json.dumps(data, ensure_ascii=False, indent=1).encode()
    if len(text) < limit * 0.9:
        return Attached("my-talekeeper-data.json", text)
    return Attached("my-talekeeper-data.json.gz", gzip.compress(text))
