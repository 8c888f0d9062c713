"""Talekeeper on a user's account, in servers and conversations that do not have it."""

import time

import pytest
from discord import Permissions
from sqlalchemy import select, update

from talekeeper_data.schema import guilds, stories
from tests.databases import KINDS
from tests.loopback import File
from tests.process.button_play import play_to_the_end, yet_to_act

pytestmark = pytest.mark.asyncio(loop_scope="module")

DAY = 86_400
DECK = File("bridge.csv", b"name,kind,challenge\nToll Bridge,Obstacle,Fighter 5\n")


@pytest.fixture(scope="module")
def database_kind():
    """PostgreSQL if there is one, since only these tests merge spaces."""
    return KINDS[-1]


def elsewhere(discord):
    return discord.guild(bot=False, commands=False).channel()


async def begin(discord, channel, **options):
    """Ana has the app. Ben only presses its buttons."""
    ana, ben = discord.player("Ana", channel, has_app=True), discord.player("Ben", channel)
    join = (await ana.slash("story start", **options)).message.button("Join")
    for player in (ana, ben):
        await player.press(join)
        await discord.quiet()
    await ana.press("Begin")
    await discord.quiet()
    return ana, ben


def own_requests(discord):
    return [one for one in discord.requests if not one.path.startswith(("/interactions/", "/webhooks/"))]


async def test_two_friends_play_a_whole_story_in_a_group_dm_by_interactions_alone(discord):
    chat = discord.group_dm()
    ana, ben = await begin(discord, chat)
    await ana.slash("say", text="Onward.")
    await play_to_the_end(discord, chat, [ana, ben])

    assert chat.text.count("through a player’s account") == 1 and "180 days" in chat.text
    assert b"Onward." in (await ana.slash("story export")).message.files[0].data
    assert "No story" in (await ana.at().slash("story export")).text
    assert own_requests(discord) == []


async def test_a_group_dms_owner_can_take_over_from_a_host_who_has_gone(discord):
    chat = discord.group_dm()
    await begin(discord, chat)
    cy, dee = (discord.player(name, chat, has_app=True) for name in ("Cy", "Dee"))
    chat.owner = dee.user

    assert (await cy.slash("story host")).ephemeral
    assert not (await dee.slash("story host")).ephemeral


async def test_what_cannot_work_is_not_offered_or_says_why(discord):
    ana = discord.player("Ana", elsewhere(discord), has_app=True, moderator=True)
    await ana.slash("story start")

    assert "settings" not in ana.commands
    for path, options in {
        "story pace": {"pace": "live"},
        "story record": {"on": True},
        "deck upload": {"file": DECK},
        "xcard": {},
    }.items():
        answer = await ana.slash(path, **options)
        assert answer.ephemeral and "through a player’s account" in answer.text
    assert own_requests(discord) == []


async def test_every_command_that_needs_no_option_is_answered_with_no_request_of_the_bots_own(discord):
    ana, _ = await begin(discord, elsewhere(discord))
    await ana.at(ana.channel.guild.channel()).slash("narrate", text="Rain falls.")
    slow = {"deck balance", "deck export", "deck print", "deck template", "story export", "plot"}
    paths = [
        f"{top['name']} {one['name']}" if one is not top else top["name"]
        for top in discord.commands
        if top["type"] == 1 and top["name"] in ana.commands
        for one in [sub for sub in top.get("options", ()) if sub["type"] == 1] or [top]
        if not any(option.get("required") for option in one.get("options", ()))
    ]
    for path in sorted(set(paths) - slow):
        answer = await ana.slash(path)
        assert "went wrong" not in answer.text and "would not take" not in answer.text, path
    await discord.quiet()
    assert len(paths) > 30 and own_requests(discord) == []


async def test_a_servers_decks_and_settings_hold_only_while_it_has_the_bot(discord, guild):
    tavern, stories_only = guild.channel(), guild.channel("stories")
    mod = discord.player("Mod", stories_only, moderator=True)
    await mod.slash("deck upload", file=DECK, name="Bridge")
    await mod.press("Save")
    await mod.slash("settings", deck="Bridge", channel=stories_only)
    await mod.slash("story start", title="The Server’s Own")
    ana = discord.player("Ana", tavern, has_app=True)
    assert "certain channels" in (await ana.slash("story start")).text

    guild.remove_bot()
    for player in (ana, ana.at(stories_only)):
        lobby = await player.slash("story start")
        assert not lobby.ephemeral and "Bridge" not in str(lobby.message.components)
    assert "Bridge" not in (await ana.slash("deck list")).text
    assert "Server’s Own" not in (await ana.slash("story list")).text


async def test_a_story_goes_on_when_its_server_adds_the_bot(discord, records):
    channel = elsewhere(discord)
    ana, ben = await begin(discord, channel, goal="none")
    channel.guild.add_bot()
    await records.story_when(channel, lambda story: story.space_id == channel.guild.id)

    await ben.press((await ben.press("Your move")).message.button("Pass"))
    await discord.until(lambda: yet_to_act(channel) == 1)
    assert "The round ends" in (await ana.slash("story pace", pace="post")).text


async def test_where_answers_are_forced_private_one_can_still_play_alone(discord):
    ana = discord.player("Ana", elsewhere(discord), has_app=True)
    ana.permissions &= ~Permissions(use_external_apps=True)
    await ana.slash("story start", goal="none")
    for label in ("Join", "Begin", "Your move", "Pass"):
        await ana.press(label)
        await discord.quiet()

    seen = "\n".join(message.text for message in ana.messages)
    assert ana.channel.messages == [] and "to you alone" in seen
    assert "## Round 1" in seen and " passes." in seen


async def test_an_answer_past_five_follow_ups_says_that_there_was_more(discord, monkeypatch):
    monkeypatch.setattr("tests.loopback.interactions.MOST_FOLLOW_UPS", 1)
    ana, _ = await begin(discord, discord.group_dm())
    assert "no more in one answer" in ana.channel.text and "## Round 1" not in ana.channel.text

    await ana.slash("story status")
    assert yet_to_act(ana.channel) == 2


async def test_privacy_covers_it_and_its_data_ends_once_it_goes_unused(discord, bot, records):
    erased, unused, used = discord.group_dm(), discord.guild(bot=False).channel(), elsewhere(discord)
    ana = discord.player("Ana", erased, has_app=True)
    for channel in (erased, unused, used):
        await ana.at(channel).slash("narrate", text="Rain falls.")
    await discord.quiet()
    assert (await ana.slash("privacy export")).message.files[0].data.count(b"Rain falls.") == 3
    ends = {row.space_id: row.left_at for row in await records.run(select(guilds))}
    for space in (-erased.id, unused.guild.id, -used.guild.id):
        assert 150 * DAY < ends[space] - time.time() < 152 * DAY

    long_ago = time.time() - 31 * DAY
    await records.run(update(guilds).filter_by(space_id=unused.guild.id).values(left_at=long_ago))
    await bot.restart()
    await discord.until(lambda: f"data of guild {unused.guild.id}" in bot.news)
    here = select(stories.c.channel_id).where(stories.c.channel_id.in_([erased.id, unused.id, used.id]))
    assert {row.channel_id for row in await records.run(here)} == {erased.id, used.id}

    await ana.slash("privacy erase")
    await ana.press("Erase everything")
    assert await records.run(here) == []
