"""The one way in: a move goes to its rule, and the story changes or a Refusal is raised."""

from typing import assert_never

from talekeeper.engine import host_moves, inspiration, moves, party
from talekeeper.engine.diceless import milestones, results
from talekeeper.engine.events import Died, Event
from talekeeper.engine.game import Game
from talekeeper.engine.limits import MAX_LEFT_OUT, MAX_OPEN_RESULTS
from talekeeper.engine.moves import Actor, Move
from talekeeper.engine.plot import (
    actions,
    choices,
    dropped_cards,
    effect_queue,
    facing,
    goals,
    hope,
    offers,
    reveal,
    rounds,
    schemes,
)
from talekeeper.engine.plot.cards import Deck
from talekeeper.engine.refusal import Refusal
from talekeeper.engine.state import Player, Story
from talekeeper.engine.when_stuck import oracle, sparks

SITTING_GAP = 6 * 3600

# These accept the table's preselected picks. Giving does, or Wealth could be moved out of an Event's way.
_Action = moves.Face | moves.Act | moves.Use | moves.Give
# These accept whatever their player left open.
_Play = _Action | moves.Draw | moves.Leave | moves.Challenge | moves.Compete | moves.Progress


def new_game(seed: str, deck: Deck, host: Actor, now: float = 0) -> Game:
    """A free-form session. A `Start` move makes it a full story."""
    return Game(Story(seed, [Player(host.user, host.name)], moved_at=now, remembers=True), deck)


def play(game: Game, actor: Actor, move: Move, now: float = 0) -> list[Event]:
    """Makes a move, and returns what happened.

    The move is made on a copy, which `game` adopts only if it succeeds. So a Refusal changes nothing,
    and the Story that `game` held before is never touched.
    """
    trial = game.copy()
    play_in_place(trial, actor, move, now)
    game.adopt(trial)
    return game.events


def intervene(game: Game, move: moves.Drop, now: float = 0) -> list[Event]:
    """Like `play`, for a move that must leave no trace of who made it. It works on an ended story too."""
    trial = game.copy()
    _drop(trial, move, now)
    game.adopt(trial)
    return game.events


def play_in_place(game: Game, actor: Actor, move: Move, now: float = 0) -> list[Event]:
    """Spares a simulation the copy. After a Refusal the game may be half changed: throw it away."""
    story, plot = game.story, game.plot
    if isinstance(move, moves.Drop):
        return _drop(game, move, now)
    if story.ending:
        raise Refusal("ended", "That story has ended. /story start opens a new one.")
    if isinstance(move, moves.SetRules) and len(move.left_out or ()) > MAX_LEFT_OUT:
        raise Refusal("too_many", f"A story leaves out at most {MAX_LEFT_OUT} Tags. Name fewer.")
    game.begin_move()
    seat = game.seat(actor)
    if new_sitting(game, now) and not isinstance(move, moves.Chapter):
        host_moves.open_chapter(game)
    story.moved_at = now
    if (plot.rolls or plot.queue or story.results) and isinstance(move, _Play):
        _move_on(game, seat, picks=isinstance(move, _Action))
        if story.rules.mortal and isinstance(move, _Action):
            _require_survivor(game, move.character)
    if story.ending:  # A failure that was left open lost the Goal, and there is no move left to make.
        if isinstance(move, moves.Draw):
            rounds.confirm_loss(game, move)
    else:
        _apply_rule(game, seat, actor, move)
    return _tidy(game)


