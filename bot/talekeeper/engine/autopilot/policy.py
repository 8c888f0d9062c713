"""What every policy shares: whose move it is, and what a stand-in may not do."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from talekeeper.engine import referee
from talekeeper.engine.events import Died
from talekeeper.engine.game import Game
from talekeeper.engine.moves import (
    Accept,
    Act,
    Actor,
    Choose,
    Discard,
    Draw,
    Inspire,
    Move,
    Reroll,
    Volunteer,
)
from talekeeper.engine.plot import choices, effect_queue, facing, goals, mortality
from talekeeper.engine.plot.effects import Clause, Effect, LoseGoal, Setbacks
from talekeeper.engine.plot.offers import Offer
from talekeeper.engine.plot.options import awaited
from talekeeper.engine.state import Character, OpenChoice, Roll, Slot

_actor = lru_cache(maxsize=64)(Actor)


class PolicyMove(NamedTuple):
    """Ready for `referee.play(game, *turn)`."""

    actor: Actor
    move: Move


class Remit(NamedTuple):
    """Whom a policy plays, and how freely."""

    characters: Collection[int]
    may_give: bool  # Wealth may move between these Characters.
    may_lose: bool
    is_whole: bool = False  # It plays everyone, whatever `characters` says.

    def plays(self, character: int) -> bool:
        return self.is_whole or character in self.characters

    def among(self, party: list[Character]) -> list[Character]:
        return party if self.is_whole else [one for one in party if one.id in self.characters]

    def allows(self, game: Game, effects: Sequence[Effect], actor: Character) -> bool:
        return self.may_lose or not (is_fatal(game, effects) or mortality.could_kill(game, effects, actor))

    def allows_facing(self, game: Game, slot: Slot, actor: Character) -> bool:
        card = game.card(slot)
        return self.allows(game, card.penalty, actor) and self.allows_winning(game, slot, actor)

    def allows_offer(self, game: Game, offer: Offer, actor: Character) -> bool:
        if offer.special:
            effects = offer.special.effects
            return self.allows(game, effects, actor) and (
                self.is_whole or not any(map(_costs_others, effects))
            )
        return offer.slot is None or offer.how == "buy" or self.allows_winning(game, offer.slot, actor)

    def allows_winning(self, game: Game, slot: Slot, actor: Character) -> bool:
        if self.may_lose:
            return True
        effects = game.card(slot).reward + _set_off_by_winning(game, slot)
        return all(self.allows(game, effects, one) for one in [actor, *map(game.character, slot.successes)])


WHOLE = Remit((), may_give=True, may_lose=True, is_whole=True)


class Policy(ABC):
    def party_move(self, game: Game) -> PolicyMove:
        """The next move of a story that has not ended, playing everyone. It may lose the game."""
        plot = game.plot
        if not game.in_round:
            return _turn(game, game.story.host, Draw(plot.round, confirmed=True))
        if plot.discarding:
            return _turn(game, game.story.host, Discard(self.discard(game).id))
        turn = self._next(game, WHOLE)
        # As at a real table, nobody is made to pass when there is nothing left to do.
        if turn is None or (isinstance(turn.move, Act) and not plot.queue and not awaited(game)):
            return _turn(game, game.story.host, Draw(plot.round, confirmed=True))
        return turn

    def character_move(
        self, game: Game, characters: Collection[int], *, may_lose: bool = False, may_give: bool = False
    ) -> PolicyMove | None:
        """The next move of these Characters alone, made in their own players' names.

        It never ends a round or discards for the table, and spends only what these Characters and their
        players hold. None means that they are done, or that only a move that could lose the game or a life
        is left.
        """
        if not game.in_round or game.plot.discarding:
            return None
        if not may_lose and _queue_is_fatal(game):
            return None
        return self._next(game, Remit(characters, may_give, may_lose))

    @abstractmethod
    def discard(self, game: Game) -> Slot:
        """The card to drop under the Tutorial rule."""

    @abstractmethod
    def second_chance(self, game: Game, roll: Roll, choices: list[Move], remit: Remit) -> Move:
        """One of the choices for a failed roll that is still open."""

    @abstractmethod
    def act(self, game: Game, ready: list[Character], remit: Remit) -> tuple[Character, Move] | None:
        """An action or a free action by one of `ready`. None only when they have all acted."""

    def choose(self, game: Game, pending: OpenChoice) -> int:
        """One of a card's options."""
        return choices.preferred(game, pending)

    def _next(self, game: Game, remit: Remit) -> PolicyMove | None:
        plot = game.plot
        for pending in plot.choices:
            if remit.plays(pending.character):
                move = Choose(pending.id, self.choose(game, pending), confirmed=remit.may_lose)
                return _turn(game, game.character(pending.character).seat, move)
        if game.awaits_last_choice:
            return None
        for roll in plot.rolls:
            if remit.plays(roll.character) and (moves := _second_chances(game, roll, remit)):
                seat = game.character(roll.character).seat
                return _turn(game, seat, self.second_chance(game, roll, moves, remit))
        # Acting would accept the player's open roll, which is not ours to settle.
        ready = game.party
        if plot.rolls or not remit.is_whole:
            deciding = {game.character(roll.character).seat for roll in plot.rolls}
            ready = [one for one in ready if remit.plays(one.id) and one.seat not in deciding]
        found = (self._act_after_picks if plot.queue else self.act)(game, ready, remit)
        return found and _turn(game, found[0].seat, found[1])

    def _act_after_picks(
        self, game: Game, ready: list[Character], remit: Remit
    ) -> tuple[Character, Move] | None:
        """An action first accepts the preselected picks, so it is chosen as they leave the game."""
        waiting = [one for one in ready if not one.acted]
        if not waiting:
            return None
        ahead = referee.as_if_acting(game, None)
        if ahead.story.ending:
            return waiting[0], Act(waiting[0].id, "pass")
        ours = {one.id for one in ready}
        if found := self.act(ahead, [one for one in ahead.party if one.id in ours], remit):
            return found
        # The picks kill all who could act, so no action is left to accept them by.
        for pick in ahead.picks:
            if len(pick.eligible) > 1 and pick.key not in game.plot.volunteers and remit.plays(pick.picked):
                return game.character(pick.picked), Volunteer(pick.key, pick.picked)
        return None


