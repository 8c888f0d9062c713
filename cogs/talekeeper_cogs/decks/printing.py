"""A deck as cards to print, and a card as a picture. Both are drawn in a worker process."""

from collections.abc import Sequence

from talekeeper.engine.plot.cards import Card, Deck
from talekeeper.engine.refusal import Refusal
from talekeeper.library.printing import print_jobs
from talekeeper.library.printing.print_jobs import Paper, PrintFormat
from talekeeper.sessions.shelf import Listing
from talekeeper.sessions.workers import Asker
from talekeeper_cogs.core.post import Block
from talekeeper_cogs.core.request import Request
from talekeeper_cogs.decks.deck_work import in_worker
from talekeeper_cogs.decks.views import printed_deck


async def export(request: Request, listing: Listing, format_: PrintFormat, paper: Paper) -> None:
    await request.hold()
    services, space = request.services, request.place.space
    playable = await services.shelf.playable(space, [listing.name])
    printed = await services.workers.exports.run(
        Asker(space, request.actor.user),
        print_jobs.print_deck,
        playable.body,
        format_,
        paper,
        request.file_limit,
    )
    for post in printed_deck.files(listing, printed, format_, paper):
        await request.say(post, private=True)


async def picture(request: Request, cards: Sequence[Card], deck: Deck) -> list[Block]:
    """Nothing while the worker is too busy, since the message has the cards' text as well."""
    if not cards:
        return []
    few = Deck(deck.name, cards=tuple(cards), equipment=deck.equipment)
    try:
        return printed_deck.picture(await in_worker(request, print_jobs.picture, few))
    except Refusal:
        return []
