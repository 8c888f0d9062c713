"""Draws the README's row of cards. From the checkout: python -m scripts.card_row"""

from dataclasses import replace
from pathlib import Path

from talekeeper.library.builtin import DEFAULT_DECK, builtin_decks, for_play
from talekeeper.library.printing.print_jobs import picture

PICTURE = Path(__file__).parents[1] / "docs" / "pictures" / "cards.png"
KINDS = (("obstacle", False), ("opportunity", True), ("event", False), ("scheme", False))


def main() -> None:
    deck = for_play([builtin_decks()[DEFAULT_DECK]])
    cards = (
        next(
            one for one in deck.cards if (one.kind, one.keystone) == wanted and not (one.choices or one.aside)
        )
        for wanted in KINDS
    )
    PICTURE.write_bytes(picture(replace(deck, cards=tuple(cards)), columns=len(KINDS)).png)


if __name__ == "__main__":
    main()
