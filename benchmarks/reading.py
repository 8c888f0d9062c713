"""Time and memory to read 200 and 2,000 cards in each format. Run: python benchmarks/reading.py"""

import csv
import io
import json
import time
import tracemalloc
from dataclasses import replace
from itertools import cycle, islice

import yaml
from xlsxwriter import Workbook

from talekeeper.engine.plot.cards import Deck
from talekeeper.library.builtin import builtin_decks
from talekeeper.library.exporter import to_csv, to_toml
from talekeeper.library.plain_data import deck_data
from talekeeper.library.reader import read_deck

SIZES = (200, 2000)
RUNS = 3


def deck_of(size: int) -> Deck:
    """The generic cards over and over, each repeat with a name of its own and no choices."""
    generic = builtin_decks()["generic"]
    cards = islice(cycle(generic.cards), size)
    numbered = (
        replace(card, name=f"{card.name} {n}", choices=()) if n >= len(generic.cards) else card
        for n, card in enumerate(cards)
    )
    return replace(generic, cards=tuple(numbered))


def to_xlsx(deck: Deck) -> bytes:
    out = io.BytesIO()
    with Workbook(out, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet()
        for number, row in enumerate(csv.reader(io.StringIO(to_csv(deck).decode("utf-8-sig")))):
            sheet.write_row(number, 0, row)
    return out.getvalue()


WRITERS = {
    "toml": to_toml,
    "json": lambda deck: json.dumps(deck_data(deck), indent=1).encode(),
    "yaml": lambda deck: yaml.safe_dump(deck_data(deck)).encode(),
    "csv": to_csv,
    "xlsx": to_xlsx,
}


def measure(data: bytes, filename: str) -> tuple[float, float]:
    """The best processor time in ms, and the peak of Python's allocations in MiB."""
    times = []
    for _ in range(RUNS):
        start = time.process_time()
        read_deck(data, filename)
        times.append(time.process_time() - start)
    tracemalloc.start()
    read_deck(data, filename)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return min(times) * 1000, peak / 2**20


def main() -> None:
    print("| Format | 200 cards | 2,000 cards | Time | Memory |\n|---|---|---|---|---|")
    for extension, write in WRITERS.items():
        small, large = (measure(write(deck_of(size)), f"deck.{extension}") for size in SIZES)
        cells = [f"{ms:.0f} ms, {mib:.1f} MiB" for ms, mib in (small, large)]
        cells += [f"×{big / little:.1f}" for little, big in zip(small, large, strict=True)]
        print(f"| {extension.upper()} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
