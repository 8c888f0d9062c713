"""Deletes a guild's data once the bot has been out of it for the grace period.

Where it is no member, it is never told of a removal. There, a long time without use counts as one.
"""

import logging
from collections.abc import Callable, Collection
from contextlib import suppress

from cachetools import TTLCache

from talekeeper.sessions.errors import Outage
from talekeeper.sessions.ledger import Ledger
from talekeeper.sessions.session import account_space
from talekeeper_data.database import Database
from talekeeper_data.stores.space_store import SpaceStore

log = logging.getLogger(__name__)

UNUSED_DAYS = 150
_DAY = 86_400
_MOST_VISITED = 50_000


class DepartedGuilds:
    def __init__(self, database: Database, ledger: Ledger) -> None:
        self._store, self._ledger = SpaceStore(database), ledger
        self._visited: TTLCache[int, bool] = TTLCache(_MOST_VISITED, _DAY, ledger.clock)

    async def joined(self, guild: int) -> None:
        await self._store.mark([guild], None)
        await self._adopt(guild)

    async def visited(self, space: int) -> None:
        """Puts off the end of a space that the bot is no member of. It writes once a day."""
        if space not in self._visited:
            with suppress(Outage):  # The request is about to meet it too.
                await self._store.mark([space], self._ledger.clock() + (UNUSED_DAYS + 1) * _DAY)
                if space > 0:
                    await self._adopt(space)
                self._visited[space] = True

    async def left(self, guild: int) -> None:
        self._visited.pop(guild, None)
        await self._store.mark([guild], self._ledger.clock())

    async def take_roll(self, present: Collection[int], served: Callable[[int], bool]) -> None:
        """Catches up with what happened while the bot was down. `present` counts guilds in an outage."""
        known = await self._store.guilds()
        await self._store.mark([one for one in present if known.get(one, 0) is not None], None)
        for guild in (one for one in present if account_space(one) in known):
            await self._adopt(guild)
        gone = [one for one, left in known.items() if left is None and one not in present and served(one)]
        await self._store.mark(gone, self._ledger.clock())
        if gone:
            log.warning("No longer in %d guilds. Their data is kept for the grace period.", len(gone))

    async def sweep(self, grace_days: float, is_gone: Callable[[int], bool]) -> None:
        for guild in await self._store.left_before(self._ledger.clock() - grace_days * _DAY):
            if is_gone(guild):
                await self._store.delete(guild)
                self._ledger.forget(guild)
                log.info("Deleted the data of guild %s, whose grace period is over.", guild)

    async def _adopt(self, guild: int) -> None:
        """Stories that were played there through users' accounts go on as the guild's."""
        space = account_space(guild)
        if await self._store.merge(space, guild):
            for one in (space, guild):
                self._ledger.forget(one)
                self._visited.pop(one, None)
