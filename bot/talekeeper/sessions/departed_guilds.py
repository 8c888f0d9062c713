"""Deletes a guild's data once the bot has been out of it for the grace period."""

import logging
from collections.abc import Callable, Collection

from talekeeper.sessions.ledger import Ledger
from talekeeper_data.database import Database
from talekeeper_data.stores.space_store import SpaceStore

log = logging.getLogger(__name__)


class DepartedGuilds:
    def __init__(self, database: Database, ledger: Ledger) -> None:
        self._store, self._ledger = SpaceStore(database), ledger

    async def joined(self, guild: int) -> None:
        await self._store.mark([guild], None)

    async def left(self, guild: int) -> None:
        await self._store.mark([guild], self._ledger.clock())

    async def take_roll(self, present: Collection[int], served: Callable[[int], bool]) -> None:
        """Catches up with what happened while the bot was down. `present` counts guilds in an outage."""
        known = await self._store.guilds()
        await self._store.mark([one for one in present if known.get(one, 0) is not None], None)
        gone = [one for one, left in known.items() if left is None and one not in present and served(one)]
        await self._store.mark(gone, self._ledger.clock())
        if gone:
            log.warning("No longer in %d guilds. Their data is kept for the grace period.", len(gone))

    async def sweep(self, grace_days: float, is_gone: Callable[[int], bool]) -> None:
        for guild in await self._store.left_before(self._ledger.clock() - grace_days * 86_400):
            if is_gone(guild):
                await self._store.delete(guild)
                self._ledger.forget(guild)
                log.info("Deleted the data of guild %s, whose grace period is over.", guild)
