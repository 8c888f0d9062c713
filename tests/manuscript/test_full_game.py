"""How joint cards, Allies, Rivals, Acts, deaths and erased players are told."""

import re
from dataclasses import replace
from typing import get_args

import pytest

from talekeeper.engine.events import Event
from talekeeper.engine.formats import MOVE
from talekeeper.engine.moves import (
    Act,
    Adjust,
    Chapter,
    Compete,
    Draw,
    Drop,
    End,
    Join,
    LeaveRival,
    SetRules,
    Side,
)
from talekeeper.engine.plot.schemes import hand
from talekeeper.engine.sheets import LEGENDARY, Sheet
from talekeeper.manuscript.writers import json_fields
from talekeeper.sessions.erasure import without_player
from talekeeper_data.rows import MoveRow
from tests.manuscript.full_game import SCHEMES, begin, card, deck, face, names, next_round, scheme, wound
from tests.manuscript.reading import FORMATS, archived, in_order, whole
from tests.manuscript.stories import BIRCH, CEDAR, DALE, Recording

WOLF = card("Wolf", consequences="Every Character gains a Wound", penalty="Gain a Wound")


def test_a_joint_card_falls_at_the_last_success_and_its_helpers_are_named(dice):
    dice += [6, 6, 6]
    story = begin(deck(card("Gate", joint=3)), party=3)
    face(story, 0, "Gate")
    face(story, 1, "Gate")
    assert "Gate success" not in story.prose()
    face(story, 2, "Gate")
    first, second, third = names(story)
    assert in_order(story.prose(), "Gate scene", first, second, f"Gate success {third}")
    assert in_order(story.prose(mechanics=True), "3 must succeed", "2 more needed", "1 more needed")


def test_a_joint_card_half_done_is_left_standing(dice):
    dice += [6]
    story = begin(deck(card("Gate", joint=2)))
    face(story, 0, "Gate")
    next_round(story)
    assert in_order(story.prose(), "makes a start", "not enough", "Gate aftermath")
    assert "Gate success" not in story.prose()


def test_a_death_can_leave_the_help_already_given_enough(dice):
    dice += [6]
    story = begin(deck(card("Gate", joint=2)), mortal=3)
    face(story, 0, "Gate")
    wound(story, 1, 3)
    assert not story.game.plot.table
    assert f"Gate success {names(story)[0]}" in story.prose()


@pytest.mark.parametrize("challenge", ["", "Luck 6"])
def test_an_ally_joins_helps_and_says_farewell_once_each(dice, challenge):
    dice += [6, 6]
    helps = {"ongoing": "Every Character has an Advantage", "rounds": 1, "success": "Dog joins."}
    story = begin(deck(card("Dog", "ally", challenge, **helps), card("Gate")))
    if challenge:
        face(story, 0, "Dog")
    face(story, 1, "Gate")
    assert "Dog aftermath" not in story.prose()
    assert [slot["card"] for slot in archived(story)["plot"]["allies"]] == ["Dog"]
    next_round(story)
    told = ("Dog scene", "Dog joins", "Dog aftermath", "It helps to have Dog along")
    assert [story.prose().count(line) for line in told] == [1] * 4
    assert in_order(story.prose(mechanics=True), "for 1 round", "Dog joins the party", "Dog leaves the party")


def test_an_ally_who_was_never_won_over_says_no_farewell():
    story = begin(deck(card("Dog", "ally", ongoing="Every Character has an Advantage", rounds=1)))
    next_round(story)
    assert "Dog scene" in story.prose(mechanics=True) and "Dog aftermath" not in story.prose(mechanics=True)


def test_a_rival_card_is_met_before_it_makes_trouble(dice):
    dice += [1]
    story = begin(deck(card("Baron", "rival", ongoing="Obstacles have +1 Threshold"), card("Gate")))
    face(story, 0, "Gate")
    next_round(story)
    assert in_order(story.prose(mechanics=True), "Baron scene", "Gate scene", "against 7 (+1 from Baron)")
    for _ in range(3):
        next_round(story)
    assert story.prose().count("Baron aftermath") == 1


@pytest.mark.parametrize("format", FORMATS)
def test_a_scheme_is_private_until_it_strikes(format):
    story = begin(deck(card("Gate"), *SCHEMES), rival=True)
    struck = scheme(story)
    next_round(story)
    story.play(Act(story.game.party[0].id, "pass"))
    laid = scheme(story)
    held = [one.name for one in hand(story.game).values()]
    text = whole(story.part(), format)
    assert f"{struck} scene" in text and "Dale" in text and held
    assert [one for one in (laid, *held, '"schemes"', '"aside"') if one in text] == []
    next_round(story)
    assert f"{laid} scene" in whole(story.part(), format)


def test_the_rivals_hand_is_shown_once_the_story_ends():
    story = begin(deck(card("Gate"), *SCHEMES), rival=True)
    played = scheme(story)
    story.play(End())
    held = [{"card": one.name, "played": None, "strikes": None} for one in hand(story.game).values()]
    assert archived(story)["schemes"] == [{"card": played, "played": 1, "strikes": 1}, *held]


def test_a_rival_is_credited_even_after_leaving():
    story = begin(deck(card("Gate"), *SCHEMES), rival=True)
    story.play(LeaveRival(), DALE)
    assert "**The Rival**, played by Dale." in whole(story.part(), "markdown")


def test_every_field_of_every_event_is_known_to_be_public():
    kinds = {one.__dataclass_fields__["kind"].default: one for one in get_args(get_args(Event)[0])}
    listed = {kind: {"kind", *fields.split()} for kind, fields in json_fields.EVENTS.items()}
    del kinds["dropped"], kinds["ended"]  # One is in no export, and the other in no running story's.
    listed["limits_changed"] |= {"rounds", "setbacks"}  # Held back, since they would tell a secret Goal.
    assert listed == {kind: set(one.__dataclass_fields__) for kind, one in kinds.items()}


