"""Knowing when a Goal can no longer be won."""

from talekeeper.engine.moves import Concede
from talekeeper.engine.plot.hope import is_hopeless
from talekeeper.engine.state import Ending
from tests.engine.tables import ANA, BEN, begin, deck, opportunity, quest, quiet

GEMS = opportunity("Gem", keystone=True, copies=4)


def test_a_goal_is_hopeless_once_there_are_fewer_actions_left_than_keystones_wanted():
    table = begin(deck(GEMS, goal=quest(keystones=4, rounds=2)), "Dorn", "Alessa")
    table.use("Dorn", "Gem")
    assert not is_hopeless(table.game) and table.refusal(ANA, Concede()) == "not_hopeless"
    table.act("Alessa", "pass")
    assert is_hopeless(table.game)
    table.play(ANA, Concede())
    assert table.game.story.ending == Ending("defeat", "hopeless")


def test_an_open_roll_is_still_a_hope():
    gem = opportunity("Gem", "Charmer 8", keystone=True)
    table = begin(deck(gem, goal=quest(keystones=1, rounds=1)), "Dorn", dice={"Dorn": (1,)})
    table.face("Dorn", "Gem")
    assert table.plot.rolls and not is_hopeless(table.game)


def test_a_newcomer_brings_hope_back():
    table = begin(deck(GEMS, goal=quest(keystones=3, rounds=3)), "Dorn")
    table.act("Dorn", "pass")
    assert is_hopeless(table.game)
    table.join(BEN, "Alessa")
    assert not is_hopeless(table.game)


def test_a_step_that_takes_whole_rounds_is_counted_in_rounds():
    steps = [
        opportunity("Trail", keystone=True, goal="Quest"),
        opportunity("Siege", condition="Last 2 rounds", keystone=True, goal="Quest"),
    ]
    table = begin(deck(*steps, quiet(4), goal=quest("streamlined", rounds=3)), "Dorn")
    assert not is_hopeless(table.game)
    table.act("Dorn", "pass")
    assert is_hopeless(table.game)


def test_a_goal_with_no_last_round_is_never_hopeless():
    table = begin(deck(GEMS, goal=quest(keystones=4)), "Dorn")
    table.next_round()
    assert not is_hopeless(table.game)
