"""Backs up, restores and copies whole databases. A backup is an SQLite file, whatever it was made from."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Table, delete, func, insert, select, text
from sqlalchemy.ext.asyncio import AsyncConnection

from talekeeper_data.database import Database, NotMigrated
from talekeeper_data.engines import APPLICATION_NAME
from talekeeper_data.errors import DatabaseError, explained, shown
from talekeeper_data.schema import facts, metadata
from talekeeper_data.sqlite_file import (
    claimed,
    copy_file,
    file_of,
    move_file,
    revision_of_file,
    staged,
    url_of,
)
from talekeeper_data.stores.fact_store import SYNCED_COMMANDS

_BATCH = 500
_OTHER_CONNECTIONS = text(
    "SELECT count(*) FROM pg_stat_activity "
    "WHERE datname = current_database() AND application_name = :name AND pid != pg_backend_pid()"
).bindparams(name=APPLICATION_NAME)


async def back_up(url: str, path: Path, *, replace: bool = False) -> None:
    """Safe while the bot runs."""
    _require_different(url, url_of(path))
    with explained(f"{shown(url)} was not backed up", f"Check the database, and the folder {path.parent}."):
        if not await asyncio.to_thread(path.parent.is_dir):
            raise DatabaseError(f"There is no folder {path.parent}. Make it, or name another file.")
        if await asyncio.to_thread(path.exists) and not replace:
            raise DatabaseError(f"{path} already exists. Name another file, or add --replace.")
        with staged(path) as draft:
            await _snapshot(url, draft)


async def restore(path: Path, url: str, *, replace: bool = False) -> Path | None:
    """Fills the database from a backup of this version or an older one.

    Returns where the SQLite file that was there before has been kept, if there was one.
    """
    _require_different(url_of(path), url)
    return await _transfer(url_of(path), url, replace)


async def copy(source: str, target: str, *, replace: bool = False) -> Path | None:
    """Like `restore`. A bot on the source must be stopped, or its later moves would be left behind."""
    _require_different(source, target)
    with claimed(source):
        if not file_of(source):
            async with _opened(source, migrate=False) as database, database.read() as connection:
                await _require_unused(connection, source)
        return await _transfer(source, target, replace)


async def _transfer(source: str, target: str, replace: bool) -> Path | None:
    failure = f"{shown(source)} was not copied to {shown(target)}"
    with explained(failure, "Nothing has changed."), claimed(target):
        if path := file_of(target):
            return await _into_file(source, await asyncio.to_thread(path.resolve), replace)
        await _into_postgres(source, target, replace)
        return None


async def _into_file(source: str, path: Path, replace: bool) -> Path | None:
    occupied = await asyncio.to_thread(path.exists)
    if occupied and not replace:
        try:
            async with _opened(url_of(path), migrate=False) as database, database.read() as connection:
                await _require_empty(connection, url_of(path))
        except DatabaseError:  # It may also be damaged, or of another version.
            raise _occupied(url_of(path)) from None
    kept = path.with_name(f"{path.name}.replaced-{datetime.now():%Y%m%d-%H%M%S-%f}") if occupied else None
    with TemporaryDirectory(dir=path.parent, prefix=".talekeeper-") as folder:
        ready = await _prepare(source, Path(folder))
        if kept:
            move_file(path, kept)
        move_file(ready, path)
    return kept


async def _into_postgres(source: str, url: str, replace: bool) -> None:
    try:
        async with _opened(url, migrate=False) as database, database.read() as connection:
            await _require_unused(connection, url)
    except NotMigrated as error:
        if error.revision and not replace:
            raise _occupied(url) from None
    with TemporaryDirectory(prefix="talekeeper-") as folder:
        ready = url_of(await _prepare(source, Path(folder)))
        async with (
            _opened(ready) as original,
            original.read() as reader,
            _opened(url) as database,
            database.write() as writer,
        ):
            if not replace:
                await _require_empty(writer, url)
            for table in reversed(metadata.sorted_tables):
                await writer.execute(delete(table))
            await _copy_rows(reader, writer)


async def _prepare(source: str, folder: Path) -> Path:
    """A sound copy of the source, migrated to this version."""
    ready = folder / "ready.db"
    with staged(ready) as draft:
        await _snapshot(source, draft)
        async with _opened(url_of(draft)) as database, database.write() as connection:
            # Discord's commands may have changed since, so the next start syncs them.
            await connection.execute(delete(facts).where(facts.c.name.startswith(SYNCED_COMMANDS)))
    return ready


async def _snapshot(url: str, draft: Path) -> None:
    if path := file_of(url):
        if await asyncio.to_thread(revision_of_file, path) is None:
            raise DatabaseError(f"There is no Talekeeper database at {path}.")
        await asyncio.to_thread(copy_file, path, draft)
        return
    async with (
        _opened(url, migrate=False) as original,
        original.read() as reader,
        _opened(url_of(draft)) as database,
        database.write() as writer,
    ):
        await reader.execution_options(isolation_level="REPEATABLE READ")
        await _copy_rows(reader, writer)


async def _copy_rows(reader: AsyncConnection, writer: AsyncConnection) -> None:
    for table in metadata.sorted_tables:
        async with reader.stream(select(table)) as rows:
            async for batch in rows.mappings().partitions(_BATCH):
                await writer.execute(insert(table), [dict(row) for row in batch])
        if writer.dialect.name == "postgresql":
            await _advance_sequence(writer, table)


async def _advance_sequence(connection: AsyncConnection, table: Table) -> None:
    """PostgreSQL does not count the rows that came with their own numbers."""
    if (column := table.autoincrement_column) is not None:
        sequence = func.pg_get_serial_sequence(table.name, column.name)
        await connection.execute(select(func.setval(sequence, func.max(column))))


@asynccontextmanager
async def _opened(url: str, *, migrate: bool = True) -> AsyncIterator[Database]:
    database = await Database.open(url, migrate=migrate)
    try:
        yield database
    finally:
        await database.close()


def _require_different(source: str, target: str) -> None:
    one, other = file_of(source), file_of(target)
    if one.resolve() == other.resolve() if one and other else source == target:
        raise DatabaseError(f"{shown(source)} cannot be copied onto itself. Name another place.")


async def _require_unused(connection: AsyncConnection, url: str) -> None:
    if await connection.scalar(_OTHER_CONNECTIONS):
        raise DatabaseError(f"Another Talekeeper is using {shown(url)}. Stop it first.")


async def _require_empty(connection: AsyncConnection, url: str) -> None:
    """A bot that has only been started leaves nothing but facts about itself."""
    for table in metadata.sorted_tables:
        if table is not facts and (await connection.execute(select(table).limit(1))).first():
            raise _occupied(url)


def _occupied(url: str) -> DatabaseError:
    return DatabaseError(f"{shown(url)} already holds data. Name an empty database, or add --replace.")
