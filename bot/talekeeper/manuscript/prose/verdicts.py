"""Where each roll and diceless result is told. The chronicle restates one each time it changes."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from talekeeper.engine.events import Event, Faced, Judged
from talekeeper.manuscript.source import Passage

Verdict = Faced | Judged


@dataclass(frozen=True, slots=True)
class Telling:
    event: Verdict
    attempt: bool = True
    outcome: bool = True


def tellings(entries: Sequence[list[Event] | Passage]) -> Iterator[Telling | None]:
    """One for each Verdict, in order. None where there is nothing to tell.

    A verdict is told as it ended up, where it was made. If somebody wrote before a reroll or Inspiration
    changed it, only the attempt is told there, and the outcome follows their words.
    """
    verdicts: list[Verdict] = []
    written: list[int] = []  # How many passages came before each.
    statements: dict[int, list[int]] = defaultdict(list)
    passages = 0
    for entry in entries:
        if isinstance(entry, Passage):
            passages += entry.card is None  # Tell it goes with its card, wherever that is told.
            continue
        for event in entry:
            if isinstance(event, Verdict):
                statements[event.roll.id if isinstance(event, Faced) else event.result.id].append(
                    len(verdicts)
                )
                verdicts.append(event)
                written.append(passages)
    told: dict[int, Telling] = {}
    for places in statements.values():
        first, final = places[0], verdicts[places[-1]]
        changed = next(at for at in places if _tries(verdicts[at]) == _tries(final))
        if written[first] == written[changed] or (isinstance(final, Faced) and final.outcome == "open"):
            told[first] = Telling(final)
        else:
            told[first] = Telling(verdicts[first], outcome=False)
            told[changed] = Telling(final, attempt=False)
    return map(told.get, range(len(verdicts)))


def _tries(event: Verdict) -> int:
    """How many dice throws and Inspirations have gone into it."""
    if isinstance(event, Faced):
        return len(event.roll.throws) + event.roll.inspired
    return sum(abs(stake.spent) for stake in event.result.stakes)
