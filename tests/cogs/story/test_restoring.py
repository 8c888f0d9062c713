"""What was removed can be brought back, and nobody's tap shuts a door for good."""

import pytest

from tests.cogs.small_decks import GUARDS, RIDDER, SAFE, deck, heist

pytestmark = pytest.mark.usefixtures("jobs")
DAY = 86_400


async def delete(player):
    return await player.press("Delete it", on=await player.slash("story delete"))


async def erase(player):
    await player.press("Erase everything", on=await player.slash("privacy erase"))


async def win(world, dice):
    await world.begin(heist(), title="Night Work")
    dice += [6]
    return await world.ana.move("Face Well-Protected Safe")


async def test_a_deleted_story_is_restored_and_played_on(world):
    await world.begin(deck(GUARDS, RIDDER), title="Regrets")
    await world.ben.slash("narrate", text="Worth keeping.")
    await delete(world.ana)
    assert "Ana has deleted Regrets" in world.cy.screen[-1].text
    await world.ben.slash("narrate", text="Written meanwhile.")
    await world.env.advance_time(29 * DAY)
    await world.restart()
    assert "no story that you can restore" in (await world.ben.slash("story restore")).text
    await world.mod.choose("Regrets", on=await world.mod.slash("story restore"))
    assert "free-form session here has ended" in world.cy.last("Mod has restored Regrets").text
    assert "Sharaka passes" in (await world.ben.slash("act pass")).text
    assert "Worth keeping." in await world.ben.manuscript()
    assert "Written meanwhile." in await world.ben.manuscript(story="A free-form session")


async def test_a_story_restored_under_another_comes_back_finished(world):
    await world.begin(deck(GUARDS, RIDDER), title="Regrets")
    await world.ben.slash("narrate", text="Worth keeping.")
    await delete(world.ana)
    await world.cy.slash("story start", title="Newer")
    assert "as a finished one" in (await world.ana.slash("story restore", story="regrets")).all_text
    assert "Newer" in (await world.cy.slash("story status")).text
    assert "Worth keeping." in await world.ben.manuscript(story="Regrets")


async def test_a_restored_story_does_not_hide_the_one_that_is_running(world, dice):
    await win(world, dice)
    await world.cy.slash("story start", title="Brief")
    await world.cy.press("End the story", on=await world.cy.slash("story end"))
    await delete(world.cy)
    await world.ana.slash("story undo")
    await world.cy.press("Restore it")
    assert "Sharaka passes" in (await world.ben.slash("act pass")).text


async def test_a_deleted_story_has_no_deadlines_and_an_erasure_reaches_it(world):
    await world.begin(deck(GUARDS, RIDDER))
    await world.ana.slash("story pace", pace="live")
    await world.ben.slash("narrate", text="A secret of Ben's.")
    await delete(world.ana)
    (file,) = (await world.ben.slash("privacy export")).message.attachments
    assert b"A secret of Ben" in await file.read()
    shown = len(world.cy.screen)
    await erase(world.ben)
    await erase(world.ana)
    await world.env.advance_time(3600)
    assert len(world.cy.screen) == shown
    assert not any(str(one) in world.stored() for one in ("A secret", world.ben.actor.id, world.ana.actor.id))


async def test_an_author_reads_a_struck_passage_and_a_moderator_restores_it_in_place(world):
    await world.begin(deck(GUARDS, RIDDER))
    await world.ben.slash("narrate", text="The *first* words.")
    await world.ana.press("Strike it", on=await world.ana.press("Edit"))
    await world.ben.slash("narrate", text="The second words.")
    back = await world.ben.press("Get my words back")
    assert back.private and "The *first* words." in back.markdown and back.labels == []
    assert (await world.ana.slash("passage restore")).refused("No passage of yours")
    await world.mod.press("Put it back", on=await world.mod.slash("passage restore"))
    assert "The first words." in world.cy.screen[-1].text
    book = await world.cy.manuscript()
    assert book.index("The *first* words.") < book.index("The second words.")


async def test_a_dropped_card_takes_what_told_it_out_of_the_channel_but_not_from_its_author(world, dice):
    await world.begin(deck(GUARDS, RIDDER))
    dice += [6]
    await world.ana.move("Face Bored Guards")
    told = await world.ana.submit(await world.ana.press("Tell it"), text="It was grisly.")
    await world.ben.choose("Bored Guards", on=(await world.ben.slash("xcard")).new[0])
    assert world.cy.again(told) is None and "grisly" not in await world.cy.manuscript()
    assert "It was grisly." in (await world.ana.press("Get my words back")).text
    await world.mod.press("Put it back", on=await world.mod.slash("passage restore"))
    book = await world.cy.manuscript()
    assert "It was grisly." in book and "Guards" not in book


async def test_the_x_card_reaches_older_passages(world):
    for number in range(27):
        await world.ana.slash("narrate", text=f"Passage {number}.")
    older = await world.ana.press("Older", on=(await world.ana.slash("xcard")).new[0])
    assert older.options == ["Ana: Passage 1.", "Ana: Passage 0."]


async def test_a_drop_that_wins_is_confirmed_first_and_the_ending_says_so(world):
    await world.begin(heist())
    warning = await world.ben.choose("Well-Protected Safe", on=(await world.ben.slash("xcard")).new[0])
    assert warning.refused("wins the Goal, and ends the story")
    assert (await world.story()).plot.dropped == []
    await world.ben.press("Drop it", on=warning)
    assert "Every Keystone was granted unplayed" in world.cy.screen[-1].text
    assert 'drafts" VALUES' not in world.stored()


async def test_a_drop_that_grants_a_keystone_asks_again_if_the_score_has_changed(world, dice):
    vault = SAFE | {"name": "Vault"}
    await world.begin(deck(SAFE, vault, goals=[{"name": "Two", "kind": "random"}]))
    warning = await world.ben.choose("Vault", on=(await world.ben.slash("xcard")).new[0])
    assert warning.refused("grants Keystone 1 of 2")
    dice += [6]
    await world.ana.move("Face Well-Protected Safe")
    assert (await world.ben.press("Drop it", on=warning)).refused("wins the Goal")


@pytest.mark.parametrize("stranger", ["opens a lobby", "plays and ends", "writes"])
async def test_another_story_under_an_ending_does_not_block_the_next_part(world, dice, stranger):
    ending = await win(world, dice)
    if stranger == "writes":
        await world.cy.press("Begin afresh", on=await world.cy.slash("narrate", text="Mine."))
    else:
        await world.cy.press("New story")
    if stranger == "plays and ends":
        await world.cy.press("Join")
        await world.cy.press("Begin")
        assert (await world.ana.press("Play on", on=ending)).refused("is being played here")
        await world.cy.press("End the story", on=await world.cy.slash("story end"))
        lobby = await world.ana.press("Play on", on=ending)
    else:
        lobby = await world.ana.press("End it and play on", on=await world.ana.press("Play on", on=ending))
    assert "Part 2" in lobby.text and "Sharaka, played by Ben" in lobby.text
    assert (await world.ana.press("Play on", on=ending)).refused("has gone on since")


async def test_the_table_is_told_what_a_hosts_erasure_changes(world):
    await world.begin(heist(), title="Ana's Own Title")
    await erase(world.ana)
    told = world.cy.last("erased their data").text
    assert "Ben now hosts it" in told and "goes by The Heist" in told and "Ana" not in told
