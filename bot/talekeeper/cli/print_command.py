"""`talekeeper deck print`. It imports what it needs, so that `--help` answers at once."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from talekeeper.cli.column_option import ColumnOption


class PaperChoice(StrEnum):
    A4 = "a4"
    LETTER = "letter"


class FormatChoice(StrEnum):
    PDF = "pdf"
    TTS = "tts"


def print_cards(
    deck: Annotated[str, typer.Argument(help="A deck file, or the name of a built-in deck.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The file to write.", dir_okay=False)],
    paper: Annotated[
        PaperChoice, typer.Option(case_sensitive=False, help="The size of page.")
    ] = PaperChoice.A4,
    format: Annotated[
        FormatChoice,
        typer.Option(case_sensitive=False, help="A PDF, or a zip of sheets for Tabletop Simulator."),
    ] = FormatChoice.PDF,
    column: ColumnOption = None,
) -> None:
    """Make a print-and-play set: the cards, their backs, the rules, the Goals and Character sheets."""
    from talekeeper.cli.deck_argument import load_deck
    from talekeeper.engine.names import counted
    from talekeeper.engine.refusal import Refusal
    from talekeeper.library.builtin import for_play
    from talekeeper.library.printing.print_jobs import EXTENSIONS, print_deck

    # This also keeps a slip of the hand from writing over the deck's own file.
    if output.suffix.lower() != (suffix := f".{EXTENSIONS[format.value]}"):
        raise typer.BadParameter(f"its name must end in {suffix}.", param_hint="--output")
    try:
        printed = print_deck(for_play([load_deck(deck, column)]), format.value, paper.value)
        output.write_bytes(printed.files[0])
    except Refusal as refusal:
        typer.echo(refusal.message, err=True)
        raise typer.Exit(1) from None
    except OSError as error:
        typer.echo(
            f"{output} cannot be written: {error.strerror}. Name another place with --output.", err=True
        )
        raise typer.Exit(1) from None
    typer.echo(f"Saved {output}, with {counted(printed.cards, 'card')}.")
    if printed.notice:
        typer.echo(printed.notice, err=True)
