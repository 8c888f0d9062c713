import io
import json
import zipfile

import discord
import pytest

from talekeeper.demo import autoplay
from talekeeper.demo.demo_server import DemoServer
from tests.cogs.small_decks import GUARDS, RIDDER, SAFE, deck, heist


async def secret_story(world):
    staff = world.guild.create_role("Staff")
    overwrites = {
        world.guild.default_role: discord.PermissionOverwrite(view_channel=False),
        staff: discord.PermissionOverwrite(view_channel=True),
        world.bot.user: discord.PermissionOverwrite(view_channel=True),
    }
    insider = world.player("Insider", roles=[staff])
    await insider.at(world.guild.create_text_channel("backroom", overwrites=overwrites)).slash(
        "story start", title="Hush"
    )
    return insider


async def test_each_format_is_a_private_file(world):
    await world.begin(heist(), title="Night Work")
    answer = await world.ben.slash("story export")
    assert answer.private and answer.message.attachments[0].filename == "night-work.html"
    (epub,) = (await world.ben.press("E-book")).message.attachments
    assert zipfile.ZipFile(io.BytesIO(await epub.read())).read("mimetype") == b"application/epub+zip"


async def test_mechanics_are_left_out_unless_asked_for(world, dice):
    await world.begin(deck(GUARDS, RIDDER))
    dice += [5]
    await world.ana.move("Face Bored Guards")
    assert "Rogue" not in (await world.ana.manuscript()).partition("Two guards")[2]
    assert "Rogue" in (await world.ana.manuscript(mechanics=True)).partition("Two guards")[2]


async def test_nothing_secret_is_exported_until_the_end_which_then_stands(world):
    goals = [{"name": "The Hidden Aim", "kind": "random", "text": "Nobody knows."}]
    await world.begin(deck(GUARDS, SAFE, goals=goals), goal="secret")
    for format in ("html", "markdown", "json"):
        book = await world.ben.manuscript(format, mechanics=True)
        assert "Hidden Aim" not in book and "seed 0" not in book
    assert "Hidden Aim" not in (await world.ben.slash("story list")).text
    await world.ana.press("End the story", on=await world.ana.slash("story end"))
    assert "seed 0" in json.dumps(json.loads(await world.ben.manuscript("json")))
    assert (await world.ana.slash("story undo")).refused("as far back")


async def test_list_export_and_autocomplete_reach_only_channels_that_the_asker_sees(world):
    insider = await secret_story(world)
    await world.ana.slash("story start", title="Open Air")
    assert "Hush" in (await insider.slash("story list")).text
    (choice,) = await insider.actor.autocomplete(world.channel, "story export", "story", "hus")
    assert "Hush" in await insider.manuscript(story=choice["value"])
    listed = (await world.ben.slash("story list")).text
    assert "Open Air" in listed and "Hush" not in listed
    assert [one[:8] for one in await world.ben.suggestions("story export", "story")] == ["Open Air"]
    for named in ("Hush", choice["value"]):
        answer = await world.ben.slash("story export", story=named)
        assert answer.private and not answer.message.attachments


async def test_a_private_thread_is_its_members_alone(world):
    thread = await world.thread("Whispers", type=discord.ChannelType.private_thread)
    await world.bot.get_channel(thread.id).add_user(discord.Object(world.ana.actor.id))
    await world.ana.at(thread).slash("story start", title="Between Us")
    assert "Between Us" in (await world.ana.slash("story list")).text
    assert await world.ben.suggestions("story export", "story") == []
    assert (await world.ben.slash("story export", story="Between Us")).refused("no such story")


async def test_another_guild_reaches_nothing(world):
    await world.ana.slash("story start", title="Ours")
    (choice,) = await world.ana.actor.autocomplete(world.channel, "story export", "story", "")
    assert (await world.ana.in_dm().slash("story export", story=choice["value"])).refused("no such story")


async def test_the_list_pages_through_finished_stories(world):
    for number in range(12):
        await world.ana.slash("story start", title=f"Tale {number:02}")
        await world.ana.press("End the story", on=await world.ana.slash("story end"))
    assert "Tale 11" in (await world.ben.slash("story list")).text
    assert (await world.ben.press("Older")).options == ["Tale 01", "Tale 00"]
    assert (await world.ben.choose("Tale 00")).message.attachments[0].filename == "tale-00.html"


@pytest.mark.parametrize("who", ["ana", "mod"])
async def test_a_host_or_moderator_deletes_a_story_whole(world, who):
    board = await world.begin(heist(), title="Regrets")
    await world.ben.slash("narrate", text="Best forgotten.")
    assert (await world.ben.slash("story delete")).refused("Only its host")
    player = getattr(world, who)
    await player.press("Delete it", on=await player.slash("story delete"))
    assert "Regrets" not in (await world.ben.slash("story list")).text
    assert (await world.ben.press("Your move", on=board)).refused("has ended")
    await world.env.advance_time(31 * 86_400)
    assert "Regrets" not in world.stored() and "forgotten" not in world.stored()
    assert "Success" in (await world.ben.slash("challenge", ability="yes")).text


