"""Which stories someone may know of: those whose channel they can see."""

from collections.abc import Iterable
from time import monotonic

import discord
from cachetools import TTLCache

from talekeeper.gateway import discord_internals
from talekeeper.sessions.archive import StoryHeading
from talekeeper_cogs.core.poster import FAILURES
from talekeeper_cogs.core.request import Request

_PATIENCE = 1.5  # Seconds for asking Discord about private threads.
_UNKNOWN_CHANNEL = 10003

# Private threads that the bot is not in. Autocomplete asks at every keystroke, and Discord bans an address
# that is refused too often.
_refused: TTLCache[int, bool] = TTLCache(maxsize=10_000, ttl=600)


class Visibility:
    def __init__(self, request: Request) -> None:
        self._request = request
        self._threads: dict[int, bool | None] = {}  # Whether they are in it. None if it is gone.
        self._until = monotonic() + _PATIENCE
        self._played: set[int] | None = None

    async def first(self, stories: Iterable[StoryHeading], most: int) -> list[StoryHeading]:
        """Of those that they can see."""
        seen: list[StoryHeading] = []
        for story in stories:
            if len(seen) < most and await self.can_see(story):
                seen.append(story)
        return seen

    async def can_see(self, story: StoryHeading) -> bool:
        request = self._request
        guild, member = request.interaction.guild, request.interaction.user
        if story.channel_id == request.place.channel:
            return True
        if guild is None or not isinstance(member, discord.Member):
            return False
        channel = guild.get_channel(story.parent_id or story.channel_id)
        if channel is None:
            return await self._played_in(story)
        allowed = channel.permissions_for(member)
        if not (allowed.view_channel and allowed.read_message_history):
            return False
        return not story.private or allowed.manage_threads or await self._is_in(story, channel)

    async def _played_in(self, story: StoryHeading) -> bool:
        """A story whose channel has been deleted is still its players'."""
        if self._played is None:
            self._played = await self._request.services.archive.played_by(self._request.actor.user)
        return story.id in self._played

    async def _is_in(self, story: StoryHeading, parent: discord.abc.GuildChannel) -> bool:
        """Only Discord knows. If it cannot say in time, the answer is no."""
        thread = story.channel_id
        if thread not in self._threads:
            self._threads[thread] = False
            if (
                thread in _refused
                or monotonic() > self._until
                or not parent.permissions_for(parent.guild.me).view_channel
            ):
                return False
            try:
                await discord_internals.fetch_thread_member(
                    self._request.bot, thread, self._request.actor.user
                )
                self._threads[thread] = True
            except discord.Forbidden:
                _refused[thread] = True
            except FAILURES as error:
                if getattr(error, "code", 0) == _UNKNOWN_CHANNEL:
                    self._threads[thread] = None
        member = self._threads[thread]
        return await self._played_in(story) if member is None else member
