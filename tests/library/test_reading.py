"""Files as people bring them give the deck that was meant."""

import pytest

from talekeeper.engine.plot.effects import Clause, Edge, Gain, Grant, Receive, ShuffleIn, When
from talekeeper.engine.plot.rules_text import challenge_text
from talekeeper.library.builtin import builtin_decks, for_play
from tests.library.files import ods, read, sample, xlsx

CLEAN = "name,kind,challenge,copies\nCafé Ibáñez,obstacle,Rogue 5/Fighter 6,2\nNo,prompt,,\n"
ROWS = [line.split(",") for line in CLEAN.splitlines()]
SAME = {
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252")},
    "old line ends": CLEAN.replace("\n", "\r"),
    "padding": CLEAN.replace("Ibáñez", "Ibáñez\0"),
    "a note in a spare column": CLEAN.replace("copies", "copies,notes") + ",,,,ask Jo",
    "commented json": '// Mine\n[{"name": "Café Ibáñez", "challenge": "R5/F6", "qty": 2}, {"name": "No"}]',
    "exponents": 'name,aspect,threshold,Fighter,copies\nCafé Ibáñez,Rogue,5E+00,6.00e0,"2,0E+00"\nNo',
    "pairs of columns": "name,Aspect,DC,Skill,Difficulty,qty\nCafé Ibáñez,Rogue,5,Fighter,6,2\nNo",
    "two tables": CLEAN.replace("No,prompt,,", "\nKind,Copies,Name,Challenge\nprompt,,No,"),
    "not a keystone": CLEAN.replace("obstacle", "Non-Keystone Obstacle (not corrupt)"),
    "kinds as categories": CLEAN.replace("kind", "category").replace("prompt", ""),
    "longer headings": CLEAN.replace("name,kind", "Obstacle name,Types").replace("copies", "Number of cards"),
    "pasted styles": CLEAN.replace("No,", "<style type=text/css><!--td {color: red}--></style>No<!-- x -->,"),
    "yaml with capitals": "Cards:\n- Name: Café Ibáñez\n  Challenge: R5/F6\n  Copies: 2\n- Name: No",
    "tabs": CLEAN.replace(",", "\t"),
    "separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "title and gaps": "My cards\n\n" + CLEAN.replace("\n", "\n,,,\n"),
    "stray spaces": CLEAN.replace(",", " ,\xa0").replace("Café ", "Café  "),
    "other columns": "QTY,Card Type,Difficulty,Skill,Title\n"
    "2.0,Obstacle,5/6,rogue/fighter,Café Ibáñez\n,,,,No",
    "a column an Aspect": "name,Fighter,challenge,count\nCafé Ibáñez,6,Rogue 5,x2\nNo,,,",
    "markdown": "|name|kind|challenge|copies|\n|---|:-:|---|---|\n"
    "|Café Ibáñez|obstacle|R5/F6|2|\n|No|prompt|||",
    "xlsx": xlsx(Deck=[["Title"], [], ROWS[0], [*ROWS[1][:3], 2.0], ROWS[2]]),
    "ods": ods(ROWS),
    "yaml": "cards:\n- {name: Café Ibáñez, kind: Obstacle, "
    "challenge: {Rogue: 5, Fighter: 6}, copies: 2}\n- name: No",
    "json": '[{"Title": "Café Ibáñez", "challenge": ["Rogue 5", "Fighter 6"], "qty": 2.0}, {"name": "No"}]',
    "curly toml": "[[obstacles]]\nname = “Café Ibáñez”\nchallenge = “R5/F6”\n"
    "copies = 2\n[[card]]\nname = “No”",
}


@pytest.mark.parametrize("filename", ["deck.csv", "deck.json", "deck.yaml", "deck"])
@pytest.mark.parametrize("way", SAME)
def test_however_it_is_saved_and_named(way, filename):
    assert read(SAME[way], filename).deck == read(CLEAN).deck


def test_a_forum_post():
    deck = sample("forum-post.txt").deck
    toll, logbook, fog = deck.cards
    assert deck.name == "My river deck"
    assert (toll.kind, toll.corrupt, challenge_text(toll.challenge)) == (
        "obstacle",
        True,
        "Charmer 5/Rogue 6",
    )
    assert (logbook.keystone, logbook.reward) == (True, (Clause("you", (Gain("wealth", 2),)),))
    assert fog.effect == (Clause("all", (Grant(Edge(-1, When(("Investigator",))), 2),)),)
    assert [(goal.kind, goal.keystones) for goal in deck.goals] == [("random", (1,))]


def test_a_european_spreadsheet():
    cards = sample("excel-europe.csv").deck.cards
    assert [(card.name, card.copies, challenge_text(card.challenge)) for card in cards] == [
        ("Café brawl", 2, "Fighter 5/Charmer 6"),
        ("Señora Ibáñez; fence", 1, "Charmer 5"),
        ("Crème de la crème", 1, "Charmer 4/Rogue 4"),
    ]


def test_split_columns():
    built = sample("split-columns.csv")
    bridge, shrine = built.deck.cards
    assert (bridge.copies, challenge_text(bridge.challenge)) == (3, "Rogue 5/Fighter 5")
    assert (bridge.text, shrine.text) == ("It sways.\nBelow: rocks & foam.", "")
    assert ["local picture" in one.message for one in built.warnings] == [True]


@pytest.mark.parametrize(
    ("file", "name", "texts"),
    [
        (
            "prompt-sheet.csv",
            "The Last Ferry",
            ["Who did you leave on the far bank, and why?", "It rings twice.\nWho answers?"],
        ),
        ("tabletop-export.json", "Omens", ["Patience pays.", "Something ends."]),
        (
            "plain-list.txt",
            "plain-list",
            [
                "A letter arrives ten years late",
                "The well runs red, then clear",
                "Somebody is wearing your coat",
            ],
        ),
    ],
)
def test_prompts(file, name, texts):
    deck = sample(file).deck
    assert deck.name == name
    assert [(card.kind, card.text) for card in deck.cards] == [("prompt", text) for text in texts]


def test_a_list_of_ideas_may_have_its_own_kinds_and_repeats():
    cards = read("name,type,text\nStranger,Character,<name> limps\nStranger,Location,An inn").deck.cards
    assert [(card.name, card.tags, card.text) for card in cards] == [
        ("Stranger", ("Character",), "<name> limps"),
        ("Stranger (2)", ("Location",), "An inn"),
    ]


def test_unused_columns_and_sheets_are_reported():
    built = read(xlsx(Cards=[["name", "artist"], ["Fog", "Jo"]], Notes=[["buy", "sleeves"]]))
    sheet, column = map(str, built.warnings)
    assert sheet.startswith("Sheet “Notes”: It was not used")
    assert "“artist” was not used" in column


def test_names_are_found_whatever_their_case_and_quotes():
    deck = read(
        "name,kind,effect,aside,price,ability\n"
        "Omen,event,shuffle in d'arcy; gain “ROPE”,,,\nD’Arcy,prompt,,x,,\nRope,equipment,,,1,Advantage"
    ).deck
    assert deck.cards[0].effect == (ShuffleIn("D’Arcy"), Clause("one", (Receive("Rope"),)))


def test_an_included_setting_brings_its_generic_cards():
    deck = read("name,kind,include\nMine,deck,Frontier\nMy own card,prompt,").deck
    assert set(builtin_decks()["generic"].card) < set(for_play([deck]).card)
