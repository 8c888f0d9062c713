"""From what a player types to the thing they mean, and the suggestions that help them type it."""

from collections.abc import Iterable

from discord import app_commands

from talekeeper.engine import rights
from talekeeper.engine.game import Game
from talekeeper.engine.limits import MAX_LEFT_OUT
from talekeeper.engine.names import find, fold
from talekeeper.engine.refusal import Refusal
from talekeeper.engine.sheets import STANDARD_ASPECTS
from talekeeper.engine.state import Character
from talekeeper.library.notation import NotationError, Vocabulary
from talekeeper_cogs.ask import Ask, Interaction
from talekeeper_cogs.views.panel import default_character
from talekeeper_cogs.views.text import clip, dotted

Choices = list[app_commands.Choice[str]]
Name = app_commands.Range[str, 1, 100]

_MOST_CHOICES = 25


def bare(typed: str) -> str:
    """Editing a picked suggestion makes Discord send its whole label, note and all."""
    return typed.partition(" · ")[0].strip()


def suggest(typed: str, named: Iterable[tuple[str, str]]) -> Choices:
    """From names with their notes: those that start with what was typed, then those that hold it."""
    wanted = fold(bare(typed))
    notes = dict(reversed(list(named)))
    found = sorted(
        (name for name in reversed(notes) if wanted in fold(name)),
        key=lambda name: not fold(name).startswith(wanted),
    )
    return [
        app_commands.Choice(name=clip(dotted(name, notes[name]), 100), value=name[:100])
        for name in found[:_MOST_CHOICES]
    ]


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


def aspect(game: Game | None, typed: str) -> str:
    try:
        return Vocabulary(game.deck.aspects if game else STANDARD_ASPECTS).aspect(typed.strip())
    except NotationError as error:
        raise Refusal("no_aspect", str(error)) from None


def tags(game: Game, typed: str | None) -> tuple[str, ...] | None:
    """The deck's Tags and those already left out, from a list with commas."""
    if typed is None:
        return None
    known = {tag: tag for card in game.deck.cards for tag in card.tags}
    known |= {tag: tag for tag in game.story.rules.left_out}
    named = list(dict.fromkeys(part for part in typed.split(",") if fold(part) not in ("", "none")))
    if len(named) > MAX_LEFT_OUT:  # Before each is looked up among thousands.
        raise Refusal("too_many", f"A story leaves out at most {MAX_LEFT_OUT} Tags. Name fewer.")
    return tuple(dict.fromkeys(find(part.strip(), known, "Tag in this deck") for part in named))


def tag_lists(game: Game, typed: str) -> Choices:
    """Completes the last Tag of a list."""
    *chosen, last = (part.strip() for part in typed.split(","))
    known = sorted({tag for card in game.deck.cards for tag in card.tags} - set(chosen))
    lists = [", ".join([*chosen, tag]) for tag in known if fold(last) in fold(tag)]
    return suggest("", ((one, "") for one in ["none"] * (not typed) + lists if len(one) <= 100))


async def game_here(interaction: Interaction) -> Game | None:
    ask = Ask.of(interaction)
    session = await ask.services.tables.look(ask.place)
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


async def movable_characters(interaction: Interaction, typed: str) -> Choices:
    """The player's own first, then everyone else's for the host."""
    if (game := await game_here(interaction)) is None:
        return []
    seat = game.seat_of(interaction.user.id)
    return suggest(
        typed, _with_players(game, game.owned(seat) + (game.present if seat == game.story.host else []))
    )


async def aspects(interaction: Interaction, typed: str) -> Choices:
    game = await game_here(interaction)
    return suggest(typed, ((name, "") for name in (game.deck.aspects if game else STANDARD_ASPECTS)))


def _with_players(game: Game, characters: Iterable[Character]) -> list[tuple[str, str]]:
    return [(one.name, game.story.players[one.seat].name) for one in characters]
