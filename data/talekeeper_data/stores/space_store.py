"""What reaches across tables: the guilds that the bot is in, and all that one space or user has stored."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import delete, exists, select, update

from talekeeper_data.database import Database, upsert
from talekeeper_data.schema import casts, characters, drafts, guilds, metadata, stories

_BY_USER = (characters, casts, drafts)


class SpaceStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def guilds(self) -> dict[int, float | None]:
        """Each with when the bot left it, if it has."""
        return {row.space_id: row.left_at for row in await self._database.query(select(guilds))}

    async def mark(self, spaces: Collection[int], left_at: float | None) -> None:
        if spaces:
            async with self._database.write() as connection:
                for space in sorted(spaces):
                    await connection.execute(upsert(connection, guilds, space_id=space, left_at=left_at))

    async def left_before(self, moment: float) -> list[int]:
        async with self._database.read() as connection:
            return list(await connection.scalars(select(guilds.c.space_id).where(guilds.c.left_at <= moment)))

    async def delete(self, space_id: int) -> None:
        """Rows that belong to a story go with it."""
        async with self._database.write() as connection:
            for table in reversed(metadata.sorted_tables):
                if "space_id" in table.c:
                    await connection.execute(delete(table).filter_by(space_id=space_id))

    async def merge(self, space_id: int, into: int) -> bool:
        """False if there is no such space. A row whose key is taken stays, and ends with its old space."""
        if not await self._database.scalar(select(guilds.c.space_id).filter_by(space_id=space_id)):
            return False
        async with self._database.write() as connection:
            for table in metadata.sorted_tables:
                if "space_id" in table.c and table is not guilds:
                    other = table.alias()
                    keys = [other.c[key.name] == key for key in table.primary_key if key.name != "space_id"]
                    taken = exists().where(other.c.space_id == into, *keys)
                    moving = update(table).where(table.c.space_id == space_id, ~taken)
                    await connection.execute(moving.values(space_id=into))
        return True

    async def of_user(self, user_id: int) -> dict[str, list[tuple[int, str]]]:
        """By table, the space and body of what the user keeps outside stories."""
        found: dict[str, list[Any]] = {}
        async with self._database.read() as connection:
            for table in _BY_USER:
                query = select(table.c.space_id, table.c.body).filter_by(user_id=user_id)
                found[table.name] = [tuple(row) for row in await connection.execute(query)]
        return found

    async def delete_of_user(self, user_id: int) -> None:
        async with self._database.write() as connection:
            for table in _BY_USER:
                await connection.execute(delete(table).filter_by(user_id=user_id))
            for column in ("opened_by", "deleted_by"):
                await connection.execute(
                    update(stories).filter_by(**{column: user_id}).values({column: None})
                )
