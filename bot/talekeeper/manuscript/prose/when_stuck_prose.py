"""Sparks, the oracle's answers, and cards that were dealt to write from."""

from talekeeper.engine import events as e
from talekeeper.engine.game import Game
from talekeeper.engine.when_stuck import oracle, sparks
from talekeeper.manuscript.book import Break
from talekeeper.manuscript.markup.unprintable import one_line
from talekeeper.manuscript.prose.chapter_draft import ChapterDraft
from talekeeper.manuscript.prose.references import quoted
from talekeeper.manuscript.source import Passage


def tell_when_stuck(draft: ChapterDraft, game: Game, event: e.Sparked | e.OracleAnswered) -> None:
    """A spark's question is put to its writer, and is no part of the tale."""
    if isinstance(event, e.Sparked):
        card = sparks.as_card(game, event)
        draft.add(Break())
        scene = card.text or card.name  # A card from a plain list is named by its own words.
        draft.begin(cue="" if scene.startswith(card.name.rstrip("…")) else one_line(card.name)).add(scene)
    elif event.question:  # Unless its asker has been erased.
        draft.begin().add(f"{quoted(event.question)} {oracle.answer_text(game, event)}")


def is_passed_over(move: list[e.Event], following: list[e.Event] | Passage | None) -> bool:
    """Whether all that it did was to deal a card, and the table at once asked for another."""
    only_dealt = all(isinstance(one, e.Dealt) for one in move)
    return only_dealt and isinstance(following, list) and any(isinstance(one, e.Dealt) for one in following)
