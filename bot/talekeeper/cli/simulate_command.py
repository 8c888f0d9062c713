"""`talekeeper deck simulate`."""

import json
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from talekeeper.cli.column_option import ColumnOption

if TYPE_CHECKING:
    from talekeeper.library.balance.report import Report


class PolicyChoice(StrEnum):
    SENSIBLE = "sensible"
    RANDOM = "random"


def simulate(
    deck: Annotated[str, typer.Argument(help="A deck file, or the name of a built-in deck.")],
    goal: Annotated[str | None, typer.Option(help="Only this Goal.", show_default="every Goal")] = None,
    party: Annotated[
        list[int] | None, typer.Option(help="A size of party. Repeat it for several.", show_default="1 to 6")
    ] = None,
    games: Annotated[int, typer.Option(help="Games for each Goal and size of party.")] = 200,
    seed: Annotated[int, typer.Option(help="The same seed gives the same report.")] = 0,
    policy: Annotated[PolicyChoice, typer.Option(help="How the party plays.")] = PolicyChoice.SENSIBLE,
    rival: Annotated[bool, typer.Option("--rival", help="Seat a Rival player against the party.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
    chart: Annotated[Path | None, typer.Option(help="Also save a chart, as a PNG.", dir_okay=False)] = None,
    column: ColumnOption = None,
) -> None:
    """Play a deck many times on autopilot, and report how it went."""
    # Imported here so that the other commands, and --help, start quickly.
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from talekeeper.cli.deck_argument import load_deck
    from talekeeper.engine.refusal import Refusal
    from talekeeper.library.balance import simulation
    from talekeeper.library.builtin import for_play

    try:
        test = simulation.playtest(
            for_play([load_deck(deck, column)]),
            goal=goal,
            parties=party or simulation.PARTIES,
            games=games,
            seed=seed,
            policy=policy.value,
            rival=rival,
        )
    except Refusal as refusal:
        typer.echo(refusal.message, err=True)
        raise typer.Exit(1) from refusal
    stderr = Console(stderr=True)
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    with Progress(*columns, console=stderr, transient=True, disable=not stderr.is_terminal) as progress:
        task = progress.add_task("Playing", total=test.total)
        report = simulation.simulate(test, on_game=lambda: progress.advance(task))
    if as_json:
        typer.echo(json.dumps(report.as_json(), indent=2))
    else:
        _show(report)
    if chart:
        _save_chart(report, chart)


def _show(report: "Report") -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    from talekeeper.library.balance.report import LOSS_NAMES

    console = Console(markup=False, emoji=False, highlight=False)  # Names are users' text.
    games = report.results[0].games
    against = " against a Rival" if report.rival else ""
    console.print(f"{report.deck}: {report.policy} play{against}, {games:,} games a row, seed {report.seed}")
    for notes in report.goals:
        numbers = (Column(name, justify="right") for name in ("Party", "Won", "95%", "Rounds", "Usually"))
        table = Table(*numbers, "Lost", box=box.SIMPLE_HEAD, show_edge=False, padding=(0, 1, 0, 0))
        for result in report.of(notes.goal):
            table.add_row(
                str(result.party),
                f"{result.win_rate:.0%}",
                "{:.0%}–{:.0%}".format(*result.interval),
                f"{result.mean_rounds:.1f}",
                "{}–{}".format(*result.usual_rounds),
                ", ".join(f"{count / games:.0%} {LOSS_NAMES[how]}" for how, count in result.losses.items()),
            )
        console.print(f"\n{notes.goal}", style="bold")
        console.print(table)
        for result in report.of(notes.goal):
            if not (story := result.story).is_empty:
                console.print(
                    f"Party of {result.party}: {story.callback_share:.0%} callbacks, "
                    f"{story.caused_share:.0%} caused, {story.recurring_figures:.1f} recurring, "
                    f"{story.choices:.1f} choices, {story.loose_threads:.0%} loose threads"
                )
        if notes.deadliest:
            cards = ", ".join(f"{one.card} ({one.share_of_losses:.0%})" for one in notes.deadliest)
            console.print(f"Deadliest, by share of lost games: {cards}")
        if notes.unbeatable:
            console.print(f"Nobody can beat: {', '.join(notes.unbeatable)}", style="yellow")
    for choice in report.choices:
        if choice.is_lopsided:
            taken = f"{choice.shares[choice.favourite]:.0%} of {choice.plays:,} plays"
            console.print(f"Lopsided: {choice.card}, where {taken} took “{choice.favourite}”", style="yellow")


def _save_chart(report: "Report", path: Path) -> None:
    from talekeeper.library.balance.chart import chart

    try:
        path.write_bytes(chart(report))
    except OSError as error:
        typer.echo(f"The chart could not be saved as {path}: {error.strerror}.", err=True)
        raise typer.Exit(1) from error
