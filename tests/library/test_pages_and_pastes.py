"""Pages, pastes and other tools' files, with the clutter that their programs leave in them."""

import json

import pytest

from talekeeper.library.reader.formats import markdown
from tests.library.files import errors, read

TABLE = "| d4 | Omen |\n|---|---|\n| 1-3 | Fog |\n| 4 | Ice |\n"
CLUTTERED = {
    "a block's name in capitals": f"{TABLE}^RiverOmens",
    "a labelled dice button": f"{TABLE}\n**Omen:** `dice: [[River#^omens]]`",
    "a site's contents": f"# River\n{{: .plain }}\n\n<details>\n- TOC\n{{:toc}}\n</details>\n\n{TABLE}",
    "a web site's shortcodes": f'{{{{< roller name="Omen" >}}}}\n{TABLE}{{{{< /roller >}}}}',
    "a fence from a chat": f"Here you are:\n\n```markdown\n# River\n\n{TABLE}```\n",
    "a link's address": "1. Fog\n2. Ice\n\n[1]: https://example.org/river",
    "a page's number": "1 Fog\n\f      Page 3 of 9\n2 Ice",
    "French ranges": "1 à 3 : Fog\n4 à 6 : Ice",
    "German ranges": "Augen;Wetter\n1 bis 3;Fog\n4 bis 6;Ice",
    "a program's list": '"Fog",\n"Ice"',
    "a program's list in single quotes": "  'Fog',\n  'Ice',",
    "rows under a header": json.dumps({"values": [["text"], ["Fog"], ["Ice"]]}),
    "a list called settings": json.dumps({"settings": ["Fog", "Ice"]}),
    "an anchor that is set again": "oracles:\n  a: &row Hail\n  b: &row Fog\n  river:\n  - *row\n  - Ice",
    "options under other headings": "Deck,Prompt,\noption,gameTitle,River\n1,Fog,\n1,Ice,",
}


@pytest.mark.parametrize("filename", ["river.md", "river.txt"])
@pytest.mark.parametrize("way", CLUTTERED)
def test_clutter_is_neither_a_card_nor_worth_a_warning(way, filename):
    built = read(CLUTTERED[way], filename)
    assert [(card.text, card.tags) for card in built.deck.cards] == [("Fog", ()), ("Ice", ())]
    assert (built.warnings, built.deck.text) == ([], "")


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("- Fog\n\n  at dawn\n- Ice", [("Fog at dawn",), ("Ice",)]),
        ("- Fog\n\n  At dawn\n- Ice", [("Fog At dawn",), ("Ice",)]),
        ("- Fog in room\n  12. It lifts.\n- Ice", [("Fog in room 12. It lifts.",), ("Ice",)]),
        (
            "- Day\n  1-3 Fog\n  4 Ice\n- Night\n  1: Owl\n  2: Bat",
            [("Fog", "Day"), ("Ice", "Day"), ("Owl", "Night"), ("Bat", "Night")],
        ),
        ("1. Fog\n   - thick\n   - cold\n2. Ice", [("Fog\n- thick\n- cold",), ("Ice",)]),
        ("- # of boats\n- > 5 knots", [("# of boats",), ("> 5 knots",)]),
        ("#fog\n#ice", [("#fog",), ("#ice",)]),
        ('|name|text|\n|-|-|\n|Fork|"left | right"|', [("left | right",)]),
        ('Day\n"Fog, thick",\n\nNight\n"An \\"owl\\"",', [("Fog, thick", "Day"), ('An "owl"', "Night")]),
        (
            f"## Day\n**Source:** My notes\n\n{TABLE}\n## Night\n| Bird |\n|-|\n| Owl |",
            [("Fog", "Day"), ("Ice", "Day"), ("Owl", "Night")],
        ),
        (
            "## Day\n**Roll** `dice: 1d2`\n- Fog\n## Night\n**Birds**\n- Owl\n\n**Fish**\n- Eel",
            [("Fog", "Day"), ("Owl", "Birds"), ("Eel", "Fish")],
        ),
        (
            "|Level|1|2|\n|-|-|-|\n|1|1-5|6|\n|2|1-2|3-6|\n\n## Omens\n1. Fog\n2. Ice\n3. Hail\n4. Sun",
            [("Fog",), ("Ice",), ("Hail",), ("Sun",)],
        ),
    ],
)
def test_a_page_gives_these_texts_and_tags(text, cards):
    assert [(card.text, *card.tags) for card in read(text, "river.md").deck.cards] == cards


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("# Lore\n## River\nIt is long.\n\nIt floods.\n## Town\nIt is small.", "It has no list or table"),
        ("# Lore\n\nThe river is long. It floods.\n\nNobody swims", "It has no list or table"),
        ('{"omens": ["A {{birds/wild}} calls", "Ice"]}', "a generator's {{placeholder}}"),
        ("1. Fog    1. Owl\n2. Ice    2. Bat\n3. Hail   3. Eel", "several results each"),
        ("1. Fog\n2. Ice\n3. Hail\n4. Sun\n1. Owl\n2. Bat\n5. Rain\n3. Eel", "two tables may be mixed"),
        (
            "## d4 Omens\n1. Fog\n2. Ice\n## Boats\n| Boat | Speed |\n|-|-|\n| Punt | Slow |",
            "It was not used",
        ),
    ],
)
def test_a_doubtful_page_says_so(text, warning):
    (found,) = read(text, "river.md").warnings
    assert warning in found.message


