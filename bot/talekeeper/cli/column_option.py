"""`--column`, which answers in the terminal what an upload's preview asks in menus."""

from typing import Annotated

import typer

ColumnOption = Annotated[
    list[str] | None,
    typer.Option(
        "--column",
        metavar="FIELD=HEADING",
        help="Which column of the file holds a field, as in name=Titel or text=Inhalt. Repeat it for each.",
    ),
]


def chosen_columns(typed: list[str] | None) -> dict[str, str]:
    """The field for each heading."""
    from talekeeper.library.reader.headings import field_for

    chosen = {}
    for one in typed or ():
        field, _, heading = one.partition("=")
        if not (heading.strip() and (meaning := field_for(field, "cards"))):
            message = f"“{one}” is not a card's field and a heading. Write it like text=Inhalt."
            raise typer.BadParameter(message, param_hint="--column")
        chosen[heading.strip()] = meaning[0]
    return chosen
