"""A way to post in a story's channel. Nothing here raises: what it shows is already saved."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

import aiohttp
import discord

from talekeeper.gateway.client import Talekeeper
from talekeeper.gateway.reach import Barrier
from talekeeper.sessions.session import Place
from talekeeper_cogs.core.post import Post

log = logging.getLogger(__name__)

T = TypeVar("T")

# Said on every call: discord.py leaves the client's default out of edits, and Discord then pings.
NO_PINGS = discord.AllowedMentions.none()
FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)

# Discord's error codes.
_ARCHIVED, _NO_CHANNEL, _NO_ACCESS, _NOT_OURS, _MALFORMED = 50083, 10003, 50001, 50005, 50035
EXPIRED = (10015, 10062, 50027)  # Of an interaction's token.


class Poster:
    """Posts as the bot, with its own permissions. A `Request` answers an interaction instead."""

    def __init__(self, bot: Talekeeper, place: Place) -> None:
        self.bot, self.place = bot, place
        self.services = bot.services
        self._gone = False  # The channel has been deleted, or is a thread that stays archived.

    @property
    def pressed_id(self) -> int | None:
        """The public message whose button was pressed."""
        return None

    @property
    def pressed_board(self) -> int | None:
        """That message, if it is a board or a lobby of any age."""
        return None

    @property
    def barrier(self) -> Barrier | None:
        """Why the bot cannot post here by itself."""
        return self.bot.reach.barrier(self.place)

    @property
    def may_post(self) -> bool:
        return not self._gone and self.barrier is None

    @property
    def may_edit(self) -> bool:
        return not self._gone and self.barrier in (None, Barrier.MUTED)

    @property
    def was_archived(self) -> bool:
        """Then its board is too old to be of use, and cannot be edited until something is posted."""
        return False

    async def announce(self, post: Post) -> int:
        """Returns the id of the message, the last if it took several, or 0 if Discord would not take it."""
        message = 0
        try:
            for page in post.pages() if self.may_post else ():
                message = await despite_pictures(self._post, page)
        except FAILURES as error:
            self._refused(error)
            self._gone |= isinstance(error, discord.NotFound) or code_of(error) == _ARCHIVED
        return message

    async def edit(self, message_id: int, post: Post) -> bool:
        """False if the message is gone, is in an archived thread, or is out of the bot's reach."""
        try:
            return await despite_pictures(partial(self._edit, message_id), post.pages()[-1])
        except FAILURES as error:
            self._gone |= code_of(error) == _NO_CHANNEL
            if isinstance(error, discord.NotFound) or code_of(error) == _ARCHIVED:
                return False
            self._refused(error)
            return not isinstance(error, discord.Forbidden)

    async def delete(self, message_id: int) -> bool:
        """One of the bot's own. Whether it is gone now."""
        try:
            if self.may_edit:
                await self.bot.rate_limiter.take()
                await self._channel.get_partial_message(message_id).delete()
            elif answer := self.bot.recent_answers.get(message_id):
                await answer.delete()
            else:
                return False
        except FAILURES as error:
            if not isinstance(error, discord.NotFound):
                self._refused(error)
            return isinstance(error, discord.NotFound) and code_of(error) not in EXPIRED
        return True

    def holds(self, message_id: int) -> bool:
        """Whether it is edited through an interaction, which needs no permission and has no rate limit."""
        return self.bot.recent_answers.get(message_id) is not None

    async def rewrite_pressed(self, post: Post) -> bool:
        """Answers a press by changing its message. False if that cannot be done."""
        return False

    async def keep_pressed(self) -> None:
        """Answers a press so that its message can still be edited through it."""

    async def done(self) -> None:
        """Everything new has been posted."""

    @property
    def _channel(self) -> discord.PartialMessageable:
        return self.bot.get_partial_messageable(self.place.channel)

    async def _post(self, post: Post) -> int:
        await self.bot.rate_limiter.take()
        return (await self._channel.send(**post.message(), files=post.files())).id

    async def _edit(self, message_id: int, post: Post) -> bool:
        if answer := self.bot.recent_answers.get(message_id):
            try:
                await answer.edit(view=post.view(), allowed_mentions=NO_PINGS)
                return True
            except discord.HTTPException as error:
                if error.code not in EXPIRED:
                    raise
                self.bot.recent_answers.forget(message_id)
        if may_edit := self.may_edit:
            message = self._channel.get_partial_message(message_id)
            await message.edit(view=post.view(), allowed_mentions=NO_PINGS)
        return may_edit

    def _refused(self, error: Exception) -> None:
        code = code_of(error)
        self._gone |= code == _NO_CHANNEL
        if isinstance(error, discord.Forbidden) and code != _NOT_OURS:
            self.bot.reach.note_refusal(self.place, no_access=code == _NO_ACCESS)
        status = getattr(error, "status", type(error).__name__)
        log.warning("Discord refused a message in channel %s: %s, code %s", self.place.channel, status, code)


async def despite_pictures(send: Callable[[Post], Awaitable[T]], post: Post) -> T:
    """Discord refuses a whole message over one picture's address, by rules that it does not publish."""
    try:
        return await send(post)
    except discord.HTTPException as error:
        if error.code != _MALFORMED or (plain := post.without_pictures()) == post:
            raise
        return await send(plain)


def code_of(error: Exception) -> int:
    """Discord's error code, or 0 if it gave no answer."""
    return error.code if isinstance(error, discord.HTTPException) else 0


def is_discords_fault(error: Exception) -> bool:
    """Discord is down, slow or has shut us out. A 400 is left out: it means that we sent something wrong."""
    if isinstance(error, discord.HTTPException):
        return error.status != 400
    return isinstance(error, aiohttp.ClientError)
