"""Keeps the bot's own requests under Discord's 50 a second. Answers to interactions do not count.

discord.py keeps each channel's limits, which Discord announces, but learns of this one only from a 429.
"""

import asyncio

from aiolimiter import AsyncLimiter

_A_SECOND, _AT_ONCE = 35, 5  # The rest is for requests that bunch up on the way, or that do not come here.


class RateLimiter:
    def __init__(self) -> None:
        self.set_share(1)
        self._giving_way = asyncio.Semaphore(_AT_ONCE)

    def set_share(self, share: float) -> None:
        """The limit is the bot's, so processes that serve one bot divide it."""
        self._limiter: AsyncLimiter | None = AsyncLimiter(_AT_ONCE, _AT_ONCE / (_A_SECOND * share))

    def lift(self) -> None:
        """For SimCord, which has no limit, and under whose clock a wait for a turn would never end."""
        self._limiter = None

    async def take(self) -> None:
        """Waits until one request may be made."""
        if self._limiter:
            await self._limiter.acquire()

    async def take_spare(self) -> None:
        """However many wait here, they delay a `take` by only a few turns."""
        async with self._giving_way:
            await self.take()
