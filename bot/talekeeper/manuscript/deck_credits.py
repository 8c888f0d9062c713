"""What a book says of its decks. It names only the cards and Characters that its reader has met."""

import re
from collections.abc import Iterator, Sequence, Set

from talekeeper.engine.names import listed
from talekeeper.engine.plot.cards import Deck
from talekeeper.manuscript.cast_list import once
from talekeeper.manuscript.chronicle import Move, sentences
from talekeeper.manuscript.markup.inline import isolated
from talekeeper.manuscript.prose.event_prose import EventProse

_SINGULAR = {"are": "is", "were": "was", "have": "has", "come": "comes"}


def deck_credits(tellers: Sequence[EventProse]) -> Iterator[str]:
    """Decks that include the same cards say the same of them, and once is enough."""
    met = {scene.card for teller in tellers for scene in teller.scenes.told}
    met |= {one.stage.cast[who].name for one in tellers for who in one.stage.appeared & one.stage.cast.keys()}
    said: set[str] = set()
    for game in (teller.chronicle.game for teller in tellers):
        if game.plot.draws or game.plot.round:
            credit = (_of_those_met(one, game.deck, met) for one in sentences(game.deck.credit))
            lines = once([f"With cards from {isolated(game.deck.name)}.", *credit])
            if new := [line for line in lines if line not in said]:
                yield " ".join(new)
            said.update(lines)
    moves = (one for teller in tellers for one in teller.chronicle.entries if isinstance(one, Move))
    kept = once(event["deck"] for move in moves for event in move.stored if event.get("kind") == "sparked")
    yield from (line for one in kept if (line := f"With cards from {isolated(one)}.") not in said)


def _of_those_met(sentence: str, deck: Deck, met: Set[str]) -> str:
    """Only a sentence that opens with a list of the deck's names is about them. Any other stands whole."""
    known = [name for name in (*deck.card, *(one.name for one in deck.characters)) if name in sentence]
    name = "|".join(map(re.escape, sorted(known, key=len, reverse=True)))
    found = known and re.fullmatch(
        rf"((?:{name})(?:(?:, |,? and )(?:{name}))*) (?!and )([a-z]+)(.*)", sentence
    )
    if not found:
        return sentence
    names, verb, rest = found.groups()
    kept = [one for one in re.findall(name, names) if one in met]
    return f"{listed(kept)} {_SINGULAR.get(verb, verb) if len(kept) == 1 else verb}{rest}" if kept else ""
