"""Connection pools for SQLite and PostgreSQL, set up to behave alike."""

import re
from importlib.util import find_spec
from typing import Any

from sqlalchemy import ExceptionContext, event, make_url
from sqlalchemy.exc import DisconnectionError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from talekeeper_data.errors import DatabaseError

APPLICATION_NAME = "talekeeper"

_PRAGMAS = (
    "busy_timeout=5000",
    "journal_mode=WAL",
    "synchronous=FULL",
    "foreign_keys=ON",
    "secure_delete=ON",
)
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def create_engine(url: str, patience: float | None = None) -> AsyncEngine:
    """A server that takes more than `patience` seconds over a statement is taken to be gone."""
    engine = _sqlite(url) if make_url(url).get_backend_name() == "sqlite" else _postgres(url, patience)
    event.listen(engine.sync_engine, "before_cursor_execute", _mend_parameters, retval=True)
    return engine


def storable(value: Any) -> Any:
    """Replaces NULs, which PostgreSQL refuses, and lone surrogates, which UTF-8 cannot hold, at any depth."""
    if isinstance(value, str):
        return value if _is_sound(value) else _UNSTORABLE.sub("\N{REPLACEMENT CHARACTER}", value)
    if isinstance(value, dict):
        return {key: storable(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return type(value)(map(storable, value))
    return value


def _is_sound(text: str) -> bool:
    """Many times faster than the pattern, and every snapshot comes through here."""
    try:
        return b"\0" not in text.encode()
    except UnicodeEncodeError:
        return False


def _mend_parameters(_: object, __: object, statement: str, parameters: Any, *___: object) -> tuple[str, Any]:
    return statement, storable(parameters)


def _sqlite(url: str) -> AsyncEngine:
    # Parameters hold players' words, which must stay out of error messages and so of the log.
    engine = create_async_engine(url, hide_parameters=True)
    event.listen(engine.sync_engine, "connect", _configure_sqlite)
    return engine


def _configure_sqlite(connection: Any, _: object) -> None:
    connection.isolation_level = None  # `Database.write` begins its own transactions.
    cursor = connection.cursor()
    for pragma in _PRAGMAS:
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()


def _postgres(url: str, patience: float | None) -> AsyncEngine:
    if find_spec("asyncpg") is None:
        raise DatabaseError(
            "PostgreSQL needs the `postgres` extra, which is not installed. In a checkout of Talekeeper, "
            'run: python -m pip install ".[postgres]"'
        )
    # asyncpg reads the URL itself, so that sslmode and the other options of a provider's URL work.
    dsn = make_url(url).set(drivername="postgresql").render_as_string(hide_password=False)
    engine = create_async_engine(
        "postgresql+asyncpg://",
        connect_args={
            "dsn": dsn,
            "timeout": 10,
            "command_timeout": patience,
            "server_settings": {"application_name": APPLICATION_NAME},
        },
        hide_parameters=True,
        pool_size=10,
        max_overflow=5,
        pool_recycle=240,  # Firewalls silently drop connections that have been idle for longer.
    )
    event.listen(engine.sync_engine, "checkout", _replace_if_closed)
    event.listen(engine.sync_engine, "handle_error", _replace_all_if_silent)
    return engine


def _replace_if_closed(connection: Any, *_: object) -> None:
    """A server that restarts closes its sockets. Noticing that costs no round trip, unlike a ping."""
    if connection.driver_connection.is_closed():
        raise DisconnectionError


def _replace_all_if_silent(failure: ExceptionContext) -> None:
    """After a failover the other connections are as dead, and each would cost a wait of its own."""
    if isinstance(failure.original_exception, TimeoutError):
        failure.invalidate_pool_on_disconnect = True
