"""Playtests, their reports and the command that prints them."""

import json
from dataclasses import replace

import pytest
import typer
from typer.testing import CliRunner

from talekeeper.cli import simulate_command as command
from talekeeper.engine.refusal import Refusal
from talekeeper.library.balance.chart import chart
from talekeeper.library.balance.one_game import MAX_ROUNDS, draw_party
from talekeeper.library.balance.report import Deadly, wilson
from talekeeper.library.balance.simulation import playtest, simulate
from tests.engine.everything import DECK
from tests.engine.tables import GUARDS, SAFE, deck, obstacle, opportunity, quest

WALL = obstacle("Wall", "Mystic 12")
VAULT = opportunity("Vault", "Mystic 12", keystone=True)
PNG = b"\x89PNG"


def report_on(cards, **asked):
    return simulate(playtest(cards, **{"parties": [2], "games": 10} | asked))


def test_the_seed_alone_decides_a_result():
    whole = report_on(DECK, parties=[1, 2])
    assert report_on(DECK, parties=[2, 1]) == whole
    assert report_on(DECK, goal="trail").results == (whole.results[-1],)
    assert report_on(DECK, parties=[1, 2], seed=1).results != whole.results


def test_a_rival_player_costs_the_party_games():
    alone, against = (report_on(DECK, rival=rival, games=30) for rival in (False, True))
    assert sum(one.wins for one in against.results) < sum(one.wins for one in alone.results)
    with pytest.raises(Refusal, match="no schemes"):
        playtest(deck(SAFE, goal=quest()), rival=True)


def test_sensible_play_beats_random_play():
    sensible, random = (report_on(DECK, policy=name, games=20) for name in ("sensible", "random"))
    assert sum(one.wins for one in sensible.results) > sum(one.wins for one in random.results) + 12


@pytest.mark.parametrize(
    ("limits", "wall", "loss"),
    [
        ({"setbacks": 3}, WALL, "setbacks"),
        ({"rounds": 3}, WALL, "rounds"),
        ({}, WALL | {"consequences": "The Goal is lost"}, "card"),
        ({}, WALL, "unfinished"),
    ],
)
def test_says_how_games_were_lost_and_to_what(limits, wall, loss):
    (result,) = report_on(deck(wall, VAULT, goal=quest(keystones=1, **limits)), games=2).results
    assert (result.win_rate, result.losses) == (0, {loss: 2})
    assert result.deadliest == (Deadly("Wall", 1.0),)
    assert result.mean_rounds == {"card": 1, "unfinished": MAX_ROUNDS}.get(loss, 3)


def test_free_actions_that_feed_each_other_do_not_hang_a_playtest():
    lamp = {"name": "Lamp", "price": 0, "ability": 'Free action: Gain "Lamp" and gain Wealth (1 use)'}
    cave = opportunity("Cave", reward='Gain "Lamp"')
    cards = deck(cave, VAULT, goal=quest(keystones=1, rounds=5), equipment=[lamp])
    assert report_on(cards, games=1).results[0].losses == {"rounds": 1}


def test_names_the_cards_that_nobody_can_beat():
    judge, trail = obstacle("Judge", "Mystic 12", corrupt=True), obstacle("Track", "Fighter+Investigator 12")
    cards = deck(WALL, GUARDS, SAFE, judge, trail, goal=quest(keystones=1))
    assert report_on(cards, games=1).goals[0].unbeatable == ("Wall",)


def test_stock_characters_only_fill_a_party_up():
    ready_made = {sheet.name for sheet in DECK.characters}
    assert {sheet.name for sheet in draw_party(DECK, 3, "0")} < ready_made
    eight = {sheet.name for sheet in draw_party(DECK, 8, "0")}
    assert len(eight) == 8
    assert ready_made < eight
    assert len({draw_party(replace(DECK, characters=()), 1, str(seed))[0].name for seed in range(40)}) == 5


def test_running_out_of_time_leaves_equal_samples():
    report = simulate(playtest(DECK, parties=[1, 2]), seconds=0)
    assert report.cut_short
    assert [result.games for result in report.results] == [1] * 6


@pytest.mark.parametrize(
    ("cards", "asked", "words"),
    [
        (deck(GUARDS), {}, "has no Goal, so it plays open-ended"),
        (DECK, {"goal": "Hiest"}, "Did you mean Heist?"),
        (DECK, {"parties": [9]}, "from 1 to 8"),
        (DECK, {"games": 0}, "at least 1 game"),
    ],
)
def test_refuses_what_it_cannot_play(cards, asked, words):
    with pytest.raises(Refusal) as refused:
        playtest(cards, **asked)
    assert words in refused.value.message


def test_wilson_intervals():
    assert wilson(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert wilson(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)


@pytest.mark.filterwarnings("error")
def test_the_chart_takes_any_name_as_text():
    cards = deck(GUARDS, SAFE, goal=quest(keystones=1, name=r"$\nonsense{$ 物語"), name="$^^$")
    assert chart(report_on(cards, games=2)).startswith(PNG)


def run_command(tmp_path, *arguments):
    path = tmp_path / "little.toml"
    path.write_text(
        'name = "Little [/x]"\n'
        'goals = [{name = "Quest", kind = "random", keystones = 1, rounds = 2}]\n'
        'cards = [{name = "Safe", kind = "opportunity", challenge = "Rogue 6", keystone = true},\n'
        '  {name = "Wall", kind = "obstacle", challenge = "Mystic 12"}]\n'
    )
    app = typer.Typer()
    app.command()(command.simulate)
    return CliRunner().invoke(app, [str(path), "--games", "3", *arguments])


def test_the_command_prints_json_for_parties_of_one_to_six(tmp_path):
    results = json.loads(run_command(tmp_path, "--json").stdout)["results"]
    assert [(one["goal"], one["party"]) for one in results] == [("Quest", size) for size in range(1, 7)]
    assert all(0 <= one["win_rate"] <= 1 <= one["mean_rounds"] <= 2 for one in results)


def test_the_command_prints_a_table_and_saves_a_chart(tmp_path):
    ran = run_command(tmp_path, "--party", "2", "--policy", "random", "--chart", str(tmp_path / "chart.png"))
    assert "Little [/x]: random play, 3 games a row" in ran.stdout
    assert "Nobody can beat: Wall" in ran.stdout
    assert (tmp_path / "chart.png").read_bytes().startswith(PNG)


def test_the_command_explains_a_refusal(tmp_path):
    ran = run_command(tmp_path, "--goal", "Something else")
    assert (ran.exit_code, ran.stdout) == (1, "")
    assert "Pick Quest." in ran.stderr
