"""How figures, choices and follow-ups are told, and how one scene leads to the next."""

import re
from collections import Counter

import pytest

from talekeeper.engine.figures import own_figures
from talekeeper.engine.figures.own_figures import Typed
from talekeeper.engine.moves import Accept, Choose, Drop, End, Volunteer
from talekeeper.engine.plot import rounds
from talekeeper.manuscript.chronicle import sentences
from talekeeper.manuscript.export import export
from talekeeper.manuscript.prose import phrases
from tests.engine.tables import choice, figure, quiet
from tests.manuscript.full_game import begin, card, deck, face, names, next_round
from tests.manuscript.reading import FORMATS, archived, in_order, text_of, whole
from tests.manuscript.stories import PLAYERS, Recording, straight

FIGURES = [
    figure("Crake", "villain", "he", text="Keeps the keys."),
    figure("Odile", "stranger", "she", text="A ferry hand."),
]
THIEF = card("Thief", text="{stranger} robs you for {villain}.")
DEBT = card("Debt", "event", "", text="{friend} has a key.", effect="A Character gains Wealth", aside=True)
SPARE = '{stranger} becomes a friend; Shuffle in "Debt" within 1 round'
CHOICES = [
    choice("Spare her", "Thief", SPARE, text="{name} looks away.", epilogue="{stranger} goes straight."),
    choice("Jail her", "Thief", "Gain Wealth", text="{name} turns the key.", epilogue="{stranger} broods."),
]


def robbed(dice, *others, choices=CHOICES, **more):
    dice.append(6)
    story = begin(deck(THIEF, DEBT, *others, figures=FIGURES, choices=choices, **more))
    face(story, 0, "Thief")
    return story


def choose(story, option):
    story.play(Choose(story.game.plot.choices[0].id, option), PLAYERS[0])


@pytest.fixture
def spared(dice):
    story = robbed(dice)
    choose(story, 0)
    next_round(story)
    story.play(End())
    return story


def markdown(story):
    return straight(text_of(export([story.part()], "markdown")[0]))


def cast_list(story):
    return markdown(story).split("## The Cast")[1].split("\n---\n")[0].split("\n## ")[0]


@pytest.mark.parametrize("format", ["html", "markdown", "epub"])
def test_a_book_tells_the_choice_its_sequel_and_its_epilogue(spared, format):
    text, who = whole(spared.part(), format), names(spared)[0]
    told = ("Odile robs you for Crake.", "Jail her, or spare her?", f"{who} looks away.")
    assert in_order(text, *told, f"{who} chose to spare her", "Odile has a key.", "Odile goes straight.")
    assert "broods" not in text and "turns the key" not in text


@pytest.mark.parametrize("format", ["html", "epub"])
def test_a_follow_up_links_to_its_cause(spared, format):
    text = whole(spared.part(), format)
    anchor = re.search(r'class="because"><a href="[^"#]*#([^"]+)"', text)[1]
    assert re.search(f'id="{anchor}">.*spare her', text)


def test_the_json_has_figures_causes_and_epilogues(spared):
    part = archived(spared)
    assert {one["name"]: one["role"] for one in part["figures"]} == {"Crake": "villain", "Odile": "friend"}
    assert [one["name"] for one in part["cast"]] == names(spared)
    causes = [one["cause"] for move in part["entries"] for one in move["events"] if one["kind"] == "revealed"]
    assert [(one["card"], one["choice"]) for one in causes if one] == [("Thief", "Spare her")]
    assert part["epilogues"] == ["Odile goes straight."]


@pytest.mark.parametrize("format", FORMATS)
def test_a_running_story_does_not_say_what_a_choice_will_bring(dice, format):
    story = robbed(dice)
    choose(story, 0)
    assert not re.search("has a key|goes straight|turns the key", whole(story.part(), format))


