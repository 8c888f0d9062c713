"""Posts under a Character's name and portrait, through one webhook of the bot's own in each channel."""

import logging
import re
from collections.abc import Sequence
from typing import Any

import discord
from cachetools import LRUCache

from talekeeper.gateway.client import Talekeeper
from talekeeper.sessions.locks import Locks
from talekeeper.sessions.passages import Shown
from talekeeper.sessions.session import Place
from talekeeper_cogs.core.feature import FeatureCog
from talekeeper_cogs.core.poster import FAILURES, NO_PINGS, code_of
from talekeeper_cogs.core.text import clip

log = logging.getLogger(__name__)

_KEPT = 2000
_NO_MESSAGE, _NO_WEBHOOK = 10008, (10015, 50027)  # Discord's error codes.
# Discord refuses these in a webhook's name. A hair space gets past that, and can hardly be seen.
_RESERVED = re.compile(r"c(?=lyde)|d(?=iscord)|^e(?=veryone$)|^h(?=ere$)|`(?=``)", re.IGNORECASE)


def webhook_name(name: str) -> str:
    return clip(_RESERVED.sub("\\g<0>\u200a", name), 80)


class Webhooks(FeatureCog):
    """Nothing here raises: wherever a webhook cannot be used, an ordinary message can."""

    def __init__(self, bot: Talekeeper) -> None:
        super().__init__(bot)
        self._webhooks: LRUCache[int, discord.Webhook] = LRUCache(_KEPT)
        self._locks = Locks()

    async def speak(
        self, place: Place, name: str, portrait: str | None, pieces: Sequence[str]
    ) -> Shown | None:
        options: dict[str, Any] = _thread(place) | ({"avatar_url": portrait} if portrait else {})
        options |= {"username": webhook_name(name), "allowed_mentions": NO_PINGS}
        for _ in range(2):  # Again, with a new webhook, if someone has deleted the last.
            sent: list[int] = []
            try:
                if (webhook := await self._webhook(place)) is None:
                    return None
                for piece in pieces:
                    sent.append((await webhook.send(piece, wait=True, **options)).id)
                return Shown(tuple(sent), webhook.id)
            except FAILURES as error:
                if sent and webhook and not isinstance(error, discord.Forbidden):
                    # The whole passage is about to be posted another way.
                    await self.change(place, Shown(tuple(sent), webhook.id), None)
                if not self._forget_if_gone(place, error):
                    log.info("No webhook in channel %s: %s", place.channel, type(error).__name__)
                    break
        return None

    async def change(self, place: Place, shown: Shown, pieces: Sequence[str] | None) -> bool:
        """Edits the messages, or with no `pieces` deletes them."""
        try:
            webhook = await self._webhook(place)
            if webhook is None or webhook.id != shown.webhook:
                return False
            for at, message in enumerate(shown.messages):
                if pieces:
                    await webhook.edit_message(
                        message, content=pieces[at], allowed_mentions=NO_PINGS, **_thread(place)
                    )
                else:
                    await _delete(webhook, message, place)
        except FAILURES as error:
            self._forget_if_gone(place, error)
            return False
        return True

    def _forget_if_gone(self, place: Place, error: Exception) -> bool:
        if lost := code_of(error) in _NO_WEBHOOK:
            self._webhooks.pop(place.parent or place.channel, None)
        return lost

    async def _webhook(self, place: Place) -> discord.Webhook | None:
        channel = self.bot.get_channel(place.parent or place.channel)
        if not isinstance(channel, discord.TextChannel | discord.ForumChannel | discord.VoiceChannel):
            return None
        if not channel.permissions_for(channel.guild.me).manage_webhooks:
            return None
        async with self._locks[channel.id]:
            if channel.id not in self._webhooks:
                ours = (one for one in await channel.webhooks() if one.token and one.user == self.bot.user)
                self._webhooks[channel.id] = next(ours, None) or await channel.create_webhook(
                    name="Talekeeper"
                )
            return self._webhooks[channel.id]


async def _delete(webhook: discord.Webhook, message: int, place: Place) -> None:
    try:
        await webhook.delete_message(message, **_thread(place))
    except discord.NotFound as error:
        if error.code != _NO_MESSAGE:  # Someone has deleted it already.
            raise


def _thread(place: Place) -> dict[str, Any]:
    return {"thread": discord.Object(place.channel)} if place.parent else {}