async def test_the_recap_tells_what_was_missed_and_what_waits(world, dice):
    await world.begin(deck(GUARDS, RIDDER))
    await world.ana.slash("narrate", text="Before Ben acted.")
    await world.env.advance_time(60)
    await world.ben.slash("act pass")
    assert "Nothing has happened" in (await world.ben.slash("story recap")).text
    dice += [6]
    await world.ana.move("Face Bored Guards")
    await world.ana.slash("narrate", text="She whistled as she went.")
    await world.ana.slash("draw")
    recap = await world.ben.slash("story recap")
    assert recap.private and "Before Ben" not in recap.text and "passes" not in recap.text
    for words in ("Alessa overcomes Bored Guards", "whistled", "Corrupt Ridder is left standing", "Round 2"):
        assert words in recap.text
    assert "Sharaka can act" in recap.text and "Your move" in recap.labels


async def test_a_moderator_of_one_channel_cannot_delete_anothers_story(world):
    await world.begin(heist(), title="Ours")
    other = world.guild.create_text_channel("cys-corner")
    await world.env.settle()
    channel = world.bot.get_channel(other.id)
    await channel.set_permissions(await channel.guild.fetch_member(world.cy.actor.id), manage_messages=True)
    await world.env.settle()
    assert (await world.cy.slash("story delete")).refused("Only its host")
    asked = await world.cy.at(other).slash("story delete", story="Ours")
    if "Delete it" in asked.labels:
        await world.cy.at(other).press("Delete it", on=asked)
    assert "Ours" in world.stored()


async def test_a_deleted_private_threads_story_is_its_players(world):
    thread = await world.thread("Secret", type=discord.ChannelType.private_thread)
    real = world.bot.get_channel(thread.id)
    await real.add_user(discord.Object(world.ana.actor.id))
    await world.env.settle()
    await world.ana.at(thread).slash("story start", title="Hidden")
    assert "Hidden" in (await world.ana.slash("story list")).text
    await real.delete()
    await world.env.settle()
    assert "Hidden" in (await world.ana.slash("story list")).text


async def test_a_recap_keeps_spoilers_hidden(world):
    await world.begin(heist())
    await world.ana.slash("narrate", text="CW: ||something gory||")
    text = (await world.ben.slash("story recap")).markdown
    assert "gory" not in text or "||something gory||" in text, text


@pytest.mark.usefixtures("jobs")
async def test_what_a_free_form_session_played_outlasts_a_change_of_deck(world):
    await world.shelve(deck(GUARDS | {"name": "Sentries"}))
    await world.mod.slash("settings", deck="Test")
    await world.ana.slash("challenge", ability="yes")
    await world.ana.slash("story join")
    for _ in range(3):
        await world.ana.slash("draw")
        await world.ana.slash("act pass")
    await world.ana.slash("story start", deck="city")
    await world.ana.choose("The Long Orchard")
    await world.ana.press("Begin")
    assert "Sentries is left standing" in (await world.ben.slash("story recap")).text
    assert "Two guards yawn" in await world.ben.manuscript(mechanics=True)


@pytest.mark.usefixtures("jobs")
@pytest.mark.parametrize("more", ["writing", "moves"])
async def test_a_stray_command_after_the_end_does_not_hide_the_story_from_export(world, dice, more):
    await world.begin(heist(), title="Night Work")
    dice += [6]
    await world.ana.move("Face Well-Protected Safe")
    await world.ben.slash("challenge", ability="yes")
    assert (await world.ben.slash("story export")).message.attachments[0].filename == "night-work.html"
    assert "A free-form session · so far" in (await world.ben.press("A free-form session")).text
    if more == "writing":
        await world.ben.press("Begin afresh", on=await world.ben.slash("narrate", text="Later."))
    for _ in range(4 * (more == "moves")):
        await world.ben.slash("challenge", ability="yes")
    assert "A free-form session · so far" in (await world.ben.slash("story export", format="epub")).text
    assert (await world.ben.press("Night Work")).message.attachments[0].filename == "night-work.epub"


async def test_ending_a_loan_does_not_empty_the_recap(world):
    await world.begin(deck(GUARDS, RIDDER))
    await world.ben.slash("story lend", player=world.cy)
    await world.cy.slash("act pass")
    assert "you have lent Sharaka" in (await world.ben.slash("story recap")).text
    await world.ben.slash("story lend")
    assert "Sharaka passes" in (await world.ben.slash("story recap")).text


async def test_every_scene_brings_back_what_a_finished_book_leaves_out(world):
    await world.ana.slash("story start")
    for player in (world.ana, world.ben, world.cy):
        await player.press("Join")
    await world.ana.press("Begin")
    await autoplay.play_on(
        DemoServer(world.env, world.channel, [world.ana.actor, world.ben.actor, world.cy.actor])
    )
    exported = await world.ben.slash("story export", format="markdown")
    edited = (await exported.message.attachments[0].read()).decode()
    whole = (await (await world.ben.press("Every scene")).message.attachments[0].read()).decode()
    assert "Left out of this telling" in edited and "Left out of this telling" not in whole
    assert len(whole) > len(edited) and "<small>" not in whole
    assert whole == await world.ben.manuscript(every_scene=True)