@pytest.mark.parametrize(
    ("taken", "other", "asked"),
    [
        ("Odile's way", "Run", "Run, or Odile's way?"),
        ("The red door!", "The blue door.", "The blue door, or the red door?"),
        ("Pull, and ask nothing", "Let go", "Let go? Or pull, and ask nothing?"),
        ("I stay", "NASA calls", "NASA calls, or I stay?"),
    ],
)
def test_any_options_read_as_a_question_and_a_bare_one_is_said_to_be_chosen(dice, taken, other, asked):
    options = [choice(taken, "Thief", SPARE), choice(other, "Thief", "Gain Wealth")]
    story = robbed(dice, choices=options)
    choose(story, 0)
    assert f"{asked} {names(story)[0]} chooses “{taken}”" in story.prose()


def test_a_choice_stays_with_its_scene_though_it_is_made_later(dice):
    story = robbed(dice, card("Gate"))
    dice.append(6)
    face(story, 1, "Gate")
    choose(story, 1)
    assert in_order(story.prose(), "robs you", "turns the key", "Gate scene")


def test_a_failures_sequel_names_a_scene_that_has_been_given_that_title(dice):
    dice.append(1)
    mob = card("Mob", aside=True)
    thief = THIEF | {"penalty": 'Shuffle in "Mob" within 1 round'}
    story = begin(deck(thief, mob, card("Gate"), figures=FIGURES))
    face(story, 0, "Thief")
    for _ in range(2):
        next_round(story)
    tie = f"Because {names(story)[0]} failed at “Thief”. Mob scene."
    assert in_order(story.prose(), "Thief. Odile robs you", "Gate scene", tie)


def test_an_ignored_opportunity_is_left_out_even_if_it_had_a_cause(dice):
    dice.append(6)
    gate = card("Gate", reward='Shuffle in "Purse" within 1 round')
    story = begin(deck(gate, card("Purse", "opportunity", aside=True), figures=FIGURES))
    face(story, 0, "Gate")
    for _ in range(2):
        next_round(story)
    closed = [story.prose(mechanics=one).rpartition("* * *")[0] for one in (False, True)]
    assert ["Purse" in one for one in closed] == [False, True]


def test_those_who_matter_are_in_the_cast_and_are_introduced_only_there(spared):
    assert "**Crake**. Keeps the keys. *Your adversary.*" in cast_list(spared)
    assert "**Odile**. A ferry hand. *Becomes your friend.*" in cast_list(spared)
    assert [markdown(spared).count(one["text"]) for one in FIGURES] == [1, 1]


def test_a_walk_on_is_introduced_under_the_whole_of_their_scene(dice):
    story = robbed(dice)
    choose(story, 1)
    assert "Odile" not in cast_list(story)
    assert in_order(story.prose(), "robs you", "turns the key", "Odile. A ferry hand.")


@pytest.mark.parametrize("format", FORMATS)
def test_a_typed_figure_is_listed_and_is_never_a_template(dice, format):
    story = Recording(deck(THIEF, figures=FIGURES)).start(None, party=1)
    own_figures.add(story.game, 0, Typed("{villain}", note="Knows {name}."))
    story.step()
    text = whole(story.part(), format)
    assert "Knows {name}." in text and (format == "json" or "{villain} robs you for Crake." in text)


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("dropped", ["card", "figure"])
def test_a_drop_takes_the_choice_and_all_that_came_of_it(spared, dropped, format):
    odile = next(one.id for one in spared.game.story.figures if one.name == "Odile")
    if dropped == "figure":
        spared.game.figure(odile).status = "dropped"
    text = whole(spared.part(*["Thief"] * (dropped == "card")), format)
    assert not re.search("Odile robs you|chose to|Odile goes straight", text)
    assert dropped == "figure" or not re.search("(?i)thief|spare her", text)
    assert ("Odile" in text) == (dropped == "card")


def test_a_follow_up_that_is_dropped_with_its_cause_is_not_told(dice):
    gate = card("Gate", reward='Shuffle in "Mob" within 1 round')
    dice.append(6)
    story = begin(deck(gate, card("Mob", aside=True), quiet(1), figures=FIGURES))
    face(story, 0, "Gate")
    next_round(story)
    story.play(Drop("Gate"))
    assert "Mob" not in story.prose()


