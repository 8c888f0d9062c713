"""`talekeeper plot`."""

import json
import secrets
import shutil
import sys
import textwrap
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from talekeeper.manuscript.outline.outline import Outline

_WIDEST = 100


def plot(
    deck: Annotated[
        str | None,
        typer.Argument(help="A deck file, or the name of a built-in deck.", show_default="any built-in"),
    ] = None,
    goal: Annotated[str | None, typer.Option(help="One of the deck's Goals.", show_default="any")] = None,
    own_goal: Annotated[str | None, typer.Option(help="Or a Goal of your own, in one sentence.")] = None,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same plot.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the outline as JSON.")] = False,
) -> None:
    """Get an idea for a story: autopilot plays one, and its outline is printed."""
    # Imported here so that the other commands, and --help, start quickly.
    from talekeeper.cli.deck_argument import load_deck
    from talekeeper.engine.refusal import Refusal
    from talekeeper.library.builtin import ANY_GENRE_DECK, builtin_decks, for_play
    from talekeeper.library.own_goal.goal_builder import compose
    from talekeeper.library.own_goal.typed_words import read_words
    from talekeeper.manuscript.markup.unprintable import one_line
    from talekeeper.manuscript.outline.teller import SEEDS, deck_for, tell_outline

    if goal and own_goal:
        raise typer.BadParameter("A plot has one Goal. Give either --goal or --own-goal, and not both.")
    deck = deck or (own_goal and ANY_GENRE_DECK)
    number = secrets.randbelow(SEEDS) if seed is None else seed
    try:
        mixed = for_play([load_deck(deck or deck_for(builtin_decks(), number, goal))])
        own = compose(read_words(own_goal), mixed, str(number)) if own_goal else None
        outline = tell_outline(mixed, number, own or goal)
    except Refusal as refusal:
        typer.echo(refusal.message, err=True)
        raise typer.Exit(1) from None
    if as_json:
        typer.echo(json.dumps({"deck": mixed.name, "seed": number, **_fields(outline)}, indent=2))
        return
    lines = list(map(one_line, outline.lines()))
    if sys.stdout.isatty():
        lines = [textwrap.fill(one, min(_WIDEST, shutil.get_terminal_size().columns)) for one in lines]
    typer.echo("\n\n".join(lines))
    if seed is None:
        typer.echo(f"\nAdd --seed {number} to get this plot again.", err=True)


def _fields(outline: "Outline") -> dict[str, Any]:
    party = [{"name": one.name, "description": one.description} for one in outline.party]
    return asdict(outline) | {"party": party, "text": outline.text}
