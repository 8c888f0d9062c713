"""Estimates how large a card's text can be, and where it must run on to another card.

The template measures the text, and shrinks it where this was too hopeful. Each measurement is costly.
"""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil
from textwrap import wrap
from unicodedata import east_asian_width

from talekeeper.library.printing.lines import PrintedLine

_SIZES = (9.0, 8.5, 8.0, 7.5, 7.25, 7.0, 6.75, 6.5)  # Points.
_SIZE_OF_FEW_WORDS = 10.5
# What a card would hold at one point, in narrow characters and in rows.
_COLUMNS, _ROWS = 335, 161
_ROWS_AROUND = {"option": 1.3, "rule": 0.55, "outcome": 0.1}
_PIECE = 300  # Even in wide characters, this many fit on a card.


def text_size(lines: list[PrintedLine]) -> float:
    if _fullness(lines, _SIZE_OF_FEW_WORDS) < 0.5:
        return _SIZE_OF_FEW_WORDS
    return next((size for size in _SIZES if _fullness(lines, size) <= 1), _SIZES[-1])


def fits(lines: list[PrintedLine]) -> bool:
    return _fullness(lines, _SIZES[-1]) <= 1


def split(lines: list[PrintedLine]) -> list[list[PrintedLine]]:
    """A card's worth at a time."""
    if fits(lines):
        return [lines]
    pages: list[list[PrintedLine]] = [[]]
    for line in (piece for whole in lines for piece in _pieces(whole)):
        if pages[-1] and not fits([*pages[-1], line]):
            pages.append([])
        pages[-1].append(line)
    return pages


def _pieces(line: PrintedLine) -> Iterator[PrintedLine]:
    """Only what would nearly fill a card is cut: between its lines, or else between words."""
    if _fullness([line], _SIZES[-1]) < 0.85 or line.style == "challenge":
        yield line
        return
    for at, piece in enumerate(piece for row in line.text.split("\n") for piece in wrap(row, _PIECE)):
        style = "scene" if at and line.style == "option" else line.style
        yield replace(line, style=style, text=piece, label=line.label * (not at))


def _fullness(lines: list[PrintedLine], size: float) -> float:
    return sum(_rows(line, _COLUMNS / size) for line in lines) * size / _ROWS


def _rows(line: PrintedLine, columns: float) -> float:
    if line.style == "challenge":
        return ceil((_width(line.text) + 4 * line.text.count("/") + 5) / columns) * 1.5 + 0.3
    rows = sum(ceil(_width(row) / columns) or 1 for row in line.plain.split("\n"))
    return rows + _ROWS_AROUND.get(line.style, 0.3)


def _width(text: str) -> float:
    return len(text) + (0 if text.isascii() else 1.2 * sum(east_asian_width(one) in "WF" for one in text))
