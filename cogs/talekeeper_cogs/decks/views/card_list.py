"""A deck's cards, a page at a time or one by one."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from discord import ui

from talekeeper.engine.figures.roles import CHARACTER
from talekeeper.engine.figures.templates import Named, capitalised, fill
from talekeeper.engine.plot.cards import Card, Choice, Deck
from talekeeper.engine.plot.effects import effects_text
from talekeeper.engine.plot.rules_text import challenge_text
from talekeeper_cogs.core.forms import Field, form
from talekeeper_cogs.core.post import MAX_OPTIONS, Block, Button, Item, Menu, Pictured, Post
from talekeeper_cogs.core.text import bold, clip, dotted, esc, lines, small
from talekeeper_cogs.decks.views.deck_addresses import MAX_SEARCH, handle, on_deck
from talekeeper_cogs.play.views import cards

PAGE = 10
_CHOICE_SHOWN = 120  # Characters of a choice's text, and of its effect.


def page_of(deck: Deck, names: Sequence[str], page: int, search: str) -> Post:
    pages = max(1, ceil(len(names) / PAGE))
    page = min(page, pages - 1)  # The deck may have shrunk since the button was drawn.
    shown = [deck.card[name] for name in names[page * PAGE : (page + 1) * PAGE]]
    found = f"{len(names):,} of {len(deck.cards):,} cards hold “{esc(search)}”" if search else "From A to Z"
    where = dotted(found, f"page {page + 1} of {pages}" if pages > 1 else "")
    items = [Item(card.name, handle(card.name), card.text) for card in shown]

    def turn(label: str, to: int) -> Button | None:
        return Button(label, on_deck("cards", deck.name, to, search)) if 0 <= to < pages else None

    return (
        Post()
        .add(lines(f"## {esc(deck.name)}", small(where)), lines(*map(_entry, shown)) or "No cards found.")
        .add(Menu("Read a card…", on_deck("card", deck.name, page, search), items))
        .add(Menu("Jump to…", on_deck("cards", deck.name, "", search), _jumps(names, pages)))
        .buttons(turn("Previous", page - 1), turn("Next", page + 1))
        .buttons(
            Button("Search", on_deck("search", deck.name)),
            Button("Show the deck", on_deck("show", deck.name)),
        )
    )


def one(deck: Deck, card: Card, picture: Sequence[Block], page: int, search: str, *, keeper: bool) -> Post:
    return (
        Post()
        .add(*picture, whole(card, deck))
        .buttons(
            Button("More cards", on_deck("cards", deck.name, page, search)),
            Button("Edit", on_deck("edit", deck.name, handle(card.name))) if keeper else None,
            Button("Remove", on_deck("remove", deck.name, handle(card.name))) if keeper else None,
        )
    )


def whole(card: Card, deck: Deck) -> str | Pictured:
    """The card as players see it, and its place in the deck."""
    block = cards.whole(card, deck)
    place = dotted(
        f"{card.copies} copies" if card.copies > 1 else "",
        f"Only for {esc(card.goal)}" if card.goal else "",
        "Aside until shuffled in" if card.aside else "",
        "Stays on the table" if card.stays else "",
    )
    below = lines(*map(_choice, card.choices), small(place))
    if isinstance(block, Pictured):
        return replace(block, text=lines(block.text, below))
    return lines(block, below)


def sample(card: Card, deck: Deck) -> str | Pictured:
    """The whole card, with its roles named as on a printed one."""
    if card.roles is None:
        return whole(card, deck)
    names = {key: Named(capitalised(key)) for key in card.roles} | {CHARACTER: Named("Hero")}

    def told(line: str) -> str:
        return fill(line, names.get)

    # Its own words are filled before they are escaped and cut, and the roles in its rules after.
    choices = tuple(replace(one, text=told(one.text)) for one in card.choices)
    block = whole(replace(card, text=told(card.text), question=told(card.question), choices=choices), deck)
    return replace(block, text=told(block.text)) if isinstance(block, Pictured) else told(block)


def search_modal(deck: str) -> ui.Modal:
    hint = "In a card's name, kind, Tags, text or rules"
    box = Field("search", "Words to find", MAX_SEARCH, hint=hint, example="obstacle rogue", required=True)
    return form(f"Search {deck}", on_deck("searched", deck), box)


def _choice(choice: Choice) -> str:
    told = esc(clip(choice.text, _CHOICE_SHOWN))
    return lines(
        f"Choice: {bold(choice.name)} {told}".rstrip(),
        small(esc(clip(effects_text(choice.effect), _CHOICE_SHOWN))),
    )


def _entry(card: Card) -> str:
    kind = cards.kind_text(card, keystone=card.keystone)
    return lines(bold(card.name), small(dotted(kind, esc(clip(challenge_text(card.challenge), 60)))))


def _jumps(names: Sequence[str], pages: int) -> list[Item]:
    """Evenly spaced, so that no page of the largest deck is more than a few presses away."""
    starts = range(0, pages, ceil(pages / MAX_OPTIONS)) if pages > 3 else ()
    return [Item(f"Page {page + 1}", str(page), f"From {names[page * PAGE]}") for page in starts]
