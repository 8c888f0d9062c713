import pytest

from talekeeper_data.group_commit import UNDO_DEPTH
from tests.cogs.small_decks import GUARDS, RIDDER, WOLF, deck, heist

pytestmark = pytest.mark.usefixtures("jobs")


async def test_a_player_takes_back_their_own_quiet_move_in_public(world):
    board = await world.begin(deck(GUARDS, RIDDER))
    await world.ben.slash("act pass")
    assert (await world.cy.slash("story undo")).refused("not yours")
    undone = await world.ben.slash("story undo")
    assert not undone.private and "Ben takes back" in undone.text and "Sharaka passes" in undone.text
    assert "Yet to act: Alessa and Sharaka" in world.ben.again(board).text


async def test_dice_and_cards_are_the_hosts_to_take_back_and_come_again_the_same(world):
    await world.ana.slash("story start")
    await world.ana.press("Join")
    await world.ben.press("Join")
    await world.ben.press("Begin")
    assert (await world.ben.slash("story undo")).refused("Only the host")
    table = [slot.card for slot in (await world.story()).plot.table]
    assert "Begin" in (await world.ana.slash("story undo")).labels
    await world.ana.press("Begin")
    assert [slot.card for slot in (await world.story()).plot.table] == table
    first = await world.ben.move("Face")
    assert (await world.ben.slash("story undo")).refused("showed dice")
    await world.ana.slash("story undo")
    again = await world.ben.move("Face")
    assert again.new[0].text == first.new[0].text


async def test_an_undone_roll_leaves_no_live_button_and_no_trace_but_keeps_the_words(world, dice):
    await world.begin(deck(GUARDS, RIDDER))
    dice += [1, 6]
    missed = await world.ana.move("Face Corrupt Ridder")
    await world.ana.slash("story undo")
    await world.ana.move("Face Bored Guards")
    assert world.ana.again(missed).labels == []
    await world.ana.submit(await world.ana.press("Tell it"), text="She wrote this anyway.")
    await world.ana.slash("story undo")
    assert "She wrote this anyway." not in await world.ana.manuscript()
    await world.ana.press("Put it back", on=await world.ana.press("Get my words back"))
    book = await world.ana.manuscript()
    assert "strolls past" not in book and "She wrote this anyway." in book


async def test_the_host_goes_many_steps_back_but_not_for_ever(world):
    await world.begin(deck(GUARDS, RIDDER))
    for wealth in range(1, 2 * UNDO_DEPTH + 1):
        await world.ana.slash("story adjust", wealth=wealth)
    await world.restart()
    steps = 0
    while not (await world.ana.slash("story undo")).refused("as far back"):
        steps += 1
    assert steps >= UNDO_DEPTH and (await world.story()).cast[0].wealth == 2 * UNDO_DEPTH - steps > 0


async def test_the_host_can_take_back_the_end(world):
    await world.begin(heist())
    await world.ana.press("End the story", on=await world.ana.slash("story end"))
    assert "Round 1" in (await world.ana.slash("story undo")).text


async def test_a_story_leaves_out_cards_by_tag(world):
    await world.shelve(deck(GUARDS, RIDDER, WOLF))
    await world.ana.slash("story start", deck="Test")
    assert await world.ana.suggestions("story rules", "leave_out", "be") == ["Beast"]
    assert "Left out: Beast" in (await world.ana.slash("story rules", leave_out="beast")).text
    await world.ana.press("Join")
    for _ in range(4):
        assert "Wolf" not in (await world.ana.slash("draw")).all_text
        await world.ana.slash("act pass")


async def test_undoing_a_join_gives_no_fresh_dice(world):
    await world.shelve(deck(RIDDER))
    await world.ana.slash("story start", deck="Test")
    seen = []
    for _ in range(4):
        await world.ana.slash("story join", character="Alessa")
        await world.ana.slash("draw")
        seen.append((await world.ana.slash("face", card="Corrupt Ridder")).new[0].text[:110])
        for _ in range(3):
            await world.ana.slash("story undo")
    assert len(set(seen)) == 1, seen


async def test_undo_and_leave_out_give_no_fresh_cards(world):
    cards = [WOLF] + [GUARDS | {"name": f"Card {n}"} for n in range(60)]
    await world.begin(deck(*cards))
    first = [s.card for s in (await world.story()).plot.table]
    assert "Wolf" not in first
    await world.ana.slash("story undo")
    await world.ana.slash("story rules", leave_out="Beast")
    await world.ana.slash("draw")
    assert [s.card for s in (await world.story()).plot.table] == first


async def test_a_goal_that_the_ending_named_is_no_secret_after_an_undo(world):
    await world.begin(heist(), goal="secret")
    await world.ana.press("End the story", on=await world.ana.slash("story end"))
    await world.ana.slash("story undo")
    story = await world.story()
    assert not (
        story.plot.secret
        and story.ending is None
        and any("The Heist" in one.text for one in world.ben.screen)
    )


async def test_a_card_that_was_undone_can_be_dropped(world):
    await world.begin(deck(GUARDS, RIDDER))
    await world.ana.slash("story undo")
    await world.ben.slash("xcard")
    assert any("Bored Guards" in one.options for one in world.ben.screen)


async def test_a_moderator_takes_back_the_hosts_move(world):
    await world.begin(heist())
    await world.ana.slash("story adjust", character="Sharaka", wounds=9)
    assert "Mod takes back" in (await world.mod.slash("story undo")).text
    assert (await world.story()).cast[1].wounds == 0


async def test_an_earlier_part_whose_seed_was_exported_stays_ended(world):
    await world.begin(heist())
    await world.ana.press("End the story", on=await world.ana.slash("story end"))
    await world.ana.slash("story continue")
    await world.ana.manuscript("json")
    await world.ana.press("Delete", on=await world.ana.slash("story delete"))
    assert (await world.ana.slash("story undo")).refused("as far back")
