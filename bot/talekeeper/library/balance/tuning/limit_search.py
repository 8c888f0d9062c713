"""The search for one Goal's limits with one size of party.

Games are dear, so it plays a few, reads every pair of limits off them, and plays more at the likeliest pair.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import hypot, log

from talekeeper.library.balance.tuning.goal_limits import ROUNDS, SETBACKS, GoalLimits, limits_of
from talekeeper.library.balance.tuning.trials import Simulator, Trial
from talekeeper.library.balance.tuning.win_range import FAIR_ROUNDS, WinRange

CHECK_GAMES = 150
_FIRST_LOOK = 40
_CHECKS = 4
# The games of each step of a search, and by how much the best pair may then miss for it to go on.
_STEPS = ((30, 0.15), (50, 0.03), (60, -0.02))

_LONG = 20  # Rounds.
_USUAL_SETBACKS = (4, 12)
_VARIANCE = 0.23  # Of one game's result, at a fair win rate.
_DOUBT = 0.3  # The error of a rate that is read off games whose limits were e times as large.
_NOTICEABLE = 0.03  # A difference in win rate that costs as much as a modest change of limits.


@dataclass(frozen=True, slots=True)
class Search:
    limits: GoalLimits  # The best so far.
    rate: float  # What they should give.
    within_reach: bool
    anchor: GoalLimits  # Of two pairs that do equally well, the one nearer to this is better.
    trials: tuple[Trial, ...]


def measure(simulator: Simulator, aim: WinRange) -> Trial:
    """The Goal as it is written. A few games are enough to show that it is far off."""
    trial = simulator.play(
        simulator.trial(limits_of(simulator.goal, simulator.size), overtime=True), _FIRST_LOOK, "before"
    )
    if aim.miss(trial.win_rate) < 0.1:
        simulator.play(trial, CHECK_GAMES - _FIRST_LOOK, "before")
    return trial


def search(simulator: Simulator, aim: WinRange, anchor: GoalLimits, known: Sequence[Trial]) -> Search:
    trials = list(known)
    limits = _best(trials, aim, anchor)[0] if trials else _usual(anchor)
    for games, tolerated in _STEPS:
        trials.append(simulator.play(simulator.trial(limits, overtime=True), games, f"search/{len(trials)}"))
        limits, rate = _best(trials, aim, anchor)
        if aim.miss(rate) > tolerated:
            return Search(limits, rate, False, anchor, tuple(trials))
    return Search(limits, rate, True, anchor, tuple(trials))


def confirm(simulator: Simulator, aim: WinRange, found: Search) -> Trial:
    """Plays the limits by the real rules, on seeds that had no part in choosing them."""
    trials, limits = list(found.trials), found.limits
    for left in reversed(range(_CHECKS)):
        check = simulator.play(simulator.trial(limits, overtime=False), CHECK_GAMES, f"check/{left}")
        if aim.safely_holds(check.win_rate) or not (left and found.within_reach):
            break
        # The same games again, played on, say which way to go. The next check has seeds of its own.
        trials.append(simulator.play(simulator.trial(limits, overtime=True), CHECK_GAMES, f"check/{left}"))
        limits = _best(trials, aim, found.anchor)[0]
    return check


def _best(trials: Sequence[Trial], aim: WinRange, anchor: GoalLimits) -> tuple[GoalLimits, float]:
    near_rounds, near_setbacks = _usual(anchor)

    def cost(estimate: tuple[int, int, float, float]) -> float:
        rounds, setbacks, rate, variance = estimate
        error = ((rate - aim.best) ** 2 + variance / 4) / _NOTICEABLE**2
        change = 6 * _apart(rounds, near_rounds) ** 2 + 2 * _apart(setbacks, near_setbacks) ** 2
        odd = 6 * _apart(rounds, _clamped(rounds, FAIR_ROUNDS)) ** 2 + max(0, _USUAL_SETBACKS[0] - setbacks)
        return error + change + odd

    estimates = list(_estimates(trials))
    # More rounds make a Goal with spread Keystones harder, but only by making it drag.
    if any(rounds <= _LONG and rate >= aim.best for rounds, _, rate, _ in estimates):
        estimates = [one for one in estimates if one[0] <= _LONG]
    rounds, setbacks, rate, _ = min(estimates, key=cost)
    return GoalLimits(rounds, setbacks), rate


def _estimates(trials: Sequence[Trial]) -> Iterator[tuple[int, int, float, float]]:
    """Each pair's win rate and its variance. A party plays to its limits, so nearer trials count for more."""
    for rounds in ROUNDS:
        read_off = [(one, one.win_rates(rounds)) for one in trials]
        for setbacks in SETBACKS:
            rates = [(rate[setbacks], _weight(one, rounds, setbacks)) for one, rate in read_off]
            total = sum(weight for _, weight in rates)
            yield rounds, setbacks, sum(rate * weight for rate, weight in rates) / total, 1 / total


def _weight(trial: Trial, rounds: int, setbacks: int) -> float:
    distance = hypot(_apart(rounds, trial.limits.rounds), _apart(setbacks, trial.limits.setbacks) / 2)
    return 1 / (_VARIANCE / trial.games + (_DOUBT * distance) ** 2)


def _apart(number: int, other: int | None) -> float:
    return log(number / other) if other else 1


def _usual(limits: GoalLimits) -> GoalLimits:
    """Limits that are far off or missing say nothing of the game that their author wants."""
    rounds, setbacks = limits.rounds or 12, limits.setbacks or 6
    return GoalLimits(_clamped(rounds, (FAIR_ROUNDS[0], _LONG)), _clamped(setbacks, _USUAL_SETBACKS))


def _clamped(number: int, bounds: tuple[int, int]) -> int:
    return max(bounds[0], min(number, bounds[1]))
