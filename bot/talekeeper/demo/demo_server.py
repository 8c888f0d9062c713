"""A made-up server with three players in it, and the bot."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from time import time

import simcord

from talekeeper.gateway.client import Talekeeper
from talekeeper.sessions.services import new_seed

PLAYERS = ("Ash", "Birch", "Cedar")
_LONGEST_ANSWER = 600  # Seconds. It is above the limit of any export, upload or playtest.


@dataclass(frozen=True)
class DemoServer:
    env: simcord.Env
    channel: simcord.ChannelHandle
    players: list[simcord.MemberActor]


@asynccontextmanager
async def demo_server(seed: int | None) -> AsyncIterator[DemoServer]:
    """The database is a temporary one, and goes when the demo ends."""
    numbers = count()
    seeds = new_seed if seed is None else lambda: f"demo/{seed}/{next(numbers)}"
    with TemporaryDirectory(prefix="talekeeper-demo-") as folder:
        bot = Talekeeper(f"sqlite+aiosqlite:///{Path(folder) / 'demo.db'}", seeds=seeds)
        bot.rate_limiter.lift()
        env = simcord.Env(bot, settle_timeout=_LONGEST_ANSWER)
        env.backend.advance_clock(time() - env.now().timestamp())  # Its own first day is a fixed one.
        try:
            await env.start()
            with env.time_context():
                env.backend.bot_user.name = "Talekeeper"
                users = [env.create_user(name) for name in PLAYERS]
                guild = env.create_guild("Talekeeper demo", owner=users[0])
                players = [guild.add_member(user) for user in users]
                yield DemoServer(env, guild.create_text_channel("story"), players)
        finally:
            await env.shutdown()
            await bot.close_storage()
        env.raise_errors()
