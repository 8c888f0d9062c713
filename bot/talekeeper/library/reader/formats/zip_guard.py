"""Measures a zipped workbook before it is opened.

The spreadsheet library lays each sheet out whole in memory, so a small file with one far-off cell, or one
long text repeated, could end the process.
"""

import io
import re
import zipfile
import zlib
from collections import Counter
from xml.parsers import expat

from talekeeper.library.raw_deck import RawDeck
from talekeeper.library.reader import file_limits
from talekeeper.library.reader.file_limits import TOO_MUCH, refuse

DAMAGED = "This is not a spreadsheet that can be opened. Save it again as XLSX, ODS or CSV."
_MAX_PARTS = 1000


def measured(data: bytes, draft: RawDeck) -> io.BytesIO:
    """A copy holding only what was measured, since a zip's stated sizes may be false."""
    copy, measure = io.BytesIO(), _Measure(draft)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(copy, "w") as target:
            parts = {part.filename: part for part in source.infolist()}
            if len(parts) > _MAX_PARTS or sum(p.file_size for p in parts.values()) > file_limits.MAX_UNPACKED:
                refuse(
                    f"It unpacks to more than {file_limits.MAX_UNPACKED // 2**20} MiB. Save the cards as CSV."
                )
            for name, part in parts.items():
                if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    refuse(DAMAGED)
                with source.open(part) as stream:
                    content = stream.read(part.file_size)
                if name.lower().endswith((".xml", ".rels")) and content:
                    measure.part(content)
                    target.writestr(name, content)
                elif name == "mimetype" and b"<" not in content:
                    target.writestr(name, content)
    except (
        zipfile.BadZipFile,
        zlib.error,
        expat.ExpatError,
        EOFError,
        OSError,
        RuntimeError,
        ValueError,
        LookupError,
    ):
        refuse(DAMAGED)
    measure.finish()
    copy.seek(0)
    return copy


class _Measure:
    """Follows the rows and cells of both XLSX and ODS."""

    def __init__(self, draft: RawDeck) -> None:
        self.draft = draft
        self.area = self.text = 0
        self.shared_lengths: list[int] = []
        self.shared_uses: Counter[int] = Counter()
        self.row = self.column = self.height = self.width = 0
        self.rows_repeated = self.columns_repeated = 1
        self.length = 0  # Of the present cell or shared string.
        self.value = ""
        self.shared = self.filled = False

    def part(self, xml: bytes) -> None:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartDoctypeDeclHandler = lambda *_: refuse(DAMAGED)
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._characters
        parser.Parse(xml, True)
        self._end_sheet()

    def finish(self) -> None:
        shared = sum(length * self.shared_uses[at] for at, length in enumerate(self.shared_lengths))
        if self.text + shared > file_limits.MAX_TEXT_IN_ALL:
            refuse(TOO_MUCH)

    def _start(self, tag: str, given: dict[str, str]) -> None:
        match tag.rpartition(":")[2]:
            case "row" | "table-row":
                self.row, self.column = int(given.get("r", self.row + 1)), 0
                self.rows_repeated = max(1, int(given.get("table:number-rows-repeated", 1)))
            case "c" | "table-cell" | "covered-table-cell":
                self._start_cell(given)
            case "si":
                self.length = 0
            case "v" | "is" | "f" | "p":
                self.filled = True
            case "s":
                self.length += abs(int(given.get("text:c", 1)))
            case "sst" if int(given.get("uniqueCount", 0)) > file_limits.MAX_CELLS:
                refuse(TOO_MUCH)

    def _start_cell(self, given: dict[str, str]) -> None:
        self.column += 1
        if "r" in given:
            if not (found := re.fullmatch(r"([A-Z]{1,3})(\d+)", given["r"].upper())):
                refuse(DAMAGED)
            self.row = int(found[2])
            self.column = sum((ord(char) - 64) * 26**at for at, char in enumerate(reversed(found[1])))
        self.columns_repeated = max(1, int(given.get("table:number-columns-repeated", 1)))
        self.filled = any(key.endswith(("value", "value-type", "formula")) for key in given)
        self.length = len(given.get("office:string-value", "")) + len(given.get("table:formula", ""))
        self.shared, self.value = given.get("t") == "s", ""
        if "error" in (given.get("calcext:value-type"), given.get("t") == "e" and "error"):
            self.draft.warn(
                f"Row {self.row}", "A formula there shows an error, and was read as empty. Fix it."
            )

    def _characters(self, text: str) -> None:
        self.length += len(text)
        if self.shared:
            self.value = (self.value + text.strip())[-20:]

    def _end(self, tag: str) -> None:
        match tag.rpartition(":")[2]:
            case "c" | "table-cell" | "covered-table-cell":
                self.column += self.columns_repeated - 1
                if self.filled:
                    self.height = max(self.height, self.row + self.rows_repeated - 1)
                    self.width = max(self.width, self.column)
                    self.text += self.length * self.rows_repeated * self.columns_repeated
                if self.shared:
                    self.shared_uses[int(self.value) if self.value.isdecimal() else 0] += 1
                self.shared = False
            case "table-row":
                self.row += self.rows_repeated - 1
            case "si":
                self.shared_lengths.append(self.length)
            case "table":
                self._end_sheet()

    def _end_sheet(self) -> None:
        self.area += self.height * self.width
        if (
            self.height > file_limits.MAX_ROWS
            or self.width > file_limits.MAX_COLUMNS
            or self.area > file_limits.MAX_CELLS
        ):
            refuse(
                f"A sheet reaches row {self.height:,} and column {self.width:,}, which is more than a deck "
                "needs. Delete the cells far below or beside the cards."
            )
        self.row = self.height = self.width = 0
