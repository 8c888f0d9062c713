"""Opens and migrates the database, and hands out its transactions."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, nullcontext
from pathlib import Path
from typing import Any
from zlib import crc32

from sqlalchemy import Executable, Result, Table, func, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from talekeeper_data.engines import create_engine
from talekeeper_data.errors import DatabaseError, explained, shown
from talekeeper_data.migrate import revision_of, revisions, upgrade
from talekeeper_data.outages import InDoubt, Outage, is_outage
from talekeeper_data.sqlite_file import copy_file, file_of, revision_of_file, staged

__all__ = ["Database", "DatabaseError", "NotMigrated", "new_id", "upsert"]

log = logging.getLogger(__name__)

_LOCK_SPACE = 0x54414C45  # Sets our advisory locks apart from other programs'.
_PATIENCE = 15  # seconds. The kernel would take a quarter of an hour, and every move would wait.


class NotMigrated(DatabaseError):
    """Nothing is wrong that starting the bot would not put right."""

    def __init__(self, url: str, revision: str | None) -> None:
        super().__init__(
            f"{shown(url)} is from an older Talekeeper. `talekeeper run` migrates it."
            if revision
            else f"There is no Talekeeper database at {shown(url)}. `talekeeper run` makes one."
        )
        self.revision = revision


class Database:
    def __init__(self, engine: AsyncEngine) -> None:
        self._engine = engine
        self._is_sqlite = engine.dialect.name == "sqlite"
        # SQLite has one writer. Queueing here is fair, where its own busy handler fails under load.
        self._one_writer = asyncio.Lock() if self._is_sqlite else nullcontext()

    @classmethod
    async def open(cls, url: str, *, migrate: bool = True) -> "Database":
        """Without `migrate` it changes nothing, so is safe beside a bot, and may raise NotMigrated."""
        database = cls(create_engine(url))
        failure = f"The database {shown(url)} cannot be opened"
        try:
            with explained(failure, "Check it, or set TALEKEEPER_DATABASE_URL."):
                await (database._migrate(url) if migrate else database._require_current(url))
        except BaseException:
            await database.close()
            raise
        return database

    @classmethod
    async def open_for_play(cls, url: str, patience: float = _PATIENCE) -> "Database":
        """Migrating may take as long as it needs. After that, a server that stays silent is given up on."""
        await (await cls.open(url)).close()
        return cls(create_engine(url, patience))

    async def close(self) -> None:
        await self._engine.dispose()

    @asynccontextmanager
    async def read(self) -> AsyncIterator[AsyncConnection]:
        """A connection. If the database fails, here or in `write`, the error is an Outage."""
        try:
            connection = await self._engine.connect()
        except Exception as error:
            raise Outage from error
        try:
            try:
                yield connection
            finally:
                await asyncio.shield(connection.close())
        except Exception as error:
            if is_outage(error):
                raise Outage from error
            raise

    @asynccontextmanager
    async def write(self) -> AsyncIterator[AsyncConnection]:
        """A transaction that is on disk when the block ends. Never await Discord inside one.

        On PostgreSQL several run at once: guard what was read with a constraint or a WHERE.
        """
        async with self._one_writer, self.read() as connection:
            try:
                async with connection.begin():
                    if self._is_sqlite:
                        await connection.exec_driver_sql("BEGIN IMMEDIATE")
                    yield connection
            except Exception as error:
                # A file has no connection to lose, and a statement that was refused came before the commit.
                if is_outage(error) and not self._is_sqlite and not getattr(error, "statement", None):
                    raise InDoubt from error
                raise

    async def query(
        self, query: Executable, values: Mapping[str, object] | None = None
    ) -> "Result[*tuple[Any, ...]]":
        """One `read`, with its rows already fetched."""
        async with self.read() as connection:
            return await connection.execute(query, values)

    async def scalar(self, query: Executable, values: Mapping[str, object] | None = None) -> Any:
        return (await self.query(query, values)).scalar()

    async def execute(self, statement: Executable) -> None:
        """A `write` of one statement."""
        async with self.write() as connection:
            await connection.execute(statement)

    @asynccontextmanager
    async def alone(self, task: str) -> AsyncIterator[None]:
        """Waits until no other process is at this task. An SQLite file has only one bot to begin with."""
        if self._is_sqlite:
            yield
            return
        take = select(func.pg_try_advisory_xact_lock(_LOCK_SPACE, crc32(task.encode()) >> 1))
        async with self._engine.begin() as connection:
            while not await connection.scalar(take):  # noqa: ASYNC110 - one long wait would pass for silence
                await asyncio.sleep(0.1)
            yield

    async def _migrate(self, url: str) -> None:
        if path := file_of(url):
            await asyncio.to_thread(_prepare_file, path)
        async with self.alone("migrate"), self.write() as connection:
            before = await connection.run_sync(upgrade)
        if before != revisions()[0]:
            log.info("Migrated the database to version %s.", revisions()[0])

    async def _require_current(self, url: str) -> None:
        if path := file_of(url):
            revision = await asyncio.to_thread(revision_of_file, path)
        else:
            async with self.read() as connection:
                revision = await connection.run_sync(revision_of)
        if revision != revisions()[0]:
            raise NotMigrated(url, revision)


def upsert(connection: AsyncConnection, table: Table, **values: Any) -> Any:
    """An INSERT that replaces the row with the same primary key."""
    dialect = sqlite if connection.dialect.name == "sqlite" else postgresql
    insert = dialect.insert(table).values(**values)
    keys = table.primary_key.columns.keys()
    rest = {name: insert.excluded[name] for name in values if name not in keys}
    return insert.on_conflict_do_update(index_elements=keys, set_=rest)


def new_id() -> int:
    """Random, so that a button posted from another database never names a row in this one."""
    return secrets.randbelow(2**53 - 1) + 1


def _prepare_file(path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    revision = revision_of_file(path)
    if revision not in (None, revisions()[0]):
        backup = path.with_name(f"{path.name}.v{revision}-backup")
        with staged(backup) as draft:
            copy_file(path, draft)
        log.info("Backed the database up to %s, before migrating it.", backup)
