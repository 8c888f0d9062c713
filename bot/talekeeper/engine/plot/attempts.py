"""Works out what a Character brings to a card. Here an Advantage is a die, never +1."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import starmap
from operator import attrgetter, itemgetter

from talekeeper.engine.game import Game
from talekeeper.engine.limits import MAX_EDGE
from talekeeper.engine.plot import ongoing_rules
from talekeeper.engine.plot.cards import Approach, Card
from talekeeper.engine.plot.effects import CountsAs, Edge, Shift
from talekeeper.engine.plot.odds import Attempt, Bonus, Modifier, Shifted, likelihood
from talekeeper.engine.sheets import BONUS_PER_LEVEL, SUPERIOR
from talekeeper.engine.state import Character

# Its source's name, the rule, and the id of the gear or Ally that it would use up.
_Sourced = tuple[str, Edge | CountsAs | Shift, int | None]
_Bonuses = tuple[tuple[str, int, str | None, str], ...]
_Amounts = tuple[tuple[str, int], ...]
_Parts = tuple[_Bonuses, _Amounts, tuple[int, ...], _Amounts]  # Bonuses, modifiers, uses and shifts.
_PERKS = (Edge, CountsAs)
_AMOUNT, _MERIT = itemgetter(1), attrgetter("merit")
# Shared between attempts, since a frozen dataclass is slow to make.
_bonus, _modifier, _shifted = lru_cache(1024)(Bonus), lru_cache(1024)(Modifier), lru_cache(1024)(Shifted)


class Kit:
    """All that bears on one Character's rolls: their sheet and gear, lasting perks, and cards in play."""

    __slots__ = ("_labels", "_levels", "_rules", "_sums", "_wounds")

    def __init__(self, game: Game, character: Character) -> None:
        story = game.story
        rules: list[_Sourced] = []
        for gear in character.gear:
            if isinstance(power := gear.ability.power, _PERKS):
                rules.append((gear.ability.name, power, None if gear.uses is None else gear.id))
        for one in story.plot.lasting:
            if one.character in (None, character.id):
                rules.append((one.source, one.perk, None))
        for slot in ongoing_rules.in_force(game):
            for ongoing in game.card(slot).ongoing:
                if isinstance(ongoing, Shift):
                    rules.append((slot.card, ongoing, None))
                elif isinstance(ongoing, _PERKS):
                    rules.append((slot.card, ongoing, None if slot.uses is None else slot.id))
        for at, (source, rule, id_) in enumerate(rules):
            if isinstance(rule, CountsAs) and rule.level > SUPERIOR and not story.rules.legendary:
                rules[at] = source, replace(rule, level=SUPERIOR), id_
        self._levels, self._wounds, self._rules = character.sheet.aspects, character.wounds, rules
        self._labels = character.sheet.labels
        self._sums: dict[object, tuple[int, int, int, bool]] = {}

    @property
    def size(self) -> int:
        return len(self._rules)

    def attempts(self, card: Card) -> list[Attempt]:
        rules = self._against(card)[1]
        return [self._thrifty(approach, rules) for approach in card.challenge]

    def attempt(self, card: Card, approach: int | None = None) -> Attempt:
        """None is the best approach."""
        if approach is not None:
            return self._thrifty(card.challenge[approach], self._against(card)[1])
        return max(self.attempts(card), key=_MERIT)

    def chances(self, card: Card) -> tuple[float, float, int | None]:
        """The best chance of success, that of missing by one, and the approach unless it would use help up.

        Quick, for a planner that asks of many cards.
        """
        which, rules = self._against(card)
        hit, near, pick = 0.0, 0.0, None
        for at, approach in enumerate(card.challenge):
            if (sums := self._sums.get((which, approach.aspects))) is None:
                bonuses, modifiers, uses, shifts = self._parts(approach, rules)
                bonus, edge = sum(map(_AMOUNT, bonuses)), _bounded(sum(map(_AMOUNT, modifiers)))
                sums = self._sums[which, approach.aspects] = bonus, edge, sum(map(_AMOUNT, shifts)), not uses
            bonus, edge, shift, free = sums
            needed = (
                ongoing_rules.shifted(approach.threshold, shift) if shift else approach.threshold
            ) - bonus
            odds = likelihood(needed, edge), likelihood(needed - 1, edge)
            if odds > (hit, near):
                (hit, near), pick = odds, at if free else None
        return hit, near - hit, pick

    def _against(self, card: Card) -> tuple[int, list[_Sourced]]:
        """The rules that bear on the card, and a bit for each that says which they are."""
        which, rules = 0, []
        for sourced in self._rules:
            rule, which = sourced[1], which * 2
            tags = rule.when.tags if isinstance(rule, Edge) else rule.tags
            if (not tags or card.has_any(tags)) and (card.kind == "obstacle" or not isinstance(rule, Shift)):
                rules.append(sourced)
                which += 1
        return which, rules

    def _thrifty(self, approach: Approach, rules: list[_Sourced]) -> Attempt:
        """Leaves out help with limited uses wherever the chance is as good without it."""
        bonuses, modifiers, uses, shifts = parts = self._parts(approach, rules)
        if not uses:
            return _shared(approach.threshold, parts)
        threshold = ongoing_rules.shifted(approach.threshold, sum(map(_AMOUNT, shifts)))
        bonus, edge = sum(map(_AMOUNT, bonuses)), sum(map(_AMOUNT, modifiers))
        odds = likelihood(threshold - bonus, _bounded(edge))
        raising = [sourced for sourced in rules if type(sourced[1]) is CountsAs]
        dice: dict[int | None, int] = {}
        for _, rule, id_ in rules:
            if id_ is not None and type(rule) is Edge and rule.when.covers(approach.aspects):
                dice[id_] = dice.get(id_, 0) + rule.dice
        spared, raisers = set(), {sourced[2] for sourced in raising}
        for id_ in dict.fromkeys(uses):
            fewer, lower, less = raising, bonus, edge - dice.get(id_, 0)
            if id_ in raisers:
                fewer = [sourced for sourced in raising if sourced[2] != id_]
                lower = sum(map(_AMOUNT, self._parts(approach, fewer)[0]))
            if likelihood(threshold - lower, _bounded(less)) == odds:
                raising, bonus, edge = fewer, lower, less
                spared.add(id_)
        if spared:
            parts = self._parts(approach, [sourced for sourced in rules if sourced[2] not in spared])
        return _shared(approach.threshold, parts)

    def _parts(self, approach: Approach, rules: list[_Sourced]) -> _Parts:
        # One pass over the rules: this is the engine's hottest path. The tuples are the key to `_shared`.
        aspects, levels = approach.aspects, self._levels
        raised: dict[str, tuple[int, str, int | None]] = {}
        modifiers, shifts, edge_uses = [], [], []
        for source, rule, id_ in rules:
            if type(rule) is Edge:
                if not rule.when.aspects or rule.when.covers(aspects):
                    modifiers.append((source, rule.dice))
                    if id_ is not None:
                        edge_uses.append(id_)
            elif type(rule) is Shift:
                shifts.append((source, rule.amount))
            elif type(rule) is CountsAs and (aspect := rule.aspect) in aspects:
                level = raised[aspect][0] if aspect in raised else levels.get(aspect, 0)
                if rule.level > level:
                    raised[aspect] = rule.level, source, id_
        bonuses, uses = [], []
        for aspect in aspects:
            level, raised_by, used = raised.get(aspect) or (levels.get(aspect, 0), None, None)
            bonuses.append((aspect, level * BONUS_PER_LEVEL, raised_by, self._labels.get(aspect, "")))
            if used is not None:
                uses.append(used)
        if self._wounds:
            modifiers.append(("Wounds", -self._wounds))
        return tuple(bonuses), tuple(modifiers), tuple(uses + edge_uses), tuple(shifts)


