"""Spending or keeping Inspiration, which serves both games."""

from talekeeper.engine import rights
from talekeeper.engine.diceless import results
from talekeeper.engine.game import Game
from talekeeper.engine.moves import Accept, Inspire
from talekeeper.engine.plot import facing
from talekeeper.engine.refusal import Refusal
from talekeeper.engine.state import Result, Roll, Stake


def open_to(game: Game, seat: int | None) -> list[Roll | Result]:
    """What the player has yet to decide on, oldest first."""
    mine = [
        result
        for result in game.story.results
        if any(stake.seat == seat for stake in results.deciding(game, result))
    ]
    found: list[Roll | Result] = [*facing.rolls_of(game, seat), *mine]
    return sorted(found, key=lambda one: one.id)


def inspire(game: Game, seat: int, move: Inspire) -> None:
    player = game.story.players[seat]
    if not player.inspiration:
        raise Refusal(
            "no_inspiration",
            "You have no Inspiration. It comes back with a new chapter, or when a result of yours is "
            "exactly 0.",
        )
    if move.id is not None:
        target = _find(game, move.id)
    elif mine := open_to(game, seat):
        target = mine[-1]
    else:
        raise Refusal(
            "nothing_open",
            "You have no open result that one point would change, so you keep your Inspiration. Spend it "
            "right after a result that is one short.",
        )
    if isinstance(target, Roll):
        _inspire_roll(game, seat, target, move.direction)
        return
    stake = _stake(target, seat)
    direction = move.direction or stake.helps
    if direction not in results.directions(target):
        raise Refusal(
            "no_change",
            f"{direction:+} would not change that outcome, so you keep your Inspiration. To change it, "
            f"spend with direction {-direction:+}.",
        )
    player.inspiration = False
    results.decide(game, target, seat, direction)


def accept(game: Game, seat: int, move: Accept) -> None:
    target = _find(game, move.id)
    if isinstance(target, Roll):
        rights.controlled(game, seat, target.character)
        facing.fail(game, target)
    else:
        _stake(target, seat)
        results.decide(game, target, seat)


def _find(game: Game, id_: int) -> Roll | Result:
    found = facing.open_roll(game, id_) or next((one for one in game.story.results if one.id == id_), None)
    if found is None:
        raise Refusal("stale", "That result is settled, and can no longer be changed.")
    return found


def _stake(result: Result, seat: int) -> Stake:
    stake = next((stake for stake in result.stakes if stake.seat == seat), None)
    if stake is None:
        raise Refusal("no_part", "Only a player who takes part in that result can decide on it.")
    if stake.decided:
        raise Refusal("stale", "You have already decided on that result.")
    return stake


def _inspire_roll(game: Game, seat: int, roll: Roll, direction: int | None) -> None:
    character = game.character(roll.character)
    if character.seat != seat:
        raise Refusal("no_part", f"Only the player of {character.name} can spend Inspiration on that roll.")
    if not game.story.rules.inspiration_on_dice:
        raise Refusal("rule_off", "In this story Inspiration does not work on dice. Reroll or Accept.")
    if direction == -1 or not facing.can_inspire(game, roll):
        raise Refusal(
            "no_change",
            "Inspiration adds 1 to a roll that missed by one. It would not change this one, so you keep it.",
        )
    facing.inspire(game, roll)
