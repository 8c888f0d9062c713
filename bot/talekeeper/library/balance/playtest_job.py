"""A playtest of a size that the bot can afford, as a job for a worker process."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from talekeeper.engine.formats import DECK
from talekeeper.engine.refusal import Refusal
from talekeeper.library.balance.chart import chart
from talekeeper.library.balance.report import Report
from talekeeper.library.balance.simulation import Playtest, playtest, simulate
from talekeeper.library.checks import card_warnings

MAX_GAMES = 6000  # In one playtest, over all its Goals and parties.
MAX_SECONDS = 45  # After this no new games start, and the report covers those played.


@dataclass(frozen=True, slots=True)
class Finished:
    report: Report
    png: bytes
    unrefereed: int  # Cards with an effect that is left to the table, and so was not played.


def bounded(test: Playtest) -> Playtest:
    most = MAX_GAMES // (len(test.goals) * len(test.parties))
    if not most:
        raise Refusal("too_big", "That is too many Goals to playtest at once. Pick one.")
    return replace(test, games=min(test.games, most))


def play_bounded(body: str, goal: str | None, parties: Sequence[int]) -> Finished:
    """`body` is the stored form of a deck that is mixed for play."""
    deck = DECK.validate_json(body)
    report = simulate(bounded(playtest(deck, goal=goal, parties=parties)), seconds=MAX_SECONDS)
    return Finished(report, chart(report), sum(any(card_warnings(card)) for card in deck.cards))
