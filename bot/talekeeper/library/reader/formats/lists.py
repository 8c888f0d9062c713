"""Takes the lists out of lines of text, and tells their items from the headings and prose around them."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from talekeeper.library.entries import MAX_NAME
from talekeeper.library.raw_deck import RawDeck
from talekeeper.library.reader import die_ranges, forum
from talekeeper.library.reader.formats import page_layout
from talekeeper.library.reader.formats.frames import is_a_deck
from talekeeper.library.reader.formats.list_marks import Mark, die_label, runs_on
from talekeeper.library.reader.formats.page_layout import CAPTION, PageLayout
from talekeeper.library.reader.tables import Grid, Line, Path, Table, TableRecord, is_notes

_NOT_A_CARD = "This is not a card, and was not read. Start it with - to make it one."
_MAYBE_PROSE = (
    "It has no number, but was read as part of the list. If it is a note, put a blank line above it."
)
_HYPHEN_KEPT = "It ends in a hyphen, which was kept. If the word has none, write it whole on one line."
_BROKEN_WORD = re.compile(r"\w[-\u2010]$")
_INNER_ROLL = re.compile(r" (\d{1,3})(?:[-–]\d+)?([.:)]?) [A-Z]")
_FULL_LINE = 40  # A shorter line was not wrapped for lack of room.


@dataclass(slots=True)
class _Item:
    line: Line
    mark: Mark | None
    parts: list[str]


@dataclass(slots=True)
class _List:
    path: Path
    label: str
    items: list[_Item] = field(default_factory=list)


def read_page(blocks: Sequence[Line | Grid], unit: str, draft: RawDeck) -> tuple[list[Table], list[Grid]]:
    """Its lists, and its grids with the headings that they stand under."""
    page = page_layout.of(blocks)
    if not page.marked and (named := _named_prompts(page.lines, unit, draft)):
        return [named], []
    reader = _Reader(page, unit, draft)
    for at, block in enumerate(page.blocks):
        reader.read(at, block)
    lists = [one for one in reader.lists if reader.is_cards(one)]
    if not lists and reader.grids and is_a_deck(reader.grids[0].rows):
        # The notes above a deck's own table are not for its players.
        reader.prose[:0] = [one for one in reader.opening[1:] if one.level in (0, CAPTION)]
        del reader.opening[1:]
    for above, below in pairwise(page.lines):
        if _BROKEN_WORD.search(above.text[-2:]) and below.text[:1].islower():
            draft.warn(f"{unit} {above.number}", _HYPHEN_KEPT)
    paths = [*(one.path for one in lists), *(one.path for one in reader.grids)]
    _introduce(reader.opening, paths, draft)
    for prose in reader.prose:
        draft.warn(f"{unit} {prose.number}", _NOT_A_CARD)
    if not page.marked and page.has_headings and _is_prose(lists):
        draft.warn("The file", "It has no list or table, so each line of its prose was read as a Prompt.")
    elif page.amid_prose:
        message = "Few of its lines are numbered, so every line was read as a Prompt. Remove any prose."
        draft.warn("The file", message)
    # A heading names its only table better than the line above that does, which may be a source or a die.
    under = Counter(path[:end] for path in paths for end in range(len(path) + 1))
    names = {
        path: path[:-1] if path in reader.captioned and under[path[:-1]] == 1 else path for path in paths
    }
    tables = [replace(reader.table(one), path=names[one.path]) for one in lists]
    return tables, [replace(grid, path=names[grid.path]) for grid in reader.grids]


class _Reader:
    def __init__(self, page: PageLayout, unit: str, draft: RawDeck) -> None:
        self.page, self.unit, self.draft = page, unit, draft
        self.lists: list[_List] = []
        self.grids: list[Grid] = []
        self.opening: list[Line] = []  # What stands above the first list or grid.
        self.prose: list[Line] = []
        self.headings: list[Line] = []
        self.captioned: set[Path] = set()  # Those that end in a caption below a heading.
        self.label = ""
        self.open: _List | None = None
        self.run_on = False  # Whether a line was reported to hold several results.
        self.previous = 0  # The number of the last line that went into an item.

    @property
    def path(self) -> Path:
        return () if self.page.posted else tuple(heading.text for heading in self.headings)

    def read(self, at: int, line: Line | Grid) -> None:
        if isinstance(line, Grid):
            self.grids.append(replace(line, path=self.path))
            self.open = None
            return
        if not self.page.posted and runs_on(line.text, self.page.next_mark(at)):
            message = (
                "It seems to hold several results, which were not parted. Put each on a line of its own."
            )
            self.draft.warn(f"{self.unit} {line.number}", message)
            self.run_on = True
        begun = bool(self.lists or self.grids)
        if line.level or at in self.page.labels:
            self.open, self.label = None, self.page.labels.get(at, "")
            if line.level:
                self.headings = [*(one for one in self.headings if one.level < line.level), line]
            if line.level == CAPTION and len(self.headings) > 1 and not is_notes(line.text):
                self.captioned.add(self.path)
            if not begun and (line.level or (die_label(line.text) and not self.opening)):
                self.opening.append(line)
            return
        if self.headings and self.headings[-1].level >= page_layout.level_by_indent(line):
            self.headings = [one for one in self.headings if one.level < page_layout.level_by_indent(line)]
            self.open = None
        mark, last = self.page.marks.get(at), self.open.items[-1] if self.open else None
        if last and self._goes_on(last, at, line):
            if not mark and last.parts[-1] and re.match(r"\d+(?: [A-Z]|$)", line.text):
                message = "It starts with a number out of turn, and was joined to the line above. Check it."
                self.draft.warn(f"{self.unit} {line.number}", message)
            # A bullet below a numbered result keeps its own line.
            last.parts.append(line.text if not mark else mark.text if self.page.posted else f"\n{line.text}")
        elif mark or not self.page.marked or (last and self._lost_its_mark(last, at, line)):
            if self.open is None:
                self.lists.append(opened := _List(self.path, self.label))
                self.open = opened
            self.open.items.append(_Item(line, mark, [mark.text if mark else line.text]))
        else:
            (self.prose if begun else self.opening).append(line)
            return
        self.previous = line.number

    def _goes_on(self, item: _Item, at: int, line: Line) -> bool:
        """Whether the line is part of the item: the text below its number, a wrap, or a detail."""
        if mark := self.page.marks.get(at):
            numbered = item.mark is not None and item.mark.low is not None
            return numbered and mark.low is None and line.indent > item.line.indent + 1
        before = item.parts[-1]
        if not before:
            return True
        if line.number != self.previous + 1:
            return self.page.marked and line.indent > item.line.indent + 1 and not self.page.posted
        if not self.page.marked:
            broken = len(before) >= _FULL_LINE and before[-1] not in ".!?" and item.parts[0][0].isupper()
            return (
                broken and line.text[0].islower() and (line.text[-1] in ".!?" or len(line.text) >= _FULL_LINE)
            )
        if forum.is_card(item.parts[0]) or not line.text[0].isupper() or before.endswith(","):
            return True
        return line.indent > item.line.indent + 1 or self._is_in_turn(item, at)

    def _is_in_turn(self, item: _Item, at: int) -> bool:
        """Whether the numbers show that no item is missing after this one."""
        if item.mark is None or item.mark.high is None:
            return False
        following = self.page.next_mark(at)
        if following and following.low is not None and following.low > item.mark.high:
            return following.low == item.mark.high + 1 or item.mark.rolled
        assert self.open is not None
        ended = item.parts[-1][-1] in ".!?" and len(item.parts[-1]) < _FULL_LINE
        return not ended and (item.mark.rolled or any(len(one.parts) > 1 for one in self.open.items))

    def _lost_its_mark(self, last: _Item, at: int, line: Line) -> bool:
        """After a blank line, prose is likelier, unless the list goes on below."""
        if self.page.posted or line.text.endswith(":") or (last.mark and last.mark.rolled):
            return False
        if line.number == self.previous + 1:
            return True
        if last.mark and last.mark.high is not None:
            following = self.page.next_mark(at)
            return following is not None and (following.low or 0) > last.mark.high + 1
        return not self.page.has_headings

    def is_cards(self, one: _List) -> bool:
        """Beside grids a list is likelier notes, unless it is laid out as a roll table."""
        marks = [item.mark for item in one.items if item.mark]
        alone = one.path not in {grid.path for grid in self.grids}
        counted = len(marks) >= die_ranges.SHORTEST_DIE and marks[0].low is not None
        dice = (
            one.label or any(mark.rolled for mark in marks) or any(map(die_ranges.names_a_die, one.path[-1:]))
        )
        if not self.grids or self.page.posted or dice or (alone and counted):
            return True
        message = "This list stands beside tables, and was not read. If it is one, add a die to its heading."
        self.draft.warn(f"{self.unit} {one.items[0].line.number}", message)
        return False

    def table(self, one: _List) -> Table:
        if not self.run_on and (doubt := _doubt(one.items)):
            self.draft.warn(f"{self.unit} {one.items[0].line.number}", doubt)
        if not self.page.posted and (line := _afterword(one.items)):
            self.draft.warn(f"{self.unit} {line}", _MAYBE_PROSE)
        join = forum.joined if self.page.posted else _joined
        texts = ((item.line.number, join(item.parts).strip()) for item in one.items)
        records = [TableRecord(f"{self.unit} {number}", [("text", text)]) for number, text in texts if text]
        return Table(records, one.path, one.label)


def _doubt(items: list[_Item]) -> str:
    """Columns that stood side by side on a page are pasted into one line, or in turns."""
    numbered = [(item.mark.low, item.parts[0]) for item in items if item.mark and item.mark.low]
    inner = [found for _, text in numbered if (found := _INNER_ROLL.search(text))]
    marked = [one[1] for one in inner if one[2]]
    folded = len(inner) >= 0.8 * len(items) and int(inner[0][1]) > len(items)
    if (folded and die_ranges.ascend([one[1] for one in inner])) or (
        len(marked) > 2 and die_ranges.ascend(marked[:3])
    ):
        return "Its lines seem to hold several results each. Put each on a line of its own."
    if any(2 < low < last and low not in (11, 111) for (last, _), (low, _) in pairwise(numbered)):
        return "Its numbers are out of order, so two tables may be mixed. Paste one column at a time."
    return ""


def _afterword(items: list[_Item]) -> int | None:
    """The line where the text at a numbered list's end has no number, and does not look like a wrap."""
    numbered = [at for at, item in enumerate(items) if item.mark and item.mark.low is not None]
    if not numbered:
        return None
    last, *rest = items[numbered[-1] :]
    if len(last.parts) > 1 and all(len(item.parts) == 1 for item in items[: numbered[-1]]):
        first, second = last.parts[:2]
        if 0 < len(first) < _FULL_LINE and first[-1] not in ",:" and second[:1].isupper():
            return last.line.number + 1
    return next((item.line.number for item in rest if not item.mark), None)


