"""Takes the tables out of grids of cells: a CSV file, a workbook's sheets, or the tables on a page."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import IntEnum

from xlsxwriter.utility import xl_col_to_name

from talekeeper.engine.names import fold
from talekeeper.library import values
from talekeeper.library.problems import Problem
from talekeeper.library.raw_deck import RawDeck
from talekeeper.library.reader import die_ranges, forum
from talekeeper.library.reader.cell_text import from_cell
from talekeeper.library.reader.file_limits import refuse
from talekeeper.library.reader.formats import lists, story_synth
from talekeeper.library.reader.formats.frames import Frame, find_header, frames, is_a_deck
from talekeeper.library.reader.headings import (
    field_of,
    has_story_columns,
    header_fields,
    header_score,
    lists_ideas,
)
from talekeeper.library.reader.kinds import Kind, read_kind, story_kind
from talekeeper.library.reader.tables import Grid, Line, Table, TableRecord

NO_HEADER = "No row names the columns. Add one above the cards, such as: name, kind, text, challenge."
_NO_DIE = "If it holds cards, head one of its columns name or text, or upload it by itself."
_LONGEST_HEADING = 40
_FORMULA_ERRORS = {"#NAME?", "#REF!", "#VALUE!", "#N/A", "#DIV/0!", "#ERROR!"}


class _Sign(IntEnum):
    """What shows that a grid holds cards. Beside a surer grid, a doubtful one is taken for notes."""

    NONE = 0
    SOME_HEADER = 1
    LIST = 2
    NUMBERED_LIST = 3
    ONE_KNOWN_COLUMN = 4
    KNOWN_COLUMNS = 5
    CERTAIN = 6  # It is read beside any other.


def read_grids(grids: list[Grid], draft: RawDeck, beside: Sequence[Table] = ()) -> list[Table]:
    """`beside` are the lists on the same page."""
    grids = [story_synth.with_header(grid) for grid in grids]
    signs = list(map(_sign, grids))
    if signs == [_Sign.NONE] and not beside:
        refuse(NO_HEADER, grids[0].whole)
    surest = [_Sign.NUMBERED_LIST if sign == _Sign.CERTAIN else sign for sign in signs]
    surest += [_Sign.NUMBERED_LIST for one in beside if any(map(die_ranges.names_a_die, one.path[-1:]))]
    needed = max(surest, default=_Sign.NONE)
    tables = []
    for grid, sign in zip(grids, signs, strict=True):
        if sign and sign >= needed:
            tables += _tables(grid, draft)
        else:
            draft.warn(grid.whole, f"It was not used. {_NO_DIE if grid.markdown else NO_HEADER}")
    return tables


def _sign(grid: Grid) -> _Sign:
    frame = frames(grid.rows)[0]
    listed = _is_one_column(grid) or frame.is_numbered
    _, known = find_header(grid.rows) or (0, 0)
    if (listed and read_kind(grid.sheet) == Kind(kind="prompt")) or (known and _is_one_column(grid)):
        return _Sign.CERTAIN
    if known > 1 or (known and story_kind(grid.sheet) and has_story_columns(frame.header)):
        return _Sign.KNOWN_COLUMNS
    if frame.has_dice:
        return _Sign.CERTAIN
    if known:
        return _Sign.ONE_KNOWN_COLUMN
    if len(frame.header) > 2 and frame.is_numbered and not frame.is_worded:
        return _Sign.NONE
    if listed:
        return _Sign.NUMBERED_LIST if frame.is_numbered or grid.markdown else _Sign.LIST
    return _Sign.SOME_HEADER if grid.markdown or _could_be_a_header(frame) else _Sign.NONE


def _is_one_column(grid: Grid) -> bool:
    return len({at for row in grid.rows for at, cell in enumerate(row.cells) if cell}) == 1


def _could_be_a_header(frame: Frame) -> bool:
    """Short words that say nothing of a card, and that no cell below them repeats."""
    headings = {(at, cell) for at, cell in enumerate(frame.header) if cell}
    repeated = any(not headings.isdisjoint(enumerate(row.cells)) for row in frame.body)
    longest = max((len(cell) for row in frame.body for cell in row.cells), default=0)
    short = all(len(cell.split()) <= 2 or len(cell) < 0.8 * longest for cell in frame.header)
    return bool(headings and frame.body) and short and not (repeated or any(map(_is_a_value, frame.header)))


def _is_a_value(cell: str) -> bool:
    sentence = len(cell) > _LONGEST_HEADING or cell.endswith((".", "!", "?", "。"))
    return sentence or die_ranges.is_roll(cell) or forum.has_rules(cell) or fold(cell) == "obstacle"


def _is_a_topic(grid: Grid) -> bool:
    """Whether its name makes a Tag. A deck's own sheets and its tables of rules are only its parts."""
    if re.fullmatch(r"(?:prompts?|sheet|tabelle|feuille?|feuil|hoja) ?\d*", fold(grid.sheet)):
        return False
    return not (is_a_deck(grid.rows) and (grid.sheet or not lists_ideas(frames(grid.rows)[0].header)))


