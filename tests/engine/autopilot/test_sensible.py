"""The sensible policy's choices, one situation at a time."""

import pytest

from talekeeper.engine.autopilot import Sensible
from talekeeper.engine.moves import Accept, Act, Discard, Draw, Face, Give, Inspire, Reroll, Use
from tests.engine.tables import GUARDS, SAFE, Table, begin, deck, event, obstacle, opportunity, quest, quiet

GOAL = quest(keystones=3, rounds=12, setbacks=4)
LATER = opportunity("Map", "Mystic 7", keystone=True, copies=3, goal="Quest")


def next_move(table: Table):
    return Sensible(table.game.deck).party_move(table.game).move


def play_round(table: Table) -> list:
    policy, moves = Sensible(table.game.deck), []
    while not table.outcome and not isinstance((turn := policy.party_move(table.game)).move, Draw):
        table.play(*turn)
        moves.append(turn.move)
    return moves


def at(*cards, party=("Alessa",), equipment=(), **more) -> Table:
    """Round 1, with these cards on the table and the Keystones still to come."""
    filler = [quiet(len(party) - len(cards))] if len(party) > len(cards) else []
    names = {card["name"] for card in (*cards, *filler)}
    built = deck(*cards, *filler, LATER, goal=GOAL, equipment=list(equipment))
    return begin(built, *party, where=lambda table: set(table.cards) == names, **more)


def test_the_versatile_character_takes_the_card_that_only_they_can_beat():
    table = at(obstacle("Lock", "Rogue 5/Charmer 6"), obstacle("Wall", "Rogue 7"), party=("Alessa", "Dorn"))
    faced = {move.character: move.slot for move in play_round(table) if isinstance(move, Face)}
    assert set(faced) == {table["Alessa"].id, table["Dorn"].id}
    assert len(set(faced.values())) == 2


def test_a_second_character_tries_before_resolve_is_spent():
    table = at(
        obstacle("Door", "Fighter 5/Investigator 7"), party=("Donagut", "Sharaka"), dice={"Donagut": (1,)}
    )
    table.face("Donagut", "Door")
    assert isinstance(next_move(table), Accept)
    play_round(table)
    assert "Door" not in table.cards
    assert table["Donagut"].resolve == 2


def test_rerolls_against_an_obstacle_but_not_for_a_trifle():
    for card, wanted in (obstacle("It", "Rogue 8"), Reroll), (opportunity("It", "Rogue 8"), Accept):
        table = at(card, dice={"Alessa": (1,)})
        table.face("Alessa", "It")
        assert isinstance(next_move(table), wanted)


def test_exhausts_a_character_to_avoid_losing():
    table = at(obstacle("Fuse", "Rogue 10", consequences="The Goal is lost"), dice={"Alessa": (1,)})
    table.adjust("Alessa", resolve=0)
    table.face("Alessa", "Fuse")
    table.play(*Sensible(table.game.deck).party_move(table.game))
    assert table["Alessa"].exhausted


def test_spends_inspiration_on_a_miss_by_one():
    table = at(obstacle("Wall", "Rogue 8"), dice={"Alessa": (3,)})
    table.face("Alessa", "Wall")
    assert isinstance(next_move(table), Inspire)


@pytest.mark.parametrize(("state", "action"), [({"wounds": 2}, "heal"), ({"exhausted": True}, "rest")])
def test_recovers_in_a_quiet_round(state, action):
    table = at(quiet(1))
    table.adjust("Alessa", **state)
    move = next_move(table)
    assert isinstance(move, Act)
    assert move.action == action


def test_pools_wealth_to_pay_a_keystone():
    toll = opportunity("Toll", condition="Pay 3 Wealth", keystone=True, goal="Quest")
    table = begin(deck(toll, quiet(4), goal=quest("streamlined", rounds=5)), "Alessa", "Dorn", "Donagut")
    for name in ("Alessa", "Dorn", "Donagut"):
        table.adjust(name, wealth=1)
    assert [type(move) for move in play_round(table)][-3:] == [Give, Give, Use]
    assert table.outcome == "victory"


def test_bribes_a_card_that_it_cannot_beat():
    table = at(obstacle("Judge", "Mystic 9", corrupt=True))
    table.adjust("Alessa", wealth=1)
    play_round(table)
    assert (table.cards, table["Alessa"].wealth) == ([], 0)


def test_buys_what_helps_and_leaves_what_does_not():
    wares = [
        {"name": "Sword", "price": 1, "ability": "Advantage on Fighter Challenges"},
        {"name": "Tome", "price": 1, "ability": "Counts as a Superior Mystic"},
    ]
    table = at(opportunity("Market", wares=["Sword", "Tome"]), equipment=wares)
    table.adjust("Alessa", wealth=2)
    play_round(table)
    assert [gear.ability.name for gear in table["Alessa"].gear] == ["Tome"]


def test_aims_a_free_action_at_whoever_needs_it():
    spring = opportunity("Spring", action="Free action: A Character loses a Wound")
    table = at(spring, party=("Alessa", "Dorn"))
    table.adjust("Dorn", wounds=1)
    assert next_move(table).target == table["Dorn"].id


def test_goes_for_the_keystone_in_the_last_round():
    table = begin(
        deck(SAFE | {"goal": "Quest"}, GUARDS, goal=quest("streamlined", rounds=1, setbacks=1)), "Alessa"
    )
    assert next_move(table) == table.facing("Alessa", "Safe", 0)


def test_prefers_the_card_that_counts_towards_a_condition():
    posse = opportunity("Posse", condition="Overcome 1 Outlaw card", keystone=True, goal="Quest")
    cards = GUARDS, obstacle("Gang", "Rogue 5", tags="Outlaw")
    table = begin(deck(posse, *cards, goal=quest("streamlined", rounds=4, setbacks=5)), "Alessa", "Dorn")
    table.act("Dorn", "pass")
    assert next_move(table) == table.facing("Alessa", "Gang", 0)


@pytest.mark.parametrize("worst", [obstacle("Worst", "Mystic 9"), event("Worst", "The Goal is lost")])
def test_discards_the_card_that_would_hurt_most(worst):
    table = at(GUARDS, worst, tutorial=True)
    assert next_move(table) == Discard(table.slot("Worst").id)
