"""Challenges, Competitions and Progress at the table, and how long a result stays open."""

from dataclasses import replace

from talekeeper.engine import rights
from talekeeper.engine.diceless import sums
from talekeeper.engine.events import Judged, Progressed
from talekeeper.engine.game import Game
from talekeeper.engine.moves import Challenge, Compete, Progress, Side
from talekeeper.engine.names import LEVEL_NAMES, exactly, fold
from talekeeper.engine.refusal import Refusal
from talekeeper.engine.state import Result, Stake


def challenge(game: Game, seat: int, move: Challenge) -> None:
    character = None if move.side.character is None else rights.controlled(game, seat, move.side.character)
    sheet = character.sheet if character else move.side.sheet
    answer, basis, circumstances = move.answer, move.aspect or "", move.circumstances
    if move.aspect and sheet:
        level = exactly(move.aspect, sheet.aspects) or 0
        basis = f"{LEVEL_NAMES[level]} {sheet.label(move.aspect)}"
        answer = answer or sums.ANSWER_BY_LEVEL[level]
        if character and character.wounds and move.count_wounds:
            circumstances += (sums.Circumstance("Wounds", -sums.ORDINARY, character.wounds),)
    if answer is None:
        raise Refusal("no_answer", f"Could {move.side.name} do it undisturbed and unaided?")
    stakes = (Stake(character.seat if character else seat, 1),)
    sides, start = (move.side.name,), sums.STARTS[answer]
    _open(game, Result(game.new_id(), sides, move.action, start, circumstances, stakes, answer, basis))


def compete(game: Game, seat: int, move: Compete) -> None:
    if fold(move.first.name) == fold(move.second.name):
        raise Refusal("same_side", "A Competition needs two different sides. Name the other one.")
    helps: dict[int, int] = {}
    # A caller who plays neither side is taken to back the first.
    for player, direction in ((_player(game, move.first), 1), (_player(game, move.second), -1), (seat, 1)):
        if player is not None:
            helps.setdefault(player, direction)
    stakes = tuple(Stake(player, direction) for player, direction in helps.items())
    sides = (move.first.name, move.second.name)
    _open(game, Result(game.new_id(), sides, move.over, 0, move.circumstances, stakes))


def progress(game: Game, seat: int, move: Progress) -> None:
    if move.side.character is not None:
        rights.controlled(game, seat, move.side.character)
    value = sums.total(sums.PROGRESS_START, move.circumstances)
    game.events.append(Progressed(move.side.name, move.task, move.duration, move.circumstances, value))


def directions(result: Result) -> list[int]:
    """The spends that would change the outcome."""
    return [nudge for nudge in (1, -1) if result.outcome(nudge) != result.outcome()]


def deciding(game: Game, result: Result) -> list[Stake]:
    """The players for whom the result is open."""
    if game.story.ending or not directions(result):
        return []
    return [one for one in result.stakes if not one.decided and game.story.players[one.seat].inspiration]


def decide(game: Game, result: Result, seat: int, spent: int = 0, *, lapsed: bool = False) -> None:
    """Records that a player spent their Inspiration on a result, or let it stand."""
    result.stakes = tuple(
        replace(one, spent=spent, decided=True) if one.seat == seat else one for one in result.stakes
    )
    if not deciding(game, result):
        _close(game, result, lapsed=lapsed)
    elif not lapsed:
        game.events.append(Judged(replace(result), open=True))


def move_on(game: Game, seat: int) -> None:
    """A player's next move lets their open results stand."""
    for result in list(game.story.results):
        if any(one.seat == seat and not one.decided for one in result.stakes):
            decide(game, result, seat, lapsed=True)


def close_spent(game: Game) -> None:
    """Closes the results that nobody can change any more."""
    for result in list(game.story.results):
        if not deciding(game, result):
            _close(game, result, lapsed=True)


def close_all(game: Game) -> None:
    for result in list(game.story.results):
        _close(game, result, lapsed=True)


def _player(game: Game, side: Side) -> int | None:
    if side.character is not None:
        return game.character(side.character).seat
    return None if side.user is None else game.seat_of(side.user)


def _open(game: Game, result: Result) -> None:
    game.story.results.append(result)
    if deciding(game, result):
        game.events.append(Judged(replace(result), open=True))
    else:
        _close(game, result, lapsed=False)


def _close(game: Game, result: Result, *, lapsed: bool) -> None:
    story = game.story
    story.results.remove(result)
    # Players name their own circumstances, so under a Goal a staged 0 pays only once a chapter.
    limited = game.plot.goal is not None and not story.in_lobby
    regained = []
    for stake in result.stakes if result.total == 0 else ():
        player = story.players[stake.seat]
        if not (stake.spent or player.inspiration or (limited and player.restored)):
            player.inspiration = True
            player.restored |= limited
            regained.append(stake.seat)
    game.events.append(Judged(result, False, tuple(regained), lapsed))
