"""Turns a request to stop the process into an orderly end of its main coroutine."""

import asyncio
import signal
import sys
from collections.abc import Awaitable

if sys.platform == "win32":
    STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGBREAK)
else:
    STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


def run_until_stopped(work: Awaitable[object]) -> None:
    """Runs `work`. A stop signal cancels it and waits for its clean-up; a second one ends the process."""
    asyncio.run(_supervise(work))


async def _supervise(work: Awaitable[object]) -> None:
    loop = asyncio.get_running_loop()
    task = asyncio.ensure_future(work)
    stopping = False

    def stop() -> None:
        nonlocal stopping
        stopping = True
        for number in STOP_SIGNALS:
            signal.signal(number, signal.SIG_DFL)
        task.cancel()

    for number in STOP_SIGNALS:
        try:
            loop.add_signal_handler(number, stop)
        except NotImplementedError:  # Windows
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop))

    try:
        await task
    except asyncio.CancelledError:
        if not stopping:
            raise
