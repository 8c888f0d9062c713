"""Nothing that a deck or a player piles up grows past its limit, and the table is told."""

from dataclasses import replace

import pytest

from talekeeper.engine import limits, referee
from talekeeper.engine.autopilot import Sensible, step_budget
from talekeeper.engine.events import AllyLeft, Befell, Changed, Dropped, Faced, Revealed
from talekeeper.engine.formats import DECK
from talekeeper.engine.moves import (
    Actor,
    Challenge,
    Draw,
    Drop,
    Face,
    Give,
    Join,
    Leave,
    SetRules,
    Side,
    Skip,
    Start,
    Use,
)
from talekeeper.engine.plot import ongoing_rules, pile, rounds
from talekeeper.engine.plot.offers import offers
from talekeeper.engine.plot.options import yet_to_act
from talekeeper.engine.sheets import Sheet
from talekeeper.library import stored_form
from talekeeper.library.builder import build_deck
from talekeeper.library.builtin import builtin_decks, for_play
from talekeeper.library.oversize import fitted
from talekeeper.library.stored_form import playable_of
from tests.engine.tables import ANA, BEN, Table, ally, deck, event, obstacle, of, opportunity, quest, rival

X = {"name": "X", "price": 0, "ability": "Advantage (20 uses)"}
CLIMB = Challenge(Side("Someone"), "sometimes")


def times(sentence, count):
    return "; ".join([sentence] * count)


def playing(cards, rounds=1, goal=None, left_out=()):
    table = Table(cards)
    table.play(ANA, Start("Test", goal))
    table.play(ANA, SetRules(left_out=left_out))
    table.join(ANA, "Alessa")
    table.join(BEN, "Dorn")
    for _ in range(rounds):
        next_round(table)
    return table


def next_round(table):
    while yet_to_act(table.game):
        table.play(ANA, Skip())
    return table.play(ANA, Draw(table.plot.round, confirmed=True))


def told(events):
    texts = [getattr(one.effect, "text", "") for one in of(Befell, events)]
    return [limit for text in texts for limit, notice in limits.NOTICES.items() if notice == text]


def test_gear_stops_at_its_limit_whether_given_bought_or_handed_over():
    rain = event("Rain", times('Every Character gains "X"', 10), copies=10)
    table = playing(deck(rain, opportunity("Shop", wares="X", stays=True), equipment=[X]), 12)
    alessa, dorn = table["Alessa"], table["Dorn"]
    assert len(alessa.gear) == len(dorn.gear) == limits.MAX_GEAR
    assert told(next_round(table)) == ["gear"]
    assert table.refusal(ANA, Give(alessa.id, dorn.id, gear=alessa.gear[-1].id)) == "hands_full"
    assert table.refusal(ANA, Use(alessa.id, offers(table.game, alessa)[0].key)) == "hands_full"


@pytest.mark.parametrize(
    ("gain", "limit", "most"),
    [("20 Wealth", "wealth", limits.MAX_WEALTH), ("20 Wounds", "wounds", limits.MAX_WOUNDS)],
)
def test_counters_stop_at_their_limit(gain, limit, most):
    table = playing(deck(event("Rain", times(f"Every Character gains {gain}", 8), copies=4)), 4)
    assert getattr(table["Dorn"], limit) == most
    assert told(next_round(table)) == [limit]


def test_lasting_effects_and_dice_stop_at_their_limits():
    curse = event("Curse", times("Every Character has 5 Disadvantages for 20 rounds", 4), copies=9)
    table = playing(deck(curse, obstacle("Wall", "Rogue 6", stays=True)), 10)
    assert len(table.plot.lasting) == limits.MAX_LASTING
    assert "lasting" in told(table.events)
    [faced] = of(Faced, table.play(ANA, Face(table["Alessa"].id, table.slot("Wall").id)))
    assert len(faced.roll.throws[0]) == 1 + limits.MAX_EDGE
    assert "limit" in faced.roll.attempt.modifiers[-1].source


