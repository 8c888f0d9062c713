"""What cards, effects and resources are worth to the party, all on the scale of `Outlook`."""

from collections.abc import Iterable
from typing import assert_never

from talekeeper.engine.autopilot.odds_cache import Prospects
from talekeeper.engine.autopilot.outlook import OPEN_ENDED, outlook
from talekeeper.engine.game import Game
from talekeeper.engine.plot import goals, mortality, ongoing_rules
from talekeeper.engine.plot.cards import Card, Pay
from talekeeper.engine.plot.effects import (
    Ability,
    Aggravate,
    Becomes,
    Change,
    Clause,
    CountsAs,
    Edge,
    Effect,
    Gain,
    Grant,
    Leaves,
    Lose,
    LoseGoal,
    Manual,
    Perk,
    Receive,
    Reveal,
    Setbacks,
    Shift,
    ShuffleIn,
    Special,
)
from talekeeper.engine.state import Character

# As shares of beating a typical card later. Found by simulation on the built-in decks.
_RESOLVE = 0.4
_EXHAUSTION = 0.8
_WOUND = 1.3
_WEALTH = 0.15
_INSPIRATION = 0.4
_PERK = 1.5  # Characters pick their cards, so a perk does more than its average over the deck.
_PERK_USE = 0.15
_STANDING = 2.0  # Rounds that a card which stays is expected to go on hurting.
_PATIENCE = 0.25  # Of a Keystone's worth, when it will wait and others are still to come.
_DEFEAT = 2.0
_DEATH = 1.5  # Shared among the party: the last one alive is the whole game.
_RIVALRY = 3.0  # Rounds that a Rival left alone now is expected to stay.
_POINT = 0.14  # The share of an Obstacle that one more point of Threshold costs.
_LEFT = 0.15  # The share of Obstacles that are left standing.


