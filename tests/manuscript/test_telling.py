"""What the prose says, and in what order."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import pytest

from talekeeper.engine.diceless.durations import read_duration
from talekeeper.engine.diceless.sums import Circumstance
from talekeeper.engine.events import Revealed
from talekeeper.engine.figures import script
from talekeeper.engine.moves import (
    Accept,
    Act,
    Challenge,
    Chapter,
    Compete,
    Draw,
    End,
    Face,
    Inspire,
    Join,
    Leave,
    Progress,
    Reroll,
    Side,
)
from talekeeper.engine.plot.cards import Approach, Card, Deck, Goal
from talekeeper.engine.sheets import Sheet
from talekeeper.manuscript.export import export
from tests.manuscript.reading import in_order, whole
from tests.manuscript.stories import BIRCH, Recording, straight


def card(name: str, kind: Any = "obstacle", **more: Any) -> Card:
    lines = {line: f"{name} {line} {{name}}." for line in ("success", "failure")}
    challenge = (Approach(("Luck",), 6),) if kind != "event" else ()
    return Card(
        name, kind, f"{name} scene.", aftermath=f"{name} aftermath.", challenge=challenge, **lines, **more
    )


class Table(Recording):
    """Two Characters and two cards. A 6 succeeds, and a 1 fails."""

    def __init__(self, *cards: Card) -> None:
        super().__init__(Deck("Test", cards=cards or (card("Gate"), card("Wolf"))))
        self.start(None, party=2)
        self.play(Draw())

    def face(self, who: int, name: str) -> int:
        slot = next(slot.id for slot in self.game.plot.table if slot.card == name)
        self.play(Face(self.game.party[who].id, slot))
        return self.game.story.last_id

    def next_round(self) -> None:
        for one in self.game.party:
            if not one.acted:
                self.play(Act(one.id, "pass"))
        self.play(Draw(self.game.plot.round))


def test_a_scene_stands_beside_all_that_came_of_it(dice: list[int]) -> None:
    dice += [1, 6]
    table = Table()
    table.face(0, "Gate")
    table.face(1, "Wolf")
    first, second = (one.name.replace("The", "the") for one in table.game.party)
    table.next_round()
    assert table.prose().split("\n")[:3] == [
        f"Gate. Gate scene. Gate failure {first}. Gate aftermath.",
        f"Wolf. Wolf scene. Wolf success {second}.",
        "* * *",
    ]


def test_a_card_that_stays_says_nothing_twice(dice: list[int]) -> None:
    dice += [1, 1, 6]
    table = Table(card("Gate", stays=True))
    for _ in range(2):
        table.face(0, "Gate")
        table.next_round()
    table.face(0, "Gate")
    prose = table.prose()
    assert [prose.count(f"Gate {line}") for line in ("scene", "failure", "aftermath", "success")] == [1] * 4
    assert "tries again" not in prose and "tries again" in table.prose(mechanics=True)


def test_a_reroll_is_told_once_where_the_roll_was_made(dice: list[int]) -> None:
    dice += [1, 6]
    table = Table()
    roll = table.face(0, "Gate")
    table.play(Reroll(roll, 1))
    table.write("Afterwards.")
    prose = table.prose(mechanics=True)
    assert "failure" not in prose
    assert prose.count("Gate success") == 1
    assert (
        prose.index("Gate success") < prose.index("rolls 1, then 6: 6 against 6") < prose.index("Afterwards.")
    )
    assert "rolls" not in table.prose() and "either way" not in prose


def test_speech_before_a_reroll_comes_between_the_attempt_and_its_outcome(dice: list[int]) -> None:
    dice += [1, 1, 6]
    table = Table()
    roll = table.face(0, "Gate")
    table.write("Once more!", "Mira")
    table.play(Reroll(roll, 1))
    table.play(Reroll(roll, 2))
    table.write("Told you.", "Mira")
    prose = table.prose(mechanics=True)
    told = ("Gate scene", "either way", "Once more!", "Gate success", "rolls 1, then 1, then 6", "Told you.")
    assert in_order(prose, *told) and [prose.count(one) for one in (*told, "rolls")] == [1] * 7


def test_a_miss_that_is_only_accepted_comes_before_the_words_about_it(dice: list[int]) -> None:
    dice += [1]
    table = Table()
    roll = table.face(0, "Gate")
    table.write("Ouch.")
    table.play(Accept(roll))
    assert in_order(table.prose(), "Gate failure", "Ouch.") and "either way" not in table.prose()


@pytest.mark.parametrize(
    ("credit", "said"),
    [
        ("Gate, Ghost, Wolf and Zed come from Jo.", "Gate and Wolf come from Jo."),
        ("Ghost and Gate are by Jo.", "Gate is by Jo."),
        ("Ghost is by Jo. Set by Al.", "Test. Set by Al."),
        ("Ghost Games made it. By Jo Ghost and Al.", "Ghost Games made it. By Jo Ghost and Al."),
    ],
)
def test_the_credits_name_only_what_the_reader_has_met(credit: str, said: str) -> None:
    cards = (card("Gate"), card("Wolf"), card("Ghost", aside=True))
    story = Recording(Deck("Test", credit=credit, cards=cards, characters=(Sheet("Zed", {}),)))
    story.start(None, party=0)
    for name in ("Mira", "Odo"):
        story.play(Join(Sheet(name, {})))
    story.play(Draw())
    assert said in whole(story.part(), "html")


@pytest.mark.parametrize("settled_first", [True, False])
def test_tell_it_takes_the_place_of_the_stock_line(dice: list[int], settled_first: bool) -> None:
    dice += [1, 6]
    table = Table()
    roll = table.face(0, "Gate")
    if settled_first:
        table.play(Accept(roll))
    table.write("My own words.", card="Gate")
    table.face(1, "Wolf")
    table.next_round()
    assert table.prose().split("\n")[:3] == ["Gate. Gate scene.", "My own words.", "Gate aftermath."]


def test_nothing_is_moved_up_past_a_passage(dice: list[int]) -> None:
    dice += [1, 6]
    table = Table()
    table.face(0, "Gate")
    table.write("We could still run.", speaker="Dorn")
    table.face(1, "Wolf")
    table.next_round()
    lines = table.prose().split("\n")
    assert (lines[1], lines[3]) == ("Dorn We could still run.", "Gate. Gate aftermath.")


def test_an_event_is_told_as_it_is_revealed() -> None:
    assert Table(card("Gate"), card("Rain", "event")).prose().startswith("Rain scene.\nGate scene.")


def test_comings_and_goings_are_told_only_once_the_story_is_under_way() -> None:
    table = Table()
    assert "comes into the story" not in table.prose()
    leaver = table.game.party[1].name
    table.play(Leave(), BIRCH)
    table.play(Join())
    table.next_round()
    told = f"Here {leaver} goes another way. Here {table.game.party[1].name} comes into"
    assert told.replace("The", "the") in table.prose()


def paragraphs(story: Recording) -> list[str]:
    """Without the figures' introductions."""
    lines = tuple(straight(one.text) for one in story.game.story.figures)
    return [one for one in story.prose().split("\n") if not one.endswith(lines)]


