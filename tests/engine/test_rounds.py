"""A round: revealing, Events, Consequences and who takes them, and clearing the table."""

import pytest

from talekeeper.engine import referee
from talekeeper.engine.events import Changed, Dealt, Revealed, Stood
from talekeeper.engine.moves import Act, Discard, Draw, Skip, Volunteer
from talekeeper.engine.plot import rounds
from talekeeper.engine.plot.attempts import attempts
from talekeeper.engine.plot.pile import MAX_TABLE
from tests.engine.tables import (
    ANA,
    BEN,
    CY,
    GUARDS,
    RIDDER,
    SAFE,
    Table,
    begin,
    deck,
    event,
    obstacle,
    of,
    opportunity,
    quiet,
)

ROCKFALL = event("Rockfall", "Every Character gains a Wound")


def edge(table, name):
    return attempts(table.game, table[name], deck(SAFE).cards[0])[0].edge


def state(character):
    return character.resolve, character.wealth, character.wounds, character.exhausted


@pytest.mark.parametrize("size", [1, 2, 4])
def test_one_card_is_revealed_per_character(size):
    table = begin(deck(quiet(9)), *["Alessa", "Dorn", "Sharaka", "Donagut"][:size])
    assert len(table.cards) == size
    assert {state(one) for one in table.game.party} == {(3, 0, 0, False)}


def test_an_event_applies_at_once_and_only_once():
    table = begin(deck(ROCKFALL | {"stays": True}), "Alessa", "Dorn")
    assert [one.wounds for one in table.game.party] == [1, 1]
    table.next_round()
    assert [one.wounds for one in table.game.party] == [1, 1]


def test_a_lasting_event_holds_for_its_stated_time():
    cards = deck(event("Fog", "Every Character has a Disadvantage for 2 rounds"), quiet(5))
    table, seen = begin(cards, "Alessa", where=lambda table: table.cards == ["Fog"]), []
    for _ in range(3):
        seen.append(("Fog" in table.cards, edge(table, "Alessa")))
        table.next_round()
    assert seen == [(True, -1), (True, -1), (False, 0)]


def test_a_lasting_consequence_starts_with_the_next_round():
    cards = deck(
        obstacle("Mud", "Rogue 9", consequences="A Character has a Disadvantage for 1 round"), quiet(5)
    )
    table = begin(cards, "Alessa", where=lambda table: table.cards == ["Mud"])
    table.next_round()
    assert edge(table, "Alessa") == -1
    table.next_round()
    assert edge(table, "Alessa") == 0


def test_cards_that_draw_more_cards_come_to_an_end():
    echoes = [event(name, "Reveal 3 more cards", copies=20) for name in ("Echo", "Answer")]
    assert len(begin(deck(*echoes), "Alessa").cards) == MAX_TABLE


def test_an_untried_obstacle_has_consequences_and_an_opportunity_has_none():
    table = begin(deck(GUARDS, SAFE), "Alessa", "Dorn")
    assert of(Stood, table.next_round()) == [Stood("Guards", setback=False)]
    assert sorted(one.resolve for one in table.game.party) == [2, 3]


@pytest.mark.parametrize(
    ("card", "before", "after"),
    [
        (GUARDS, {"resolve": 1}, (0, 0, 0, False)),
        (GUARDS, {"resolve": 0}, (0, 0, 0, True)),
        (GUARDS, {"resolve": 2, "exhausted": True}, (2, 0, 0, True)),
        (RIDDER, {"wealth": 4}, (0, 0, 1, False)),
        (RIDDER, {"resolve": 0}, (0, 0, 1, True)),
        (RIDDER, {"resolve": 2, "wealth": 1, "exhausted": True}, (2, 0, 1, True)),
        (GUARDS | {"consequences": "A Character loses 3 Wealth"}, {"wealth": 1}, (3, 0, 0, False)),
        (GUARDS | {"consequences": "A Character gains 3 Resolve"}, {"resolve": 2}, (3, 0, 0, False)),
    ],
)
def test_what_a_clause_does(card, before, after):
    table = begin(deck(card), "Alessa")
    table.adjust("Alessa", **before)
    table.next_round()
    assert state(table["Alessa"]) == after


def test_the_least_harmful_pick_is_preselected_and_takes_the_whole_clause():
    table = begin(deck(RIDDER), "Alessa", "Dorn")
    table.adjust("Alessa", wealth=5)
    table.adjust("Dorn", wealth=1)
    assert [choice.picked for choice in rounds.picks(table.game)] == [table["Dorn"].id]
    table.next_round()
    assert [state(one) for one in table.game.party] == [(3, 5, 0, False), (0, 0, 1, False)]


