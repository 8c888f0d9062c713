"""Every card of a deck, in the piles that a table keeps them in."""

from dataclasses import dataclass

from talekeeper.engine.names import fold
from talekeeper.engine.plot.cards import Card, Deck
from talekeeper.engine.refusal import Refusal
from talekeeper.library.printing.faces import CardFace, card_faces, equipment_face, figure_face

MAX_PRINTED = 5000  # Cards, with their copies and those that they run on to.


@dataclass(frozen=True, slots=True)
class Pile:
    name: str
    back: str  # A key of `backs` in frames.typ. All that can be shuffled together have the same.
    faces: list[CardFace]


def piles(deck: Deck) -> list[Pile]:
    """Those in which a card must be found by its name are from A to Z."""
    faces = {card.name: card_faces(card, deck) for card in deck.cards if card.copies}

    def copies(cards: list[Card]) -> list[CardFace]:
        return [faces[card.name][0] for card in cards for _ in range(card.copies)]

    plot = [card for card in deck.cards if card.kind != "scheme"]
    dealt = [card for card in plot if not card.aside]
    aside = sorted((card for card in plot if card.aside), key=lambda card: fold(card.name))
    figures = sorted(deck.figures, key=lambda one: (one.goal or "", one.role))
    every = [
        Pile("Plot", "plot", copies([card for card in dealt if not card.goal])),
        *(Pile(goal, "plot", copies([card for card in dealt if card.goal == goal])) for goal in deck.goal),
        Pile("Aside", "plot", copies(aside)),
        Pile("Read on", "more", [face for name in sorted(faces, key=fold) for face in faces[name][1:]]),
        Pile("Figures", "figure", list(map(figure_face, figures))),
        Pile("Equipment", "equipment", list(map(equipment_face, deck.equipment))),
        Pile("Schemes", "scheme", copies([card for card in deck.cards if card.kind == "scheme"])),
    ]
    if (count := sum(len(pile.faces) for pile in every)) > MAX_PRINTED:
        raise Refusal(
            "too_big",
            f"{deck.name} would print as {count:,} cards, and the most is {MAX_PRINTED:,}. "
            "Give its cards fewer copies, or split it into several decks.",
        )
    return [pile for pile in every if pile.faces]
