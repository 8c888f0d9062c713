"""Who should do what this round, when a failure leaves the card for the next Character to try."""

from collections import defaultdict
from dataclasses import dataclass
from operator import itemgetter

from talekeeper.engine.autopilot.step_budget import Effort
from talekeeper.engine.plot.offers import Offer
from talekeeper.engine.state import Character

_FIRST = itemgetter(0)


@dataclass(slots=True)
class Course:
    """One way to use a Character's action. A card is a bit for each success that it takes."""

    card: int  # The bits of the card that it tries, or 0.
    worth: float  # Of success over failure.
    base: float  # Whatever the outcome.
    hit: float = 1
    wealth: int = 0
    slot: int = 0
    approach: int | None = None
    offer: Offer | None = None


@dataclass(slots=True)
class Hand:
    character: Character
    courses: list[Course]
    idle: float  # The worth of Resting or Healing instead.
    rerolls: list[float]  # The price of each in turn, the Exhausting one first.


class Plan:
    """Expectimax over the Characters yet to act, the cards still standing and the Wealth left.

    They act in the order given. Searching every order as well won no more games in simulation.
    """

    def __init__(self, hands: list[Hand], effort: Effort) -> None:
        self._wanted = 0
        for hand in hands:
            for course in hand.courses:
                self._wanted |= course.card
        self._width = self._wanted.bit_length()
        self._turns: list[_Turn] = []
        following: dict[int, float] = defaultdict(float)
        for hand in reversed(hands):
            following = _Turn(hand, following, self._width, effort)
            self._turns.insert(0, following)

    def worth(self, turn: int, cards: int, wealth: int) -> float:
        """What the round is worth from this Character's turn on."""
        return self._turns[turn][self._position(cards, wealth)] if turn < len(self._turns) else 0

    def course(self, turn: int, cards: int, wealth: int) -> Course | None:
        """None is to idle."""
        self.worth(turn, cards, wealth)
        return self._turns[turn].picks[self._position(cards, wealth)]

    def _position(self, cards: int, wealth: int) -> int:
        return wealth << self._width | cards & self._wanted


class _Turn(dict[int, float]):
    """What the round is worth from one Character's turn on, by position. Each is worked out on first use.

    A position is the bits of the cards that stand, with the Wealth left above them.
    """

    __slots__ = ("_effort", "_following", "_hand", "_ranked", "_width", "picks")

    def __init__(self, hand: Hand, following: dict[int, float], width: int, effort: Effort) -> None:
        self._effort = effort
        self._hand, self._ranked, self._following, self._width = hand, _ranked(hand), following, width
        self.picks: dict[int, Course | None] = {}

    def __missing__(self, position: int) -> float:
        self._effort.spend(2)
        following, top, pick = self._following, self._hand.idle, None
        otherwise = following[position]
        for alone, course in self._ranked:
            # A course is never worth more than its whole card, so no later one can do better.
            if alone <= top:
                break
            left = course.card & position
            if not left and course.card:
                continue
            if course.offer:
                taken, after = left, position - left - (course.wealth << self._width)
                if after < 0:
                    continue
            else:
                taken = left & -left
                after = position - taken
            denied = otherwise - following[after]
            if taken != left:  # Part of a joint card is worth only what the others can make of it.
                denied += course.worth
            total = _worth(course, denied, self._hand.rerolls) if denied else alone
            if total > top:
                top, pick = total, course
        self.picks[position] = pick
        worth = self[position] = otherwise + top
        return worth


def _ranked(hand: Hand) -> list[tuple[float, Course]]:
    """The courses that may beat idling, the best first, each with its worth if nobody else wants its card."""
    ranked = []
    for course in hand.courses:
        if (alone := _worth(course, 0, hand.rerolls)) > hand.idle:
            ranked.append((alone, course))
    ranked.sort(key=_FIRST, reverse=True)
    return ranked


def _worth(course: Course, denied: float, rerolls: list[float]) -> float:
    """`denied` is what success takes from those who follow."""
    hit = course.hit
    gain = hit * (course.worth - denied)
    if gain > rerolls[-1] and hit < 1:
        miss = 1 - hit
        return course.base + gain + miss * retrying(gain, miss, rerolls)
    return course.base + gain


def retrying(gain: float, miss: float, rerolls: list[float]) -> float:
    """What a failed roll is still worth to someone who rerolls for as long as it pays.

    `gain` is what one throw brings on average, and `miss` the chance that it fails.
    """
    worth = 0.0
    for price in rerolls:
        worth = gain - price + miss * worth
        if worth < 0.0:
            worth = 0.0
    return worth
