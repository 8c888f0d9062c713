"""Adding, changing and removing one card, with no file."""

from contextlib import suppress
from dataclasses import dataclass, field, replace

from talekeeper.engine.names import exactly
from talekeeper.engine.plot.cards import Card, Deck
from talekeeper.engine.refusal import Refusal
from talekeeper.library import deck_jobs
from talekeeper.library.entries import MAX_NAME
from talekeeper.library.problems import DeckError, Problem
from talekeeper.library.reading import card_form
from talekeeper.library.shelf import Listing, pack
from talekeeper_cogs import deck_naming, deck_work
from talekeeper_cogs.ask import Ask
from talekeeper_cogs.deck_rights import require_right
from talekeeper_cogs.deck_work import in_worker
from talekeeper_cogs.views import deck_changes, deck_form
from talekeeper_cogs.views.forms import filled


@dataclass(frozen=True)
class CardWriting:
    """A form on its way: its deck, what it holds so far, and the card that it will replace."""

    deck: str
    fields: dict[str, str] = field(default_factory=dict)
    replacing: str | None = None
    opened: Listing | None = None  # The version that the card was taken from.


async def add(ask: Ask, typed: str) -> None:
    """Only a whole name means a deck that exists: anything else is the name of a new one."""
    name = deck_naming.new_name(typed)
    listing = await ask.services.shelf.exactly(ask.place.space, name)
    if listing is None and not 0 < len(name) <= MAX_NAME:
        raise Refusal("bad_name", f"Give the new deck a name of 1 to {MAX_NAME} characters.")
    await _open(ask, CardWriting(listing.name if listing else name))


async def edit(ask: Ask, listing: Listing, typed: str) -> None:
    ask.expect_form()
    card = await _own_card(ask, listing, typed)
    await _open(ask, CardWriting(listing.name, card_form(card), card.name, listing))


async def reopen(ask: Ask) -> None:
    await _open(ask, await _writing(ask))


async def written(ask: Ask) -> None:
    shown = await _writing(ask)
    writing = replace(shown, fields=filled(ask.data["components"]))
    try:
        await require_right(ask)
        shelf, space = ask.services.shelf, ask.place.space
        listing = await shelf.named(space, writing.deck)
        body = await shelf.body(space, listing) if listing else pack(Deck(writing.deck)).body
        opened = await _as_opened(ask, shown, listing)
        edited = await in_worker(ask, deck_jobs.write_card, body, writing.fields, writing.replacing, opened)
        if isinstance(edited, deck_jobs.Clash):
            again = CardWriting(writing.deck, edited.fields, edited.theirs.cards[0].name, listing)
            draft = await ask.services.drafts.keep(space, ask.actor.user, again)
            await ask.whisper(deck_form.clashed(edited, draft))
            return
        if listing and not edited.changes:
            await ask.whisper(deck_changes.unchanged(listing, []))
            return
        saved = await _save(ask, listing, edited)
    except DeckError as error:
        await _hand_back(ask, writing, error.errors)
    except Refusal as refusal:
        await _hand_back(ask, writing, [Problem("", refusal.message)])
    except Exception:
        await _hand_back(ask, writing, [])
        raise
    else:
        await ask.whisper(deck_changes.edited(edited, listing, saved))


async def remove(ask: Ask, listing: Listing, typed: str) -> None:
    card = await _own_card(ask, listing, typed)
    if listing.cards == 1:
        raise Refusal("last_card", f"That is the only card in {listing.name}. /deck delete removes the deck.")
    body = await ask.services.shelf.body(ask.place.space, listing)
    try:
        edited = await in_worker(ask, deck_jobs.remove_card, body, card.name)
    except DeckError as error:
        await ask.whisper(deck_changes.needed(card.name, error))
    else:
        await ask.whisper(deck_changes.edited(edited, listing, await _save(ask, listing, edited)))


async def _own_card(ask: Ask, listing: Listing, typed: str) -> Card:
    await require_right(ask)
    deck = await ask.services.shelf.deck(ask.place.space, listing)
    if deck.include and not exactly(typed, deck.card):
        played = await deck_naming.as_played(ask, listing)
        if (card := exactly(typed, played.card)) is not None:
            raise Refusal(
                "included",
                f"{card.name} is a built-in card that {deck.name} includes, so it cannot be changed here. "
                "To do without those cards, /deck export the deck, remove its include line, and upload it.",
            )
    return deck_naming.card_typed(deck, typed)


async def _open(ask: Ask, writing: CardWriting) -> None:
    ask.expect_form()
    await require_right(ask)
    shelf, space = ask.services.shelf, ask.place.space
    await shelf.require_room(space, writing.deck)
    listing = await shelf.named(space, writing.deck)
    deck = await shelf.deck(space, listing) if listing else Deck(writing.deck)
    draft = await ask.services.drafts.keep(space, ask.actor.user, writing)
    verb = "Edit a card in" if writing.replacing else "Add a card to" if listing else "New deck:"
    await ask.open_form(deck_form.card_modal(f"{verb} {deck.name}", draft, writing.fields, deck.aspects))


async def _writing(ask: Ask) -> CardWriting:
    return await ask.services.drafts.get(ask.place.space, ask.actor.user, int(ask.argument), CardWriting)


async def _as_opened(ask: Ask, shown: CardWriting, current: Listing | None) -> str | None:
    """The deck that the form was filled in from, unless that version is no longer kept."""
    shelf, space, opened = ask.services.shelf, ask.place.space, shown.opened
    if opened is None and current and shown.replacing:
        # A draft that names no version is up to date if it holds the card as it stands.
        card = (await shelf.deck(space, current)).card.get(shown.replacing)
        opened = current if card and card_form(card) == shown.fields else None
    with suppress(Refusal):
        return await shelf.body(space, opened) if opened else None
    return None


async def _save(ask: Ask, listing: Listing | None, edited: deck_jobs.Edited) -> Listing:
    return await deck_work.save(
        ask, edited.packed, " ".join(edited.changes), listing.number if listing else 0
    )


async def _hand_back(ask: Ask, writing: CardWriting, problems: list[Problem]) -> None:
    draft = await ask.services.drafts.keep(ask.place.space, ask.actor.user, writing)
    await ask.whisper(deck_form.refused(problems, draft))
