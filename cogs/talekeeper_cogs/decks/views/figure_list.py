"""A deck's figures, a page at a time."""

from math import ceil

from talekeeper.engine.plot.cards import Deck, DeckFigure
from talekeeper_cogs.core.post import Button, Item, Menu, Post
from talekeeper_cogs.core.text import bold, clip, dotted, esc, lines, small
from talekeeper_cogs.decks.views.deck_addresses import figure_handle, on_deck

PAGE = 8
_LISTED_TEXT = 100


def page_of(deck: Deck, page: int, own: Deck | None) -> Post:
    """`own` is the deck without those that it includes, for someone who may change it."""
    pages = max(1, ceil(len(deck.figures) / PAGE))
    page = min(page, pages - 1)  # The deck may have shrunk since the button was drawn.
    by_role = sorted(deck.figures, key=lambda one: one.role)
    figures = by_role[page * PAGE : (page + 1) * PAGE]
    shown = (entry(one, _LISTED_TEXT) for one in figures)
    editable = [Item(one.name, figure_handle(one), one.role) for one in figures if own and one in own.figures]
    where = dotted(
        "The people, places and things that its cards cast", f"page {page + 1} of {pages}" * (pages > 1)
    )

    def turn(label: str, to: int) -> Button | None:
        return Button(label, on_deck("figures", deck.name, to)) if 0 <= to < pages else None

    return (
        Post()
        .add(lines(f"## {esc(deck.name)}", small(where)), lines(*shown) or "It has no figures.")
        .add(Menu("Edit a figure…", on_deck("figure-edit", deck.name), editable))
        .buttons(turn("Previous", page - 1), turn("Next", page + 1))
        .buttons(
            Button("Add a figure", on_deck("figure-add", deck.name)) if own else None,
            Button("Show the deck", on_deck("show", deck.name)),
        )
    )


def entry(figure: DeckFigure, most: int | None = None) -> str:
    about = dotted(
        figure.role.capitalize(), figure.pronouns, f"only for {figure.goal}" if figure.goal else ""
    )
    text = clip(figure.text, most) if most else figure.text
    return lines(f"{bold(figure.name)} {esc(text)}".rstrip(), small(esc(about)))
