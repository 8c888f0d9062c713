"""From a file to a preview, and from the preview's Save button to a version."""

from dataclasses import dataclass

import discord

from talekeeper.engine.refusal import Refusal
from talekeeper.library import deck_jobs
from talekeeper.library.problems import DeckError, Problem
from talekeeper.library.reader import MAX_BYTES
from talekeeper.library.stored_form import Packed
from talekeeper.sessions.shelf import Listing
from talekeeper_cogs.core.post import note
from talekeeper_cogs.core.request import Request
from talekeeper_cogs.decks import deck_lookup, deck_work, printing
from talekeeper_cogs.decks.deck_work import in_worker, require_right
from talekeeper_cogs.decks.views import change_preview
from talekeeper_cogs.decks.views.deck_addresses import stamp

_SLOT = "upload"  # One for each user, so that previews never pile up in the database.


@dataclass(frozen=True)
class PendingUpload:
    """A previewed upload, and the version that the preview compared it with."""

    deck: Packed
    note: str
    follows: str | None


async def upload(request: Request, file: discord.Attachment, name: str | None) -> None:
    await require_right(request)
    if file.size > MAX_BYTES:
        raise Refusal(
            "too_large",
            f"That file is larger than {MAX_BYTES // 2**20} MiB, so it was not read and nothing has changed. "
            "Remove any pictures from it, or split it into several decks.",
        )
    await request.hold()
    try:
        data = await file.read()
    except (discord.HTTPException, OSError, TimeoutError):
        raise Refusal("no_download", "Discord did not hand over that file. Upload it again.") from None
    name = name and deck_lookup.new_name(name)
    try:
        packed, warnings = await in_worker(request, deck_jobs.read_upload, data, file.filename, name)
    except DeckError as error:
        await request.whisper(change_preview.unreadable(file.filename, error))
    else:
        await _preview(request, packed, warnings)


async def save(request: Request) -> None:
    await require_right(request)
    shelf, space = request.services.shelf, request.place.space
    async with request.services.drafts.finishing(request.actor.user):
        pending = await _pending(request)
        if pending is None:
            await _say_what_became_of_it(request)
            return
        current = await shelf.named(space, pending.deck.name)
        if _digest(current) != pending.follows:
            await _preview(request, pending.deck, [], overtaken=True)
            return
        saved = await deck_work.save(request, pending.deck, pending.note, current.number if current else 0)
        await request.services.drafts.release(space, request.actor.user, _SLOT)
    await request.whisper(change_preview.uploaded(saved))


async def cancel(request: Request) -> None:
    """Needs no right: it only forgets the user's own upload."""
    if await _pending(request) is None:
        await _say_what_became_of_it(request)
        return
    await request.services.drafts.release(request.place.space, request.actor.user, _SLOT)
    await request.whisper(note("Cancelled. Nothing was saved."))


async def _preview(
    request: Request, packed: Packed, warnings: list[Problem], *, overtaken: bool = False
) -> None:
    shelf, space = request.services.shelf, request.place.space
    await shelf.require_room(space, packed.name)
    current = await shelf.named(space, packed.name)
    old = await shelf.body(space, current) if current else None
    if current and old == packed.body:
        await request.whisper(change_preview.unchanged(current, warnings))
        return
    glance, changes = await in_worker(request, deck_jobs.compare, old, packed.body)
    picture = await printing.picture(request, glance.deck.cards, glance.deck)
    pending = PendingUpload(packed, " ".join(["Uploaded.", *changes]), _digest(current))
    await request.services.drafts.hold(space, request.actor.user, _SLOT, pending)
    await request.whisper(
        change_preview.preview(
            glance, picture, current, changes, warnings, stamp(packed.digest), overtaken=overtaken
        )
    )


async def _pending(request: Request) -> PendingUpload | None:
    """The upload that the pressed button previews, if it still waits."""
    pending = await request.services.drafts.held(
        request.place.space, request.actor.user, _SLOT, PendingUpload
    )
    return pending if pending and stamp(pending.deck.digest) == request.argument else None


async def _say_what_became_of_it(request: Request) -> None:
    for listing in await request.services.shelf.listings(request.place.space):
        if listing.version and stamp(listing.version.digest) == request.argument:
            await request.whisper(change_preview.uploaded(listing))
            return
    raise Refusal(
        "no_draft", "That preview is out of date: only your latest upload waits. Upload the file again."
    )


def _digest(listing: Listing | None) -> str | None:
    return listing.version.digest if listing and listing.version else None
