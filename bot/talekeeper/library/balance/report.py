"""What a playtest found."""

from dataclasses import asdict, astuple, dataclass
from math import sqrt
from typing import Any

from talekeeper.engine.autopilot import PolicyName

_Z = 1.96  # For 95% intervals.
_LOPSIDED = 0.85  # An option that is taken more often than this is hardly a choice.
_TELLING_PLAYS = 20

LOSS_NAMES = {
    "setbacks": "too many Setbacks",
    "rounds": "out of rounds",
    "card": "lost to a card",
    "death": "everyone died",
    "unfinished": "unfinished",
}


@dataclass(frozen=True, slots=True)
class Deadly:
    card: str
    share_of_losses: float  # The lost games in which it was left standing or ended the game.


@dataclass(frozen=True, slots=True)
class StoryResult:
    """Means for a game. The first two are of the cards dealt from round 3 on, Keystones aside."""

    callback_share: float  # With a cause, or a person met before.
    caused_share: float
    recurring_figures: float  # People named on three or more cards.
    choices: float
    loose_threads: float  # The share of promised follow-ups that never came.

    @property
    def is_empty(self) -> bool:
        return not any(astuple(self))


@dataclass(frozen=True, slots=True)
class ChoiceResult:
    """One card's choice, over all the games."""

    card: str
    plays: int
    shares: dict[str, float]  # How often each option was taken.

    @property
    def favourite(self) -> str:
        return max(self.shares, key=lambda name: self.shares[name])

    @property
    def is_lopsided(self) -> bool:
        return self.plays >= _TELLING_PLAYS and self.shares[self.favourite] > _LOPSIDED


@dataclass(frozen=True, slots=True)
class GoalResult:
    """One Goal with one size of party."""

    goal: str
    party: int
    games: int
    wins: int
    win_rate: float
    interval: tuple[float, float]
    mean_rounds: float
    usual_rounds: tuple[int, int]  # The middle 80% of games.
    losses: dict[str, int]  # Games, by the keys of LOSS_NAMES.
    deadliest: tuple[Deadly, ...]
    story: StoryResult


@dataclass(frozen=True, slots=True)
class GoalNotes:
    """One Goal, over all the sizes of party."""

    goal: str
    deadliest: tuple[Deadly, ...]
    unbeatable: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Report:
    deck: str
    policy: PolicyName
    seed: int
    results: tuple[GoalResult, ...]
    goals: tuple[GoalNotes, ...]
    cut_short: bool = False  # Time ran out, so each result has fewer games than were asked for.
    rival: bool = False  # A Rival player sat against the party.
    choices: tuple[ChoiceResult, ...] = ()

    def of(self, goal: str) -> list[GoalResult]:
        return [result for result in self.results if result.goal == goal]

    def as_json(self) -> dict[str, Any]:
        return asdict(self)


def wilson(wins: int, games: int) -> tuple[float, float]:
    """Unlike the usual plus-or-minus, this stays honest near 0% and 100%."""
    centre = wins + _Z**2 / 2
    spread = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4)
    total = games + _Z**2
    return round(max(0.0, (centre - spread) / total), 4), round(min(1.0, (centre + spread) / total), 4)
