"""Going back to an earlier version of a deck, and deleting one."""

from talekeeper.engine.refusal import Refusal
from talekeeper.library import deck_jobs
from talekeeper.library.stored_form import Packed
from talekeeper.sessions.shelf import Listing, Version
from talekeeper_cogs.core.request import Request
from talekeeper_cogs.decks import deck_work
from talekeeper_cogs.decks.deck_work import in_worker, require_right
from talekeeper_cogs.decks.views import change_preview, deck_list
from talekeeper_cogs.decks.views.deck_addresses import stamp


async def history(request: Request, listing: Listing) -> None:
    await require_right(request)
    _own(listing, "has no earlier versions")
    await request.whisper(
        deck_list.history(await request.services.shelf.versions(request.place.space, listing.name))
    )


async def restore(request: Request, listing: Listing, number: int, seen: str | None = None) -> None:
    """As a new version, so that restoring can be undone too. `seen` stamps what a button was drawn for."""
    await require_right(request)
    shelf, space = request.services.shelf, request.place.space
    current = _own(listing, "has no earlier versions")
    wanted = next((one for one in await shelf.versions(space, listing.name) if one.number == number), None)
    if wanted is None or wanted.version is None:
        raise Refusal(
            "no_version",
            f"{listing.name} has no version {number}. Leave the version out to see those that it has.",
        )
    if wanted.version.digest == current.digest:
        await request.whisper(change_preview.unchanged(listing, []))
        return
    _require_seen(listing, current, seen, "/deck restore lists its versions")
    packed = Packed(
        wanted.name, wanted.text, wanted.cards, wanted.version.digest, await shelf.body(space, wanted)
    )
    _, changes = await in_worker(request, deck_jobs.compare, await shelf.body(space, listing), packed.body)
    note = " ".join([f"Version {number} restored.", *changes])
    saved = await deck_work.save(request, packed, note, current.number)
    await request.whisper(change_preview.restored(saved, number, changes))


async def offer_deletion(request: Request, listing: Listing) -> None:
    await require_right(request)
    _own(listing, "cannot be deleted")
    await request.whisper(change_preview.confirm_deletion(listing))


async def delete(request: Request, listing: Listing, seen: str) -> None:
    await require_right(request)
    shelf, space = request.services.shelf, request.place.space
    _require_seen(listing, _own(listing, "cannot be deleted"), seen, "Run /deck delete again if it should go")
    copy = await in_worker(request, deck_jobs.export, await shelf.body(space, listing), "toml")
    if await shelf.named(space, listing.name) != listing:
        raise Refusal("superseded", f"{listing.name} was changed or deleted just now. See /deck list.")
    await shelf.delete(space, listing.name)
    await deck_work.follow_default(request, listing.name)
    await request.whisper(change_preview.deleted(listing, copy, await shelf.named(space, listing.name)))


def _own(listing: Listing, otherwise: str) -> Version:
    if listing.version is None:
        raise Refusal("built_in", f"{listing.name} is built in, and {otherwise}.")
    return listing.version


def _require_seen(listing: Listing, current: Version, seen: str | None, way_out: str) -> None:
    if seen is not None and seen != stamp(current.digest):
        raise Refusal("superseded", f"{listing.name} has changed since then, so nothing was done. {way_out}.")
