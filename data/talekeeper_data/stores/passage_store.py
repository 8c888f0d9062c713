"""What players wrote."""

from collections.abc import Mapping
from dataclasses import asdict

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Executable,
    case,
    delete,
    exists,
    func,
    insert,
    literal,
    select,
    update,
)
from sqlalchemy.exc import IntegrityError

from talekeeper_data.database import Database
from talekeeper_data.outages import surely
from talekeeper_data.rows import PassageRow, Statement
from talekeeper_data.schema import passages, stories
from talekeeper_data.stores.story_store import Overtaken, Repeated

_column = passages.c
_PASSAGE = select(*(_column[name] for name in PassageRow.__slots__))
_STANDS = ~_column.struck & ~_column.undone
_PAGE = 500


class PassageStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, row: PassageRow, *, last: bool) -> None:
        """Raises `Overtaken` if its story has been purged. `last` puts it after all the others."""
        values = asdict(row) | {"number": _next_number(row.story_id)}
        if last:
            values["position"] = _last(row.story_id, row.position)

        async def write() -> None:
            await self._database.execute(insert(passages).values(values))

        async def is_written() -> bool:
            return await self.get(row.story_id, row.id) is not None

        try:
            await surely(write, is_written)
        except IntegrityError as error:
            raise Repeated if await self._one(_column.receipt == row.receipt) else Overtaken from error

    async def get(self, story_id: int, passage_id: int) -> PassageRow | None:
        return await self._one((_column.id == passage_id) & (_column.story_id == story_id))

    async def of_message(self, message_id: int) -> PassageRow | None:
        kept = exists().where(stories.c.id == _column.story_id, stories.c.deleted_at.is_(None))
        return await self._one((_column.message_id == message_id) & kept)

    async def up_to_message(self, channel_id: int, message_id: int, most: int) -> list[PassageRow]:
        """The channel's passages that start at that message or just before it."""
        here = select(stories.c.id).filter_by(channel_id=channel_id, deleted_at=None)
        query = _PASSAGE.where(_column.story_id.in_(here), _column.message_id <= message_id)
        return await self._all(query.order_by(_column.message_id.desc()).limit(most))

    async def latest(self, story_id: int, most: int, user_id: int | None = None) -> list[PassageRow]:
        """Of those that stand, newest first."""
        return await self._newest(_STANDS, story_id, most, user_id)

    async def before(self, story_id: int, position: int) -> PassageRow | None:
        return next(iter(await self._newest(_column.position < position, story_id, 1, None)), None)

    async def removed(self, story_id: int, most: int, user_id: int | None = None) -> list[PassageRow]:
        """Of those that were struck or set aside, and still have their words, newest first."""
        return await self._newest(~_STANDS & (_column.text != ""), story_id, most, user_id)

    async def telling(self, story_id: int, **what: object) -> list[PassageRow]:
        """Those that stand, and tell this `card` or this `revision`."""
        return await self._all(_PASSAGE.filter_by(story_id=story_id, tells=True, **what).where(_STANDS))

    async def free_writers(self, story_id: int) -> frozenset[int]:
        """Those who wrote in the story while it was a free-form session."""
        query = select(_column.user_id).filter_by(story_id=story_id, hosted=False).distinct()
        async with self._database.read() as connection:
            return frozenset(await connection.scalars(query))

    async def everything(self, story_id: int) -> list[PassageRow]:
        """Struck ones too, as they were saved. Read in pages, so that other tables play on in between."""
        rows: list[PassageRow] = []
        query = _PASSAGE.add_columns(_column.number).filter_by(story_id=story_id).order_by(_column.number)
        after = 0
        while True:
            page = (await self._database.query(query.where(_column.number > after).limit(_PAGE))).all()
            rows += [PassageRow(*row[:-1]) for row in page]
            if len(page) < _PAGE:
                return rows
            after = page[-1][-1]

    async def change(self, passage_id: int, **values: object) -> None:
        await self._database.execute(update(passages).filter_by(id=passage_id).values(**values))

    async def move(self, passage_id: int, story_id: int, **values: object) -> None:
        """To the end of this story."""
        place = {"number": _next_number(story_id), "position": _last(story_id, _column.position)}
        await self.change(passage_id, story_id=story_id, **place, **values)

    async def delete(self, passage_id: int) -> None:
        await self._database.execute(delete(passages).filter_by(id=passage_id))

    async def _newest(
        self, condition: ColumnElement[bool], story_id: int, most: int, user_id: int | None
    ) -> list[PassageRow]:
        query = _PASSAGE.filter_by(story_id=story_id).where(condition).order_by(_column.position.desc())
        return await self._all((query.filter_by(user_id=user_id) if user_id else query).limit(most))

    async def _one(self, condition: ColumnElement[bool]) -> PassageRow | None:
        return next(iter(await self._all(_PASSAGE.where(condition).limit(1))), None)

    async def _all(self, query: Executable) -> list[PassageRow]:
        return [PassageRow(*row) for row in await self._database.query(query)]


def striking(story_id: int, **what: object) -> Statement:
    """Strikes the passages that tell this `card`, or the one with this `id`."""
    strike = update(passages).filter_by(story_id=story_id, **what).values(struck=True)
    return lambda connection: connection.execute(strike)


def renaming(story_id: int, speakers: Mapping[str, str]) -> list[Statement]:
    """Gives speakers their new names."""
    if not speakers:
        return []
    spoken = update(passages).filter_by(story_id=story_id).where(_column.speaker.in_(speakers))
    rename = spoken.values(speaker=case(speakers, value=_column.speaker))
    return [lambda connection: connection.execute(rename)]


def _last(story_id: int, position: int | ColumnElement[int]) -> ColumnElement[int]:
    other = passages.alias().c
    highest = select(func.max(other.position)).where(other.story_id == story_id).scalar_subquery()
    own = literal(position, BigInteger) if isinstance(position, int) else position
    return case((highest >= own, highest + 1), else_=own)


def renaming_card(story_id: int, was: str, name: str) -> Statement:
    """For the passages that tell a card."""
    rename = update(passages).filter_by(story_id=story_id, card=was).values(card=name)
    return lambda connection: connection.execute(rename)


def _next_number(story_id: int) -> ColumnElement[int]:
    other = passages.alias().c
    return (
        select(func.coalesce(func.max(other.number), 0) + 1)
        .where(other.story_id == story_id)
        .scalar_subquery()
    )
