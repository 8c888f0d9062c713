"""Runs slow work in processes of its own, bounded and queued, so that no table waits for it."""

import asyncio
import multiprocessing
import os
import signal
from collections import Counter, deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from time import monotonic
from traceback import format_exc
from typing import Any, NamedTuple, TypeVar

from talekeeper.engine.refusal import Refusal
from talekeeper.library.problems import DeckError
from talekeeper.operations import metrics

T = TypeVar("T")

_IDLE_SECONDS = 120  # Then the process ends, and gives its memory back.
_SHARE_WINDOW = 600


class Asker(NamedTuple):
    space: int
    user: int


@dataclass(frozen=True, slots=True)
class Limits:
    seconds: float  # For one job. Then its process is killed.
    queue: int = 12  # Jobs running or waiting: in all, for one guild, and for one user.
    guild_queue: int = 4
    user_queue: int = 2
    guild_share: float = 300  # Seconds of work in any ten minutes.
    user_share: float = 180


class WorkerError(Exception):
    """A bug in a job, with its traceback, or the death of its process."""


class Lane:
    """One kind of work, a job at a time. `noun` names one job to players."""

    def __init__(self, noun: str, limits: Limits) -> None:
        self._noun, self._limits = noun, limits
        self._turn = asyncio.Lock()
        self._worker: _Worker | None = None
        self._closed = False
        self._waiting: list[Asker] = []
        self._spent: deque[tuple[float, Asker, float]] = deque()

    def __len__(self) -> int:
        return len(self._waiting)

    async def run(self, asker: Asker, job: Callable[..., T], *arguments: Any) -> T:
        """The job and its arguments must pickle. A `Refusal` or `DeckError` that it raises is raised here."""
        async with self.turn(asker) as run:
            result: T = await run(job, arguments)
        return result

    @asynccontextmanager
    async def turn(self, asker: Asker) -> AsyncIterator[Callable[[Callable[..., Any], tuple[Any, ...]], Any]]:
        """For a job whose input is itself costly to load: that too is queued, and counted."""
        self._admit(asker)
        self._waiting.append(asker)
        try:
            async with self._turn:
                began, outcome = monotonic(), "failed"
                try:
                    yield self._run
                    outcome = "done"
                finally:
                    self._spent.append((monotonic(), asker, monotonic() - began))
                    metrics.JOBS.labels(self._noun, outcome).inc()
        finally:
            self._waiting.remove(asker)

    async def close(self) -> None:
        """Stops the process. Jobs that are running or waiting are refused."""
        self._closed = True
        if self._worker:
            self._worker.kill()
        async with self._turn:
            await self._retire()

    def _admit(self, asker: Asker) -> None:
        limits, noun = self._limits, self._noun
        while self._spent and self._spent[0][0] < monotonic() - _SHARE_WINDOW:
            self._spent.popleft()
        spent: Counter[str] = Counter()
        for _, one, seconds in self._spent:
            spent["user"] += round(seconds * (one.user == asker.user))
            spent["guild"] += round(seconds * (one.space == asker.space))
        if sum(one.user == asker.user for one in self._waiting) >= limits.user_queue:
            raise Refusal("busy", f"Your last {noun} is still under way. Try again when it is done.")
        if sum(one.space == asker.space for one in self._waiting) >= limits.guild_queue:
            raise Refusal("busy", f"This server has several {noun}s under way. Try again in a minute.")
        if len(self._waiting) >= limits.queue:
            raise Refusal("busy", f"Too many {noun}s are waiting already. Try again in a few minutes.")
        if spent["user"] >= limits.user_share or spent["guild"] >= limits.guild_share:
            raise Refusal("busy", f"That is a lot of {noun}s in a short time. Try again in ten minutes.")

    async def _run(self, job: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        if self._worker and not self._worker.is_fresh():
            await self._retire()
        self._require_open()
        try:
            worker = self._worker = self._worker or _Worker()
            async with asyncio.timeout(self._limits.seconds):
                result, error = await asyncio.to_thread(worker.ask, job, arguments)
        except TimeoutError:
            await self._retire()
            raise Refusal(
                "too_slow", f"That {self._noun} took too long. Try it again later, or a smaller one."
            ) from None
        except (EOFError, OSError) as gone:
            await self._retire()
            self._require_open()
            raise WorkerError(f"The process for {self._noun}s is gone.") from gone
        except asyncio.CancelledError:
            await self._retire()  # Its answer would go to whoever asked next.
            raise
        if error:
            raise error
        return result

    def _require_open(self) -> None:
        if self._closed:
            raise Refusal("closing", "Talekeeper is restarting. Try again in a minute.")

    async def _retire(self) -> None:
        worker, self._worker = self._worker, None
        if worker:
            worker.kill()
            await asyncio.to_thread(worker.join)


class Workers:
    """Apart, so that an upload never waits behind a playtest."""

    def __init__(self) -> None:
        self.decks = Lane("deck file", Limits(seconds=30))
        self.playtests = Lane("playtest", Limits(seconds=75, queue=6, guild_queue=2, user_queue=1))
        self.exports = Lane("export", Limits(seconds=120))
        self.plots = Lane("plot", Limits(seconds=20, queue=24, guild_queue=8, user_queue=1))

    async def close(self) -> None:
        await asyncio.gather(
            self.decks.close(), self.playtests.close(), self.exports.close(), self.plots.close()
        )


class _Worker:
    """A bare process and pipe, because a ProcessPoolExecutor cannot stop work that has started."""

    def __init__(self) -> None:
        # A fork would copy the bot's sockets, and locks that other threads hold.
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs,), name="talekeeper-worker", daemon=True)
        with theirs:  # Only the process may hold its end, or its death would go unnoticed.
            self._process.start()
        self._used_at = monotonic()
        self.kill, self.join = self._process.kill, self._process.join

    def is_fresh(self) -> bool:
        """Alive, and not about to end of idleness."""
        return self._process.is_alive() and monotonic() - self._used_at < _IDLE_SECONDS - 10

    def ask(self, job: Callable[..., Any], arguments: tuple[Any, ...]) -> tuple[Any, Exception | None]:
        self._pipe.send((job, arguments))
        answer: tuple[Any, Exception | None] = self._pipe.recv()
        self._used_at = monotonic()
        return answer


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group, and is for the bot.
    with suppress(EOFError, ConnectionError):
        job = pipe.recv()  # This imports its code, which at a low priority could take all of the job's time.
        if hasattr(os, "nice"):
            os.nice(5)  # On a small machine, moves come first.
        pipe.send(_outcome(*job))
        del job
        while pipe.poll(_IDLE_SECONDS):
            pipe.send(_outcome(*pipe.recv()))


def _outcome(job: Callable[..., Any], arguments: tuple[Any, ...]) -> tuple[Any, Exception | None]:
    try:
        return job(*arguments), None
    except (Refusal, DeckError) as error:
        return None, error
    except Exception:
        return None, WorkerError(format_exc())
