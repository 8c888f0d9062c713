"""Edits that wait for Discord's rate limits. Those to one message are merged, and nobody awaits them."""

import logging
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass
from typing import Any

from talekeeper.gateway.rate_limiter import RateLimiter

log = logging.getLogger(__name__)

# Past either, a tidying edit would wait 20 seconds or more.
_MOST_IN_A_CHANNEL, _MOST_IN_ALL = 25, 700


@dataclass(frozen=True, slots=True)
class Edit:
    make: Callable[[], Awaitable[object]]  # Draws the message too, so that a merged edit costs nothing.
    exempt: bool = False  # It goes through an interaction, and so needs no allowance.
    tidying: bool = False  # Play does not need it. It goes last, and is left out if too many are waiting.


class EditQueue:
    def __init__(
        self, rate_limiter: RateLimiter, begin: Callable[[Coroutine[Any, Any, None]], object]
    ) -> None:
        self._rate_limiter, self._begin = rate_limiter, begin
        self._channels: dict[int, OrderedDict[int, Edit]] = {}
        self._waiting = 0

    def add(self, channel: int, message: int, edit: Edit) -> None:
        """In place of any that is waiting for that message."""
        if (edits := self._channels.get(channel)) is None:
            edits = self._channels[channel] = OrderedDict()
            self._begin(self._work(channel, edits))
        if message not in edits:
            crowded = len(edits) >= _MOST_IN_A_CHANNEL or self._waiting >= _MOST_IN_ALL
            if crowded and edit.tidying:
                return
            self._waiting += 1
        edits[message] = edit
        edits.move_to_end(message, last=edit.tidying)

    async def _work(self, channel: int, edits: OrderedDict[int, Edit]) -> None:
        """One at a time in a channel, so that an old edit never lands last."""
        try:
            while edits:
                if not next(iter(edits.values())).exempt:
                    await self._rate_limiter.take_spare()
                _, edit = edits.popitem(last=False)
                self._waiting -= 1
                try:
                    await edit.make()
                except Exception:
                    log.exception("A message in channel %s could not be brought up to date.", channel)
        finally:
            self._waiting -= len(self._channels.pop(channel))
