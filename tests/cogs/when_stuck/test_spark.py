"""`/spark`: private until it is kept, and no part of any deal."""

from dataclasses import replace

import pytest

from tests.cogs.small_decks import GUARDS, SAFE, deck, heist

pytestmark = pytest.mark.usefixtures("jobs")

IDEAS = {
    "name": "Ideas",
    "text": "Draw one, and write for ten minutes.",
    "cards": [
        {"name": f"Idea {n}", "kind": "prompt", "text": f"Scene {n}.", "question": "Why?"} for n in range(4)
    ],
}
PEOPLE = {
    "name": "People",
    "figures": [
        {"name": "Odile", "role": "stranger", "pronouns": "she"},
        {"name": "Kessler", "role": "villain"},
    ],
    "cards": [
        {
            "name": "Knock",
            "kind": "prompt",
            "text": "{stranger} knocks. {stranger.They} {stranger.is|are} wet.",
        },
        {"name": "Old Friend", "kind": "prompt", "text": "{friend} calls.", "question": "Is {friend} lying?"},
    ],
}


def title(seen):
    return seen.text.split("\n")[0]


async def test_only_the_kept_card_reaches_the_channel_and_the_book(world):
    await world.shelve(IDEAS)
    shown, seen = await world.ana.slash("spark", deck="Ideas"), []
    assert shown.private and shown.labels == ["Keep", "Another"]
    for _ in range(3):
        seen.append(title(shown))
        shown = await world.ana.press("Another", on=shown)
    assert len({*seen, title(shown)}) == 4 and world.ben.screen == []
    await world.restart()
    kept = await world.ana.press("Keep", on=shown)
    assert not kept.private and title(kept) == title(shown) and "Why?" in kept.text
    await world.ben.submit(await world.ben.press("Tell it"), text="Because it rained.")
    book = await world.ana.manuscript()
    assert [n for n in range(4) if f"Scene {n}." in book] == [int(title(shown)[-1])]
    assert "Because it rained." in book and "With cards from Ideas." in book
    assert "ten minutes" not in book and "Why?" not in book


async def test_it_is_cast_from_the_story_and_its_strangers_join_one_with_no_goal(world):
    await world.shelve(PEOPLE)
    assert "Odile knocks. She is wet." in (await world.ana.slash("spark", deck="People")).text
    await world.ana.press("Keep")
    assert "Odile" in (await world.ana.slash("cast list")).text
    await world.ana.slash("cast edit", name="Odile", role="friend", new_name="{villain}")
    shown = await world.ana.slash("spark", deck="People")
    assert "{villain} calls." in shown.text and "Is {villain} lying?" in shown.text
    assert "{villain} knocks." in await world.ana.manuscript()


async def test_with_no_deck_named_it_fits_any_genre_or_else_the_story(world):
    await world.ana.slash("challenge", ability="yes")
    assert "Anywhere" in (await world.ana.slash("spark")).text
    await world.ana.slash("story start", deck="city")
    shown = await world.ana.slash("spark")
    assert "Saint Ebb" in shown.text and "{" not in shown.text
    assert (await world.ana.slash("spark", deck="Nowhere at all")).refused("no deck")


async def test_it_leaves_a_goals_deal_and_cast_as_they_were(world):
    await world.shelve(PEOPLE)
    await world.ana.slash("story start", deck="city", goal="secret")
    await world.ana.press("Join")
    await world.ana.slash("draw")
    before = await world.story()
    for options in ({"deck": "People"}, {}, {}):
        await world.ana.press("Keep", on=await world.ana.slash("spark", **options))
    assert replace(await world.story(), moved_at=before.moved_at) == before
    assert "Odile knocks." in await world.ana.manuscript()


async def test_it_never_shows_a_keystone_or_a_card_that_is_left_out(world):
    await world.shelve(deck(GUARDS | {"tags": ["Human"]}) | {"name": "Guards"})
    await world.begin(heist() | {"cards": [SAFE, *IDEAS["cards"]]}, cast=["Alessa"])
    shown = await world.ana.slash("spark")
    for _ in range(5):
        assert title(shown).startswith("Idea")
        shown = await world.ana.press("Another", on=shown)
    await world.ana.slash("story end")
    await world.ana.press("End the story")
    await world.mod.slash("settings", leave_out="Human")
    assert (await world.ana.slash("spark", deck="Guards")).refused("no card that fits")


async def test_a_kept_card_can_be_taken_back_or_dropped(world):
    await world.shelve(IDEAS)
    await world.ana.slash("narrate", text="Once.")
    await world.ana.press("Keep", on=await world.ana.slash("spark", deck="Ideas"))
    await world.ana.slash("story undo")
    assert "Scene" not in await world.ana.manuscript()
    kept = title(await world.ana.press("Keep", on=await world.ana.slash("spark", deck="Ideas")))
    await world.ana.slash("xcard")
    await world.ana.choose(kept)
    assert kept not in await world.ana.manuscript() + await world.ana.manuscript("json")


async def test_a_card_cannot_be_kept_once_someone_on_it_has_been_dropped(world):
    await world.shelve(PEOPLE)
    await world.ana.slash("cast add", name="Tam")
    shown = await world.ana.slash("spark", deck="People")
    assert "Tam knocks." in shown.text
    await world.ana.slash("xcard")
    await world.ana.choose("Tam")
    assert (await world.ana.press("Keep", on=shown)).refused("dropped someone")


async def test_the_book_leaves_out_dealt_cards_that_were_passed_over_and_a_decks_instructions(world):
    await world.shelve(IDEAS)
    await world.ana.slash("story start", deck="Ideas")
    await world.ana.slash("draw")
    first = title(world.ana.screen[-1])
    await world.ana.submit(await world.ana.press("Tell it"), text="This one.")
    for _ in range(3):
        last = title(await world.ana.press("Deal another"))
    book = await world.ana.manuscript()
    assert {f"Idea {n}" for n in range(4) if f"Scene {n}." in book} == {first, last}
    await world.ana.slash("story join")
    await world.ana.slash("draw")
    assert "ten minutes" not in await world.ana.manuscript()
