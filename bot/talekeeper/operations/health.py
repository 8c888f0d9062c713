"""The optional port that serves `/healthz` and `/metrics`."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client import generate_latest

from talekeeper.gateway.client import Talekeeper
from talekeeper.operations import metrics
from talekeeper.operations.settings import SettingsError

_DATABASE_PATIENCE = 3  # seconds
_METRICS_TYPE = "text/plain; version=0.0.4; charset=utf-8"


@asynccontextmanager
async def monitored(bot: Talekeeper, host: str, port: int | None) -> AsyncIterator[None]:
    if port is None:
        yield
        return

    async def health(_: web.Request) -> web.Response:
        parts = {"gateway": _connected(bot) == _wanted(bot), "database": await _database_answers(bot)}
        return web.json_response(parts, status=200 if all(parts.values()) else 503)

    async def figures(_: web.Request) -> web.Response:
        metrics.UNDER_WAY.set(len(bot.under_way()))
        metrics.GUILDS.set(len(bot.guilds))
        metrics.SHARDS_CONNECTED.set(_connected(bot))
        metrics.GATEWAY_LATENCY.set(bot.latency)
        return web.Response(body=generate_latest(), headers={"Content-Type": _METRICS_TYPE})

    app = web.Application()
    app.add_routes([web.get("/healthz", health), web.get("/metrics", figures)])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            raise SettingsError(
                f"Cannot listen on {host} port {port} ({error.strerror}). Each process needs its own "
                "TALEKEEPER_MONITOR_PORT, and TALEKEEPER_MONITOR_HOST must be an address of this machine."
            ) from None
        yield
    finally:
        await runner.cleanup()


def _wanted(bot: Talekeeper) -> int:
    return len(bot.shard_ids or range(bot.shard_count))


def _connected(bot: Talekeeper) -> int:
    return sum(not shard.is_closed() for shard in bot.shards.values())


async def _database_answers(bot: Talekeeper) -> bool:
    try:
        async with asyncio.timeout(_DATABASE_PATIENCE):
            await bot.services.facts.get("health")
    except Exception:  # Whatever the cause, even that it is not open yet, the answer is no.
        return False
    return True