def test_notes_above_a_decks_own_table_are_not_shown_to_its_players():
    built = read("# River\n\nThe pilot did it.\n\n| name | text |\n|-|-|\n| Fog | It lifts. |", "river.md")
    assert (built.deck.text, [one.where for one in built.warnings]) == ("", ["Line 3"])


@pytest.mark.parametrize(
    "text",
    [
        "d4,Condition,Description\n1,Fog,It lifts\n2,Ice,It cracks",
        json.dumps([["Fog", "It lifts"], ["Ice", "It cracks"]]),
        "oracles:\n  river:\n  - {min: 1, max: 3, text: Fog, text2: It lifts}\n"
        "  - {min: 4, max: 4, text: Ice, text2: It cracks}",
    ],
)
def test_a_row_of_two_columns_is_a_name_and_a_text(text):
    cards = read(text, "river.txt").deck.cards
    assert [(card.name, card.text) for card in cards] == [("Fog", "It lifts"), ("Ice", "It cracks")]


def test_a_roll_in_a_foundry_description_is_plain_words():
    table = {
        "formula": "1d2",
        "description": "For [[/r 1d4]] days.",
        "results": [{"range": [1, 2], "text": "Fog"}],
    }
    assert read(json.dumps(table)).deck.text == "For 1d4 days."


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("River\n=====\n\n.. list-table::\n\n   * - 1\n     - Fog", "reStructuredText"),
        ("+---+-----+\n| 1 | Fog |\n+---+-----+", "a drawn table"),
        ("|===\n|1\n|Fog\n|===", "AsciiDoc"),
        (json.dumps({"_id": "a1", "formula": "1d2", "results": ["b2", "c3"]}), "only the ids of its results"),
        (json.dumps({"name": "Fog", "range": [1, 2]}), "It has no cards"),
        ("Fog\n\n" + "> " * 50 + "Ice", "nested more than"),
    ],
)
def test_what_cannot_be_read_is_refused_by_name(text, name):
    (error,) = errors(text, "river.txt")
    assert name in error


def test_lists_within_lists_count_towards_the_limit_on_values(monkeypatch):
    monkeypatch.setattr(markdown, "MAX_VALUES", 200)
    assert "far more than a deck can" in errors("- - - - - - Fog\n\nIce\n\n" * 10, "river.txt")[0]


def texts_and_warnings(text):
    built = read(text, "river.txt")
    return [card.text for card in built.deck.cards], [str(one) for one in built.warnings]


@pytest.mark.parametrize(
    ("text", "cards", "warning"),
    [
        ("Omens\n1. Fog\n2. Ice\n\nRoll twice at night.", ["Fog", "Ice"], "Line 5: This is not a card"),
        (
            "Omens\n\nHi all.\n\n1) Fog\n2 - Ice\n\nEdit: thanks!",
            ["Fog", "Ice"],
            "Line 8: This is not a card",
        ),
        ("1. Fog\n2. Ice\nRoll twice.", ["Fog", "Ice", "Roll twice."], "Line 3: It has no number"),
        ("1 Fog\n2 Ice\nRoll twice.", ["Fog", "Ice Roll twice."], "Line 3: It has no number"),
        (
            "Hi.\nI made it.\nUse it.\nOr not.\nThanks.\n1. Fog\n2. Ice",
            ["Hi.", "I made it.", "Use it.", "Or not.", "Thanks.", "1. Fog", "2. Ice"],
            "The file: Few of its lines are numbered",
        ),
    ],
)
def test_prose_around_a_numbered_list_gets_a_warning(text, cards, warning):
    texts, (found,) = texts_and_warnings(text)
    assert texts == cards
    assert found.startswith(warning)


def test_a_line_that_fills_a_gap_in_the_numbers_is_a_card():
    assert texts_and_warnings("1. Fog\n\nIce\n\n3. Hail") == (["Fog", "Ice", "Hail"], [])


@pytest.mark.parametrize(
    ("text", "where"),
    [
        ("d8 Weather\n1 Rain 2 Fog 3 Hail 4 Sun\n5 Wind 6 Snow 7 Heat 8 Calm", "Line 2; Line 3"),
        ("d6 loot: 1. rope 2. lamp 3. salt 4. wax 5. bell 6. nail", "Line 1"),
        ("d4 loot: 1 rope 2 lamp 3 salt 4 wax", "Line 1"),
        ("1-2 Rain 3-5 Fog 6 Hail", "Line 1"),
        ("1. Rain 2. Fog\n3. Hail 4. Sun\n5. Wind 6. Snow", "Line 1; Line 2; Line 3"),
        ("1. Rain\n2. Fog 3. Hail\n4. Sun", "Line 2"),
    ],
)
def test_several_results_on_a_line_get_a_warning(text, where):
    _, (found,) = texts_and_warnings(text)
    assert found.startswith(f"{where}: It seems to hold several results")


@pytest.mark.parametrize(
    "result",
    ["Go to room 2. It is dark.", "1 wolf, 2 owls and 3 eels", "A trap: 1-2 Pit, 3-4 Darts, 5-6 Gas"],
)
def test_numbers_within_one_result_get_no_warning(result):
    assert texts_and_warnings(f"1. {result}\n2. Ice") == ([result, "Ice"], [])


def test_words_broken_at_a_hyphen_keep_it_and_get_one_warning():
    texts, (found,) = texts_and_warnings("1 A nar-\nrow bridge.\n2 A well-\nknown inn.\n3 A half-elf.")
    assert texts == ["A nar-row bridge.", "A well-known inn.", "A half-elf."]
    assert found.startswith("Line 1; Line 3: It ends in a hyphen")
