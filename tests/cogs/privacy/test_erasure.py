"""Erasing one player, wherever they stand in a story or a campaign."""

import json

import pytest

from tests.cogs.play.test_full_game import SCHEMES
from tests.cogs.small_decks import GUARDS, RIDDER, SAFE, WOLF, deck, heist, toll_road

pytestmark = pytest.mark.usefixtures("jobs")


async def erase(player):
    return await player.press("Erase everything", on=await player.slash("privacy erase"))


async def test_erased_between_parts_does_not_play_on(world, dice):
    await world.begin(heist())
    dice += [6]
    await world.ana.move("Face Well")
    await erase(world.ben)
    lobby = await world.ana.slash("story continue")
    await world.ana.slash("draw")
    await world.ana.slash("act pass")
    answer = await world.ana.slash("draw")
    assert "former player" not in lobby.text, (lobby.text, answer.text)


async def test_host_erased_between_parts_hands_over(world, dice):
    await world.begin(heist())
    dice += [6]
    await world.ana.move("Face Well")
    await erase(world.ana)
    assert "Part 2" in (await world.ben.slash("story continue")).text


async def test_erase_reaches_a_saved_character_named_by_someone_else(world):
    await world.ben.create(
        name="Quillon",
        aspects="F R",
        description="a limp from the war",
    )
    await world.ana.slash("compete", first="Bob", second="Quillon", over="pie")
    await erase(world.ben)
    stored = world.stored()
    assert [w for w in ("a limp", str(world.ben.actor.id)) if w in stored] == []


async def test_erase_spares_a_character_that_someone_else_made(world):
    await world.ana.create(name="Quillon", aspects="F R")
    await world.begin(deck(GUARDS, RIDDER), cast=("Quillon", "Sharaka"))
    await world.ana.slash("story host", player=world.ben, character="Quillon")
    await erase(world.ben)
    assert "Quillon" in [one.name for one in (await world.story()).cast]


async def test_erasing_a_handed_over_character_in_a_campaign(world, dice):
    await world.ben.create(name="Quillon", aspects="F R", description="a limp")
    await world.begin(heist(), cast=("Alessa", "Quillon"))
    await world.ben.slash("story host", player=world.cy, character="Quillon")
    dice += [6]
    await world.ana.move("Face Well")
    await world.ana.slash("story continue")
    await erase(world.ben)
    assert "a limp" not in world.stored()


async def test_an_erased_lender_leaves(world, dice):
    await world.begin(deck(GUARDS, RIDDER, WOLF), cast=("Alessa", "Sharaka", "D’Arcy"))
    await world.ben.slash("story lend", player=world.cy)
    await erase(world.ben)
    story = await world.story()
    assert [one.status for one in story.cast] == ["active", "leaving", "active"]


async def test_erased_rival_between_parts(world, dice):
    await world.begin(heist() | {"cards": [GUARDS, SAFE, *SCHEMES]})
    await world.cy.slash("story join", rival=True)
    dice += [6]
    await world.ana.move("Face Well")
    await erase(world.cy)
    await world.ana.slash("story continue")
    assert (await world.story()).rival is None


async def test_with_its_host_erased_anyone_can_end_a_story(world):
    await world.begin(deck(GUARDS, RIDDER, *SCHEMES), cast=("Alessa",))
    await world.cy.slash("story join", rival=True)
    await erase(world.ana)
    assert "The End" in (await world.cy.press("End the story", on=await world.cy.slash("story end"))).text


async def test_a_borrowers_lines_lose_the_erased_characters_name(world):
    await world.ben.create(name="Quillon", aspects="F R")
    await world.begin(deck(GUARDS, RIDDER), cast=("Alessa", "Quillon"))
    await world.ben.slash("story lend", player=world.cy)
    await world.cy.slash("say", text="A borrowed voice.")
    await erase(world.ben)
    assert "Quillon" not in world.stored() and "A borrowed voice." in await world.ana.manuscript()


async def test_one_erasure_does_not_hide_words_from_the_next(world):
    await world.cy.slash("narrate", text="Cy stays.")
    for player, action in ((world.ana, "a secret of Ana"), (world.ben, "a secret of Ben")):
        await player.slash("challenge", ability="yes", character="Wind", action=action)
    await erase(world.ana)
    assert "a secret of Ben" in world.stored()
    await erase(world.ben)
    assert "a secret of" not in world.stored()


async def test_figures_are_exported_to_whoever_typed_them_and_erased_with_them(world):
    await world.shelve(toll_road())
    await world.ana.slash("story start", deck="Test")
    for player in (world.ana, world.ben):
        await player.slash("story join")
    await world.ben.submit(await world.ben.press("Three questions"), villain="Vosk", home="Dunmow")
    await world.ana.slash("cast add", name="Tam", role="friend")
    await world.ana.slash("draw")
    await world.ben.slash("cast edit", name="Odile", new_name="Quillon", note="my old zitherist")
    await world.ana.slash("cast edit", name="Vosk", pronouns="she")
    await world.ana.slash("say", text="Pay up.", character="Vosk")
    await world.ana.slash("compete", first="Tam", second="Vosk")
    await world.ana.press("End the story", on=await world.ana.slash("story end"))
    await world.ana.slash("story continue")

    (file,) = (await world.ben.slash("privacy export")).message.attachments
    figures = json.loads(await file.read())["stories"][0]["figures"]
    assert [one["name"] for one in figures] == ["Vosk", "Dunmow", "Quillon"]
    await erase(world.ben)
    assert [one for one in ("Vosk", "Dunmow", "Quillon", "zitherist") if one in world.stored()] == []
    listed, book = (await world.ana.slash("cast list")).text, await world.ana.manuscript()
    assert all(one in listed for one in ("Tam", "The Stranger", "Odile Marsh")) and "Place" not in listed
    assert "Pay up." in book
