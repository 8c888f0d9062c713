"""What tuning found, and what it changes."""

from dataclasses import dataclass

from talekeeper.engine.names import listed
from talekeeper.library.balance.tuning.trials import Trial
from talekeeper.library.balance.tuning.win_range import WinRange
from talekeeper.library.stored_form import Packed


@dataclass(frozen=True, slots=True)
class TunedParty:
    size: int
    before: Trial
    after: Trial  # The same trial, if nothing that this party plays with has changed.

    def change(self, limit: str) -> str:
        """Of its `rounds` or `setbacks`, as `12 → 14`."""
        was, now = (getattr(one.limits, limit) or "none" for one in (self.before, self.after))
        return str(now) if was == now else f"{was} → {now}"

    @property
    def wins(self) -> str:
        now = f"{self.after.win_rate:.0%}"
        return now if self.after == self.before else f"{self.before.win_rate:.0%} → {now}"


@dataclass(frozen=True, slots=True)
class TunedGoal:
    name: str
    aim: WinRange
    parties: tuple[TunedParty, ...]
    faults: tuple[str, ...] = ()  # Sentences that name cards.

    @property
    def changed(self) -> bool:
        return any(one.after != one.before for one in self.parties)

    @property
    def missed(self) -> list[int]:
        return [one.size for one in self.parties if not self.aim.holds(one.after.win_rate)]

    @property
    def verdict(self) -> str:
        if missed := self.missed:
            who = "any party" if len(missed) == len(self.parties) else f"a party of {_either(missed)}"
            return f"No numbers were found that let {who} win {self.aim} of its games."
        return f"Every party {'now' if self.changed else 'already'} wins {self.aim} of its games."


@dataclass(frozen=True, slots=True)
class MovedCard:
    name: str
    was: str
    now: str

    def __str__(self) -> str:
        return f"{self.name}: {self.was} → {self.now}"


@dataclass(frozen=True, slots=True)
class Tuned:
    deck: Packed
    changed: bool
    goals: tuple[TunedGoal, ...]
    cards: tuple[MovedCard, ...]
    disturbed: tuple[str, ...]  # Goals that were not tuned, but play with some of those cards.
    unreached: tuple[str, ...]  # Goals for which time ran out.

    @property
    def caveats(self) -> list[str]:
        lines = []
        if self.unreached:
            lines.append(f"Time ran out before {listed(self.unreached)}.")
        if self.disturbed:
            lines.append(f"Those cards also come up in {listed(self.disturbed)}, so tune that next.")
        return lines


def _either(sizes: list[int]) -> str:
    return listed(map(str, sizes), "or")
