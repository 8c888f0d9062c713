"""Lists the scenes that a book has done without, so that no Character's deed goes unrecorded."""

from collections.abc import Iterator, Sequence

from talekeeper.manuscript.prose.event_prose import EventProse
from talekeeper.manuscript.prose.options import as_chosen
from talekeeper.manuscript.prose.references import inside, quoted, together


def left_out_note(tellers: Sequence[EventProse]) -> Iterator[str]:
    deeds: dict[str, dict[str, None]] = {}  # Each Character's cards.
    cards: dict[str, None] = {}
    for teller in tellers:
        for thread in teller.left_out:
            card = quoted(thread.scene.card if thread.scene else "")
            cards[card] = None
            for hero in thread.helpers + thread.heroes:
                deeds.setdefault(inside(teller.stage.brief(hero)), {})[card] = None
    told = [f"{name}’s success in {together(won)}" for name, won in deeds.items()]
    if others := [card for card in cards if not any(card in won for won in deeds.values())]:
        told.append(together(others))
    if told:
        yield f"Left out of this telling: {'; '.join(told)}. Export it with Every scene to read them."
    for teller in tellers:
        for end in teller.loose_ends:
            who = inside(teller.stage.brief(end.chooser))
            yield f"In {quoted(end.card)}, {who} chose {as_chosen(end.option)}. {end.epilogue}"
