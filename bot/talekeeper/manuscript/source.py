"""What a manuscript is made from. Plain data, so that it can be sent to a worker process."""

from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True, slots=True)
class Record:
    """One move that stands. Moves that were taken back are left out."""

    revision: int
    seat: int | None  # None for autopilot's moves, the bot's own and the X-card.
    events: str  # `formats.EVENTS`, still as JSON.
    made_at: float


@dataclass(frozen=True, slots=True)
class Passage:
    """Words that a player wrote, in Discord's Markdown, with mentions already turned into names."""

    id: int
    revision: int  # It follows this move. Passages after one move are in the order written.
    kind: Literal["narration", "speech", "message"]  # A message was recorded or added from the channel.
    author: str
    speaker: str | None  # The Character who says it, or the name that a proxy posted it under.
    text: str
    made_at: float
    card: str | None = None  # Set by Tell it: the passage tells this card's outcome in that move.


@dataclass(frozen=True, slots=True)
class StorySource:
    """One story. A campaign is several, in order."""

    story: str  # `formats.STORY`, as JSON.
    deck: str  # `formats.DECK`, as JSON.
    records: list[Record] = field(default_factory=list)
    passages: list[Passage] = field(default_factory=list)
    dropped: tuple[str, ...] = ()  # Cards that the table dropped: no trace of them may show.
