"""Deck files for tests: the samples, and small ones made on the spot."""

import io
import zipfile
from pathlib import Path

import pytest
from xlsxwriter import Workbook

from talekeeper.library.builder import Built
from talekeeper.library.problems import DeckError
from talekeeper.library.reader import read_deck

SAMPLES = Path(__file__).parent / "samples"


def sample(name: str) -> Built:
    return read_deck((SAMPLES / name).read_bytes(), name)


def read(content: str | bytes, filename: str = "deck.csv") -> Built:
    return read_deck(content.encode() if isinstance(content, str) else content, filename, "Test")


def errors(content: str | bytes, filename: str = "deck.csv") -> list[str]:
    with pytest.raises(DeckError) as refused:
        read(content, filename)
    return [str(problem) for problem in refused.value.errors]


def xlsx(**sheets: list[list[object]]) -> bytes:
    out = io.BytesIO()
    with Workbook(out, {"in_memory": True}) as workbook:
        for name, rows in sheets.items():
            sheet = workbook.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return out.getvalue()


def zipped(parts: dict[str, str]) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return out.getvalue()


def ods(rows: list[list[str]], repeat: int = 1) -> bytes:
    """Ends in a million empty rows, as LibreOffice's files do. `repeat` applies to each filled row."""
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    row = '<table:table-row table:number-rows-repeated="{}">{}</table:table-row>'
    body = "".join(row.format(repeat, "".join(map(cell.format, cells))) for cells in rows)
    body += row.format(1_000_000, '<table:table-cell table:number-columns-repeated="1024"/>')
    urn = "urn:oasis:names:tc:opendocument:xmlns"
    spaces = " ".join(f'xmlns:{name}="{urn}:{name}:1.0"' for name in ("office", "table", "text"))
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": f'<manifest:manifest xmlns:manifest="{urn}:manifest:1.0"/>',
            "content.xml": f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Cards">{body}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        }
    )
