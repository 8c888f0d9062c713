"""Stories in a row, as one book."""

import json
import re
from hashlib import sha256
from html import unescape

import pytest

from talekeeper.engine.moves import Draw, Drop, End, Join
from talekeeper.engine.plot.schemes import hand
from talekeeper.manuscript.export import export
from tests.manuscript.full_game import THREE_PARTS, begin, card, deck, face, names, next_round, wound
from tests.manuscript.reading import FORMATS, in_order, text_of, whole
from tests.manuscript.stories import BIRCH, campaign, straight


def lost_first_part(**more):
    story = begin(THREE_PARTS, campaign=THREE_PARTS.campaigns[0], **more)
    next_round(story)
    return story


def won(story, dice):
    dice.append(6)
    story.play(Draw())
    face(story, 0, "Key")
    return story


@pytest.fixture
def parts(dice):
    first = lost_first_part(mortal=3)
    second = first.sequel()
    second.play(Draw())
    wound(second, 1, 3)
    second.play(Join(), BIRCH)
    dice.append(6)
    face(second, 0, "Key")
    return [first, second, won(second.sequel(), dice)]


@pytest.mark.parametrize("format", FORMATS)
def test_a_campaign_goes_by_its_name_and_on_from_a_lost_part(parts, format):
    stories = [one.part() for one in parts]
    text = whole(stories, format)
    assert export(stories, format)[0].name.startswith("the-long-hunt.")
    assert in_order(text, "Hunt blurb", "Desert prologue", "Mountain prologue", "Harbour prologue")
    assert in_order(text, "Chase lost", "Desert onward", "Mountain prologue") or format == "json"
    assert "Desert onward" in text and "Mountain onward" not in text


def test_a_campaign_has_a_page_for_each_part_and_one_cast(parts):
    text = whole([one.part() for one in parts], "markdown")
    pages = ["Part 1: Desert", "Part 2: Mountain", "Part 3: Harbour"]
    assert re.findall("^## (.*)", text, re.MULTILINE) == ["The Cast", *pages, "Credits"]
    assert re.findall(r"^\*\*(\w+)\*\*, played", text, re.MULTILINE) == names(parts[2])
    assert f"**{names(parts[2])[1]}**, played by Birch. *Died in Part 2.*" in text
    assert "A tale in three parts" in text and "The End" in text


def test_those_carried_over_are_there_without_joining(parts):
    assert f"{names(parts[1])[0]} does what there is to do for the dead" in parts[1].prose()


@pytest.mark.parametrize("format", FORMATS)
def test_a_later_part_keeps_its_secrets_and_unplayed_parts_are_not_spoiled(format):
    first = lost_first_part(rival=True)
    assert not re.search("Mountain|Siege|Harbour|Reckoning|The End", whole(first.part(), format))
    second = first.sequel()
    assert "Mountain prologue" not in whole([first.part(), second.part()], format)
    second.play(Draw())
    text = whole([first.part(), second.part()], format)
    if format == "json":  # The first part has ended, so its own hand is shown.
        text = json.dumps(json.loads(text)["parts"][1])
    held = [one.name for one in hand(second.game).values()]
    secrets = ("Harbour", "Reckoning", "Mountain onward", "Siege won", second.game.story.seed, *held)
    assert held and [one for one in secrets if one in text] == []
    assert "Mountain prologue" in text


def test_the_built_in_campaign_tells_every_act_death_and_scheme():
    parts = campaign()
    text = straight(unescape(export(parts, "html")[0].data.decode()))
    events = [one for part in parts for record in part.records for one in json.loads(record.events)]
    acts, deaths, schemes = (
        [one for one in events if one["kind"] == kind] for kind in ("act_opened", "died", "scheme_struck")
    )
    assert acts and deaths and schemes and "{" not in text.split("<body>")[1]
    assert [one for one in acts if f"<bdi>{one['title']}</bdi></h3>" not in text] == []
    assert text.count("Died in Part") == len(deaths)
    assert text.count("The Rival's move") == len(schemes)


def test_a_chain_made_by_hand_is_one_book_too(dice):
    first = begin(THREE_PARTS)
    first.play(End())
    text = whole([first.part(), won(first.sequel("Siege"), dice).part()], "markdown")
    assert in_order(text, "# Chase", "A tale in two parts", "Part 1: Chase", "Part 2: Siege", "The End")
    assert "prologue" not in text


def test_a_card_is_not_told_afresh_in_each_part():
    first = begin(deck(card("Gate")))
    next_round(first)
    first.play(End())
    second = first.sequel()
    second.play(Draw())
    next_round(second)
    text = whole([first.part(), second.part()], "markdown")
    assert text.count("Gate scene") == 1 and "Gate, again" in text.split("Part 2")[1]


def test_volumes_hold_each_parts_page_once_even_if_it_is_still_in_its_lobby():
    first = lost_first_part()
    for number in range(40):
        first.write(sha256(bytes([number])).hexdigest())
    files = export([first.part(), first.sequel().part()], "markdown", limit=1200)
    assert len(files) > 1
    assert re.findall("## (Part .)", "".join(map(text_of, files))) == ["Part 1", "Part 2"]


def test_a_part_keeps_its_number_when_those_before_it_are_deleted(parts):
    assert in_order(whole(parts[2].part(), "markdown"), "# The Long Hunt", "## Part 3: Harbour")


@pytest.mark.parametrize("format", FORMATS)
def test_a_card_dropped_in_one_part_is_out_of_them_all(format):
    first = lost_first_part()
    second = first.sequel()
    second.play(Draw())
    assert "Key scene" in whole(first.part(), format)
    second.play(Drop("Key"))
    assert "Key scene" not in whole([first.part(), second.part()], format)
