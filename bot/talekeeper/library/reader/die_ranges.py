"""The dice of a random table, and the numbers that they are looked up by."""

import re
from collections.abc import Sequence
from itertools import pairwise

# Its groups are the lowest number and the highest.
ROLL = r"(\d{1,4})(?: ?(?:[-‐‑–—−~]{1,2}|\.\.|to|bis|à) ?(\d{1,4})|\+)?"
SHORTEST_DIE = 4
# W, K and T are the German, Polish and Swedish for d.
_DIE = r"\d{0,2}[dwktд](?:\d{1,4}|%)"
DICE = rf"(?i:(?:(?:roll|dice|die):? )?\(?{_DIE}(?: ?[+-] ?\w{{1,5}})?\)?(?: roll)?)"
DIE_IN_TEXT = re.compile(rf"(?<!\w){DICE}(?!\w)")

_ROLL_CELL = re.compile(rf"(?i)['(#<>≤≥]?=? ?{ROLL}(?:(?:[,/&] ?| or )\d+)*(?: or \w+)?[.:)%]?")
_DIE_HEADING = re.compile(rf"(?i){DICE}(?: result)?:?|(?:die |dice )?rolls?|dice|die|range|wurf|jet|tirada")
_DATE = re.compile(r"\d++[-./ ]++\w{1,9}(?:[-./ ][\d :]++)?|\w{3}-\d++")
_COUNTER = re.compile(r"(?i)#|№|no\.?|nr\.?|number|id")


def is_roll(cell: str) -> bool:
    """`7`, `01-05`, `96–00` and `20+` all are."""
    return bool(_ROLL_CELL.fullmatch(cell))


def is_die(heading: str) -> bool:
    return bool(_DIE_HEADING.fullmatch(heading))


def names_a_die(text: str) -> bool:
    return bool(DIE_IN_TEXT.search(text))


def is_counter(heading: str) -> bool:
    return bool(_COUNTER.fullmatch(heading))


def are_rolls(cells: Sequence[str]) -> bool:
    """Whether a column numbers its rows. Years start too high for that, and amounts repeat."""
    found = [match for cell in cells if (match := _ROLL_CELL.fullmatch(cell))]
    if len(found) < max(2, 0.8 * len(cells)):
        return False
    repeats = sum(one[0] == other[0] for one, other in pairwise(found))
    return repeats <= len(found) / 5 and starts_a_table(int(found[0][1]))


def are_rolls_or_dates(cells: Sequence[str]) -> bool:
    """A spreadsheet takes `1-5` for a day of the year."""
    return 2 * sum(is_roll(cell) or bool(_DATE.fullmatch(cell)) for cell in cells) > len(cells)


def has_ranges(cells: Sequence[str]) -> bool:
    return are_rolls(cells) and any((match := _ROLL_CELL.fullmatch(cell)) and match[2] for cell in cells)


def ascend(cells: Sequence[str]) -> bool:
    lows = [int(match[1]) or 100 for cell in cells if (match := _ROLL_CELL.fullmatch(cell))]
    return all(low < following for low, following in pairwise(lows))


def starts_a_table(number: int) -> bool:
    """As low as up to four dice go, or the first of a d66 or a d666."""
    return number <= 4 or number in (11, 111)


def span(low: str, high: str | None) -> tuple[int, int]:
    """On percentile dice, 00 ends the table as 100."""
    return int(low), (int(high) or 10 ** len(high)) if high else int(low)
