"""`talekeeper deck tune`. It imports what it needs, so that `--help` answers at once."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from talekeeper.cli.column_option import ColumnOption

if TYPE_CHECKING:
    from talekeeper.engine.plot.cards import Deck
    from talekeeper.library.balance.tuning.result import Tuned


def _percent(typed: str) -> int:
    digits = typed.strip().removesuffix("%").strip()
    if not (digits.isdecimal() and len(digits) < 3 and int(digits)):
        raise typer.BadParameter("give a whole percentage from 1 to 99, such as 65.")
    return int(digits)


def tune(
    deck: Annotated[str, typer.Argument(help="A deck file, or the name of a built-in deck.")],
    output: Annotated[
        Path, typer.Option("--output", "-o", help="The file to write: .toml, .csv or .json.", dir_okay=False)
    ],
    goal: Annotated[str | None, typer.Option(help="Only this Goal.", show_default="every Goal")] = None,
    target: Annotated[
        int | None,
        typer.Option(
            parser=_percent, metavar="PERCENT", help="The win rate to come near.", show_default="50 to 80"
        ),
    ] = None,
    column: ColumnOption = None,
) -> None:
    """Set each Goal's rounds and Setbacks, and Thresholds if need be, so that every party has a fair game."""
    from talekeeper.cli.deck_argument import load_deck
    from talekeeper.engine.refusal import Refusal
    from talekeeper.library.exporter import to_csv, to_json, to_toml
    from talekeeper.library.stored_form import parse

    # Both are checked first, so that a slip does not cost a minute's work.
    write = {".toml": to_toml, ".csv": to_csv, ".json": to_json}.get(output.suffix.lower())
    if write is None:
        raise typer.BadParameter("its name must end in .toml, .csv or .json.", param_hint="--output")
    if not output.parent.is_dir():
        raise typer.BadParameter(f"there is no folder {output.parent}.", param_hint="--output")
    try:
        tuned = _with_progress(load_deck(deck, column), goal, target)
    except Refusal as refusal:
        typer.echo(refusal.message, err=True)
        raise typer.Exit(1) from None
    _show(tuned)
    fell_short = any(one.missed for one in tuned.goals)
    if fell_short and not tuned.changed:
        typer.echo(f"\nNothing helped, so {output} was not written.")
        raise typer.Exit(1)
    try:
        output.write_bytes(write(parse(tuned.deck.body)))
    except OSError as error:
        typer.echo(f"The tuned deck could not be saved as {output}: {error.strerror}.", err=True)
        raise typer.Exit(1) from None
    how = ", as near as it came" if fell_short else "" if tuned.changed else ", with nothing changed"
    typer.echo(f"\nSaved {output}{how}.")
    raise typer.Exit(int(fell_short))


def _with_progress(deck: "Deck", goal: str | None, target: int | None) -> "Tuned":
    import asyncio

    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn

    from talekeeper.library.balance.tuning import tuner
    from talekeeper.library.stored_form import pack

    goals, stderr = tuner.goals_to_tune(deck, goal), Console(stderr=True)
    columns = BarColumn(), TextColumn("{task.description}", markup=False)  # Names are users' text.
    with Progress(*columns, console=stderr, transient=True, disable=not stderr.is_terminal) as bar:
        task = bar.add_task("", total=1)

        async def show(progress: tuner.TuningProgress) -> None:
            bar.update(task, completed=progress.share, description=f"{progress.goal}: {progress.doing}")
            await asyncio.sleep(0)  # Ctrl-C takes effect only where the task waits.

        return asyncio.run(tuner.tune(pack(deck).body, goals, show, target=target))


def _show(tuned: "Tuned") -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    from talekeeper.library.balance.tuning.limit_search import CHECK_GAMES

    console = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)
    console.print(f"{tuned.deck.name}: sensible play, with each new figure from {CHECK_GAMES} fresh games")
    for goal in tuned.goals:
        columns = (Column(name, justify="right") for name in ("Party", "Won", "Rounds", "Setbacks"))
        table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False)
        for one in goal.parties:
            table.add_row(str(one.size), one.wins, one.change("rounds"), one.change("setbacks"))
        console.print(f"\n{goal.name}", style="bold")
        console.print(table)
        console.print("\n".join([goal.verdict, *goal.faults]), style="yellow" if goal.missed else None)
    if tuned.cards:
        console.print("\nThresholds", style="bold")
        console.print("\n".join([*map(str, tuned.cards), *tuned.caveats]))
