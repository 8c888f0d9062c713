"""Settles what each column of a table holds: by its heading, by its author's choice, or else by a guess."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any

from talekeeper.engine.names import fold, listed
from talekeeper.library import values
from talekeeper.library.entries import MAX_NAME, SECTIONS
from talekeeper.library.problems import Column
from talekeeper.library.raw_deck import RawDeck
from talekeeper.library.reader import die_ranges
from talekeeper.library.reader.file_limits import MAX_COLUMNS, TOO_MUCH, refuse
from talekeeper.library.reader.headings import field_of, key_of, lists_ideas, misspelt
from talekeeper.library.reader.tables import Table

# The field that each heading is to be read as. A blank one leaves its column out.
Chosen = Mapping[str, str]

_WORDS = {"name", "text", "question"}
_OF_ANY_PROMPT = {"kind", "tags", "picture"}
# What other tools call the ends of a result's range: `min`, `rollMax`, `entryRange`, `Ceiling`.
_BOUND = re.compile(r"\w*(?:roll|range)\w*|min|max|floor|ceiling|low|high|from|to|chance")


@dataclass(frozen=True, slots=True)
class Meanings:
    fields: dict[str, str]  # For the columns that do not go by their own heading.
    numbers: str  # The heading of the column that numbers the rows, if any.
    dice: bool


def is_bound(key: str, value: object) -> bool:
    """Whether this field of an object says which rolls give it."""
    if isinstance(value, dict | list):
        ends = value.values() if isinstance(value, dict) else value
        return 0 < len(ends) <= 2 and all(
            not isinstance(end, dict | list) and is_bound(key, end) for end in ends
        )
    named = _BOUND.fullmatch(key_of(key)) or die_ranges.is_die(key)
    return bool(named) and die_ranges.is_roll(str(values.as_text(value)))


def meanings(table: Table, chosen: Chosen, draft: RawDeck) -> Meanings:
    """Notes in the draft the columns that its author should be asked about."""
    cells = _cells(table)
    own = {heading: _field(heading) for heading in cells}
    numbers = _roll_columns(own, cells, grid=table.is_grid)
    dice = any(_is_dice(heading, cells[heading], len(table.records)) for heading in numbers)
    rest = {heading: field for heading, field in own.items() if heading not in numbers}
    lone = table.is_grid and len(rest) == 1 and numbers
    if picked := {heading: chosen[fold(heading)] for heading in cells if fold(heading) in chosen}:
        displaced = (heading for heading, field in rest.items() if field and field in picked.values())
        # An unknown column that is given no field keeps its heading, and so is still reported as unused.
        fields = dict.fromkeys(displaced, "") | {one: new for one, new in picked.items() if new or own[one]}
    elif lone and _is_a_list(numbers[0], cells[numbers[0]], *rest.values()):
        fields = dict.fromkeys(rest, "text")
    else:
        fields = _guess(rest, cells, dice)
        if len(fields) > 1 or (fields and not numbers and len(rest) > 1):
            draft.warn("The columns", _said(fields, may_be_a_card=table.is_grid and not numbers))
    if picked or (len(rest) > 1 and (fields or _are_in_doubt([*rest.values()]))):
        for heading, field in (rest | fields).items():
            draft.columns.setdefault(fold(heading), Column(heading, str(cells[heading][0])[:100], field))
    return Meanings(dict.fromkeys(numbers, "") | fields, next(iter(numbers), ""), dice)


def _are_in_doubt(fields: list[str]) -> bool:
    """A column or two of notes, beside a name and a text, are not worth a question."""
    return "" in fields and (not {"name", "text"} <= set(fields) or 2 * fields.count("") >= len(fields))


def _roll_columns(own: dict[str, str], cells: dict[str, list[Any]], *, grid: bool) -> list[str]:
    found: list[str] = []
    for at, heading in enumerate(cells):
        # Beside an Aspect, a column called Roll is its Threshold.
        free = not own[heading] or (die_ranges.is_die(heading) and "aspects" not in own.values())
        if free and _numbers_rows(heading, cells[heading], leading=at == len(found), grid=grid):
            found.append(heading)
    return found


def _cells(table: Table) -> dict[str, list[Any]]:
    """The filled ones, by heading."""
    cells: dict[str, list[Any]] = {}
    for record in table.records:
        for heading, value in record.fields:
            column = cells.setdefault(heading, [])
            column += [] if values.is_blank(value) else [value]
    if sum(map(bool, cells.values())) > MAX_COLUMNS * 10:
        refuse(TOO_MUCH)
    return {heading: column for heading, column in cells.items() if column}


def _field(heading: str) -> str:
    """The card's field, or else that of another sort of entry. Blank if it is unknown."""
    known = (field_of(heading, section) for section in (*SECTIONS, "deck"))
    return next(filter(None, known), misspelt(key_of(heading), "cards") or "")