def _apply_rule(game: Game, seat: int, actor: Actor, move: moves.PlayersMove) -> None:
    match move:
        case moves.Start():
            host_moves.start(game, seat, move)
        case moves.SetUp():
            host_moves.set_up(game, seat, move)
        case moves.SetRules():
            host_moves.set_rules(game, seat, move)
        case moves.Adjust():
            host_moves.adjust(game, seat, move)
        case moves.Chapter():
            host_moves.chapter(game, seat, move)
        case moves.BeginDiceless():
            milestones.begin(game, seat, move)
        case moves.Reach():
            milestones.reach(game, seat, move)
        case moves.End():
            host_moves.end(game, seat, move)
        case moves.Join():
            party.join(game, seat, move)
        case moves.Leave():
            party.leave(game, seat, move)
        case moves.TakeRival():
            schemes.take_seat(game, seat, move)
        case moves.LeaveRival():
            schemes.leave_seat(game, seat, move)
        case moves.Scheme():
            schemes.play(game, seat, move)
        case moves.Lend():
            party.lend(game, seat, move)
        case moves.Draw():
            rounds.draw(game, seat, move)
        case moves.Volunteer():
            rounds.volunteer(game, seat, move)
        case moves.Skip():
            rounds.skip(game, seat, move)
        case moves.Discard():
            reveal.discard(game, seat, move)
        case moves.Face():
            facing.face(game, seat, move)
        case moves.Reroll():
            facing.reroll(game, seat, move)
        case moves.Accept():
            inspiration.accept(game, seat, move)
        case moves.Choose():
            choices.choose(game, seat, move)
        case moves.Concede():
            hope.concede(game, seat, move)
        case moves.Inspire():
            inspiration.inspire(game, seat, move)
        case moves.Act():
            actions.act(game, seat, move)
        case moves.Give():
            actions.give(game, seat, move)
        case moves.Use():
            offers.use(game, seat, move)
        case moves.Challenge():
            results.challenge(game, seat, move)
        case moves.Compete():
            results.compete(game, seat, move)
        case moves.Progress():
            results.progress(game, seat, move)
        case moves.KeepSpark():
            sparks.keep(game, move)
        case moves.AskOracle():
            oracle.ask(game, move)
        case moves.HandOver():
            host_moves.hand_over(game, seat, move, actor)
        case _:
            assert_never(move)


def _drop(game: Game, move: moves.Drop, now: float) -> list[Event]:
    game.begin_move()
    if game.story.ending:
        dropped_cards.drop(game, move)
        return game.events
    if new_sitting(game, now):
        host_moves.open_chapter(game)
    game.story.moved_at = now
    dropped_cards.drop(game, move)
    return _tidy(game)


def new_sitting(game: Game, now: float) -> bool:
    """Whether a free-form session has been idle so long that the next move opens a chapter."""
    return game.story.free_form and now - game.story.moved_at >= SITTING_GAP


def as_if_acting(game: Game, seat: int | None) -> Game:
    """The game as this player's next action would find it, so that the odds shown are the true ones."""
    if not game.plot.queue and not facing.rolls_of(game, seat):
        return game
    ahead = game.copy()
    _move_on(ahead, seat, picks=True)
    return ahead


def accept_picks(game: Game) -> list[Event]:
    """Takes the preselected picks now, as the next action would. A simulation is spared looking ahead."""
    game.begin_move()
    _move_on(game, None, picks=True)
    return _tidy(game)


def _tidy(game: Game) -> list[Event]:
    story = game.story
    if game.bars_cards:
        dropped_cards.sweep(game)
    if story.plot.rolls:
        facing.close_spent(game)
    if story.rules.mortal:
        goals.complete_joint(game)
        facing.close_spent(game)
    if story.plot.choices or len(story.plot.keystones) >= story.plot.needed > 0:
        choices.tidy(game)
    if story.results:
        results.close_spent(game)
        for result in story.results[:-MAX_OPEN_RESULTS]:
            for stake in results.deciding(game, result):
                results.decide(game, result, stake.seat, lapsed=True)
    return game.events


def _move_on(game: Game, seat: int | None, *, picks: bool) -> None:
    story = game.story
    for roll in facing.rolls_of(game, seat):
        facing.fail(game, roll, lapsed=True)
    if seat is not None and story.results:
        results.move_on(game, seat)
    if picks and story.plot.queue:
        effect_queue.run(game, accept=True)


def _require_survivor(game: Game, character: int) -> None:
    for event in game.events:
        if isinstance(event, Died) and event.character == character:
            raise Refusal(
                "would_die",
                f"{event.source} would kill {game.character(character).name} before they could do that. "
                "Your move shows what can still be decided.",
            )
