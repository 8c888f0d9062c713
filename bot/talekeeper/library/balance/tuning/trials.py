"""Games that go on past their limits, so that each one also says how other limits would have ended it."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import accumulate
from time import monotonic

from talekeeper.engine.autopilot.policy import PolicyMove
from talekeeper.engine.autopilot.sensible_policy import Sensible
from talekeeper.engine.game import Game
from talekeeper.engine.moves import Draw
from talekeeper.engine.plot.cards import Deck, for_party
from talekeeper.engine.refusal import Refusal
from talekeeper.library.balance.one_game import GameSummary, draw_party, play_out, seat_party
from talekeeper.library.balance.tuning.goal_limits import ROUNDS, SETBACKS, GoalLimits, with_limits

OUT_OF_TIME = "too_slow"  # The same refusal as when a worker is stopped.


@dataclass(slots=True)
class Trial:
    """Games of one Goal and size of party, under one pair of limits."""

    limits: GoalLimits
    overtime: bool
    spread: float  # The share of the rounds by which enough Keystones have come up, or 0 if they are drawn.
    games: int = 0
    finishes: Counter[tuple[int, int]] = field(default_factory=Counter)  # Wins, by rounds and Setbacks.
    outcomes: Counter[str] = field(default_factory=Counter)
    hurt_by: Counter[str] = field(default_factory=Counter)  # The lost games that each card had a hand in.

    def add(self, played: GameSummary) -> None:
        self.games += 1
        self.outcomes[played.outcome] += 1
        if played.outcome == "won":
            self.finishes[played.rounds, played.setbacks] += 1
        else:
            self.hurt_by.update(played.hurt_by)

    @property
    def win_rate(self) -> float:
        """Under its own limits, so a win in overtime is a loss."""
        if not self.overtime:
            return self.outcomes["won"] / self.games
        rounds, setbacks = self.limits
        wins = (
            count
            for (took, suffered), count in self.finishes.items()
            if took <= (rounds or took) and (setbacks is None or suffered < setbacks)
        )
        return sum(wins) / self.games

    def win_rates(self, rounds: int) -> list[float]:
        """What so many rounds would have given, indexed by the limit on Setbacks."""
        wins = [0] * SETBACKS.stop
        for (took, suffered), count in self.finishes.items():
            would_take: float = took
            if self.spread and (had := self.limits.rounds):
                # Spread Keystones come later when there are more rounds, and Setbacks mount meanwhile.
                would_take += min(took / had, self.spread) * (rounds - had)
            survivable = round(suffered * would_take / took) + 1
            if round(would_take) <= rounds and survivable < len(wins):
                wins[survivable] += count
        return [total / self.games for total in accumulate(wins)]


class Simulator:
    """Plays one Goal with one size of party. `deck` is mixed for play."""

    def __init__(self, deck: Deck, goal: str, size: int, seconds: float) -> None:
        self.goal, self.size = deck.goal[goal], size
        self._deck, self._deadline = deck, monotonic() + seconds
        self._policy = _Overtime(deck)

    def trial(self, limits: GoalLimits, *, overtime: bool) -> Trial:
        copies = sum(card.keystone and not card.aside for card in self._deck.pool(self.goal.name))
        needed = for_party(self.goal.keystones, self.size) or copies
        return Trial(limits, overtime, min(1, needed / copies) if self.goal.spread else 0)

    def play(self, trial: Trial, games: int, seeds: str) -> Trial:
        """Adds games to the trial. Trials with different `seeds` share no game."""
        deck = with_limits(self._deck, self.goal.name, {self.size: trial.limits})
        self._policy.limits = trial.limits if trial.overtime else None
        for _ in range(games):
            if monotonic() >= self._deadline:
                raise Refusal(OUT_OF_TIME, "Tuning took too long.")
            seed = f"tune/{seeds}/{self.size}/{trial.games}"
            game = seat_party(deck, self.goal.name, draw_party(deck, self.size, seed), seed)
            trial.add(play_out(game, self._policy))
        return trial


class _Overtime(Sensible):
    """Plays as hard as `limits` demand, but lifts them whenever the referee is about to judge a round."""

    limits: GoalLimits | None = None

    def party_move(self, game: Game) -> PolicyMove:
        plot = game.plot
        if self.limits is None or not plot.round:
            return super().party_move(game)
        rounds, setbacks = self.limits
        # Once past a limit, it plays as if there were just a little more room.
        if rounds:
            plot.round_limit = rounds if plot.round <= rounds else plot.round + 1
        if setbacks:
            plot.setback_limit = max(setbacks, plot.setbacks + 1)
        turn = super().party_move(game)
        if isinstance(turn.move, Draw):
            plot.round_limit = rounds and max(rounds, ROUNDS[-1])
            plot.setback_limit = setbacks and max(setbacks, SETBACKS[-1])
        return turn
