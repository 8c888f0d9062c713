import logging

import pytest

from tests.cogs.small_decks import GUARDS, RIDDER, deck, heist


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
async def test_a_dropped_card_and_passage_leave_the_export_and_the_recap(world, dice, jobs, format):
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
