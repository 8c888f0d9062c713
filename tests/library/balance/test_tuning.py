"""Tuning, on decks so small that a game takes a few milliseconds."""

from dataclasses import replace

import pytest
from typer.testing import CliRunner

from talekeeper.cli.app import app
from talekeeper.engine.plot.cards import Deck, Goal
from talekeeper.engine.refusal import Refusal
from talekeeper.library.balance.simulation import playtest, simulate
from talekeeper.library.balance.tuning import jobs, tuner
from talekeeper.library.balance.tuning.goal_limits import GoalLimits, with_limits
from talekeeper.library.balance.tuning.trials import OUT_OF_TIME, Simulator
from talekeeper.library.builder import build_deck
from talekeeper.library.builtin import builtin_decks, for_play
from talekeeper.library.exporter import to_toml
from talekeeper.library.reader import read_deck
from talekeeper.library.stored_form import pack, parse
from tests.library.balance.tunable import DOOM, few_parties, road

pytestmark = pytest.mark.usefixtures(few_parties.__name__)

WINDFALL = {"name": "Windfall", "kind": "event", "effect": "Every Character gains 1 Wealth", "copies": 4}


async def tuned(data, only=None, **options):
    deck, shares = build_deck(data).deck, []

    async def note(progress):
        shares.append(progress.share)

    result = await tuner.tune(pack(deck).body, tuner.goals_to_tune(deck, only), note, **options)
    assert shares == sorted(shares) and shares[-1] <= 1
    return result


def win_rates(result):
    test = playtest(parse(result.deck.body), parties=tuner.PARTIES, games=150)
    return [one.win_rate for one in simulate(test).results]


@pytest.mark.parametrize("limits", [GoalLimits(8, 3), GoalLimits(None, 4), GoalLimits(2, None)])
def test_a_game_in_overtime_says_truly_how_its_own_limits_would_have_ended_it(limits):
    deck = for_play([builtin_decks()["city"]])
    deck = replace(deck, goals=(replace(deck.goals[0], rounds=(), setbacks=()),))
    simulator = Simulator(deck, deck.goals[0].name, 2, seconds=600)
    real, past = (
        simulator.play(simulator.trial(limits, overtime=overtime), 12, "same") for overtime in (False, True)
    )
    assert past.win_rate == real.win_rate < 1
    assert not real.finishes - past.finishes


@pytest.mark.parametrize("limits", [{"rounds": 2, "setbacks": 1}, {"rounds": 40, "setbacks": 40}, {}])
async def test_limits_alone_are_changed_where_they_are_enough(limits):
    result = await tuned(road(**limits))
    assert result.changed and not result.cards and not result.goals[0].missed
    assert all(0.45 <= rate <= 0.85 for rate in win_rates(result))


@pytest.mark.parametrize("threshold", [4, 12])
async def test_thresholds_move_when_no_limits_will_do(threshold):
    result = await tuned(road(threshold, keystone=threshold, rounds=8, setbacks=4))
    assert result.cards[0].was == f"Rogue {threshold}" != result.cards[0].now
    assert all(0.45 <= rate <= 0.85 for rate in win_rates(result))


async def test_a_tuned_deck_is_left_alone():
    first = parse((await tuned(road())).deck.body)
    again = await tuner.tune(pack(first).body, list(first.goals), lambda _: tuner.run_here(int, ()))
    assert not again.changed and "already wins 50–80%" in again.goals[0].verdict


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (road(keystone=30), "Nobody can beat Gate."),
        (road(more=[DOOM]), "lost outright to Flood."),
        (road(more=[WINDFALL], obstacles=0, keystone=None), "No roll is needed to win Gate."),
    ],
)
async def test_the_cards_at_fault_are_named_and_nothing_is_changed_in_vain(data, words):
    result = await tuned(data | {"goals": [data["goals"][0] | {"rounds": 8, "setbacks": 4}]})
    assert words in " ".join(result.goals[0].faults)
    assert result.goals[0].missed and not result.changed


async def test_other_goals_are_left_alone_and_told_of():
    data = road(4, rounds=8, setbacks=4)
    data["goals"].append(data["goals"][0] | {"name": "Back Again"})
    result = await tuned(data, "there")
    assert parse(result.deck.body).goal["Back Again"].setbacks == (4,)
    assert result.caveats == ["Those cards also come up in Back Again, so tune that next."]


async def test_running_out_of_time_keeps_the_goals_that_are_done():
    data = road()
    data["goals"].append(data["goals"][0] | {"name": "Back Again"})

    async def run(job, arguments):
        if job is jobs.play and arguments[1] == "Back Again":
            arguments = (*arguments[:3], 0, *arguments[4:])
        return job(*arguments)

    result = await tuned(data, run=run)
    assert result.changed and result.unreached == ("Back Again",)
    with pytest.raises(Refusal) as refused:
        await tuned(data, seconds=0)
    assert refused.value.code == OUT_OF_TIME


def test_larger_parties_keep_their_lead():
    deck = Deck(
        "Test", goals=(goal := Goal("There", "random", rounds=(9,), setbacks=(4, 4, 4, 4, 4, 5, 6, 8)),)
    )
    changed = with_limits(deck, "There", {size: GoalLimits(9, size + 3) for size in range(1, 7)})
    assert changed.goals == (replace(goal, setbacks=(4, 5, 6, 7, 8, 9, 10, 12)),)


def terminal(tmp_path, data, *options):
    (tmp_path / "deck.toml").write_bytes(to_toml(build_deck(data).deck))
    return CliRunner().invoke(app, ["deck", "tune", str(tmp_path / "deck.toml"), *map(str, options)])


@pytest.mark.parametrize("name", ["out.CSV", "out.json"])
def test_the_terminal_writes_a_deck_that_comes_near_the_target(tmp_path, name):
    result = terminal(tmp_path, road(), "--target", "30%", "--output", tmp_path / name)
    assert result.exit_code == 0 and "now wins 20–40%" in result.output and "none → " in result.output
    deck = read_deck((tmp_path / name).read_bytes(), name).deck
    assert 0.15 <= simulate(playtest(deck, parties=[2], games=150)).results[0].win_rate <= 0.45


@pytest.mark.parametrize(
    ("data", "options", "words"),
    [
        (road(more=[DOOM], rounds=8, setbacks=4), [], "was not written"),
        (road(), ["--target", "0.6"], "whole percentage"),
        (road(), ["--goal", "Zzz"], "no Goal"),
        (road(), ["--output", "out.xlsx"], "must end in"),
        (road() | {"goals": [], "cards": [DOOM]}, [], "nothing to tune"),
    ],
)
def test_the_terminal_says_why_it_wrote_nothing(tmp_path, data, options, words):
    result = terminal(tmp_path, data, "--output", tmp_path / "out.toml", *options)
    assert result.exit_code and words in result.output and not (tmp_path / "out.toml").exists()
