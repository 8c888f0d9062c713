"""Splits CSV, TSV and their relatives into rows."""

import csv
import io
import re
from collections import Counter
from itertools import islice
from typing import NamedTuple

from talekeeper.library.problems import Problem
from talekeeper.library.reader import die_ranges
from talekeeper.library.reader.file_limits import MAX_COLUMNS, MAX_ROWS, TOO_MUCH, refuse
from talekeeper.library.reader.formats import story_synth
from talekeeper.library.reader.formats.frames import HEADER_WITHIN, find_header, frames
from talekeeper.library.reader.tables import Row

_SEPARATORS = ",;\t|"
_SAMPLE = 30_000
NO_SEPARATOR = "\x00"


class Header(NamedTuple):
    separator: str
    score: int
    at: int  # Among the filled rows.


def separator_by_header(text: str) -> Header | None:
    """The separator that gives the best header."""
    found = []
    for separator in _SEPARATORS:
        rows = first_rows(text, separator)
        if (header := find_header(rows)) and len(rows[header[0]].filled) > 1:
            found.append(Header(separator, header[1], header[0]))
    return max(found, key=lambda one: one.score, default=None)


def separator(text: str, header: Header | None, *, saved_as_table: bool) -> str | None:
    """None if the text is no table."""
    if header and header.score > 1:
        return header.separator
    found = next((one for one in "\t|;," if _gives_rolls(text, one)), None)
    even = next((one for one in "\t|;," if _gives_even_rows(text, one)), None)
    return found or (header.separator if header and (saved_as_table or even) else even)


def has_comma(line: str) -> bool:
    """Or a semicolon, outside quotes and not merely at its end."""
    return not line.startswith('"') and any(one in line.rstrip(",; ") for one in ",;")


def _gives_rolls(text: str, separator: str) -> bool:
    """A pasted table with wrapped lines has tabs too, but is read as a list."""
    rows = first_rows(text, separator)
    if not rows:
        return False
    frame = frames(rows)[0]
    die = len(frame.header) > 1 and die_ranges.is_die(frame.header[0])
    if not (die or frame.is_numbered or frame.has_dice or story_synth.is_by_position(rows)):
        return False
    narrow = sum(len(row.cells) == 1 for row in frame.body)
    return narrow <= (0 if separator == "\t" else len(frame.body) / 3)


def _gives_even_rows(text: str, separator: str) -> bool:
    """A comma or semicolon with a space after it is punctuation."""
    rows = first_rows(text if separator in "\t|" else text.replace(f"{separator} ", " "), separator)
    widths = Counter(len(row.cells) for row in rows if len(row.filled) > 1)
    pasted = separator == "\t" and set(widths) == {2} and frames(rows)[0].is_numbered
    return bool(widths) and max(widths.values()) >= max(2, 0.7 * len(rows)) and not pasted


def split_rows(text: str, separator: str) -> tuple[list[Row], list[Problem]]:
    """The filled rows, numbered as a spreadsheet shows them."""
    rows, errors = _strictly(text, separator)
    if errors:
        rows, errors = _strictly(re.sub(rf'" ++(?=[{re.escape(separator)}\n]|\Z)', '"', text), separator)
    return rows, errors


def _strictly(text: str, separator: str) -> tuple[list[Row], list[Problem]]:
    lines = io.StringIO(text).readlines()
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    rows: list[Row] = []
    errors = []
    number = 0
    while (start := reader.line_num) < len(lines):
        number += 1
        try:
            cells = next(reader)
        except csv.Error as error:
            if "limit" in str(error):
                refuse("A cell is far too long, or its quotation mark is never closed.", f"Row {number}")
            if reader.line_num == start + 1 and lines[start].count('"') % 2 == 0:
                cells = lines[start].split(separator)  # Typed by hand: `"Run!" she says`.
            else:
                message = (
                    'A quotation mark opens a cell and is never closed. Close it, or write it twice: "".'
                )
                errors.append(Problem(f"Row {number}", message))
                continue
        if any(cells := [cell.strip() for cell in cells]):
            if len(rows) >= MAX_ROWS or any(cells[MAX_COLUMNS:]):
                refuse(TOO_MUCH, f"Row {number}")
            rows.append(Row(number, cells[:MAX_COLUMNS]))
    return rows, errors


def first_rows(text: str, separator: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text[:_SAMPLE]), delimiter=separator, skipinitialspace=True)
    rows = (
        Row(number, [cell.strip() for cell in cells[:MAX_COLUMNS]]) for number, cells in enumerate(reader, 1)
    )
    return list(islice((row for row in rows if any(row.cells)), HEADER_WITHIN))