def _numbers_rows(heading: str, column: list[Any], *, leading: bool, grid: bool) -> bool:
    """Under a die, even a range that a spreadsheet has turned into a date is a roll."""
    texts = [str(values.as_text(cell)) for cell in column]
    if re.fullmatch(die_ranges.DICE, heading) or key_of(heading) == "weight":
        return True
    if die_ranges.is_die(heading) and die_ranges.are_rolls_or_dates(texts):
        return True
    if (leading or not grid) and 2 * sum(is_bound(heading, cell) for cell in column) > len(column):
        return True
    return (leading or die_ranges.is_counter(heading)) and die_ranges.are_rolls(texts)


def _is_dice(heading: str, column: list[Any], rows: int) -> bool:
    """Rather than a plain count, as under `#`."""
    bounds = sum(is_bound(heading, cell) for cell in column)
    return die_ranges.is_die(heading) or 2 * bounds > rows or die_ranges.has_ranges(list(map(str, column)))


def _is_a_list(heading: str, numbers: list[Any], field: str) -> bool:
    """Beside the rolls, a lone column is the text whatever its heading, unless it only names things."""
    counts = len(numbers) > 1 and numbers == [str(number) for number in range(1, len(numbers) + 1)]
    return field != "name" or (counts and (die_ranges.is_die(heading) or die_ranges.is_counter(heading)))


def _guess(own: dict[str, str], cells: dict[str, list[Any]], dice: bool) -> dict[str, str]:
    """A short first column is the name. The text is the longest of the others, or in a roll table all."""
    stated = set(own.values())
    # A Condition column there tells the state that a thing is in.
    ideas = dice and lists_ideas(heading for heading, field in own.items() if field != "condition")
    if {"name", "text"} <= stated or (stated & _WORDS and not ideas):
        return {}
    # In a roll table, even a column called Effect or Reward holds plain words.
    kept = _WORDS | _OF_ANY_PROMPT if stated & _WORDS else _OF_ANY_PROMPT - {*islice(own.values(), 1)}
    free = [one for one, field in own.items() if not field or (dice and field not in kept)]
    worded = [one for one in free if _are_words(cells[one])]
    # How many wolves there are is no number of copies.
    guessed = {one: "" for one in free if own[one] and one not in worded and not stated & _WORDS}
    if not dice:
        longest = sorted(worded, key=lambda one: -len("".join(cells[one])))[:1]
        worded = [one for one in worded if one not in longest][:1] + longest
    places = [*own]
    texts = [one for one in places if own[one] == "text"] or worded[1:]
    named = worded and texts and "name" not in stated and max(map(len, cells[worded[0]])) <= MAX_NAME
    if named and (not dice or places.index(worded[0]) < places.index(texts[0])):
        return guessed | {worded[0]: "name"} | {one: "text" for one in texts if one in worded}
    return guessed | dict.fromkeys(worded if dice else worded[-1:], "text")


def _are_words(column: list[Any]) -> bool:
    """Rather than numbers or dice. One character is a word in Chinese."""
    texts = all(isinstance(cell, str) for cell in column)
    return texts and bool(re.search(r"[^\W\d_]{2}|[^\x00-\u2e7f]", "".join(column)))


def _said(guessed: dict[str, str], *, may_be_a_card: bool) -> str:
    phrases = {"name": "read {} as the name", "text": "read {} as the text", "": "left out {}"}
    parts = [
        phrase.format(listed(headings))
        for field, phrase in phrases.items()
        if (headings := [f"“{heading[:30]}”" for heading, one in guessed.items() if one == field][:5])
    ]
    advice = " If those are a card's own words, add a row of headings above them." * may_be_a_card
    return f"Their headings are not known, so a guess {', and '.join(parts)}.{advice}"
