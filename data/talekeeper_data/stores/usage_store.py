"""How much a user, a story or a space has stored."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, FromClause, ScalarSelect, delete, func, select, union

from talekeeper_data.database import Database
from talekeeper_data.schema import moves, passages, pinned_decks, stories


class StoryUsage(NamedTuple):
    of_user: int
    in_space: int
    deleted_of_user: int
    deleted_in_space: int


class PassageUsage(NamedTuple):
    of_user: int
    in_story: int
    in_space: int


class UsageStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def stories(self, space_id: int, user_id: int) -> StoryUsage:
        kept = stories.c.deleted_at.is_(None)
        whose = stories.c.opened_by == user_id, stories.c.space_id == space_id
        counts = [_count(stories, owner & state) for state in (kept, ~kept) for owner in whose]
        return StoryUsage._make((await self._database.query(select(*counts))).one())

    async def passages(self, story_id: int, user_id: int) -> PassageUsage:
        story = stories.alias().c
        space_id = select(story.space_id).where(story.id == story_id).scalar_subquery()
        query = select(
            _count(passages, passages.c.user_id == user_id),
            _count(passages, passages.c.story_id == story_id),
            _count(passages.join(stories), stories.c.space_id == space_id),
        )
        return PassageUsage(*(await self._database.query(query)).one())

    async def other_decks(self, space_id: int, digest: str) -> int:
        """The size of the space's pinned decks in characters, or 0 if this deck is one of them already."""
        here = pinned_decks.c.space_id == space_id
        async with self._database.read() as connection:
            if await connection.scalar(
                select(_count(pinned_decks, here & (pinned_decks.c.digest == digest)))
            ):
                return 0
            return (
                await connection.scalar(select(func.sum(func.length(pinned_decks.c.body))).where(here)) or 0
            )

    async def drop_unused_decks(self, space_id: int) -> None:
        """Those that no story has, and that no undo could bring back."""
        here = stories.c.space_id == space_id
        undoable = moves.c.snapshot_before.is_not(None) & moves.c.deck_before.is_not(None)
        used = union(
            select(stories.c.deck_digest).where(here),
            select(moves.c.deck_before).join(stories).where(here, undoable),
        )
        unused = delete(pinned_decks).filter_by(space_id=space_id).where(pinned_decks.c.digest.not_in(used))
        await self._database.execute(unused)


def _count(rows: FromClause, condition: ColumnElement[bool]) -> ScalarSelect[int]:
    return select(func.count()).select_from(rows).where(condition).scalar_subquery()
