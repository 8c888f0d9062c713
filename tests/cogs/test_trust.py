import logging

import pytest

from talekeeper_data.committing import UNDO_DEPTH
from tests.cogs.decks import GUARDS, RIDDER, WOLF, deck, heist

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


async def test_the_x_card_names_nobody_anywhere(world, caplog):
    caplog.set_level(logging.INFO)
    await world.begin(deck(GUARDS, RIDDER))
    await world.ana.slash("story pace", pace="post")
    await world.ana.slash("act pass")
    ben, seen = str(world.ben.actor.id), len(world.cy.screen)
    before = world.stored().count(ben), world.stored().count("Ben")
    tapped = await world.ben.slash("xcard")
    dropped = await world.ben.choose("Bored Guards")
    public = world.cy.screen[seen:]
    assert "X-card" in public[0].text and len(public) == 2
    assert all(one.message.interaction_metadata is None and "Ben" not in one.text for one in public)
    assert (world.stored().count(ben), world.stored().count("Ben")) == before and ben not in caplog.text
    assert not any(str(one.result._interaction.id) in world.stored() for one in (tapped, dropped))
    assert "Bored Guards" not in world.cy.last("Round 1").text
    await world.env.advance_time(3 * 86_400)
    assert len(world.cy.screen) == seen + 2
    assert (await world.ana.slash("story undo")).refused("stays dropped")


@pytest.mark.parametrize("format", ["markdown", "json"])
async def test_a_dropped_card_and_passage_leave_the_export_and_the_recap(world, dice, format):
    await world.begin(deck(GUARDS, RIDDER))
    dice += [6]
    await world.ana.move("Face Bored Guards")
    await world.ana.submit(await world.ana.press("Tell it"), text="About the sentries.")
    grim = await world.ana.slash("narrate", text="Something grim.")
    await world.ben.slash("xcard")
    await world.ben.choose("Ana: Something grim")
    await world.ben.press("Drop a card")
    await world.ben.choose("Bored Guards")
    assert world.cy.again(grim) is None
    told = await world.ana.manuscript(format, mechanics=True) + (await world.ben.slash("story recap")).text
    assert not any(words in told for words in ("Bored Guards", "yawn", "sentries", "grim"))


async def test_dropping_a_keystone_leaves_the_goal_winnable(world):
    await world.begin(heist())
    await world.ben.slash("xcard")
    await world.ben.press("Drop it", on=await world.ben.choose("Well-Protected Safe"))
    assert world.cy.screen[-1].text.startswith("Victory") and "Safe" not in world.cy.screen[-1].text


async def test_anyone_can_tap_the_x_card_but_only_players_drop(world):
    await world.cy.slash("xcard")
    assert "X-card" in world.ana.screen[-1].text
    await world.begin(heist())
    assert (await world.cy.slash("xcard")).options == []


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


async def test_a_free_form_writer_can_drop_a_passage(world):
    await world.ana.slash("narrate", text="Something grim.")
    await world.ben.slash("narrate", text="Mine.")
    await world.ben.slash("xcard")
    assert "Only the story's players" not in "".join(one.text for one in world.ben.screen)


async def test_a_dropped_keystone_is_not_named_again(world, dice):
    await world.begin(heist())
    dice += [6]
    await world.ana.move("Face Well")
    await world.ben.slash("xcard")
    seen = len(world.cy.screen)
    await world.ben.choose("Well-Protected Safe")
    assert "Safe" not in "\n".join(one.text for one in world.cy.screen[seen:])


async def test_a_dropped_event_costs_nothing(world):
    plague = {"name": "Plague", "kind": "event", "effect": "Every Character gains a Wound"}
    await world.begin(deck(plague, GUARDS))
    await world.ben.slash("xcard")
    await world.ben.choose("Plague")
    assert "costs the party nothing" in world.cy.screen[-1].text
    assert [one.wounds for one in (await world.story()).cast] == [0, 0]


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


async def test_the_moderator_role_can_drop(world):
    role = world.guild.create_role("Keepers")
    keeper = world.player("Keeper", roles=[role])
    await world.env.settle()
    await world.mod.slash("settings", moderator_role=role)
    await world.begin(heist())
    await keeper.slash("xcard")
    assert "Only the story's players" not in "".join(one.text for one in keeper.screen)


async def test_xcard_chooser_does_not_repeat_a_dropped_cards_passage(world, dice):
    await world.begin(deck(GUARDS, RIDDER))
    dice += [6]
    await world.ana.move("Face Bored Guards")
    await world.ana.submit(await world.ana.press("Tell it"), text="About the sentries.")
    await world.ben.slash("xcard")
    await world.ben.choose("Bored Guards")
    assert "sentries" not in str((await world.ben.press("Drop a card")).options)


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
