"""How hard a typed Goal is made, so that it is as winnable with one deck as with another."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from pydantic import TypeAdapter

from talekeeper.engine.plot.cards import Deck
from talekeeper.engine.plot.own_goal import Length
from talekeeper.library.builtin import ANY_GENRE_DECK, builtin_decks

_WITHOUT_OBSTACLES = "prompts"
_FEW_KEYSTONES = 2  # So few give each Character only 1 Resolve.


@dataclass(frozen=True, slots=True)
class Difficulty:
    thresholds: tuple[int, int]  # Of a Keystone, and of the last.
    hands: int
    spare_rounds: tuple[int, ...]
    setbacks: dict[Length, tuple[int, ...]]
    allowance: int = 1

    def round_limits(self, climax: int, keystones: int) -> tuple[int, ...]:
        return tuple(climax + spare for spare in self._allowing(self.spare_rounds, keystones))

    def setback_limits(self, length: Length, keystones: int) -> tuple[int, ...]:
        return self._allowing(self.setbacks[length], keystones, 4 if length == "long" else 1)

    def _allowing(self, by_party: tuple[int, ...], keystones: int, times: int = 1) -> tuple[int, ...]:
        """A lone Character needs none: each interlude takes the place of their only card."""
        lone, *parties = by_party
        extra = self.allowance * times if keystones <= _FEW_KEYSTONES else 0
        return (lone, *(one + extra for one in parties or [lone]))


@cache
def tuned() -> dict[str, Difficulty]:
    """By the key of a built-in deck."""
    text = files(__package__).joinpath("difficulty.toml").read_text(encoding="utf-8")
    return TypeAdapter(dict[str, Difficulty]).validate_python(tomllib.loads(text))


def difficulty_of(deck: Deck) -> Difficulty:
    """A mix, or a deck of somebody's own, borrows that of the any-genre deck."""
    if not has_obstacles(deck):
        return tuned()[_WITHOUT_OBSTACLES]
    named = (key for key in tuned() if builtin_decks()[key].name == deck.name and key != _WITHOUT_OBSTACLES)
    return tuned()[next(named, ANY_GENRE_DECK)]


def has_obstacles(deck: Deck) -> bool:
    return any(card.kind == "obstacle" for card in deck.pool(None))
