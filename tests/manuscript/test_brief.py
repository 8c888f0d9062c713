"""A recap and the book's notes word an event alike."""

import pytest

from talekeeper.engine import events as e
from talekeeper.engine import referee
from talekeeper.engine.moves import Join
from talekeeper.engine.plot.effects import Gain, Reveal, Setbacks
from talekeeper.manuscript.prose.mechanics_notes import event_note
from talekeeper_cogs.story.views.recap import in_brief
from tests.engine.everything import DECK
from tests.engine.tables import ANA

GAME = referee.new_game("seed", DECK, ANA)
referee.play(GAME, ANA, Join())
HERO = GAME.story.cast[0]


@pytest.mark.parametrize(
    ("event", "line"),
    [
        (e.Stood("Gate", setback=True), "**Gate** is left standing: a Setback."),
        (e.Acted(HERO.id, "pass"), f"**{HERO.name}** passes."),
        (e.Changed(HERO.id, "Gate", "reward", (Gain("wealth"),)), f"**{HERO.name}** gains 1 Wealth."),
        (e.Befell("Gate", "penalty", Setbacks(2)), "The party takes 2 Setbacks."),
        (e.Befell("Gate", "effect", Reveal()), "Reveal another card."),  # As its card prints it.
    ],
)
def test_both_give_the_same_line(event, line):
    assert in_brief(GAME, [event]) == [line]
    assert event_note(GAME, event, lambda _: HERO.name) == line.replace("**", "")


def test_the_book_passes_over_the_tables_own_business():
    event = e.HandedOver(0)
    assert in_brief(GAME, [event]) == [f"**{ANA.name}** now hosts the story."]
    assert event_note(GAME, event, lambda _: HERO.name) == ""
