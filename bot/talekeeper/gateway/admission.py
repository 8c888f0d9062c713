"""Takes on only as many interactions as can be acknowledged in time, and shares that room out fairly."""

import asyncio
from collections import Counter
from collections.abc import Callable
from time import perf_counter

from talekeeper.engine.refusal import Refusal

# Interactions under way. See docs/performance.md for what they are measured against.
OPEN_TO_ALL = 500
MOST = 540  # The room between the two is kept for guilds that have only a few.
_A_FEW = 5
MOST_FOR_A_USER = 50
_RUSH = 220  # With so many still to be acknowledged, the next is put on hold before any work is done for it.

# Under a flood, or on a slow machine, interactions also queue unseen in the gateway's socket.
_LATEST = 1.5  # seconds
_CROWD, _CROWD_LINGERS = 50, 5


class Admission:
    def __init__(self, stopwatch: Callable[[], float] = perf_counter) -> None:
        self._stopwatch = stopwatch
        self.unacknowledged: set[int] = set()
        self.refusing = asyncio.Semaphore(25)  # Refusals take turns, so that those let in are answered first.
        self._under_way = 0
        self._spaces: Counter[int] = Counter()
        self._users: Counter[int] = Counter()
        self._crowded_until = 0.0
        self._usual_age = 0.0

    @property
    def rushed(self) -> bool:
        return len(self.unacknowledged) > _RUSH

    def lateness(self, age: float) -> float:
        """Seconds spent queueing. Our clock is not Discord's, so ages in quiet times are the yardstick."""
        if self._under_way >= _CROWD:
            self._crowded_until = self._stopwatch() + _CROWD_LINGERS
        elif self._stopwatch() >= self._crowded_until:
            self._usual_age = age
        return max(0, age - self._usual_age)

    def enter(self, space: int, user: int, lateness: float) -> None:
        """A Refusal, or else a place that `leave` must give back."""
        room = MOST if self._spaces[space] < _A_FEW else OPEN_TO_ALL
        if self._under_way >= room or self._users[user] >= MOST_FOR_A_USER or lateness > _LATEST:
            raise Refusal("busy", "I am too busy just now, so that was not done. Try it again in a moment.")
        self._under_way += 1
        self._spaces[space] += 1
        self._users[user] += 1

    def leave(self, space: int, user: int) -> None:
        self._under_way -= 1
        for counter, key in ((self._spaces, space), (self._users, user)):
            counter[key] -= 1
            if not counter[key]:
                del counter[key]
