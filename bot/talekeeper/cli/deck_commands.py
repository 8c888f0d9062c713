"""`talekeeper deck`. Each command imports what it needs, so that `--help` answers at once."""

import json
from typing import Annotated

import typer

from talekeeper.cli.column_option import ColumnOption
from talekeeper.cli.print_command import print_cards
from talekeeper.cli.simulate_command import simulate
from talekeeper.cli.tune_command import tune

app = typer.Typer(help="Check, list, playtest, tune and print decks.", no_args_is_help=True)
app.command()(simulate)
app.command()(tune)
app.command("print")(print_cards)

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for other programs.")]


@app.command()
def check(
    deck: Annotated[str, typer.Argument(help="A deck file, or the name of a built-in deck.")],
    as_json: AsJson = False,
    column: ColumnOption = None,
) -> None:
    """Read a deck as an upload would, and list all its problems."""
    from talekeeper.cli import deck_report
    from talekeeper.cli.deck_argument import is_builtin, read_named
    from talekeeper.library.builtin import for_play
    from talekeeper.library.problems import DeckError

    try:
        built = read_named(deck, column)
    except DeckError as error:
        if as_json:
            _print_json(deck_report.refusal_data(error))
        else:
            typer.echo(deck_report.refusal_text(error), err=True)
        raise typer.Exit(1) from None
    shown = for_play([built.deck]) if is_builtin(deck) else built.deck
    if as_json:
        _print_json(deck_report.report_data(shown, built.warnings))
    else:
        typer.echo(deck_report.report_text(shown, built.warnings, built.columns))


@app.command("list")
def list_decks(as_json: AsJson = False) -> None:
    """Name the built-in decks that can be played."""
    from talekeeper.cli.deck_report import summary
    from talekeeper.library.builtin import builtin_decks, for_play, playable_keys

    keys = playable_keys()
    if as_json:
        _print_json(keys)
        return
    for key in keys:
        typer.echo(f"{key:{max(map(len, keys))}}  {summary(for_play([builtin_decks()[key]]))}")


@app.command()
def schema() -> None:
    """Print the JSON Schema of a deck file."""
    from talekeeper.library.exporter import json_schema

    _print_json(json_schema())


def _print_json(data: object) -> None:
    typer.echo(json.dumps(data, indent=2))
