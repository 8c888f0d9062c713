"""From what was typed or pressed to a deck, card or version, and the suggestions for typing one."""

import re
from collections.abc import Callable, Coroutine, Iterable
from functools import wraps
from itertools import chain
from typing import Any, TypeVar

from discord import app_commands

from talekeeper.engine.names import exactly, find
from talekeeper.engine.plot.cards import Card, Deck, DeckFigure, Goal
from talekeeper.engine.refusal import Refusal
from talekeeper.sessions.shelf import Listing
from talekeeper_cogs.core import autocomplete
from talekeeper_cogs.core.autocomplete import Choices
from talekeeper_cogs.core.request import Interaction, Request
from talekeeper_cogs.core.text import clip
from talekeeper_cogs.decks.views import deck_list
from talekeeper_cogs.decks.views.deck_addresses import figure_handle, handle, parts
from talekeeper_cogs.play.views.cards import kind_text

T = TypeVar("T")
Suggester = Callable[[Interaction, str], Coroutine[Any, Any, list[T]]]


async def deck_typed(request: Request, typed: str | None) -> Listing:
    """The one named, or else the default one."""
    shelf, space = request.services.shelf, request.place.space
    typed = typed or (await request.services.stories.default_deck(space)).names[0]
    return await shelf.exactly(space, typed) or await shelf.find(space, autocomplete.bare(typed))


def new_name(typed: str) -> str:
    """A name may hold a dot, so this takes off only the note that our own suggestions carry."""
    return " ".join(re.sub(r" · [\d,]+ cards?, .*", "", typed).split())


async def deck_pressed(request: Request) -> Listing:
    wanted = parts(request.argument)[0]
    for listing in await request.services.shelf.listings(request.place.space):
        if handle(listing.name) == wanted:
            return listing
    raise Refusal("deck_gone", "That deck has been deleted. /deck list shows what there is.")


async def as_played(request: Request, listing: Listing) -> Deck:
    """With the cards that it includes."""
    return (await request.services.shelf.playable(request.place.space, [listing.name])).deck


async def as_written(request: Request, listing: Listing) -> Deck:
    return await request.services.shelf.deck(request.place.space, listing)


def goal_typed(deck: Deck, typed: str) -> Goal:
    if not deck.goals:
        raise Refusal("no_goal", f"{deck.name} has no Goal of its own. /deck add-goal gives it one.")
    return exactly(typed, deck.goal) or find(autocomplete.bare(typed), deck.goal, f"Goal in {deck.name}")


def card_typed(deck: Deck, typed: str) -> Card:
    return exactly(typed, deck.card) or find(autocomplete.bare(typed), deck.card, f"card in {deck.name}")


def figure_typed(deck: Deck, typed: str) -> DeckFigure | None:
    """By its whole name, which means a card if there is one of that name, or by its suggestion."""
    if exactly(typed, deck.card) or exactly(autocomplete.bare(typed), deck.card):
        return None
    by_name = {one.name: one for one in reversed(deck.figures)}
    return exactly(autocomplete.bare(typed), by_name | {_figure_label(one): one for one in deck.figures})


def card_pressed(deck: Deck, wanted: str) -> Card:
    return _pressed(deck, ((handle(one.name), one) for one in deck.cards), wanted, "card")


def goal_pressed(deck: Deck, wanted: str) -> Goal:
    return _pressed(deck, ((handle(one.name), one) for one in deck.goals), wanted, "Goal")


def figure_pressed(deck: Deck, wanted: str) -> DeckFigure:
    return _pressed(deck, ((figure_handle(one), one) for one in deck.figures), wanted, "figure")


def _pressed(deck: Deck, handles: Iterable[tuple[str, T]], wanted: str, noun: str) -> T:
    for known, one in handles:
        if known == wanted:
            return one
    raise Refusal(
        "card_gone", f"That {noun} is no longer in {deck.name}. /deck show has the deck as it is now."
    )


def _or_nothing(suggest: Suggester[T]) -> Suggester[T]:
    """A half-typed command often names no deck yet."""

    @wraps(suggest)
    async def forgiving(interaction: Interaction, typed: str) -> list[T]:
        try:
            return await suggest(interaction, typed)
        except Refusal:
            return []

    return forgiving


async def decks(interaction: Interaction, typed: str) -> Choices:
    request = Request.of(interaction)
    listings = sorted(
        await request.services.shelf.listings(request.place.space), key=lambda one: bool(one.key)
    )
    return autocomplete.suggest(typed, ((one.name, deck_list.about(one)) for one in listings))


async def own_decks(interaction: Interaction, typed: str) -> Choices:
    request = Request.of(interaction)
    own = [one for one in await request.services.shelf.listings(request.place.space) if one.version]
    return autocomplete.suggest(typed, ((one.name, deck_list.about(one)) for one in own))


@_or_nothing
async def cards(interaction: Interaction, typed: str) -> Choices:
    return _cards_of(await as_played(*await _so_far(interaction)), typed)


@_or_nothing
async def own_cards(interaction: Interaction, typed: str) -> Choices:
    request, listing = await _so_far(interaction)
    deck = await request.services.shelf.deck(request.place.space, listing)
    return _cards_of(deck, typed, deck.figures)


@_or_nothing
async def goals(interaction: Interaction, typed: str) -> Choices:
    return _goals_of(await as_played(*await _so_far(interaction)), typed)


@_or_nothing
async def own_goals(interaction: Interaction, typed: str) -> Choices:
    return _goals_of(await as_written(*await _so_far(interaction)), typed)


@_or_nothing
async def versions(interaction: Interaction, typed: str) -> list[app_commands.Choice[int]]:
    request, listing = await _so_far(interaction)
    earlier = (await request.services.shelf.versions(request.place.space, listing.name))[1:]
    return [
        app_commands.Choice(name=clip(f"{one.number} · {deck_list.version_note(one)}", 100), value=one.number)
        for one in earlier
        if str(one.number).startswith(str(typed).strip())
    ][:25]


async def _so_far(interaction: Interaction) -> tuple[Request, Listing]:
    request = Request.of(interaction)
    return request, await deck_typed(request, interaction.namespace.deck)


def _goals_of(deck: Deck, typed: str) -> Choices:
    return autocomplete.suggest(typed, ((goal.name, goal.kind.capitalize()) for goal in deck.goals))


def _cards_of(deck: Deck, typed: str, figures: Iterable[DeckFigure] = ()) -> Choices:
    cards = ((one.name, kind_text(one, keystone=one.keystone)) for one in deck.cards)
    return autocomplete.suggest(typed, chain(cards, ((_figure_label(one), one.role) for one in figures)))


def _figure_label(figure: DeckFigure) -> str:
    """A card may have the same name, and so may another Goal's figure."""
    return f"{figure.name} (figure{f' in {figure.goal[:20]}' if figure.goal else ''})"
