"""`talekeeper run` as an operator meets it: first start, mistakes, restarts and stops."""

import contextlib
import re
import signal
import socket
import sqlite3
import sys
from urllib.parse import parse_qs, urlsplit

import pytest
from discord import Intents, Permissions

from talekeeper.gateway.client import PERMISSIONS
from tests.loopback import APPLICATION_ID

PORTAL = "https://discord.com/developers/applications"


def assert_explains(bot, *phrases):
    for phrase in phrases:
        assert phrase in bot.output
    assert "Traceback" not in bot.output


@pytest.fixture
def closed_port():
    """Bound, so that nothing else can take it, but not listening."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


async def test_a_first_start_needs_only_a_token(discord, bot):
    await bot.start()

    assert bot.database.exists()
    assert {"story", "draw", "face", "challenge", "help"} <= {each["name"] for each in discord.commands}
    assert discord.gateway.current.intents == Intents(guilds=True)

    link = parse_qs(urlsplit(re.search(r"https://discord\.com/oauth2/authorize\S+", bot.output)[0]).query)
    assert link == {
        "client_id": [str(APPLICATION_ID)],
        "scope": ["bot applications.commands"],
        "permissions": [str(PERMISSIONS.value)],
    }
    assert not PERMISSIONS & Permissions(administrator=True, manage_guild=True, mention_everyone=True)

    answer = await discord.player("Ana", discord.guild().channel()).slash("help")
    assert answer.text
    assert not re.search("WARNING|ERROR|Traceback", bot.output)


async def test_a_missing_token_gets_the_steps_to_fix_it(discord, bot):
    del bot.env["DISCORD_TOKEN"]

    assert await bot.run() == 2
    assert_explains(bot, "DISCORD_TOKEN is not set", PORTAL, str(bot.home / ".env"), "talekeeper demo")
    assert not discord.requests
    assert not bot.database.exists()


async def test_a_rejected_token_gets_the_steps_to_fix_it(discord, bot):
    bot.env["DISCORD_TOKEN"] = "an.outdated.token"

    assert await bot.run() == 2
    assert_explains(bot, "rejected the token", PORTAL, "Reset Token")
    assert "an.outdated.token" not in bot.output
    assert [request.status for request in discord.requests] == [401]


async def test_a_token_reset_while_running_gets_the_same_steps(discord, bot):
    await bot.start()
    await discord.gateway.close(4004)

    assert await bot.exited() == 2
    assert_explains(bot, "rejected the token", PORTAL)


async def test_the_token_can_come_from_an_env_file(discord, bot):
    (bot.home / ".env").write_text(f"DISCORD_TOKEN={bot.env.pop('DISCORD_TOKEN')}\n")

    await bot.start()

    assert discord.gateway.current


async def test_commands_are_synced_only_when_they_have_changed(discord, bot):
    await bot.start()
    await bot.restart()

    assert discord.syncs == 1
    assert (await discord.player("Ana").slash("help")).text


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT], ids=lambda number: number.name)
async def test_a_stop_signal_closes_everything(discord, bot, number):
    await bot.start()
    assert list(bot.database.parent.glob("*-wal"))

    assert await bot.stop(number) == 0
    assert discord.gateway.sessions[0].close_code == 1000
    # SQLite removes its write-ahead log when the last connection is closed in good order.
    assert not list(bot.database.parent.glob("*-wal"))
    assert not re.search("WARNING|ERROR|Traceback", bot.output)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows takes its data directory from the registry")
async def test_the_database_is_in_the_users_data_directory_by_default(bot):
    del bot.env["TALEKEEPER_DATABASE_URL"]
    data = "Library/Application Support" if sys.platform == "darwin" else ".local/share"
    expected = bot.home / data / "talekeeper" / "talekeeper.db"

    await bot.start()

    assert list(bot.home.rglob("*.db")) == [expected]
    assert str(expected) in bot.output


async def test_every_bad_setting_is_named_before_anything_is_tried(discord, bot):
    bot.env["TALEKEEPER_DATABASE_URL"] = "mysql://keeper:hunter2@127.0.0.1/stories"
    bot.env["TALEKEEPER_API_URL"] = discord.api_url.removesuffix("/api/v10")
    bot.env["TALEKEEPER_GATEWAY_URL"] = discord.api_url

    assert await bot.run() == 2
    assert_explains(
        bot, "TALEKEEPER_DATABASE_URL must", "TALEKEEPER_API_URL must", "TALEKEEPER_GATEWAY_URL must"
    )
    assert "hunter2" not in bot.output
    assert not discord.requests


@pytest.mark.parametrize(
    ("variable", "url"),
    [("TALEKEEPER_API_URL", "http://127.0.0.1:{}/api/v10"), ("TALEKEEPER_GATEWAY_URL", "ws://127.0.0.1:{}/")],
    ids=["api", "gateway"],
)
async def test_an_unreachable_discord_is_one_clear_line(bot, closed_port, variable, url):
    bot.env[variable] = url.format(closed_port)

    assert await bot.run() == 1
    assert_explains(bot, f"Cannot reach Discord at {bot.env[variable]}", variable)


async def test_a_file_that_is_no_database_is_explained_and_left_alone(bot):
    notes = "These are my notes, not a database.\n" * 100
    bot.database.parent.mkdir()
    bot.database.write_text(notes)

    assert await bot.run() == 1
    assert_explains(bot, "TALEKEEPER_DATABASE_URL")
    assert bot.database.read_text() == notes


async def test_a_database_folder_that_cannot_be_made_is_explained(bot):
    bot.database.parent.write_text("a file in the folder's place")

    assert await bot.run() == 1
    assert_explains(bot, "TALEKEEPER_DATABASE_URL")


async def test_a_database_from_a_newer_version_is_refused(bot):
    await bot.start()
    await bot.stop()
    with contextlib.closing(sqlite3.connect(bot.database)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = 'from_the_future'")

    assert await bot.run() == 1
    assert_explains(bot, "newer")


async def test_reading_messages_needs_the_intent_and_runs_no_prefix_commands(discord, bot):
    bot.env["TALEKEEPER_MESSAGE_CONTENT"] = "true"
    assert await bot.run() == 2
    assert_explains(bot, "Message Content Intent", PORTAL)

    discord.flags.gateway_message_content_limited = True
    ana = discord.player("Ana", discord.guild().channel())
    await bot.start()
    ana.say(f"<@{APPLICATION_ID}> help")
    await ana.slash("help")

    assert discord.gateway.current.intents == Intents(guilds=True, messages=True, message_content=True)
    assert_explains(bot)
    assert "CommandNotFound" not in bot.output
