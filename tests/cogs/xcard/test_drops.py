"""What the X-card gives back, and who may use it."""

import pytest

from tests.cogs.play.test_full_game import BARON
from tests.cogs.small_decks import GUARDS, RIDDER, deck, heist, toll_road

pytestmark = pytest.mark.usefixtures("jobs")


async def drop(player, card):
    await player.slash("xcard")
    return await player.choose(card)


@pytest.mark.parametrize("resolve", [3, 1])
async def test_rerolls_are_given_back_after_the_roll_has_closed(world, dice, resolve):
    await world.begin(deck(GUARDS, RIDDER))
    await world.ana.slash("story adjust", resolve=resolve, wealth=1)
    dice += [1, 1, 6]
    await world.ana.move("Face Corrupt Ridder")
    await world.ana.press("Reroll")
    assert "Success" in (await world.ana.press("Reroll")).text
    await drop(world.ben, "Corrupt Ridder")
    alessa = (await world.story()).cast[0]
    assert (alessa.resolve, alessa.exhausted) == (resolve, False)


async def test_a_bribe_is_given_back(world):
    await world.begin(deck(GUARDS, RIDDER))
    await world.ana.slash("story adjust", wealth=1)
    await world.ana.move("Bribe")
    await drop(world.ben, "Corrupt Ridder")
    assert (await world.story()).cast[0].wealth == 1


async def test_an_open_roll_that_a_dropped_card_hindered_is_taken_back(world, dice):
    await world.begin(deck(GUARDS, BARON))
    dice += [1]
    assert "from The Baron" in (await world.ana.move("Face Bored Guards")).text
    await drop(world.ben, "The Baron")
    panel = await world.ana.press("Your move")
    assert "Face Bored Guards (100%)" in panel.labels and "Baron" not in panel.text


async def test_after_a_defeat_the_table_is_told_to_undo_first(world):
    await world.begin(heist(setbacks=1))
    await world.ana.slash("act pass")
    await world.ben.slash("act pass")
    await world.ana.press("End the round and lose", on=await world.ana.slash("draw"))
    await world.ben.slash("xcard")
    assert "takes back no death and no Defeat" in world.cy.screen[-1].text

    await world.ana.slash("story undo")
    await drop(world.ben, "Bored Guards")
    assert "Round 2" in (await world.ana.slash("draw")).all_text


async def test_narrating_does_not_let_an_onlooker_drop(world):
    await world.begin(heist())
    await world.cy.slash("narrate", text="I am no player.")
    assert (await world.cy.slash("xcard")).options == []


async def test_words_about_a_card_that_was_dropped_meanwhile_are_handed_back(world, dice):
    await world.begin(deck(GUARDS, RIDDER))
    dice += [6]
    await world.ana.move("Face Bored Guards")
    form = await world.ana.press("Tell it")
    await drop(world.ben, "Bored Guards")
    answer = await world.ana.submit(form, text="About the sentries.")
    assert answer.refused("About the sentries.") and "has dropped that card" in answer.all_text
    assert not any("sentries" in one.text for one in world.cy.screen)


@pytest.mark.parametrize("dropped", ["Toll Thief", "Odile Marsh"])
async def test_a_choice_is_taken_down_with_its_card_or_its_figure(world, dice, dropped):
    await world.begin(toll_road(), cast=["Alessa"])
    dice += [6]
    asked = await world.ana.slash("face", card="Toll Thief")
    assert "Alessa has a choice" in asked.text
    await drop(world.ana, dropped)
    now = world.ana.again(asked)
    assert now.text == "This choice is out of the story." and now.labels == ["Your move"]


async def test_a_dropped_figure_takes_their_scenes_and_speech_and_does_not_come_back(world, dice):
    await world.begin(toll_road())
    dice += [6]
    await world.ana.slash("face", card="Toll Thief")
    await world.ana.submit(await world.ana.press("Tell it"), text="She took a spoon.")
    late = await world.ana.press("Tell it")
    await world.ana.slash("say", text="Unhand me.", character="Odile")
    await world.ana.slash("narrate", text="Rain falls.")
    await drop(world.ben, "Odile Marsh")

    channel, book = "\n".join(one.text for one in world.cy.screen), await world.ana.manuscript()
    assert "The table drops a figure" in channel and "Rain falls." in book and "Odile" not in book
    assert not any(words in channel + book for words in ("a spoon", "Unhand me"))
    assert "Odile" not in (await world.ana.slash("cast list")).text
    assert (await world.ana.submit(late, text="Too late.")).refused("Too late.")
    assert "has dropped" in (await world.ana.slash("say", text="Back!", character="odile marsh")).all_text
    assert (await world.ana.slash("cast add", name="Odile Marsh")).refused("has dropped")
    assert (await world.ana.slash("story undo")).refused("stays dropped")


async def test_a_figure_can_be_dropped_in_the_lobby(world):
    await world.ana.slash("story start")
    await world.ana.submit(await world.ana.press("Three questions"), villain="Uncle Vosk")
    await drop(world.ana, "Uncle Vosk")
    assert "Vosk" not in world.cy.last("hosted by").text
