"""Saves moves. Those that arrive while one commit is under way share the next, and its one flush to disk."""

import asyncio
import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from sqlalchemy import Connection, bindparam, insert, select, update
from sqlalchemy.exc import DataError, IntegrityError

from talekeeper_data.database import Database, upsert
from talekeeper_data.rows import MoveRow, Saving, StoryRow
from talekeeper_data.schema import moves, pinned_decks, seats, stories

UNDO_DEPTH = 25
_MOST_AT_ONCE = 200

_NEW_STORY, _NEW_MOVE, _NEW_SEAT = insert(stories), insert(moves), insert(seats)
_CHANGE_STORY = update(stories).where(stories.c.id == bindparam("story"))
_LOCK_STORIES = (
    select(stories.c.id)
    .where(stories.c.id.in_(bindparam("stories", expanding=True)))
    .order_by(stories.c.id)
    .with_for_update(key_share=True)
)
_CHANGED = (
    *("title", "ended", "revision", "format", "snapshot", "deck_digest", "moved_at"),
    *("pacing", "due_at", "recorded_since"),
)
_CHANGE_MOVES = update(moves).where(
    moves.c.story_id == bindparam("story"), moves.c.revision.between(bindparam("first"), bindparam("last"))
)
_FORGET_SNAPSHOTS = _CHANGE_MOVES.where(moves.c.snapshot_before.is_not(None)).values(snapshot_before=None)


@dataclass(slots=True)
class _Waiting:
    savings: Sequence[Saving] = ()
    posts: tuple[int, str] | None = None
    messages: dict[str, object] | None = None
    done: asyncio.Future[None] = field(default_factory=lambda: asyncio.get_running_loop().create_future())


class Committer:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: list[_Waiting] = []
        self._working: asyncio.Task[None] | None = None

    async def save(self, savings: Sequence[Saving]) -> None:
        """All of them or none, and on disk when this returns.

        A move's revision is its key, so a story that has changed since it was loaded is an IntegrityError.
        """
        await self._join(_Waiting(savings))

    async def set_posts(self, story_id: int, posts: str) -> None:
        await self._join(_Waiting(posts=(story_id, posts)))

    async def set_messages(self, story_id: int, revisions: range, messages: Sequence[int]) -> None:
        moved = {"story": story_id, "first": revisions[0], "last": revisions[-1]}
        await self._join(_Waiting(messages=moved | {"posts": json.dumps(messages), "position": messages[0]}))

    async def _join(self, waiting: _Waiting) -> None:
        self._waiting.append(waiting)
        if self._working is None or self._working.done():
            self._working = asyncio.create_task(self._work())
        await asyncio.shield(waiting.done)

    async def _work(self) -> None:
        while self._waiting:
            group, self._waiting = self._waiting[:_MOST_AT_ONCE], self._waiting[_MOST_AT_ONCE:]
            await self._commit(group)

    async def _commit(self, group: list[_Waiting]) -> None:
        try:
            await self._transact(group)
        except Exception as error:
            if len(group) > 1 and isinstance(error, IntegrityError | DataError):
                # One story's conflict must not fail the others.
                await self._commit(group[: len(group) // 2])
                await self._commit(group[len(group) // 2 :])
                return
            for waiting in group:
                waiting.done.set_exception(error)
        else:
            for waiting in group:
                waiting.done.set_result(None)

    async def _transact(self, group: list[_Waiting]) -> None:
        write = partial(_write, group)
        if others := [also for waiting in group for one in waiting.savings for also in one.also]:
            async with self._database.write() as connection:
                await connection.run_sync(write)
                for also in others:
                    await also(connection)
        else:
            await self._database.write_at_once(write)


def _write(group: list[_Waiting], connection: Connection) -> None:
    # Always in one order, so that two processes cannot each hold a row that the other waits for.
    savings = [one for waiting in group for one in waiting.savings]
    savings.sort(key=lambda one: one.story.id)
    decks = {(one.story.space_id, one.story.deck_digest): one for one in savings if one.deck is not None}
    for (space, digest), one in sorted(decks.items()):
        pin = {"space_id": space, "digest": digest, "format": one.story.format, "body": one.deck}
        connection.execute(upsert(connection, pinned_decks, **pin))
    new = [one.story for one in savings if one.moves[0].revision == 1]
    changed = [one.story for one in savings if one.moves[0].revision > 1]
    new.sort(key=lambda story: story.channel_id)  # Each process would give the same new story another id.
    made = [move for one in savings for move in one.moves]
    posts = sorted((waiting.posts for waiting in group if waiting.posts), key=lambda pair: pair[0])
    # Two statements change stories, and between them they would take the rows out of order.
    both = changed and posts and connection.dialect.name != "sqlite"
    touched = [story.id for story in changed] + [story for story, _ in posts]
    for statement, rows in (
        (_NEW_STORY, [_columns(story, StoryRow.__slots__) for story in new]),
        (_LOCK_STORIES, [{"stories": touched}] if both else []),
        (_CHANGE_STORY, [_columns(story, _CHANGED) | {"story": story.id} for story in changed]),
        (_NEW_MOVE, [_columns(move, MoveRow.__slots__) for move in made]),
        (_NEW_SEAT, [{"story_id": one.story.id, "user_id": n} for one in savings for n in one.newcomers]),
        (_FORGET_SNAPSHOTS, [_too_old(move) for move in made if _is_milestone(move)]),
        (_CHANGE_STORY, [{"story": story, "posts": shown} for story, shown in posts]),
        (_CHANGE_MOVES, [waiting.messages for waiting in group if waiting.messages]),
    ):
        if rows:
            connection.execute(statement, rows)


def _is_milestone(move: MoveRow) -> bool:
    """An undo is a revision too, and must not use up the snapshots that the next one needs."""
    return move.revision % UNDO_DEPTH == 0 and move.snapshot_before is not None


def _too_old(move: MoveRow) -> dict[str, object]:
    last = move.revision - UNDO_DEPTH
    return {"story": move.story_id, "first": last - 4 * UNDO_DEPTH, "last": last}


def _columns(row: StoryRow | MoveRow, names: Sequence[str]) -> dict[str, object]:
    return {name: getattr(row, name) for name in names}
