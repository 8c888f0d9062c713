"""Who a diceless result is about: a Character in the story, a saved one, a figure, or any other name."""

import re
from contextlib import suppress

from talekeeper.engine.figures import own_figures
from talekeeper.engine.game import Game
from talekeeper.engine.moves import Side
from talekeeper.engine.names import exactly, fold
from talekeeper.engine.refusal import Refusal
from talekeeper.engine.sheets import STANDARD_ASPECTS, Sheet
from talekeeper_cogs.characters import lookup
from talekeeper_cogs.characters.figure_views import role_text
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
    side, figure = next(filter(None, sides), None), own_figures.called(game, name) if game else None
    if side and (figure is None or side.user == request.actor.user):
        return side
    if figure:
        return Side(figure.name)
    if fold(name) in ("me", "myself", "i"):
        return await doer(request, game, None)
    if game and (side := _by_first_name(game, name)):
        return side
    if game:
        own_figures.require_not_dropped(game, name)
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
    cast = await _cast(request)
    return autocomplete.suggest(typed, [*playing, *((name, "") for name in saved), *cast])


async def anyone(interaction: Interaction, typed: str) -> Choices:
    request = Request.of(interaction)
    saved = await request.services.sheets.search(request.place.space, autocomplete.bare(typed))
    playing = [(choice.value, "") for choice in await lookup.any_characters(interaction, typed)]
    cast = await _cast(request)
    return autocomplete.suggest(typed, [*playing, *cast, *((sheet.name, "") for _, sheet in saved)])


async def _cast(request: Request) -> list[tuple[str, str]]:
    """People first, and of those the latest seen. An ended story's cast can still speak in its epilogue."""
    session = await request.services.stories.recent(request.place)
    if session is None or not session.takes_words(request.services.clock()):
        return []
    figures = sorted(own_figures.listed(session.game), key=lambda one: (not one.is_person, -one.seen))
    return [(one.name, role_text(one)) for one in figures]


def _by_first_name(game: Game, name: str) -> Side | None:
    """A Character who alone has it, or failing that a figure."""
    characters = [Side(one.name, one.id) for one in game.present]
    for sides in (characters, [Side(one.name) for one in own_figures.listed(game) if one.is_person]):
        if called := [one for one in sides if fold(one.name).startswith(f"{fold(name)} ")]:
            return called[0] if len(called) == 1 else None
    return None


def _mentioned(request: Request, game: Game | None, user: int) -> Side:
    seat = game.seat_of(user) if game else None
    if game and (character := default_character(game, seat)):
        return Side(character.name, character.id)
    if game and seat is not None:
        return Side(game.story.players[seat].name, user=user)
    if user == request.actor.user:
        return Side(request.actor.name, user=user)
    raise Refusal("not_seated", "They have not played here yet. Type their name, without the @.")
