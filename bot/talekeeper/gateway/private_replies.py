"""Remembers how to delete recent private replies, which spares a press on one a request.

Only an interaction whose own response a private message is can delete it. A press that has no such
interaction to turn to must adopt the message by deferring, and can answer only after that.
"""

from datetime import datetime, timedelta

import discord
from cachetools import FIFOCache

_MOST = 2000
_MARGIN = timedelta(minutes=1)


class PrivateReplies:
    def __init__(self) -> None:
        self._senders: FIFOCache[int, tuple[discord.Webhook, datetime]] = FIFOCache(_MOST)

    def keep(self, message_id: int, interaction: discord.Interaction[discord.Client]) -> None:
        self._senders[message_id] = interaction.followup, interaction.expires_at - _MARGIN

    def can_delete(self, message_id: int, now: datetime) -> bool:
        return message_id in self._senders and now < self._senders[message_id][1]

    async def delete(self, message_id: int) -> None:
        if kept := self._senders.pop(message_id, None):
            await kept[0].delete_message(message_id)