def _tables(grid: Grid, draft: RawDeck) -> list[Table]:
    if not _is_a_topic(grid):
        grid = replace(grid, path=())
    if _is_one_column(grid):
        lines = [Line(row.number, "".join(row.cells)) for row in grid.rows[grid.markdown :]]
        tables, _ = lists.read_page(lines, grid.unit, draft)
        return [replace(one, path=grid.path + one.path) for one in tables]
    found = frames(grid.rows)
    captions = [_caption(frame, grid, draft) for frame in found]
    if len(set(captions) - {""}) == 1:
        draft.titles += captions
        captions = [""] * len(found)
    return [
        _table(frame, replace(grid, path=(*grid.path, caption)) if caption else grid, draft)
        for frame, caption in zip(found, captions, strict=True)
    ]


def _caption(frame: Frame, grid: Grid, draft: RawDeck) -> str:
    """The name above a table. Whatever else is there is reported."""
    above = [row for row in frame.above if not re.match(r"(?i)sep=", row.cells[0])]
    caption = above.pop(0).filled[0] if above and len(above[0].filled) == 1 else ""
    for row in above:
        message = "This is above the header, and was not read. Move it down if it is a card."
        draft.warn(grid.place(row), message)
    return from_cell(caption).lstrip("# ")


def _table(frame: Frame, grid: Grid, draft: RawDeck) -> Table:
    header, records = frame.header, list(_records(frame, grid, draft))
    if lists_ideas(header) and "kind" not in header_fields(header) and fold(grid.sheet) != "settings":
        records = story_synth.take_settings(records, draft)
    columns = {cell: _column_name(cell, header.index(cell), grid) for cell in header}
    rolled = frame.has_dice or not header_score(header)
    label = next((cell for cell in header if cell and not die_ranges.is_die(cell)), "") if rolled else ""
    return Table(records, grid.path, label, sheet=grid.sheet, columns=columns)


def _column_name(heading: str, at: int, grid: Grid) -> str:
    """For an error. Outside a workbook, a heading that is the field's own name says enough."""
    shown = heading[:30].replace(",", "")
    if grid.sheet:
        return f"column {xl_col_to_name(at)} “{shown}”"
    return fold(heading) if field_of(heading) == fold(heading) else f"column “{shown}”"


def _records(frame: Frame, grid: Grid, draft: RawDeck) -> Iterator[TableRecord]:
    header = frame.header
    keys = sorted(map(fold, filter(None, header)))
    headings, worded = _columns(header)
    for row in frame.body:
        cells, place = [from_cell(cell) for cell in row.cells], grid.place(row)
        filled = [cell for cell in cells if cell]
        if len(filled) == len(keys) and sorted(map(fold, filled)) == keys:
            # A second table was pasted below, perhaps with its columns in another order.
            headings, worded = _columns(header := cells)
            continue
        if _is_empty(cells, worded):
            continue
        if broken := next((cell for cell in filled if cell in _FORMULA_ERRORS), None):
            draft.warn(place, f"A cell shows {broken}, a spreadsheet's error. Type its words again.")
        if any(cells[len(header) :]):
            advice = "Write \\| for a bar in" if grid.markdown else "Put quotes around"
            message = f"It has more cells than the header. {advice} text that holds the separator."
            draft.errors.append(Problem(f"{place}, “{filled[0][:60]}”", message))
        elif _is_remark(filled, len(header)):
            draft.warn(place, "This looks like a note or a total, and was not read as a card.")
        else:
            fields = zip(headings, header, cells, strict=False)
            yield TableRecord(place, [(heading, cell) for heading, named, cell in fields if named or cell])


def _columns(header: list[str]) -> tuple[list[str], set[int]]:
    """Their headings, and the places of those that may hold a card's name or words."""
    headings = [heading or f"Column {at}" for at, heading in enumerate(header, 1)]
    worded = {at for at, heading in enumerate(header) if header_score([heading])}
    return headings, worded or set(range(len(header)))


def _is_empty(cells: list[str], worded: set[int]) -> bool:
    """A rule or a row of unticked boxes is empty, but a card may be called No."""
    return all(
        re.fullmatch(r":?-*:?", cell) or (at not in worded and values.is_no(cell))
        for at, cell in enumerate(cells)
    )


def _is_remark(filled: list[str], columns: int) -> bool:
    total = fold(filled[0]).rstrip(":") in ("total", "totals", "sum", "grand total", "subtotal")
    if total and len(filled) > 1:
        return all(re.fullmatch(r"[\d.,]+", cell) for cell in filled[1:])
    return len(filled) == 1 < columns and filled[0].startswith(("# ", "//"))
