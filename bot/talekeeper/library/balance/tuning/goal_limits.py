"""A Goal's two limits for one size of party, and the way back to its lists by party size."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from talekeeper.engine.plot.cards import Deck, Goal, for_party
from talekeeper.engine.state import MAX_CHARACTERS
from talekeeper.library.balance.one_game import MAX_ROUNDS

# What tuning may choose. Outside these, a game is over before it starts or never seems to end.
ROUNDS = range(5, MAX_ROUNDS + 1)
SETBACKS = range(2, 31)


class GoalLimits(NamedTuple):
    rounds: int | None
    setbacks: int | None


def limits_of(goal: Goal, size: int) -> GoalLimits:
    return GoalLimits(for_party(goal.rounds, size), for_party(goal.setbacks, size))


def with_limits(deck: Deck, name: str, by_size: Mapping[int, GoalLimits]) -> Deck:
    goal = deck.goal[name]
    changed = replace(
        goal,
        rounds=_by_party(goal.rounds, {size: one.rounds for size, one in by_size.items()}),
        setbacks=_by_party(goal.setbacks, {size: one.setbacks for size, one in by_size.items()}),
    )
    return replace(deck, goals=tuple(changed if one is goal else one for one in deck.goals))


def _by_party(old: tuple[int, ...], chosen: Mapping[int, int | None]) -> tuple[int, ...]:
    """A size that was not tuned takes the nearest one's number, and as many more as its author gave it."""
    new = {size: number for size, number in chosen.items() if number is not None}
    if all(number == for_party(old, size) for size, number in new.items()):
        return old
    numbers = []
    for size in range(1, MAX_CHARACTERS + 1):
        nearest = min(new, key=lambda one: abs(one - size))
        numbers.append(new[nearest] + max(0, (for_party(old, size) or 0) - (for_party(old, nearest) or 0)))
    while len(numbers) > 1 and numbers[-1] == numbers[-2]:
        numbers.pop()
    return tuple(numbers)
