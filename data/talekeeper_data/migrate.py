"""Brings a database's tables up to this version, inside the caller's transaction."""

from functools import cache

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection


class NewerDatabase(Exception):
    """The database has been through a migration that this version does not know."""


@cache
def revisions() -> list[str]:
    """Newest first."""
    return [script.revision for script in ScriptDirectory.from_config(_config(None)).walk_revisions()]


def revision_of(connection: Connection) -> str | None:
    """None if Talekeeper has never used this database. Raises NewerDatabase."""
    current = MigrationContext.configure(connection).get_current_revision()
    if current is not None and current not in revisions():
        raise NewerDatabase(current)
    return current


def upgrade(connection: Connection, to: str = "head") -> str | None:
    """Returns the revision that the database had."""
    current = revision_of(connection)
    if current != revisions()[0]:
        command.upgrade(_config(connection), to)
    return current


def _config(connection: Connection | None) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "talekeeper_data:migrations")
    return config
