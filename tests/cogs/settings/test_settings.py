"""`/settings`."""

from dataclasses import fields

import discord

from talekeeper.engine.state import Rules
from talekeeper.sessions.guild_settings import MAX_CHANNELS, GuildSettings
from talekeeper_cogs.core.request import Request
from tests.cogs.decks.steps import deputy
from tests.cogs.small_decks import GUARDS, SAFE, WOLF, deck, heist

RULES = {"tutorial": True, "inspiration_on_dice": False, "build_points": 6, "legendary": True, "mortal": 3}


async def settings(world):
    return await world.bot.services.guilds.settings(world.guild.id)


async def test_it_is_hidden_from_members_and_has_an_option_for_every_rule(world):
    command = world.bot.tree.get_command("settings")
    sent = command.to_dict(world.bot.tree)
    assert sent["default_member_permissions"] == discord.Permissions(manage_guild=True).value
    assert sent["contexts"] == [0]
    of_a_story = {one.name for one in world.bot.tree.get_command("story").get_command("rules").parameters}
    assert len(of_a_story) == len(fields(Rules)) and of_a_story <= {one.name for one in command.parameters}


async def test_the_permission_is_checked_in_code_too(world, monkeypatch):
    await deputy(world)
    shown = await world.mod.slash("settings", tutorial=True)
    # As if the server had shown the command to a member, who has only the role.
    monkeypatch.setattr(discord.Interaction, "permissions", discord.Permissions(manage_messages=True))
    monkeypatch.setattr(Request, "has_role", lambda self, role: True)
    assert (await world.mod.slash("settings", tutorial=False)).refused("Manage Server")
    assert (await world.mod.choose("Tutorial", on=shown)).refused("Manage Server")
    assert (await settings(world)).rules.tutorial


async def test_new_stories_take_the_settings_and_each_can_be_cleared(world):
    await world.shelve(heist())
    await deputy(world)
    shown = await world.mod.slash(
        "settings", deck="test", channel=world.channel, leave_out="beast, Horror", **RULES
    )
    assert shown.private and "death at 3 Wounds" in shown.text and "Beast and Horror" in shown.text
    await world.restart()
    await world.ana.slash("story start")
    story = await world.story()
    assert (story.decks, story.rules) == (("Test",), Rules(**RULES, left_out=("Beast", "Horror")))
    for option in shown.options:
        shown = await world.mod.choose(option, on=shown)
    assert not shown.options and await settings(world) == GuildSettings()
    assert (await world.story()).rules == story.rules


async def test_stories_start_only_where_they_may(world):
    hall, yard = map(world.guild.create_text_channel, ("hall", "yard"))
    await world.mod.slash("settings", channel=hall)
    shown = await world.mod.slash("settings", channel=yard)
    assert (await world.ana.slash("story start")).refused(f"<#{hall.id}> or <#{yard.id}>")
    await world.mod.choose("#hall", on=shown)
    assert (await world.ana.at(hall).slash("story start")).refused("certain channels")
    assert "Begin" in (await world.ana.at(yard).slash("story start")).labels


async def test_a_refused_option_changes_nothing(world):
    everyone = world.guild.default_role
    assert (await world.mod.slash("settings", moderator_role=everyone, tutorial=True)).refused("everyone")
    assert (await world.mod.slash("settings", deck="Nowhere", tutorial=True)).refused("no deck called")
    full = GuildSettings(channels=tuple(range(1, MAX_CHANNELS + 1)))
    assert await settings(world) == GuildSettings()
    await world.bot.services.guilds.change(world.guild.id, lambda _: full)
    assert (await world.mod.slash("settings", channel=world.channel, tutorial=True)).refused("category")
    assert await settings(world) == full


async def test_the_lobby_says_what_the_servers_left_out_tags_do_to_its_deck(world):
    await world.shelve(deck(WOLF, name="Wolves"))
    await world.shelve(heist() | {"cards": [GUARDS, WOLF, SAFE | {"tags": "Lock"}]})
    await world.mod.slash("settings", leave_out="beast, lock, horror")
    assert (await world.ana.slash("story start", deck="Wolves")).refused("no cards to draw with Beast, Lock")
    lobby = await world.ana.slash("story start", deck="Test")
    assert "Left out: Beast, Lock and Horror (2 cards)" in lobby.text and "takes 1 Keystone" in lobby.text
    assert (await world.ana.choose("Wolves")).refused("Pick another deck")
    await world.ana.slash("story rules", leave_out="Beast, Horror")
    text = world.ana.again(lobby).text
    assert "Left out: Beast and Horror (1 card)" in text and "Keystone" not in text
