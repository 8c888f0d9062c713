"""Times the printing of small and large decks. From the checkout: python -m benchmarks.printing"""

import argparse
import resource
import time
from dataclasses import replace
from itertools import cycle
from typing import get_args

from talekeeper.engine.plot.cards import Deck
from talekeeper.library.builtin import DEFAULT_DECK, builtin_decks, for_play
from talekeeper.library.printing.print_jobs import PrintFormat, picture, print_deck

LIMIT = 10 * 2**20


def deck_of(count: int) -> Deck:
    """The first 200 built-in cards over and over, each with its own words so that no work is reused."""
    source = for_play([builtin_decks()[DEFAULT_DECK]])
    cards = (
        replace(card, name=f"{card.name} {at}", text=f"{at}. {card.text}", goal=None)
        for at, card in zip(range(count), cycle(source.cards[:200]))
    )
    return Deck("Benchmark", cards=tuple(cards), equipment=source.equipment)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cards", nargs="*", type=int, default=[200, 2_000])
    parser.add_argument("--format", choices=get_args(PrintFormat))
    options = parser.parse_args()
    picture(deck_of(1))  # Finds the fonts.
    deck, start = deck_of(20), time.process_time()
    for card in deck.cards:
        picture(replace(deck, cards=(card,)))
    print(f"A card's picture takes {(time.process_time() - start) / len(deck.cards):.2f} CPU s.\n")
    print("| Cards | Printed | Format | CPU s | Peak MiB so far | Files, MiB |\n|---|---|---|---|---|---|")
    for format in [options.format] if options.format else get_args(PrintFormat):
        for count in options.cards:
            deck, start = deck_of(count), time.process_time()
            printed = print_deck(deck, format, "a4", LIMIT)
            seconds = time.process_time() - start
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
            files = f"{len(printed.files)}, {sum(map(len, printed.files)) / 2**20:.1f}"
            print(
                f"| {count:,} | {printed.cards:,} | {format} | {seconds:.1f} | {peak:.0f} | {files} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
