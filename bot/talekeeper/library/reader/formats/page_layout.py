"""Says what each line of a page is: an item's start, a heading, or the header of a list."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from talekeeper.library.reader import die_ranges, forum
from talekeeper.library.reader.cell_text import from_cell
from talekeeper.library.reader.formats.list_marks import Mark, die_label, marks_of
from talekeeper.library.reader.headings import key_of
from talekeeper.library.reader.tables import Grid, Line

CAPTION = 7  # The level of a name on the line above its list. Markdown's own headings go down to 6.

_RULE = re.compile(r"[-=_*~#`\s]*|\[/?list(?:=1)?\]", re.IGNORECASE)
_HEADING = re.compile(r"(#{1,6}) (.+)")
_LIST_HEADINGS = {"prompt", "question", "card"}
_COLUMN_HEADINGS = {*_LIST_HEADINGS, "name", "title", "text", "description", "idea"}
_WEIGHT = re.compile(r" ?\^[\d.]+$")  # Perchance's.


@dataclass
class PageLayout:
    """`marks` and `labels` go by a block's index."""

    lines: list[Line]  # As they were written.
    blocks: list[Line | Grid]  # With every name of a list made a heading.
    marks: dict[int, Mark]
    labels: dict[int, str]  # Headers such as `d6 Weather` or `Prompts`, and what they call the list.
    posted: bool  # It has cards as on a forum.
    marked: bool  # Its items have marks, so a line without one is something else.
    amid_prose: bool = False  # It counts 1, 2, but on too few of its lines to be `marked`.

    @cached_property
    def has_headings(self) -> bool:
        return any(isinstance(one, Grid) or 0 < one.level < CAPTION for one in self.blocks)

    @cached_property
    def _starts(self) -> list[int]:
        return sorted(self.marks)

    def next_mark(self, at: int) -> Mark | None:
        following = bisect_right(self._starts, at)
        return self.marks[self._starts[following]] if following < len(self._starts) else None


def of(written: Sequence[Line | Grid]) -> PageLayout:
    cleaned = (_cleaned(one) if isinstance(one, Line) else one for one in written)
    blocks = [one for one in cleaned if isinstance(one, Grid) or not _RULE.fullmatch(one.text)]
    lines = [one for one in blocks if isinstance(one, Line)]
    texts = [one.text if isinstance(one, Line) and not one.level else "" for one in blocks]
    marks = marks_of(texts, {at for at, one in enumerate(blocks) if isinstance(one, Line) and one.detail})
    if not any(mark.text for mark in marks.values()) and all(at + 1 in marks for at in sorted(marks)[:-1]):
        # A PDF may give all the numbers first, and then all the results.
        if marks and len(marks) < len(blocks):
            return of([one for at, one in enumerate(blocks) if at not in marks])
        marks = {}
    posted = any(forum.is_card(marks[at].text if at in marks else text) for at, text in enumerate(texts))
    if posted:
        marks = {at: Mark(text) for at, text in enumerate(texts) if text.lstrip("*").startswith("[")} | marks
    page = PageLayout(lines, blocks, marks, {}, posted, marked=False)
    # Amid much prose, only a roll table is a list, or one that stands apart on a page with headings.
    first = min(marks, default=0)
    apart = bool(marks) and (_is_set_apart(page, first) or texts[first - 1].endswith(":"))
    listed = (page.has_headings and apart) or any(mark.rolled for mark in marks.values())
    page.marked = (
        posted
        or len(lines) < len(blocks)
        or len(marks) >= max(1, len(lines) / 3)
        or (listed and len(marks) > 1)
    )
    if not page.marked:
        page.amid_prose = (1, 2) in pairwise(marks[at].low for at in sorted(marks))
        page.marks = {}
    _find_labels(page)
    if not posted:
        _name_by_indent(page)
        _name_by_caption(page)
    return page


def level_by_indent(line: Line) -> int:
    return CAPTION + 1 + line.indent


def _cleaned(line: Line) -> Line:
    """A spreadsheet's cell may hold a heading, which no Markdown parser has seen."""
    text = from_cell(line.text)
    if not line.level and (found := _HEADING.fullmatch(text)):
        return replace(line, text=found[2], level=len(found[1]))
    return replace(line, text=text)


