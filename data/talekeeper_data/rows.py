"""A story's rows, as plain data. `schema` says what each column is for."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from sqlalchemy.ext.asyncio import AsyncConnection

Statement = Callable[[AsyncConnection], Awaitable[object]]


@dataclass(frozen=True, slots=True)
class StoryRow:
    id: int
    space_id: int
    channel_id: int
    number: int
    title: str
    ended: bool
    revision: int
    format: int
    snapshot: str
    deck_digest: str
    posts: str
    moved_at: float
    parent_id: int | None = None
    private: bool = False
    follows: int | None = None
    pacing: str = "{}"
    due_at: float | None = None
    recorded_since: float | None = None
    opened_by: int | None = None
    deleted_at: float | None = None
    deleted_by: int | None = None


@dataclass(frozen=True, slots=True)
class StoryHeading:
    """Enough of a story to list it."""

    id: int
    space_id: int
    channel_id: int
    number: int
    title: str
    ended: bool
    moved_at: float
    parent_id: int | None
    private: bool
    deleted_at: float | None = None
    deleted_by: int | None = None


@dataclass(frozen=True, slots=True)
class MoveRow:
    story_id: int
    revision: int
    receipt: str
    seat: int | None
    format: int
    move: str
    events: str
    made_at: float
    source: str = "player"
    undone: bool = False
    snapshot_before: str | None = None
    deck_before: str | None = None


@dataclass(frozen=True, slots=True)
class PassageRow:
    id: int
    story_id: int
    revision: int
    receipt: str
    kind: str
    user_id: int
    author: str
    speaker: str | None
    card: str | None
    text: str
    made_at: float
    struck: bool = False
    message_id: int | None = None
    posts: str = "{}"
    position: int = 0
    hosted: bool = False
    tells: bool = False
    undone: bool = False

    @property
    def stands(self) -> bool:
        return not (self.struck or self.undone)


@dataclass(frozen=True, slots=True)
class Saving:
    """A story after one or more moves. A move of revision 1 creates it."""

    story: StoryRow
    moves: Sequence[MoveRow]
    deck: str | None = None  # The body, when the story takes up a deck that may not be stored yet.
    newcomers: Sequence[int] = ()
    also: Sequence[Statement] = ()  # Run last, in the same transaction.
