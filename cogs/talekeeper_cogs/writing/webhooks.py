"""Posts under a Character's name and portrait, through one webhook of the bot's own in each channel."""

import logging
import re
from collections.abc import Sequence
from typing import Any

import discord
from cachetools import TTLCache

from talekeeper.gateway.client import Talekeeper
from talekeeper.sessions.locks import Locks
from talekeeper.sessions.passages import Shown
from talekeeper.sessions.session import Place
from talekeeper_cogs.core.feature import FeatureCog
from talekeeper_cogs.core.poster import FAILURES, NO_PINGS, code_of
from talekeeper_cogs.core.text import clip

log = logging.getLogger(__name__)

_KEPT = 2000
# Seconds. A moderator can move a webhook to another channel, and only a further intent would tell of that.
_TRUSTED_FOR = 60
_REFUSED_FOR = 600
# Discord's error codes. A thread is an unknown channel to a webhook that has been moved.
_NO_MESSAGE, _LOCKED, _NO_WEBHOOK = 10008, 160005, (10003, 10015, 50027)
# Discord refuses these in a webhook's name. A hair space gets past that, and can hardly be seen.
_RESERVED = re.compile(r"c(?=lyde)|d(?=iscord)|^e(?=veryone$)|^h(?=ere$)|`(?=``)", re.IGNORECASE)


def webhook_name(name: str) -> str:
    return clip(_RESERVED.sub("\\g<0>\u200a", name), 80)


class Webhooks(FeatureCog):
    """Nothing here raises: wherever a webhook cannot be used, an ordinary message can."""

    def __init__(self, bot: Talekeeper) -> None:
        super().__init__(bot)
        self._webhooks: TTLCache[int, discord.Webhook] = TTLCache(_KEPT, _TRUSTED_FOR)
        self._refused: TTLCache[int, bool] = TTLCache(_KEPT, _REFUSED_FOR)
        self._locks = Locks()

    async def speak(
        self, place: Place, name: str, portrait: str | None, pieces: Sequence[str]
    ) -> Shown | None:
        options: dict[str, Any] = _thread(place) | ({"avatar_url": portrait} if portrait else {})
        options |= {"username": webhook_name(name), "allowed_mentions": NO_PINGS}
        for _ in range(2):  # Again, with a new webhook, if someone has deleted or moved the last.
            sent: list[int] = []
            try:
                if (webhook := await self._webhook(place)) is None:
                    return None
                for piece in pieces:
                    message = await webhook.send(piece, wait=True, **options)
                    if message.channel.id not in (place.channel, place.parent):
                        self._webhooks.pop(place.parent or place.channel, None)
                        await webhook.delete_message(message.id)
                        break
                    sent.append(message.id)
                else:
                    return Shown(tuple(sent), webhook.id)
            except FAILURES as error:
                if sent and webhook and not isinstance(error, discord.Forbidden):
                    # The whole passage is about to be posted another way.
                    await self.change(place, Shown(tuple(sent), webhook.id), None)
                if not self._learn_from(place, error):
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
            self._learn_from(place, error)
            return False
        return True

    def _learn_from(self, place: Place, error: Exception) -> bool:
        """Whether the webhook is gone, so that a new one is worth a try."""
        if isinstance(error, discord.Forbidden):
            self._refused[place.channel] = True
            if error.code == _LOCKED:
                self.bot.reach.note_refusal(place, no_access=False)
        if lost := code_of(error) in _NO_WEBHOOK:
            self._webhooks.pop(place.parent or place.channel, None)
        return lost

    async def _webhook(self, place: Place) -> discord.Webhook | None:
        channel = self.bot.get_channel(place.parent or place.channel)
        if not isinstance(channel, discord.TextChannel | discord.ForumChannel | discord.VoiceChannel):
            return None
        if place.channel in self._refused or not channel.permissions_for(channel.guild.me).manage_webhooks:
            return None
        async with self._locks[channel.id]:
            if (webhook := self._webhooks.get(channel.id)) is None:
                ours = (one for one in await channel.webhooks() if one.token and one.user == self.bot.user)
                webhook = next(ours, None) or await channel.create_webhook(name="Talekeeper")
                self._webhooks[channel.id] = webhook
            return webhook


async def _delete(webhook: discord.Webhook, message: int, place: Place) -> None:
    try:
        await webhook.delete_message(message, **_thread(place))
    except discord.NotFound as error:
        if error.code != _NO_MESSAGE:  # Someone has deleted it already.
            raise


def _thread(place: Place) -> dict[str, Any]:
    return {"thread": discord.Object(place.channel)} if place.parent else {}
