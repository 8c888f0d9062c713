"""Places where the bot can only answer interactions."""

import json

import pytest

from tests.process.button_play import begin, board, play_to_the_end, yet_to_act

pytestmark = pytest.mark.asyncio(loop_scope="module")

NOTICE = "I can only answer commands and buttons"


def hidden_channel(discord):
    channel = discord.guild().channel()
    channel.update(bot_may_view=False)
    return channel


PLACES = {
    "mention me in this thread": lambda discord: discord.guild().channel().thread(private=True),
    "not my bot user": lambda discord: discord.guild(bot=False).channel(),
    "View Channel": hidden_channel,
}


def forbidden(discord):
    return [request for request in discord.requests if request.status == 403]


def let_tokens_expire(discord):
    for interaction in discord.interactions.values():
        interaction.expire()


@pytest.mark.parametrize("remedy", PLACES)
async def test_the_newest_board_is_current_and_an_older_one_catches_up_when_pressed(discord, remedy):
    channel = PLACES[remedy](discord)
    ana, ben = await begin(discord, channel)
    first = board(channel)
    await ana.slash("act pass")
    await discord.quiet()
    assert board(channel) is first and yet_to_act(channel) == 1

    let_tokens_expire(discord)
    await ben.slash("act pass")
    await discord.quiet()
    assert board(channel) is not first and yet_to_act(channel) == 0

    await ana.press(first.button("Details"))
    await discord.quiet()
    assert first.text == board(channel).text
    assert channel.text.count(NOTICE) == 1 and remedy in channel.text and forbidden(discord) == []


async def test_a_whole_story_is_played_and_written_in_a_private_thread(discord, guild):
    ana = discord.player("Ana", guild.channel().thread(private=True))
    await ana.slash("story start")
    await ana.press("Join")
    await ana.press("Begin")
    await ana.slash("say", text="Onward.")
    await discord.quiet()
    await ana.submit((await ana.slash("passage edit")).modal, {"What happens?": "Forward."})
    await play_to_the_end(discord, ana.channel, [ana])

    text = ana.channel.text
    assert "Forward." in text and "Onward." not in text
    assert text.count(NOTICE) == 1 and forbidden(discord) == []


async def test_no_deadline_is_promised_until_the_bot_is_mentioned(discord, guild):
    thread = guild.channel().thread(private=True)
    ana, _ = await begin(discord, thread)
    for refused in (ana.slash("story pace", time="4 hours"), ana.slash("story away", away=True)):
        assert "mention me in this thread" in (await refused).text and refused.ephemeral
    assert "mention me in this thread" in (await ana.slash("xcard")).text

    thread.mention_bot()
    await ana.slash("story resume")
    assert "The round ends" in (await ana.slash("story pace", time="4 hours")).text


async def test_a_timed_story_stops_its_clock_while_the_bot_is_shut_out(discord, guild, records):
    channel = guild.channel()
    ana, ben = await begin(discord, channel, timed=True)
    channel.update(bot_may_view=False)

    await ben.slash("act pass")
    await discord.quiet()
    story = await records.story(channel)
    assert story.due_at is None and json.loads(story.pacing)["paused"] == "unreachable"
    assert "Paused" in board(channel).text and "The round ends" not in board(channel).text

    channel.update(bot_may_view=True)
    await ana.slash("story chapter")
    assert (await records.story(channel)).due_at is not None


async def test_a_refusal_that_nothing_foretold_is_not_asked_for_again(discord, guild):
    thread = guild.channel().thread(private=True)
    thread.mention_bot()
    ana, ben = await begin(discord, thread)
    thread.bot_is_in = False

    for player in (ana, ben):
        await player.press((await player.press("Your move")).message.button("Pass"))
        await discord.quiet()
    assert thread.text.count(" passes.") == 2 and yet_to_act(thread) == 0
    assert len(forbidden(discord)) == 1 and thread.text.count("mention me in this thread") == 1


async def test_a_face_button_keeps_its_own_board_current_however_old_it_is(discord):
    ana, _ = await begin(discord, discord.guild(bot=False).channel())
    first = board(ana.channel)
    let_tokens_expire(discord)

    result = await ana.press(first.button("Face"))
    await discord.quiet()
    assert board(ana.channel) is first and yet_to_act(ana.channel) == 1
    assert not any(one.ephemeral or one.broken_reply for one in result.messages)
