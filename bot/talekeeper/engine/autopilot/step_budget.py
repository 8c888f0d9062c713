"""Counts a planner's steps, so that no deck can make it hold up every other table."""

from math import inf

from talekeeper.engine.game import Game
from talekeeper.engine.limits import MAX_PLANNING


class Spent(Exception):
    """The round has had all the planning that it may."""


class Effort:
    """Steps, not seconds, so that the same table is always played the same way."""

    __slots__ = ("_round", "left")

    def __init__(self) -> None:
        self.left = inf
        self._round: tuple[str, int] | None = None

    def allow_for(self, game: Game) -> None:
        """Each round has an allowance of its own."""
        if (round_ := (game.story.seed, game.plot.round)) != self._round:
            self._round, self.left = round_, MAX_PLANNING

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise Spent
