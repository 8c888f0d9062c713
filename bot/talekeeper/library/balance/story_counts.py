"""Counts how far a played story hangs together: who returns, what has a cause, and what is chosen."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from statistics import fmean

from talekeeper.engine.events import Chose, Event, KeystoneActivated, Met, Revealed, RoundOpened, SchemeStruck
from talekeeper.engine.game import Game
from talekeeper.engine.plot import goals
from talekeeper.library.balance.report import StoryResult

FROM_ROUND = 3  # Before this there is little to call back to.
RECURRING = 3  # The cards that must name a person.


@dataclass(slots=True)
class StoryCounts:
    """Of one game."""

    dealt: int = 0  # From FROM_ROUND on, Keystones aside. So are the next two.
    callbacks: int = 0
    caused: int = 0
    recurring: int = 0
    came: int = 0  # Follow-ups.
    never_came: int = 0
    chosen: list[tuple[str, str]] = field(default_factory=list)  # The card, and the option taken.


def count_story(game: Game, events: Iterable[Event]) -> StoryCounts:
    """`game` has been played out, and `events` are all that it told."""
    counts, round_ = StoryCounts(never_came=len(game.plot.causes)), 0
    people = {one.id for one in game.story.figures if one.is_person}
    met: set[int] = set()
    named_on: defaultdict[int, set[str]] = defaultdict(set)
    for event in events:
        if isinstance(event, RoundOpened):
            round_ += 1
        elif isinstance(event, Met):
            met.update(event.figures)
        elif isinstance(event, Chose):
            counts.chosen.append((event.card, event.choice))
        elif isinstance(event, Revealed | KeystoneActivated | SchemeStruck):
            cast = people.intersection(one for _, one in event.cast)
            if isinstance(event, Revealed):
                caused = event.cause is not None
                counts.came += caused
                if round_ >= FROM_ROUND and not goals.is_keystone(game, game.deck.card[event.card]):
                    counts.dealt += 1
                    counts.caused += caused
                    counts.callbacks += caused or not met.isdisjoint(cast)
            met |= cast
            for one in cast:
                named_on[one].add(event.card)
    counts.recurring = sum(len(cards) >= RECURRING for cards in named_on.values())
    return counts


def mean_story(games: Sequence[StoryCounts]) -> StoryResult:
    return StoryResult(
        callback_share=_mean_share((one.callbacks, one.dealt) for one in games),
        caused_share=_mean_share((one.caused, one.dealt) for one in games),
        recurring_figures=round(fmean(one.recurring for one in games), 2),
        choices=round(fmean(len(one.chosen) for one in games), 2),
        loose_threads=_mean_share((one.never_came, one.came + one.never_came) for one in games),
    )


def _mean_share(parts_of: Iterable[tuple[int, int]]) -> float:
    """A game with nothing to take a share of is left out."""
    return round(fmean([part / whole for part, whole in parts_of if whole] or [0]), 4)
