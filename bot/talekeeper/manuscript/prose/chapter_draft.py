"""Keeps what belongs together on the page, though at the table it happened in between other things."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import count

from talekeeper.manuscript.book import Because, BookChapter, Break, Narrated, Note, Piece, Written
from talekeeper.manuscript.prose.chapters import Milestone, labelled
from talekeeper.manuscript.prose.deck_lines import Scene


@dataclass(slots=True)
class Beat:
    """One thing told, and what players wrote about it."""

    lines: list[str]
    passages: list[Written] = field(default_factory=list)
    question: str = ""  # What those passages answer.
    gives_way: bool = False  # They take the place of its lines.
    apart: bool = False  # It starts a paragraph.
    anchor: str = ""


@dataclass(slots=True)
class Thread:
    """A paragraph in the making: usually one card's scene, and what came of it this round."""

    cue: str = ""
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

    def pieces(self) -> Iterator[Piece]:
        cue = self.cue + "." * self.cue[-1:].isalnum()
        head = Narrated("", cue, self.because, self.anchor, self.presents, self.closing)
        lines: list[str] = []
        asked = ""
        for beat in self.beats:
            if beat.apart and any(beat.lines):
                if lines or head.anchor or head.because:
                    yield replace(head, text=" ".join(lines))
                    head, lines = Narrated(""), []
                head = replace(head, anchor=beat.anchor)
            if not (beat.gives_way and beat.passages):
                lines += filter(None, beat.lines)
            if beat.passages:
                if lines or head.anchor or head.because:
                    yield replace(head, text=" ".join(lines))
                yield replace(beat.passages[0], question="" if beat.question == asked else beat.question)
                yield from beat.passages[1:]
                head, lines, asked = Narrated(""), [], beat.question
        if lines or (self.beats and (head.anchor or head.because or head.presents)):
            yield replace(head, text=" ".join(filter(None, lines + self.last_words)))
        yield from map(Narrated, self.deaths)
        if self.notes:
            yield Note(" ".join(self.notes))


_Item = Thread | Written | Break | Milestone


@dataclass(slots=True)
class _Act:
    """One that opened in the middle of a round. The rest of that round is told before it."""

    label: str
    title: str
    climax: Scene | int | None  # The thread that brought it on.
    threads: set[Scene | int] = field(default_factory=set)  # Those that belong to it.


class ChapterDraft:
    def __init__(self) -> None:
        self._chapters: list[tuple[str, str, list[_Item]]] = [("", "", [])]  # Label, title, contents.
        self._open: dict[Scene | int, Thread] = {}  # By scene, in the order that they will be read.
        self._last: Scene | int | None = None
        self._numbers = count()  # For threads about no card.
        self._aside: Thread | None = None
        self._latest = Thread()
        self._act: _Act | None = None

    @property
    def latest(self) -> Thread | None:
        """The thread last added to, if more can be."""
        return self._latest if self._open else None

    def thread(self, scene: Scene) -> Thread | None:
        """The card's thread, if more can be added to it."""
        if thread := self._open.get(scene):
            self._latest = thread
        return thread

    def follows_on(self, scene: Scene) -> bool:
        """Whether the reader has just been reading about this card."""
        return self._last == scene

    def begin(self, scene: Scene | None = None, cue: str = "") -> Thread:
        self._last = next(self._numbers) if scene is None else scene
        self._latest = self._open[self._last] = Thread(cue)
        return self._latest

    def aside(self, line: str) -> Beat:
        """A small doing. Those of one round share a paragraph, or they would read as a log."""
        self._latest = self._aside = self._aside or self.begin()
        return self._latest.add(line)

    def is_open_aside(self, beat: Beat) -> bool:
        return self._aside is not None and any(one is beat for one in self._aside.beats)

    def just_told(self, beat: Beat | None) -> bool:
        """Whether `run_on` would follow it."""
        return bool(self._open and self._latest.beats) and self._latest.beats[-1] is beat

    def run_on(self, line: str) -> None:
        """Ends the paragraph last added to, unless a player's passage does."""
        if self._open and self._latest.beats:
            self._latest.last_words.append(line)
        else:
            self.aside(line)

    def note(self, text: str) -> None:
        """Adds to the notes under whatever was last told."""
        if not self._open:
            self._latest = self._open[next(self._numbers)] = Thread()
        self._latest.notes.append(text)

    def move_past(self, scene: Scene) -> None:
        """Leaves the card's thread where it is, and has whatever comes next start another."""
        if scene in self._open and not self.follows_on(scene):
            self._close()

    def move_past_deaths(self) -> None:
        """Has what comes next follow them. Otherwise they end the round."""
        if any(thread.deaths for thread in self._open.values()):
            self._close()

    def unsay(self, scene: Scene) -> bool:
        thread = self._open.get(scene)
        if thread is None or any(beat.passages for beat in thread.beats):
            return False
        thread.beats.clear()
        return True

    def put_last(self, scene: Scene) -> None:
        if scene in self._open:
            self._latest = self._open[scene] = self._open.pop(scene)
            self._last = scene

    def add(self, piece: Written | Break) -> None:
        """Nothing that happens later is moved up past this: its author did not know of it."""
        self._close()
        self._chapters[-1][2].append(piece)

    def milestone(self, title: str) -> None:
        self._chapters[-1][2].append(Milestone(title))

    def open_chapter(self, label: str, title: str) -> None:
        self._close()
        self._last = None
        self._chapters.append((label, title, []))

    def open_act(self, label: str, title: str, text: str) -> None:
        if self._act:
            self._close()
        self._act = _Act(label, title, self._last)
        self.begin().add(text)
        self.keep_for_act(self._last)

    def keep_for_act(self, key: Scene | int | None) -> None:
        """If an Act has just opened, this card is told in it."""
        if self._act and key is not None:
            self._act.threads.add(key)

    def is_named_and_blank(self) -> bool:
        """Whether this chapter has a title, and nothing under it."""
        _, title, items = self._chapters[-1]
        threads = [*items, *self._open.values()]
        told = (one.beats if isinstance(one, Thread) else isinstance(one, Written) for one in threads)
        return bool(title) and not any(told)

    def chapters(self) -> list[BookChapter]:
        self._close()
        return labelled([(label, title, list(_pieces(items))) for label, title, items in self._chapters])

    def _close(self) -> None:
        for key in [key for key, thread in self._open.items() if thread.deaths]:
            self._open[key] = self._open.pop(key)  # No small matter is told after a death.
            self._last = None
        if act := self._act:
            before = sorted(self._open, key=lambda key: key == act.climax)
            self._chapters[-1][2].extend(self._open.pop(key) for key in before if key not in act.threads)
            self._chapters.append((act.label, act.title, []))
            self._act = None
            self._last = next(reversed(self._open))
        self._chapters[-1][2].extend(self._open.values())
        self._open, self._aside = {}, None


def _pieces(items: list[_Item]) -> Iterator[Piece | Milestone]:
    for item in items:
        yield from item.pieces() if isinstance(item, Thread) else [item]
