"""`talekeeper plot`."""

import json
import re

import pytest
from typer.testing import CliRunner

from talekeeper.cli.app import app


def plot(*arguments):
    return CliRunner().invoke(app, ["plot", *arguments])


def test_a_plot_needs_no_arguments_and_says_how_to_get_it_again():
    first = plot()
    seed = re.search(r"--seed (\d+)", first.stderr)[1]
    again = plot("--seed", seed)
    assert (first.exit_code, again.stdout, again.stderr) == (0, first.stdout, "")
    assert 120 <= len(first.stdout.split()) <= 300


def test_the_json_has_the_same_outline_in_parts():
    arguments = "city", "--goal", "lease", "--seed", "4"
    told = json.loads(plot(*arguments, "--json").stdout)
    assert (told["deck"], told["goal"], told["seed"]) == ("Saint Ebb", "The Stolen Lease", 4)
    assert told["text"] == plot(*arguments).stdout.strip()
    parts = [told["premise"], told["choice"]["text"], *(one["text"] for one in told["beats"]), told["ending"]]
    assert all(one and one in told["text"] for one in parts)


def test_a_goal_of_ones_own_is_plotted():
    assert plot("--own-goal", "win the bake-off", "--seed", "1").stdout.startswith("Win the bake-off\n")
    assert plot("--own-goal", "win", "--goal", "lease").exit_code == 2


def test_a_deck_file_is_plotted(tmp_path):
    file = tmp_path / "mine.csv"
    file.write_text("name,kind,challenge,keystone,text\nThe Key,Opportunity,Rogue 3,yes,A key glints.\n")
    assert "A key glints." in plot(str(file), "--seed", "1").stdout


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["prompts"], "has no Goal"),
        (["citty"], "Did you mean city?"),
        (["--goal", "nothing"], "no Goal called"),
    ],
)
def test_what_cannot_be_plotted_is_named(arguments, said):
    result = plot(*arguments)
    assert (result.exit_code, result.stdout) == (1, "") and said in result.stderr
