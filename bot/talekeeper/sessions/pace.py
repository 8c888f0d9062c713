"""A story's clock: the round's deadline, its one reminder, pauses, and who is away.

It is kept beside the game, not in it, so that taking a move back leaves it alone.
"""

from dataclasses import dataclass, field
from typing import Literal

from pydantic import TypeAdapter

from talekeeper.engine.game import Game
from talekeeper.engine.plot.choices import choosers
from talekeeper.engine.plot.options import awaited
from talekeeper.engine.state import Character

SHORTEST, LONGEST = 60, 30 * 86_400
BY_POST = 3600  # A round this long or longer is played by post.
_BREATH = 1  # So that the last player's move is shown before autopilot's.
_REMIND_WITH = 0.25  # The share of the round that is left at the reminder.

Pause = Literal["asked", "xcard", "quiet", "fatal", "unreachable"]
_UNTIL_A_MOVE = ("quiet", "fatal", "unreachable")


@dataclass(frozen=True, slots=True)
class Presence:
    muted: bool = False
    away: bool = False  # Nobody waits for them, or reminds them.
    passes: bool = False  # When they are absent their Characters pass, and autopilot leaves them alone.


@dataclass(slots=True)
class Pacing:
    seconds: int | None = None  # For each round. None is untimed.
    paused: Pause | None = None
    presence: dict[int, Presence] = field(default_factory=dict)  # By seat.
    # Of the current round.
    round: int = 0
    deadline: float | None = None
    reminded: bool = False
    lively: bool = False  # A person has made a move in it.
    watched: bool = False  # Or has revealed it.
    stood_in: bool = False  # Autopilot has had its turn for those who are away.

    def of(self, seat: int | None) -> Presence:
        return Presence() if seat is None else self.presence.get(seat, Presence())

    def restart(self, game: Game, now: float) -> None:
        """Gives the round its whole time, from now."""
        running = self.seconds and game.in_round and not self.paused
        self.deadline = now + self.seconds if self.seconds and running else None
        self.reminded = False

    def follow(self, game: Game, now: float, *, by_person: bool) -> None:
        """After every move."""
        if by_person and self.paused in _UNTIL_A_MOVE:
            self.paused = None
        if game.plot.round != self.round:
            self.round, self.lively, self.watched, self.stood_in = game.plot.round, False, by_person, False
            self.restart(game, now)
            return
        if by_person:
            self.lively, self.watched, self.stood_in = True, True, False
        if self.deadline is None or not game.in_round:
            self.restart(game, now)

    def pause(self, why: Pause) -> None:
        self.paused, self.deadline = why, None

    @property
    def reminder(self) -> float | None:
        if self.deadline is None or self.seconds is None or self.reminded:
            return None
        return self.deadline - self.seconds * _REMIND_WITH

    def only_away_are_left(self, game: Game) -> bool:
        if (
            self.stood_in
            or self.paused
            or not self.watched
            or not any(one.away for one in self.presence.values())
        ):
            return False
        left = holding_up(game)
        return bool(left) and not game.plot.discarding and all(self.of(one.seat).away for one in left)

    def due(self, game: Game, now: float) -> float | None:
        """When the timer must next look at the story."""
        return now + _BREATH if self.only_away_are_left(game) else self.reminder or self.deadline


def holding_up(game: Game) -> list[Character]:
    """Those whom the round is waiting for, to act, or to decide on a roll or a choice."""
    if not game.in_round:
        return []
    rolling = [game.character(roll.character) for roll in game.plot.rolls]
    return list({one.id: one for one in rolling + choosers(game) + awaited(game)}.values())


PACING = TypeAdapter(Pacing)
