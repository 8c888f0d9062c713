"""The reader's one model. Every format is parsed into tables, and `table_cards` makes cards of those.

A format that has only cells or lines gives a `Grid` or `Line`s first, from which `grids` and `lists` take
the tables.
"""

import re
from dataclasses import dataclass, field
from typing import Any

from talekeeper.engine.names import fold
from talekeeper.library.reader.kinds import Kind

Fields = list[tuple[str, Any]]
Path = tuple[str, ...]  # The headings, keys or sheet that a table stands under, the nearest last.

# What people keep beside their tables.
_NOTES = re.compile(
    r"(?:(?:[dg]m )?note|readme|about|intro|introduction|instruction|rule|setup|usage|how to \w+|see also"
    r"|related|link|credit|author|source|reference|licen[cs]e|changelog|(?:table of )?content"
    r"|tag|keyword|aliase|metadata)s?:?"
)


@dataclass(frozen=True, slots=True)
class TableRecord:
    """A row, an object or a list's item, under its author's own headings."""

    place: str
    fields: Fields


@dataclass(frozen=True, slots=True)
class Table:
    records: list[TableRecord]
    path: Path = ()
    label: str = ""  # The heading over its results, as in `d6 Weather`.
    kind: Kind | None = None  # What its list holds. Without one, its sheet and its columns tell.
    sheet: str = ""
    columns: dict[str, str] = field(default_factory=dict)  # How an error names each column, by heading.

    @property
    def is_grid(self) -> bool:
        return bool(self.columns)


@dataclass(frozen=True, slots=True)
class Row:
    number: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


@dataclass(frozen=True, slots=True)
class Grid:
    """The filled rows of a sheet, a CSV file or a Markdown table."""

    rows: list[Row]
    sheet: str = ""
    path: Path = ()
    markdown: bool = False

    @property
    def unit(self) -> str:
        return f"Sheet “{self.sheet}”, row" if self.sheet else "Line" if self.markdown else "Row"

    @property
    def whole(self) -> str:
        if self.markdown:
            return self.place(self.rows[0])
        return f"Sheet “{self.sheet}”" if self.sheet else "The file"

    def place(self, row: Row) -> str:
        return f"{self.unit} {row.number}"


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    text: str
    indent: int = 0
    level: int = 0  # A heading's, from 1 for the greatest.
    detail: bool = False  # Markdown takes it for a further line of a list's item.


def is_notes(name: str) -> bool:
    return bool(_NOTES.fullmatch(fold(name)))
