"""A deck as it is stored, and as a story pins it.

The JSON is read and written a card at a time. Pydantic holds the interpreter for a whole call, so one call
for a big deck would stop the event loop even from another thread.
"""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Any

from pydantic import TypeAdapter

from talekeeper.engine.formats import DECK
from talekeeper.engine.plot.cards import Card, Deck, Equipment
from talekeeper.library.builtin import for_play

_CARD = TypeAdapter(Card)


def parse(body: str) -> Deck:
    """A ValueError if it is damaged."""
    return DECK.validate_python(json.loads(body, object_hook=_as_card))


def dump(deck: Deck) -> bytes:
    """The same bytes as `DECK.dump_json`."""
    cards = b",".join(_CARD.dump_json(card) for card in deck.cards)
    return DECK.dump_json(replace(deck, cards=())).replace(b'"cards":[]', b'"cards":[%b]' % cards, 1)


def _as_card(data: dict[str, Any]) -> object:
    return _CARD.validate_python(data) if isinstance(data.get("challenge"), list) else data


@dataclass(frozen=True, slots=True)
class Playable:
    """A mixed deck as a story pins it: by the digest of its stored form."""

    names: tuple[str, ...]
    deck: Deck
    digest: str
    body: str


@dataclass(frozen=True, slots=True)
class Packed:
    """A deck in its stored form, which costs almost nothing to hand between processes."""

    name: str
    text: str
    cards: int
    digest: str
    body: str


def pack(deck: Deck) -> Packed:
    body = dump(deck)
    return Packed(deck.name, deck.text, len(deck.cards), sha256(body).hexdigest(), body.decode())


def playable_of(names: tuple[str, ...], decks: Sequence[Deck]) -> Playable:
    mixed = for_play(decks)
    mixed.index()
    packed = pack(mixed)
    return Playable(names, mixed, packed.digest, packed.body)


def remembering(new: Playable, old: Iterable[Card], equipment: Iterable[Equipment]) -> Playable:
    """With no copies of the old cards, which never come up, but which a chronicle can still tell of."""
    deck = new.deck
    cards = tuple(replace(one, copies=0) for one in old if one.name not in deck.card)
    if not cards:
        return new
    items = tuple(one for one in equipment if one.name not in deck.item)
    deck = replace(deck, cards=deck.cards + cards, equipment=deck.equipment + items)
    packed = pack(deck)
    return Playable(new.names, deck, packed.digest, packed.body)
