"""Setting a Goal up, earning its Keystones, and winning or losing it."""

from math import ceil

from talekeeper.engine import chance
from talekeeper.engine.events import (
    ActOpened,
    Advanced,
    Completed,
    GoalDiscovered,
    KeystoneActivated,
    KeystoneEarned,
    LimitsChanged,
)
from talekeeper.engine.figures import casting
from talekeeper.engine.figures.roles import CULPRIT
from talekeeper.engine.game import Game
from talekeeper.engine.plot import allies, choices, effect_queue, ongoing_rules, pile
from talekeeper.engine.plot.cards import Card, Last, Overcome, for_party
from talekeeper.engine.plot.effects import Clause
from talekeeper.engine.state import Character, Cleared, Ending, Fit, Keystone, Slot

_ROUNDS_PER_KEYSTONE = 3  # How far to spread Keystones when a Goal has no round limit.


def secret_goal(game: Game) -> str:
    goals = [goal for goal in game.deck.goals if not goal.short] or list(game.deck.goals)
    return goals[chance.pick(game.story.seed, "goal", len(goals))].name


def is_keystone(game: Game, card: Card) -> bool:
    """A Keystone mark counts under a Random Goal, but under a Streamlined or a typed one only on its own."""
    goal = game.goal if card.keystone else None
    return goal is not None and (
        card.goal == goal.name or (goal.kind == "random" and not game.story.own_goal)
    )


def stays(game: Game, card: Card) -> bool:
    if card.stays or card.kind == "rival":
        return True
    goal = game.goal if card.keystone else None
    return goal is not None and (goal.stay or goal.kind == "streamlined") and is_keystone(game, card)


def set_up(game: Game) -> None:
    plot, goal = game.plot, game.goal
    pool = game.deck.pool(plot.goal)
    plot.aside = [copy for copy, card in enumerate(pool) if card.aside or card.kind == "scheme"]
    if goal or not (game.story.free_form or game.story.own_goal):  # Without dice, no villain is imposed.
        casting.bind(game)
    if goal is None:
        return
    casting.introduce(game, goal.text, opening=True)
    marked = [copy for copy, card in enumerate(pool) if card.keystone and not card.aside]
    keystones = [copy for copy in marked if is_keystone(game, pool[copy])]
    streamlined = goal.kind == "streamlined"
    plot.needed = (None if streamlined else for_party(goal.keystones, len(game.party))) or len(keystones)
    plot.resolve = (plot.needed + 1) // 2
    for character in game.party:
        character.resolve = plot.resolve
    set_limits(game)
    if streamlined:
        plot.aside = keystones + plot.aside
    elif own := game.story.own_goal:
        places = game.deck.places(goal.name)
        plot.due = [(due, places[card.name][0]) for due, card in zip(own.due_rounds, own.cards, strict=True)]
    elif goal.spread:
        pile.spread(game, keystones, plot.round_limit or _ROUNDS_PER_KEYSTONE * len(keystones))
    _go_on(game)


def current_act(game: Game) -> ActOpened | None:
    """The last Act to open, for the board."""
    if not game.plot.acts:
        return None
    acts = game.deck.acts_of(game.plot.goal)
    act = acts[game.plot.acts - 1]
    # Where nothing is written for the opening, that is still the first Act.
    return ActOpened(game.plot.acts + (acts[0].keystones > 0), act.name, act.text)


def set_limits(game: Game) -> None:
    """Fits the limits to the party's size, between rounds."""
    plot, goal, size = game.plot, game.goal, len(game.party)
    if goal is None:
        return
    rounds, setbacks = for_party(goal.rounds, size), for_party(goal.setbacks, size)
    if not plot.round:
        plot.round_limit, plot.setback_limit = rounds, setbacks
        return
    new_rounds = new_setbacks = None
    if rounds and (was := plot.round_limit):
        plot.round_limit, plot.round_fit = _fitted(was, plot.round_fit, plot.round, rounds)
        if plot.round_limit != was:
            new_rounds = was, plot.round_limit
            _spread_again(game, was - plot.round, plot.round_limit - plot.round)
    if setbacks and (was := plot.setback_limit):
        plot.setback_limit, plot.setback_fit = _fitted(was, plot.setback_fit, plot.setbacks, setbacks)
        if plot.setback_limit != was:
            new_setbacks = was, plot.setback_limit
    if new_rounds or new_setbacks:
        game.events.append(LimitsChanged(size, new_rounds, new_setbacks))


def _fitted(limit: int, fit: Fit | None, used: int, full: int) -> tuple[int, Fit]:
    """Keeps the share that is left, but never cuts what is left to the last one."""
    fit = fit or Fit(limit, limit)
    if full == fit.full:
        return limit, fit
    left = (fit.exact - used) * full / fit.full
    return used + max(round(left), min(2, limit - used)), Fit(full, used + left)


def _spread_again(game: Game, had: int, has: int) -> None:
    """Spread Keystones keep their place among those left, so none comes too late."""
    plot = game.plot
    pool = game.deck.pool(plot.goal)
    for at, (due, copy) in enumerate(plot.due):
        if due > plot.round and not pool[copy].aside:
            plot.due[at] = plot.round + ceil((due - plot.round) * has / had), copy
    plot.due.sort()


