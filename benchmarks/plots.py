"""Outlines for a run of seeds: python -m benchmarks.plots [SEEDS]"""

import sys
from statistics import median
from time import process_time

from talekeeper.library.builtin import builtin_decks, for_play
from talekeeper.manuscript.outline.teller import tell_outline


def main(seeds: int) -> None:
    print("| Goal | Different outlines | Different choices | Words | With a sequel | Median | Slowest |")
    print("|---|---|---|---|---|---|---|")
    for written in builtin_decks().values():
        deck = for_play([written])
        for goal in written.goals:
            told, times = [], []
            for seed in range(seeds):
                began = process_time()
                told.append(tell_outline(deck, seed, goal.name))
                times.append(process_time() - began)
            words = [one.word_count for one in told]
            row = (
                goal.name,
                len({one.text for one in told}),
                len({one.choice.chosen for one in told if one.choice}),
                f"{min(words)} to {max(words)}",
                sum(
                    any(one.choice and beat.caused_by == one.choice.beat for beat in one.beats)
                    for one in told
                ),
                f"{median(times):.2f} s",
                f"{max(times):.2f} s",
            )
            print(f"| {' | '.join(map(str, row))} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 100)
