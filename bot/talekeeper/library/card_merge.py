"""Two people's changes to one card, put together."""

from dataclasses import dataclass, fields, replace
from typing import Any

from talekeeper.engine.plot.cards import Card, Deck
from talekeeper.library.mixer import renamed

_PARTS = [one.name for one in fields(Card) if one.init and one.name != "roles"]  # Those follow from the rest.


@dataclass(frozen=True, slots=True)
class Merged:
    card: Card
    clashes: list[str]  # The parts that both changed, each in their own way. `card` has ours.


def merge(before: Card | None, ours: Card, theirs: Card) -> Merged:
    """If nobody knows what both began with, every difference is a clash."""
    taken: dict[str, Any] = {}
    clashes = []
    for part in _PARTS:
        our, their = _part(ours, part), _part(theirs, part)
        if our == their or (before and their == _part(before, part)):
            continue
        if before and our == _part(before, part):
            taken[part] = their
        else:
            clashes.append(part)
    return Merged(replace(ours, **taken), clashes)


def _part(card: Card, part: str) -> object:
    """Renaming a card is no change to its choices."""
    if part == "choices":
        return tuple(replace(one, card="") for one in card.choices)
    return getattr(card, part)


def successor(name: str, old: Deck | None, new: Deck) -> Card | None:
    """What a card has become. Under a new name it is known by its text, or else by all the rest."""
    if name in new.card or old is None:
        return new.card.get(name)
    card = old.card[name]
    newcomers = (one for one in new.cards if one.name not in old.card)
    return next(
        (
            one
            for one in newcomers
            if (one.text == card.text != "") or renamed(one, {one.name: name}, {}, {}) == card
        ),
        None,
    )
