"""A deck to and from its stored JSON, a card at a time.

Pydantic holds the interpreter for a whole call, so one call for a big deck would stop the event loop even
from another thread.
"""

import json
from dataclasses import replace
from typing import Any

from pydantic import TypeAdapter

from talekeeper.engine.formats import DECK
from talekeeper.engine.plot.cards import Card, Deck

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