def _is_prose(lists: list[_List]) -> bool:
    """Paragraphs, or sentences under several headings."""
    texts = [" ".join(item.parts) for one in lists for item in one.items]
    return any(text.endswith(".") and (len(lists) > 1 or ". " in text) for text in texts)


def _joined(parts: list[str]) -> str:
    """A word that was broken at its hyphen is one word again."""
    return "".join(part if _BROKEN_WORD.search(part) else f"{part} " for part in parts)


def _introduce(opening: list[Line], paths: list[Path], draft: RawDeck) -> None:
    """The first line is the title, unless it only names one of several tables. Prose is the introduction."""
    several = len(set(paths)) > 1
    lines = [one for one in opening if not (several and one.level and _names_only_some(one, paths))]
    if lines and (lines[0].level or not (draft.titles or _is_a_sentence(lines[0].text))):
        draft.titles.append(lines.pop(0).text.strip("#* "))
    if prose := [one.text.strip("#* ") for one in lines if one.level in (0, CAPTION)]:
        draft.introduction += ["\n".join(prose)]


def _names_only_some(heading: Line, paths: list[Path]) -> bool:
    under = [heading.text in path for path in paths]
    return any(under) and not all(under)


def _is_a_sentence(text: str) -> bool:
    return text.endswith(".") and len(text.split()) > 3


def _named_prompts(lines: list[Line], unit: str, draft: RawDeck) -> Table | None:
    """Each name on a line of its own, above its text. None for any other list."""
    title, rest = lines[: len(lines) % 2], lines[len(lines) % 2 :]
    pairs = list(zip(rest[::2], rest[1::2], strict=True))
    if len(pairs) < 2 or len({name.level for name, _ in pairs}) > 1:
        return None
    previous = title[0].number if title else -1
    for name, text in pairs:
        sentence = text.text[0].isupper() and text.text[-1] in ".!?"
        set_apart = previous + 1 < name.number == text.number - 1 and sentence and name.text[-1] not in ".!?,"
        heading = name.level or name.text.startswith("#") or set_apart
        if not heading or len(name.text) > MAX_NAME or text.level or forum.has_rules(text.text):
            return None
        previous = text.number
    draft.titles += [one.text.strip("#* ") for one in title]
    return Table(
        [
            TableRecord(f"{unit} {name.number}", [("name", name.text.strip("#*: ")), ("text", text.text)])
            for name, text in pairs
        ]
    )
