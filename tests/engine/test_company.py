"""Joint Obstacles, Allies and Rival cards."""

from fractions import Fraction

from talekeeper.engine.events import AllyJoined, AllyLeft, Faced, Stood
from talekeeper.engine.moves import Drop
from talekeeper.engine.plot import rules_text
from talekeeper.engine.plot.attempts import attempts
from talekeeper.engine.plot.effects import effects_text
from talekeeper.engine.plot.odds import Bonus, Modifier, Shifted
from talekeeper.engine.plot.offers import offers
from talekeeper.engine.plot.ongoing_rules import as_it_stands
from tests.engine.tables import ANA, SAFE, ally, begin, deck, obstacle, of, quest, quiet, rival, showing

DOOR = obstacle(
    "Door", "Charmer 3", joint=2, reward="Gain Wealth", consequences="Every Character gains a Wound"
)
WALL = obstacle("Wall", "Rogue 8", tags="Stone", consequences="A Character gains a Wound")
BARON = rival(
    "Baron",
    "Charmer 5",
    "Stone Obstacles have +1 Threshold; Obstacles add to their Consequences: Every Character gains Wealth",
)


def attempt(table, name, card):
    return attempts(table.game, table[name], table.game.deck.card[card])[0]


def test_a_joint_obstacle_takes_two_successes_and_rewards_both():
    table = begin(deck(DOOR), "Alessa", "Dorn", "Sharaka")
    assert [one.wanted for one in of(Faced, table.face("Alessa", "Door"))] == [1]
    standing = as_it_stands(table.game, table.slot("Door"))
    assert (standing.needed, standing.successes) == (2, (table["Alessa"].id,))
    assert table.refusal(ANA, table.facing("Alessa", "Door")) == "acted"
    table.face("Dorn", "Door")
    assert (table.cards, [one.wealth for one in table.game.party]) == ([], [1, 1, 0])


def test_successes_do_not_carry_into_the_next_round():
    table = begin(deck(DOOR | {"stays": True}), "Alessa", "Dorn")
    table.face("Dorn", "Door")
    assert of(Stood, table.next_round()) == [Stood("Door", setback=False)]
    assert table.slot("Door").successes == []


def test_a_joint_obstacle_asks_no_more_than_the_party_has():
    table = begin(deck(DOOR | {"joint": 3}), "Alessa")
    table.face("Alessa", "Door")
    assert table.cards == []


def test_an_ally_lends_everyone_an_advantage_for_its_rounds():
    cards = deck(ally("Scout", "Advantage on Rogue", rounds=2), WALL, quiet(9))
    table = begin(cards, "Alessa", "Dorn", where=lambda table: bool(table.plot.allies))
    assert AllyJoined("Scout") in table.events
    assert attempt(table, "Alessa", "Wall").chance == Fraction(3, 4)
    assert attempt(table, "Dorn", "Wall").modifiers == (Modifier("Scout", 1),)
    assert [AllyLeft("Scout") in table.next_round() for _ in range(2)] == [False, True]


def test_an_ally_with_a_challenge_helps_only_once_won_over():
    guide = ally("Guide", "Counts as a Superior Rogue", challenge="Charmer 3", uses=1)
    table = begin(deck(guide, WALL), "Alessa", "Dorn", dice={"Dorn": (1,)})
    assert attempt(table, "Dorn", "Wall").bonus == 0
    table.face("Alessa", "Guide")
    assert attempt(table, "Dorn", "Wall").bonuses == (Bonus("Rogue", 4, "Guide"),)
    assert attempt(table, "Alessa", "Wall").uses == ()
    table.face("Dorn", "Wall")
    assert attempt(table, "Dorn", "Wall").bonus == 0
    assert AllyLeft("Guide") in table.next_round()


def test_dropping_a_card_gives_the_allys_use_back():
    table = begin(
        deck(ally("Scout", "Advantage", uses=1), WALL | {"challenge": "Rogue 10"}), "Alessa", "Dorn"
    )
    assert of(Faced, table.face("Alessa", "Wall"))[0].outcome == "open"
    table.play(ANA, Drop("Wall"))
    assert table.plot.allies[0].uses == 1
    table.play(ANA, Drop("Scout"))
    assert table.plot.allies == []


def test_an_allys_action_runs_out():
    table = begin(deck(ally("Banker", action="Free action: Gain Wealth", uses=1)), "Alessa", "Dorn")
    table.use("Dorn", "Banker")
    assert (table["Dorn"].wealth, offers(table.game, table["Alessa"])) == (1, [])


def test_a_rival_alters_obstacles_until_it_is_overcome():
    table = begin(deck(BARON, WALL), "Alessa", "Dorn")
    standing = as_it_stands(table.game, table.slot("Wall"))
    assert rules_text.challenge_text(standing.challenge) == "Rogue 9"
    assert effects_text(standing.consequences).endswith("Wound; Every Character gains 1 Wealth")
    altered = attempt(table, "Alessa", "Wall")
    assert (altered.chance, altered.shifts) == (Fraction(1, 3), (Shifted("Baron", 1),))
    assert attempt(table, "Dorn", "Baron").threshold == 5
    table.face("Dorn", "Baron")
    assert attempt(table, "Alessa", "Wall").chance == Fraction(1, 2)


def test_a_rival_stays_adds_its_consequences_and_is_no_setback():
    table = begin(deck(BARON, WALL, SAFE, goal=quest()), "Alessa", "Dorn", where=showing("Baron", "Wall"))
    table.next_round()
    assert (table.plot.setbacks, table["Dorn"].wealth, table.cards[0]) == (1, 1, "Baron")
