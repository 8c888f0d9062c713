"""`talekeeper db`. Each command imports what it needs, so that `--help` answers at once."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer(help="Back up, restore, copy and repair the database.", no_args_is_help=True)

Replace = Annotated[bool, typer.Option("--replace", help="Overwrite what is already there.")]


@app.command()
def backup(
    file: Annotated[Path, typer.Argument(help="The file to write.", dir_okay=False)], replace: Replace = False
) -> None:
    """Save the whole database as one SQLite file. The bot may be running."""
    import asyncio

    from talekeeper_data import backup

    with _configured_database() as url:
        asyncio.run(backup.back_up(url, file, replace=replace))
    typer.echo(f"Backed up to {file} ({file.stat().st_size / 1e6:.1f} MB).")


@app.command()
def restore(
    file: Annotated[Path, typer.Argument(help="A file from `talekeeper db backup`.", dir_okay=False)],
    replace: Replace = False,
) -> None:
    """Fill the database from a backup. Stop the bot first."""
    import asyncio

    from talekeeper_data import backup

    with _configured_database() as url:
        kept = asyncio.run(backup.restore(file, url, replace=replace))
    typer.echo(f"Restored {file}.{_where(kept)}")


@app.command()
def copy(
    target: Annotated[str, typer.Argument(help="A database URL, such as postgresql://user@host/talekeeper.")],
    replace: Replace = False,
) -> None:
    """Copy the database into another, such as from SQLite to PostgreSQL. Stop the bot first."""
    import asyncio

    from talekeeper.operations.settings import database_url_from
    from talekeeper_data import backup
    from talekeeper_data.errors import shown

    try:
        destination = database_url_from(target)
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="TARGET") from None
    with _configured_database() as url:
        kept = asyncio.run(backup.copy(url, destination, replace=replace))
    typer.echo(f"Copied to {shown(destination)}. Set TALEKEEPER_DATABASE_URL to use it.{_where(kept)}")


@app.command()
def repair(
    story: Annotated[int, typer.Argument(help="The number that the log gives.", min=1, max=2**53)],
) -> None:
    """Make a damaged story playable again, and keep its damaged record in a file. The bot may be running."""
    import asyncio
    import time

    from talekeeper.operations import repair

    with _configured_database() as url:
        typer.echo("\n".join(asyncio.run(repair.repair(url, story, Path.cwd(), time.time))))


@contextmanager
def _configured_database() -> Iterator[str]:
    from talekeeper.operations.settings import SettingsError, load_settings
    from talekeeper_data.errors import DatabaseError

    try:
        yield load_settings().database_url
    except (SettingsError, DatabaseError) as error:
        typer.echo(error, err=True)
        raise typer.Exit(2 if isinstance(error, SettingsError) else 1) from None


def _where(kept: Path | None) -> str:
    return f" The file that was there is now {kept}." if kept else ""
