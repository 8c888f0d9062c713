"""Tunes a deck a Goal at a time: its limits first, and its Thresholds only where those are not enough.

The work is in `jobs`, so that the bot can hand each piece to a worker and report between them.
"""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from math import inf
from time import monotonic
from typing import Any, TypeVar

from talekeeper.engine.names import exactly, find
from talekeeper.engine.plot.cards import Deck, Goal
from talekeeper.engine.refusal import Refusal
from talekeeper.library.balance.simulation import PARTIES
from talekeeper.library.balance.tuning import jobs
from talekeeper.library.balance.tuning.goal_limits import GoalLimits, limits_of
from talekeeper.library.balance.tuning.limit_search import Search, confirm, measure, search
from talekeeper.library.balance.tuning.result import Tuned, TunedGoal, TunedParty
from talekeeper.library.balance.tuning.thresholds import Shift
from talekeeper.library.balance.tuning.trials import OUT_OF_TIME, Trial
from talekeeper.library.balance.tuning.win_range import WinRange, aim_for

T = TypeVar("T")
Run = Callable[[Callable[..., Any], tuple[Any, ...]], Awaitable[Any]]

# The extremes come early, since they are the likeliest to show that Thresholds must move.
_SEARCH_ORDER = (3, 6, 1, 4, 5, 2)
_MAX_SHIFTS = 12
_WORTH_MOVING = 0.1  # In win rate over all the parties, where moving Thresholds still leaves some outside.


@dataclass(frozen=True, slots=True)
class TuningProgress:
    goal: str
    doing: str
    share: float  # Of the whole. It never falls.


def goals_to_tune(deck: Deck, typed: str | None = None) -> list[Goal]:
    """`deck` is as written, since the Goals of a deck that it includes are not its to change."""
    if not deck.goals:
        raise Refusal(
            "no_goal",
            f"{deck.name} has no Goal of its own, so there is nothing to tune. "
            "Add a Goal, or mark some cards as Keystones.",
        )
    if typed is None:
        return list(deck.goals)
    return [exactly(typed, deck.goal) or find(typed, deck.goal, f"Goal of {deck.name}'s own")]


