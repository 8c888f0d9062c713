"""An SQLite database as a file: who is using it, and whole copies of it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock, Timeout
from sqlalchemy import URL, NullPool, create_engine, make_url

from talekeeper_data.errors import DatabaseError, explained
from talekeeper_data.migrate import revision_of

_COMPANIONS = ("-wal", "-shm", "-journal")


def file_of(url: str) -> Path | None:
    """None for PostgreSQL."""
    address = make_url(url)
    return Path(str(address.database)) if address.get_backend_name() == "sqlite" else None


def url_of(path: Path) -> str:
    return URL.create("sqlite+aiosqlite", database=str(path)).render_as_string()


@contextmanager
def claimed(url: str) -> Iterator[None]:
    """Keeps other bots off an SQLite file, though not readers. The system frees the lock after any exit."""
    path = file_of(url)
    if path is None:
        yield
        return
    with explained(f"The database {path} cannot be opened", "Check it, or set TALEKEEPER_DATABASE_URL."):
        path.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(f"{path.resolve()}.lock")
        try:
            lock.acquire(blocking=False)
        except Timeout:
            raise DatabaseError(
                f"Another Talekeeper is using {path}. Stop it first. Only PostgreSQL can serve several."
            ) from None
    try:
        yield
    finally:
        lock.release()


def revision_of_file(path: Path) -> str | None:
    """Like `revision_of`, but neither creates the file nor changes its journal mode."""
    if not path.exists():
        return None
    with create_engine("sqlite://", creator=lambda: _connect(path), poolclass=NullPool).connect() as opened:
        return revision_of(opened)


def copy_file(source: Path, target: Path) -> None:
    """The database as it stood at one moment, even while a bot writes to it."""
    with closing(_connect(source)) as original, closing(sqlite3.connect(target)) as copy:
        original.backup(copy)


@contextmanager
def staged(target: Path) -> Iterator[Path]:
    """A place to build a database. Only if it is sound at the end does it become `target`, as one file."""
    with TemporaryDirectory(dir=target.parent, prefix=".talekeeper-") as folder:
        draft = Path(folder) / target.name
        draft.touch(0o600)
        yield draft
        with closing(_connect(draft)) as connection:
            connection.execute("PRAGMA journal_mode=DELETE")
            (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise sqlite3.DatabaseError(f"the data is damaged ({' '.join(verdict.split())})")
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        move_file(draft, target)


def move_file(source: Path, target: Path) -> None:
    """With its log, which holds the latest moves after a crash."""
    for suffix in _COMPANIONS:
        # SQLite would replay a log that another database left behind into this one.
        Path(f"{target}{suffix}").unlink(missing_ok=True)
        if (part := Path(f"{source}{suffix}")).exists():
            part.replace(f"{target}{suffix}")
    source.replace(target)


def _connect(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode=rw", uri=True)
