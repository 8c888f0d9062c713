"""Processes that share PostgreSQL. Collected only when TALEKEEPER_TEST_POSTGRES names a server."""

import asyncio
import logging
import socket

import pytest

from talekeeper_data.database import Database
from tests.databases import empty_database
from tests.loopback import BotProcess
from tests.process.button_play import begin
from tests.process.records import Records


@pytest.fixture
async def url(bot):
    async with empty_database("postgres") as address:
        bot.env["TALEKEEPER_DATABASE_URL"] = address
        yield address


@pytest.fixture
async def other(discord, url, tmp_path):
    async with BotProcess(discord, tmp_path / "other") as process:
        process.env["TALEKEEPER_DATABASE_URL"] = url
        yield process


async def test_many_openings_at_once_migrate_once(url, caplog):
    with caplog.at_level(logging.INFO):
        for database in await asyncio.gather(*(Database.open(url) for _ in range(4))):
            await database.close()

    assert caplog.text.count("Migrated") == 1


async def test_two_shards_migrate_and_sync_once_and_each_fires_its_own_deadlines(discord, bot, other):
    discord.shard_count = 2
    players = [discord.player("Ana", discord.guild(shard=shard).channel()) for shard in (0, 1)]
    for shard, process in enumerate((bot, other)):
        process.command += ["--shard-count", "2", "--shards", str(shard)]

    async def keep_the_sync_open_until_both_are_starting(request):
        if request.method == "PUT":
            await discord.until(lambda: sum("oauth2" in one.path for one in discord.requests) == 2)
            await asyncio.sleep(1)

    discord.gate = keep_the_sync_open_until_both_are_starting
    await asyncio.gather(bot.start(), other.start())

    assert ((bot.output + other.output).count("Migrated"), discord.syncs) == (1, 1)
    assert [process.sessions[0].shard for process in (bot, other)] == [(0, 2), (1, 2)]
    for player in (*players, discord.player("Cy")):
        assert "Success" in (await player.slash("challenge", ability="yes")).text

    records, channels = Records(bot), [player.channel for player in players]
    for channel in channels:
        await begin(discord, channel, timed=True)
        await records.wait_for_roll_call(channel.guild)
    assert await bot.stop() == 0
    await records.run_out_of_time(*channels)
    await discord.gateway.drop()
    await discord.until(lambda: "## Round 2" in channels[1].text)
    await discord.quiet()
    assert [channel.text.count("Time is up") for channel in channels] == [0, 1]

    await bot.start()
    await discord.until(lambda: "## Round 2" in channels[0].text)
    assert [channel.text.count("Time is up") for channel in channels] == [1, 1]


async def test_a_server_that_is_not_there_is_explained_without_the_password(bot):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        bot.env["TALEKEEPER_DATABASE_URL"] = (
            f"postgres://me:hunter2@127.0.0.1:{closed.getsockname()[1]}/tales"
        )
        assert await bot.run() == 1

    assert "cannot be opened" in bot.output
    assert "hunter2" not in bot.output and "Traceback" not in bot.output
