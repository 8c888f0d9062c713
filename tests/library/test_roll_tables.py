"""One random table gives the same cards, however it is kept."""

import json

import pytest
import yaml

from talekeeper.library.reader import read_deck
from tests.library.files import errors, ods, read, xlsx

RESULTS = ["A heron blocks the lock gate", "Fog, and a bell in it", "The pilot is asleep", "A barge on fire"]
RANGES = ["1-5", "6-12", "13-19", "20"]
ENDS = [(1, 5), (6, 12), (13, 19), (20, 20)]


def lines(pattern, rolls=RANGES, above="", below=""):
    return above + "\n".join(map(pattern.format, rolls, RESULTS)) + below


def rows(make):
    return [make(low, high, text) for (low, high), text in zip(ENDS, RESULTS, strict=True)]


def foundry(make):
    results = rows(lambda low, high, text: {"_id": "a1", "range": [low, high], "weight": 1, **make(text)})
    table = {
        "name": "River",
        "img": "icons/d20.svg",
        "formula": "1d20",
        "replacement": True,
        "flags": {"x": {}},
    }
    return json.dumps(table | {"results": results, "ownership": {"default": 0}})


def oracle(make):
    table = {"_id": "x/y", "name": "River", "type": "oracle_rollable", "column_labels": {"roll": "Roll"}}
    table |= {
        "_source": {"authors": [{"name": "Jo"}]},
        "suggestions": {"oracles": ["x/z"]},
        "rows": rows(make),
    }
    return {
        "_id": "x",
        "type": "ruleset",
        "oracles": {"water": {"name": "Water", "contents": {"river": table}}},
    }


