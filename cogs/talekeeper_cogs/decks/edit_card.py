"""Adding, changing and removing one card or figure, with no file."""

from contextlib import suppress
from dataclasses import dataclass, field, replace

from talekeeper.engine.names import exactly
from talekeeper.engine.plot.cards import Card, Deck, DeckFigure
from talekeeper.engine.refusal import Refusal
from talekeeper.library import deck_jobs
from talekeeper.library.entries import MAX_NAME
from talekeeper.library.problems import DeckError, Problem
from talekeeper.library.reader import fields_of
from talekeeper.library.reader.card_fields import MAX_BOX, fields_of_figure, is_figure
from talekeeper.library.stored_form import pack
from talekeeper.sessions.shelf import Listing
from talekeeper_cogs.core.forms import filled
from talekeeper_cogs.core.request import Request
from talekeeper_cogs.decks import deck_lookup
from talekeeper_cogs.decks.deck_work import in_worker, require_right, save_edit
from talekeeper_cogs.decks.views import card_form, change_preview


@dataclass(frozen=True)
class CardWriting:
    """A form on its way: its deck, what it holds so far, and the card that it will replace."""

    deck: str
    fields: dict[str, str] = field(default_factory=dict)
    replacing: str | None = None
    opened: Listing | None = None  # The version that the card was taken from.
    figure: DeckFigure | None = None  # The one that it will replace, if it holds a figure.


async def add(request: Request, typed: str, *, figure: bool = False) -> None:
    """Only a whole name means a deck that exists: anything else is the name of a new one."""
    name = deck_lookup.new_name(typed)
    listing = await request.services.shelf.exactly(request.place.space, name)
    if listing is None and not 0 < len(name) <= MAX_NAME:
        raise Refusal("bad_name", f"Give the new deck a name of 1 to {MAX_NAME} characters.")
    await _open(request, CardWriting(listing.name if listing else name, {"role": ""} if figure else {}))


async def edit(request: Request, listing: Listing, typed: str) -> None:
    card = await _own_card(request, listing, typed)
    if isinstance(card, DeckFigure):
        await edit_figure(request, listing, card)
        return
    fields = fields_of(card, await request.services.shelf.deck(request.place.space, listing))
    if max(map(len, fields.values())) > MAX_BOX:
        raise Refusal(
            "too_long",
            f"{card.name} and its choices are longer than a form holds. /deck export the deck, change the "
            "card there, and upload it.",
        )
    await _open(request, CardWriting(listing.name, fields, card.name, listing))


async def edit_figure(request: Request, listing: Listing, figure: DeckFigure) -> None:
    await _open(request, CardWriting(listing.name, fields_of_figure(figure), figure=figure))


async def reopen(request: Request) -> None:
    await _open(request, await _writing(request))


async def written(request: Request) -> None:
    shown = await _writing(request)
    writing = replace(shown, fields=filled(request.data["components"]))
    try:
        await require_right(request)
        shelf, space = request.services.shelf, request.place.space
        listing = await shelf.named(space, writing.deck)
        body = await shelf.body(space, listing) if listing else pack(Deck(writing.deck)).body
        edited = await _applied(request, shown, writing.fields, listing, body)
        if isinstance(edited, deck_jobs.Clash):
            again = CardWriting(writing.deck, edited.fields, edited.theirs.cards[0].name, listing)
            draft = await request.services.drafts.keep(space, request.actor.user, again)
            await request.whisper(card_form.clashed(edited, draft))
            return
        if listing and not edited.changes:
            await request.whisper(change_preview.unchanged(listing, []))
            return
        saved = await save_edit(request, listing, edited)
    except DeckError as error:
        await _hand_back(request, writing, error.errors)
    except Refusal as refusal:
        await _hand_back(request, writing, [Problem("", refusal.message)])
    except Exception:
        await _hand_back(request, writing, [])
        raise
    else:
        await request.whisper(change_preview.edited(edited, listing, saved))


async def remove(request: Request, listing: Listing, typed: str) -> None:
    card = await _own_card(request, listing, typed)
    if isinstance(card, Card) and listing.cards == 1:
        raise Refusal("last_card", f"That is the only card in {listing.name}. /deck delete removes the deck.")
    body = await request.services.shelf.body(request.place.space, listing)
    try:
        if isinstance(card, DeckFigure):
            edited = await in_worker(request, deck_jobs.remove_figure, body, card)
        else:
            edited = await in_worker(request, deck_jobs.remove_card, body, card.name)
    except DeckError as error:
        await request.whisper(change_preview.needed(card.name, error))
    else:
        await request.whisper(
            change_preview.edited(edited, listing, await save_edit(request, listing, edited))
        )


async def _applied(
    request: Request, shown: CardWriting, fields: dict[str, str], listing: Listing | None, body: str
) -> deck_jobs.Edited | deck_jobs.Clash:
    if shown.figure or (is_figure(fields) and not shown.replacing):
        return await in_worker(request, deck_jobs.write_figure, body, fields, shown.figure)
    opened = await _as_opened(request, shown, listing)
    return await in_worker(request, deck_jobs.write_card, body, fields, shown.replacing, opened)


async def _own_card(request: Request, listing: Listing, typed: str) -> Card | DeckFigure:
    await require_right(request)
    deck = await request.services.shelf.deck(request.place.space, listing)
    if figure := deck_lookup.figure_typed(deck, typed):
        return figure
    if deck.include and not exactly(typed, deck.card):
        played = await deck_lookup.as_played(request, listing)
        if (card := exactly(typed, played.card)) is not None:
            raise Refusal(
                "included",
                f"{card.name} is a built-in card that {deck.name} includes, so it cannot be changed here. "
                "To do without those cards, /deck export the deck, remove its include line, and upload it.",
            )
    return deck_lookup.card_typed(deck, typed)


async def _open(request: Request, writing: CardWriting) -> None:
    await require_right(request)
    shelf, space = request.services.shelf, request.place.space
    await shelf.require_room(space, writing.deck)
    listing = await shelf.named(space, writing.deck)
    deck = await shelf.deck(space, listing) if listing else Deck(writing.deck)
    draft = await request.services.drafts.keep(space, request.actor.user, writing)
    own_form = "role" in writing.fields
    noun, editing = "figure" if writing.figure or own_form else "card", writing.figure or writing.replacing
    verb = f"Edit a {noun} in" if editing else f"Add a {noun} to" if listing else "New deck:"
    title = f"{verb} {deck.name}"
    await request.open_form(
        card_form.figure_modal(title, draft, writing.fields)
        if own_form
        else card_form.card_modal(title, draft, writing.fields, deck.aspects)
    )


async def _writing(request: Request) -> CardWriting:
    return await request.services.drafts.get(
        request.place.space, request.actor.user, int(request.argument), CardWriting
    )


async def _as_opened(request: Request, shown: CardWriting, current: Listing | None) -> str | None:
    """The deck that the form was filled in from, unless that version is no longer kept."""
    shelf, space, opened = request.services.shelf, request.place.space, shown.opened
    if opened is None and current and shown.replacing:
        # A draft that names no version is up to date if it holds the card as it stands.
        card = (await shelf.deck(space, current)).card.get(shown.replacing)
        opened = current if card and fields_of(card) == shown.fields else None
    with suppress(Refusal):
        return await shelf.body(space, opened) if opened else None
    return None


async def _hand_back(request: Request, writing: CardWriting, problems: list[Problem]) -> None:
    draft = await request.services.drafts.keep(request.place.space, request.actor.user, writing)
    await request.whisper(card_form.refused(problems, draft))
