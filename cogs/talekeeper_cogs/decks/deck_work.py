"""The steps that changes to a deck share: the right to make one, slow work, and saving a version."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from talekeeper.engine import rights
from talekeeper.engine.names import fold
from talekeeper.gateway.reach import Barrier
from talekeeper.library.deck_jobs import Edited
from talekeeper.library.stored_form import Packed
from talekeeper.sessions.shelf import Listing
from talekeeper.sessions.workers import Asker
from talekeeper_cogs.core.barriers import barred
from talekeeper_cogs.core.request import Request


async def may_change_decks(request: Request) -> bool:
    return rights.CHANGE_DECKS.allows(await request.server_roles())


async def require_right(request: Request) -> None:
    if request.in_guild and request.place.by_account:
        raise barred(Barrier.ACCOUNT, "this server can have only my built-in decks")
    rights.CHANGE_DECKS.require(await request.server_roles())


T = TypeVar("T")


async def in_worker(request: Request, job: Callable[..., T], *arguments: Any) -> T:
    await request.hold()
    return await request.services.workers.decks.run(
        Asker(request.place.space, request.actor.user), job, *arguments
    )


async def save(request: Request, packed: Packed, note: str, after: int) -> Listing:
    saved = await request.services.shelf.save(request.place.space, packed, note, after)
    await follow_default(request, saved.name)
    return saved


async def save_edit(request: Request, listing: Listing | None, edited: Edited) -> Listing:
    return await save(request, edited.packed, " ".join(edited.changes), listing.number if listing else 0)


async def follow_default(request: Request, name: str) -> None:
    """If this is the default deck, the setting follows it to a new spelling, or goes when it is deleted."""
    guilds, space = request.services.guilds, request.place.space
    if fold((await guilds.settings(space)).deck or "") == fold(name):
        now = await request.services.shelf.named(space, name)
        await guilds.change(space, lambda settings: replace(settings, deck=now.name if now else None))
