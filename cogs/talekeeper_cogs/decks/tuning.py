"""The Tune it button: a search in the playtests' worker, a preview, and its Save button."""

from dataclasses import dataclass
from time import monotonic

from talekeeper.engine.refusal import Refusal
from talekeeper.library.balance.tuning import tuner
from talekeeper.library.balance.tuning.trials import OUT_OF_TIME
from talekeeper.library.stored_form import Packed
from talekeeper.sessions.shelf import Listing
from talekeeper.sessions.workers import Asker
from talekeeper_cogs.core.post import OPEN, note
from talekeeper_cogs.core.request import Request
from talekeeper_cogs.core.text import esc
from talekeeper_cogs.decks import deck_lookup, deck_work
from talekeeper_cogs.decks.playtest import conclude
from talekeeper_cogs.decks.views import change_preview, tuning_preview
from talekeeper_cogs.decks.views.deck_addresses import parts, stamp

MAX_SECONDS = 180
_EDIT_EVERY = 3  # Seconds between reports of progress.
_SLOT = "tuning"  # One for each user, so that previews never pile up in the database.


@dataclass(frozen=True)
class PendingTuning:
    deck: Packed
    note: str
    follows: str | None  # The digest of the version that was tuned. A built-in deck has none.


async def tune(request: Request, listing: Listing) -> None:
    await deck_work.require_right(request)
    shelf, space, user = request.services.shelf, request.place.space, request.actor.user
    await shelf.require_room(space, listing.name)
    deck, only = await shelf.deck(space, listing), parts(request.argument)[1]
    goals = [deck_lookup.goal_pressed(deck, only)] if only else tuner.goals_to_tune(deck)
    body, lane = await shelf.body(space, listing), request.services.workers.playtests
    await request.whisper(tuning_preview.waiting(deck.name, MAX_SECONDS, ahead=len(lane)))
    shown_at = 0.0

    async def show(progress: tuner.TuningProgress) -> None:
        nonlocal shown_at
        if monotonic() - shown_at >= _EDIT_EVERY:
            await request.rewrite_pressed(tuning_preview.under_way(deck.name, progress))
            shown_at = monotonic()

    try:
        async with lane.turn(Asker(space, user)) as run:
            tuned = await tuner.tune(body, goals, show, run=run, seconds=MAX_SECONDS)
    except Refusal as refusal:
        message = tuning_preview.TOO_SLOW if refusal.code == OUT_OF_TIME else esc(refusal.message)
        await conclude(request, note(message, colour=OPEN))
        return
    except Exception:
        await conclude(request, note("Tuning stopped unexpectedly. Try it again.", colour=OPEN))
        raise
    if tuned.changed:
        pending = PendingTuning(tuned.deck, tuning_preview.version_note(tuned), _digest(listing))
        await request.services.drafts.hold(space, user, _SLOT, pending)
    await conclude(request, tuning_preview.preview(tuned, listing))


async def save(request: Request, listing: Listing) -> None:
    await deck_work.require_right(request)
    drafts, space, user = request.services.drafts, request.place.space, request.actor.user
    wanted = parts(request.argument)[1]
    async with drafts.finishing(user):
        # Looked up again, because the first of two presses may have saved it meanwhile.
        listing = await request.services.shelf.named(space, listing.name) or listing
        if stamp(_digest(listing) or "") != wanted:
            pending = await drafts.held(space, user, _SLOT, PendingTuning)
            if pending is None or stamp(pending.deck.digest) != wanted:
                raise Refusal("no_draft", "Only your latest tuning waits to be saved. Tune this deck again.")
            if pending.follows != _digest(listing):
                raise Refusal(
                    "superseded",
                    f"Someone changed {listing.name} after it was tuned, and saving would undo their change. "
                    "Playtest it and tune it again.",
                )
            listing = await deck_work.save(request, pending.deck, pending.note, listing.number)
            await drafts.release(space, user, _SLOT)
    await request.whisper(change_preview.uploaded(listing))


def _digest(listing: Listing) -> str | None:
    return listing.version.digest if listing.version else None
