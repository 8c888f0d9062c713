"""`talekeeper deck check` and `list`."""

import json

from typer.testing import CliRunner

from talekeeper.cli.app import app
from talekeeper.library.builtin import builtin_decks
from tests.library.files import SAMPLES


def deck(*arguments):
    return CliRunner().invoke(app, ["deck", *map(str, arguments)])


def test_check_prints_cards_goals_and_warnings():
    report = json.loads(deck("check", SAMPLES / "forum-post.txt", "--json").stdout)
    assert list(report) == ["cards", "goals", "figures", "choices", "warnings"]
    assert [(card["kind"], card["copies"], card["challenge"], card["text"]) for card in report["cards"]] == [
        ("obstacle", 1, "Charmer 5/Rogue 6", ""),
        ("opportunity", 1, "Investigator+Mystic 8", ""),
        ("event", 1, None, ""),
    ]
    assert report["goals"][0]["kind"] == "random"


def test_check_lists_figures_and_choices():
    report = json.loads(deck("check", SAMPLES / "toll-thief.csv", "--json").stdout)
    assert [(one["name"], one["role"]) for one in report["figures"]] == [
        ("Warden Kessler", "villain"),
        ("Odile Marsh", "stranger"),
    ]
    assert [(one["name"], one["card"]) for one in report["choices"]] == [
        ("Let them go", "Toll Thief"),
        ("Claim the bounty", "Toll Thief"),
    ]


def test_check_warns_of_a_card_that_nothing_brings_into_play(tmp_path):
    (file := tmp_path / "deck.csv").write_text("name,kind,aside\nFog,Prompt,\nStorm,Prompt,yes")
    result = deck("check", file)
    assert result.exit_code == 0
    assert "Warning: Row 3, Card “Storm”: Nothing can bring it into play" in result.stdout


def test_unknown_columns_are_guessed_and_can_be_chosen(tmp_path):
    (file := tmp_path / "deck.csv").write_text("Ort,Kopf,Inhalt\nWald,Eule,Sie ruft zweimal")
    assert "--column name=Ort --column text=Inhalt" in deck("check", file).stdout
    chosen = ("--column", "name=kopf", "--column", "text=Inhalt", "--column", "tags=Ort")
    report = json.loads(deck("check", file, "--json", *chosen).stdout)
    assert [(one["name"], one["text"], one["tags"]) for one in report["cards"]] == [
        ("Eule", "Sie ruft zweimal", ["Wald"])
    ]
    assert report["warnings"] == []
    assert "It has “Ort”, “Kopf” and “Inhalt”" in deck("check", file, "--column", "name=Titel").stderr
    assert deck("check", file, "--column", "Kopf").exit_code == 2


def test_check_fails_with_the_errors():
    result = deck("check", SAMPLES / "mistakes.csv", "--json")
    assert (result.exit_code, len(json.loads(result.stdout)["errors"])) == (1, 2)
    result = deck("check", "fronteir")
    assert result.exit_code == 1
    assert "Did you mean frontier?" in result.stderr


def test_a_built_in_deck_is_reported_as_played():
    report = json.loads(deck("check", "frontier", "--json").stdout)
    assert set(builtin_decks()["generic"].card) < {card["name"] for card in report["cards"]}
    assert json.loads(deck("check", "the crystal frontier", "--json").stdout) == report


def test_list_names_the_playable_decks():
    assert set(json.loads(deck("list", "--json").stdout)) == set(builtin_decks()) - {"generic"}
