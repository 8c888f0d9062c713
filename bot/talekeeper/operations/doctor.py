"""Checks an installation, changing nothing in it. Uses no gateway login, so is safe beside a running bot."""

import os
import shutil
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

import discord

from talekeeper.gateway import discord_internals
from talekeeper.gateway.client import PERMISSIONS, Talekeeper
from talekeeper.operations import connection, login_limit
from talekeeper.operations.logs import redact
from talekeeper.operations.settings import Settings, SettingsError, env_file, load_settings
from talekeeper_data.database import Database, NotMigrated
from talekeeper_data.errors import DatabaseError, shown
from talekeeper_data.sqlite_file import file_of, url_of

_LITTLE_SPACE = 100 * 2**20
_INSTALLATION = "On the Installation page at https://discord.com/developers/applications"
_INSTALL_STEPS = (
    f"{_INSTALLATION}, under Default Install Settings, give Guild Install the scopes applications.commands "
    "and bot, and the permissions View Channels, Send Messages, Send Messages in Threads and Manage Webhooks."
)


@dataclass(frozen=True)
class Finding:
    verdict: Literal["ok", "note", "problem"]
    subject: str
    text: str


class _Visitor(Talekeeper):
    async def sync_commands(self, *, always: bool = False) -> None:
        """Leaves Discord's commands as they are."""


async def examine() -> AsyncIterator[Finding]:
    try:
        settings = load_settings()
    except SettingsError as error:
        yield Finding("problem", "Settings", str(error))
        return
    sources = f" and {env_file()}" if env_file().exists() else ""
    yield Finding("ok", "Settings", f"Read from the environment{sources}.")
    yield await _database(settings.database_url)
    if settings.token is None:
        yield Finding("problem", "Token", connection.with_token_steps(connection.NO_TOKEN))
        return
    for finding in await _discord(settings, settings.token.get_secret_value()):
        yield Finding(finding.verdict, finding.subject, redact(finding.text, settings.secrets))


async def _database(url: str) -> Finding:
    if (path := file_of(url)) and (problem := _file_problem(path.absolute())):
        return Finding("problem", "Database", problem)
    try:
        await (await Database.open(url, migrate=False)).close()
    except DatabaseError as error:
        return Finding("note" if isinstance(error, NotMigrated) else "problem", "Database", str(error))
    return Finding("ok", "Database", f"{shown(url)} is up to date.")


def _file_problem(path: Path) -> str | None:
    folder = next(one for one in path.parents if os.access(one, os.F_OK))
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        return (
            f"{folder} is not a folder that this user can write to. Change that, or TALEKEEPER_DATABASE_URL."
        )
    if path.exists() and not os.access(path, os.W_OK):
        return f"This user cannot write to {path}. Change its owner or its permissions."
    if (free := shutil.disk_usage(folder).free) < _LITTLE_SPACE:
        return f"Only {free // 2**20} MB are free in {folder}. Make room: on a full disk no move can be made."
    return None


async def _discord(settings: Settings, token: str) -> list[Finding]:
    # The cogs need a database to load, and must not start their timers on the real one.
    with TemporaryDirectory(prefix="talekeeper-") as folder:
        async with _Visitor(url_of(Path(folder) / "empty.db")) as bot:
            try:
                recommended, allowance = await connection.log_in(bot, settings, token)
            except discord.LoginFailure:
                return [Finding("problem", "Token", connection.with_token_steps(connection.BAD_TOKEN))]
            except connection.UnreachableError as error:
                return [Finding("problem", "Discord", str(error))]
            return [
                Finding("ok", "Token", f"It is {bot.user}'s. Invite link: {connection.invite_link(bot)}"),
                *_portal(bot, settings),
                *_installation(bot),
                _privacy_policy(settings.privacy_url or bot.privacy_url),
                await _gateway(settings, recommended, allowance),
                await _commands(bot),
            ]


def _portal(bot: Talekeeper, settings: Settings) -> Iterator[Finding]:
    assert bot.application is not None  # Logging in has fetched it.
    flags = bot.application.flags
    if settings.message_content and not (
        flags.gateway_message_content or flags.gateway_message_content_limited
    ):
        yield Finding("problem", "Intents", connection.NO_INTENT)
    if bot.application.interactions_endpoint_url:
        yield Finding(
            "problem",
            "Application",
            "Discord sends commands to its Interactions Endpoint URL, not to this bot. Empty that field, "
            "under General Information at https://discord.com/developers/applications.",
        )