MARKDOWN = lines("| {} | {} |", above="| d20 | Encounter |\n|:-:|---|\n")
FOUR = "1234"
KEPT = {
    "ranges": lines('{},"{}"', above="d20,Encounter\n"),
    "two dice": lines('{},"{}"', ["2", "3-6", "7–11", "12"], "2d6,Effect\n"),
    "German": lines("{};{}", ["1", "2-3", "4-5", "6"], "W6;Begegnung\n"),
    "percentile": lines("{}\t{}", ["01-30", "31-60", "61-95", "96-00"], "d%\tResult\n"),
    "d66": lines('{},"{}"', ["11-26", "31-46", "51-65", "66"], "D66,Name\n").replace("Name", "Omen"),
    "ranges made dates": lines("{};{}", ["05-Jan", "12-Jun", "13-19", "20"], "d20;Encounter\n"),
    "a die across the top": 'd6,1-3,4-6\n1-3,"{0}","{2}"\n4-6,"{1}","{3}"'.format(*RESULTS),
    "folded without a header": "|||||\n|-|-|-|-|\n|1|{0}|3|{2}|\n|2|{1}|4|{3}|".format(*RESULTS),
    "no header": lines('{},"{}"'),
    "two columns of rolls": lines('{0},{0},"{1}"', above="Day (d20),Night (d20),Encounter\n"),
    "least and most": "Min,Max,Result\n" + "\n".join(rows('{},{},"{}"'.format)),
    "folded": 'd4,Result,d4,Result\n1,"{0}",3,"{2}"\n2,"{1}",4,"{3}"'.format(*RESULTS),
    "workbook": xlsx(
        Events=[
            ["River"],
            [],
            [None, "d20", "Encounter"],
            *([None, *one] for one in zip(RANGES, RESULTS, strict=True)),
        ]
    ),
    "ods": ods([["d20", "Encounter"], *zip(RANGES, RESULTS, strict=True)]),
    "Markdown": MARKDOWN,
    "Markdown without edges": lines("{} | {}", FOUR, "d4 | Result\n--- | ---\n"),
    "Markdown with gaps": MARKDOWN.replace("|\n| 1", "|\n\n| 1").replace("|\n| 6", "|\n\n| 6"),
    "bars without a rule": lines("| {} | {} |", above="| d20 | Encounter |\n"),
    "a page": f"# River\n\nRoll at each lock.\n\n## By day\n\n**Encounters**\n{MARKDOWN}",
    "Obsidian": "---\ntags: [table]\naliases:\n  - River\n---\n#oracle #river\n\n`dice: [[River#^rolls]]`\n\n"
    + MARKDOWN.replace("d20", "dice: 1d20")
    .replace("heron", "[[Birds\\|heron]]")
    .replace("pilot", "**pilot**")
    + "\n^rolls\n%%\nAsk Jo\n%%",
    "a callout": "> [!example] River\n" + "\n".join(f"> {line}" for line in MARKDOWN.splitlines()),
    "a link on top": f"[[Rivers]]\n\n{MARKDOWN}",
    "front matter": lines("{}. {}", FOUR, "---\ntitle: River\n---\n\n"),
    "front matter and plain lines": lines("{1}", above="---\ntitle: River\ntags:\n- river\n---\n"),
    "front matter in TOML": lines("- {1}", above='+++\ntitle = "River"\n+++\n'),
    "ranges in JSON": json.dumps({"omens": lines("{}: {}").splitlines()}),
    "ranges and colons": lines("{}: {}"),
    "ranges and dashes": lines("{} – {}", ["1 – 5", "6 – 12", "13 – 19", "20"]),
    "ranges alone": lines("{} {}", ["01-30", "31-60", "61-99", "00"]),
    "ranges in bold": lines("- **{}** {}"),
    "ranges above": lines("{}\n{}", above="d20\nEncounter\n"),
    "ranges set apart": lines("{}\n\n{}\n"),
    "numbers above": lines("{}\n{}", FOUR),
    "numbers first": lines("{1}", above="1\n2\n3\n4\n"),
    "a die and plain lines": lines("{1}", above="d4 Encounters\n"),
    "wrapped": lines("{} {}", FOUR, "River\nd4 Encounter\n")
    .replace(" the ", " the\n")
    .replace(" on ", "\non "),
    "wrapped with tabs": lines("{}\t{}", above="Roll\tResult\n").replace(" the ", " the\n"),
    "Foundry 9": foundry(lambda text: {"type": 0, "text": text, "img": "icons/d20.svg", "drawn": False}),
    "Foundry 13": foundry(lambda text: {"type": "text", "name": "", "description": f"<p>{text}</p>"}),
    "Foundry links": foundry(
        lambda text: {"type": 2, "text": text.replace("heron", "@UUID[Actor.a1]{heron}")}
    ),
    "Datasworn": json.dumps(oracle(lambda low, high, text: {"min": low, "max": high, "text": text})),
    "Datasworn in YAML": yaml.safe_dump(
        oracle(lambda low, high, text: {"roll": {"min": low, "max": high}, "text": f"[{text}](id:x/z)"})
    ),
    "Dataforged": json.dumps(
        [
            {
                "Name": "River",
                "Table": rows(lambda low, high, text: {"$id": "x/1", "Floor": low, "Result": text}),
            }
        ]
    ),
    "keys of its own": json.dumps({"entries": rows(lambda low, high, text: {"roll": low, "omen": text})}),
    "a list of its own": json.dumps({"title": "River", "die": "d4", "encounters": RESULTS}),
    "deep in the file": json.dumps({"data": {"river": {"day": RESULTS}}}),
    "keyed by roll beside a name": json.dumps({"name": "River", **dict(zip(FOUR, RESULTS, strict=True))}),
    "Story Synth with spaces": lines('1, , "{1}"', above="River\n-, -, -\noption, gameTitle, River\n"),
    "keyed by range": json.dumps({"name": "River", "table": dict(zip(RANGES, RESULTS, strict=True))}),
    "pairs": json.dumps({"rows": list(zip(RANGES, RESULTS, strict=True))}),
    "weights": json.dumps([{"value": text, "weight": 2} for text in RESULTS]),
    "Story Synth": lines('1,,"{1}"', above="Order,Top,Bottom\noption,gameTitle,River\n0,Rules,Read aloud.\n"),
    "Story Synth without options": lines('1,,"{1}"', above="a,b,c\n0,Rules,Read aloud.\n"),
    "Perchance": lines("  {1}^2", above="// Mine\ntitle\n  River\noutput\n  [encounter]\n\nencounter\n"),
    "Tracery": json.dumps({"origin": ["#encounter#"], "encounter": RESULTS}),
}


@pytest.mark.parametrize("filename", ["river.txt", "river.csv", "river.md"])
@pytest.mark.parametrize("way", KEPT)
def test_a_table_however_it_is_kept(way, filename):
    built = read(KEPT[way], filename)
    assert [(card.kind, card.text, card.tags) for card in built.deck.cards] == [
        ("prompt", text, ()) for text in RESULTS
    ]
    assert (built.warnings, built.columns) == ([], [])


@pytest.mark.parametrize("way", ["a page", "front matter", "wrapped", "workbook", "Foundry 9", "Story Synth"])
def test_the_deck_is_named_as_the_file_says(way):
    data = KEPT[way]
    assert read_deck(data if isinstance(data, bytes) else data.encode(), "upload").deck.name == "River"


def table(name, first, second):
    return f"## {name}\n\n| d4 | Result |\n|---|---|\n| 1-3 | {first} |\n| 4 | {second} |\n\n"


