"""Taking cards out of a story, by the X-card or by Tag, at no cost to the party."""

from collections.abc import Callable, Iterable, Set
from itertools import pairwise, takewhile

from talekeeper.engine.events import (
    Befell,
    Changed,
    Dropped,
    Event,
    Exhausted,
    Faced,
    RoundOpened,
    Stood,
    Used,
)
from talekeeper.engine.figures import casting
from talekeeper.engine.game import Game
from talekeeper.engine.moves import Drop
from talekeeper.engine.plot import effect_queue, facing, goals, pile, reveal
from talekeeper.engine.plot.cards import Overcome
from talekeeper.engine.plot.effects import Change, Gain, Lose, Setbacks
from talekeeper.engine.refusal import Refusal
from talekeeper.engine.state import Cast, Cause, Character, Figure, Roll, Slot


def drop(game: Game, move: Drop) -> None:
    plot = game.plot
    if move.figure is not None:
        _drop_figure(game, game.figure(move.figure))
        return
    if move.card in plot.dropped:
        raise Refusal("no_change", "That card is already out of the story.")
    plot.dropped.append(move.card)
    game.events.append(Dropped(move.card))
    plot.chosen = [one for one in plot.chosen if one.card != move.card]
    for figure in game.story.figures:
        figure.changes = tuple(one for one in figure.changes if one.card != move.card)


def make_good(game: Game, card: str, latest_first: Iterable[Event]) -> None:
    """Gives back what a card that is being dropped has cost, in this round and as the last one ended."""
    plot = game.plot
    if game.story.ending or not card:
        return
    exhausted = None  # Exhaustion is told just after the change that caused it.
    events = list(takewhile(lambda one: one != RoundOpened(plot.round - 1), latest_first))
    # A reroll's Exhaustion is told just before the roll.
    exhausting = {
        later.roll.id
        for later, earlier in pairwise(events)
        if isinstance(later, Faced) and earlier == Exhausted(later.roll.character)
    }
    for event in events:
        match event:
            case Faced(roll, "success" | "failure") if roll.card == card:
                facing.refund(game, roll, exhausted=roll.id in exhausting)
            case Used(who, "bribe" | "pay", source) if source == card:
                game.character(who).wealth += event.wealth
            case Changed(int(who), source, _, changes) if source == card:
                _mend(game, game.character(who), changes, rested=exhausted == who)
            case Stood(name, True) if name == card:
                plot.setbacks = max(0, plot.setbacks - 1)
            case Befell(source, _, Setbacks(amount)) if source == card and amount > 0:
                plot.setbacks = max(0, plot.setbacks - amount)
        exhausted = event.character if isinstance(event, Exhausted) else None


def _mend(game: Game, character: Character, changes: Iterable[Change], *, rested: bool) -> None:
    if character.status == "dead":
        return
    character.exhausted &= not rested
    for change in changes:
        match change:
            case Gain("wounds", amount):
                character.wounds = max(0, character.wounds - amount)
            case Lose("wealth", int(amount)):
                character.wealth += amount
            case Lose("resolve", int(amount)):
                character.resolve = min(game.plot.resolve, character.resolve + amount)


def require_cards_left(game: Game) -> None:
    pool = game.deck.pool(game.plot.goal)
    drawn = [
        card for card in pool if not (card.aside or card.kind == "scheme" or goals.is_keystone(game, card))
    ]
    if drawn and game.barred().issuperset(card.name for card in drawn):
        raise Refusal("no_cards", "That would leave no cards to draw. Leave out fewer Tags, or add a deck.")


def sweep(game: Game) -> None:
    """Clears away all that barred cards left unsettled, and keeps the Goal within reach without them."""
    if not game.bars_cards or game.story.ending:
        return
    plot = game.plot
    barred = game.barred().intersection(game.deck.places(plot.goal))
    plot.queue = [one for one in plot.queue if one.source not in barred]
    plot.lasting = [one for one in plot.lasting if one.source not in barred]
    plot.cleared = [one for one in plot.cleared if one.card not in barred]
    for roll in [roll for roll in plot.rolls if not barred.isdisjoint(_cards_in(roll))]:
        facing.take_back(game, roll)
    plot.discards += [slot.copy for slot in plot.allies if slot.card in barred]
    plot.allies = [slot for slot in plot.allies if slot.card not in barred]
    for slot in [slot for slot in plot.table if slot.card in barred]:
        if goals.is_keystone(game, game.card(slot)) and game.story.ending is None:
            goals.grant(game, slot)
        else:
            pile.discard(game, slot)
    plot.choices = [one for one in plot.choices if one.card not in barred]
    _cancel_follow_ups(game, lambda cause: cause.card in barred)
    _bring_in(game, barred)
    while (step := goals.active_step(game)) and _is_out_of_reach(game, step, barred):
        for roll in [roll for roll in plot.rolls if roll.slot == step.id]:
            facing.take_back(game, roll)
        goals.grant(game, step)
    _play_on(game)


