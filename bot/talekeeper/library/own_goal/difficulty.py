"""How hard a typed Goal is made, so that it is as winnable with one deck as with another."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from pydantic import TypeAdapter

from talekeeper.engine.plot.cards import Deck, for_party
from talekeeper.engine.plot.own_goal import Length
from talekeeper.engine.state import MAX_CHARACTERS
from talekeeper.library.builtin import ANY_GENRE_DECK, builtin_decks

_WITHOUT_OBSTACLES = "prompts"
_FEW_KEYSTONES = 2  # So few give each Character only 1 Resolve.


@dataclass(frozen=True, slots=True)
class Difficulty:
    threshold: int
    hands: int
    spare_rounds: tuple[int, ...]
    setbacks: dict[Length, tuple[int, ...]]

    def round_limits(self, climax: int) -> tuple[int, ...]:
        return tuple(climax + spare for spare in self.spare_rounds)

    def setback_limits(self, length: Length, keystones: int) -> tuple[int, ...]:
        """Little Resolve is made up for, except to a lone Character, whose interludes replace Obstacles."""
        limits = (for_party(self.setbacks[length], size) or 0 for size in range(1, MAX_CHARACTERS + 1))
        return tuple(limit + (at > 0 and keystones <= _FEW_KEYSTONES) for at, limit in enumerate(limits))


@cache
def tuned() -> dict[str, Difficulty]:
    """By the key of a built-in deck."""
    text = files(__package__).joinpath("difficulty.toml").read_text(encoding="utf-8")
    return TypeAdapter(dict[str, Difficulty]).validate_python(tomllib.loads(text))


def difficulty_of(deck: Deck) -> Difficulty:
    """A mix, or a deck of somebody's own, borrows that of the any-genre deck, which is the most forgiving."""
    if not has_obstacles(deck):
        return tuned()[_WITHOUT_OBSTACLES]
    named = (key for key in tuned() if builtin_decks()[key].name == deck.name and key != _WITHOUT_OBSTACLES)
    return tuned()[next(named, ANY_GENRE_DECK)]


def has_obstacles(deck: Deck) -> bool:
    return any(card.kind == "obstacle" for card in deck.pool(None))