def _installation(bot: Talekeeper) -> Iterator[Finding]:
    """The portal's own link, and the Add App button, follow these settings and not our invite link."""
    assert bot.application is not None
    to_guilds, to_accounts = bot.application.guild_integration_config, bot.application.user_integration_config
    defaults = to_guilds.oauth2_install_params if to_guilds else bot.application.install_params
    needed = PERMISSIONS & ~discord.Permissions(manage_webhooks=True)
    if to_accounts and not to_guilds:
        yield Finding(
            "problem", "Install", f"No server can add the bot. {_INSTALLATION}, tick Guild Install."
        )
    elif defaults is None or bot.application.custom_install_url:
        yield Finding("ok", "Install", "The portal offers no link of its own. Use the invite link.")
    elif "bot" not in defaults.scopes:
        lack = "The Add App button adds the commands without the bot, which then cannot keep deadlines."
        yield Finding("problem", "Install", f"{lack} {_INSTALL_STEPS}")
    elif not (defaults.permissions.administrator or defaults.permissions >= needed):
        yield Finding("note", "Install", f"The Add App button asks for too few permissions. {_INSTALL_STEPS}")
    else:
        yield Finding("ok", "Install", "The Add App button adds the bot with the permissions that it needs.")
    if to_accounts:
        yield Finding("ok", "Accounts", f"Players can add it to theirs: {connection.account_link(bot)}")
    else:
        advice = f"{_INSTALLATION}, tick User Install, and restart the bot."
        yield Finding("note", "Accounts", f"Players cannot add it to theirs, to play anywhere. {advice}")


def _privacy_policy(address: str | None) -> Finding:
    if address:
        return Finding("ok", "Privacy policy", f"The bot links {address}")
    advice = "Publish one (docs/privacy.md has a text), and set TALEKEEPER_PRIVACY_URL to its address."
    return Finding("note", "Privacy policy", f"Discord requires one. {advice}")


async def _gateway(settings: Settings, recommended: int, allowance: discord.SessionStartLimits) -> Finding:
    try:
        await connection.check_gateway(settings.gateway_url)
    except connection.UnreachableError as error:
        return Finding("problem", "Gateway", str(error))
    state = f"{allowance.remaining} of today's {allowance.total} logins are left."
    if seconds := login_limit.delay(allowance, settings.shard_count or recommended):
        advice = f"A start will wait {seconds:.0f} seconds. Look in the log for repeated crashes."
        return Finding("note", "Gateway", f"{state} {advice}")
    verdict: Literal["ok", "note"] = "note" if (settings.shard_count or recommended) < recommended else "ok"
    return Finding(verdict, "Gateway", f"{state} Discord recommends a shard count of {recommended}.")


async def _commands(bot: Talekeeper) -> Finding:
    try:
        theirs = _outline(await discord_internals.fetch_command_json(bot))
    except discord.HTTPException as error:
        return Finding("problem", "Commands", f"Discord would not list them ({error}). Try again later.")
    ours = _outline(discord_internals.command_json(bot.tree))
    differing = sorted(name for name in ours | theirs if ours.get(name) != theirs.get(name))
    if not differing:
        return Finding("ok", "Commands", f"Discord has all {len(ours)}, as this version defines them.")
    if not theirs:
        return Finding("note", "Commands", "Discord has none yet. `talekeeper run --sync` registers them.")
    advice = "Start the bot with `talekeeper run --sync`."
    return Finding("problem", "Commands", f"Discord's copy differs for: {', '.join(differing)}. {advice}")


def _outline(nodes: Sequence[Mapping[str, Any]]) -> dict[str, object]:
    """What matters of commands or options. Discord adds some fields, and leaves defaults out."""
    return {
        node["name"]: (
            node.get("type", 1),
            node.get("description") or "",
            bool(node.get("required")),
            [choice["value"] for choice in node.get("choices") or ()],
            _outline(node.get("options") or ()),
        )
        for node in nodes
    }
