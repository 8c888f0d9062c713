"""A bot's process on the loopback Discord, and what the operating system says that it uses. Linux only."""

import asyncio
import gc
import os
import secrets
import signal
import sys
from collections.abc import AsyncIterator, Awaitable, Iterable, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from sqlalchemy import make_url, text

from benchmarks.limited import LimitedDiscord
from benchmarks.seating import Table, check_stored, store
from talekeeper_data.engines import create_engine
from talekeeper_data.sqlite_file import url_of
from tests.loopback import BotProcess

_LONGEST = 180  # Seconds for one measure.
_SETTLING = 2.5  # discord.py waits 2 s for more guilds, and the bot then takes its roll of them.


@dataclass(frozen=True, slots=True)
class Spent:
    seconds: float
    bot: float  # Seconds of processor time, in all of its process's threads.

    def __add__(self, more: "Spent") -> "Spent":
        return Spent(self.seconds + more.seconds, self.bot + more.bot)


class Stage:
    def __init__(self, discord: LimitedDiscord, home: Path, url: str) -> None:
        self.discord, self.url = discord, url
        self.bot = BotProcess(discord, home)
        self.bot.env["TALEKEEPER_DATABASE_URL"] = url
        self._tables: list[Table] = []

    async def start_floor(self) -> None:
        self.bot.command = [sys.executable, str(Path(__file__).with_name("floor.py"))]
        await self._start()

    async def start(self, tables: Iterable[Table], earlier: int = 0) -> None:
        self._tables = list(tables)
        await store(self.url, self._tables, earlier)
        await self._start()

    async def timed(self, work: Iterable[Awaitable[object]]) -> Spent:
        """Runs it all at once."""
        before = perf_counter(), self.processor_time()
        await asyncio.gather(*work)
        return Spent(perf_counter() - before[0], self.processor_time() - before[1])

    @contextmanager
    def frozen(self) -> Iterator[None]:
        self.bot._process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.bot._process.send_signal(signal.SIGCONT)

    def processor_time(self) -> float:
        user, system = self._about("stat").rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    def peak_megabytes(self) -> float:
        return int(self._about("status").partition("VmHWM:")[2].split()[0]) * 1024 / 1e6

    async def finish(self) -> None:
        """By a kill, so that only what was committed counts."""
        await self.bot.kill()
        if self._tables:
            await check_stored(self.url, self._tables)
        assert "Traceback" not in self.bot.output, self.bot.output

    async def _start(self) -> None:
        await self.bot.start()
        await asyncio.sleep(_SETTLING)

    def _about(self, what: str) -> str:
        return Path(f"/proc/{self.bot._process.pid}/{what}").read_text()


@asynccontextmanager
async def staged(server: str | None) -> AsyncIterator[Stage]:
    """On a new database: an SQLite file, or one on this PostgreSQL `server` that is dropped afterwards."""
    gc.collect()
    gc.disable()  # The harness keeps every message, and its own pauses would count against the bot.
    with TemporaryDirectory(prefix="talekeeper-benchmark-") as home:
        async with _database(server, Path(home)) as url, LimitedDiscord() as discord:
            stage = Stage(discord, Path(home), url)
            try:
                async with asyncio.timeout(_LONGEST):
                    yield stage
                    await stage.finish()
            except Exception:
                print(stage.bot.output[-4000:], file=sys.stderr)
                raise
            finally:
                gc.enable()
                if stage.bot.running:
                    await stage.bot.kill()


@asynccontextmanager
async def _database(server: str | None, home: Path) -> AsyncIterator[str]:
    if server is None:
        yield url_of(home / "talekeeper.db")
        return
    name, engine = f"talekeeper_benchmark_{secrets.token_hex(6)}", create_engine(server)
    async with engine.execution_options(isolation_level="AUTOCOMMIT").connect() as connection:
        await connection.execute(text(f"CREATE DATABASE {name}"))
        try:
            yield make_url(server).set(database=name).render_as_string(hide_password=False)
        finally:
            await connection.execute(text(f"DROP DATABASE {name} WITH (FORCE)"))
    await engine.dispose()