SEVERAL = {
    "Markdown tables": "# Trip\n\n" + table("Woods (d4)", "Owl", "Bear") + table("Old Town", "Thief", "Monk"),
    "captions": (table("Woods", "Owl", "Bear") + table("Old Town", "Thief", "Monk")).replace("## ", ""),
    "headers": "|d4|Woods|\n|-|-|\n|1|Owl|\n|2|Bear|\n\n|d4|Old Town|\n|-|-|\n|1|Thief|\n|2|Monk|",
    "Markdown lists": "# Trip\n## Woods\n- Owl\n- Bear\n## Old Town\n1. Thief\n2. Monk",
    "a table and a list": table("Woods", "Owl", "Bear") + "## d2 Old Town\n1. Thief\n2. Monk",
    "nested lists": "- Woods\n  - Owl\n  - Bear\n- Old Town\n  - Thief\n  - Monk",
    "pasted": "Woods\n1-3 Owl\n4 Bear\nOld Town\n1 Thief\n2-4 Monk",
    "pasted with dice": "Trip\nd4 Woods\n1-3 Owl\n4 Bear\nd4 Old Town\n1 Thief\n2-4 Monk",
    "colons": "Woods:\nOwl\nBear\n\nOld Town:\nThief\nMonk",
    "indented": "woods\n\tOwl\n\tBear\nold_town\n\tThief\n\tMonk",
    "stacked": "Woods,\nd4,Result\n1-3,Owl\n4,Bear\n,\nOld Town,\nd4,Result\n1,Thief\n2-4,Monk",
    "side by side": "d4,Woods,,d6,Old Town\n1-3,Owl,,1,Thief\n4,Bear,,2-6,Monk",
    "sheets": xlsx(Woods=[["d2", "Result"], [1, "Owl"], [2, "Bear"]], Old_Town=[[1, "Thief"], [2, "Monk"]]),
    "keys": json.dumps({"name": "Trip", "woods": ["Owl", "Bear"], "places": {"old_town": ["Thief", "Monk"]}}),
    "named tables": json.dumps(
        {
            "tables": [
                {"name": "Woods", "items": ["Owl", "Bear"]},
                {"title": "Old Town", "rows": ["Thief", "Monk"]},
            ]
        }
    ),
}


@pytest.mark.parametrize("way", SEVERAL)
def test_each_of_several_tables_gives_its_name_as_a_tag(way):
    built = read(SEVERAL[way], "trip.txt")
    assert [(card.text, *card.tags) for card in built.deck.cards] == [
        ("Owl", "Woods"),
        ("Bear", "Woods"),
        ("Thief", "Old Town"),
        ("Monk", "Old Town"),
    ]
    assert built.warnings == []


def test_tables_of_one_name_are_told_apart_and_a_long_name_is_cut():
    long = "What the river brings down, in the spring floods"
    deck = read(json.dumps({"woods": {"night": ["Owl"]}, "town": {"night": ["Thief"]}, long: ["Ice"]})).deck
    assert [card.tags for card in deck.cards] == [
        ("Woods", "Night"),
        ("Town", "Night"),
        ("What The River Brings Down In",),
    ]


def test_beside_other_topics_events_and_characters_are_topics_too():
    deck = read(json.dumps({"events": ["A flood"], "characters": ["A monk"], "weather": ["Hail"]})).deck
    assert [(card.kind, *card.tags) for card in deck.cards] == [
        ("prompt", "Events"),
        ("prompt", "Characters"),
        ("prompt", "Weather"),
    ]


def test_a_wrapped_line_may_start_with_a_capital_or_a_number():
    text = "1 A letter for\nLord Ash, who is\n2 days dead.\n2 A well-\nworn coat.\n3 A rope of\n50 feet."
    assert [card.text for card in read(text, "pasted.txt").deck.cards] == [
        "A letter for Lord Ash, who is 2 days dead.",
        "A well-worn coat.",
        "A rope of 50 feet.",
    ]


@pytest.mark.parametrize(
    "items",
    [
        ["1 wolf", "2 ravens", "3 monks"],
        ["2-3 wolves", "4-6 ravens", "A monk"],
        ["1914-1918: The war", "1919: The peace", "Rain", "Snow"],
        ["d6 wolves", "d4 ravens", "A monk"],
        ["1", "2", "3"],
        ["A *bright* [thing]", "A_b_c"],
    ],
)
def test_an_amount_or_a_year_is_no_roll(items):
    assert [card.text for card in read("\n".join(items), "list.txt").deck.cards] == items