def test_a_round_end_does_a_bounded_amount_and_as_it_was_forecast():
    costs = "Every Character gains 1 Wealth" + ", 1 Wealth" * 12 + "; Every Character loses all Wealth"
    table = playing(deck(obstacle("Wall", "Rogue 9", stays=True, consequences=costs, copies=20)), 10)
    forecast = of(Changed, rounds.forecast(table.game).events)
    events = next_round(table)
    assert of(Changed, events) == forecast
    assert limits.MAX_CHANGES / 2 < sum(len(one.changes) for one in forecast) < limits.MAX_CHANGES + 30
    assert told(events) == ["effects"]


def test_the_queue_is_bounded():
    text = "Reveal 3 more cards; " + times("A Character gains Wealth", 10)
    table = playing(deck(event("Rain", text, copies=20)))
    assert len(table.plot.queue) == limits.MAX_QUEUE - 1  # The first, which reveals, is done.
    assert told(table.events) == ["effects"]


def test_the_first_ally_makes_way():
    table = playing(deck(*(ally(f"Friend {n}", "Advantage", rounds=20) for n in range(20))), 6)
    first = [slot.card for slot in table.plot.allies[:2]]
    assert [one.card for one in of(AllyLeft, next_round(table))] == first
    assert len(table.plot.allies) == limits.MAX_ALLIES


def test_rules_without_room_wait_for_it():
    table = playing(deck(rival("Foe", "Rogue 9", times("Obstacles have +1 Threshold", 8), copies=4)), 2)
    assert ongoing_rules.in_force(table.game) == table.plot.table[:3]
    assert told(table.events) == ["rules"]


def test_free_actions_run_out():
    caller = event("Call", "Reveal 3 more cards", copies=8)
    table = playing(
        deck(caller, opportunity("Well", action="Free action: Gain Wealth", stays=True, copies=10)), 5
    )
    alessa = table["Alessa"]
    keys = [offer.key for offer in offers(table.game, alessa)]
    for key in keys[: limits.MAX_FREE_ACTIONS]:
        table.play(ANA, Use(alessa.id, key))
    assert table.refusal(ANA, Use(alessa.id, keys[-1])) == "used"


def test_passing_used_gear_back_and_forth_piles_nothing_up():
    wand = X | {"ability": "Free action: Gain Wealth"}
    table = playing(deck(event("Rain", 'Every Character gains "X"'), equipment=[wand]))
    alessa, dorn, gear = table["Alessa"].id, table["Dorn"].id, table["Alessa"].gear[-1].id
    table.play(ANA, Use(alessa, f"g{gear}"))
    for _ in range(5):
        table.play(ANA, Give(alessa, dorn, gear=gear))
        table.play(ANA, Give(dorn, alessa, gear=gear))
    assert table["Alessa"].freely_used == table["Dorn"].freely_used == [f"g{gear}"]


def test_a_full_story_still_takes_a_moderator_and_the_x_card():
    table = Table()
    for user in range(2, limits.MAX_SEATS + 1):
        referee.play(table.game, Actor(user, "Guest"), CLIMB)
    assert len(table.game.story.results) == limits.MAX_OPEN_RESULTS
    assert table.refusal(Actor(999, "Late"), CLIMB) == "no_seat"
    assert of(Dropped, table.play(Actor(999, "Late"), Drop("Quiet")))
    assert table.play(Actor(998, "Mod", moderator=True), CLIMB)


