"""The win rates that tuning accepts."""

from dataclasses import dataclass

from talekeeper.engine.plot.cards import Goal

FAIR_WINS = (0.5, 0.8)
FAIR_ROUNDS = (7, 16)
_NEAR = 10  # Points either side of a target.
_MARGIN = 0.03  # About one standard error of a check.


@dataclass(frozen=True, slots=True)
class WinRange:
    low: float
    best: float
    high: float

    def holds(self, rate: float) -> bool:
        return self.low <= rate <= self.high

    def safely_holds(self, rate: float) -> bool:
        """Far enough inside that another playtest is likely to agree."""
        return self.miss(rate) <= -_MARGIN

    def miss(self, rate: float) -> float:
        """How far outside a rate is, or below 0 if it is inside. Nothing lies beyond 0% or 100%."""
        return max(self.low - rate if self.low > 0 else -1, rate - self.high if self.high < 1 else -1)

    def __str__(self) -> str:
        return f"{self.low * 100:.0f}–{self.high:.0%}"


def aim_for(goal: Goal, target: int | None) -> WinRange:
    """`target` is a percentage. Without one, a first game may be as kind as its author likes."""
    if target is not None:
        return WinRange(max(0, target - _NEAR) / 100, target / 100, min(100, target + _NEAR) / 100)
    low, high = FAIR_WINS
    return WinRange(low, high, 1) if goal.short else WinRange(low, (low + high) / 2, high)
