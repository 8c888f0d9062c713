"""Making a deck without the manual: unknown columns, errors in the file's own terms, and likely slips."""

import json
from dataclasses import replace

import pytest

from talekeeper.engine.plot.cards import Overcome
from talekeeper.library.exporter import to_csv, to_toml
from talekeeper.library.mixer import mix
from talekeeper.library.reader import read_deck, with_card
from tests.library.files import errors, read, xlsx

HUNT = """name,kind,challenge,goal
Hunt,Streamlined Goal,,
Chief,Obstacle,Rogue 5,
End it,Keystone Obstacle,{},Hunt"""


@pytest.mark.parametrize(
    "content",
    [
        "Kopf;Inhalt\nEule;Sie ruft zweimal",
        "名前,本文\nEule,Sie ruft zweimal",
        "W6,Tier,Was geschieht\n1-6,Eule,Sie ruft zweimal",
        "| Kopf | Inhalt |\n|-|-|\n| Eule | Sie ruft zweimal |",
        xlsx(Karten=[["Meine Karten"], ["Kopf", "Inhalt"], ["Eule", "Sie ruft zweimal"]]),
        json.dumps({"karten": [{"kopf": "Eule", "inhalt": "Sie ruft zweimal"}]}),
    ],
)
def test_unknown_columns_are_guessed_with_a_warning_and_a_question(content):
    built = read(content)
    assert [(card.name, card.text) for card in built.deck.cards] == [("Eule", "Sie ruft zweimal")]
    assert ["a guess read" in one.message for one in built.warnings] == [True]
    assert [(one.sample, one.field) for one in built.columns] == [
        ("Eule", "name"),
        ("Sie ruft zweimal", "text"),
    ]


def test_a_chosen_column_takes_the_place_of_a_known_one():
    data = b"name,Probe,Rufname\nK-17,Rogue 5,Zollkette"
    built = read_deck(data, "deck.csv", columns={"Rufname": "name", "probe": "challenge"})
    assert [(card.name, card.kind) for card in built.deck.cards] == [("Zollkette", "obstacle")]


@pytest.mark.parametrize(
    ("content", "where"),
    [
        (
            xlsx(Traps=[["Title", "Check"], ["Pit", "Rouge 5"]]),
            "Sheet “Traps”, row 2, Card “Pit”, column B “Check”:",
        ),
        ("Title,Qty\nPit,lots", "Row 2, Card “Pit”, column “Qty”:"),
        ("Title,Skill,DC\nPit,Rouge,5", "Row 2, Card “Pit”, column “Skill” and column “DC”:"),
        ("Title,Skill,DC\nPit,Rogue,hard", "Row 2, Card “Pit”, column “DC”:"),
    ],
)
def test_an_error_names_the_sheet_and_the_column_as_its_author_did(content, where):
    (error,) = errors(content)
    assert error.startswith(where)


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        (
            xlsx(Goals=[["name", "rounds"], ["Win", 5]], Traps=[["name", "text"], ["Pit", "Deep"]]),
            "“yes” in the column “keystone” and “Win” in the column “goal”, on the sheet “Traps”.",
        ),
        ("name,kind,rounds\nWin,Goal,5\nPit,Prompt,", "“Win” in the column “goal”."),
        ('[[goals]]\nname = "Win"\n[[cards]]\nname = "Pit"', 'keystone = true and goal = "Win".'),
        ("goals:\n- name: Win\ncards:\n- name: Pit", 'keystone: true and goal: "Win".'),
    ],
)
def test_advice_is_in_the_files_own_language(content, advice):
    (error,) = errors(content)
    assert error.endswith(advice)


@pytest.mark.parametrize("typed", ["Overcome Chief", "overcome the chief.", "Overcome “Chief”"])
def test_a_keystone_may_be_to_overcome_a_named_card(typed):
    built = read(HUNT.format(typed))
    assert (built.deck.card["End it"].condition, built.warnings) == (Overcome(1, card="Chief"), [])
    assert read(to_csv(built.deck)).deck == read(to_toml(built.deck)).deck == built.deck


def test_a_keystone_follows_its_named_card_to_a_new_name():
    deck = read(HUNT.format("Overcome Chief")).deck
    renamed = with_card(deck, replace(deck.card["Chief"], name="Baron"), "Chief").deck
    assert renamed.card["End it"].condition.card == "Baron"
    assert mix("Both", [deck, deck]).card["End it (Test)"].condition.card == "Chief (Test)"


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("Overcome “Cheif”", "Did you mean Chief?"),
        ("Overcome End it", "no Keystone"),
        ("Overcome all", "not a condition"),
    ],
)
def test_a_card_that_cannot_be_the_one_to_overcome_is_an_error(typed, words):
    (error,) = errors(HUNT.format(typed))
    assert words in error


def test_own_aspects_clash_with_an_included_deck():
    rows = 'name,kind,aspects,include,challenge\nMine,Deck,"{}",generic,\nFog,Obstacle,,,Rogue 5'
    (warning,) = read(rows.format("Rogue, Wits")).warnings
    assert "whose cards ask for Charmer, Fighter, Investigator and Mystic" in warning.message
    assert read(rows.format("Charmer, Fighter, Investigator, Mystic, Rogue, Wits")).warnings == []


CAMPAIGNS = [["name", "text"], ["The Long Way", "It takes a year."]]


def test_a_sheet_of_campaigns_needs_no_kind_column():
    built = read(
        xlsx(
            Cards=[["name", "kind", "challenge"], ["Gate", "Keystone Opportunity", "Rogue 5"]],
            Goals=[["name", "kind", "keystones"], ["Out", "random", 1], ["Back", "random", 1]],
            Campaigns=CAMPAIGNS,
            Parts=[
                ["name", "campaign", "goal", "lost"],
                ["One", "The Long Way", "Out", "You go on."],
                ["Two", "The Long Way", "Back"],
            ],
        )
    )
    assert [card.name for card in built.deck.cards] == ["Gate"]
    assert [(one.text, len(one.parts)) for one in built.deck.campaigns] == [("It takes a year.", 2)]


def test_a_sheet_of_campaigns_with_no_parts_is_a_list_of_ideas():
    assert [card.kind for card in read(xlsx(Campaigns=CAMPAIGNS)).deck.cards] == ["prompt"]
