"""Which stories someone may know of: those whose channel they can see."""

from collections.abc import Iterable
from time import monotonic

import discord

from talekeeper.sessions.archive import StoryHeading
from talekeeper_cogs.core.poster import FAILURES
from talekeeper_cogs.core.request import Request

_PATIENCE = 1.5  # Seconds for asking Discord about private threads.
_REFUSAL_SECONDS = 600
_UNKNOWN_CHANNEL = 10003

_refused: dict[int, float] = {}  # Private threads that the bot is not in, and when to ask again.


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
            recently_refused = _refused.get(thread, 0) > monotonic()
            if (
                recently_refused
                or monotonic() > self._until
                or not parent.permissions_for(parent.guild.me).view_channel
            ):
                return False
            try:
                await self._request.bot.http.get_thread_member(thread, self._request.actor.user)
                self._threads[thread] = True
            except discord.Forbidden:
                _remember_refusal(thread)
            except FAILURES as error:
                if getattr(error, "code", 0) == _UNKNOWN_CHANNEL:
                    self._threads[thread] = None
        member = self._threads[thread]
        return await self._played_in(story) if member is None else member


def _remember_refusal(thread: int) -> None:
    """Autocomplete asks at every keystroke, and Discord bans an address that is refused too often."""
    now = monotonic()
    for one in [one for one, until in _refused.items() if until < now]:
        del _refused[one]
    _refused[thread] = now + _REFUSAL_SECONDS
