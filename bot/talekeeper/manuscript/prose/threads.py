"""Paragraphs in the making, which more can be added to until the whole story has been read."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from talekeeper.manuscript.book import Because, Break, Narrated, Note, Piece, Written
from talekeeper.manuscript.prose.chapters import Milestone
from talekeeper.manuscript.prose.deck_lines import Scene


@dataclass(slots=True)
class Beat:
    """One thing told, and what players wrote about it."""

    lines: list[str]
    passages: list[Written] = field(default_factory=list)
    question: str = ""  # What those passages answer.
    gives_way: bool = False  # They take the place of its lines.
    apart: bool = False  # It starts a paragraph.
    cue: str = ""  # Of the paragraph that it starts.
    anchor: str = ""
    idle: bool = False  # Its first line says only that nothing has changed.


@dataclass(slots=True, eq=False)
class Thread:
    """A paragraph in the making: usually one card's scene, and what came of it this round."""

    cue: str = ""
    scene: Scene | None = None
    resumes: "Thread | None" = None  # Where its scene was set, if that was earlier.
    runs_on: bool = False  # The reader has not left that scene since.
    cause: Scene | None = None  # Of a follow-up.
    because: Because | None = None
    because_near: Because | None = None  # In its place, if the cause is told just before.
    is_landmark: bool = False  # A Keystone, or the blow that lost the story.
    is_climax: bool = False  # The rest of its round is told before it.
    matters: bool = False  # It counted towards a Keystone, or the ending rests on it.
    heroes: list[int] = field(default_factory=list)  # Those who succeeded in it.
    helpers: list[int] = field(default_factory=list)  # Those who did a share of a joint card.
    recasts: list[int] = field(default_factory=list)  # The figures whose role it changed.
    padding: list[str] = field(default_factory=list)  # Lines that only say who came, went or helped.
    anchor: str = ""
    presents: tuple[int, ...] = ()
    closing: bool = False
    beats: list[Beat] = field(default_factory=list)
    last_words: list[str] = field(default_factory=list)
    deaths: list[str] = field(default_factory=list)  # Each is a paragraph to itself.
    notes: list[str] = field(default_factory=list)

    def add(self, line: str) -> Beat:
        self.beats.append(Beat([line]))
        return self.beats[-1]

    def add_title(self) -> None:
        self.cue = self.cue or (self.scene.card if self.scene else "")

    def trim(self) -> None:
        for beat in self.beats:
            beat.lines = ["" if line in self.padding else line for line in beat.lines]
        if self.padding and not (self.is_needed or any(any(one.lines) for one in self.beats)):
            self.beats.clear()

    @property
    def has_choice(self) -> bool:
        return any(one.apart for one in self.beats)

    @property
    def is_linked(self) -> bool:
        return self.cause is not None or self.has_choice

    @property
    def is_needed(self) -> bool:
        return bool(self.matters or self.is_landmark or self.deaths)

    @property
    def has_passages(self) -> bool:
        return any(one.passages for one in self.beats)

    @property
    def says_nothing(self) -> bool:
        """It goes back to a scene, and has no news of it."""
        news = (one.passages or any(one.lines[one.idle :]) for one in self.beats)
        return self.resumes is not None and not (any(news) or self.last_words or self.deaths or self.notes)

    def pieces(self) -> Iterator[Piece]:
        cue = self.cue + "." * self.cue[-1:].isalnum()
        head = Narrated("", cue, self.because, self.anchor, self.presents, self.closing, self.runs_on)
        lines: list[str] = []
        asked = ""
        for beat in self.beats:
            if beat.apart and any(beat.lines):
                if lines or head.anchor or head.because:
                    yield replace(head, text=" ".join(lines))
                    head, lines = Narrated("", runs_on=True), []
                head = replace(head, cue=f"{head.cue} {beat.cue}".strip(), anchor=beat.anchor)
            if not (beat.gives_way and beat.passages):
                lines += filter(None, beat.lines)
            if beat.passages:
                if lines or head.anchor or head.because:
                    yield replace(head, text=" ".join(lines))
                yield replace(beat.passages[0], question="" if beat.question == asked else beat.question)
                yield from beat.passages[1:]
                head, lines, asked = Narrated("", runs_on=True), [], beat.question
        if lines or (self.beats and (head.anchor or head.because or head.presents)):
            yield replace(head, text=" ".join(filter(None, lines + self.last_words)))
        yield from map(Narrated, self.deaths)
        if self.notes:
            yield Note(" ".join(self.notes))


Item = Thread | Written | Break | Milestone
