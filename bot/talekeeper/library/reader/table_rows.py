"""Reads rows under a header, from a CSV file or a sheet of a workbook."""

import re
from dataclasses import dataclass

from talekeeper.engine.names import fold
from talekeeper.library import values
from talekeeper.library.problems import Problem
from talekeeper.library.raw_deck import RawDeck
from talekeeper.library.reader import story_synth
from talekeeper.library.reader.cell_text import from_cell
from talekeeper.library.reader.headings import has_story_columns, header_fields, header_score, key_of
from talekeeper.library.reader.kinds import COMPANY, Kind, read_kind, story_kind
from talekeeper.library.reader.records import add_entry

HEADER_WITHIN = 30
NO_HEADER = "No row names the columns. Add one above the cards, such as: name, kind, text, challenge."
_IDEA_FIELDS = {"name", "kind", "text", "description", "question", "tags", "picture", "portrait", "copies"}
_IDEA_FIELDS |= {"credit", "deck", "campaign"}
_FORMULA_ERRORS = {"#NAME?", "#REF!", "#VALUE!", "#N/A", "#DIV/0!", "#ERROR!"}


@dataclass(frozen=True, slots=True)
class Row:
    number: int
    cells: list[str]


def find_header(rows: list[Row]) -> tuple[int, int] | None:
    """Its index and score. Under a row that is as wide, one telling word does not make a header."""
    best, widest = None, 0
    for index, row in enumerate(rows[:HEADER_WITHIN]):
        score, width = header_score(row.cells), sum(map(bool, row.cells))
        if score > (best[1] if best else 0) and (score > 1 or width > widest):
            best = index, score
        widest = max(widest, width)
    return best


def read_table(rows: list[Row], header_at: int, draft: RawDeck, sheet: str = "") -> str:
    """Returns the title above the header, if there is one."""

    def place(row: Row) -> str:
        return f"Sheet “{sheet}”, row {row.number}" if sheet else f"Row {row.number}"

    above = [row for row in rows[:header_at] if not re.match(r"(?i)sep=", row.cells[0])]
    titled = bool(above) and sum(map(bool, above[0].cells)) == 1
    for row in above[titled:]:
        draft.warn(place(row), "This is above the header, and was not read. Move it down if it is a card.")
    header = [from_cell(cell) for cell in rows[header_at].cells]
    keys = sorted(map(fold, filter(None, header)))
    fields = header_fields(header)
    ideas = fields <= _IDEA_FIELDS and fold(sheet) != "settings"
    headings, worded = _columns(header)
    records = []
    for row in rows[header_at + 1 :]:
        cells = [from_cell(cell) for cell in row.cells]
        filled = [cell for cell in cells if cell]
        if len(filled) == len(keys) and sorted(map(fold, filled)) == keys:
            # A second table was pasted below, perhaps with its columns in another order.
            headings, worded = _columns(header := cells)
            continue
        if _is_empty(cells, worded):
            continue
        if broken := next((cell for cell in filled if cell in _FORMULA_ERRORS), None):
            draft.warn(place(row), f"A cell shows {broken}, a spreadsheet's error. Type its words again.")
        if any(cells[len(header) :]):
            message = "It has more cells than the header. Put quotes around text that holds the separator."
            draft.errors.append(Problem(f"{place(row)}, “{filled[0][:60]}”", message))
        elif _is_remark(filled, len(header)):
            draft.warn(place(row), "This looks like a note or a total, and was not read as a card.")
        else:
            records.append((place(row), list(zip(headings, cells, strict=False))))
    if ideas and "kind" not in fields:
        records = story_synth.take_settings(records, draft)
    kind = story_sheet(sheet, header) or _kind_of_sheet(sheet, ideas)
    for where, record in records:
        before = len(draft.sections["cards"])
        add_entry(draft, record, where, kind, ideas=ideas)
        stated = any(cell and key_of(heading) in ("kind", "type") for heading, cell in record)
        if "kind" in fields and not (stated or kind.kind or ideas):
            for card in draft.sections["cards"][before:]:
                if card.fields["kind"] == "prompt":
                    draft.warn(card.where("Card"), "It has no kind and no rules, so it was read as a Prompt.")
    return from_cell("".join(above[0].cells)).lstrip("# ") if titled else ""


def story_sheet(sheet: str, header: list[str]) -> Kind | None:
    """What a sheet called Figures or Choices holds, if it has their columns."""
    return story_kind(sheet) if has_story_columns(header) else None


def _columns(header: list[str]) -> tuple[list[str], set[int]]:
    """Their headings, and the places of those that hold a card's name or words."""
    headings = [heading or f"Column {at}" for at, heading in enumerate(header, 1)]
    return headings, {at for at, heading in enumerate(header) if header_score([heading])}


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


def _kind_of_sheet(sheet: str, ideas: bool) -> Kind:
    """A sheet called Goals holds Goals, but one called Deck holds cards."""
    kind = read_kind(sheet)
    if kind.section == "cards":
        return Kind(kind="" if ideas and kind.kind in COMPANY else kind.kind, marks=kind.marks)
    if kind.section == "deck":
        return kind if fold(sheet) == "settings" else Kind()
    return Kind() if ideas and kind.section != "goals" else kind
