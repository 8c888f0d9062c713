"""Every use of a part of discord.py that it does not document. Check each before raising its version."""

import asyncio
from collections.abc import Mapping, Sequence
from typing import Any

import aiohttp
import discord
import yarl
from discord.ext import commands
from discord.gateway import DiscordWebSocket
from discord.http import Route

# How it names the tasks of commands, and of listeners to presses and messages.
_ANSWERING = ("CommandTree-invoker", *(f"discord.py: on_{one}" for one in ("interaction", "message", "raw_")))


class RawLayout(discord.ui.LayoutView):
    """A message's components, given as the JSON that Discord takes."""

    def __init__(self, components: list[dict[str, Any]], *, v2: bool = True) -> None:
        super().__init__(timeout=None)
        self._json, self._v2 = components, v2
        self.stop()  # Presses are routed by address, so discord.py need not keep the view in memory.

    def to_components(self) -> list[dict[str, Any]]:
        return self._json

    def has_components_v2(self) -> bool:
        return self._v2


class InspectingBot(commands.AutoShardedBot):
    """Shows each event to `inspect_event` before any handler has started."""

    def dispatch(self, event_name: str, /, *args: Any, **kwargs: Any) -> None:
        self.inspect_event(event_name, *args)
        super().dispatch(event_name, *args, **kwargs)

    def inspect_event(self, name: str, *args: Any) -> None:
        raise NotImplementedError


def answering_tasks() -> list[asyncio.Task[Any]]:
    return [task for task in asyncio.all_tasks() if task.get_name().startswith(_ANSWERING)]


def role_ids(member: discord.Member) -> Sequence[int]:
    """The documented `roles` is empty in a guild that has the commands without the bot."""
    return member._roles


def silence_voice_warnings() -> None:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def set_addresses(api_url: str, gateway_url: str) -> None:
    """For the whole process. Interaction replies and webhooks build their URLs from Route too."""
    Route.BASE = api_url
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway_url)


def set_request_timeout(timeout: aiohttp.ClientTimeout) -> None:
    """For the whole process: discord.py makes its own session, with aiohttp's default."""
    aiohttp.client.DEFAULT_TIMEOUT = timeout  # type: ignore[misc]


async def fetch_gateway_limits(bot: discord.Client) -> tuple[int, discord.SessionStartLimits]:
    """The documented `fetch_session_start_limits` drops the shard count that Discord recommends."""
    recommended, _, limits = await bot.http.get_bot_gateway()
    return recommended, discord.SessionStartLimits(**limits)


async def fetch_thread_member(bot: discord.Client, thread: int, user: int) -> None:
    """Raises NotFound for an outsider. `Thread.fetch_member` would cost a request for the thread first."""
    await bot.http.get_thread_member(thread, user)


async def fetch_command_json(bot: discord.Client) -> Sequence[Mapping[str, Any]]:
    """The commands as Discord has them."""
    assert bot.application_id is not None  # Logging in has fetched it.
    return await bot.http.get_global_commands(bot.application_id)


def command_json(tree: discord.app_commands.CommandTree[Any]) -> list[dict[str, Any]]:
    """The commands as a sync would send them."""
    return [command.to_dict(tree) for command in tree.get_commands()]
