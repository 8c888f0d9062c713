"""A Character's odds against cards, remembered: a simulation asks the same things many times."""

from collections.abc import Hashable
from dataclasses import replace
from typing import NamedTuple

from talekeeper.engine.autopilot.step_budget import Effort
from talekeeper.engine.game import Game
from talekeeper.engine.plot.attempts import Kit
from talekeeper.engine.plot.cards import Card, Deck, Pay
from talekeeper.engine.plot.effects import Ability, Perk, Special
from talekeeper.engine.state import Character, Gear, Slot

_SAMPLE = 40  # Cards that stand for the deck when a perk is valued.
_REMEMBERED = 4096


Shot = tuple[float, float, int | None]  # As `Kit.chances` gives it.


class _Form(NamedTuple):
    parts: list[object]  # Held, so that their ids in its key are never used again.
    kit: Kit
    shots: dict[str, Shot]


class Prospects:
    def __init__(self, deck: Deck) -> None:
        self.effort = Effort()
        cards = [card for card in deck.cards if card.challenge]
        self._sample = cards[:: 1 + len(cards) // _SAMPLE]
        self._payments: dict[str, list[int]] = {goal.name: [] for goal in deck.goals}
        for card in deck.cards:
            if card.keystone and card.goal in self._payments:
                price = card.condition.count if isinstance(card.condition, Pay) else 0
                self._payments[card.goal] += [price] * card.copies
        self._drawn = [card for card in deck.pool(None) if not card.aside and card.kind != "scheme"]
        self._shares: dict[tuple[str, ...], float] = {}
        self._forms: dict[Hashable, _Form] = {}
        self._lifts: dict[tuple[Hashable, Perk], float] = {}
        self._held: dict[tuple[int, int], tuple[float, object, object]] = {}  # The same, by identity.

    def shots(self, game: Game, character: Character, cards: list[Card], sources: list[Slot]) -> list[Shot]:
        """`sources` are the cards in force."""
        # All that a Kit is made of. Hashing these by value would cost more than it saves.
        parts: list[object] = [character.sheet]
        for gear in character.gear:
            if not isinstance(gear.ability.power, Special):
                parts.append(gear.ability.power)
        for one in game.plot.lasting:
            if one.character in (None, character.id):
                parts.append(one.perk)
        for slot in sources:
            parts.append(game.card(slot))
        key = character.wounds, game.story.rules.legendary, *map(id, parts)
        if (form := self._forms.get(key)) is None:
            if len(self._forms) > _REMEMBERED:
                self._forms.clear()
            form = self._forms[key] = _Form(parts, Kit(game, character), {})
        known = form.shots
        self.effort.spend(len(parts) + len(cards))
        return [known.get(card.name) or self._shot(form, card) for card in cards]

    def _shot(self, form: _Form, card: Card) -> Shot:
        self.effort.spend(form.kit.size * (1 + len(card.challenge)) // 8 + 2 * len(card.challenge))
        shot = form.shots[card.name] = form.kit.chances(card)
        return shot

    def owed(self, goal: str | None, earned: int) -> int:
        """The Wealth that the rest of a Streamlined Goal's list asks for."""
        return sum(self._payments[goal][earned:]) if goal else 0

    def share(self, tags: tuple[str, ...]) -> float:
        """How much of the deck is Obstacles with any of the Tags."""
        if tags not in self._shares:
            self.effort.spend(len(self._drawn) // 4)
            matching = sum(card.kind == "obstacle" and card.has_any(tags) for card in self._drawn)
            self._shares[tags] = matching / max(1, len(self._drawn))
        return self._shares[tags]

    def lift(self, game: Game, character: Character, perk: Perk) -> float:
        """What the perk adds to the Character's chance against an average card of the deck."""
        if held := self._held.get((id(character.sheet), id(perk))):
            return held[0]
        key = tuple(character.sheet.aspects.items()), perk
        if key not in self._lifts:
            # Judged on the bare sheet, since Wounds and other perks come and go.
            bare = replace(character, wounds=0, gear=[])
            calm = replace(
                game, story=replace(game.story, plot=replace(game.plot, lasting=[], table=[], allies=[]))
            )
            before = self.shots(calm, bare, self._sample, [])
            after = self.shots(calm, with_perk(bare, perk), self._sample, [])
            gained = sum(new[0] - old[0] for old, new in zip(before, after, strict=True))
            self._lifts[key] = gained / max(1, len(self._sample))
        if len(self._held) > _REMEMBERED:
            self._held.clear()
        self._held[id(character.sheet), id(perk)] = self._lifts[key], character.sheet, perk
        return self._lifts[key]


def with_perk(character: Character, perk: Perk) -> Character:
    return replace(character, gear=[*character.gear, Gear(0, Ability("", perk), None)])