def _play_on(game: Game) -> None:
    # With one card left there is nothing to choose, and the table must not be made to lose it.
    if game.plot.discarding and len(reveal.fresh(game)) < 2:
        reveal.settle(game)
    effect_queue.run(game)


def _drop_figure(game: Game, figure: Figure) -> None:
    """The cards that cast them leave the table. One that the Goal needs is cast afresh."""
    plot = game.plot
    if figure.status == "dropped":
        raise Refusal("no_change", "That figure is already out of the story.")
    figure.status = "dropped"
    game.events.append(Dropped("", figure.id))

    def has_them(cast: Cast) -> bool:
        return any(one == figure.id for _, one in cast)

    plot.chosen = [one for one in plot.chosen if not has_them(one.cast)]
    if game.story.ending:
        return
    if figure.id in plot.bound.values():
        plot.bound = {key: one for key, one in plot.bound.items() if one != figure.id}
        casting.bind(game)
    plot.choices = [one for one in plot.choices if not has_them(one.cast)]
    plot.queue = [one for one in plot.queue if not has_them(one.cast)]
    _cancel_follow_ups(game, lambda cause: has_them(cause.cast))
    needed = _leading_to_keystones(game)
    for slot in [one for one in plot.table + plot.allies if has_them(one.cast)]:
        if slot.card in needed:
            kept = Cause(slot.card, "effect", cast=slot.cast)
            slot.cast, slot.met = casting.cast(game, game.card(slot), kept)
        else:
            _take_off(game, slot)
    _play_on(game)


def _cancel_follow_ups(game: Game, is_cancelled: Callable[[Cause], bool]) -> None:
    """One that leads to a Keystone still comes, with no word of why."""
    plot, pool = game.plot, game.deck.pool(game.plot.goal)
    coming = [copy for copy, cause in plot.causes.items() if is_cancelled(cause)]
    come = [slot for slot in plot.table + plot.allies if slot.cause and is_cancelled(slot.cause)]
    needed = _leading_to_keystones(game) if coming or come else set()
    for copy in coming:
        del plot.causes[copy]
        if pool[copy].name not in needed:
            plot.due = [one for one in plot.due if one[1] != copy]
            plot.discards = [one for one in plot.discards if one != copy]
            plot.aside.append(copy)
    for slot in come:
        slot.cause = None
        if slot.card not in needed:
            _take_off(game, slot)


def _take_off(game: Game, slot: Slot) -> None:
    plot = game.plot
    for roll in [roll for roll in plot.rolls if roll.slot == slot.id or slot.id in roll.attempt.uses]:
        facing.take_back(game, roll)
    plot.choices = [one for one in plot.choices if (one.card, one.cast) != (slot.card, slot.cast)]
    if slot in plot.allies:
        plot.allies.remove(slot)
        plot.discards.append(slot.copy)
    else:
        pile.discard(game, slot)


def _cards_in(roll: Roll) -> list[str | None]:
    """The card that is Faced, and those that help or hinder."""
    attempt = roll.attempt
    return [
        roll.card,
        *(one.source for some in (attempt.bonuses, attempt.modifiers, attempt.shifts) for one in some),
    ]


def _bring_in(game: Game, barred: Set[str]) -> None:
    """Shuffles in what barred cards would have, where the Goal may hang on it."""
    deck, pool = game.deck, game.deck.pool(game.plot.goal)
    aside = {pool[copy].name for copy in game.plot.aside}
    stranded = {name for name in aside if not barred.isdisjoint(deck.shuffled_in_by.get(name, ()))}
    if not (stranded and (stranded := stranded & _leading_to_keystones(game))):
        return
    for name in sorted(barred):
        for effect in deck.shuffles.get(name, ()):
            if effect.card in stranded:
                stranded.remove(effect.card)
                pile.shuffle_in(game, effect)


def _leading_to_keystones(game: Game) -> set[str]:
    """The cards that earn a Keystone or count towards one, and those that shuffle such a card in."""
    step = goals.active_step(game)
    newest = {
        card.name
        for card in game.deck.cards
        if goals.is_keystone(game, card) or (step and goals.counts_towards(game.card(step), card))
    }
    found: set[str] = set()
    while newest:
        found |= newest
        newest = set().union(*(game.deck.shuffled_in_by.get(name, ()) for name in newest)) - found
    return found


def _is_out_of_reach(game: Game, slot: Slot, barred: Set[str]) -> bool:
    """Whether a step lost the cards that it brought with it, or has too few left to count."""
    step = game.card(slot)
    if not isinstance(step.condition, Overcome):
        return False
    pool = game.deck.pool(game.plot.goal)
    counting = [one for one in pool if goals.counts_towards(step, one) and not goals.is_keystone(game, one)]
    lost = [card.name for card in counting if card.name in barred]
    too_few = len(counting) - len(lost) < step.condition.count - slot.progress
    brought = game.deck.shuffles.get(step.name, ())
    return bool(lost) and (too_few or any(effect.card in lost for effect in brought))
