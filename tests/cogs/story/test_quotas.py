"""Past a limit new things are refused, and nothing is deleted to make room."""

import pytest

from talekeeper.sessions import quotas
from tests.cogs.small_decks import GUARDS, RIDDER, WOLF, deck

pytestmark = pytest.mark.usefixtures("jobs")


@pytest.mark.parametrize(
    "limit, words, others_go_on",
    [
        ("PASSAGES_OF_A_USER", "You have 2 passages", True),
        ("PASSAGES_IN_A_STORY", "This story has 2 passages", False),
        ("PASSAGES_IN_A_GUILD", "This server has 2 passages", False),
    ],
)
async def test_a_passage_past_a_limit_is_handed_back(world, monkeypatch, limit, words, others_go_on):
    monkeypatch.setattr(quotas, limit, 2)
    for text in ("First.", "Second."):
        await world.ana.slash("narrate", text=text)
    refused = await world.ana.slash("narrate", text="Third.")
    assert refused.new[0].refused(words) and refused.refused("Third.")
    assert (await world.ben.slash("narrate", text="Fourth.")).private != others_go_on
    book = await world.ana.manuscript()
    assert "First." in book and "Second." in book and "Third." not in book


@pytest.mark.parametrize(
    "limit, words", [("STORIES_OF_A_USER", "You have opened 2"), ("STORIES_IN_A_GUILD", "This server has 2")]
)
async def test_stories_are_limited_and_deleting_cannot_get_round_it(world, monkeypatch, limit, words):
    monkeypatch.setattr(quotas, limit, 2)
    one, two, three = (world.ana.at(world.guild.create_text_channel(name)) for name in "abc")
    await one.slash("story start")
    await two.slash("challenge", ability="yes")
    assert (await three.slash("story start")).refused(words)
    await one.press("Delete it", on=await one.slash("story delete"))
    assert "Begin" in (await three.slash("story start")).labels
    await two.press("Delete it", on=await two.slash("story delete"))
    assert (await one.slash("story start")).refused("Too many deleted stories")


async def test_a_story_at_its_limit_of_moves_can_still_be_ended_and_carried_on(world, monkeypatch):
    await world.begin(deck(GUARDS, RIDDER))
    monkeypatch.setattr(quotas, "MOVES_IN_A_STORY", 4)
    assert (await world.ben.slash("act pass")).refused("has had 4 moves")
    await world.ben.choose("Bored Guards", on=(await world.ben.slash("xcard")).new[0])
    assert (await world.story()).plot.dropped == ["Bored Guards"]
    await world.ana.press("End the story", on=await world.ana.slash("story end"))
    assert "Part 2" in (await world.ana.slash("story continue")).text


async def test_pinned_decks_are_limited_and_only_unused_ones_make_room(world, monkeypatch):
    for name in ("One", "Two", "Three"):
        await world.shelve(deck(GUARDS, WOLF | {"name": f"Wolf {name}"}, name=name))
    await world.ana.slash("story start", deck="One")
    await world.ana.choose("Two")
    await world.ana.slash("story undo")
    monkeypatch.setattr(quotas, "PINNED_MB_IN_A_GUILD", 0.001)
    elsewhere = world.ben.at(world.guild.create_text_channel("elsewhere"))
    assert (await elsewhere.slash("story start", deck="Three")).refused("of different decks")
    assert world.stored().count('INSERT INTO "pinned_decks"') == 1
    assert "Begin" in (await elsewhere.slash("story start", deck="One")).labels