async def run_here(job: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    return job(*arguments)


async def tune(
    body: str,
    goals: list[Goal],
    on_progress: Callable[[TuningProgress], Awaitable[None]],
    *,
    target: int | None = None,
    run: Run = run_here,
    seconds: float = inf,
) -> Tuned:
    """The same deck always gives the same result, unless `seconds` leaves some Goals unreached."""
    deadline, shifted = monotonic() + seconds, body
    tuners: dict[str, _GoalTuner] = {}
    done: dict[str, TunedGoal] = {}
    try:
        for number, goal in enumerate(goals):
            span = number / len(goals), (number + 1) / len(goals)
            tuner = _GoalTuner(goal, aim_for(goal, target), body, run, deadline, on_progress, span)
            tuned, now = await tuner.tune(shifted)
            again = {}
            for name in await run(jobs.goals_affected, (shifted, now)):
                if name in tuners:
                    tuners[name].span = span[1], span[1]
                    again[name] = await tuners[name].tune_limits(now)
            if any(len(one.missed) > len(done[name].missed) for name, one in again.items()):
                tuned, now, again = (
                    await tuner.tune_limits(shifted),
                    shifted,
                    {},
                )  # Not at another Goal's cost.
            # Only together, so that no figure is ever of other Thresholds than those to be saved.
            tuners[goal.name], done, shifted = tuner, done | again | {goal.name: tuned}, now
    except Refusal as refusal:
        if refusal.code != OUT_OF_TIME or not done:
            raise
    result: Tuned = await run(jobs.conclude, (body, shifted, done, [goal.name for goal in goals]))
    return result


class _GoalTuner:
    def __init__(
        self,
        goal: Goal,
        aim: WinRange,
        original: str,
        run: Run,
        deadline: float,
        on_progress: Callable[[TuningProgress], Awaitable[None]],
        span: tuple[float, float],
    ) -> None:
        self._goal, self._aim, self._original = goal, aim, original
        self._run, self._deadline, self._on_progress = run, deadline, on_progress
        self.span = span  # Its part of the whole progress.
        self._steps = 0
        self._before: dict[int, Trial] = {}
        self._searches: dict[str, dict[int, Search]] = {}  # By deck, and then by size of party.

    async def tune(self, body: str) -> tuple[TunedGoal, str]:
        """Also gives the deck with whatever Thresholds had to move."""
        for size in PARTIES:
            self._before[size] = await self._play("Playing it as it is", self._original, size, measure)
        moved, stuck = body, await self._first_stuck(body)
        while stuck and len(self._searches) <= _MAX_SHIFTS:
            way = self._way_out(self._searches[moved][stuck], stuck)
            further = await self._run(jobs.shift, (moved, self._goal.name, way))
            if further is None or further in self._searches:  # Two sizes of party may pull opposite ways.
                break
            moved, stuck = further, await self._first_stuck(further, stuck)
        if stuck and await self._shortfall(moved) > await self._shortfall(body) - _WORTH_MOVING:
            moved = body
        return await self.tune_limits(moved), moved

    async def tune_limits(self, body: str) -> TunedGoal:
        after = dict(self._before)
        found = {size: await self._search(body, size) for size in await self._to_search(body)}
        hard = [one for one in found.values() if not one.within_reach and one.rate < self._aim.best]
        for size, one in found.items():
            # New limits that would hardly help are only noise in the preview.
            if await self._may_keep(body) and not self._helps(one, self._before[size]):
                continue
            after[size] = await self._play("Checking on fresh games", body, size, confirm, one)
        missed = [size for size in found if not self._aim.holds(after[size].win_rate)]
        trials = [trial for one in hard for trial in one.trials] if missed else []
        easy = any(after[size].win_rate > self._aim.high and not found[size].within_reach for size in missed)
        faults = await self._run(jobs.blame, (body, self._goal.name, trials, easy))
        parties = tuple(TunedParty(size, self._before[size], after[size]) for size in PARTIES)
        return TunedGoal(self._goal.name, self._aim, parties, faults)

    def _way_out(self, stuck: Search, size: int) -> Shift:
        if stuck.rate > self._aim.best:
            return "harder"
        lost = stuck.trials[-1].outcomes
        # A lone Character meets one card a round, and so has many Setbacks only if the game drags on.
        return "quicker" if size == 1 or lost["rounds"] > lost["setbacks"] + lost["card"] else "easier"

    def _helps(self, found: Search, before: Trial) -> bool:
        return found.within_reach or self._aim.miss(found.rate) < self._aim.miss(before.win_rate) - 0.1

    async def _is_as_written(self, body: str) -> bool:
        return body == self._original or self._goal.name not in await self._run(
            jobs.goals_affected, (self._original, body)
        )

    async def _may_keep(self, body: str) -> bool:
        """Whether one size of party can stay as it was. A limit that the Goal lacks comes for all or none."""
        return bool(self._goal.rounds and self._goal.setbacks) and await self._is_as_written(body)

    async def _to_search(self, body: str) -> list[int]:
        off = [size for size in _SEARCH_ORDER if not self._aim.safely_holds(self._before[size].win_rate)]
        if await self._may_keep(body) or (not off and await self._is_as_written(body)):
            return off
        return list(_SEARCH_ORDER)

    async def _first_stuck(self, body: str, likeliest: int | None = None) -> int | None:
        """A size of party that no limits suit. One that is already fair enough is no reason to move cards."""
        for size in sorted(await self._to_search(body), key=lambda size: size != likeliest):
            if not (await self._search(body, size)).within_reach and not (
                self._aim.holds(self._before[size].win_rate) and await self._may_keep(body)
            ):
                return size
        return None

    async def _shortfall(self, body: str) -> float:
        found = [await self._search(body, size) for size in await self._to_search(body)]
        return sum(max(0, self._aim.miss(one.rate)) for one in found)

    async def _search(self, body: str, size: int) -> Search:
        found = self._searches.setdefault(body, {})
        if size not in found:
            as_written = await self._is_as_written(body)
            doing = "Trying other rounds and Setbacks" if as_written else "Trying other Thresholds"
            known = [self._before[size]] if as_written else []
            found[size] = await self._play(doing, body, size, search, self._anchor(size, found), known)
        return found[size]

    def _anchor(self, size: int, found: Mapping[int, Search]) -> GoalLimits:
        """A neighbour's new limits make a good first guess, and keep the lists from zigzagging."""
        if near := [one for one in (size - 1, size + 1) if one in found and found[one].within_reach]:
            return found[near[0]].limits
        return limits_of(self._goal, size)

    async def _play(self, doing: str, body: str, size: int, step: Callable[..., T], *arguments: Any) -> T:
        start, end = self.span
        # A Goal usually takes three steps for each size of party. Any more creep towards the end.
        usual = 3 * len(PARTIES)
        share = self._steps / max(usual + 1, self._steps + 3)
        self._steps += 1
        await self._on_progress(
            TuningProgress(self._goal.name, f"{doing}, for a party of {size}", start + (end - start) * share)
        )
        left = self._deadline - monotonic()
        result: T = await self._run(
            jobs.play, (body, self._goal.name, size, left, step, self._aim, *arguments)
        )
        return result
