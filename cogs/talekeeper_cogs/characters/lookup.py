"""From what a player types to the Character or Aspect that they mean, with suggestions."""

from collections.abc import Iterable

from talekeeper.engine import rights
from talekeeper.engine.game import Game
from talekeeper.engine.names import exactly, find, listed
from talekeeper.engine.refusal import Refusal
from talekeeper.engine.sheets import STANDARD_ASPECTS, Sheet
from talekeeper.engine.state import Character
from talekeeper.library.notation import NotationError, Vocabulary
from talekeeper_cogs.characters.views import default_character
from talekeeper_cogs.core.autocomplete import Choices, bare, suggest
from talekeeper_cogs.core.request import Interaction, Request


def character(game: Game, user: int, typed: str | None) -> Character:
    """The one named, or else the player's own."""
    if typed:
        return find(bare(typed), {one.name: one for one in game.present}, "Character in this story")
    seat = game.seat_of(user)
    if own := default_character(game, seat):
        return own
    if seat is not None:
        rights.require_not_rival(game, seat)
    host = " As host you can also name anyone's, in the character option." if game.host.user == user else ""
    raise Refusal("not_joined", f"You have no Character in this story. Join with /story join.{host}")


def aspect(game: Game | None, typed: str, sheet: Sheet | None) -> str:
    """By the deck's name for it, or that Character's own."""
    known, typed = game.deck.aspects if game else STANDARD_ASPECTS, bare(typed)
    if sheet and (labelled := exactly(typed, {sheet.label(one): one for one in known})):
        return labelled
    try:
        return Vocabulary(known).aspect(typed)
    except NotationError as error:
        raise Refusal("no_aspect", str(error)) from None


async def game_here(interaction: Interaction) -> Game | None:
    request = Request.of(interaction)
    session = await request.services.stories.recent(request.place)
    return session.game if session and session.running else None


def acting(game: Game, interaction: Interaction) -> Character | None:
    """Whose move a half-typed command is about."""
    try:
        return character(game, interaction.user.id, interaction.namespace.character)
    except Refusal:
        return None


async def any_characters(interaction: Interaction, typed: str) -> Choices:
    game = await game_here(interaction)
    return suggest(typed, _with_players(game, game.present)) if game else []


async def characters_and_players(interaction: Interaction, typed: str) -> Choices:
    if (game := await game_here(interaction)) is None:
        return []
    characters = _with_players(game, game.present)
    players = [
        (player, f"plays {listed(one for one, by in characters if by == player)}") for _, player in characters
    ]
    return suggest(typed, characters + players)


async def movable_characters(interaction: Interaction, typed: str) -> Choices:
    """The player's own first, then everyone else's for the host."""
    if (game := await game_here(interaction)) is None:
        return []
    seat = game.seat_of(interaction.user.id)
    return suggest(
        typed, _with_players(game, game.owned(seat) + (game.present if seat == game.story.host else []))
    )


def _with_players(game: Game, characters: Iterable[Character]) -> list[tuple[str, str]]:
    return [(one.name, game.story.players[one.seat].name) for one in characters]
