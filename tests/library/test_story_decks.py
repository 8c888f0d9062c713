"""Figures, roles and choices in deck files, mixes and forms."""

import csv
import io
import json
from dataclasses import replace

import pytest
import yaml

from talekeeper.engine.plot.cards import DeckFigure
from talekeeper.engine.plot.effects import Becomes, Leaves, Manual, ShuffleIn
from talekeeper.library import deck_jobs
from talekeeper.library.deck_diff import what_changed
from talekeeper.library.exporter import to_csv, to_toml
from talekeeper.library.mixer import mix, only_where_needed
from talekeeper.library.oversize import fitted
from talekeeper.library.plain_data import deck_data
from talekeeper.library.reader import fields_of, read_card, with_card, without_card
from talekeeper.library.stored_form import pack, parse, playable_of, remembering
from tests.library.files import SAMPLES, errors, read, xlsx

TOLL_CSV = (SAMPLES / "toll-thief.csv").read_text(encoding="utf-8")
TOLL = read(TOLL_CSV).deck
OLD = read("name,kind,text,effect\nOmen,Event,{villain} is {name}.,{foe} becomes a friend").deck
VILLAIN = {"name": "Kessler", "role": "villain"}
KEY = {"name": "Key", "kind": "obstacle", "challenge": "Rogue 5", "keystone": True}
SCENE = {"name": "Scene", "kind": "prompt"}
MYSTERY = {"name": "Who", "kind": "random", "mystery": "suspect"}
SUSPECTS = [{"name": name, "role": "suspect", "goal": "Who"} for name in "AB"]


def document(**lists):
    return json.dumps({"figures": [VILLAIN], "cards": [SCENE], **lists})


def options(count, **fields):
    return [{"name": f"Way {n}", "card": "Scene", **fields} for n in range(count)]


def test_rows_give_figures_roles_and_choices():
    assert read(TOLL_CSV).warnings == []
    assert TOLL.figures[0] == DeckFigure("Warden Kessler", "villain", "he", "Keeps the keys and the ledger.")
    assert [card.roles for card in TOLL.cards] == [("stranger", "villain"), ("friend", "villain"), ("foe",)]
    assert TOLL.choices[0].effect == (Becomes("{stranger}", "friend"), ShuffleIn("A Debt Repaid", 3))


def test_sheets_called_figures_and_choices_need_no_kind():
    book = xlsx(
        Cards=[["Name", "Kind", "Text"], ["Scene", "Prompt", "{Loved One 2} and {loved one}"]],
        Figures=[["Name", "Role"], ["Jo", "A Loved One"]],
        Choices=[["Name", "Card", "Effect"], ["Stay", "scene", ""], ["Go", "scene", "{loved one} leaves"]],
    )
    deck = read(book).deck
    assert (deck.figures, deck.cards[0].roles) == (
        (DeckFigure("Jo", "loved one"),),
        ("loved one", "loved one 2"),
    )
    assert deck.cards[0].choices[1].effect == (Leaves("{loved one}"),)


def test_braces_are_text_in_a_deck_without_figures_choices_or_roles():
    assert (OLD.cards[0].roles, OLD.cards[0].effect) == (None, (Manual("{foe} becomes a friend"),))
    assert read('roles = []\n[[cards]]\ntext = "{foe}"', "deck.toml").deck.cards[0].roles == ("foe",)


@pytest.mark.parametrize(
    "content",
    [
        "name,type,text\nThe Miller,Figure,{villain}\nLeft or Right,Choice,Pick",
        '{"cards": [{"name": "The Miller", "type": "Figure"}, {"name": "Left or Right", "type": "Choice"}],'
        '"choices": ["a", "b"]}',
    ],
)
def test_figure_and_choice_are_topics_away_from_their_columns(content):
    deck = read(content).deck
    assert [(card.kind, card.tags, card.roles) for card in deck.cards] == [
        ("prompt", ("Figure",), None),
        ("prompt", ("Choice",), None),
    ]


def test_a_role_column_leaves_a_list_of_ideas_as_it_was():
    assert read("name,type,role\nThe Miller,Character,baker").deck.cards[0].tags == ("Character",)


def test_pronouns_that_cannot_be_used_do_not_refuse_a_character():
    built = read("name,kind,aspects,pronouns\nAl,Character,R,any\nBo,Character,R,She/Her")
    assert [one.pronouns for one in built.deck.characters] == ["they", "she"]
    assert "“any” is not a set of pronouns" in built.warnings[0].message


