"""Who a diceless result is about: a Character in the story, a saved one, or anyone the story names."""

import re
from contextlib import suppress

from talekeeper.engine.game import Game
from talekeeper.engine.moves import Side
from talekeeper.engine.names import exactly, fold
from talekeeper.engine.refusal import Refusal
from talekeeper.engine.sheets import STANDARD_ASPECTS, Sheet
from talekeeper_cogs.characters import lookup
from talekeeper_cogs.characters.views import default_character
from talekeeper_cogs.core import autocomplete
from talekeeper_cogs.core.autocomplete import Choices
from talekeeper_cogs.core.request import Interaction, Request


async def named(request: Request, game: Game | None, typed: str) -> Side:
    name = " ".join(autocomplete.bare(typed).split())
    if not name:
        raise Refusal("no_name", "Give a name with at least one letter in it.")
    if mention := re.fullmatch(r"<@!?(\d+)>", name):
        return _mentioned(request, game, int(mention[1]))
    if game and (character := exactly(name, {one.name: one for one in game.present})):
        return Side(character.name, character.id)
    saved = await request.services.sheets.search(request.place.space, name)
    saved.sort(key=lambda found: found[0] != request.actor.user)
    sides = (exactly(name, {sheet.name: Side(sheet.name, sheet=sheet, user=user)}) for user, sheet in saved)
    if side := next(filter(None, sides), None):
        return side
    if fold(name) in ("me", "myself", "i"):
        return await doer(request, game, None)
    called = [one for one in game.present if fold(one.name).startswith(f"{fold(name)} ")] if game else []
    if len(called) == 1:
        return Side(called[0].name, called[0].id)
    # A caller who names themselves backs that side, whichever it is.
    return Side(name, user=request.actor.user if fold(name) == fold(request.actor.name) else None)


async def doer(request: Request, game: Game | None, typed: str | None) -> Side:
    """The one named; or the player's Character here, their only saved one, or the player."""
    if typed:
        return await named(request, game, typed)
    if game and (character := default_character(game, game.seat_of(request.actor.user))):
        return Side(character.name, character.id)
    match list((await request.services.sheets.of(request.place.space, request.actor.user)).values()):
        case [sheet]:
            return Side(sheet.name, sheet=sheet, user=request.actor.user)
    return Side(request.actor.name, user=request.actor.user)


def sheet_of(game: Game | None, side: Side) -> Sheet | None:
    return game.character(side.character).sheet if game and side.character else side.sheet


async def aspects(interaction: Interaction, typed: str) -> Choices:
    """As the Character that a half-typed command is about calls them."""
    game, sheet = await lookup.game_here(interaction), None
    with suppress(Refusal):
        sheet = sheet_of(game, await doer(Request.of(interaction), game, interaction.namespace.character))
    labels = sheet.labels if sheet else {}
    known = game.deck.aspects if game else STANDARD_ASPECTS
    return autocomplete.suggest(typed, ((labels.get(one, one), one * (one in labels)) for one in known))


async def own(interaction: Interaction, typed: str) -> Choices:
    request = Request.of(interaction)
    saved = await request.services.sheets.of(request.place.space, request.actor.user)
    playing = [(choice.value, "") for choice in await lookup.movable_characters(interaction, typed)]
    return autocomplete.suggest(typed, [*playing, *((name, "") for name in saved)])


async def anyone(interaction: Interaction, typed: str) -> Choices:
    request = Request.of(interaction)
    saved = await request.services.sheets.search(request.place.space, autocomplete.bare(typed))
    playing = [(choice.value, "") for choice in await lookup.any_characters(interaction, typed)]
    return autocomplete.suggest(typed, [*playing, *((sheet.name, "") for _, sheet in saved)])


def _mentioned(request: Request, game: Game | None, user: int) -> Side:
    seat = game.seat_of(user) if game else None
    if game and (character := default_character(game, seat)):
        return Side(character.name, character.id)
    if game and seat is not None:
        return Side(game.story.players[seat].name, user=user)
    if user == request.actor.user:
        return Side(request.actor.name, user=user)
    raise Refusal("not_seated", "They have not played here yet. Type their name, without the @.")
