"""Which cards keep a Goal from being fair, when no numbers can make it so."""

from collections import Counter
from collections.abc import Iterator, Sequence

from talekeeper.engine.names import listed
from talekeeper.engine.plot.cards import Card, Deck
from talekeeper.engine.plot.effects import LoseGoal
from talekeeper.library.balance.simulation import PARTIES, unbeatable
from talekeeper.library.balance.tuning.trials import Trial

_NAMED = 5
_TELLING = 0.15  # The share of the lost games at which a way of losing is worth a sentence.


def too_hard(deck: Deck, goal: str, trials: Sequence[Trial]) -> Iterator[str]:
    """`trials` went on past their limits, so what they lost, no limits would have saved."""
    lost = sum((one.outcomes for one in trials), Counter[str]())
    del lost["won"]
    hurt_by = sum((one.hurt_by for one in trials), Counter[str]())
    worst = sorted(hurt_by, key=lambda name: (-hurt_by[name], name))
    often = {how for how, count in lost.items() if count >= _TELLING * lost.total()}
    keystones = [card.name for card in _keystones(deck, goal)]
    walls = [name for name in unbeatable(deck, goal, max(PARTIES)) if name in keystones or name in hurt_by]
    if walls:
        yield f"Nobody can beat {_some(walls)}. Write a lower Challenge, or one in another Aspect."
    if "card" in often:
        fatal = [name for name in worst if name not in deck.card or LoseGoal() in deck.card[name].effects]
        if fatal:
            yield f"The Goal is lost outright to {_some(fatal)}. Put a Setback in place of that effect."
    if "setbacks" in often and worst and not walls:
        yield f"Setbacks mount too fast, most of all from {_some(worst)}. Soften them, or use fewer copies."
    if not walls and (often & {"rounds", "unfinished"} or not often):
        drawn = deck.goal[goal].kind == "random" and not deck.goal[goal].spread
        advice = "Give the Goal spread and stay, or add copies" if drawn else "Ask less of the party"
        yield f"It takes too long to win {_some(keystones)}. {advice}."


def too_easy(deck: Deck, goal: str, own: Deck) -> Iterator[str]:
    """`own` is the deck without those that it includes."""
    keystones = _keystones(deck, goal)
    names = _some([card.name for card in keystones])
    if all(card.corrupt or not card.challenge for card in keystones):
        yield f"No roll is needed to win {names}. Add a Challenge that takes no bribe."
    else:
        yield f"The party wins {names} before anything can go wrong. Ask for more Keystones."
    obstacles = [card.name in own.card for card in deck.pool(goal) if card.kind == "obstacle"]
    if not obstacles:
        yield "It has no Obstacles, so nothing costs a Setback. Add some."
    elif sum(obstacles) < len(obstacles) / 2:
        yield "Most of its Obstacles are included from a built-in deck, and cannot be tuned. Add your own."


def _keystones(deck: Deck, goal: str) -> list[Card]:
    any_counts = deck.goal[goal].kind == "random"
    cards = (deck.card[name] for name in deck.places(goal))
    return [card for card in cards if card.keystone and (any_counts or card.goal == goal)]


def _some(names: Sequence[str]) -> str:
    more = len(names) - _NAMED
    return listed([*names[:_NAMED], f"{more:,} more"] if more > 0 else names)
