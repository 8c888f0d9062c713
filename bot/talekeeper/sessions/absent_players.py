"""Autopilot's moves for absent players. It never makes one that loses the game."""

from collections.abc import Collection

from talekeeper.engine.autopilot import Sensible
from talekeeper.engine.game import Game
from talekeeper.engine.moves import Accept, Act, Actor, Choose, Discard, Draw, Move
from talekeeper.engine.plot import choices, mortality, rounds, schemes
from talekeeper.engine.plot.effects import LoseGoal
from talekeeper.engine.plot.options import yet_to_act
from talekeeper.engine.refusal import Refusal
from talekeeper.sessions.change import Change
from talekeeper.sessions.pace import holding_up

_MOST_MOVES = 200  # Far more than a round can take. It bounds the work if a deck allows a loop.


def end_round(change: Change) -> bool:
    """Plays for everyone who has not, and reveals the next round. False if people must decide."""
    game, round_ = change.game, change.game.plot.round
    if game.plot.discarding:
        _make(change, game.story.host, Discard(Sensible(game.deck).discard(game).id))
    play_for(change, range(len(game.story.players)))
    game = change.game
    if game.story.ending:
        return True
    if holding_up(game) or _could_be_struck_down(game):
        return False
    return _make(change, game.story.host, Draw(round_))


def play_for(change: Change, seats: Collection[int]) -> None:
    for roll in list(change.game.plot.rolls):
        if (seat := change.game.character(roll.character).seat) in seats:
            _make(change, seat, Accept(roll.id))
    for pending in list(change.game.plot.choices):
        if (seat := change.game.character(pending.character).seat) in seats:
            _make(change, seat, Choose(pending.id, choices.preferred(change.game, pending)))
    for one in yet_to_act(change.game):
        if one.seat in seats and change.pacing.of(one.seat).passes:
            _make(change, one.seat, Act(one.id, "pass"))
    absent = [one.id for one in yet_to_act(change.game) if one.seat in seats]
    policy = Sensible(change.game.deck)
    for _ in range(_MOST_MOVES):
        turn = policy.character_move(change.game, absent) if absent else None
        if turn is None or not _make(change, change.game.seat_of(turn.actor.user) or 0, turn.move):
            return


def _could_be_struck_down(game: Game) -> bool:
    """Asked of every scheme in the deck, so that a pause says nothing of which one is face down."""
    if schemes.face_down(game) is None:
        return False
    ahead = rounds.forecast(game)
    return ahead.in_round and any(
        LoseGoal() in card.effect or mortality.could_kill(ahead, card.effect, ahead.party[0])
        for card in game.deck.cards
        if card.kind == "scheme" and card.goal in (None, game.plot.goal)
    )


def _make(change: Change, seat: int, move: Move) -> bool:
    player = change.game.story.players[seat]
    try:
        change.play(Actor(player.user, player.name), move, autopilot=True)
    except Refusal:
        return False
    return True
