"""Tuning's steps, each a job of some seconds for a worker process. A deck is in its stored form, unmixed."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, TypeVar

from talekeeper.engine.formats import DECK
from talekeeper.engine.plot.cards import Deck
from talekeeper.engine.plot.rules_text import challenge_text
from talekeeper.library.balance.tuning import faults, thresholds
from talekeeper.library.balance.tuning.goal_limits import with_limits
from talekeeper.library.balance.tuning.result import MovedCard, Tuned, TunedGoal
from talekeeper.library.balance.tuning.trials import Simulator, Trial
from talekeeper.library.builtin import for_play
from talekeeper.library.stored_form import pack

T = TypeVar("T")


def play(body: str, goal: str, size: int, seconds: float, step: Callable[..., T], *arguments: Any) -> T:
    """One of the steps in `limit_search`."""
    return step(Simulator(_decks(body)[1], goal, size, seconds), *arguments)


def shift(body: str, goal: str, way: thresholds.Shift) -> str | None:
    deck = thresholds.shifted(*_decks(body), goal, way)
    return pack(deck).body if deck else None


def goals_affected(old: str, new: str) -> list[str]:
    deck, played = _decks(new)
    moved = {card.name for card in set(deck.cards) - set(_decks(old)[0].cards)}
    return [goal for goal in deck.goal if not moved.isdisjoint(played.places(goal))]


def blame(body: str, goal: str, hard: Sequence[Trial], easy: bool) -> tuple[str, ...]:
    own, played = _decks(body)
    found = list(faults.too_hard(played, goal, hard)) if hard else []
    return (*found, *(faults.too_easy(played, goal, own) if easy else ()))


def conclude(old: str, shifted: str, goals: Mapping[str, TunedGoal], wanted: Sequence[str]) -> Tuned:
    was, deck = _decks(old)[0], _decks(shifted)[0]
    for goal in goals.values():
        deck = with_limits(deck, goal.name, {one.size: one.after.limits for one in goal.parties})
    cards = tuple(
        MovedCard(now.name, challenge_text(then.challenge), challenge_text(now.challenge))
        for then, now in zip(was.cards, deck.cards, strict=True)
        if then != now
    )
    disturbed = tuple(name for name in goals_affected(old, shifted) if name not in goals)
    unreached = tuple(name for name in wanted if name not in goals)
    return Tuned(pack(deck), deck != was, tuple(goals.values()), cards, disturbed, unreached)


@lru_cache(maxsize=2)
def _decks(body: str) -> tuple[Deck, Deck]:
    """As written, and mixed for play."""
    deck = DECK.validate_json(body)
    return deck, for_play([deck])