def test_one_player_cannot_fill_the_cast_and_nobody_can_pass_it():
    table = Table()
    for number in range(limits.MAX_CAST):
        actor = Actor(1 + number // limits.MAX_CAST_OF_A_PLAYER, "Guest")
        referee.play(table.game, actor, Join(Sheet(f"Hero {number}")))
        referee.play(table.game, actor, Leave())
        if number + 1 == limits.MAX_CAST_OF_A_PLAYER:
            assert table.refusal(actor, Join()) == "cast_full"
    assert table.refusal(Actor(99, "Late"), Join()) == "cast_full"
    assert table["Hero 0"].status == "replaced"


def test_too_many_tags_are_refused():
    tags = tuple(f"T{n}" for n in range(limits.MAX_LEFT_OUT + 1))
    assert Table().refusal(ANA, SetRules(left_out=tags)) == "too_many"


def test_a_long_chain_of_barred_cards_still_brings_its_keystone_in():
    links = [event(f"E{n}", f'Shuffle in "E{n + 1}"', aside=n > 0, tags="Gore") for n in range(600)]
    key = obstacle("E600", "Rogue 5", keystone=True, aside=True)
    other = obstacle("Other", "Rogue 5", keystone=True)
    cards = deck(*links, key, other, obstacle("Wall", "Rogue 5"), goal=quest(keystones=2))
    assert playing(cards, goal="Quest", left_out=("gore",)).plot.aside == []


def test_autopilot_finishes_the_round_once_its_planning_is_spent(monkeypatch):
    monkeypatch.setattr(step_budget, "MAX_PLANNING", 0)
    table = playing(deck(obstacle("Lock", "Rogue 5"), obstacle("Brute", "Fighter 5")))
    policy, everyone = Sensible(table.game.deck), [one.id for one in table.game.party]
    while turn := policy.character_move(table.game, everyone):
        table.play(*turn)
    faced = {table.game.character(one.roll.character).name: one.roll.card for one in of(Faced, table.events)}
    assert faced == {"Alessa": "Lock", "Dorn": "Brute"}


def test_an_oversized_deck_loads_with_warnings_and_is_fitted_for_play():
    keys = [obstacle(f"K{n}", "Rogue 5", keystone=True, goal="Quest", copies=20) for n in range(300)]
    steps = [obstacle(f"S{n}", "Rogue 5", keystone=True, goal="List", tags="Gore") for n in range(300)]
    goals = [quest(), {"name": "List", "kind": "streamlined"}]
    built = build_deck({"name": "Big", "cards": [*keys, *steps, obstacle("Wall", "Rogue 5")], "goals": goals})
    assert len(built.warnings) == 3
    cards = replace(playable_of((), [built.deck]).deck, characters=deck().characters)
    assert len(cards.pool("Quest")) <= limits.MAX_POOL
    assert playing(cards, goal="Quest").plot.needed == limits.MAX_KEYSTONES
    granted = playing(cards, goal="List", left_out=("Gore",)).plot.keystones
    assert (len(granted), granted[-1].card) == (limits.MAX_KEYSTONES, "S299")


@pytest.mark.parametrize("key", builtin_decks())
def test_built_in_decks_fit_and_are_stored_as_one_call_would(key):
    cards = for_play([builtin_decks()[key]])
    assert fitted(cards) == cards
    assert stored_form.dump(cards) == DECK.dump_json(cards)
    assert stored_form.parse(DECK.dump_json(cards).decode()) == cards


def test_only_the_newest_of_the_departed_keep_their_equipment():
    table = playing(deck(event("Rain", 'Every Character gains "X"'), equipment=[X]))
    guests = [Actor(100 + number, f"Guest {number}") for number in range(limits.MAX_GEAR_KEEPERS + 1)]
    for guest in guests:
        table.play(guest, Join(Sheet(guest.name)))
        next_round(table)
        table.play(guest, Leave())
        next_round(table)
    assert [bool(table[one.name].gear) for one in guests] == [False] + [True] * limits.MAX_GEAR_KEEPERS


def test_events_cannot_reveal_allies_without_end():
    caller = event("Call", times("Reveal 3 more cards", 12), copies=10)
    table = playing(deck(caller, *(ally(f"Friend {n}", "Advantage", copies=20) for n in range(5))), 0)
    revealed = [len(of(Revealed, next_round(table))) for _ in range(10)]
    assert pile.MAX_TABLE <= max(revealed) <= 2 + limits.MAX_REVEALS
