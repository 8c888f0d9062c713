"""A deck as the plain data of its file: the inverse of `building`."""

from typing import Any

from talekeeper.engine.plot.cards import Deck
from talekeeper.library.entries import SECTIONS, DeckEntry

_ONE_TO_A_LINE = {"abilities", "wares"}  # Their parts may hold commas.


def deck_data(deck: Deck) -> dict[str, Any]:
    data = DeckEntry.of(deck).written()
    for key, section in SECTIONS.items():
        if things := getattr(deck, key):
            data[key] = [section.model.of(thing).written() for thing in things]
    return data


def as_text(key: str, value: object) -> str:
    """A field's value as it is typed in a cell or a form."""
    if isinstance(value, list):
        return ("\n" if key in _ONE_TO_A_LINE else ", ").join(map(str, value))
    return "yes" if value is True else str(value)