def opening(story: Recording) -> str:
    return straight(script.goal_line(story.game, story.game.goal.text))


def event_scenes(story: Recording) -> Iterator[Card]:
    while story.game.story.ending is None:
        for event in story.step():
            if isinstance(event, Revealed) and story.game.deck.card[event.card].kind == "event":
                yield script.staged(story.game, story.game.deck.card[event.card], event.cast)


@pytest.mark.parametrize("deck", ["frontier", "city", "voyage"])
def test_a_game_on_buttons_runs_from_the_goals_opening_to_its_ending(deck: str) -> None:
    for goal in Recording(deck).game.deck.goals:
        story = Recording(deck).start(goal.name)
        events = list(event_scenes(story))
        prose, ending = story.prose(), story.game.story.ending
        assert ending is not None
        assert re.sub("^(Act|Chapter) 1 .*\n", "", prose).startswith(opening(story))
        credits = straight(export([story.part()], "markdown")[0].data.decode().partition("## Credits")[2])
        epilogues = [one for one in script.epilogues(story.game) if straight(one) not in credits]
        closing = [script.ending_line(story.game), *epilogues]
        assert in_order(prose.rpartition("* * *")[2].lower(), *(straight(one).lower() for one in closing))
        in_full, left_out = story.prose(mechanics=True), story.left_out()
        assert all(straight(one.text) in in_full for one in events)
        assert all(straight(one.text) in prose or straight(one.name) in left_out for one in events)
        assert not [word for word in ("{", "Round ", "* * *\n* * *") if word in prose]


def test_a_story_without_chapters_is_given_some_named_for_its_keystones() -> None:
    keys = [card(f"Key {number}", "opportunity", keystone=True) for number in range(3)]
    gates = [card(f"Gate {number}") for number in range(40)]
    goal = Goal("Quest", "random", keystones=(3,), spread=True, stay=True)
    story = Recording(Deck("Test", cards=(*keys, *gates), goals=(goal,))).start("Quest").finish()
    titles = re.findall(r"^Chapter \d+ (.*)", story.prose(), re.MULTILINE)
    assert len(titles) > 1
    assert set(titles) <= {straight(one.card) for one in story.game.plot.keystones}


def test_what_is_said_as_a_keystone_is_won_comes_before_the_next_ones_scene() -> None:
    story = Recording().start("Bring Kettle Home")
    while not story.game.plot.keystones:
        story.step()
    story.write("Found her.")
    prose = story.finish().prose()
    assert in_order(prose, "Found her.", straight(f"{story.game.plot.keystones[1].card}. "))


def test_the_goal_comes_before_what_was_written_in_the_lobby() -> None:
    story = Recording().start("Bring Kettle Home")
    story.write("We are waiting.")
    story.play(Draw())
    assert paragraphs(story)[:2] == [opening(story), "We are waiting."]
    assert story.prose().count("has lost her foal") == 1


