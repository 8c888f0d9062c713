"""One story, played through the table's services on a real database, to be damaged and repaired."""

import json
from contextlib import asynccontextmanager
from itertools import count

from sqlalchemy import update

from talekeeper.engine.moves import Drop
from talekeeper.operations.repair import repair
from talekeeper.sessions.ledger import Ledger
from talekeeper.sessions.services import Services
from talekeeper.sessions.session import Place
from talekeeper_data.database import Database
from talekeeper_data.schema import stories
from tests.engine.tables import ANA

HERE = Place(1000, 10)
TORN = update(stories).values(snapshot='{"seed')


class Table:
    def __init__(self, url, folder, database, services):
        self._url, self._folder, self._database, self.services = url, folder, database, services
        self._ticks = count(1)

    def receipt(self):
        return str(next(self._ticks))

    async def start(self, move, deck):
        playable = await self.services.shelf.playable(HERE.space, [deck])
        self.id = (await self.services.stories.start(HERE, ANA, move, playable, self.receipt())).session.id

    async def play(self, actor, move, **options):
        return await self.services.stories.play(HERE, actor, move, self.receipt(), **options)

    async def drop(self, card):
        ledger, receipt = self._new_ledger(), self.receipt()
        async with ledger.latest(HERE, receipt) as row:
            change = await ledger.open(row, receipt)
            change.drop(Drop(card), await self.services.history.recent(self.id))
            await ledger.save(change)

    async def session(self):
        """As a bot that has just started reads it."""
        ledger = self._new_ledger()
        return await ledger.session(await ledger.store.get(self.id))

    async def story(self):
        return (await self.session()).game.story

    async def sql(self, statement):
        async with self._database.write() as connection:
            result = await connection.execute(statement)
            return result.all() if result.returns_rows else None

    async def repair(self):
        now = self.services.clock() + next(self._ticks)  # The kept file is named by the second.
        return "\n".join(await repair(self._url, self.id, self._folder, lambda: now))

    @property
    def kept(self):
        return [json.loads(path.read_text()) for path in self._folder.glob("story-*.json")]

    def _new_ledger(self):
        return Ledger(self._database, self.services.clock)


@asynccontextmanager
async def open_table(url, folder, seed, clock=lambda: 0.0):
    database = await Database.open(url)
    services = Services(database, clock, lambda: seed)
    try:
        yield Table(url, folder, database, services)
    finally:
        await services.close()
