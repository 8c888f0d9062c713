"""A deck as the plain data of its file: the inverse of `builder`."""

from typing import Any

from talekeeper.engine.figures.roles import STANDARD_ROLES
from talekeeper.engine.plot.cards import Deck
from talekeeper.library.entries import PLAIN_BRACES, SECTIONS, DeckEntry
from talekeeper.library.named_roles import uses_roles

_ONE_TO_A_LINE = {"abilities", "wares"}  # Their parts may hold commas.


def deck_data(deck: Deck) -> dict[str, Any]:
    data = DeckEntry.of(deck).written()
    for key, section in SECTIONS.items():
        if things := getattr(deck, key):
            data[key] = [section.model.of(thing).written() for thing in things]
    if uses_roles(deck):
        if not data.keys() & {"roles", "figures", "choices"}:
            data["roles"] = list(STANDARD_ROLES)  # Something must say that its braces are roles.
        for key in ("cards", "goals"):
            for thing, entry in zip(getattr(deck, key), data.get(key, []), strict=True):
                if thing.roles is None:
                    entry[PLAIN_BRACES] = True
    return data


def as_text(key: str, value: object) -> str:
    """A field's value as it is typed in a cell or a form."""
    if isinstance(value, list):
        return ("\n" if key in _ONE_TO_A_LINE else ", ").join(map(str, value))
    return "yes" if value is True else str(value)
