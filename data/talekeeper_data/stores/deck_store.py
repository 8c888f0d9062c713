"""A guild's own decks, each a row of numbered versions."""

from dataclasses import asdict, dataclass, fields

from sqlalchemy import delete, distinct, func, insert, select
from sqlalchemy.exc import IntegrityError

from talekeeper_data.database import Database
from talekeeper_data.schema import deck_versions


class Superseded(Exception):
    """The deck is no longer at the version that the new one follows."""


class ShelfFull(Exception):
    """The guild has as many decks as it may."""


@dataclass(frozen=True, slots=True)
class Version:
    name_key: str
    number: int
    name: str
    text: str
    cards: int
    note: str
    digest: str
    made_at: float


_column = deck_versions.c
_VERSION = select(*(_column[one.name] for one in fields(Version)))


class DeckStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def latest(self, space_id: int) -> list[Version]:
        other = deck_versions.alias().c
        newest = select(func.max(other.number)).where(
            other.space_id == space_id, other.name_key == _column.name_key
        )
        query = _VERSION.where(_column.space_id == space_id, _column.number == newest.scalar_subquery())
        return [Version(*row) for row in await self._database.query(query.order_by(_column.name_key))]

    async def versions(self, space_id: int, key: str) -> list[Version]:
        """Newest first."""
        query = _VERSION.filter_by(space_id=space_id, name_key=key).order_by(_column.number.desc())
        return [Version(*row) for row in await self._database.query(query)]

    async def body(self, space_id: int, version: Version) -> str | None:
        query = select(_column.body).filter_by(
            space_id=space_id, name_key=version.name_key, number=version.number
        )
        body: str | None = await self._database.scalar(query.filter_by(digest=version.digest))
        return body

    async def add(
        self, space_id: int, version: Version, format_: int, body: str, *, most: int, kept: int
    ) -> None:
        """Allows `most` decks in the space, and forgets all but this deck's last `kept` versions."""
        others = select(func.count(distinct(_column.name_key))).where(
            _column.space_id == space_id, _column.name_key != version.name_key
        )
        newest = select(func.max(_column.number)).filter_by(space_id=space_id, name_key=version.name_key)
        outdated = delete(deck_versions).filter_by(space_id=space_id, name_key=version.name_key)
        try:
            async with self._database.write() as connection:
                if (await connection.execute(others)).scalar_one() >= most:
                    raise ShelfFull
                if (await connection.scalar(newest) or 0) != version.number - 1:
                    raise Superseded
                row = asdict(version) | {"space_id": space_id, "format": format_, "body": body}
                await connection.execute(insert(deck_versions), row)
                await connection.execute(outdated.where(_column.number <= version.number - kept))
        except IntegrityError as error:
            raise Superseded from error

    async def delete(self, space_id: int, key: str) -> None:
        await self._database.execute(delete(deck_versions).filter_by(space_id=space_id, name_key=key))
