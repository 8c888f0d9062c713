"""What players keep under a name between stories: Characters, or casts."""

from sqlalchemy import Table, delete, func, select, update

from talekeeper_data.database import Database, upsert
from talekeeper_data.rows import Statement


class NameTaken(Exception):
    """The player already keeps another of that name."""


class TooMany(Exception):
    """The player keeps as many as they may."""


class SavedStore:
    def __init__(self, database: Database, table: Table) -> None:
        self._database, self._table = database, table

    async def of_user(self, space_id: int, user_id: int) -> list[str]:
        query = select(self._table.c.body).filter_by(space_id=space_id, user_id=user_id)
        async with self._database.read() as connection:
            return list(await connection.scalars(query.order_by(self._table.c.name_key)))

    async def everywhere(self, user_id: int) -> list[tuple[int, str]]:
        """Spaces and bodies."""
        column = self._table.c
        query = select(column.space_id, column.body).filter_by(user_id=user_id)
        found = await self._database.query(query.order_by(column.name_key, column.space_id))
        return [(space_id, body) for space_id, body in found]

    async def holding(self, text: str) -> list[tuple[int, int, str]]:
        """Spaces, owners and bodies of all whose body holds this text. It reads the whole table."""
        column = self._table.c
        query = select(column.space_id, column.user_id, column.body)
        found = await self._database.query(query.where(column.body.contains(text, autoescape=True)))
        return [(space_id, user_id, body) for space_id, user_id, body in found]

    async def search(self, space_id: int, part: str, most: int) -> list[tuple[int, str]]:
        """Owners and bodies of those in the space whose name key holds `part`, shortest first."""
        key = self._table.c.name_key
        query = (
            select(self._table.c.user_id, self._table.c.body)
            .where(self._table.c.space_id == space_id, key.contains(part, autoescape=True))
            .order_by(func.length(key), key)
            .limit(most)
        )
        return [(user_id, body) for user_id, body in await self._database.query(query)]

    async def save(
        self,
        space_id: int,
        user_id: int,
        key: str,
        format_: int,
        body: str,
        *,
        replacing: str | None,
        most: int,
    ) -> None:
        owner = {"space_id": space_id, "user_id": user_id}
        async with self._database.write() as connection:
            if replacing is not None:
                await connection.execute(delete(self._table).filter_by(**owner, name_key=replacing))
            kept = list(await connection.scalars(select(self._table.c.name_key).filter_by(**owner)))
            if key in kept:
                raise NameTaken
            if len(kept) >= most:
                raise TooMany
            await connection.execute(
                upsert(connection, self._table, **owner, name_key=key, format=format_, body=body)
            )

    async def delete(self, space_id: int, user_id: int, key: str) -> None:
        await self._database.execute(
            delete(self._table).filter_by(space_id=space_id, user_id=user_id, name_key=key)
        )


def revising(table: Table, space_id: int, user_id: int, was: str, now: str) -> Statement:
    """Rewrites a body, unless its owner has replaced or deleted it meanwhile."""
    statement = update(table).filter_by(space_id=space_id, user_id=user_id, body=was).values(body=now)
    return lambda connection: connection.execute(statement)
