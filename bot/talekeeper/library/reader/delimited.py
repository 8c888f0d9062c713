"""Splits CSV, TSV and their relatives into rows."""

import csv
import io
import re
from collections import Counter
from itertools import islice

from talekeeper.library.problems import Problem
from talekeeper.library.reader.file_limits import MAX_COLUMNS, MAX_ROWS, TOO_MUCH, refuse
from talekeeper.library.reader.table_rows import HEADER_WITHIN, Row, find_header

_SEPARATORS = ",;\t|"
_SAMPLE = 30_000
NO_SEPARATOR = "\x00"


def separator_by_header(text: str) -> tuple[str, int, int] | None:
    """The separator that gives the best header, with that header's score and place among the filled rows."""
    found = []
    for separator in _SEPARATORS:
        rows = first_rows(text, separator)
        if (header := find_header(rows)) and sum(map(bool, rows[header[0]].cells)) > 1:
            found.append((separator, header[1], header[0]))
    return max(found, key=lambda one: one[1], default=None)


def looks_tabular(text: str) -> bool:
    """Rows of one width. A comma or semicolon with a space after it is punctuation."""
    for separator in _SEPARATORS:
        rows = first_rows(text if separator in "\t|" else text.replace(f"{separator} ", " "), separator)
        widths = Counter(len(row.cells) for row in rows if sum(map(bool, row.cells)) > 1)
        if widths and max(widths.values()) >= max(2, 0.7 * len(rows)):
            return True
    return False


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
