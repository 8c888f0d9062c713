"""A move is all or nothing."""

import pytest

from talekeeper.engine import referee
from talekeeper.engine.formats import STORY
from talekeeper.engine.moves import Drop, Join, Skip
from talekeeper.engine.refusal import Refusal
from tests.engine.everything import DECK
from tests.engine.tables import ANA, BEN


def test_a_refusal_leaves_no_trace():
    game = referee.new_game("seed", DECK, ANA)
    events = referee.play(game, ANA, Join())
    before = STORY.dump_json(game.story)
    with pytest.raises(Refusal):  # By then Ben has a seat, and a new sitting has opened a chapter.
        referee.play(game, BEN, Skip(), referee.SITTING_GAP)
    assert (STORY.dump_json(game.story), game.events) == (before, events)


@pytest.mark.parametrize("move", [Join(), Drop(DECK.cards[0].name)])
def test_a_move_leaves_the_story_that_it_was_given_alone(move):
    game = referee.new_game("seed", DECK, ANA)
    given, before = game.story, STORY.dump_json(game.story)
    referee.play(game, BEN, move)
    assert STORY.dump_json(given) == before != STORY.dump_json(game.story)
    assert game.plot is game.story.plot
