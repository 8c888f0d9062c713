"""The `random` policy: a table that presses any button. It shows whether a deck's choices matter."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from talekeeper.engine import chance
from talekeeper.engine.autopilot.policy import Policy, Remit
from talekeeper.engine.game import Game
from talekeeper.engine.moves import Face, Move
from talekeeper.engine.plot import reveal
from talekeeper.engine.plot.options import Option, options
from talekeeper.engine.state import Character, OpenChoice, Roll, Slot

T = TypeVar("T")


class RandomPolicy(Policy):
    def __init__(self, seed: str) -> None:
        self._seed = seed
        self._picks = 0

    def discard(self, game: Game) -> Slot:
        return self._any(reveal.fresh(game))

    def second_chance(self, game: Game, roll: Roll, choices: list[Move], remit: Remit) -> Move:
        return self._any(choices)

    def choose(self, game: Game, pending: OpenChoice) -> int:
        return self._any(range(len(game.deck.card[pending.card].choices)))

    def act(self, game: Game, ready: list[Character], remit: Remit) -> tuple[Character, Move] | None:
        waiting = [one for one in ready if not one.acted]
        if not waiting:
            return None
        character = self._any(waiting)
        move = self._any([one for one in options(game, character) if _is_allowed(game, one, remit)]).move
        return character, move if isinstance(move, Face) else replace(move, confirmed=True)

    def _any(self, things: Sequence[T]) -> T:
        self._picks += 1
        return things[chance.pick(self._seed, f"autopilot/{self._picks}", len(things))]


def _is_allowed(game: Game, option: Option, remit: Remit) -> bool:
    actor = game.character(option.move.character)
    if option.offer:
        return remit.allows_offer(game, option.offer, actor)
    return option.slot is None or (option.preselected and remit.allows_facing(game, option.slot, actor))
