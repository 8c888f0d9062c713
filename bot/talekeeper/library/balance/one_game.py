"""One game on autopilot, through the same referee as a real table."""

from dataclasses import dataclass, field
from typing import Literal

from talekeeper.engine import chance, referee
from talekeeper.engine.autopilot import Policy, Schemer
from talekeeper.engine.events import Befell, Event, RoundClosed, RoundOpened, Stood
from talekeeper.engine.game import Game
from talekeeper.engine.moves import Actor, Join, SetRules, Start, TakeRival
from talekeeper.engine.names import fold
from talekeeper.engine.plot.cards import Deck
from talekeeper.engine.plot.effects import Setbacks
from talekeeper.engine.sheets import Sheet, stock_sheets
from talekeeper.library.balance.story_counts import StoryCounts, count_story

MAX_ROUNDS = 60  # For a Goal with no round limit of its own.
MAX_MOVES_A_ROUND = 400  # Free actions can be written so that they feed each other for ever.

Outcome = Literal["won", "rounds", "setbacks", "card", "death", "unfinished"]


@dataclass(slots=True)
class GameSummary:
    outcome: Outcome = "unfinished"
    rounds: int = 0
    setbacks: int = 0  # The most at the end of any round, which is when they are judged.
    hurt_by: set[str] = field(default_factory=set)  # Cards left standing, and any that ended the game.
    story: StoryCounts = field(default_factory=StoryCounts)


def candidates(deck: Deck, size: int) -> list[Sheet]:
    """The ready-made Characters, with stock ones if there are too few for the party."""
    own = list(deck.characters)
    if len(own) >= size:
        return own
    taken = {fold(sheet.name) for sheet in own}
    stock = stock_sheets(deck.aspects, max(size, len(deck.aspects)) + len(own))
    return own + [one for one in stock if fold(one.name) not in taken][: max(size, len(deck.aspects))]


def draw_party(deck: Deck, size: int, seed: str) -> list[Sheet]:
    sheets = candidates(deck, size)
    order = chance.shuffled(seed, "party", list(range(len(sheets))))
    order.sort(key=lambda at: at >= len(deck.characters))
    return [sheets[at] for at in order[:size]]


def seat_party(deck: Deck, goal: str | None, party: list[Sheet], seed: str, *, rival: bool = False) -> Game:
    """A story in its lobby, with one player for each Character."""
    players = [Actor(number, f"Player {number}") for number in range(1, len(party) + 1)]
    game = referee.new_game(seed, deck, players[0])
    referee.play_in_place(game, players[0], Start("Playtest", goal))
    if any(sheet.is_legendary for sheet in party):
        referee.play_in_place(game, players[0], SetRules(legendary=True))
    for player, sheet in zip(players, party, strict=True):
        referee.play_in_place(game, player, Join(sheet))
    if rival:
        referee.play_in_place(game, Actor(len(party) + 1, "Rival"), TakeRival())
    return game


def play_out(game: Game, policy: Policy, schemer: Schemer | None = None) -> GameSummary:
    played, story, plot = GameSummary(), game.story, game.plot
    moves = 0
    events: list[Event] = []
    while story.ending is None and moves < MAX_MOVES_A_ROUND:
        if plot.round > played.rounds:
            if plot.round_limit is None and plot.round > MAX_ROUNDS:
                break
            played.rounds, moves = plot.round, 0
        moves += 1
        scheme = schemer.rival_move(game) if schemer and moves == 1 else None
        if plot.queue and not (scheme or plot.rolls or plot.discarding):
            events += referee.accept_picks(game)
        else:
            events += referee.play_in_place(game, *(scheme or policy.party_move(game)))
    else:
        played.rounds = plot.round
    played.hurt_by = {event.card for event in events if isinstance(event, Stood)}
    played.setbacks = _most_setbacks(events)
    played.story = count_story(game, events)
    if ending := story.ending:
        played.outcome = "rounds" if ending.loss == "hopeless" else ending.loss or "won"
        if ending.card:
            played.hurt_by.add(ending.card)
    return played


def _most_setbacks(events: list[Event]) -> int:
    most = now = 0
    closed = False
    for event in events:
        if isinstance(event, Stood):
            now += event.setback
        elif isinstance(event, Befell) and isinstance(event.effect, Setbacks):
            now += event.effect.amount
        elif isinstance(event, RoundClosed):
            closed = True
        elif isinstance(event, RoundOpened):
            most, closed = max(most, now), False
    return max(most, now) if closed else most
