"""Paragraphs in the making, which more can be added to until the whole story has been read."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from talekeeper.manuscript.book import Because, Narrated, Note, Piece, Written
from talekeeper.manuscript.prose.deck_lines import Scene

# What a scene is to the party as it opens, and how it leaves them. Either is empty where that is not plain.
Mood = Literal["", "villainy", "trouble", "respite"]
Upshot = Literal["", "won", "lost"]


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


@dataclass(slots=True)
class Thread:
    """A paragraph in the making: usually one card's scene, and what came of it this round."""

    cue: str = ""
    scene: Scene | None = None
    is_new_scene: bool = False
    resumes: "Thread | None" = None  # Where its scene was set, if that was earlier.
    runs_on: bool = False  # The reader has not left that scene since.
    mood: Mood = ""
    upshot: Upshot = ""
    bridge: str = ""  # Leads into it from the scene before.
    because: Because | None = None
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

    @property
    def says_nothing(self) -> bool:
        """It goes back to a scene, and has no news of it."""
        news = (one.passages or any(one.lines[one.idle :]) for one in self.beats)
        return self.resumes is not None and not (any(news) or self.last_words or self.deaths or self.notes)

    def pieces(self) -> Iterator[Piece]:
        cue = self.cue + "." * self.cue[-1:].isalnum()
        head = Narrated("", cue, self.because, self.anchor, self.presents, self.closing, self.runs_on)
        lines = [self.bridge] if self.bridge and not self.cue else []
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
