"""A manuscript with its words settled, before any format. Only `Written.text` is Markdown."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Because:
    """What brought a follow-up."""

    words: str
    anchor: str = ""  # Of the paragraph that tells it.


@dataclass(frozen=True, slots=True)
class Narrated:
    """The game's own words."""

    text: str
    cue: str = ""  # Leads it in italics: the card's name, or the question that a choice answers.
    because: Because | None = None
    anchor: str = ""
    presents: tuple[int, ...] = ()  # Figures who are introduced after it, though it does not name them.
    closing: bool = False  # It is part of a story's ending.
    runs_on: bool = False  # It is in the same scene as the paragraph before.


@dataclass(frozen=True, slots=True)
class Introduction:
    """A figure, under the scene where the reader meets them."""

    name: str
    standing: str  # What they are to the party.
    text: str


@dataclass(frozen=True, slots=True)
class Written:
    """A player's words."""

    text: str
    speaker: str = ""
    question: str = ""  # The card's, which they answer.


@dataclass(frozen=True, slots=True)
class Note:
    """Cards, dice and sums."""

    text: str


@dataclass(frozen=True, slots=True)
class Break:
    """Between two rounds."""


Piece = Narrated | Introduction | Written | Note | Break


@dataclass(frozen=True, slots=True)
class PartPage:
    """Opens each story of a campaign."""

    label: str
    title: str
    epigraph: str = ""
    text: str = ""

    @property
    def heading(self) -> str:
        return f"{self.label}: {self.title}"


@dataclass(slots=True)
class BookChapter:
    label: str = ""  # "Chapter 2". A story with one chapter has none.
    title: str = ""
    pieces: list[Piece] = field(default_factory=list)
    part: PartPage | None = None  # The page that comes before it.

    @property
    def heading(self) -> str:
        return ": ".join(filter(None, (self.label, self.title)))


@dataclass(frozen=True, slots=True)
class CastEntry:
    name: str
    players: str
    description: str = ""
    note: str = ""
    fate: str = ""  # That they were a legend, that they died, or what a figure became.


@dataclass(frozen=True, slots=True)
class Book:
    title: str
    subtitle: str
    byline: str
    authors: list[str]
    epigraph: str
    cast: list[CastEntry]
    chapters: list[BookChapter]
    in_parts: bool
    closing: str
    credits: list[str]
    begun_at: float  # These two are for an EPUB's metadata, and never shown.
    changed_at: float
    volume: int | None = None

    @property
    def full_title(self) -> str:
        return f"{self.title}, Volume {self.volume}" if self.volume else self.title


def weight(piece: Piece) -> int:
    """Roughly its share of a file."""
    return 30 + (0 if isinstance(piece, Break) else len(piece.text))
