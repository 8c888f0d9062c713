"""The installed program as it is looked after: stops, shards, health, backups and the doctor."""

import json
import socket

import pytest
from discord import SessionStartLimits

from talekeeper.operations.login_limit import delay
from tests.databases import KINDS, empty_database
from tests.loopback import BotProcess
from tests.process.monitor_port import Monitor


async def test_a_second_bot_on_one_sqlite_file_is_refused_until_the_first_dies(discord, bot, tmp_path):
    await bot.start()
    async with BotProcess(discord, tmp_path / "second") as second:
        second.env["TALEKEEPER_DATABASE_URL"] = bot.env["TALEKEEPER_DATABASE_URL"]
        assert await second.run() == 1
        assert f"Another Talekeeper is using {bot.database}" in second.output

        await bot.kill()
        await second.start()


async def test_one_process_serves_every_shard_that_discord_recommends(discord, bot):
    discord.shard_count = 2
    players = [discord.player("Ana", discord.guild(shard=shard).channel()) for shard in (0, 1)]
    monitor = Monitor(bot)
    bot.env["TALEKEEPER_LOG_FORMAT"] = "json"
    await bot.start()
    await discord.until(lambda: len(bot.sessions) == 2)

    for player in players:
        assert "Success" in (await player.slash("challenge", ability="yes")).text
    assert [session.shard for session in bot.sessions] == [(0, 2), (1, 2)]
    assert await monitor.health() == (200, {"gateway": True, "database": True})
    wanted = {'talekeeper_interactions_total{kind="application_command"} 2.0', "talekeeper_guilds 2.0"}
    assert wanted <= set(await monitor.metrics())

    assert await bot.stop() == 0
    assert {json.loads(line)["level"] for line in bot.output.splitlines()} == {"INFO"}


async def test_a_monitoring_port_that_is_taken_is_explained(discord, bot):
    with socket.create_server(("127.0.0.1", Monitor(bot).port)):
        assert await bot.run() == 2
    assert "TALEKEEPER_MONITOR_PORT" in bot.output and not discord.requests


async def test_with_few_logins_left_the_bot_waits_and_is_not_healthy(discord, bot):
    discord.logins["remaining"] = 10
    monitor = Monitor(bot)
    await bot.spawn()
    await discord.until(lambda: "waiting 8640 seconds" in bot.output)

    assert await monitor.health() == (503, {"gateway": False, "database": True})
    assert await bot.stop() == 0
    assert not discord.gateway.sessions


@pytest.mark.parametrize("shards", [1, 3, 16])
def test_a_crash_loop_cannot_use_more_than_the_days_logins(shards):
    remaining, seconds_left = 1000, 86_400
    while seconds_left > 0:
        assert remaining >= 0
        limits = SessionStartLimits(
            total=1000, remaining=remaining, reset_after=seconds_left * 1000, max_concurrency=1
        )
        seconds_left -= delay(limits, shards) + 1
        remaining -= shards


async def test_play_goes_on_from_a_backup_and_from_a_copy(discord, bot, tmp_path):
    ana = discord.player("Ana", discord.guild().channel())
    await bot.start()
    await ana.slash("story start")
    await ana.press("Join")
    await ana.press("Begin")
    assert (await bot.tool("db", "backup", "saved.db"))[0] == 0
    assert "Chapter 2" in (await ana.slash("story chapter")).text
    await bot.kill()

    status, output = await bot.tool("db", "restore", "saved.db")
    assert status == 1 and "--replace" in output and "Traceback" not in output
    assert (await bot.tool("db", "restore", "saved.db", "--replace"))[0] == 0
    async with empty_database(KINDS[-1], tmp_path / "copy.db") as url:
        assert (await bot.tool("db", "copy", url))[0] == 0
        bot.env["TALEKEEPER_DATABASE_URL"] = url
        await bot.start()

        assert "Chapter 2" in (await ana.slash("story chapter")).text
        assert (await ana.press("Your move")).message.button("Pass")
        assert discord.syncs == 2


async def test_the_doctor_says_how_to_fix_each_thing_and_changes_nothing(discord, bot):
    bot.env["DISCORD_TOKEN"] = "an.outdated.token"
    status, output = await bot.tool("doctor")
    assert status == 1 and "Reset Token" in output and "`talekeeper run` makes one" in output
    assert not bot.database.parent.exists()

    bot.env["DISCORD_TOKEN"] = discord.token
    discord.privacy_policy_url = "https://example.org/privacy"
    await bot.start()
    status, output = await bot.tool("doctor")
    assert status == 0 and [line.split()[0] for line in output.splitlines()] == ["ok"] * 8

    lost = discord.commands.pop()["name"]
    bot.env["TALEKEEPER_MESSAGE_CONTENT"] = "true"
    discord.privacy_policy_url = None
    discord.installs = {
        "0": {"oauth2_install_params": {"scopes": ["applications.commands"], "permissions": "0"}}
    }
    status, output = await bot.tool("doctor")
    assert "commands without the bot" in output and "tick User Install" in output
    assert "TALEKEEPER_PRIVACY_URL" in output
    assert status == 1 and "Message Content Intent" in output
    assert f"differs for: {lost}. Start the bot with `talekeeper run --sync`" in output
    assert (discord.syncs, len(discord.gateway.sessions)) == (1, 1)

    del bot.env["TALEKEEPER_MESSAGE_CONTENT"]
    bot.command.append("--sync")
    await bot.restart()
    assert lost in [command["name"] for command in discord.commands]
    assert {tuple(command["integration_types"]) for command in discord.commands} == {(0,)}
