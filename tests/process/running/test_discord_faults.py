"""Discord drops the connection, refuses, fails or says nothing."""

import asyncio
import json

import pytest

from tests.loopback import Refused
from tests.process.button_play import begin, board, yet_to_act

pytestmark = pytest.mark.asyncio(loop_scope="module")


def refusals(discord, status):
    return [request for request in discord.requests if request.status == status]


async def test_a_resume_brings_what_was_missed_and_repeats_no_move(discord, bot, guild, records):
    ana = discord.player("Ana", guild.channel())
    made = [await ana.slash("challenge", ability="yes"), await ana.slash("narrate", text="Rain falls.")]
    (session,) = discord.gateway.live
    resumes = session.resumes

    dropping = asyncio.create_task(discord.gateway.drop(repeating=2))
    await asyncio.sleep(0)
    assert session.dropped
    made.append(await ana.slash("challenge", ability="yes"))
    await dropping
    await discord.until(lambda: sum(request.code == 40060 for request in discord.requests) == 2)

    assert session.resumes == resumes + 1
    assert sorted(await records.receipts(ana.channel)) == [str(one.id) for one in made]
    assert (ana.channel.text.count("Success"), ana.channel.text.count("Rain falls.")) == (2, 1)
    assert len(ana.messages) == 3 and "ERROR" not in bot.news


@pytest.mark.parametrize("refusal", [(429, 0, "Rate limited", 0.05), (500, 0, "Oops")], ids=["429", "500"])
async def test_a_move_is_shown_once_when_every_request_fails_at_first(discord, guild, records, refusal):
    ana, _ = await begin(discord, guild.channel())
    failed = set()

    async def fail_once(request):
        if request.path not in failed:
            failed.add(request.path)
            raise Refused(*refusal)

    discord.gate = fail_once
    move = await ana.slash("act pass")
    await discord.until(lambda: yet_to_act(ana.channel) == 1)

    assert len(refusals(discord, refusal[0])) == 2 and ana.channel.text.count(" passes.") == 1
    assert (await records.receipts(ana.channel)).count(str(move.id)) == 1


async def test_a_second_delivery_that_is_refused_gives_way_to_the_first(discord, guild):
    ana, _ = await begin(discord, guild.channel())
    await ana.slash("story end")
    await ana.press("End")
    await discord.quiet()

    async def deliver_again_meanwhile(request):
        del discord.gate
        discord.deliver(onward)  # The next part has begun by now, so there is nothing to go on from.
        await asyncio.sleep(0.3)

    discord.gate = deliver_again_meanwhile
    onward = ana.slash("story continue", title="Part Two")
    assert "Part Two" in (await onward).text and not onward.ephemeral
    await discord.quiet()
    assert [request.code for request in refusals(discord, 400)] == [40060]


async def test_a_move_whose_token_has_expired_is_posted_in_the_channel(discord, bot, guild):
    ana, _ = await begin(discord, guild.channel())
    ana.slash("act pass").expire()
    ana.slash("narrate", text="Rain falls.").expire()
    ana.slash("story recap").expire()

    await discord.until(lambda: yet_to_act(ana.channel) == 1 and "Rain falls." in ana.channel.text)
    await discord.quiet()
    assert (ana.channel.text.count(" passes."), ana.channel.text.count("Rain falls.")) == (1, 1)
    assert "ERROR" not in bot.news


async def test_a_token_that_expires_after_the_first_answer_leaves_the_lobby_true(discord, guild):
    ana = discord.player("Ana", guild.channel())
    lobby = (await ana.slash("story start")).message
    await discord.quiet()

    async def expire(request):
        if request.method == "PATCH":
            join.expire()

    discord.gate = expire
    join = ana.press("Join")
    await discord.until(lambda: "played by" in lobby.text)
    assert len(refusals(discord, 401)) == 1 and ana.channel.messages == [lobby]


async def test_a_deleted_board_is_posted_again(discord, guild):
    ana, ben = await begin(discord, guild.channel())
    board(ana.channel).delete()

    await ana.slash("act pass")
    await discord.until(lambda: "## Round 1" in ana.channel.text)
    await ben.slash("act pass")
    await discord.until(lambda: yet_to_act(ana.channel) == 0)
    assert ana.channel.text.count("## Round 1") == len(refusals(discord, 404)) == 1


async def test_the_timer_stops_where_it_cannot_post_and_retries_no_403(discord, guild, records):
    places = [*(guild.channel() for _ in range(3)), guild.channel().thread(), guild.channel().thread()]
    tables = await asyncio.gather(*(begin(discord, place, timed=True) for place in places))
    deleted, closed, closed_unannounced, locked, deleted_thread = places
    deleted.delete()
    deleted_thread.delete()
    closed.update(bot_may_send=False)
    closed_unannounced.bot_may_send = False
    locked.update(archived=True, locked=True)
    await discord.quiet()
    discord.requests.clear()

    await records.run_out_of_time(*places)
    await discord.gateway.drop()
    for place in places:
        story = await records.story_when(place, lambda story: story.due_at is None)
        assert json.loads(story.pacing)["paused"] == "unreachable"
    await discord.gateway.drop()
    await discord.quiet()

    asked = sorted(int(request.path.split("/")[2]) for request in discord.requests)
    assert asked == sorted(place.id for place in (closed_unannounced, locked, deleted_thread))

    closed.update(bot_may_send=True)
    assert " passes." in (await tables[1][1].slash("act pass")).text
    assert (await records.story(closed)).due_at is not None


async def test_play_goes_on_without_permissions_and_in_a_locked_thread(discord, guild):
    closed, locked = guild.channel(), guild.channel().thread()
    tables = await asyncio.gather(begin(discord, closed), begin(discord, locked))
    closed.update(bot_may_send=False, bot_may_manage_webhooks=False)
    locked.update(locked=True)

    for ana, ben in tables:
        assert " passes." in (await ana.slash("act pass")).text
        await ben.slash("say", text="Let us in.")
    await discord.quiet()
    assert "Let us in." in closed.text and "Let us in." in locked.text
    assert [request.code for request in refusals(discord, 403)] == [160005]


async def test_hung_requests_and_a_lost_session_hold_up_no_board_deadline_or_stop(
    discord, bot, guild, records
):
    (ana, ben), (stuck, _), (timed, _) = await asyncio.gather(
        *(begin(discord, guild.channel(), timed=timed) for timed in (False, True, True))
    )
    hung, over = set(), asyncio.Event()

    async def hang_once(request):
        for channel in {ana.channel, stuck.channel} - hung:
            if request.path.startswith(f"/channels/{channel.id}/"):
                hung.add(channel)
                await over.wait()
                raise Refused(504, 0, "Gateway Timeout")

    discord.gate = hang_once
    await ana.slash("act pass")
    await discord.until(lambda: ana.channel in hung)
    assert " passes." in (await ben.slash("act pass")).text
    await records.run_out_of_time(stuck.channel, timed.channel)
    await discord.gateway.drop()
    await discord.until(lambda: stuck.channel in hung and "## Round 2" in timed.channel.text)
    assert "## Round 2" not in stuck.channel.text

    sessions = len(bot.sessions)
    discord.gateway.invalidate()
    await discord.until(lambda: len(bot.sessions) > sessions)
    assert " passes." in (await timed.slash("act pass")).text

    assert await bot.stop() == 0
    over.set()
    assert yet_to_act(ana.channel) == 0 and "## Round 2" in stuck.channel.text
    assert "ERROR" not in bot.news and "Gave up" not in bot.news
