"""What the real Discord does with replies, pictures, notifications, forms and webhooks."""

import json
import sqlite3
import time
from contextlib import closing

import pytest

from tests.loopback import File, Refused
from tests.process.button_play import begin, board, play_to_the_end, yet_to_act

pytestmark = pytest.mark.asyncio(loop_scope="module")


def broken_replies(channel):
    return [message for message in channel.messages if message.broken_reply]


async def pass_slowly(discord, bot, player):
    """The database is busy until the bot has put the command on hold."""
    with closing(sqlite3.connect(bot.database)) as another_writer:
        another_writer.execute("BEGIN IMMEDIATE")
        move = player.slash("act pass")
        await discord.until(lambda: move.callback)
    await discord.quiet()


async def start_with_picture(discord, channel, picture):
    """Ana is in a lobby, on a deck whose only card has this picture."""
    ana = discord.player("Ana", channel, moderator=True)
    deck = f"name,kind,challenge,picture,copies\nToll Bridge,Obstacle,Fighter 5,{picture},9\n"
    await ana.slash("deck upload", file=File("bridge.csv", deck.encode()), name="Bridge")
    await ana.press("Save")
    await ana.slash("story start", deck="Bridge", goal="none")
    await ana.slash("story join")
    return ana


async def test_no_message_of_a_whole_story_replies_to_a_private_or_deleted_one(discord, guild):
    ana = discord.player("Ana", guild.channel())
    await ana.slash("story start")
    await ana.press("Join")
    await ana.press("Begin")
    await discord.quiet()
    await play_to_the_end(discord, ana.channel, [ana])

    assert len(ana.channel.messages) > 10 and broken_replies(ana.channel) == []


async def test_a_slow_answer_is_public_with_no_broken_reply_and_nothing_in_between(discord, bot, guild):
    ana, _ = await begin(discord, guild.channel())
    discord.requests.clear()

    await pass_slowly(discord, bot, ana)

    assert " passes." in ana.channel.text and broken_replies(ana.channel) == []
    assert [one.method for one in discord.requests if one.path.startswith("/webhooks/")] == ["DELETE"]


async def test_a_slow_answer_is_public_and_deletes_nothing_where_the_bot_can_only_answer(discord, bot):
    ana, _ = await begin(discord, discord.guild(bot=False).channel())
    discord.requests.clear()

    await pass_slowly(discord, bot, ana)

    assert " passes." in ana.channel.text and yet_to_act(ana.channel) == 1
    assert "DELETE" not in [one.method for one in discord.requests]


@pytest.mark.parametrize(
    ("picture", "shown"),
    [
        ("https://bad_host.example/a.png", None),
        ("https://example.org/refused.png", None),
        (
            "https://cdn.discordapp.com/attachments/1/2/a_b.png?ex=1&is=2&hm=3",
            "https://cdn.discordapp.com/attachments/1/2/a_b.png",
        ),
    ],
)
async def test_a_picture_is_shown_as_discord_will_take_it_or_else_left_out(discord, guild, picture, shown):
    async def refuse(request):
        if "refused.png" in str(request.body):
            raise Refused(400, 50035, "Not a well formed URL.")

    ana = await start_with_picture(discord, guild.channel(), picture)
    discord.gate = refuse
    await ana.slash("draw")
    await ana.slash("act pass")
    await ana.press("Details")
    await discord.quiet()

    assert "Toll Bridge" in board(ana.channel).text and board(ana.channel).edits
    seen = json.dumps([message.components for message in ana.messages])
    assert f'"{shown}"' in seen if shown else ".png" not in seen


async def test_a_move_that_discord_will_not_show_in_any_way_is_still_answered(discord, guild):
    ana, _ = await begin(discord, guild.channel())

    async def refuse(request):
        if "passes" in str(request.body):
            raise Refused(400, 50035, "Invalid Form Body")

    discord.gate = refuse
    answer = await ana.slash("act pass")
    assert answer.ephemeral and "/story status" in answer.text


async def test_a_reminder_has_text_in_a_notification_and_its_buttons_work(discord, guild, records):
    _, ben = await begin(discord, guild.channel(), timed=True, title="The Long Haul")
    await records.change(ben.channel, due_at=time.time() - 1)
    await discord.gateway.drop()

    reminder = await discord.until(lambda: next((one for one in ben.channel.messages if one.pings), None))
    assert reminder.pings == [f"<@{ben.id}>"] and "The Long Haul" in reminder.notification
    assert (await ben.press(reminder.button("Your move"))).message.button("Pass")


async def test_a_long_japanese_passage_is_posted_whole_and_its_book_has_an_ascii_name(discord, guild):
    ana = discord.player("Ana", guild.channel())
    await ana.slash("story start", title="雨の物語")
    await ana.slash("narrate", text="雨" * 3999 + "終")
    await discord.quiet()
    assert ana.channel.text.count("雨") == 4000 and "終" in ana.channel.text

    book = await ana.slash("story export")
    assert [file.name for file in book.message.files] == ["talekeeper.html"]


async def test_a_second_edit_shows_the_current_text_on_a_phone(discord, guild):
    ana = discord.player("Ana", guild.channel())
    await ana.slash("narrate", text="Rain falls.")
    for before, after in (("Rain falls.", "Snow falls."), ("Snow falls.", "Hail falls.")):
        await discord.quiet()
        form = (await ana.slash("passage edit")).modal
        assert form.fields["What happens?"]["value"] == before
        await ana.submit(form, {"What happens?": after})
    await discord.until(lambda: "Hail falls." in ana.channel.text)


async def test_an_address_stays_a_link(discord, guild):
    ana, address = discord.player("Ana", guild.channel()), "https://example.org/old_road_map~2"
    result = await ana.slash("challenge", ability="yes", action=f"read {address} by *candle*")
    assert rf"{address} by \*candle\*" in result.text


@pytest.mark.parametrize("in_thread", [False, True])
async def test_speech_stays_here_when_its_webhook_has_been_moved(discord, guild, in_thread):
    tavern, elsewhere = guild.channel(), guild.channel("staff")
    ana = discord.player("Ana", tavern.thread() if in_thread else tavern)
    await ana.slash("say", text="One.", character="Dorn")
    await discord.quiet()
    tavern.webhooks[0].move(elsewhere)

    await ana.slash("say", text="Two.", character="Dorn")
    await discord.quiet()
    last = ana.channel.messages[-1]
    assert (last.author, last.text[:4], elsewhere.messages) == ("Dorn", "Two.", [])


async def test_a_forwarded_message_can_be_added_and_a_hidden_channel_is_not_named(discord, guild, records):
    ana, hidden = discord.player("Ana", guild.channel()), guild.channel("secrets")
    hidden.update(bot_may_view=False)
    await ana.apps("Add to story", ana.forward(f"We met in <#{hidden.id}>."))
    assert [one.text for one in await records.passages(ana.channel)] == ["We met in a channel."]
