"""Webhooks, archived threads and files, as they cross the wire."""

import io
import json
import zipfile

import pytest

from tests.loopback import File, Refused, Webhook
from tests.process.button_play import begin, board, yet_to_act

pytestmark = pytest.mark.asyncio(loop_scope="module")

PORTRAIT = "https://example.com/clyde.png"


async def say(player, text):
    """The message that shows it."""
    player.slash("say", text=text)
    shown = await player.discord.until(lambda: [one for one in player.channel.messages if text in one.text])
    await player.discord.quiet()
    return shown[0]


async def edit(player, text):
    await player.submit((await player.slash("passage edit")).modal, {"What happens?": text})
    await player.discord.until(lambda: text in player.channel.text)
    await player.discord.quiet()


async def delete(player):
    await player.slash("passage delete")
    return (await player.press("Delete")).text


@pytest.mark.parametrize("kind", ["channel", "forum"])
async def test_a_character_speaks_in_a_thread_and_edits_and_deletes_it(discord, guild, records, kind):
    parent = getattr(guild, kind)()
    ana = discord.player("Ana", parent.thread())
    form = (await ana.slash("character create", portrait=PORTRAIT)).modal
    await ana.submit(form, {"Name": "Bonnie Clyde", "Aspects": "f I r"})

    spoken = await say(ana, "Hands up, @everyone.")
    assert (spoken.author.replace("\u200a", ""), spoken.avatar_url) == ("Bonnie Clyde", PORTRAIT)
    assert parent.webhooks == [spoken.webhook] and not parent.messages and not spoken.pings

    await edit(ana, "Hands down.")
    assert ana.channel.messages == [spoken] and spoken.text == "Hands down.\n-# by Ana"
    assert "still in the channel" not in await delete(ana)
    assert not ana.channel.messages and not await records.passages(ana.channel)


async def test_with_fifteen_webhooks_taken_speech_is_an_ordinary_message(discord, guild):
    tavern = guild.channel()
    others = [Webhook(tavern, f"Other {number}") for number in range(15)]
    ana = discord.player("Ana", tavern.thread())

    spoken = await say(ana, "No room.")
    assert spoken.webhook is None and "**Ana**" in spoken.text and tavern.webhooks == others
    others[0].delete()
    assert (await say(ana, "Room now.")).webhook


async def test_a_deleted_webhook_is_made_again_and_its_passages_can_still_be_changed(discord, guild, records):
    ana = discord.player("Ana", guild.channel().thread())
    first = await say(ana, "One.")
    first.webhook.delete()
    second = await say(ana, "Two.")
    assert second.webhook not in (None, first.webhook)

    second.webhook.delete()
    await edit(ana, "Three.")
    assert [row.text for row in await records.passages(ana.channel)] == ["One.", "Three."]

    ana.channel.messages[-1].delete()
    assert "still in the channel" not in await delete(ana)
    assert "still in the channel" in await delete(ana)


async def test_a_long_speech_that_fails_halfway_is_shown_once(discord, guild):
    ana = discord.player("Ana", guild.channel())
    webhook = (await say(ana, "Listen.")).webhook

    async def fail_the_second_half(request):
        if request.method == "POST" and webhook.token in request.path and "Alpha" in ana.channel.text:
            raise Refused(429, 0, "You are being rate limited.", 0.001)

    discord.gate = fail_the_second_half
    await ana.slash("say", text=f"Alpha {'and on ' * 400}omega.")
    await discord.until(lambda: "omega." in ana.channel.text)
    assert ana.channel.text.count("Alpha") == 1


async def test_a_move_reopens_an_archived_thread_with_a_fresh_board(discord, guild):
    thread = guild.channel().thread()
    ana, ben = await begin(discord, thread)
    old = board(thread)
    thread.update(archived=True)

    await ana.slash("act pass")
    await discord.until(lambda: board(thread) is not old)
    await ben.slash("act pass")
    await discord.until(lambda: yet_to_act(thread) == 0)

    thread.update(archived=True)
    assert (await say(ana, "Anyone here?")).webhook and not thread.archived
    assert all(request.status < 400 for request in discord.requests)


async def test_a_deadline_reopens_an_archived_thread(discord, guild, records):
    thread = guild.forum().thread()
    await begin(discord, thread, timed=True)
    thread.update(archived=True)

    await records.run_out_of_time(thread)
    await discord.gateway.drop()
    await discord.until(lambda: "## Round 2" in thread.text)
    assert thread.text.count("Time is up") == 1 and not thread.archived


async def test_an_uploaded_deck_is_played_and_its_story_exported_as_files(discord, guild):
    ana = discord.player("Ana", guild.channel(), moderator=True)
    sheet = "name;kind;challenge\nToll Chain;Obstacle;Rogue 5\nCafé Brawl;Obstacle;Fighter 4\n"
    preview = await ana.slash("deck upload", file=File("river.csv", sheet.encode("cp1252")), name="River")
    assert "Café Brawl" in preview.text
    assert "version 1" in (await ana.press("Save")).text
    (deck,) = (await ana.slash("deck export", deck="River", format="csv")).message.files
    assert deck.name == "river.csv" and "Café Brawl" in deck.data.decode()

    await ana.slash("story start", deck="River", title="Downstream")
    await ana.press("Join")
    await ana.press("Begin")
    await ana.slash("narrate", text="The <ferry> **sinks**.")

    async def export(format_):
        answer = await ana.slash("story export", format=format_)
        assert answer.ephemeral
        return answer.message.files[0].data

    assert "The &lt;ferry&gt; <strong>sinks</strong>." in (await export("html")).decode()
    assert "Downstream" in json.dumps(json.loads(await export("json")))
    with zipfile.ZipFile(io.BytesIO(await export("epub"))) as book:
        assert book.testzip() is None and book.read("mimetype") == b"application/epub+zip"
