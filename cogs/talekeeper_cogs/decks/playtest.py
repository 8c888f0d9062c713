"""`/deck balance`: a playtest, in a worker process."""

from talekeeper.engine.refusal import Refusal
from talekeeper.library.balance.playtest_job import bounded, play_bounded
from talekeeper.library.balance.simulation import PARTIES, playtest
from talekeeper.sessions.shelf import Listing
from talekeeper.sessions.workers import Asker
from talekeeper_cogs.core.post import OPEN, Post, note
from talekeeper_cogs.core.request import Request
from talekeeper_cogs.core.text import esc
from talekeeper_cogs.decks.deck_lookup import goal_typed
from talekeeper_cogs.decks.deck_work import may_change_decks
from talekeeper_cogs.decks.views import balance_report


async def balance(
    request: Request, listing: Listing, goal: str | None = None, party: int | None = None
) -> None:
    playable = await request.services.shelf.playable(request.place.space, [listing.name])
    deck, lane = playable.deck, request.services.workers.playtests
    if goal and deck.goals:
        goal = goal_typed(deck, goal).name
    # Checked here too, so that what cannot be played never waits in the queue.
    test = bounded(playtest(deck, goal=goal, parties=[party] if party else PARTIES))
    await request.whisper(balance_report.under_way(deck.name, test.total, ahead=len(lane)))
    asker = Asker(request.place.space, request.actor.user)
    try:
        finished = await lane.run(asker, play_bounded, playable.body, goal, test.parties)
    except Refusal as refusal:
        await conclude(request, note(esc(refusal.message), colour=OPEN))
    except Exception:
        await conclude(request, note("The playtest stopped unexpectedly. Try it again.", colour=OPEN))
        raise
    else:
        own = (await request.services.shelf.deck(request.place.space, listing)).goal
        tunable = any(name in own for name in test.goals) and await may_change_decks(request)
        await conclude(request, balance_report.report(finished, deck, tunable=tunable))


async def conclude(request: Request, post: Post) -> None:
    """In place of the note that it is under way, unless that has been dismissed."""
    if not await request.rewrite_pressed(post):
        await request.say(post, private=True)
