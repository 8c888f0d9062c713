"""A way to post in a story's channel. Nothing here raises: what it shows is already saved."""

import logging

import aiohttp
import discord

from talekeeper.gateway.client import Talekeeper
from talekeeper.sessions.session import Place
from talekeeper_cogs.core.post import Post

log = logging.getLogger(__name__)

# Said on every call: discord.py leaves the client's default out of edits, and Discord then pings.
NO_PINGS = discord.AllowedMentions.none()
FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)

# Discord's error codes.
_ARCHIVED, _LOCKED, _NO_CHANNEL = 50083, 160005, 10003
_EXPIRED = (10015, 10062, 50027)  # Of an interaction's token.


class Poster:
    """Posts as the bot, with its own permissions. A `Request` answers an interaction instead."""

    def __init__(self, bot: Talekeeper, place: Place) -> None:
        self.bot, self.place = bot, place
        self.services = bot.services
        self.shut_out = False  # Discord has refused a post in a way that trying again will not change.

    @property
    def pressed_id(self) -> int | None:
        """The public message whose button was pressed."""
        return None

    @property
    def may_post(self) -> bool:
        """Asked first, because Discord bans an address that is refused too often."""
        return self._lets_send(self._permissions) and not self.shut_out

    @property
    def may_edit(self) -> bool:
        return self._permissions.view_channel and not self.shut_out

    @property
    def was_archived(self) -> bool:
        """Then its board is too old to be of use, and cannot be edited until something is posted."""
        return False

    async def announce(self, post: Post) -> int:
        """Returns the id of the message, the last if it took several, or 0 if Discord would not take it."""
        message = 0
        try:
            for page in post.pages() if self.may_post else ():
                await self.bot.rate_limiter.take()
                message = (await self._channel.send(view=page.view(), allowed_mentions=page.pings())).id
        except FAILURES as error:
            self._refused(error)
            self.shut_out |= isinstance(error, discord.NotFound) or code_of(error) == _ARCHIVED
        return message

    async def edit(self, message_id: int, post: Post) -> bool:
        """False only if the message is gone, or is in an archived thread."""
        page = post.pages()[-1]
        try:
            try:
                await self._edit(message_id, page)
            except discord.HTTPException as error:
                if error.code not in _EXPIRED:
                    raise
                await Poster._edit(self, message_id, page)  # As the bot, which needs no interaction.
        except FAILURES as error:
            self.shut_out |= code_of(error) == _NO_CHANNEL
            if isinstance(error, discord.NotFound) or code_of(error) == _ARCHIVED:
                return False
            self._refused(error)
        return True

    async def delete(self, message_id: int) -> bool:
        """One of the bot's own. Whether it is gone now."""
        try:
            if self.may_edit:
                await self.bot.rate_limiter.take()
                await self._channel.get_partial_message(message_id).delete()
        except FAILURES as error:
            if not isinstance(error, discord.NotFound):
                self._refused(error)
            return isinstance(error, discord.NotFound)
        return self.may_edit

    def holds(self, message_id: int) -> bool:
        """Whether it is edited through a press, which needs no permission and is outside the rate limits."""
        return False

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

    @property
    def _permissions(self) -> discord.Permissions:
        guild = self.bot.get_guild(self.place.space)
        if guild is None or guild.me is None:
            return discord.Permissions.all()  # Direct messages. Only trying tells.
        channel = guild.get_channel(self.place.parent or self.place.channel)
        return channel.permissions_for(guild.me) if channel else discord.Permissions.none()

    def _lets_send(self, allowed: discord.Permissions) -> bool:
        return allowed.send_messages_in_threads if self.place.parent else allowed.send_messages

    async def _edit(self, message_id: int, post: Post) -> None:
        if self.may_edit:
            await self._channel.get_partial_message(message_id).edit(
                view=post.view(), allowed_mentions=NO_PINGS
            )

    def _refused(self, error: Exception) -> None:
        self.shut_out |= isinstance(error, discord.Forbidden) or code_of(error) in (_LOCKED, _NO_CHANNEL)
        status = getattr(error, "status", type(error).__name__), code_of(error)
        log.warning("Discord refused a message in channel %s: %s, code %s", self.place.channel, *status)


def code_of(error: Exception) -> int:
    """Discord's error code, or 0 if it gave no answer."""
    return error.code if isinstance(error, discord.HTTPException) else 0


def is_discords_fault(error: Exception) -> bool:
    """Discord is down, slow or has shut us out. A 400 is left out: it means that we sent something wrong."""
    if isinstance(error, discord.HTTPException):
        return error.status != 400
    return isinstance(error, aiohttp.ClientError)
