"""Who a diceless result is about: a Character in the story, a saved one, or anyone the story names."""

import re

from talekeeper.engine.game import Game
from talekeeper.engine.moves import Side
from talekeeper.engine.names import exactly, fold
from talekeeper.engine.refusal import Refusal
from talekeeper_cogs import naming
from talekeeper_cogs.ask import Ask, Interaction
from talekeeper_cogs.naming import Choices
from talekeeper_cogs.views.panel import default_character


async def named(ask: Ask, game: Game | None, typed: str) -> Side:
    name = " ".join(naming.bare(typed).split())
    if not name:
        raise Refusal("no_name", "Give a name with at least one letter in it.")
    if mention := re.fullmatch(r"<@!?(\d+)>", name):
        return _mentioned(ask, game, int(mention[1]))
    if game and (character := exactly(name, {one.name: one for one in game.present})):
        return Side(character.name, character.id)
    saved = await ask.services.sheets.search(ask.place.space, name)
    saved.sort(key=lambda found: found[0] != ask.actor.user)
    sides = (exactly(name, {sheet.name: Side(sheet.name, sheet=sheet, user=user)}) for user, sheet in saved)
    if side := next(filter(None, sides), None):
        return side
    if fold(name) in ("me", "myself", "i"):
        return await doer(ask, game, None)
    called = [one for one in game.present if fold(one.name).startswith(f"{fold(name)} ")] if game else []
    if len(called) == 1:
        return Side(called[0].name, called[0].id)
    # A caller who names themselves backs that side, whichever it is.
    return Side(name, user=ask.actor.user if fold(name) == fold(ask.actor.name) else None)


async def doer(ask: Ask, game: Game | None, typed: str | None) -> Side:
    """The one named; or the player's Character here, their only saved one, or the player."""
    if typed:
        return await named(ask, game, typed)
    if game and (character := default_character(game, game.seat_of(ask.actor.user))):
        return Side(character.name, character.id)
    match list((await ask.services.sheets.of(ask.place.space, ask.actor.user)).values()):
        case [sheet]:
            return Side(sheet.name, sheet=sheet, user=ask.actor.user)
    return Side(ask.actor.name, user=ask.actor.user)


async def own(interaction: Interaction, typed: str) -> Choices:
    ask = Ask.of(interaction)
    saved = await ask.services.sheets.of(ask.place.space, ask.actor.user)
    playing = [(choice.value, "") for choice in await naming.movable_characters(interaction, typed)]
    return naming.suggest(typed, [*playing, *((name, "") for name in saved)])


async def anyone(interaction: Interaction, typed: str) -> Choices:
    ask = Ask.of(interaction)
    saved = await ask.services.sheets.search(ask.place.space, naming.bare(typed))
    playing = [(choice.value, "") for choice in await naming.any_characters(interaction, typed)]
    return naming.suggest(typed, [*playing, *((sheet.name, "") for _, sheet in saved)])


def _mentioned(ask: Ask, game: Game | None, user: int) -> Side:
    seat = game.seat_of(user) if game else None
    if game and (character := default_character(game, seat)):
        return Side(character.name, character.id)
    if game and seat is not None:
        return Side(game.story.players[seat].name, user=user)
    if user == ask.actor.user:
        return Side(ask.actor.name, user=user)
    raise Refusal("not_seated", "They have not played here yet. Type their name, without the @.")
