"""Empty databases: SQLite, and PostgreSQL too if TALEKEEPER_TEST_POSTGRES is a loopback server's URL."""

import os
import secrets
from contextlib import asynccontextmanager

from sqlalchemy import make_url

from talekeeper_data.sqlite_file import url_of

POSTGRES = os.environ.get("TALEKEEPER_TEST_POSTGRES")
KINDS = ["sqlite", "postgres"] if POSTGRES else ["sqlite"]


@asynccontextmanager
async def empty_database(kind, path=None):
    """Yields a URL. Only SQLite uses `path`."""
    if kind == "sqlite":
        yield url_of(path)
        return
    name = f"talekeeper_test_{secrets.token_hex(6)}"
    await _administer(f"CREATE DATABASE {name}")
    try:
        url = make_url(POSTGRES).set(drivername="postgresql+asyncpg", database=name)
        yield url.render_as_string(hide_password=False)
    finally:
        await _administer(f"DROP DATABASE {name} WITH (FORCE)")


@asynccontextmanager
async def outage(url):
    """What a restart of PostgreSQL looks like from one database: connections cut, and new ones refused."""
    name = make_url(url).database
    await _administer(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
    await _administer(
        f"SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE datname = '{name}'"
    )
    yield
    await _administer(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")


async def _administer(statement):
    import asyncpg

    connection = await asyncpg.connect(POSTGRES)
    try:
        await connection.execute(statement)
    finally:
        await connection.close()
