"""Takes a story whose state is damaged back to the latest state that can be read.

No move is made again. The chronicle does not hold all that a move was made with, such as who a newcomer
was, so nothing could show that it had come out the same.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from pydantic import TypeAdapter

from talekeeper.engine import referee
from talekeeper.engine.events import Dropped, Ended, Event
from talekeeper.engine.formats import EVENTS, MOVE, STORY
from talekeeper.engine.game import Game
from talekeeper.engine.moves import Drop
from talekeeper.engine.plot import dropped_cards
from talekeeper.engine.state import Ending, Story
from talekeeper_data.rows import MoveRow
from talekeeper_data.stores.chronicle_store import NOTE

T = TypeVar("T")

_IDS_A_REVISION = 10_000  # More than one move can use.


@dataclass(slots=True)
class Rollback:
    taken_back: list[MoveRow] = field(default_factory=list)
    dropped_again: list[MoveRow] = field(default_factory=list)  # With what each drop has done this time.
    unknown_drops: list[MoveRow] = field(default_factory=list)  # What they dropped cannot be read.


def readable(kind: TypeAdapter[T], stored: str | None) -> T | None:
    try:
        return kind.validate_json(stored or "")
    except ValueError:
        return None


def last_sound(entries: Sequence[MoveRow]) -> tuple[Story, MoveRow] | None:
    """The latest earlier state that can be read, and the move that was made on it."""
    for row in reversed(entries):
        if not row.undone and (story := readable(STORY, row.snapshot_before)):
            return story, row
    return None


def roll_back(game: Game, entries: Sequence[MoveRow], since: int) -> Rollback:
    """`game` is as it was before revision `since`. What was dropped since then is dropped from it again."""
    story, rollback = game.story, Rollback()
    story.last_id = max(story.last_id, _IDS_A_REVISION * entries[-1].revision)  # Old buttons reach nothing.
    if story.plot.goal and ending_of([row for row in entries if row.revision >= since]):
        story.plot.secret = False  # The ending has named it.
    told: list[Event] = []
    for row in entries:
        if row.undone or row.source == NOTE:
            continue
        if row.revision < since:
            told += _events(row)
        elif row.source != "xcard":
            rollback.taken_back.append(row)
        elif (drop := _drop_in(row)) and _can_name(game, drop):
            dropped_cards.make_good(game, drop.card, reversed(told))
            events = referee.intervene(game, drop, row.made_at)
            told += events
            move, outcome = MOVE.dump_json(drop).decode(), EVENTS.dump_json(events).decode()
            rollback.dropped_again.append(replace(row, move=move, events=outcome))
        else:
            rollback.unknown_drops.append(row)
    return rollback


def ending_of(entries: Sequence[MoveRow]) -> Ending | None:
    """The last that the table was shown."""
    endings = [one.ending for row in entries for one in _events(row) if isinstance(one, Ended)]
    return endings[-1] if endings else None


def _drop_in(row: MoveRow) -> Drop | None:
    if isinstance(move := readable(MOVE, row.move), Drop):
        return move
    return next((Drop(one.card, one.figure) for one in _events(row) if isinstance(one, Dropped)), None)


def _can_name(game: Game, drop: Drop) -> bool:
    """A figure is recorded by its id, which says nothing of one who joined in the moves that were lost."""
    return drop.figure is None or any(one.id == drop.figure for one in game.story.figures)


def _events(row: MoveRow) -> list[Event]:
    return readable(EVENTS, row.events) or []
