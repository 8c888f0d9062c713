"""Random and Streamlined Goals: earning Keystones, winning and losing."""

import pytest

from talekeeper.engine.events import GoalDiscovered, Revealed, Stood
from talekeeper.engine.moves import Chapter, Draw, Leave
from tests.engine.tables import ANA, BEN, GUARDS, SAFE, begin, deck, obstacle, of, opportunity, quest, quiet

GEM = opportunity("Gem", "Rogue 1", keystone=True, goal="Quest")
OUTLAW = obstacle("Outlaw", "Rogue 1", tags="Outlaw", copies=9)


def step(name, **more):
    return opportunity(name, keystone=True, goal="Quest", **more)


def streamlined(*cards):
    return deck(*cards, goal=quest("streamlined"))


def earned(table):
    return [keystone.card for keystone in table.plot.keystones]


@pytest.mark.parametrize(("needed", "resolve"), [(1, 1), (4, 2), (5, 3), (7, 4)])
def test_resolve_starts_at_half_the_keystones_rounded_up(needed, resolve):
    table = begin(deck(GEM | {"copies": 8}, goal=quest(keystones=needed)), "Alessa")
    assert table["Alessa"].resolve == resolve


def test_a_goal_is_won_at_once_before_consequences():
    table = begin(deck(GEM, GUARDS, goal=quest(setbacks=1, rounds=1)), "Alessa", "Dorn")
    table.face("Alessa", "Gem")
    assert (table.outcome, of(Stood, table.events)) == ("victory", [])
    assert table.refusal(ANA, Chapter()) == "ended"


def test_a_missed_keystone_comes_round_again_and_a_won_one_does_not():
    table = begin(deck(GEM | {"copies": 2}, goal=quest()), "Alessa", "Dorn")
    table.face("Alessa", "Gem")
    assert of(Revealed, table.next_round()) == [Revealed("Gem")]


def test_a_goals_own_cards_are_only_in_its_games():
    other = {"name": "Other", "kind": "random"}
    cards = deck(GEM, GUARDS, SAFE | {"goal": "Other"}, goals=[quest(), other])
    assert sorted(begin(cards, "Alessa", "Dorn", "Sharaka").cards) == ["Gem", "Guards"]


@pytest.mark.parametrize(
    ("cards", "loss"),
    [
        (deck(GEM, goal=quest(rounds=2)), "rounds"),
        (deck(GEM, GUARDS, goal=quest(setbacks=2)), "setbacks"),
        (deck(GEM | {"consequences": "Add 2 Setbacks"}, goal=quest(setbacks=3)), "setbacks"),
    ],
)
def test_a_limit_loses_the_game_after_a_warning(cards, loss):
    table = begin(cards, "Alessa", "Dorn")
    table.next_round()
    table.all_pass()
    assert table.refusal(BEN, Draw()) == "loses"
    table.play(BEN, Draw(confirmed=True))
    assert (table.outcome, table.game.story.ending.loss, table.plot.round) == ("defeat", loss, 2)


def test_missing_a_keystone_loses_if_the_card_says_so():
    table = begin(deck(GEM | {"consequences": "The Goal is lost"}, goal=quest()), "Alessa")
    table.next_round()
    assert (table.outcome, table.game.story.ending.card) == ("defeat", "Gem")


def test_with_no_goal_nothing_is_won_or_lost():
    table = begin(
        deck(SAFE | {"challenge": "Rogue 1"}, GUARDS | {"consequences": "The Goal is lost"}), "Alessa", "Dorn"
    )
    table.face("Alessa", "Safe")
    table.next_round()
    assert (table.outcome, earned(table), table.plot.setbacks, table["Alessa"].wealth) == (None, [], 0, 1)


@pytest.mark.parametrize(("size", "numbers"), [(1, (1, 9, 3)), (2, (2, 7, 5)), (3, (2, 7, 5))])
def test_a_goals_numbers_follow_the_partys_size(size, numbers):
    cards = deck(GEM | {"copies": 2}, goal=quest(keystones=[1, 2], rounds=[9, 7], setbacks=[3, 5]))
    plot = begin(cards, *["Alessa", "Dorn", "Sharaka"][:size]).plot
    assert (plot.needed, plot.round_limit, plot.setback_limit) == numbers


def test_leaving_never_loses_the_game_by_itself():
    table = begin(deck(GEM, GUARDS, goal=quest(rounds=[1, 9], setbacks=[1, 9])), "Alessa", "Dorn")
    table.play(BEN, Leave())
    table.next_round()
    assert (table.outcome, table.plot.round_limit, table.plot.setback_limit) == (None, 3, 3)


