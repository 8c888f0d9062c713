"""Lists and forum posts as people type them, and words that must not be misread without a warning."""

import pytest

from tests.library.files import read, xlsx

ITEMS = ["A letter", "A well, run dry", "A coat"]


def listed(line, above=""):
    return above + "\n".join(line.format(n=n, a="abc"[n - 1], item=one) for n, one in enumerate(ITEMS, 1))


LISTS = {
    "numbers from Word": listed("{n}.\t{item}"),
    "bullets from Word": listed("\uf0b7\t{item}"),
    "letters": listed("{a}) {item}"),
    "boxes": listed("- [ ] {item}"),
    "a column of numbers": listed("{n}\t{item}"),
    "a roll table": listed('{n},"{item}"', "Omens,\nd6,Result\n"),
    "a roll table in a workbook": xlsx(Omens=[["Roll", "Prompt"], *enumerate(ITEMS, 1)]),
    "a title and a heading": listed("{item}", "Omens\nPrompts\n"),
}


@pytest.mark.parametrize("way", LISTS)
def test_a_list_however_it_is_marked(way):
    built = read(LISTS[way], "list.txt")
    assert ([card.text for card in built.deck.cards], built.warnings) == (ITEMS, [])


@pytest.mark.parametrize(
    "lines", [["Story", "Fire"], ["Fire", "Body", "Mind"], ["Fire", "Air", "Name"], ["{name} limps", "Rain"]]
)
def test_a_prompt_is_not_taken_for_a_heading_or_for_syntax(lines):
    assert list(read("\n".join(lines), "list.txt").deck.card) == lines


@pytest.mark.parametrize(
    "text",
    ["Heron\nWait.\n\nAsh\nIt ends.", "# Omens\n## Heron\nWait.\n## Ash\n\nIt ends."],
)
def test_names_above_their_texts(text):
    cards = read(text, "list.txt").deck.cards
    assert [(card.name, card.text) for card in cards] == [("Heron", "Wait."), ("Ash", "It ends.")]


def test_a_sheet_called_prompts_needs_no_header():
    deck = read(xlsx(Cards=[["name", "text"], ["Name 1", "Text 1"]], Prompts=[["Who?"]])).deck
    assert list(deck.card) == ["Name 1", "Who?"]


def test_a_setting_is_a_topic_and_not_the_deck():
    deck = read("name,type,challenge\nMarsh,Setting,\nToll,Obstacle,R5").deck
    assert deck.card["Marsh"].tags == ("Setting",)


@pytest.mark.parametrize(
    "post",
    [
        "[Obstacle x2] Toll\nCharmer 5/Rogue 6 Challenge\nConsequences: lose Resolve\nReward: Gain Wealth",
        "[Obstacle] Toll (x2): Charmer\n5/Rogue 6 Challenge. Consequences: lose Resolve Reward: Gain Wealth",
        "[Obstacle] Toll x2 – C5/R6 Challenge – Consequences – lose Resolve – Reward – Gain Wealth",
    ],
)
def test_a_forum_card_however_its_parts_are_divided(post):
    clean = "name,kind,challenge,consequences,reward,copies\nToll,obstacle,C5/R6,lose Resolve,Gain Wealth,2"
    assert read(post, "post.txt") == read(clean)


def test_a_line_of_story_may_be_the_name_of_a_part():
    (card,) = read("[Obstacle] Toll: Rogue 6. Consequences - Penalty: lose Resolve", "post.txt").deck.cards
    assert (card.aftermath, card.penalty, len(card.consequences)) == ("Penalty", (), 1)


@pytest.mark.parametrize(
    ("content", "warning"),
    [
        ("name,kind,challenge,success\nToll,obstacle,R5,Gain 2 Wealth", "put it under reward"),
        ("name,kind,text\nFog,event,Every Character loses Resolve", "put it under effect"),
        ("Toll (Obstacle): Rogue 6 Challenge\nA well", "Line 1: It seems to have rules"),
        ("cards: # Mine\n- name: 'Door #1'\n- name: Door #2", "Line 3: What follows # was read as a comment"),
        ("name,text\nFog,#NAME?", "Row 2: A cell shows #NAME?"),
        ("# Omens\n- A well\n\nRoll twice at night.", "Line 4: This is not a card"),
        ("name,kind,effect\nVisit,event,Dr. Ash arrives", "cannot apply “Dr. Ash arrives”"),
    ],
)
def test_what_may_have_been_meant_otherwise_gets_one_warning(content, warning):
    (found,) = read(content, "deck.txt").warnings
    assert warning in str(found)


def test_the_blank_back_of_a_foundry_card_is_not_worth_a_warning():
    card = '[{"name": "Ash", "back": {"name": "", "img": null}, "faces": [{"text": "It ends."}]}]'
    assert read(card).warnings == []