@pytest.mark.parametrize(
    ("beside", "warning"),
    [
        ("\n\nCross out what has come up.", "Line 8: This is not a card"),
        ("\nCross out what has come up.", "Line 7: “Cross out what has come up.” stands among the rolls"),
        ("\n\n## Hints\n- Roll twice\n- Or choose", "Line 9: This list stands beside tables"),
        ("\n\n```dataview\nlist from #river\n```", "Line 8: This block of code"),
        ("\n\n| Boat | Speed |\n|-|-|\n| Punt | Slow |", "Line 8: It was not used"),
    ],
)
def test_what_stands_beside_a_table_is_reported_and_is_no_card(beside, warning):
    built = read(MARKDOWN + beside, "river.md")
    assert [card.text for card in built.deck.cards] == RESULTS
    (found,) = built.warnings
    assert str(found).startswith(warning)


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("1 Fog 3 Ice\n2 Rain 4 Hail", "Line 1: Its lines seem to hold several results"),
        ("1 Fog\n47\nTHE RIVER BOOK\n2 Rain", "Line 2: It starts with a number out of turn"),
        ("1 Fog.\n2 Rain.\nRoll again at night.", "Line 3: This is not a card"),
        ("W6;Tier;Anzahl\n1-3;Wolf;2W6\n4-6;Eule;1", "The columns: Their headings are not known"),
    ],
)
def test_a_doubtful_paste_gets_one_warning(text, warning):
    built = read(text, "pasted.txt")
    (found,) = built.warnings
    assert (len(built.deck.cards), str(found)[: len(warning)]) == (2, warning)


def test_a_sheet_of_remarks_beside_a_roll_table_is_reported():
    built = read(xlsx(Export=[["Saved on Monday"]], River=[["d4", "Omen"], *enumerate(RESULTS, 1)]))
    assert [(card.text, card.tags) for card in built.deck.cards] == [(text, ()) for text in RESULTS]
    assert [one.where for one in built.warnings] == ["Sheet “Export”"]


def test_a_csv_file_that_is_read_as_a_list_says_so():
    (warning,) = read("Kopf, Inhalt\nEule, Sie ruft").warnings
    assert "read as a list" in warning.message


def test_a_header_alone_is_no_card():
    assert "It has no cards" in errors("d20,Encounter")[0]


def test_a_few_dashes_do_not_make_the_other_lines_prose():
    items = [*RESULTS, "– Who goes there?", *(f"{one}, again" for one in RESULTS), "– Only me."]
    assert [card.text for card in read("\n".join(["# River", *items]), "river.md").deck.cards] == items


def test_a_list_of_notes_is_no_table():
    built = read("# River\n- Fog\n- Ice\n## See also\n- [[Sea]]", "river.md")
    assert [(card.text, card.tags) for card in built.deck.cards] == [("Fog", ()), ("Ice", ())]
    assert "taken for notes" in built.warnings[0].message


@pytest.mark.parametrize(
    ("typed", "tags"),
    [
        ('"""beast"", ""night"""', ("Beast", "Night")),
        ("\"['beast', 'night']\"", ("Beast", "Night")),
        ("[beast] [night]", ("Beast", "Night")),
        ("[]", ()),
        ("Thieves'; Boss [rare]", ("Thieves'", "Boss [rare]")),
    ],
)
def test_tags_lose_their_quotes_and_brackets(typed, tags):
    assert read(f"name,tags\nWolf,{typed}").deck.cards[0].tags == tags


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (
            '/**\n * Omens\n */\nconst deck = {\n  cards: [\n    {text: "Fog"},\n  ],\n};',
            "a program's source",
        ),
        (
            'import random\n\nOMENS = [\n    "Fog",\n]\n\ndef draw():\n    return random.choice(OMENS)',
            "a program",
        ),
        ('OMENS = (\n    "Fog",\n    "Ice",\n)\nprint(OMENS)', "a program"),
        ('return {\n  omens = {\n    "Fog",\n  },\n}', "a program"),
        ("noun = {import:noun}\noutput\n  A [noun]", "a Perchance generator"),
        ("output\n  A [bird] calls\nbird\n  heron\n  owl", "Line 2: This is a generator"),
        ('{"origin": ["A #bird.s# calls"], "bird": ["heron", "owl"]}', "This is a generator"),
        ("<table>\n<tr><td>1</td><td>Fog</td></tr>\n</table>", "a table in HTML"),
        ('{| class="wikitable"\n|-\n| 1 || Fog\n|}', "a wiki's markup"),
        ("| d4 | Result |\n|-|-|\n| 1 | Fog | thick |\n| 2 | Ice |", "Line 3, “1”: It has more cells"),
    ],
)
def test_what_is_not_understood_is_refused_by_name(content, name):
    (error,) = errors(content, "omens.txt")
    assert name in error
