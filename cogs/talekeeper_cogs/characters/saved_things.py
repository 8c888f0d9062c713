"""Finding what a player has saved, here or in another server, with suggestions."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from talekeeper.engine.figures.saved_cast import SavedCast
from talekeeper.engine.names import counted, find
from talekeeper.engine.refusal import Refusal
from talekeeper.engine.sheets import Sheet
from talekeeper.sessions.saved_casts import Kept
from talekeeper_cogs.core.autocomplete import Choices, bare, suggest
from talekeeper_cogs.core.request import Interaction, Request
from talekeeper_cogs.core.text import clip

T = TypeVar("T", Sheet, SavedCast)


@dataclass(frozen=True)
class Elsewhere(Generic[T]):
    thing: T
    space: int
    where: str


async def casts(interaction: Interaction, typed: str) -> Choices:
    request = Request.of(interaction)
    saved = await request.services.casts.of(request.place.space, request.actor.user)
    return suggest(typed, ((name, counted(len(one.figures), "figure")) for name, one in saved.items()))


async def cast_named(request: Request, typed: str) -> Kept:
    return await request.services.casts.named(request.place.space, request.actor.user, bare(typed))


def elsewhere(request: Request, saved: Iterable[tuple[int, T]]) -> dict[str, Elsewhere[T]]:
    """The user's own things in other spaces, by name. Namesakes that differ are numbered."""
    found: dict[str, Elsewhere[T]] = {}
    for space, thing in saved:
        namesakes = [one.thing for one in found.values() if one.thing.name == thing.name]
        if space != request.place.space and thing not in namesakes:
            name = f"{thing.name} ({len(namesakes) + 1})" if namesakes else thing.name
            found[name] = Elsewhere(thing, space, _where(request, space))
    return found


def suggest_from(typed: str, found: Mapping[str, Elsewhere[T]]) -> Choices:
    return suggest(typed, ((name, f"from {one.where}") for name, one in found.items()))


def one_from(typed: str, found: Mapping[str, Elsewhere[T]], what: str) -> Elsewhere[T]:
    if not found:
        raise Refusal("not_found", f"You have no {what} saved in another server or in direct messages.")
    return find(bare(typed), found, f"{what} of yours elsewhere")


def _where(request: Request, space: int) -> str:
    if space == request.actor.user:
        return "your direct messages"
    guild = request.bot.get_guild(abs(space))
    return clip(guild.name, 40) if guild else "another server or chat"
