"""An outline with its words settled. They are plain text, whoever wrote them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from talekeeper.engine.moves import Typed
from talekeeper.engine.sheets import Sheet
from talekeeper.manuscript.outline.causes import Bearing

MAX_WORDS = 300  # Of all that `lines` gives.


@dataclass(frozen=True, slots=True)
class OutlineBeat:
    text: str
    card: str = ""  # Empty for the opening of an Act.
    caused_by: int | None = None  # An earlier beat, counted from 1.
    owes: Bearing = ""  # It comes about by the help that the choice brought, or by the harm.


@dataclass(frozen=True, slots=True)
class TurningPoint:
    beat: int  # The one that it follows, counted from 1.
    character: str
    chosen: str
    rejected: tuple[str, ...]
    text: str


@dataclass(frozen=True, slots=True)
class Outline:
    goal: str
    party: tuple[Sheet, ...]  # The hero, and then the companion.
    figures: tuple[Typed, ...]  # The people and places that it names.
    who: str
    premise: str
    opposition: str
    beats: tuple[OutlineBeat, ...]
    choice: TurningPoint | None  # A deck may offer none.
    outcome: Literal["victory", "defeat"]
    ending: str

    def lines(self, label: Callable[[str], str] = str, words: Callable[[str], str] = str) -> list[str]:
        """Its paragraphs, with the title first. The two functions set down a label and everything else."""
        said = [label(self.goal), words(f"{self.who} {self.premise}".strip())]
        if self.opposition:
            said.append(f"{label('In the way:')} {words(self.opposition)}")
        for number, beat in enumerate(self.beats, 1):
            said.append(f"{label(f'{number}.{self._link(number, beat)}')} {words(beat.text)}")
            if self.choice and self.choice.beat == number:
                said.append(f"{label('The choice:')} {words(self.choice.text)}")
        return [*said, f"{label('The end:')} {words(self.ending)}"]

    @property
    def text(self) -> str:
        return "\n\n".join(self.lines())

    @property
    def word_count(self) -> int:
        return len(self.text.split())

    def _link(self, number: int, beat: OutlineBeat) -> str:
        if beat.caused_by:
            return " So:" if beat.caused_by == number - 1 else f" From {beat.caused_by}:"
        if beat.owes:
            return " Thanks to that:" if beat.owes == "help" else " The choice costs you:"
        return " At last:" if number == len(self.beats) > 1 else " Then:" * (number > 1)
