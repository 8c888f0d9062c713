"""Plays a deck many times, and adds the games up."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from time import monotonic

from talekeeper.engine.autopilot import PolicyName, Schemer, policy_named
from talekeeper.engine.names import closest, fold, listed
from talekeeper.engine.plot.attempts import attempts
from talekeeper.engine.plot.cards import Deck
from talekeeper.engine.refusal import Refusal
from talekeeper.engine.state import MAX_CHARACTERS
from talekeeper.library.balance.one_game import GameSummary, candidates, draw_party, play_out, seat_party
from talekeeper.library.balance.report import ChoiceResult, Deadly, GoalNotes, GoalResult, Report, wilson
from talekeeper.library.balance.story_counts import StoryCounts, mean_story

PARTIES = (1, 2, 3, 4, 5, 6)
GAMES = 200
_DEADLIEST = 5


@dataclass(frozen=True, slots=True)
class Playtest:
    """A checked request. Make one with `playtest`."""

    deck: Deck
    goals: tuple[str, ...]
    parties: tuple[int, ...]
    games: int  # For each Goal and size of party.
    seed: int
    policy: PolicyName
    rival: bool = False

    @property
    def total(self) -> int:
        return len(self.goals) * len(self.parties) * self.games


@dataclass(slots=True)
class _Tally:
    outcomes: Counter[str] = field(default_factory=Counter)
    rounds: list[int] = field(default_factory=list)
    blamed: Counter[str] = field(default_factory=Counter)
    stories: list[StoryCounts] = field(default_factory=list)

    def add(self, played: GameSummary) -> None:
        self.outcomes[played.outcome] += 1
        self.rounds.append(played.rounds)
        self.stories.append(played.story)
        if played.outcome != "won":
            self.blamed.update(played.hurt_by)

    @property
    def lost(self) -> int:
        return len(self.rounds) - self.outcomes["won"]


def playtest(
    deck: Deck,
    *,
    goal: str | None = None,
    parties: Sequence[int] = PARTIES,
    games: int = GAMES,
    seed: int = 0,
    policy: PolicyName = "sensible",
    rival: bool = False,
) -> Playtest:
    """`deck` is already mixed for play. Raises a Refusal if it cannot be played as asked."""
    if not deck.goals:
        raise Refusal(
            "no_goal",
            f"{deck.name} has no Goal, so it plays open-ended and there is no win rate to measure. "
            "Add a Goal, or mark some cards as Keystones.",
        )
    if not parties or not all(1 <= size <= MAX_CHARACTERS for size in parties):
        raise Refusal("out_of_range", f"A party has from 1 to {MAX_CHARACTERS} Characters.")
    if games < 1:
        raise Refusal("out_of_range", "Play at least 1 game.")
    if rival and not any(card.kind == "scheme" for card in deck.cards):
        raise Refusal("no_schemes", f"{deck.name} has no schemes for a Rival. Add some, or play without one.")
    goals = tuple(deck.goal) if goal is None else (_goal_named(deck, goal),)
    return Playtest(deck, goals, tuple(sorted(set(parties))), games, seed, policy, rival)


def simulate(
    test: Playtest, *, seconds: float | None = None, on_game: Callable[[], None] | None = None
) -> Report:
    """The same playtest gives the same report, unless `seconds` cuts it short."""
    deck, started = test.deck, monotonic()
    tallies = {(goal, size): _Tally() for goal in test.goals for size in test.parties}
    policy, cut_short = policy_named(test.policy, deck), False
    schemer = Schemer(deck) if test.rival else None
    # A game of each in turn, so that running out of time leaves every result equally sure.
    for number in range(test.games):
        if number and seconds is not None and monotonic() - started >= seconds:
            cut_short = True
            break
        for (goal, size), tally in tallies.items():
            # Each game has its own seed, so a result does not depend on what else was asked for.
            seed = f"{test.seed}/{size}/{number}"
            if test.policy == "random":
                policy = policy_named(test.policy, deck, f"{seed}/picks")
            game = seat_party(deck, goal, draw_party(deck, size, seed), seed, rival=test.rival)
            tally.add(play_out(game, policy, schemer))
            if on_game:
                on_game()
    results = tuple(_result(goal, size, tally) for (goal, size), tally in tallies.items())
    notes = tuple(
        GoalNotes(
            goal,
            _deadliest([tallies[goal, size] for size in test.parties]),
            unbeatable(deck, goal, max(test.parties)),
        )
        for goal in test.goals
    )
    choices = tuple(_choices(deck, tallies.values()))
    return Report(deck.name, test.policy, test.seed, results, notes, cut_short, test.rival, choices)


def unbeatable(deck: Deck, goal: str, size: int) -> tuple[str, ...]:
    """Cards that take no bribe, and that no Character on offer can beat on the dice as they start out."""
    cards = {card.name: card for card in deck.pool(goal) if card.challenge and not card.corrupt}
    for sheet in candidates(deck, size):
        game = seat_party(deck, goal, [sheet], seed="")
        cards = {
            name: card
            for name, card in cards.items()
            if not any(attempt.chance for attempt in attempts(game, game.party[0], card))
        }
    return tuple(cards)


def _goal_named(deck: Deck, name: str) -> str:
    for goal in deck.goal:
        if fold(goal) == fold(name):
            return goal
    close = closest(name, deck.goal)
    hint = f"Did you mean {close}?" if close else f"Pick {listed(list(deck.goal)[:10], 'or')}."
    raise Refusal("no_goal", f"{deck.name} has no Goal called “{name[:60]}”. {hint}")


def _result(goal: str, size: int, tally: _Tally) -> GoalResult:
    rounds, wins = sorted(tally.rounds), tally.outcomes["won"]
    games = len(rounds)
    return GoalResult(
        goal=goal,
        party=size,
        games=games,
        wins=wins,
        win_rate=wins / games,
        interval=wilson(wins, games),
        mean_rounds=round(sum(rounds) / games, 2),
        usual_rounds=(rounds[games // 10], rounds[-1 - games // 10]),
        losses={how: count for how, count in tally.outcomes.most_common() if how != "won"},
        deadliest=_deadliest([tally]),
        story=mean_story(tally.stories),
    )


def _choices(deck: Deck, tallies: Iterable[_Tally]) -> Iterator[ChoiceResult]:
    taken = Counter(one for tally in tallies for story in tally.stories for one in story.chosen)
    for card in deck.cards:
        times = {one.name: taken[card.name, one.name] for one in card.choices}
        if plays := sum(times.values()):
            yield ChoiceResult(card.name, plays, {name: round(n / plays, 4) for name, n in times.items()})


def _deadliest(tallies: list[_Tally]) -> tuple[Deadly, ...]:
    lost = sum(tally.lost for tally in tallies)
    blamed = sum((tally.blamed for tally in tallies), Counter[str]())
    worst = sorted(blamed, key=lambda card: (-blamed[card], card))[:_DEADLIEST]
    return tuple(Deadly(card, round(blamed[card] / lost, 4)) for card in worst)
