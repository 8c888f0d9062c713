"""What the program remembers about itself between runs."""

from collections.abc import Awaitable, Callable

from sqlalchemy import select

from talekeeper_data.database import Database, upsert
from talekeeper_data.schema import facts

SYNCED_COMMANDS = "commands/"  # Followed by the application's id.


class FactStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, name: str) -> str | None:
        value: str | None = await self._database.scalar(select(facts.c.value).filter_by(name=name))
        return value

    async def set(self, name: str, value: str) -> None:
        async with self._database.write() as connection:
            await connection.execute(upsert(connection, facts, name=name, value=value))

    async def bring_about(self, name: str, value: str, work: Callable[[], Awaitable[object]]) -> None:
        """Does `work` unless the fact has this value: once, however many processes ask together."""
        async with self._database.alone(name):
            if await self.get(name) != value:
                await work()
                await self.set(name, value)