class Prices:
    def __init__(self, game: Game, prospects: Prospects) -> None:
        plot = game.plot
        self.game, self.prospects, self.party = game, prospects, game.party
        self.mortal = game.story.rules.mortal
        earned = len(plot.keystones)
        view = (
            outlook(plot.needed, earned, plot.round_limit, plot.round, plot.setback_limit, plot.setbacks)
            if plot.goal
            else OPEN_ENDED
        )
        self.keystone, self.setback, self.later, self.rounds = view
        self.exhaustion = _EXHAUSTION * view.later
        # What is kept for later is worth less as the rounds to use it in run out.
        lasting = view.later * view.rounds / (view.rounds + 1)
        self.resolve, self.wound = _RESOLVE * lasting, _WOUND * lasting
        self.inspiration, self.wealth = _INSPIRATION * lasting, _WEALTH * lasting
        self.sources = ongoing_rules.in_force(game)
        self._aggravating = [slot for slot in self.sources if Aggravate in map(type, game.card(slot).ongoing)]
        self.step = goals.active_step(game)
        self.saving = self._saving()

    def standing(self, card: Card) -> float:
        """What it costs to leave the card on the table."""
        cost = self.setback * (card.kind == "obstacle")
        if card.consequences:
            cost -= self.effects(card.consequences, None)
        for altered in (
            ongoing_rules.alterations(self.game, card, self._aggravating) if self._aggravating else ()
        ):
            if isinstance(altered.change, Aggravate):
                cost -= self.effects((altered.change.effect,), None)
        if cost and goals.stays(self.game, card):
            cost *= _STANDING
        if card.ongoing and card.kind != "ally":
            cost -= self.ongoing(card, _RIVALRY if card.kind == "rival" else (card.rounds or 1) - 0.5)
        return cost

    def ongoing(self, card: Card, rounds: float) -> float:
        """The worth of a card's ongoing rules over so many rounds."""
        worth = 0.0
        for rule in card.ongoing:
            if isinstance(rule, Edge | CountsAs):
                worth += sum([self.perk(rule, one, rounds) for one in self.party])
            elif isinstance(rule, Shift | Aggravate):
                met = self.prospects.share(rule.tags) * len(self.party) * min(rounds, self.rounds + 0.5)
                if isinstance(rule, Shift):
                    worth -= met * rule.amount * _POINT * (self.later + self.wound)
                else:
                    worth += met * _LEFT * self.effects((rule.effect,), None)
            elif not isinstance(rule, Manual):
                assert_never(rule)
        return worth

    def ally(self, card: Card) -> float:
        rounds = min(card.rounds or self.rounds, self.rounds)
        worth = self.ongoing(card, rounds) + (self.later * _PERK_USE * rounds if card.action else 0)
        return min(worth, card.uses * 2 * _PERK_USE * self.later) if card.uses else worth

    def beating(self, card: Card) -> float:
        """What the party gains if the card is beaten this round, apart from its Reward."""
        game = self.game
        worth = self.ally(card) if card.kind == "ally" else self.standing(card)
        if card.keystone and goals.is_keystone(game, card):
            return worth + self.keystone * (_PATIENCE if goals.stays(game, card) and self._can_wait() else 1)
        if self.step and (step := game.card(self.step)).condition and goals.counts_towards(step, card):
            worth += self.keystone / (step.condition.count - self.step.progress)
        return worth

    def effects(self, effects: Iterable[Effect], actor: Character | None) -> float:
        worth = 0.0
        for effect in effects:
            if isinstance(effect, Clause):
                if effect.who == "you" and actor:
                    worth += self.changes(effect.changes, actor)
                elif self._is_impersonal(effect):
                    each = self.changes(effect.changes, self.party[0])
                    worth += each * len(self.party) if effect.who == "all" else each
                elif effect.who == "all":
                    worth += sum([self.changes(effect.changes, one) for one in self.party])
                else:
                    worth += max([self.changes(effect.changes, one) for one in self.eligible(effect)])
            elif isinstance(effect, Setbacks):
                worth -= self.setback * max(effect.amount, -self.game.plot.setbacks)
            elif isinstance(effect, LoseGoal):
                worth -= _DEFEAT if self.game.plot.goal else 0
            elif not isinstance(effect, Reveal | ShuffleIn | Becomes | Leaves | Manual):
                assert_never(effect)
        return worth

    def alike(self, effects: tuple[Effect, ...]) -> float | None:
        """Their worth, if it is the same whoever sets them off."""
        for effect in effects:
            if isinstance(effect, Clause) and effect.who == "you" and not self._is_impersonal(effect):
                return None
        return self.effects(effects, None)

    def eligible(self, clause: Clause) -> list[Character]:
        for change in clause.changes:
            if isinstance(change, Lose) and change.resource == "resolve":
                return [one for one in self.party if not one.exhausted] or self.party
        return self.party

    def changes(self, changes: tuple[Change, ...], character: Character) -> float:
        self.prospects.effort.spend(len(changes))
        worth = (
            -_DEATH / len(self.party)
            if self.mortal and mortality.kills(self.game, character, changes)
            else 0.0
        )
        for change in changes:
            if isinstance(change, Lose):
                worth -= self.losing(character, change)
            elif isinstance(change, Gain):
                if change.resource == "wounds":
                    worth -= change.amount * self.wound
                elif change.resource == "wealth":
                    worth += change.amount * (self.wealth + self.saving)
                else:
                    worth += min(change.amount, self.game.plot.resolve - character.resolve) * self.resolve
            elif isinstance(change, Grant):
                worth += self.perk(change.perk, character, change.rounds - 0.5)
            elif isinstance(change, Receive):
                if item := self.game.deck.item.get(change.equipment):
                    worth += self.ability(item.ability, character)
            else:
                assert_never(change)
        return worth

    def losing(self, character: Character, loss: Lose) -> float:
        held: int = getattr(character, loss.resource)
        lost = held if loss.amount is None else min(held, loss.amount)
        if loss.resource == "wounds":
            return -lost * self.wound
        if loss.resource == "wealth":
            return lost * (self.wealth + self.saving)
        return 0 if character.exhausted else lost * self.resolve if held else self.exhaustion

    def perk(self, perk: Perk, character: Character, rounds: float) -> float:
        lift = self.prospects.lift(self.game, character, perk)
        return lift * _PERK * min(rounds, self.rounds) * self.later

    def ability(self, ability: Ability, character: Character) -> float:
        power = ability.power
        self.prospects.effort.spend(1 + len(character.gear) // 8)
        if any(gear.uses is None and gear.ability.name == ability.name for gear in character.gear):
            return 0
        if isinstance(power, (Edge, CountsAs)):
            worth = self.perk(power, character, self.rounds)
            return worth if ability.uses is None else min(worth, ability.uses * _PERK_USE * self.later)
        if isinstance(power, Special):
            # Its effects are not followed, since equipment may give equipment without end.
            return self.later * _PERK_USE * min(ability.uses or self.rounds, self.rounds) * (1 + power.free)
        if isinstance(power, Manual):
            return 0
        assert_never(power)

    def _is_impersonal(self, clause: Clause) -> bool:
        """Whether it is worth the same whoever takes it."""
        for change in clause.changes:
            if not isinstance(change, Gain) or change.resource == "resolve":
                return False
        return not self.mortal

    def _can_wait(self) -> bool:
        """Whether earning every Keystone on the table would still leave the party waiting for more."""
        game, plot = self.game, self.game.plot
        if game.goal is None or game.goal.kind == "streamlined":
            return False
        showing = sum(goals.is_keystone(game, game.card(slot)) for slot in plot.table)
        return showing < plot.needed - len(plot.keystones)

    def _saving(self) -> float:
        """What Wealth is worth on top while the Goal's list has more to pay than the party holds."""
        game, plot = self.game, self.game.plot
        owed = self.prospects.owed(plot.goal, len(plot.keystones))
        if not owed or sum([one.wealth for one in self.party]) > owed:
            return 0
        due_now = self.step is not None and isinstance(game.card(self.step).condition, Pay)
        return self.keystone / (owed + 1) * (1 if due_now else _PATIENCE)