def _plain_lines(page: PageLayout) -> list[tuple[int, Line]]:
    return [(at, one) for at, one in enumerate(page.blocks) if isinstance(one, Line) and not one.level]


def _is_set_apart(page: PageLayout, at: int) -> bool:
    above, line = page.blocks[at - 1], page.blocks[at]
    if at == 0 or isinstance(above, Grid) or isinstance(line, Grid):
        return True
    return bool(above.level) or above.number < line.number - 1


def _find_labels(page: PageLayout) -> None:
    titled = False
    for at, line in _plain_lines(page):
        if at in page.marks:
            continue
        words = _COLUMN_HEADINGS if at == 0 or _is_set_apart(page, at) else _LIST_HEADINGS
        column = re.fullmatch(r"[A-Za-z ]{1,20}", line.text) and key_of(line.text).removesuffix("s") in words
        if at < 3 and column and not titled:
            page.labels[at], titled = "", True
            for above, title in _plain_lines(page)[:at] if not page.marked else ():
                page.blocks[above] = replace(title, level=CAPTION)
        elif (label := die_label(line.text)) is not None and _opens_a_table(page, at, line):
            page.labels[at] = label


def _opens_a_table(page: PageLayout, at: int, die: Line) -> bool:
    """Among unmarked items, `d6 goblins` may be one. A header has as many below it as the die has sides."""
    if page.marked:
        first = page.marks.get(at + 1) or (None if die_label(die.text) else page.marks.get(at + 2))
        return first is not None and die_ranges.starts_a_table(first.low or 1)
    sides = int(found[1]) if (found := re.match(r"1?[^\W\d](\d+)", die.text)) else 0
    end = at + 1 + sides
    whole = sides > 2 and (end == len(page.blocks) or (end < len(page.blocks) and _is_set_apart(page, end)))
    return whole and (at < 2 or _is_set_apart(page, at))


def _is_a_name(text: str) -> bool:
    return len(text) <= 60 and len(text.split()) <= 8 and text[-1:] not in ".!?,;"


def _name_by_indent(page: PageLayout) -> None:
    """In an outline, each outermost line names the lines that are indented below it."""
    lines = [(at, one) for at, one in _plain_lines(page) if at in page.marks or not page.marked]
    parents = {
        at: page.marks.get(at) or Mark(one.text)
        for (at, one), (_, below) in pairwise(lines)
        if below.indent > one.indent + 1
    }
    parents = {at: mark for at, mark in parents.items() if mark.low is None and _is_a_name(mark.text)}
    edge = min((one.indent for _, one in lines), default=0)
    if all(at in parents for at, one in lines if one.indent == edge):
        for at, one in lines:
            if at in parents:
                page.blocks[at] = replace(one, text=parents[at].text.rstrip(":"), level=level_by_indent(one))
            elif not page.marked:
                page.blocks[at] = replace(one, text=_WEIGHT.sub("", one.text))


def _name_by_caption(page: PageLayout) -> None:
    """A short line names the list or grid that starts right below it."""
    for at, line in _plain_lines(page):
        if at in page.marks or at in page.labels or at + 1 == len(page.blocks) or not _is_a_name(line.text):
            continue
        first, announces = (
            page.marks.get(at + 1),
            line.text.endswith(":") or die_ranges.names_a_die(line.text),
        )
        if not page.marked:
            short = line.text.endswith(":") and len(line.text.split()) <= 3
            names = _is_set_apart(page, at) and (short or at + 1 in page.labels)
        elif first and first.low is not None:
            names = _starts_afresh(page, at, first.low) and (at == 0 or not line.text[0].islower())
        else:
            opens = first is not None or at + 1 in page.labels or isinstance(page.blocks[at + 1], Grid)
            names = opens and (announces or _is_set_apart(page, at) or (not first and line.text[0].isupper()))
        if names and not line.detail and at - 1 not in page.labels:
            page.blocks[at] = replace(line, level=CAPTION)


def _starts_afresh(page: PageLayout, at: int, number: int) -> bool:
    """Whether this number, below the line, does not go on from the last one above it."""
    above = next((page.marks[one] for one in range(at - 1, -1, -1) if one in page.marks), None)
    return die_ranges.starts_a_table(number) and not (
        above and above.high is not None and number > above.high
    )
