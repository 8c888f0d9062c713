"""One Character against one Challenge: what counts, and the exact chance."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache


@dataclass(frozen=True, slots=True)
class Bonus:
    aspect: str
    amount: int
    source: str | None = None  # Whatever raised the Aspect above the sheet's level.
    label: str = ""  # The Character's own name for the Aspect.

    @property
    def name(self) -> str:
        return self.label or self.aspect


@dataclass(frozen=True, slots=True)
class Modifier:
    source: str
    dice: int  # Advantages if positive, Disadvantages if negative.


@dataclass(frozen=True, slots=True)
class Shifted:
    source: str
    amount: int


@dataclass(frozen=True)
class Attempt:
    """Fixed at the first roll: a reroll has the same bonus, Advantages and Disadvantages."""

    threshold: int
    bonuses: tuple[Bonus, ...]
    modifiers: tuple[Modifier, ...] = ()
    uses: tuple[int, ...] = ()  # Gear and Allies that this attempt takes one use of.
    shifts: tuple[Shifted, ...] = ()  # What moved the Threshold from the printed one. Already counted.

    @cached_property
    def bonus(self) -> int:
        return sum(bonus.amount for bonus in self.bonuses)

    @cached_property
    def edge(self) -> int:
        return sum(modifier.dice for modifier in self.modifiers)

    @cached_property
    def chance(self) -> Fraction:
        return chance(self.threshold - self.bonus, self.edge)

    @cached_property
    def likelihood(self) -> float:
        """The chance as a float, which is far quicker to compare."""
        return likelihood(self.threshold - self.bonus, self.edge)

    @property
    def odds(self) -> int:
        return in_ten_thousand(self.likelihood)

    @cached_property
    def merit(self) -> tuple[float, int, int]:
        return self.likelihood, -len(self.uses), self.bonus - self.threshold

    def kept(self, dice: tuple[int, ...]) -> int:
        return min(dice) if self.edge < 0 else max(dice)


@lru_cache(maxsize=1024)
def chance(needed: int, edge: int) -> Fraction:
    """The chance that the kept die is `needed` or more, with `edge` net Advantages."""
    one_die = Fraction(min(6, max(0, 7 - needed)), 6)
    return one_die ** (1 - edge) if edge < 0 else 1 - (1 - one_die) ** (1 + edge)


@lru_cache(maxsize=1024)
def likelihood(needed: int, edge: int) -> float:
    return float(chance(needed, edge))


def in_ten_thousand(likelihood: float) -> int:
    """A chance as a button carries it."""
    return round(likelihood * 10_000)