def test_an_eligible_player_may_volunteer_their_own_character():
    table = begin(deck(GUARDS), "Alessa", "Dorn", "Sharaka")
    table.adjust("Dorn", resolve=0)
    table.adjust("Sharaka", exhausted=True)
    [choice] = rounds.picks(table.game)
    assert table.refusal(CY, Volunteer(choice.key, table["Sharaka"].id)) == "ineligible"
    assert table.refusal(CY, Volunteer(choice.key, table["Dorn"].id)) == "not_yours"
    table.play(BEN, Volunteer(choice.key, table["Dorn"].id))
    table.next_round()
    assert (table["Alessa"].resolve, table["Dorn"].exhausted) == (3, True)


def test_an_events_pick_waits_for_a_volunteer_or_the_first_action():
    table = begin(deck(event("Snake", "A Character gains a Wound")), "Alessa", "Dorn")
    waiting, [choice] = table.game, rounds.picks(table.game)
    table.play(BEN, Volunteer(choice.key, table["Dorn"].id))
    assert [one.wounds for one in table.game.party] == [0, 1]
    table.game = waiting
    table.act("Dorn", "pass")
    assert [one.wounds for one in table.game.party] == [1, 0]


def test_accepting_the_picks_early_leaves_the_story_as_the_first_action_would():
    table = begin(deck(event("Snake", "A Character gains a Wound")), "Alessa", "Dorn")
    early, move = table.game.copy(), Act(table["Dorn"].id, "pass")
    events = referee.accept_picks(early)
    assert [one.source for one in of(Changed, events)] == ["Snake"]
    assert events + referee.play(early, BEN, move) == table.play(BEN, move)
    assert early.story == table.game.story


@pytest.mark.parametrize("order", [["Guards", "Ridder"], ["Ridder", "Guards"]])
def test_effects_apply_in_the_order_revealed(order):
    table = begin(deck(GUARDS, RIDDER), "Alessa", "Dorn", where=lambda table: table.cards == order)
    assert [one.source for one in of(Changed, table.next_round())] == order


def test_only_cards_that_say_so_stay_and_old_buttons_miss():
    table = begin(deck(GUARDS | {"stays": True}, SAFE), "Alessa", "Dorn")
    guards, old = table.slot("Guards"), table.facing("Alessa", "Safe")
    table.next_round()
    assert table.slot("Guards") == guards
    assert table.refusal(ANA, old) == "card_gone"
    assert table.refusal(ANA, Act(table["Alessa"].id, "pass", round=1)) == "stale"


def test_an_opportunity_with_no_challenge_is_simply_taken():
    table = begin(deck(opportunity("Purse", reward="Gain 2 Wealth")), "Alessa", "Dorn")
    table.use("Dorn", "Purse")
    assert ([one.wealth for one in table.game.party], table.cards) == ([0, 2], [])


def test_with_no_party_the_deck_is_dealt_through_and_then_rebuilt():
    table = Table(deck(*({"name": name, "kind": "prompt"} for name in "ABCDEF")))
    dealt = [of(Dealt, table.play(BEN, Draw()))[0].card for _ in range(12)]
    assert sorted(dealt[:6]) == sorted(dealt[6:]) == list("ABCDEF")
    assert dealt[:6] != dealt[6:]


def test_the_round_waits_for_those_who_can_act_until_the_host_skips_them():
    table = begin(deck(GUARDS), "Alessa", "Dorn")
    table.act("Alessa", "pass")
    assert table.refusal(ANA, Draw()) == "round_open"
    assert table.refusal(BEN, Skip()) == "not_host"
    table.play(ANA, Skip())
    assert table.refusal(CY, Draw()) == "not_joined"
    assert of(Revealed, table.play(BEN, Draw()))


@pytest.mark.parametrize("press", [Draw(), Draw(round=1)])
def test_two_presses_on_next_round_reveal_one(press):
    table = begin(deck(quiet(4)), "Alessa", "Dorn")
    table.all_pass()
    table.play(ANA, press)
    assert table.refusal(BEN, press) in ("stale", "just_drawn")
    assert table.plot.round == 2


@pytest.mark.parametrize(("discarded", "wounds"), [("Rockfall", 0), ("Guards", 1)])
def test_the_tutorial_discards_an_extra_card_before_events_apply(discarded, wounds):
    table = begin(deck(GUARDS, ROCKFALL), "Alessa", tutorial=True)
    assert (len(table.cards), table["Alessa"].wounds) == (2, 0)
    assert table.refusal(ANA, table.facing("Alessa", "Guards")) == "discarding"
    table.play(ANA, Discard(table.slot(discarded).id))
    assert (len(table.cards), table["Alessa"].wounds) == (1, wounds)
    assert table.refusal(ANA, Discard(table.plot.table[0].id)) == "stale"


def test_drawing_accepts_the_tutorials_preselected_discard():
    table = begin(deck(GUARDS, RIDDER), "Alessa", tutorial=True)
    table.play(ANA, Draw())
    assert (table.cards, table.plot.round) == (["Guards"], 1)