def test_an_answer_is_printed_with_its_question_and_leaves_the_outcome_standing(dice):
    dice.append(6)
    story = begin(deck(card("Gate", question="Who built it?")))
    face(story, 0, "Gate")
    story.write("My mother.", card="Gate")
    assert in_order(story.prose(), "Gate success", "Who built it?", "My mother.")


def test_an_aftermath_carries_on_from_whoever_failed(dice):
    dice.append(1)
    wolf = card("Wolf", aftermath="{name} limps.", consequences="A Character loses Wealth")
    story = begin(deck(wolf))
    story.game.party[1].wealth = 5
    story.play(Accept(face(story, 0, "Wolf")))
    story.play(Volunteer(rounds.picks(story.game)[0].key, story.game.party[1].id), PLAYERS[1])
    next_round(story)
    assert story.game.party[1].wealth == 4 and f"{names(story)[0]} limps." in story.prose()


def test_a_rivals_aftermath_is_told_with_its_scene():
    story = begin(deck(card("Baron", "rival", ongoing="Obstacles have +1 Threshold"), card("Gate")))
    for _ in range(3):
        next_round(story)
    assert "Baron scene. Baron aftermath." in story.prose()


def test_a_fruitless_second_try_is_told_if_somebody_writes_about_it(dice):
    dice += [1, 1]
    story = begin(deck(card("Gate", stays=True)))
    face(story, 0, "Gate")
    next_round(story)
    story.play(Accept(face(story, 0, "Gate")))
    story.write("Not again.")
    assert in_order(story.prose(), "tries again", "Not again.")


def test_a_scene_opens_with_its_title_unless_its_text_says_it():
    moths = card("Rust Moths", text="Somebody has let a boxful loose.")
    prose = "\n" + begin(deck(moths, card("Gate"))).prose()
    assert "\nRust Moths. Somebody has let" in prose and "\nGate scene." in prose


def test_a_defeat_by_one_keystone_is_no_rout(dice):
    keys = [card(name, "opportunity", keystone=True) for name in ("Key", "Lock")]
    goal = {"name": "Quest", "kind": "random", "keystones": 2, "rounds": 1, "defeat": "You lose."}
    dice.append(6)
    near, rout = (begin(deck(*keys, goal=goal)) for _ in range(2))
    face(near, 0, "Key")
    for story in (near, rout):
        next_round(story)
    assert in_order(near.prose(), "within one step", "You lose.", "fairly won")
    assert "You lose." in rout.prose() and "within one step" not in rout.prose()


@pytest.mark.parametrize("format", FORMATS)
def test_only_the_ending_tells_a_culprit_from_the_other_suspects(format):
    story = Recording("city").start("Who Killed the Late Mayor?")
    for _ in range(12):
        story.step()
    text, plot = whole(story.part(), format), story.game.plot
    for one in story.game.story.figures:
        if one.role == "suspect":
            plot.bound["culprit"] = one.id
            assert whole(story.part(), format) == text
    if format != "json":
        ending = story.finish().prose().rpartition("* * *")[2]
        assert story.game.figure(plot.bound["culprit"]).name.lower() in ending.lower()


@pytest.mark.parametrize(("setting", "party"), [("frontier", 3), ("city", 1), ("voyage", 2)])
def test_no_stock_sentence_comes_twice_in_a_chapter(setting, party):
    story = Recording(setting)
    story.start(story.game.deck.goals[1].name, party=party).finish()
    stock = {one for wordings in phrases._PHRASES.values() for line in wordings for one in sentences(line)}
    for chapter in re.split("(?m)^(?:Act|Chapter) .*", story.prose(mechanics=True)):
        said = Counter(one for line in chapter.split("\n") for one in sentences(line) if one in stock)
        assert [one for one, times in said.items() if times > 1] == []
