"""Where the tables lie in a grid of cells, and which row of each names its columns."""

import re
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from talekeeper.library.reader import die_ranges
from talekeeper.library.reader.cell_text import from_cell
from talekeeper.library.reader.file_limits import MAX_ROWS, TOO_MUCH, refuse
from talekeeper.library.reader.headings import field_of, header_score
from talekeeper.library.reader.tables import Row

HEADER_WITHIN = 30


@dataclass(frozen=True, slots=True)
class Frame:
    above: list[Row]
    header: list[str]  # Blank if the table starts with its first roll.
    body: list[Row]

    @property
    def is_numbered(self) -> bool:
        return die_ranges.are_rolls(_first_column(self.body))

    @property
    def is_worded(self) -> bool:
        """A designer's table of odds has rolls too, but no words."""
        return not self.body or any(re.search(r"[^\W\d_]", "".join(row.filled[1:])) for row in self.body)

    @property
    def has_dice(self) -> bool:
        die = die_ranges.is_die(next(filter(None, self.header), ""))
        return self.is_worded and (die or die_ranges.has_ranges(_first_column(self.body)))


def find_header(rows: list[Row]) -> tuple[int, int] | None:
    """Its index and score. Under a row that is as wide, one telling word does not make a header."""
    best, widest = None, 0
    for index, row in enumerate(rows[:HEADER_WITHIN]):
        score, width = header_score(row.cells), len(row.filled)
        if score > (best[1] if best else 0) and (score > 1 or width > widest):
            best = index, score
        widest = max(widest, width)
    return best


def is_a_deck(rows: list[Row]) -> bool:
    """Whether it has our own headings, and is no random table."""
    return bool(find_header(rows)) and not frames(rows)[0].has_dice


def frames(rows: list[Row]) -> list[Frame]:
    starts = list(_starts(rows))
    if len(starts) > 1 and not ((top := _frame(rows[: starts[1]])).is_numbered or top.has_dice):
        starts = []
    edges = [0, *starts[1:], len(rows)]
    return [frame for start, end in pairwise(edges) for frame in _side_by_side(_frame(rows[start:end]))]


def _first_column(rows: list[Row]) -> list[str]:
    return [row.filled[0] for row in rows if len(row.filled) > 1]


def _starts(rows: list[Row]) -> Iterator[int]:
    """Of roll tables, one below another. Each has its name or its die above its first roll, or both."""
    for at, (row, below) in enumerate(pairwise(rows)):
        if len(below.filled) < 2 or not die_ranges.is_roll(below.filled[0]):
            continue
        if len(row.filled) == 1 and re.match(r"0*1\b", below.filled[0]):
            yield at
        elif len(row.filled) > 1 and die_ranges.is_die(row.filled[0]):
            yield at - (at > 0 and len(rows[at - 1].filled) == 1)


def _frame(rows: list[Row]) -> Frame:
    """With no heading that we know, the header is the first row of several cells."""
    wide = next((at for at, row in enumerate(rows) if len(row.filled) > 1), 0)
    at, score = find_header(rows) or (wide, 0)
    if (
        score < 2
        and die_ranges.is_roll(rows[at].filled[0])
        and not all(map(die_ranges.is_roll, rows[at].filled))
    ):
        width = Counter(len(row.cells) for row in rows[at:]).most_common(1)[0][0]
        return Frame(rows[:at], [""] * width, rows[at:])
    return Frame(rows[:at], [from_cell(cell) for cell in rows[at].cells], rows[at + 1 :])


def _side_by_side(frame: Frame) -> list[Frame]:
    """A long roll table is often folded into several, or laid out with a second die across its top."""
    header = frame.header
    if len(header) > 2 and frame.is_numbered and die_ranges.are_rolls(header[1:]):
        return _parts(replace(frame, header=[""] * len(header)), [(0, at) for at in range(1, len(header))])
    dice = [
        bool(re.fullmatch(die_ranges.DICE, cell)) or _numbers_a_fold(frame, at)
        for at, cell in enumerate(header)
    ]
    starts = [at for at, (before, die) in enumerate(pairwise([False, *dice])) if die and not before]
    if len(starts) < 2:
        return [frame]
    return _parts(frame, [range(*edges) for edges in pairwise([0, *starts[1:], len(header)])])


def _numbers_a_fold(frame: Frame, at: int) -> bool:
    """Whether this column holds rolls under a heading that is given twice. With none, they must count on."""
    heading = frame.header[at]
    if frame.header.count(heading) < 2 or (field_of(heading) and not die_ranges.is_die(heading)):
        return False
    column = [cell for row in frame.body for cell in row.cells[at : at + 1] if cell]
    return (
        len(column) > 1
        and all(map(die_ranges.is_roll, column))
        and (bool(heading) or die_ranges.ascend(column))
    )


def _parts(frame: Frame, columns: Sequence[Container[int]]) -> list[Frame]:
    if len(columns) * len(frame.body) > MAX_ROWS:
        refuse(TOO_MUCH)
    return [_part(frame, some) for some in columns]


def _part(frame: Frame, columns: Container[int]) -> Frame:
    """With the other columns blank, so that each keeps its letter."""

    def only(cells: list[str]) -> list[str]:
        return [cell if at in columns else "" for at, cell in enumerate(cells)]

    def cut(rows: list[Row]) -> list[Row]:
        return [Row(row.number, cells) for row in rows if any(cells := only(row.cells))]

    return Frame(cut(frame.above), only(frame.header), cut(frame.body))
