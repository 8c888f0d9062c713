"""Taking cards out of a story, by the X-card or by Tag, at no cost to the party."""

from collections.abc import Iterable, Set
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
from talekeeper.engine.game import Game
from talekeeper.engine.moves import Drop
from talekeeper.engine.plot import effect_queue, facing, goals, pile, reveal
from talekeeper.engine.plot.cards import Overcome
from talekeeper.engine.plot.effects import Change, Gain, Lose, Setbacks
from talekeeper.engine.refusal import Refusal
from talekeeper.engine.state import Character, Roll, Slot


def drop(game: Game, move: Drop) -> None:
    if move.card in game.plot.dropped:
        raise Refusal("no_change", "That card is already out of the story.")
    game.plot.dropped.append(move.card)
    game.events.append(Dropped(move.card))


def make_good(game: Game, card: str, latest_first: Iterable[Event]) -> None:
    """Gives back what a card that is being dropped has cost, in this round and as the last one ended."""
    plot = game.plot
    if game.story.ending:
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
    _bring_in(game, barred)
    while (step := goals.active_step(game)) and _is_out_of_reach(game, step, barred):
        for roll in [roll for roll in plot.rolls if roll.slot == step.id]:
            facing.take_back(game, roll)
        goals.grant(game, step)
    # With one card left there is nothing to choose, and the table must not be made to lose it.
    if plot.discarding and len(reveal.fresh(game)) < 2:
        reveal.settle(game)
    effect_queue.run(game)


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
