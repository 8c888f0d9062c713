"""Games worked out ahead by autopilot. A story's seed fixes its dice, so the bot plays them the same way."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import count, islice

from talekeeper.engine import referee
from talekeeper.engine.autopilot import Sensible
from talekeeper.engine.events import Event
from talekeeper.engine.game import Game
from talekeeper.engine.moves import Act, Actor, Draw, Face, Move
from talekeeper.engine.plot.options import options
from talekeeper.engine.refusal import Refusal
from talekeeper.library.balance.one_game import draw_party, seat_party
from talekeeper.library.builtin import builtin_decks, for_play, playable_keys
from talekeeper.library.stored_form import Playable, pack
from talekeeper_cogs.play.views.face_question import needs_thought

PARTY = TABLES_IN_A_GUILD = 4
_DIFFERENT_GAMES = 48


@dataclass(frozen=True, slots=True)
class Step:
    seat: int
    move: Move
    events: list[Event]
    command: tuple[str, dict[str, str]] | None  # The slash command that makes this very move, if one does.
    face: str = ""  # What the shared Face button carries, if one press of it makes this move.


@dataclass(frozen=True, slots=True)
class Script:
    deck: Playable
    opening: Game
    steps: list[Step]
    past: list[Step]  # Those that led to the opening, and are already in its chronicle.


@cache
def whole_game(number: int) -> Script:
    """From the lobby to the ending. The numbers go through the built-in settings and their Goals."""
    if number >= _DIFFERENT_GAMES:
        return whole_game(number % _DIFFERENT_GAMES)
    settings = [deck for deck in map(_playable, playable_keys()) if deck.deck.goals]
    turn, setting = divmod(number // TABLES_IN_A_GUILD, len(settings))
    deck, goal = settings[setting], turn * TABLES_IN_A_GUILD + number % TABLES_IN_A_GUILD
    game = _lobby(deck, deck.deck.goals[goal % len(deck.deck.goals)].name, f"game {number}")
    return Script(deck, game.copy(), list(_play(game)), [])


@cache
def open_ended(past: int, ahead: int) -> Script:
    """A story with no Goal, `past` moves in."""
    deck = _playable(playable_keys()[0])
    game = _lobby(deck, None, "open-ended")
    steps = _play(game)
    made = list(islice(steps, past))
    return Script(deck, game.copy(), list(islice(steps, ahead)), made)


def whole_games(tables: int, least: int = 0) -> list[Script]:
    """One for each table, of at least so many moves."""
    return list(islice((one for one in map(whole_game, count()) if len(one.steps) >= least), tables))


@cache
def _playable(key: str) -> Playable:
    deck = for_play([builtin_decks()[key]])
    packed = pack(deck)
    return Playable((deck.name,), deck, packed.digest, packed.body)


def _lobby(deck: Playable, goal: str | None, seed: str) -> Game:
    return seat_party(deck.deck, goal, draw_party(deck.deck, PARTY, seed), seed)


def _play(game: Game) -> Iterator[Step]:
    policy = Sensible(game.deck)
    while game.story.ending is None:
        actor, move = policy.party_move(game)
        move, command = _as_typed(game, actor, move)
        face = _face_button(game, actor, move)
        yield Step(game.seat(actor), move, referee.play_in_place(game, actor, move), command, face)


def _face_button(game: Game, actor: Actor, move: Move) -> str:
    if not isinstance(move, Face) or move.approach is not None:
        return ""
    ahead = referee.as_if_acting(game, game.seat(actor))
    for one in options(ahead, ahead.character(move.character)):
        if (
            one.attempt
            and one.preselected
            and one.slot
            and one.slot.id == move.slot
            and not needs_thought(one)
        ):
            return f"{move.slot}:{move.character}={one.attempt.odds}"
    return ""


def _as_typed(game: Game, actor: Actor, move: Move) -> tuple[Move, tuple[str, dict[str, str]] | None]:
    match move:
        case Face() if [slot.card for slot in game.plot.table].count(name := game.slot(move.slot).card) == 1:
            typed, command = replace(move, approach=None), ("face", {"card": name})
        case Act():
            typed, command = replace(move, confirmed=False), (f"act {move.action}", {})
        case Draw():
            typed, command = replace(move, confirmed=False), ("draw", {})
        case _:
            return move, None
    try:
        referee.play(game.copy(), actor, typed)
    except Refusal:  # It must be confirmed, and that takes a button.
        return move, None
    return typed, command
