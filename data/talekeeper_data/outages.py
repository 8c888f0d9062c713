"""Tells the database's own failures from our mistakes, and settles a commit that was cut off."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from sqlalchemy import exc

_PATIENCE = 6  # seconds, for a server that is restarting
_PAUSE = 0.25
# PostgreSQL's codes, or their classes: connection, rolled back, resources, shutdown, system, read-only.
_STATES = ("08", "40", "53", "57", "58", "25006")


class Outage(Exception):
    """The database is away, full or overloaded, so the same thing may work later."""


class InDoubt(Outage):
    """The connection was lost in a transaction, which may or may not have been committed."""


def is_outage(error: Exception) -> bool:
    """For an error that was raised while a connection was in use."""
    if isinstance(error, exc.OperationalError | exc.InterfaceError):
        return True
    if isinstance(error, exc.DBAPIError):
        state = getattr(error.orig, "sqlstate", None) or ""
        return error.connection_invalidated or state.startswith(_STATES)
    # SQLAlchemy wraps neither a socket's errors nor all of asyncpg's, which may not be installed.
    return isinstance(error, OSError) or type(error).__module__.startswith("asyncpg")


async def surely(write: Callable[[], Awaitable[None]], is_written: Callable[[], Awaitable[bool]]) -> None:
    """Runs a transaction that a constraint keeps from being made twice. Only InDoubt leaves it unknown.

    One that was cut off is run again. Unlike a read, that waits for a commit that is still under way.
    """
    try:
        await write()
    except InDoubt:
        with suppress(TimeoutError):
            async with asyncio.timeout(_PATIENCE):
                while True:
                    with suppress(Outage):
                        return await _again(write, is_written)
                    await asyncio.sleep(_PAUSE)
        raise


async def _again(write: Callable[[], Awaitable[None]], is_written: Callable[[], Awaitable[bool]]) -> None:
    try:
        await write()
    except exc.IntegrityError:
        if not await is_written():
            raise