@pytest.mark.parametrize("die", range(1, 5))
def test_spread_keystones_come_up_evenly_and_stay(die):
    cards = deck(GEM | {"copies": 3}, quiet(20), goal=quest(rounds=9, spread=True, stay=True))
    table, showing = begin(cards, "Alessa", dice={"Alessa": (die,)}), []
    for _ in range(9):
        showing.append(table.cards.count("Gem"))
        table.next_round()
    assert showing[2::3] == [1, 2, 3]


def test_a_secret_goal_is_drawn_at_random_and_discovered_with_a_keystone():
    goals = [quest(), {"name": "Other", "kind": "random"}]
    cards = deck(opportunity("Gem", "Rogue 1", keystone=True, copies=2), goals=goals)
    table = begin(cards, "Alessa", secret=True, where=lambda table: table.plot.goal == "Other")
    assert table.plot.secret
    assert of(GoalDiscovered, table.face("Alessa", "Gem"))
    assert not table.plot.secret


def test_only_the_active_streamlined_keystone_counts():
    cards = streamlined(
        step("One", challenge="Rogue 1"), step("Two", challenge="Rogue 1"), SAFE | {"challenge": "Rogue 1"}
    )
    table = begin(cards, "Alessa", "Dorn")
    assert table.cards == ["One", "Safe"]
    table.face("Alessa", "Safe")
    table.face("Dorn", "One")
    assert (earned(table), table.cards) == (["One"], ["Two"])
    table.next_round()
    table.face("Alessa", "Two")
    assert table.outcome == "victory"


def test_a_condition_counts_nothing_done_before_it_is_active():
    hunt = step("Hunt", condition="Overcome 2 Outlaw cards")
    table = begin(streamlined(step("One", challenge="Rogue 1"), hunt, OUTLAW), "Alessa", "Dorn", "Sharaka")
    table.face("Alessa", "Outlaw")
    table.face("Dorn", "One")
    table.face("Sharaka", "Outlaw")
    assert (table.outcome, table.slot("Hunt").progress) == (None, 1)
    table.next_round()
    table.face("Alessa", "Outlaw")
    assert table.outcome == "victory"


@pytest.mark.parametrize("aside", [False, True])
def test_a_named_card_is_dealt_each_round_until_it_is_overcome(aside):
    others = [obstacle(f"Other {n}", "Rogue 1") for n in range(30)]
    chief = obstacle("Chief", "Rogue 1", aside=aside)
    table = begin(
        deck(step("Hunt", condition="Overcome Chief"), chief, *others, goal=quest("streamlined")),
        "Alessa",
        "Dorn",
    )
    (other,) = set(table.cards) - {"Hunt", "Chief"}
    table.face("Alessa", other)
    assert table.outcome is None
    table.next_round()
    table.face("Alessa", "Chief")
    assert table.outcome == "victory"


def test_a_keystone_may_be_paid_for():
    table = begin(streamlined(step("Toll", condition="Pay 3 Wealth")), "Alessa")
    table.adjust("Alessa", wealth=2)
    assert table.refusal(ANA, table.using("Alessa", "Toll")) == "too_poor"
    table.adjust("Alessa", wealth=4)
    table.use("Alessa", "Toll")
    assert (table.outcome, table["Alessa"].wealth) == ("victory", 1)


def test_only_whole_rounds_count_towards_lasting_and_the_last_may_win():
    steps = step("One", challenge="Rogue 1"), step("Siege", condition="Last 2 rounds")
    table = begin(deck(*steps, goal=quest("streamlined", rounds=3)), "Alessa")
    table.face("Alessa", "One")
    outcomes = [(table.next_round(), table.outcome)[1] for _ in range(3)]
    assert outcomes == [None, None, "victory"]


def test_a_perk_from_a_keystone_met_at_the_rounds_end_runs_its_full_time():
    dawn = step("Dawn", challenge="Rogue 9", effect="Every Character has an Advantage for 2 rounds")
    table = begin(streamlined(step("Siege", condition="Last 1 round"), dawn), "Alessa")
    held = [(table.next_round(), len(table.plot.lasting))[1] for _ in range(3)]
    assert held == [1, 1, 0]


def test_a_keystone_shuffles_cards_in_as_it_becomes_active():
    ambush = step("Ambush", challenge="Rogue 9", effect='Shuffle in "Outlaw" within 1 round')
    cards = streamlined(
        step("One", challenge="Rogue 1"), ambush, OUTLAW | {"aside": True, "copies": 1}, quiet(2)
    )
    table = begin(cards, "Alessa")
    for _ in range(4):
        table.next_round()
    assert Revealed("Outlaw") not in table.events
    table.face("Alessa", "One")
    assert Revealed("Outlaw") in table.next_round()
