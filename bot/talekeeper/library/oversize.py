"""Fits a deck that is too large to play to the engine's limits, and says what that changes."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from talekeeper.engine.limits import MAX_KEYSTONES, MAX_POOL
from talekeeper.engine.plot.cards import Card, Deck, Goal


def fitted(deck: Deck) -> Deck:
    """Every card is kept, if only with no copies, so that whatever names one still finds it."""
    most = _most_copies(deck)
    cut = {card.name for goal in deck.goals for card in _steps(deck, goal)[MAX_KEYSTONES - 1 : -1]}
    wanted = max((number for goal in deck.goals for number in goal.keystones), default=0)
    kept: Counter[tuple[str | None, bool]] = Counter()
    cards = []
    for card in deck.cards:
        copies = 0 if card.name in cut else min(card.copies, most)
        # A Goal must still find as many Keystones as it needs.
        if copies and card.keystone and kept[card.goal, card.aside] < max(wanted, MAX_KEYSTONES):
            copies = card.copies
            kept[card.goal, card.aside] += copies
        cards.append(card if copies == card.copies else replace(card, copies=copies))
    goals = (
        replace(one, keystones=(MAX_KEYSTONES,)) if _is_endless(deck, one) else one for one in deck.goals
    )
    return replace(deck, cards=tuple(cards), goals=tuple(goals))


def fitting_warnings(deck: Deck) -> Iterator[str]:
    if (copies := sum(card.copies for card in deck.cards)) > MAX_POOL:
        yield (
            f"Its cards have {copies:,} copies in all, and a story plays with about {MAX_POOL:,}. Most cards "
            f"will have no more than {_most_copies(deck)}."
        )
    for goal in deck.goals:
        if len(_steps(deck, goal)) > MAX_KEYSTONES:
            yield f"{goal.name} will be played with its first {MAX_KEYSTONES - 1} Keystones and its last."
        elif _is_endless(deck, goal):
            yield f"{goal.name} will be won at {MAX_KEYSTONES} Keystones. Give it keystones to set a number."


def _most_copies(deck: Deck) -> int:
    counts = Counter(card.copies for card in deck.cards)
    most = max(counts, default=1)
    while most > 1 and sum(min(copies, most) * cards for copies, cards in counts.items()) > MAX_POOL:
        most -= 1
    return most


def _steps(deck: Deck, goal: Goal) -> list[Card]:
    if goal.kind != "streamlined":
        return []
    return [card for card in deck.cards if card.keystone and card.goal == goal.name]


def _is_endless(deck: Deck, goal: Goal) -> bool:
    """Whether it states no number of Keystones, and so needs all of too many."""
    if goal.kind != "random" or goal.keystones:
        return False
    drawn = (one for one in deck.cards if one.keystone and not one.aside and one.goal in (None, goal.name))
    return sum(card.copies for card in drawn) > MAX_KEYSTONES
