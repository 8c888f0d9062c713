"""A Goal that the table typed. Its story carries it, and lays it over the pinned deck.

Pinned decks are shared between stories and never change, so a player's words, which must be erasable,
stay out of them.
"""

from dataclasses import dataclass, field, fields
from functools import lru_cache
from typing import Any, Literal

from talekeeper.engine.plot.cards import Card, Deck, DeckFigure, Goal

Length = Literal["short", "medium", "long"]

GOAL_KEY = "goal"  # In its own lines, `{goal}` is its name in quotation marks.


@dataclass(frozen=True, slots=True)
class GoalWords:
    """What a player asks for."""

    name: str
    milestones: tuple[str, ...] = ()
    length: Length = "medium"


@dataclass(frozen=True, slots=True)
class OwnGoal:
    """Those words, made playable with one deck."""

    words: GoalWords
    goal: Goal
    cards: tuple[Card, ...] = ()  # Its Keystones and the scenes between them, in order.
    figures: tuple[DeckFigure, ...] = ()  # For roles that the deck cannot fill.
    climax: int = 1  # The round in which its last Keystone comes up.
    maker: int | None = None  # The seat of whoever typed it.

    @property
    def keystones(self) -> tuple[str, ...]:
        return tuple(card.name for card in self.cards if card.keystone)

    @property
    def milestones(self) -> tuple[str, ...]:
        """By the names of their cards. Dramatic beats are not milestones."""
        return self.keystones if self.words.milestones else ()

    @property
    def due_rounds(self) -> list[int]:
        """Of each card. A lone milestone is the climax, so then nothing is due in the first round."""
        if self.cards[0].keystone:
            return spread(len(self.cards), self.climax)
        return spread(len(self.cards) + 1, self.climax)[1:]


def spread(count: int, last: int) -> list[int]:
    """So many numbers, evenly from 1 to `last`, which is always one of them."""
    return [1 + at * (last - 1) // (count - 1) for at in range(count - 1)] + [last]


@dataclass(frozen=True)
class _Overlaid(Deck):
    pinned: Deck = field(kw_only=True)
    own: OwnGoal = field(kw_only=True)


def pinned(deck: Deck) -> Deck:
    """Without any story's own Goal."""
    return deck.pinned if isinstance(deck, _Overlaid) else deck


def overlaid(deck: Deck, own: OwnGoal | None) -> Deck:
    """With this own Goal in place of any other."""
    if isinstance(deck, _Overlaid) and deck.own is own:
        return deck
    return pinned(deck) if own is None else _overlay(_SameDeck(pinned(deck)), own)


@dataclass(frozen=True, slots=True, eq=False)
class _SameDeck:
    """A cache key. A deck has no hash, and comparing two would read every card."""

    deck: Deck

    def __hash__(self) -> int:
        return id(self.deck)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _SameDeck) and other.deck is self.deck


@lru_cache(maxsize=256)  # Or every move would index the deck again.
def _overlay(key: _SameDeck, own: OwnGoal) -> Deck:
    deck = key.deck
    parts: dict[str, Any] = {one.name: getattr(deck, one.name) for one in fields(Deck)} | {
        "cards": deck.cards + own.cards,
        "goals": (*deck.goals, own.goal),
        "figures": deck.figures + own.figures,
    }
    return _Overlaid(**parts, pinned=deck, own=own)
