"""A story's moves, read back, taken back or rewritten."""

import json
from collections.abc import Mapping, Sequence

from sqlalchemy import bindparam, delete, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from talekeeper_data.database import Database
from talekeeper_data.rows import MoveRow, Statement
from talekeeper_data.schema import figure_authors, moves, passages, seats
from talekeeper_data.stores.passage_store import renaming

NOTE = "table"  # The source of entries that are no move in the game, such as a pause.

_column = moves.c
_WHOLE = select(*(_column[name] for name in MoveRow.__slots__))
_BRIEF = select(*(_column[name] for name in MoveRow.__slots__ if not name.endswith("_before")))
_STANDS = ~_column.undone & (_column.source != NOTE)
_PAGE = 500


class ChronicleStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def everything(self, story_id: int) -> list[MoveRow]:
        """Undone moves and notes too. Read in pages, so that other tables play on in between."""
        rows: list[MoveRow] = []
        query = _BRIEF.filter_by(story_id=story_id).order_by(_column.revision).limit(_PAGE)
        while True:
            after = query.where(_column.revision > (rows[-1].revision if rows else 0))
            page = [MoveRow(*row) for row in await self._database.query(after)]
            rows += page
            if len(page) < _PAGE:
                return rows

    async def latest(self, story_id: int, most: int, *, undone: bool = False) -> list[MoveRow]:
        """Of the moves that stand, and if asked those that were `undone`. Newest first."""
        wanted = _column.source != NOTE if undone else _STANDS
        query = _BRIEF.filter_by(story_id=story_id).where(wanted).order_by(_column.revision.desc())
        return [MoveRow(*row) for row in await self._database.query(query.limit(most))]

    async def last(self, story_id: int) -> MoveRow | None:
        """The latest move that stands, with what it was made on."""
        query = _WHOLE.filter_by(story_id=story_id).where(_STANDS).order_by(_column.revision.desc())
        row = (await self._database.query(query.limit(1))).first()
        return MoveRow(*row) if row else None

    async def get(self, story_id: int, revision: int) -> MoveRow | None:
        row = (await self._database.query(_BRIEF.filter_by(story_id=story_id, revision=revision))).first()
        return MoveRow(*row) if row else None

    async def revision_before(self, story_id: int, message_id: int) -> int:
        """The last move that the channel had shown when that message was written."""
        query = select(_column.revision).filter_by(story_id=story_id).where(_column.position < message_id)
        return await self._database.scalar(query.order_by(_column.revision.desc()).limit(1)) or 0

    async def sharing_messages(self, move: MoveRow) -> tuple[list[int], list[MoveRow]]:
        """The messages that show a move, and the moves before it that still stand and are shown by them."""
        posts = select(_column.posts).filter_by(story_id=move.story_id, revision=move.revision)
        nearby = _column.revision.between(move.revision - _PAGE, move.revision - 1)
        async with self._database.read() as connection:
            if (shown := await connection.scalar(posts)) is None:
                return [], []
            others = _BRIEF.filter_by(story_id=move.story_id, posts=shown).where(_STANDS, nearby)
            found = await connection.execute(others.order_by(_column.revision))
            return json.loads(shown), [MoveRow(*row) for row in found]

    async def seal(self, story_id: int) -> None:
        async with self._database.write() as connection:
            await sealing(story_id)(connection)

    async def erase_passages(self, story_id: int, user_id: int) -> None:
        """From a damaged story. Its earlier snapshots stay, because a repair needs them."""
        await self._database.execute(delete(passages).filter_by(story_id=story_id, user_id=user_id))


def undoing(move: MoveRow) -> Statement:
    """Takes back a move, and sets aside the passages that told it."""
    its = {"story_id": move.story_id, "revision": move.revision}

    async def undo(connection: AsyncConnection) -> None:
        await connection.execute(update(moves).filter_by(**its).values(undone=True, snapshot_before=None))
        await connection.execute(update(passages).filter_by(**its, tells=True).values(undone=True))

    return undo


def sealing(story_id: int) -> Statement:
    """Forgets the earlier snapshots, so that no move made so far can be taken back."""
    statement = update(moves).filter_by(story_id=story_id).where(_column.snapshot_before.is_not(None))
    return lambda connection: connection.execute(statement.values(snapshot_before=None))


def erasing(
    story_id: int, user_id: int, rewritten: Sequence[MoveRow], renamed: Mapping[str, str]
) -> list[Statement]:
    """Takes a user out of a story: their seat, their passages, and their part in these moves.

    `renamed` is for their Characters and figures, whom others may have spoken as.
    """
    rewrite = update(moves).where(_column.story_id == story_id, _column.revision == bindparam("at"))
    rows = [{"at": row.revision, "move": row.move, "events": row.events} for row in rewritten]
    theirs = {"story_id": story_id, "user_id": user_id}
    statements: list[Statement] = [
        sealing(story_id),
        lambda connection: connection.execute(delete(seats).filter_by(**theirs)),
        lambda connection: connection.execute(delete(figure_authors).filter_by(**theirs)),
        lambda connection: connection.execute(delete(passages).filter_by(**theirs)),
    ]
    if rows:
        statements.append(lambda connection: connection.execute(rewrite, rows))
    return statements + renaming(story_id, renamed)
