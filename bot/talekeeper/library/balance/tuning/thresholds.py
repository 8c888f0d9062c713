"""Moving Thresholds a point at a time, for a Goal that no limits can make fair."""

from collections.abc import Iterator
from dataclasses import replace
from statistics import fmean
from typing import Literal

from talekeeper.engine.plot.attempts import attempts
from talekeeper.engine.plot.cards import Card, Deck
from talekeeper.engine.plot.odds import Attempt, likelihood
from talekeeper.library.balance.one_game import candidates, seat_party
from talekeeper.library.balance.simulation import PARTIES

# A party wins too often, suffers too many Setbacks, or cannot win its Keystones in time.
Shift = Literal["harder", "easier", "quicker"]

_WALL = 8  # Points beyond every Character's best roll.
_THRESHOLDS = range(1, 31)
_CHARACTERS = 12  # Enough to say how hard a card is.

Tries = list[list[Attempt]]  # For each Character, their ways to Face one card.


def shifted(deck: Deck, played: Deck, goal: str, shift: Shift) -> Deck | None:
    """The deck with some of its cards a point harder or easier. None if no card can move.

    `played` is the same deck mixed for play. The cards that it only includes are not its to change.
    """
    tries = dict(_tries(deck, played, goal))
    keystones = tries.keys() & deck.keystones
    mean = {name: fmean(_odds(ways)) for name, ways in tries.items()}
    if shift == "harder":
        step, movable = 1, {name for name, ways in tries.items() if max(_odds(ways, 1)) > 0.3}
        # A Keystone out of reach stops a small party for good, where an Obstacle only costs it a Setback.
        movable -= {name for name in keystones if fmean(map(bool, _odds(tries[name], 1))) < 0.8}
        preferred = [movable - keystones]
    else:
        # A card that would still beat everyone is a slip or a wall, which is for its author to say.
        step, movable = -1, {name for name in tries if mean[name] < 0.8 and max(_odds(tries[name], -_WALL))}
        hard = {name for name in movable if mean[name] < 0.5}
        preferred = [hard & keystones, movable & keystones, hard] if shift == "quicker" else [hard]
    names = next(filter(None, preferred), movable)
    cards = tuple(_moved(card, step) if card.name in names else card for card in deck.cards)
    return replace(deck, cards=cards) if cards != deck.cards else None


def _tries(deck: Deck, played: Deck, goal: str) -> Iterator[tuple[str, Tries]]:
    games = [seat_party(played, goal, [one], "") for one in candidates(played, max(PARTIES))[:_CHARACTERS]]
    for name in played.places(goal):
        card = deck.card.get(name)
        if card and card.challenge and (card.keystone or card.kind in ("obstacle", "rival")):
            yield name, [attempts(game, game.party[0], card) for game in games]


def _odds(tries: Tries, step: int = 0) -> list[float]:
    return [max(likelihood(one.threshold + step - one.bonus, one.edge) for one in ways) for ways in tries]


def _moved(card: Card, step: int) -> Card:
    ways = tuple(replace(one, threshold=one.threshold + step) for one in card.challenge)
    return replace(card, challenge=ways) if all(one.threshold in _THRESHOLDS for one in ways) else card
