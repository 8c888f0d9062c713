"""Finds the deck that a command line names."""

from pathlib import Path

import typer

from talekeeper.cli.column_option import chosen_columns
from talekeeper.engine.names import closest, exactly, listed
from talekeeper.engine.plot.cards import Deck
from talekeeper.library.builder import Built
from talekeeper.library.builtin import builtin_built
from talekeeper.library.problems import DeckError, Problem
from talekeeper.library.reader import MAX_BYTES, read_deck


def load_deck(name_or_path: str, columns: list[str] | None = None) -> Deck:
    """As written, without the decks that it includes. Says what is wrong and exits if there is none."""
    try:
        return read_named(name_or_path, columns).deck
    except DeckError as error:
        typer.echo(f"{name_or_path} cannot be played.\n{error}", err=True)
        raise typer.Exit(1) from None


def is_builtin(name_or_path: str) -> bool:
    return _builtin(name_or_path) is not None


def read_named(name_or_path: str, columns: list[str] | None = None) -> Built:
    """Raises `DeckError`. A file with a built-in deck's name is reached as `./name`."""
    if built := _builtin(name_or_path):
        return built
    path = Path(name_or_path)
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        close = closest(name_or_path, builtin_built())
        hint = f"Did you mean {close}?" if close else f"The built-in decks are {listed(builtin_built())}."
        raise DeckError([Problem(name_or_path, f"There is no such file or built-in deck. {hint}")]) from None
    except OSError as error:
        raise DeckError([Problem(name_or_path, f"It cannot be read: {error.strerror}.")]) from None
    return read_deck(data, path.name, columns=chosen_columns(columns))


def _builtin(typed: str) -> Built | None:
    """By its key, or by the name that players see."""
    if Path(typed).suffix:
        return None
    decks = builtin_built()
    return exactly(typed, decks | {built.deck.name: built for built in decks.values()})