def in_acts(**more):
    acts = [
        {"name": name, "goal": "Quest", "keystones": at, "text": f"{name} text."}
        for at, name in enumerate(("Dawn", "Dusk"))
    ]
    goal = {"name": "Quest", "kind": "random", "keystones": 2, "text": "Quest goal."}
    keys = [card(name, "opportunity", keystone=True) for name in ("Key", "Lock")]
    return begin(deck(*keys, card("Gate"), goal=goal, acts=acts), party=3, **more)


def test_each_act_opens_a_chapter_once_its_round_is_told(dice):
    dice += [6, 6]
    story = in_acts()
    face(story, 0, "Key")
    face(story, 1, "Gate")
    next_round(story)
    told = ("Act 1 Dawn", "Quest goal", "Dawn text", "Gate success", "Key success", "Act 2 Dusk")
    assert in_order(story.prose(), *told, "Dusk text")


def test_what_is_written_after_an_act_opens_is_in_that_act(dice):
    dice += [6]
    story = in_acts()
    face(story, 0, "Key")
    story.write("How it was won.", card="Key")
    story.write("Night falls.")
    assert in_order(story.prose(), "How it was won", "Act 2 Dusk", "Dusk text", "Night falls")


def test_an_act_does_not_take_a_players_chapter_title_away(dice):
    dice += [6]
    story = in_acts()
    story.play(Chapter("Our Own"))
    face(story, 0, "Key")
    assert in_order(story.prose(), "Dawn", "Our Own", "Key success", "Dusk text")


@pytest.mark.parametrize("format", FORMATS)
def test_an_act_does_not_give_a_secret_goal_away(format):
    assert not re.search("Dawn|Dusk|Quest", whole(in_acts(secret=True).part(), format))


def test_those_who_tire_or_rest_together_share_a_sentence():
    story = begin(deck(card("Hill", consequences="Every Character loses Resolve")))
    for one in story.game.party:
        story.play(Adjust(one.id, resolve=0))
    next_round(story)
    for one in story.game.party:
        story.play(Act(one.id, "rest"))
    both = " and ".join(names(story))
    assert in_order(story.prose(mechanics=True), f"{both} are worn", f"{both} sleep")
    assert names(story)[0] not in story.prose() and "sleep" not in story.prose()
    story.write("I dream of stairs.")
    assert f"{names(story)[1]} finds a quiet corner" in story.prose()


def test_a_death_has_its_own_paragraph_and_the_cast_remembers_it():
    story = begin(deck(WOLF), mortal=3)
    wound(story, 0, 2)
    next_round(story)
    dead, living = names(story)
    wolf, death = story.prose().split("\n")[:2]
    assert "Wolf aftermath" in wolf and living in wolf and dead not in wolf
    assert in_order(death, dead, "does not get up", living, "goes on alone")
    assert f"**{dead}**, played by Ash. *Died along the way.*" in whole(story.part(), "markdown")
    assert f"{dead} dies." in story.prose(mechanics=True)


def test_a_death_outlasts_the_dropping_of_its_cause():
    story = begin(deck(WOLF, card("Gate")), mortal=3)
    wound(story, 0, 2)
    next_round(story)
    story.play(Drop("Wolf"))
    assert "does not get up" in story.prose()
    assert [format for format in FORMATS if "Wolf" in whole(story.part(), format)] == []


def test_when_all_die_nobody_mourns_and_nobody_goes_home():
    goal = {"name": "Quest", "kind": "random", "keystones": 1, "defeat": "You go home."}
    story = begin(deck(WOLF, card("Key", "opportunity", keystone=True), goal=goal), mortal=1)
    next_round(story)
    assert in_order(story.prose(), " and ".join(names(story)), "there they die", "nobody left")
    assert not re.search("go home|alone|rest of you", story.prose())


def test_a_legend_is_called_one(dice):
    dice += [1]
    story = Recording(deck(card("Gate"))).start(None, party=0)
    story.play(SetRules(legendary=True))
    story.play(Join(Sheet("Fortuna", {"Luck": LEGENDARY})))
    story.play(Draw())
    face(story, 0, "Gate")
    text = whole(story.part(), "markdown")
    assert in_order(text, "A legendary Luck", "Legendary Luck", "stories about Fortuna", "1 + 6 Luck")


def erase(story, seat):
    blank = MoveRow(*[None] * len(MoveRow.__slots__))
    rows = [
        replace(
            blank, revision=one.revision, seat=one.seat, events=one.events, move=MOVE.dump_json(move).decode()
        )
        for one, move in zip(story.records, story.moves, strict=True)
    ]
    story.game.story, rewritten = without_player(story.game, story.game.story.players[seat].user, rows)
    for row in rewritten:
        story.records[row.revision - 1] = replace(story.records[row.revision - 1], events=row.events)


def test_erased_players_read_well():
    story = Recording(deck(card("Gate")))
    story.play(Join(Sheet("Mira", {"Rogue": 2})), BIRCH)
    story.play(Join(), CEDAR)
    story.play(Compete(Side("Tom"), Side("Dick"), "the last pie"), BIRCH)
    erase(story, 1)
    assert "*by Ash, Cedar and a former player*" in whole(story.part(), "markdown")
    erase(story, 2)
    text = whole(story.part(), "markdown")
    assert "*by Ash and two former players*" in text
    assert "**The Stranger**, played by a former player." in text
    assert story.prose().startswith("Two people face each other. Neither")
