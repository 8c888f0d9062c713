"""A Goal's limits follow the party's size, and keep the share that was left."""

import random

import pytest

from talekeeper.engine.events import LimitsChanged
from talekeeper.engine.formats import STORY
from talekeeper.engine.game import Game
from talekeeper.engine.moves import Leave
from tests.engine.tables import BEN, SAFE, begin, deck, of, quest, quiet


def alone(round_, setbacks, rounds=(16, 14), limits=(10, 4)):
    table = begin(deck(SAFE, quiet(9), goal=quest(rounds=list(rounds), setbacks=list(limits))), "Alessa")
    table.plot.round, table.plot.setbacks = round_, setbacks
    return table


def left(table):
    """This round counts."""
    plot = table.plot
    return plot.round_limit - plot.round + 1, plot.setback_limit - plot.setbacks


@pytest.mark.parametrize(
    ("round_", "setbacks", "after", "told"),
    [
        (8, 5, (7, 2), ((16, 15), (10, 7))),
        (14, 4, (2, 2), (None, (10, 6))),
        (1, 0, (13, 4), ((16, 14), (10, 4))),
        (14, 8, (2, 2), None),
        (15, 9, (1, 1), None),
    ],
)
def test_a_latecomer_keeps_the_share_that_was_left(round_, setbacks, after, told):
    table = alone(round_, setbacks)
    table.join(BEN, "Dorn")
    assert of(LimitsChanged, table.next_round()) == ([LimitsChanged(2, *told)] if told else [])
    assert left(table) == after


@pytest.mark.parametrize("seed", range(20))
def test_joining_and_leaving_gains_nothing_and_never_brings_on_the_last(seed):
    chance = random.Random(seed)
    rounds, limits = [chance.randint(8, 20) for _ in range(2)], [chance.randint(2, 12) for _ in range(2)]
    table = alone(1, chance.randrange(limits[0]), rounds, limits)
    spent, size = 0, 1
    while (before := left(table))[0] > 1:
        spent += 1 / rounds[size - 1]
        table.join(BEN, "Dorn") if size == 1 else table.play(BEN, Leave())
        table.next_round()
        table.game = Game(STORY.validate_json(STORY.dump_json(table.game.story)), table.game.deck)
        size, now = 3 - size, left(table)
        least = min(2, before[0] - 1)
        assert least <= now[0] <= max(least, (1 - spent) * rounds[size - 1] + 0.501)
        assert now[1] >= min(2, before[1])
        if size == 1:
            assert table.plot.setback_limit <= max(limits[0], table.plot.setbacks + 2)


def test_spread_keystones_still_come_before_the_last_round():
    goal = quest(rounds=[20, 6], spread=True)
    table = begin(deck(SAFE | {"copies": 3}, quiet(9), goal=goal), "Alessa")
    assert table.plot.due[-1][0] > 13
    table.join(BEN, "Dorn")
    table.next_round()
    assert table.plot.due[-1][0] <= table.plot.round_limit == 7
