"""Times exports, and measures their memory. From the checkout: python -m benchmarks.export"""

import argparse
import time
import tracemalloc
from itertools import cycle
from random import Random
from typing import get_args

from talekeeper.manuscript.export import Format, export
from talekeeper.manuscript.source import StorySource
from tests.manuscript.stories import Recording

HOSTILE = (
    "*a ",
    "*a*_b_",
    "[a](",
    "`` `",
    "||~~__**a",
    "> a\nb\n",
    "- a\n  - b\n",
    "<@",
    "http://a.b ",
    "\\",
)


def long_story(entries: int) -> StorySource:
    """Half moves of an open-ended game on autopilot, half passages of 60 words."""
    story, random = Recording().start(None), Random(1)
    words = " ".join(card.text for card in story.game.deck.cards).split()
    while len(story.records) + len(story.passages) < entries:
        story.step()
        text = f"{' '.join(random.choices(words, k=55))} *{' '.join(random.choices(words, k=5))}*"
        story.write(text, random.choice([None, "Sharaka"]))
    return story.part()


def hostile_story(entries: int, length: int) -> StorySource:
    """Nothing but passages made to be hard to parse."""
    story = Recording()
    for _, bit in zip(range(entries), cycle(HOSTILE)):
        story.write((bit * length)[:length])
    return story.part()


def report(label: str, part: StorySource, format: Format, limit: int, *, memory: bool) -> None:
    start = time.process_time()
    files = export([part], format, mechanics=True, limit=limit)
    seconds = time.process_time() - start
    peak = "-"
    if memory:  # In a run of its own, since tracing slows it severalfold.
        tracemalloc.start()
        export([part], format, mechanics=True, limit=limit)
        peak = f"{tracemalloc.get_traced_memory()[1] / 2**20:.1f}"
        tracemalloc.stop()
    assert all(len(file.data) <= limit for file in files)
    size = sum(len(file.data) for file in files) / 2**20
    kind = files[0].name.split(".", 1)[1]
    print(f"| {label} | {format} | {seconds:.2f} | {peak} | {len(files)} × {kind}, {size:.1f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("entries", nargs="*", type=int, default=[2_000, 20_000])
    parser.add_argument("--hostile", type=int, metavar="LENGTH", help="only hard passages, of this length")
    parser.add_argument("--limit", type=float, default=10, metavar="MIB", help="the most for one file")
    parser.add_argument("--format", choices=get_args(Format))
    parser.add_argument("--no-memory", action="store_true")
    options = parser.parse_args()
    export([Recording().part()], "epub")  # Compiles the templates.
    print("| Entries | Format | CPU s | Peak MiB | Files, MiB |\n|---|---|---|---|---|")
    for entries in options.entries:
        part = hostile_story(entries, options.hostile) if options.hostile else long_story(entries)
        for format in [options.format] if options.format else get_args(Format):
            report(f"{entries:,}", part, format, int(options.limit * 2**20), memory=not options.no_memory)


if __name__ == "__main__":
    main()
