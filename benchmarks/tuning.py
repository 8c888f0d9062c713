"""Tunes 60-card decks that start far too easy or too hard. From the checkout: python -m benchmarks.tuning

It fails if one takes over a minute of processor time, or misses its aim.
"""

import argparse
import asyncio
import sys
from time import process_time
from typing import Any

from talekeeper.engine.plot.cards import Deck
from talekeeper.engine.sheets import STANDARD_ASPECTS
from talekeeper.library.balance.simulation import playtest, simulate
from talekeeper.library.balance.tuning.tuner import TuningProgress, tune
from talekeeper.library.builder import build_deck
from talekeeper.library.stored_form import pack, parse

TARGET_SECONDS = 60

_HARM = ("A Character loses Resolve", "A Character gains a Wound", "A Character loses 1 Wealth")
_SPREAD = {"kind": "random", "keystones": 5, "spread": True, "stay": True}
# The lowest Threshold, and the Goal.
DECKS: dict[str, tuple[int, dict[str, Any]]] = {
    "loose-limits": (7, _SPREAD | {"rounds": 25, "setbacks": 25}),
    "tight-limits": (7, _SPREAD | {"rounds": 5, "setbacks": 2}),
    "easy-cards": (2, _SPREAD | {"rounds": 12, "setbacks": 6}),
    "hard-cards": (12, _SPREAD | {"rounds": 12, "setbacks": 6}),
    "drawn-keystones": (6, {"kind": "random", "keystones": 3}),
    "streamlined": (7, {"kind": "streamlined", "rounds": 6, "setbacks": 3}),
}


def deck_of(lowest: int, goal: dict[str, Any]) -> Deck:
    def card(kind: str, at: int, **rules: object) -> dict[str, object]:
        return {"name": f"{kind.capitalize()} {at}", "kind": kind, **rules}

    def challenge(at: int, more: int = 0) -> str:
        first, second = (STANDARD_ASPECTS[one % len(STANDARD_ASPECTS)] for one in (at, at + 2))
        return f"{first} {lowest + more + at % 3}/{second} {lowest + more + at % 3 + 1}"

    cards = [card("obstacle", at, challenge=challenge(at), consequences=_HARM[at % 3]) for at in range(30)]
    cards += [card("opportunity", at, challenge=challenge(at), reward="Gain 1 Resolve") for at in range(14)]
    cards += [card("event", at, effect=_HARM[at % 3]) for at in range(10)]
    cards += [
        card("opportunity", at, challenge=challenge(at, -1), keystone=True, goal="Quest")
        for at in range(14, 20)
    ]
    return build_deck({"name": "Benchmark", "cards": cards, "goals": [goal | {"name": "Quest"}]}).deck


async def _ignore(progress: TuningProgress) -> None:
    pass


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("decks", nargs="*", default=list(DECKS), help=", ".join(DECKS))
    parser.add_argument("--games", type=int, default=300, help="for each party, in a playtest of the result")
    options, failed = parser.parse_args(), False
    print("| Deck | CPU s | Cards moved | Won before | Won after | Won in a playtest |\n" + "|---" * 6 + "|")
    for name in options.decks:
        deck, start = deck_of(*DECKS[name]), process_time()
        tuned = asyncio.run(tune(pack(deck).body, list(deck.goals), _ignore))
        seconds, (goal,) = process_time() - start, tuned.goals
        results = simulate(playtest(parse(tuned.deck.body), games=options.games)).results
        rates = [one.before for one in goal.parties], [one.after for one in goal.parties], results
        spans = (
            "{:.0%}–{:.0%}".format(*(end(one.win_rate for one in column) for end in (min, max)))
            for column in rates
        )
        print(f"| {name} | {seconds:.0f} | {len(tuned.cards)} | {' | '.join(spans)} |", flush=True)
        failed |= seconds > TARGET_SECONDS or bool(goal.missed)
    return failed


if __name__ == "__main__":
    sys.exit(main())
