"""Keeps what belongs together on the page, though at the table it happened in between other things."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import count

from talekeeper.manuscript.book import BookChapter, Break, Piece, Written
from talekeeper.manuscript.prose.chapters import Milestone, labelled
from talekeeper.manuscript.prose.deck_lines import Scene
from talekeeper.manuscript.prose.threads import Beat, Item, Thread
from talekeeper.manuscript.prose.transitions import joined


@dataclass(slots=True)
class _Act:
    """One that opened in the middle of a round. The rest of that round is told before it."""

    label: str
    title: str
    climax: Scene | int | None  # The thread that brought it on.
    threads: set[Scene | int] = field(default_factory=set)  # Those that belong to it.


class ChapterDraft:
    def __init__(self) -> None:
        self._chapters: list[tuple[str, str, list[Item]]] = [("", "", [])]  # Label, title, contents.
        self._open: dict[Scene | int, Thread] = {}  # By scene, in the order that they will be read.
        self._last: Scene | int | None = None
        self._numbers = count()  # For threads about no card.
        self._aside: Thread | None = None
        self._latest = Thread()
        self._act: _Act | None = None
        self._milestones: list[Milestone] = []  # Of the open threads.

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
        self._latest = self._open[self._last] = Thread(cue, scene)
        return self._latest

    def aside(self, line: str) -> Beat:
        """A small doing. Those of one round share a paragraph, or they would read as a log."""
        self._latest = self._aside = self._aside or self.begin()
        return self._latest.add(line)

    def is_open_aside(self, beat: Beat) -> bool:
        return self._aside is not None and any(one is beat for one in self._aside.beats)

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
        if thread is None or thread.has_passages:
            return False
        thread.beats.clear()
        return True

    def set_apart(self, scene: Scene) -> None:
        """Leaves the card's thread where it is, and has more about it come after what has been told since."""
        if scene in self._open and not self.follows_on(scene):
            self._open = {next(self._numbers) if at == scene else at: one for at, one in self._open.items()}

    def put_first(self, scene: Scene) -> None:
        if scene in self._open:
            self._open = {scene: self._open[scene]} | self._open

    def put_last(self, scene: Scene) -> None:
        if scene in self._open:
            self._latest = self._open[scene] = self._open.pop(scene)
            self._latest.is_landmark = self._latest.is_climax = True
            self._last = scene

    def add(self, piece: Written | Break) -> None:
        """Nothing that happens later is moved up past this: its author did not know of it."""
        if isinstance(piece, Written) and self._open:  # It may be about what has just been tried.
            for beat in self._latest.beats:
                beat.idle = False
        self._close()
        self._chapters[-1][2].append(piece)

    def milestone(self, title: str) -> None:
        self._milestones.append(Milestone(title))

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

    def items(self) -> list[Item]:
        """All that has been told, in every chapter. No more can be added to any of it."""
        self._close()
        return [item for _, _, items in self._chapters for item in items]

    def revise(self, change: Callable[[list[Item]], list[Item]]) -> None:
        """Has each chapter's contents changed."""
        self._close()
        self._chapters = [(label, title, change(items)) for label, title, items in self._chapters]

    def chapters(self) -> list[BookChapter]:
        # All are joined up first, since a later chapter may give a scene of an earlier one its title.
        self.revise(joined)
        return labelled([(label, title, list(_pieces(items))) for label, title, items in self._chapters])

    def _build_to_climax(self) -> None:
        """Scenes that were dealt before a Keystone was won are told before it, whenever they were faced."""
        keys = list(self._open)
        at = next((at for at, key in enumerate(keys) if self._open[key].is_climax), len(keys))
        # An Ally's farewell, and whatever else has been set apart, stays where it is.
        after = sorted(keys[at:], key=lambda key: isinstance(key, int) or self._open[key].is_landmark)
        if after != keys[at:]:
            self._open, self._last = {key: self._open[key] for key in keys[:at] + after}, after[-1]

    def _close(self) -> None:
        self._build_to_climax()
        for key in [key for key, thread in self._open.items() if thread.deaths]:
            self._open[key] = self._open.pop(key)  # No small matter is told after a death.
            self._last = None
        if act := self._act:
            before = sorted(self._open, key=lambda key: key == act.climax)
            self._chapters[-1][2].extend(self._open.pop(key) for key in before if key not in act.threads)
            self._chapters.append((act.label, act.title, []))
            self._act = None
            self._last = next(reversed(self._open))
        self._chapters[-1][2].extend([*self._open.values(), *self._milestones])
        self._open, self._aside, self._milestones = {}, None, []


def _pieces(items: list[Item]) -> Iterator[Piece | Milestone]:
    for item in items:
        yield from item.pieces() if isinstance(item, Thread) else [item]
