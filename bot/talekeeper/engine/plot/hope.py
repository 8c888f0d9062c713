"""Whether a Goal can still be won in the rounds that are left, and going to the ending if it cannot."""

from talekeeper.engine import rights
from talekeeper.engine.game import Game
from talekeeper.engine.moves import Concede
from talekeeper.engine.plot import goals, ongoing_rules
from talekeeper.engine.plot.cards import Card, Last, Overcome
from talekeeper.engine.refusal import Refusal
from talekeeper.engine.state import Ending, Slot


def is_hopeless(game: Game) -> bool:
    """Even if every roll succeeded, for the party as it stands."""
    plot, goal = game.plot, game.goal
    if goal is None or plot.round_limit is None or not game.in_round or game.awaits_last_choice:
        return False
    on_table = [slot for slot in plot.table if goals.is_keystone(game, game.card(slot))]
    actions = sum(not (one.acted or one.exhausted) for one in game.party) + len(plot.rolls)
    size, missing = max(len(game.party), len(game.roster)), plot.needed - len(plot.keystones)
    if goal.kind == "streamlined":
        return bool(on_table) and _earliest_win(game, on_table[0], missing, actions, size) > plot.round_limit
    # Until the Tutorial's discard, an Event may yet reveal more.
    this_round = actions if plot.discarding else min(actions, len(on_table))
    rounds_left = plot.round_limit - plot.round
    granted = _to_be_granted(game) if rounds_left or plot.discarding else 0
    return this_round + size * rounds_left + granted < missing


def concede(game: Game, seat: int, move: Concede) -> None:
    rights.require(rights.RUN_ROUND, game, seat)
    if not is_hopeless(game):
        raise Refusal("not_hopeless", "The Goal can still be won. Your move shows what there is to do.")
    game.finish(Ending("defeat", "hopeless"))


def _to_be_granted(game: Game) -> int:
    """A Keystone that is left out takes no action."""
    places, won = game.deck.places(game.plot.goal), game.plot.won
    return sum(
        copy not in won for name in game.barred() & game.deck.keystones for copy in places.get(name, ())
    )


def _earliest_win(game: Game, active: Slot, missing: int, actions: int, size: int) -> int:
    """The round in which the last of a Streamlined Goal's steps could be met."""
    pool, round_ = game.deck.pool(game.plot.goal), game.plot.round
    to_come = (pool[copy] for copy in game.plot.aside[: missing - 1])
    for at, step in enumerate([game.card(active), *to_come]):
        done = 0 if at else active.progress + len(active.successes)
        if game.is_barred(step):
            continue
        if isinstance(step.condition, Last):  # Only whole rounds count.
            round_ += step.condition.count - done - (not at and active.round < round_)
            actions = 0
        elif (wanted := _actions_for(game, step) - done) > actions:
            rounds = -((actions - wanted) // size)
            round_, actions = round_ + rounds, actions + rounds * size - wanted
        else:
            actions -= wanted
    return round_


def _actions_for(game: Game, step: Card) -> int:
    if isinstance(step.condition, Overcome):
        return 0 if game.bars_cards else step.condition.count  # It is granted if too few cards are left.
    return 1 if step.corrupt else ongoing_rules.successes_needed(game, step)