def overcome(game: Game, slot: Slot, character: Character) -> None:
    """Takes a beaten card off the table, and gives what it is worth."""
    card = game.card(slot)
    character.overcame += 1
    for helper in slot.successes:
        if helper != character.id:
            game.character(helper).overcame += 1
    game.plot.cleared.append(Cleared(card.name, character.id))
    if is_keystone(game, card):
        _earn(game, slot, character)
        return
    if card.reward:
        _reward(game, slot, character.id)
    (allies.join if card.kind == "ally" else pile.discard)(game, slot)
    effect_queue.run(game)
    if card.choices:
        choices.offer(game, slot, character)
    if (step := active_step(game)) and counts_towards(game.card(step), card):
        _advance(game, step, character)


def complete_joint(game: Game) -> None:
    """A death can leave the party so small that the successes it already has are enough."""
    for slot in list(game.plot.table):
        enough = len(slot.successes) >= ongoing_rules.successes_needed(game, game.card(slot))
        if enough and game.in_round and slot in game.plot.table:
            game.plot.rolls = [roll for roll in game.plot.rolls if roll.slot != slot.id]
            game.events.append(Completed(slot.id, slot.card, slot.successes[-1], slot.cast))
            overcome(game, slot, game.character(slot.successes[-1]))


def grant(game: Game, slot: Slot) -> None:
    """Gives a Keystone that the story cannot be asked to earn. Its Reward is part of what was left out."""
    _earn(game, slot, None, granted=True)


def active_step(game: Game) -> Slot | None:
    """The active Streamlined Keystone, if it is a condition."""
    if game.story.ending is None:
        cards = game.deck.card
        for slot in game.plot.table:
            if cards[slot.card].condition:
                return slot
    return None


def counts_towards(step: Card, card: Card) -> bool:
    wanted = step.condition
    if not isinstance(wanted, Overcome):
        return False
    if wanted.card:
        return wanted.card == card.name
    return wanted.tag in card.tags if wanted.tag else card.kind == "obstacle"


def send_for_named_card(game: Game) -> None:
    """The card that the active Keystone names is dealt each round, so that the Goal never hangs on luck."""
    step = active_step(game)
    if step and isinstance(wanted := game.card(step).condition, Overcome) and wanted.card:
        pile.promise_now(game, wanted.card)


def judge_round(game: Game) -> None:
    """The round's end, after its Consequences. Setbacks gained earlier in the round tell only now."""
    plot = game.plot
    if plot.setback_limit is not None and plot.setbacks >= plot.setback_limit:
        game.finish(Ending("defeat", "setbacks"))
    step = active_step(game)
    # Only a whole round counts towards lasting.
    if step and isinstance(game.card(step).condition, Last) and step.round < plot.round:
        _advance(game, step, None)
    if plot.round_limit is not None and plot.round >= plot.round_limit and not game.awaits_last_choice:
        game.finish(Ending("defeat", "rounds"))


def _advance(game: Game, slot: Slot, character: Character | None) -> None:
    card = game.card(slot)
    assert card.condition is not None
    slot.progress += 1
    if slot.progress < card.condition.count:
        game.events.append(Advanced(card.name, slot.progress))
    else:
        _earn(game, slot, character)


def _earn(game: Game, slot: Slot, character: Character | None, *, granted: bool = False) -> None:
    plot, card = game.plot, game.card(slot)
    winner = character.id if character else None
    plot.table.remove(slot)
    plot.won.append(slot.copy)
    plot.keystones.append(Keystone(card.name, winner, granted))
    game.events.append(KeystoneEarned(card.name, winner, len(plot.keystones), granted, slot.cast))
    if plot.secret:
        plot.secret = False
        game.events.append(GoalDiscovered())
        casting.introduce(game, game.deck.goal[plot.goal or ""].text, opening=True)
    won = len(plot.keystones) >= plot.needed
    if not granted:
        _reward(game, slot, winner)
    effect_queue.run(game, accept=won)
    if not granted:
        choices.offer(game, slot, character, wins=won)
    if not won:
        _go_on(game)
    elif not game.awaits_last_choice:
        game.finish(Ending("victory"))


def _reward(game: Game, slot: Slot, winner: int | None) -> None:
    """On a joint card, what goes to the winner goes to each who succeeded."""
    card = game.card(slot)
    effect_queue.enqueue(game, card.reward, card.name, "reward", slot.id, winner, slot.cast)
    for helper in slot.successes:
        if helper != winner:
            own = [one for one in card.reward if isinstance(one, Clause) and one.who == "you"]
            effect_queue.enqueue(game, own, card.name, "reward", f"{slot.id}x{helper}", helper)


def _go_on(game: Game) -> None:
    """Opens the Acts that are due, and activates a Streamlined Goal's next Keystone."""
    plot, goal = game.plot, game.goal
    for act in game.deck.acts_of(plot.goal)[plot.acts :]:
        # An Act's title would give a secret Goal away, so it waits.
        if act.keystones <= len(plot.keystones) and not (plot.secret or game.story.ending):
            plot.acts += 1
            game.events += filter(None, [current_act(game)])
            casting.introduce(game, act.text)
            bound = tuple(one for one in plot.bound.items() if one[0] != CULPRIT)
            effect_queue.enqueue(game, act.effect, act.name, "effect", game.new_id(), None, bound)
            effect_queue.run(game)
    if goal is not None and goal.kind == "streamlined" and game.story.ending is None:
        _activate(game)


def _activate(game: Game) -> None:
    slot = pile.lay(game, game.plot.aside.pop(0))
    if game.is_barred(game.card(slot)):
        grant(game, slot)
        return
    game.events.append(KeystoneActivated(slot.card, slot.cast))
    effect_queue.enqueue(game, game.card(slot).effect, slot.card, "effect", slot.id, None, slot.cast)
    effect_queue.run(game)
