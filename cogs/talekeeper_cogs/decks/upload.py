"""From a file to a preview, and from the preview's Save button to a version."""

from base64 import b64decode, b64encode
from collections.abc import Sequence
from dataclasses import dataclass, replace
from hashlib import sha256

import discord

from talekeeper.engine.refusal import Refusal
from talekeeper.library import deck_jobs
from talekeeper.library.problems import Column, DeckError, Problem
from talekeeper.library.reader import MAX_BYTES
from talekeeper.library.stored_form import Packed
from talekeeper.sessions.shelf import Listing
from talekeeper_cogs.core.post import Block, note
from talekeeper_cogs.core.request import Request
from talekeeper_cogs.decks import deck_lookup, deck_work, printing
from talekeeper_cogs.decks.deck_work import in_worker, require_right
from talekeeper_cogs.decks.views import change_preview, column_menus
from talekeeper_cogs.decks.views.deck_addresses import stamp

_SLOT = "upload"  # One for each user, so that previews never pile up in the database.
_FILE_SLOT = "upload-file"
_OUT_OF_DATE = "That preview is out of date: only your latest upload waits. Upload the file again."


@dataclass(frozen=True)
class PendingUpload:
    """A previewed upload, and the version that the preview compared it with."""

    deck: Packed
    note: str
    follows: str | None


@dataclass(frozen=True)
class PendingFile:
    """An uploaded file, kept while its preview asks about its columns."""

    base64: str
    filename: str
    name: str | None
    columns: Sequence[Column] = ()

    @property
    def stamp(self) -> str:
        return stamp(sha256(f"{self.name}/{self.filename}/{self.base64}".encode()).hexdigest())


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
    await _read(request, PendingFile(b64encode(data).decode(), file.filename, name), {})


async def choose_column(request: Request) -> None:
    """Reads the file again, with one field taken from the columns that were picked."""
    await require_right(request)
    seen, field = request.argument.split(":")
    file = await request.services.drafts.held(
        request.place.space, request.actor.user, _FILE_SLOT, PendingFile
    )
    if file is None or file.stamp != seen:
        raise Refusal("no_draft", _OUT_OF_DATE)
    chosen = {
        one.heading: field if str(at) in request.values else "" if one.field == field else one.field
        for at, one in enumerate(file.columns)
        if str(at) in request.values or one.field in ("", *column_menus.ASKED)
    }
    await _read(request, file, chosen)


async def _read(request: Request, file: PendingFile, chosen: dict[str, str]) -> None:
    data = b64decode(file.base64)
    try:
        packed, warnings, columns = await in_worker(
            request, deck_jobs.read_upload, data, file.filename, file.name, chosen
        )
    except DeckError as error:
        menus = await _ask(request, file, error.columns)
        await request.whisper(change_preview.unreadable(file.filename, error, menus))
    else:
        await _preview(request, packed, warnings, await _ask(request, file, columns))


async def _ask(request: Request, file: PendingFile, columns: list[Column]) -> list[Block]:
    """The menus about its columns. The file is kept only if there are any."""
    drafts, space, user = request.services.drafts, request.place.space, request.actor.user
    if not columns:
        await drafts.release(space, user, _FILE_SLOT)
        return []
    await drafts.hold(space, user, _FILE_SLOT, replace(file, columns=columns))
    return column_menus.menus(columns, file.stamp)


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
        await _release(request)
    await request.whisper(change_preview.uploaded(saved))


async def cancel(request: Request) -> None:
    """Needs no right: it only forgets the user's own upload."""
    if await _pending(request) is None:
        await _say_what_became_of_it(request)
        return
    await _release(request)
    await request.whisper(note("Cancelled. Nothing was saved."))


async def _preview(
    request: Request,
    packed: Packed,
    warnings: list[Problem],
    menus: Sequence[Block] = (),
    *,
    overtaken: bool = False,
) -> None:
    shelf, space = request.services.shelf, request.place.space
    await shelf.require_room(space, packed.name)
    current = await shelf.named(space, packed.name)
    old = await shelf.body(space, current) if current else None
    if current and old == packed.body:
        await request.whisper(change_preview.unchanged(current, warnings, menus))
        return
    glance, changes = await in_worker(request, deck_jobs.compare, old, packed.body)
    picture = await printing.picture(request, glance.deck.cards, glance.deck)
    pending = PendingUpload(packed, " ".join(["Uploaded.", *changes]), _digest(current))
    await request.services.drafts.hold(space, request.actor.user, _SLOT, pending)
    await request.whisper(
        change_preview.preview(
            glance, picture, current, changes, warnings, stamp(packed.digest), menus, overtaken=overtaken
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
    raise Refusal("no_draft", _OUT_OF_DATE)


async def _release(request: Request) -> None:
    for slot in (_SLOT, _FILE_SLOT):
        await request.services.drafts.release(request.place.space, request.actor.user, slot)


def _digest(listing: Listing | None) -> str | None:
    return listing.version.digest if listing and listing.version else None