def attempts(game: Game, character: Character, card: Card) -> list[Attempt]:
    """One for each approach of the printed card's Challenge, as the cards in play alter it."""
    return Kit(game, character).attempts(card)


def best(choices: Sequence[Attempt]) -> int:
    """The likeliest; among equals the one that uses up least, then the nearest miss."""
    merits = [one.merit for one in choices]
    return merits.index(max(merits))


def _odds(threshold: int, parts: _Parts) -> tuple[int, int]:
    """What the kept die must show, and the net Advantages."""
    bonus, edge, shift = (sum(map(_AMOUNT, some)) for some in (parts[0], parts[1], parts[3]))
    return ongoing_rules.shifted(threshold, shift) - bonus, _bounded(edge)


def _bounded(edge: int) -> int:
    return max(-MAX_EDGE, min(MAX_EDGE, edge))


@lru_cache(maxsize=16384)
def _shared(threshold: int, parts: _Parts) -> Attempt:
    """The same few attempts keep coming up, and each works its sums out only once."""
    bonuses, modifiers, uses, shifts = parts
    edge = sum(map(_AMOUNT, modifiers))
    if excess := edge - _bounded(edge):
        modifiers += ((f"The limit of {MAX_EDGE} extra dice", -excess),)
    return Attempt(
        ongoing_rules.shifted(threshold, sum(amount for _, amount in shifts)),
        tuple(starmap(_bonus, bonuses)),
        tuple(starmap(_modifier, modifiers)),
        tuple(dict.fromkeys(uses)),
        tuple(starmap(_shifted, shifts)),
    )
