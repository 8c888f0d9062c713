"""Reads all that is stored of a damaged story, and rewrites the parts that a repair mends."""

from collections.abc import Collection

from sqlalchemy import delete, select, union_all, update

from talekeeper_data.database import Database
from talekeeper_data.rows import MoveRow, Statement, StoryRow
from talekeeper_data.schema import deck_versions, moves, pinned_decks, seats, stories


class RepairStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def moves(self, story_id: int) -> list[MoveRow]:
        """In order, with the snapshots that they were made on."""
        query = select(*(moves.c[name] for name in MoveRow.__slots__)).filter_by(story_id=story_id)
        return [MoveRow(*row) for row in await self._database.query(query.order_by(moves.c.revision))]

    async def seated(self, story_id: int) -> set[int]:
        async with self._database.read() as connection:
            return set(await connection.scalars(select(seats.c.user_id).filter_by(story_id=story_id)))

    async def decks(self, digest: str) -> list[str]:
        """Every stored copy of a deck, in any space."""
        query = union_all(
            *(select(one.c.body).filter_by(digest=digest) for one in (pinned_decks, deck_versions))
        )
        async with self._database.read() as connection:
            return list(await connection.scalars(query))


def rewriting(move: MoveRow) -> Statement:
    values = {name: getattr(move, name) for name in ("seat", "move", "events", "snapshot_before")}
    statement = update(moves).filter_by(story_id=move.story_id, revision=move.revision).values(values)
    return lambda connection: connection.execute(statement)


def unseating(story_id: int, users: Collection[int]) -> Statement:
    statement = delete(seats).filter_by(story_id=story_id).where(seats.c.user_id.in_(users))
    return lambda connection: connection.execute(statement)


def noting_posts(story: StoryRow) -> Statement:
    statement = update(stories).filter_by(id=story.id).values(posts=story.posts)
    return lambda connection: connection.execute(statement)
