"""An old and a new process serve the same shard, as in a rolling restart."""

import asyncio

import pytest
import pytest_asyncio

from tests.loopback import BotProcess
from tests.loopback.interactions import REPLY
from tests.process.button_play import begin

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest.fixture(scope="module")
def database_kind():
    return "postgres"


@pytest_asyncio.fixture(scope="module", loop_scope="module", autouse=True)
async def new(discord, unstarted):
    async with BotProcess(discord, unstarted.home / "new") as process:
        process.env["TALEKEEPER_DATABASE_URL"] = unstarted.env["TALEKEEPER_DATABASE_URL"]
        await asyncio.gather(unstarted.start(), process.start())
        yield process
    assert "ERROR" not in unstarted.output + process.output


async def test_the_player_sees_the_answer_of_the_process_that_made_the_move(discord, guild):
    ana = discord.player("Ana", guild.channel())
    slowed = set()

    async def slow_the_first_to_answer(request):
        if request.path not in slowed:
            slowed.add(request.path)
            await asyncio.sleep(0.3)

    discord.gate = slow_the_first_to_answer
    answers = [await ana.slash("challenge", ability="yes") for _ in range(3)]
    await discord.until(lambda: sum(request.code == 40060 for request in discord.requests) >= 3)
    await discord.quiet()

    assert ana.channel.text.count("Success") == 3
    # On a machine so slow that both put it on hold, the answer is an ordinary message instead.
    assert all("Success" in one.text for one in answers if one.callback == REPLY)


async def test_each_deadline_fires_once(discord, guild, records):
    channels = [guild.channel() for _ in range(4)]
    await asyncio.gather(*(begin(discord, channel, timed=True) for channel in channels))

    await records.run_out_of_time(*channels)
    await discord.gateway.drop()
    await discord.until(lambda: all("## Round 2" in channel.text for channel in channels))
    await discord.quiet()

    for channel in channels:
        assert channel.text.count("Time is up") == 1 and "Round 3" not in channel.text


async def test_no_move_is_doubled_or_lost_as_the_old_one_stops(discord, bot, guild, records):
    players = [discord.player("Ana", guild.channel()) for _ in range(5)]

    async def everyone_moves():
        await asyncio.gather(*(player.slash("challenge", ability="yes") for player in players))

    for _ in range(3):
        await everyone_moves()
    await asyncio.gather(everyone_moves(), bot.stop())
    await everyone_moves()
    await discord.quiet()

    assert [len(await records.moves(player.channel)) for player in players] == [5] * 5
    assert [player.channel.text.count("Success") for player in players] == [5] * 5
