"""Looking at decks, which anyone may do. It reads the shelf alone, so it cannot spoil a running story."""

from talekeeper.engine.names import fold
from talekeeper.engine.plot.cards import Card
from talekeeper.library import deck_jobs
from talekeeper.library.deck_jobs import ExportFormat
from talekeeper.sessions.shelf import Listing
from talekeeper_cogs.core.request import Request
from talekeeper_cogs.decks import deck_lookup, printing
from talekeeper_cogs.decks.deck_work import in_worker, may_change_decks
from talekeeper_cogs.decks.views import card_list, deck_list, figure_list, goal_list

_QUICK_SEARCH = 150  # Cards. Up to here a search takes less than handing it to a worker would.


async def shelf(request: Request, page: int) -> None:
    services, space = request.services, request.place.space
    session = await services.stories.look(request.place)
    lobby = session.id if session and session.running and session.game.story.in_lobby else None
    default = (await deck_lookup.deck_typed(request, None)).name
    listings = await services.shelf.listings(space)
    await request.whisper(
        deck_list.shelf(listings, page, default, lobby, keeper=await may_change_decks(request))
    )


async def overview(request: Request, listing: Listing) -> None:
    glance = deck_jobs.glance(await request.services.shelf.deck(request.place.space, listing))
    await request.whisper(deck_list.overview(listing, glance, keeper=await may_change_decks(request)))


async def cards(request: Request, listing: Listing, page: int, search: str) -> None:
    playable = await request.services.shelf.playable(request.place.space, [listing.name])
    deck, search = playable.deck, " ".join(search.split())
    if not search:
        names = sorted(deck.card, key=fold)
    elif len(deck.cards) <= _QUICK_SEARCH:
        names = deck_jobs.search(deck, search)
    else:
        names = await in_worker(request, deck_jobs.search, playable.body, search)
    await request.whisper(card_list.page_of(deck, names, page, search))


async def card(request: Request, listing: Listing, shown: Card, page: int = 0, search: str = "") -> None:
    own = shown.name in (await request.services.shelf.deck(request.place.space, listing)).card
    deck = await deck_lookup.as_played(request, listing)
    picture = await printing.picture(request, [shown], deck)
    await request.whisper(
        card_list.one(deck, shown, picture, page, search, keeper=own and await may_change_decks(request))
    )


async def figures(request: Request, listing: Listing, page: int) -> None:
    own = await deck_lookup.as_written(request, listing) if await may_change_decks(request) else None
    await request.whisper(figure_list.page_of(await deck_lookup.as_played(request, listing), page, own))


async def goals(request: Request, listing: Listing, wanted: str | None) -> None:
    deck = await deck_lookup.as_written(request, listing)
    goal = deck.goals[0] if deck.goals and not wanted else deck_lookup.goal_pressed(deck, wanted or "")
    await request.whisper(goal_list.one(deck, goal, keeper=await may_change_decks(request)))


async def export(request: Request, listing: Listing, format_: ExportFormat) -> None:
    body = await request.services.shelf.body(request.place.space, listing)
    data = await in_worker(request, deck_jobs.export, body, format_)
    await request.say(deck_list.exported(listing, format_, data), private=True)


async def template(request: Request) -> None:
    await request.say(deck_list.templates(await in_worker(request, deck_jobs.templates)), private=True)
