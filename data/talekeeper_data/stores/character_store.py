"""The Characters that players keep between stories."""

from sqlalchemy import delete, func, select

from talekeeper_data.database import Database, upsert
from talekeeper_data.schema import characters


class NameTaken(Exception):
    """The player already keeps another Character of that name."""


class TooMany(Exception):
    """The player keeps as many Characters as they may."""


class CharacterStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of_user(self, space_id: int, user_id: int) -> list[str]:
        query = select(characters.c.body).filter_by(space_id=space_id, user_id=user_id)
        async with self._database.read() as connection:
            return list(await connection.scalars(query.order_by(characters.c.name_key)))

    async def search(self, space_id: int, part: str, most: int) -> list[tuple[int, str]]:
        """Owners and bodies of the space's Characters whose name key holds `part`, shortest first."""
        key = characters.c.name_key
        query = (
            select(characters.c.user_id, characters.c.body)
            .where(characters.c.space_id == space_id, key.contains(part, autoescape=True))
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
                await connection.execute(delete(characters).filter_by(**owner, name_key=replacing))
            kept = list(await connection.scalars(select(characters.c.name_key).filter_by(**owner)))
            if key in kept:
                raise NameTaken
            if len(kept) >= most:
                raise TooMany
            await connection.execute(
                upsert(connection, characters, **owner, name_key=key, format=format_, body=body)
            )

    async def delete(self, space_id: int, user_id: int, key: str) -> None:
        await self._database.execute(
            delete(characters).filter_by(space_id=space_id, user_id=user_id, name_key=key)
        )
