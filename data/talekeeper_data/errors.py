"""Turns a driver's errors into sentences for the operator."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import URL, make_url
from sqlalchemy.exc import SQLAlchemyError

from talekeeper_data.migrate import NewerDatabase
from talekeeper_data.outages import Outage


class DatabaseError(Exception):
    """The database cannot be used. The message is a sentence for the operator."""


def shown(url: str | URL) -> str:
    """Names a database without its password, which can also be in the query."""
    address = make_url(url)
    if address.get_backend_name() == "sqlite":
        return str(address.database)
    return address.set(drivername="postgresql", query={}).render_as_string(hide_password=True)


@contextmanager
def explained(failure: str, advice: str) -> Iterator[None]:
    """Raises DatabaseError as "failure: cause. advice"."""
    try:
        yield
    except NewerDatabase as newer:
        raise DatabaseError(
            f"{failure}: it was written by a newer Talekeeper, and is untouched. Upgrade Talekeeper."
        ) from newer
    except Exception as raised:
        error = raised.__cause__ if isinstance(raised, Outage) else raised
        # asyncpg may not be installed, and not all of its errors are wrapped.
        from_asyncpg = type(error).__module__.startswith("asyncpg")
        if not (from_asyncpg or isinstance(error, SQLAlchemyError | sqlite3.Error | OSError)):
            raise
        cause = str(getattr(error, "orig", None) or error).partition("\n")[0] or "no answer in time"
        raise DatabaseError(f"{failure}: {cause.rstrip('.')}. {advice}") from error