def as_xlsx(deck):
    return xlsx(Deck=list(csv.reader(io.StringIO(to_csv(deck).decode("utf-8-sig")))))


def as_json(deck):
    return json.dumps(deck_data(deck))


def as_yaml(deck):
    return yaml.safe_dump(deck_data(deck))


@pytest.mark.parametrize("export", [to_toml, to_csv, as_xlsx, as_json, as_yaml])
@pytest.mark.parametrize(
    "deck",
    [
        TOLL,
        mix("Test", [OLD, TOLL, replace(TOLL, name="Again")]),
        read('roles = []\n[[cards]]\ntext = "{foe}"', "deck.toml").deck,
        read(
            document(
                figures=[VILLAIN | {"pronouns": "xe/xem/xyr"}],
                characters=[{"name": "Al", "aspects": "R", "pronouns": "she/her"}],
            )
        ).deck,
        read(
            document(
                goals=[MYSTERY | {"leave_out": "Town, Sea"}], cards=[KEY], figures=SUSPECTS, roles="cleared"
            )
        ).deck,
    ],
)
def test_an_export_reads_back_as_the_same_deck(deck, export):
    assert read(export(deck)).deck == deck == parse(pack(deck).body)


def test_choices_follow_their_renamed_card_into_a_mix():
    mixed = mix("Both", [TOLL, replace(TOLL, name="Again")])
    choice = mixed.card["Toll Thief (Again)"].choices[0]
    assert (choice.card, choice.effect[1].card) == ("Toll Thief (Again)", "A Debt Repaid (Again)")
    assert fitted(mixed).figures == TOLL.figures


def test_spare_figures_serve_only_where_the_mix_has_none():
    spare = replace(OLD, figures=(DeckFigure("Somebody", "villain"), DeckFigure("the Mill", "home")))
    assert [one.name for one in only_where_needed(spare, [TOLL]).figures] == ["the Mill"]
    goals = [{"name": name, "kind": "random"} for name in "AB"]
    for_one = read(document(cards=[KEY], goals=goals, figures=[VILLAIN | {"goal": "A"}])).deck
    assert only_where_needed(spare, [for_one]) == spare


def test_a_remembered_card_keeps_its_roles_and_choices():
    kept = parse(remembering(playable_of(("Old",), [OLD]), TOLL.cards, ()).body)
    assert kept.card["Toll Thief"] == replace(TOLL.card["Toll Thief"], copies=0)


@pytest.mark.parametrize(
    ("lists", "words"),
    [
        ({"cards": [KEY | {"text": "{friend}"}]}, "nobody to be its {friend}"),
        ({"cards": [KEY | {"text": "{villain} {villain 2}"}]}, "nobody to be its {villain 2}"),
        ({"cards": [SCENE | {"text": "{name.They} waits"}]}, "its text cannot have {name}"),
        ({"cards": [SCENE | {"success": "{culprit}"}]}, "can name {culprit}"),
        (
            {"cards": [KEY], "goals": [MYSTERY | {"text": "{culprit}"}], "figures": SUSPECTS},
            "can name {culprit}",
        ),
        ({"cards": [KEY], "goals": [MYSTERY], "figures": SUSPECTS[:1]}, "at least two figures"),
        (
            {"cards": [KEY], "goals": [{"name": "Q", "kind": "random", "victory": "{culprit}"}]},
            "Only a mystery",
        ),
        ({"cards": [SCENE | {"text": "".join(f"{{foe {n}}}" for n in range(9))}]}, "at most 8"),
        ({"choices": options(1)}, "this has 1"),
        ({"choices": options(4)}, "this has 4"),
        ({"choices": options(1, card="Scen")}, "no card “Scen”. Did you mean Scene?"),
        ({"choices": options(1) * 2}, "same name"),
        (
            {"choices": [*options(1, effect='Shuffle in "X"'), options(2)[1]]},
            "“Way 0” of “Scene”: This deck has no",
        ),
        ({"figures": [VILLAIN, {"name": "Jo"}]}, "role: This is missing"),
        ({"figures": [VILLAIN | {"role": "culprit"}]}, "cannot be a role"),
        ({"figures": [VILLAIN | {"goal": "Q"}]}, "no Goal “Q”"),
        (
            {"equipment": [{"name": "X", "price": 0, "ability": "Action: {foe} becomes a friend"}]},
            "An ability",
        ),
        (
            {
                "cards": [
                    SCENE | {"kind": "ally", "ongoing": "Obstacles add to their Consequences: {foe} leaves"}
                ]
            },
            "An ongoing rule",
        ),
    ],
)
def test_a_mistake_is_one_clear_error(lists, words):
    (error,) = errors(document(**lists))
    assert words in error


