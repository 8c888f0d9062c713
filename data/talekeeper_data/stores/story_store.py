"""Stories: one snapshot each, found by channel, by id, by player or by deadline."""

from collections.abc import Collection, Sequence

from sqlalchemy import ColumnElement, bindparam, case, delete, exists, func, select, true, union, update
from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncConnection

from talekeeper_data.database import Database
from talekeeper_data.group_commit import Committer
from talekeeper_data.outages import surely
from talekeeper_data.rows import MoveRow, Saving, Statement, StoryHeading, StoryRow
from talekeeper_data.schema import figure_authors, guilds, moves, passages, pinned_decks, seats, stories

Shards = tuple[int, Sequence[int]] | None  # How many there are, and which of them are this process's.


class Repeated(Exception):
    """Something with this receipt has already been saved."""


class Overtaken(Exception):
    """Another process changed the story after it was loaded."""


_PURGED_AT_ONCE = 100
_column = stories.c
_STORY = select(*(_column[name] for name in StoryRow.__slots__))
_HEADING = select(*(_column[name] for name in StoryHeading.__slots__))
_KEPT = _column.deleted_at.is_(None)
_NEWEST_HERE = _STORY.where(
    _column.channel_id == bindparam("channel"), _column.space_id == bindparam("space"), _KEPT
).order_by(_column.number.desc())
_CURRENT = _NEWEST_HERE.limit(1)
_RECEIPT = select(moves.c.revision).where(moves.c.receipt == bindparam("receipt"))


class StoryStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.committer = Committer(database)

    async def current(self, space_id: int, channel_id: int) -> StoryRow | None:
        """The channel's latest story, running or ended."""
        here = {"space": space_id, "channel": channel_id}
        row = (await self._database.query(_CURRENT, here)).first()
        return StoryRow(*row) if row else None

    async def latest(self, space_id: int, channel_id: int, most: int) -> list[StoryRow]:
        """A channel's stories, newest first."""
        found = await self._database.query(
            _NEWEST_HERE.limit(most), {"space": space_id, "channel": channel_id}
        )
        return [StoryRow(*row) for row in found]

    async def get(self, story_id: int, *, even_deleted: bool = False) -> StoryRow | None:
        query = _STORY.filter_by(id=story_id)
        row = (await self._database.query(query if even_deleted else query.where(_KEPT))).first()
        return StoryRow(*row) if row else None

    async def sequels(self, story: StoryRow) -> list[StoryRow]:
        query = _STORY.filter_by(channel_id=story.channel_id, follows=story.id).where(_KEPT)
        return [StoryRow(*row) for row in await self._database.query(query)]

    async def next_number(self, space_id: int, channel_id: int, after: StoryRow | None) -> int:
        """Two processes that both open a story `after` one row get the same number, and so one fails."""
        unseen = ~_KEPT | (_column.space_id != space_id)
        highest = select(func.max(_column.number)).filter_by(channel_id=channel_id).where(unseen)
        return 1 + max(await self._database.scalar(highest) or 0, after.number if after else 0)

    async def deck(self, space_id: int, digest: str) -> str | None:
        query = select(pinned_decks.c.body).filter_by(space_id=space_id, digest=digest)
        body: str | None = await self._database.scalar(query)
        return body

    async def headings(self, space_id: int | None, most: int, *, deleted: bool = False) -> list[StoryHeading]:
        """Running stories first, and the most recent first. With no space, from all of them."""
        query = _HEADING if space_id is None else _HEADING.filter_by(space_id=space_id)
        query = query.where(~_KEPT if deleted else _KEPT)
        query = query.order_by(_column.ended, _column.moved_at.desc(), _column.number.desc()).limit(most)
        return [StoryHeading(*row) for row in await self._database.query(query)]

    async def of_user(self, user_id: int) -> list[StoryHeading]:
        """Those that they have played or written in, deleted ones too."""
        theirs = union(*(select(table.c.story_id).filter_by(user_id=user_id) for table in (seats, passages)))
        found = await self._database.query(_HEADING.where(_column.id.in_(theirs)).order_by(_column.moved_at))
        return [StoryHeading(*row) for row in found]

    async def crediting(self, user_id: int) -> list[StoryHeading]:
        """Those that a saved cast has brought their words into, deleted ones too."""
        theirs = select(figure_authors.c.story_id).filter_by(user_id=user_id)
        found = await self._database.query(_HEADING.where(_column.id.in_(theirs)))
        return [StoryHeading(*row) for row in found]

    async def due(self, now: float, shards: Shards, but: Collection[int], most: int) -> list[StoryHeading]:
        """In any space `but` these."""
        query = _HEADING.where(_column.due_at <= now, _KEPT, _served(shards), _column.space_id.not_in(but))
        query = query.order_by(_column.due_at).limit(most)
        return [StoryHeading(*row) for row in await self._database.query(query)]

    async def next_due(self, after: float, shards: Shards) -> float | None:
        query = select(func.min(_column.due_at)).where(_column.due_at > after, _KEPT, _served(shards))
        soonest: float | None = await self._database.scalar(query)
        return soonest

    async def clear_due(self, story_id: int) -> None:
        await self._database.execute(update(stories).filter_by(id=story_id).values(due_at=None))

    async def has_receipt(self, receipt: str) -> bool:
        return bool(await self._database.scalar(_RECEIPT, {"receipt": receipt}))

    async def save(self, savings: Sequence[Saving]) -> None:
        """All of them or none. After InDoubt it is not known which."""
        move = savings[-1].moves[0]
        try:
            await surely(lambda: self.committer.save(savings), lambda: self._holds(move))
        except IntegrityError as error:
            raise Repeated if await self.has_receipt(move.receipt) else Overtaken from error

    async def deleted_before(self, moment: float) -> list[StoryRow]:
        query = _STORY.where(_column.deleted_at <= moment).limit(_PURGED_AT_ONCE)
        return [StoryRow(*row) for row in await self._database.query(query)]

    async def purge(self, story: StoryRow) -> None:
        """For good: with its moves and passages, and its deck if no other story has that."""
        in_use = exists().where(_column.space_id == story.space_id, _column.deck_digest == story.deck_digest)
        pin = delete(pinned_decks).filter_by(space_id=story.space_id, digest=story.deck_digest)
        async with self._database.write() as connection:
            await connection.execute(delete(stories).filter_by(id=story.id))
            await connection.execute(pin.where(~in_use))

    async def _holds(self, move: MoveRow) -> bool:
        """This very move, and not the one that another process made for the same receipt."""
        query = select(moves.c.made_at).filter_by(receipt=move.receipt)
        return bool(await self._database.scalar(query) == move.made_at)


def changing(story_id: int, **values: object) -> Statement:
    """For the columns that no move changes."""
    return lambda connection: connection.execute(update(stories).filter_by(id=story_id).values(**values))


def crediting(story_id: int, authors: Collection[int]) -> Statement:
    """Notes whose words a saved cast has brought into the story."""

    async def credit(connection: AsyncConnection) -> None:
        known = await connection.scalars(select(figure_authors.c.user_id).filter_by(story_id=story_id))
        if new := [{"story_id": story_id, "user_id": one} for one in set(authors).difference(known)]:
            await connection.execute(figure_authors.insert(), new)

    return credit


def _served(shards: Shards) -> ColumnElement[bool]:
    """Discord's formula for a guild's shard. Direct messages, whose space is no guild, are shard 0's."""
    if shards is None:
        return true()
    count, here = shards
    in_guild = exists().where(guilds.c.space_id == _column.space_id)
    return case((in_guild, (_column.space_id // 2**22) % count), else_=0).in_(here)