def test_the_players_own_chapters_are_the_only_ones() -> None:
    story = Recording().start("Bring Kettle Home")
    for _ in range(6):
        story.step()
    story.play(Chapter("Ours"))
    assert re.findall("^Chapter.*", story.finish().prose(), re.MULTILINE) == ["Chapter 1", "Chapter 2 Ours"]


def test_a_card_that_comes_back_does_not_repeat_its_lines(dice: list[int]) -> None:
    dice += [6, 6]
    table = Table(card("Gate"))
    table.face(0, "Gate")
    table.next_round()
    table.face(1, "Gate")
    prose = table.prose()
    assert (prose.count("Gate scene"), prose.count("Gate success")) == (1, 1)
    assert "Gate, again. This time it falls to the Investigator" in prose


def test_exhaustion_does_not_come_between_a_failure_and_its_aftermath(dice: list[int]) -> None:
    dice += [1, 1]
    table = Table(card("Gate"))
    table.game.party[0].resolve = 0
    table.play(Reroll(table.face(0, "Gate"), 1, confirmed=True))
    table.next_round()
    told = "Gate failure the Charmer. Gate aftermath. The Charmer has nothing left"
    assert told in table.prose(mechanics=True) and "nothing left" not in table.prose()


def test_a_second_copy_does_not_contradict_the_first(dice: list[int]) -> None:
    dice += [6]
    table = Table(card("Gate", copies=2))
    table.face(0, "Gate")
    table.next_round()
    assert "But that is not the last of it. Gate aftermath." in table.prose()


@pytest.mark.parametrize(
    ("name", "other", "later"),
    [
        ("Captain Odile Bramley", "Finn", "Captain Bramley"),
        ("Captain Odile Bramley", "Captain Jo Bramley", "Captain Odile Bramley"),
        ("Mad Jack Flint", "Finn", "Mad Jack Flint"),
        ("Captain of Horse", "Finn", "Captain of Horse"),
        ("{0} {item}", "Finn", "{0} {item}"),
    ],
)
def test_a_name_is_shortened_only_where_that_is_safe(dice: list[int], name, other, later) -> None:
    dice += [6, 6]
    table = Table()
    for character, called in zip(table.game.party, (name, other), strict=True):
        character.sheet = replace(character.sheet, name=called)
    table.face(0, "Gate")
    table.next_round()
    table.face(0, "Wolf")
    assert f"Gate success {name}." in table.prose()
    assert f"Wolf success {later}." in table.prose()


def test_diceless_results_read_as_sentences() -> None:
    story = Recording()
    rain, rope = Circumstance("the rain", -1), Circumstance("a rope", 1, 2)
    story.play(Challenge(Side("Mira"), "yes", "Climb the wall", circumstances=(rain, rope)))
    story.play(Challenge(Side("Mira"), "no", "picking the lock"))
    story.play(Challenge(Side("Mira"), "yes", "I jump"))
    story.play(Compete(Side("the guard"), Side("Mira"), "the key", (Circumstance("surprise", -3),)))
    story.play(Progress(Side("Mira"), read_duration("4 days"), "dig a tunnel", (Circumstance("", 1),)))
    assert story.prose().split("\n")[:5] == [
        "Mira makes an attempt: “Climb the wall” (in favour: “a rope”; against: “the rain”). "
        "It is done with ease.",
        "Mira makes an attempt: “picking the lock”. It does not work.",
        "Mira makes an attempt: “I jump”. It works.",
        "The guard and Mira face each other: “the key” (for Mira: “surprise”). "
        "Mira wins, and it is not close.",
        "Mira sets to work: “dig a tunnel”. What should take 4 days is done in 2 days.",
    ]
    assert "Challenge: 2 for Yes, −1 the rain, +2 a rope; total 3." in story.prose(mechanics=True)


def test_a_result_is_told_as_inspiration_left_it() -> None:
    story = Recording()
    story.play(Challenge(Side("Mira"), "sometimes", "jump"))
    story.write("She looks down.")
    story.play(Inspire())
    assert story.prose().split("\n")[:3] == [
        "Mira makes an attempt: “jump”.",
        "She looks down.",
        "At the last moment, inspiration tips the balance. It works, but only just.",
    ]


def test_chapters_are_numbered_only_when_there_are_several_with_something_in_them() -> None:
    story = Recording()
    story.play(Chapter())
    story.write("One.")
    assert story.prose().split() == ["One.", "To", "be", "continued"]
    story.play(Chapter("The Road"))
    story.write("Two.")
    story.play(End())
    assert " ".join(story.prose().split()) == "Chapter 2 One. Chapter 3 The Road Two. The End"


def test_an_unknown_event_is_passed_over_and_its_neighbours_are_not() -> None:
    story = Recording(Deck("Test", cards=(card("Rain", "event"),)))
    story.keep(json.dumps([{"kind": "eclipsed"}, {"kind": "dealt", "card": "Rain"}]))
    assert story.prose().startswith("Rain scene.")
