"""`talekeeper export`. It imports what it needs, so that `--help` answers at once."""

from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

if TYPE_CHECKING:
    from talekeeper.manuscript.source import StorySource
    from talekeeper.sessions.archive import StoryHeading
    from talekeeper.sessions.services import Services

_MAX_ID = 2**63 - 1


class Format(StrEnum):
    html = "html"
    markdown = "markdown"
    epub = "epub"
    json = "json"
    pdf = "pdf"


def export(
    story: Annotated[
        str | None, typer.Argument(help="Its number, or some of its title. Leave it out for a list.")
    ] = None,
    format: Annotated[Format, typer.Option(case_sensitive=False, help="The kind of file.")] = Format.html,
    mechanics: Annotated[bool, typer.Option("--mechanics", help="Add the cards, dice and sums.")] = False,
    every_scene: Annotated[
        bool, typer.Option("--every-scene", help="Keep the side scenes, as they were played.")
    ] = False,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="A file or a folder. By default, this folder.")
    ] = None,
    guild: Annotated[int | None, typer.Option(metavar="ID", help="Only this guild's stories.")] = None,
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite the file if it exists.")] = False,
) -> None:
    """Save a story as a book, or list the stories. The bot may be running."""
    import asyncio

    from talekeeper.manuscript import export
    from talekeeper.operations.settings import SettingsError, load_settings
    from talekeeper_data.errors import DatabaseError

    if guild is not None and not 0 < guild <= _MAX_ID:
        raise typer.BadParameter("that is not a Discord id.", param_hint="--guild")
    try:
        found = asyncio.run(_read(load_settings().database_url, story, guild, format))
    except (SettingsError, DatabaseError) as error:
        _stop(str(error), 2 if isinstance(error, SettingsError) else 1)
    if found is None:
        return
    number, parts = found
    try:
        (file,) = export.export(parts, format.value, mechanics=mechanics, every_scene=every_scene)
    except (ValueError, LookupError, TypeError, AttributeError):  # Its stored moves are not what they were.
        _stop(_damaged(number))
    _save(file.data, output or Path(), file.name, replace=replace)
    if file.notice:
        typer.echo(file.notice, err=True)


async def _read(
    url: str, typed: str | None, guild: int | None, format: Format
) -> "tuple[int, list[StorySource]] | None":
    """The story's number and its parts. With nothing typed, it prints the list instead."""
    import logging
    import time

    from talekeeper.engine.refusal import Refusal
    from talekeeper.sessions.services import Services, new_seed
    from talekeeper_data.database import Database
    from talekeeper_data.errors import explained, shown

    logging.getLogger("talekeeper").addHandler(logging.NullHandler())  # Damage is explained once, below.
    services = Services(await Database.open(url, migrate=False), time.time, new_seed)
    try:
        with explained(f"{shown(url)} cannot be read", "Run `talekeeper doctor`."):
            if typed is None:
                _list(await services.archive.headings(guild), guild)
                return None
            number = await _find(services, typed, guild)
            try:
                return number, await services.history.parts(number, sealing=format is Format.json)
            except Refusal as refusal:
                _stop(_damaged(number) if refusal.code == "damaged" else _unknown(typed, guild))
    finally:
        await services.close()


async def _find(services: "Services", typed: str, guild: int | None) -> int:
    """A number comes before a title, and a whole title before a part of one."""
    from talekeeper.engine.names import fold

    headings, wanted = await services.archive.headings(guild), fold(typed)
    number = int(wanted) if wanted.isdecimal() and len(wanted) < len(str(_MAX_ID)) else None
    matches = (
        [one for one in headings if one.id == number]
        or [one for one in headings if fold(one.title) == wanted]
        or [one for one in headings if wanted and wanted in fold(one.title)]
    )
    if len(matches) > 1:
        _stop(f"{len(matches)} stories match. Give the number of one.\n\n{_table(matches)}")
    if matches:
        return matches[0].id
    # The list stops short of the oldest stories in a large database, but a number reaches them.
    if not number or (guild and not await services.archive.heading(guild, number)):
        _stop(_unknown(typed, guild))
    return number


def _list(headings: "Sequence[StoryHeading]", guild: int | None) -> None:
    if not headings:
        typer.echo(f"There are no stories {f'in guild {guild}' if guild else 'yet'}.")
        return
    typer.echo(_table(headings))
    typer.echo(f"\nTo export one, give its number or some of its title: talekeeper export {headings[0].id}")


def _table(headings: "Sequence[StoryHeading]") -> str:
    """The title comes last, where its width in any script can put no column out of line."""
    from talekeeper.manuscript.markup.unprintable import one_line

    rows = [("Number", "Guild", "Channel", "State", "Title")]
    for one in headings:
        state = "ended" if one.ended else "running"
        rows.append((str(one.id), str(abs(one.space_id)), str(one.channel_id), state, one_line(one.title)))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def _save(data: bytes, output: Path, name: str, *, replace: bool) -> None:
    path = output
    try:
        path = output / name if output.is_dir() else output
        with path.open("wb" if replace else "xb") as file:
            file.write(data)
    except FileExistsError:
        _stop(f"{path} already exists. Name another file with --output, or add --replace.")
    except OSError as error:
        _stop(f"{path} cannot be written: {error.strerror}. Name another place with --output.")
    typer.echo(f"Saved {path}.")


def _unknown(typed: str, guild: int | None) -> str:
    where = f" in guild {guild}" if guild else ""
    return f"No story{where} has the number or title “{typed}”. `talekeeper export` lists them."


def _damaged(number: int) -> str:
    return (
        f"Story {number}, or an earlier part of its campaign, has a damaged record and cannot be exported. "
        "Nothing was changed. To export it from a backup, point TALEKEEPER_DATABASE_URL at that file."
    )


def _stop(message: str, code: int = 1) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(code)
