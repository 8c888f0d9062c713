"""`talekeeper run`: starts the bot, and turns each way that can fail into something the operator can do."""

import logging
import sys

import discord

from talekeeper.gateway.client import Talekeeper
from talekeeper.operations import connection, login_limit
from talekeeper.operations.health import monitored
from talekeeper.operations.logs import redact, start_logging
from talekeeper.operations.settings import Settings, SettingsError, load_settings
from talekeeper.operations.shutdown import run_until_stopped
from talekeeper_data.errors import DatabaseError, shown
from talekeeper_data.sqlite_file import claimed

log = logging.getLogger(__name__)

# A supervisor should retry after the first, and give up after the second.
EXIT_FAILED = 1
EXIT_MISCONFIGURED = 2

# The gateway's close codes.
AUTHENTICATION_FAILED, INVALID_SHARD, SHARDING_REQUIRED = 4004, 4010, 4011


def launch(shard_count: int | None = None, shards: str | None = None, *, sync: bool = False) -> int:
    """Runs the bot until it is stopped, and returns the exit status."""
    try:
        settings = load_settings(shard_count=shard_count, shards=shards)
        if settings.token is None:
            raise SettingsError(connection.with_token_steps(connection.NO_TOKEN))
    except SettingsError as error:
        print(error, file=sys.stderr)
        return EXIT_MISCONFIGURED

    start_logging(settings.secrets, as_json=settings.log_format == "json")
    try:
        with claimed(settings.database_url):
            run_until_stopped(_serve(settings, settings.token.get_secret_value(), sync))
    except Exception as error:
        return _report(error, settings)
    log.info("Stopped.")
    return 0


async def _serve(settings: Settings, token: str, sync: bool) -> None:
    log.info("Database: %s", shown(settings.database_url))
    bot = Talekeeper(
        settings.database_url,
        message_content=settings.message_content,
        grace_days=settings.grace_days,
        privacy_url=settings.privacy_url,
        shard_ids=settings.shard_ids,
    )
    async with monitored(bot, settings.monitor_host, settings.monitor_port), bot:
        recommended, allowance = await connection.log_in(bot, settings, token)
        # Left to choose the count, discord.py would also choose the gateway, whatever the settings say.
        bot.shard_count = settings.shard_count or recommended
        if sync:
            await bot.sync_commands(always=True)
        await connection.check_gateway(settings.gateway_url)
        await login_limit.wait_for_turn(allowance, bot.shard_count)

        welcome = (
            f"Logged in as {bot.user}. To add the bot to a server, open:\n  {connection.invite_link(bot)}"
        )
        if bot.application and bot.application.user_integration_config:
            welcome += f"\nTo add it to your account, and play anywhere:\n  {connection.account_link(bot)}"
        if settings.log_format == "json":
            log.info(welcome)
        else:
            print(welcome)
        await bot.connect()


def _report(error: Exception, settings: Settings) -> int:
    if (explanation := _explain(error)) is None:
        log.critical("Talekeeper stopped on an unexpected error.", exc_info=error)
        return EXIT_FAILED
    message, status = explanation
    if settings.log_format == "json":
        log.critical(message)
    else:
        # The reason can quote a proxy's error page, and that can quote the request's headers.
        print(redact(message, settings.secrets), file=sys.stderr)
    return status


def _explain(error: Exception) -> tuple[str, int] | None:
    code = error.code if isinstance(error, discord.ConnectionClosed) else None
    if isinstance(error, discord.LoginFailure) or code == AUTHENTICATION_FAILED:
        return connection.with_token_steps(connection.BAD_TOKEN), EXIT_MISCONFIGURED
    if code in (INVALID_SHARD, SHARDING_REQUIRED):
        # A restart helps a bot that has outgrown the count that it was given at its last start.
        return "Discord wants another shard count. Raise --shard-count, or leave it out.", EXIT_FAILED
    match error:
        case discord.PrivilegedIntentsRequired():
            return connection.NO_INTENT, EXIT_MISCONFIGURED
        case SettingsError():
            return str(error), EXIT_MISCONFIGURED
        case connection.UnreachableError() | DatabaseError():
            return str(error), EXIT_FAILED
    return None
