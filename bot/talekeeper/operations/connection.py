"""The first contact with Discord, and what to tell the operator when it fails."""

import aiohttp
import discord

from talekeeper.gateway import discord_internals
from talekeeper.gateway.client import PERMISSIONS, Talekeeper
from talekeeper.operations.settings import Settings, env_file

_NETWORK_ERRORS = (aiohttp.ClientError, ConnectionError, TimeoutError, discord.GatewayNotFound)

# aiohttp would wait five minutes for an answer, with a story's board waiting behind it.
_PATIENCE = aiohttp.ClientTimeout(total=120, connect=10, sock_read=10)

_TOKEN_STEPS = """\
  1. Open https://discord.com/developers/applications and choose your application, or New Application.
  2. On its Bot page, press Reset Token and copy the token. (The Client Secret and Public Key are not it.)
  3. Set DISCORD_TOKEN in the environment, or put this line in {env_file}:
       DISCORD_TOKEN=paste-the-token-here
     If both are set, the environment wins.
  4. Start Talekeeper again.

To play without Discord, run: talekeeper demo"""

NO_TOKEN = "Talekeeper needs a bot token, and DISCORD_TOKEN is not set."
BAD_TOKEN = "Discord rejected the token in DISCORD_TOKEN. It may have been reset."

NO_INTENT = """\
TALEKEEPER_MESSAGE_CONTENT is on, but Discord does not let this bot read messages.

  1. Open https://discord.com/developers/applications and choose your application.
  2. On its Bot page, under Privileged Gateway Intents, turn on Message Content Intent, and save.
  3. Start Talekeeper again.

Or set TALEKEEPER_MESSAGE_CONTENT=false: every command and button works without it."""


class UnreachableError(Exception):
    def __init__(self, url: str, variable: str, cause: Exception) -> None:
        reason = str(cause) or "no answer in time"
        super().__init__(
            f"Cannot reach Discord at {url} ({reason}). Check the network, and {variable} if you have set it."
        )


def with_token_steps(problem: str) -> str:
    return f"{problem}\n\n{_TOKEN_STEPS.format(env_file=env_file())}"


def invite_link(bot: Talekeeper) -> str:
    assert bot.application_id is not None  # Logging in has fetched it.
    return discord.utils.oauth_url(
        bot.application_id, permissions=PERMISSIONS, scopes=("bot", "applications.commands")
    )


def account_link(bot: Talekeeper) -> str:
    assert bot.application_id is not None
    return (
        f"{discord.utils.oauth_url(bot.application_id, scopes=('applications.commands',))}&integration_type=1"
    )


async def log_in(bot: Talekeeper, settings: Settings, token: str) -> tuple[int, discord.SessionStartLimits]:
    """Returns the shard count that Discord recommends, and the day's allowance of gateway logins."""
    discord_internals.set_addresses(settings.api_url, settings.gateway_url)
    discord_internals.set_request_timeout(_PATIENCE)
    try:
        await bot.login(token)
        return await discord_internals.fetch_gateway_limits(bot)
    except (discord.HTTPException, *_NETWORK_ERRORS) as error:
        # A 400 is Discord refusing what we sent: a bug, whose traceback is needed.
        if isinstance(error, discord.HTTPException) and error.status == 400:
            raise
        raise UnreachableError(settings.api_url, "TALEKEEPER_API_URL", error) from error


async def check_gateway(url: str) -> None:
    """Uses no login. Left to itself, discord.py would retry a mistyped address for ever."""
    try:
        async with (
            aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=30)) as session,
            session.ws_connect(url, params={"v": "10", "encoding": "json"}),
        ):
            return
    except _NETWORK_ERRORS as error:
        raise UnreachableError(url, "TALEKEEPER_GATEWAY_URL", error) from error
