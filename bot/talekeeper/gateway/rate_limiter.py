"""Keeps the bot's own requests under Discord's 50 a second. Answers to interactions do not count.

discord.py keeps each channel's limits, which Discord announces, but learns of this one only from a 429.
"""

import asyncio
from time import perf_counter

_A_SECOND, _AT_ONCE = 35, 5  # The rest is for requests that bunch up on the way, or that do not come here.


class RateLimiter:
    def __init__(self) -> None:
        self.share = 1.0  # The limit is the bot's, so processes that serve one bot divide it.
        self._next = 0.0
        self._giving_way = asyncio.Semaphore(_AT_ONCE)

    async def take(self) -> None:
        """Waits until one request may be made."""
        now = perf_counter()
        turn = max(self._next, now - (_AT_ONCE - 1) / _A_SECOND)
        self._next = turn + 1 / (_A_SECOND * self.share)
        if turn > now:
            await asyncio.sleep(turn - now)

    async def take_spare(self) -> None:
        """However many wait here, they delay a `take` by only a few turns."""
        async with self._giving_way:
            await self.take()