@pytest.mark.parametrize(
    ("lists", "words"),
    [
        ({"cards": [SCENE | {"text": "{vilain.they}"}]}, "shown as typed. Did you mean {villain}?"),
        ({"cards": [SCENE | {"text": "{villain.he}"}]}, "After the dot"),
        (
            {"choices": [*options(1, effect="{villain} becomes a freind"), options(2)[1]]},
            "Did you mean friend?",
        ),
        ({"cards": [SCENE | {"aside": True}]}, "no card that comes up shuffles it in"),
        ({"cards": [SCENE | {"text": "{friend}"}]}, "it waits for {friend}"),
        ({"cards": [{"name": "E", "kind": "event", "effect": "{foe} becomes a foe"}]}, "it waits for {foe}"),
        ({"cards": [KEY], "goals": [{"name": "Q", "kind": "random", "text": "{friend}"}]}, "read “someone”"),
    ],
)
def test_a_likely_slip_is_one_warning(lists, words):
    (warning,) = read(document(**lists)).warnings
    assert words in warning.message


def test_a_keystone_may_name_whoever_its_cause_hands_on():
    cause = {"name": "E", "kind": "event", "text": "{foe}", "effect": "Shuffle in Last"}
    last = KEY | {"name": "Last", "text": "{foe}", "aside": True}
    assert read(document(cards=[KEY, cause, last])).deck.card["Last"].roles == ("foe",)


def test_the_form_keeps_choices_through_a_new_name():
    fields = fields_of(TOLL.card["Toll Thief"])
    assert read_card(fields, TOLL) == TOLL.card["Toll Thief"]
    deck = with_card(TOLL, read_card(fields | {"name": "Cutpurse"}, TOLL), "Toll Thief").deck
    assert deck.choices == tuple(replace(one, card="Cutpurse") for one in TOLL.choices)
    deck = with_card(TOLL, replace(TOLL.card["A Debt Repaid"], name="Ford"), "A Debt Repaid").deck
    assert what_changed(TOLL, deck)[-1] == "Choices changed: Let them go in Toll Thief (effect)."
    assert without_card(TOLL, "Toll Thief").deck.choices == ()


@pytest.mark.parametrize("indent", ["", "  "])
def test_a_first_choice_in_a_form_makes_braces_roles(indent):
    story = f"choice: Stay\n{indent}text: One\nand two\n{indent}effect: {{foe}} leaves\n"
    story += "question: Why?\nchoice: Go"
    old = read("name,text\nOmen,{villain} waits").deck
    deck = with_card(old, read_card({"name": "Fork", "story": story}, old)).deck
    stay, go = deck.card["Fork"].choices
    assert (stay.text, stay.effect, go.name) == ("One\nand two", (Leaves("{foe}"),), "Go")
    assert (deck.card["Fork"].question, deck.card["Omen"].roles) == ("Why?", ("villain",))


def test_the_form_keeps_an_old_cards_braces_as_text():
    deck = mix("Both", [OLD, TOLL])
    assert read_card(fields_of(deck.card["Omen"], deck), deck) == OLD.card["Omen"]


def test_a_new_name_and_someone_elses_change_to_a_choice_are_both_kept():
    fields, opened = fields_of(TOLL.card["Toll Thief"]), pack(TOLL).body
    story = fields["story"].replace("looks the other way", "thinks of {home}")
    theirs = deck_jobs.write_card(opened, fields | {"story": story}, "Toll Thief", opened)
    both = deck_jobs.write_card(theirs.packed.body, fields | {"name": "Cutpurse"}, "Toll Thief", opened)
    card = parse(both.packed.body).card["Cutpurse"]
    assert (card.choices[0].text, card.roles) == ("{name} thinks of {home}.", ("stranger", "villain", "home"))


def test_a_clue_may_clear_its_suspect_without_declaring_the_role():
    clue = KEY | {"text": "{innocent}", "reward": "{innocent} becomes cleared"}
    assert not read(document(cards=[clue, SCENE], figures=[VILLAIN, *SUSPECTS], goals=[MYSTERY])).warnings