def is_fatal(game: Game, effects: Iterable[Effect]) -> bool:
    """Whether the effects lose the Goal, at once or when the round ends."""
    plot = game.plot
    added = 0
    for effect in effects:
        if isinstance(effect, LoseGoal) and plot.goal is not None:
            return True
        if isinstance(effect, Setbacks):
            added += effect.amount
    return added > 0 and plot.setback_limit is not None and plot.setbacks + added >= plot.setback_limit


def _queue_is_fatal(game: Game) -> bool:
    if not game.plot.queue:
        return False
    dies = any(isinstance(event, Died) for event in referee.as_if_acting(game, None).events)
    return dies or is_fatal(game, (pending.effect for pending in game.plot.queue))


def _set_off_by_winning(game: Game, slot: Slot) -> tuple[Effect, ...]:
    """What follows if the card earns a Keystone: a step's Reward, the next Act and the next step."""
    plot, card, step = game.plot, game.card(slot), goals.active_step(game)
    effects: tuple[Effect, ...] = ()
    if not goals.is_keystone(game, card):
        if step is None or not goals.counts_towards(game.card(step), card):
            return ()
        effects = game.card(step).reward
    for act in game.deck.acts_of(plot.goal)[plot.acts :]:
        effects += act.effect if act.keystones <= len(plot.keystones) + 1 else ()
    if plot.aside and game.goal is not None and game.goal.kind == "streamlined":
        following = game.deck.pool(plot.goal)[plot.aside[0]]
        effects += following.effect if following.keystone else ()
    return effects


def _costs_others(effect: Effect) -> bool:
    return isinstance(effect, Clause) and effect.who != "you" and not effect_queue.is_kind(effect)


def _second_chances(game: Game, roll: Roll, remit: Remit) -> list[Move]:
    card, character = game.deck.card[roll.card], game.character(roll.character)
    may_fail = remit.may_lose or remit.allows(game, card.penalty, character)
    may_succeed = remit.may_lose or remit.allows_winning(game, game.slot(roll.slot), character)
    choices: list[Move] = [Accept(roll.id)] if may_fail else []
    if may_succeed and facing.can_inspire(game, roll):
        choices.append(Inspire(roll.id))
    # An Exhausting reroll is the last, so its failure stands.
    stays_open = character.resolve > 0
    if may_succeed and facing.can_reroll(game, roll) and (may_fail or stays_open):
        choices.append(Reroll(roll.id, len(roll.throws), confirmed=True))
    return choices


def _turn(game: Game, seat: int, move: Move) -> PolicyMove:
    player = game.story.players[seat]
    return PolicyMove(_actor(player.user, player.name), move)
