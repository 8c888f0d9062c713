"""The Discord client: opens storage, loads the cogs by name, and syncs the commands."""

import asyncio
import gc
import json
import logging
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from hashlib import sha256
from importlib import import_module
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from talekeeper.gateway import discord_internals
from talekeeper.gateway.admission import Admission
from talekeeper.gateway.edit_queue import EditQueue
from talekeeper.gateway.rate_limiter import RateLimiter
from talekeeper.gateway.reach import ChannelReach
from talekeeper.gateway.recent_answers import RecentAnswers
from talekeeper.operations import metrics
from talekeeper.sessions.services import Services, new_seed
from talekeeper_data.database import Database
from talekeeper_data.engines import storable
from talekeeper_data.stores.fact_store import SYNCED_COMMANDS
from talekeeper_data.stores.story_store import StoryStore

log = logging.getLogger(__name__)

# Answers to commands and buttons need none. These let the bot edit the board in place, post a move
# whose interaction has expired, and, with a webhook, speak under a Character's name.
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, manage_webhooks=True
)

_STOP_PATIENCE = 20  # seconds

# Talekeeper has no voice, so the missing voice libraries are not worth a warning.
discord_internals.silence_voice_warnings()


class Talekeeper(discord_internals.InspectingBot):
    """`seeds` gives each new story its secret seed. Only the demo and tests replace it."""

    services: Services

    def __init__(
        self,
        database_url: str,
        *,
        seeds: Callable[[], str] = new_seed,
        message_content: bool = False,
        grace_days: int = 30,
        privacy_url: str | None = None,
        shard_count: int = 1,
        shard_ids: Sequence[int] | None = None,
    ) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True, messages=message_content, message_content=message_content),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            max_messages=None,
            shard_count=shard_count,
        )
        self.shard_ids = list(shard_ids) if shard_ids else None
        self.grace_days, self.privacy_url = grace_days, privacy_url
        self.stopping = False
        self._chores: set[asyncio.Task[None]] = set()
        self.admission, self.rate_limiter = Admission(), RateLimiter()
        self.edit_queue = EditQueue(self.rate_limiter, self.begin)
        self.reach, self.recent_answers = ChannelReach(self), RecentAnswers()
        self._database_url = database_url
        self._seeds = seeds

    @property
    def shards_here(self) -> tuple[int, Sequence[int]] | None:
        """The shard count and this process's shards, or None if it serves everything. DMs are shard 0's."""
        return (self.shard_count, self.shard_ids) if self.shard_ids else None

    @property
    def installs_to_accounts(self) -> bool:
        """Unless the developer portal says that User Install is off."""
        app = self.application
        return app is None or app.guild_integration_config is None or app.user_integration_config is not None

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands to look for. The cogs' listeners still hear the message."""

    async def setup_hook(self) -> None:
        database = await Database.open_for_play(self._database_url)
        self.services = Services(database, _now, self._seeds)
        self.has_receipt = StoryStore(database).has_receipt
        self.privacy_url = self.privacy_url or (
            self.application.privacy_policy_url if self.application else None
        )
        # Discord refuses commands for a kind of install that the application does not allow.
        self.tree.allowed_installs.user = self.installs_to_accounts
        # Not `load_extension`, which would unload the modules when the bot closes.
        await import_module("talekeeper_cogs.extension").setup(self)
        await self.sync_commands()

    async def connect(self, *, reconnect: bool = True) -> None:
        if self.shard_ids:
            self.rate_limiter.set_share(len(self.shard_ids) / self.shard_count)
        # What start-up made lives for good, and a move makes thousands of short-lived objects. At its
        # defaults, the collector goes through both again and again.
        gc.collect()
        gc.freeze()
        gc.set_threshold(30_000, 2, 2)
        await super().connect(reconnect=reconnect)

    def inspect_event(self, name: str, *args: Any) -> None:
        """Mends text that no database or encoder would take."""
        if name == "interaction":
            args[0].data = storable(args[0].data)
            metrics.INTERACTIONS.labels(args[0].type.name).inc()
        elif name == "message":
            args[0].content = storable(args[0].content)

    def under_way(self) -> list[asyncio.Task[Any]]:
        """The tasks that are answering players."""
        return discord_internals.answering_tasks()

    def begin(self, chore: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Starts work that answers no player, but that a stop should wait for too."""
        task = asyncio.create_task(chore, name="talekeeper: chore")
        self._chores.add(task)
        task.add_done_callback(self._chores.discard)
        return task

    async def close(self) -> None:
        """Leaves the gateway, so that nothing new arrives, and lets what has arrived finish and reply."""
        self.stopping = True
        await asyncio.gather(*(shard.disconnect() for shard in self.shards.values()), return_exceptions=True)
        if self.under_way() or self._chores:
            log.info("Finishing %d interactions, and any deadlines, before stopping.", len(self.under_way()))
            await self._finish()
        await super().close()
        await self.close_storage()

    async def _finish(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(_STOP_PATIENCE):
                while tasks := [*self.under_way(), *self._chores]:  # One chore can begin another.
                    await asyncio.wait(tasks)
        if late := [*self.under_way(), *self._chores]:
            log.warning("Gave up on %d interactions and deadlines after %d s.", len(late), _STOP_PATIENCE)
            for task in late:
                task.cancel()
            await asyncio.wait(late)

    async def close_storage(self) -> None:
        if hasattr(self, "services"):
            await self.services.close()

    async def sync_commands(self, *, always: bool = False) -> None:
        """Only when they have changed: Discord limits how many commands may be created in a day."""

        async def sync() -> None:
            await self.tree.sync()
            log.info("Synced the slash commands.")

        if always:
            await sync()
        else:
            tree = discord_internals.command_json(self.tree)
            digest = sha256(json.dumps(tree, sort_keys=True).encode()).hexdigest()
            await self.services.facts.bring_about(f"{SYNCED_COMMANDS}{self.application_id}", digest, sync)


def _now() -> float:
    return discord.utils.utcnow().timestamp()
