"""Play without a plan, for a table so intricate that planning for it would hold up every other."""

from talekeeper.engine.autopilot.policy import Remit
from talekeeper.engine.game import Game
from talekeeper.engine.limits import MAX_INTRICACY
from talekeeper.engine.moves import Act, Face, Move, Use
from talekeeper.engine.plot import turns
from talekeeper.engine.plot.attempts import Kit
from talekeeper.engine.plot.cards import Card
from talekeeper.engine.plot.effects import Ability, Clause, Effect, Grant, Special
from talekeeper.engine.plot.offers import table_offers
from talekeeper.engine.state import Character

_PERK = 4  # To price a perk, the planner works the odds out afresh for many cards.


def is_too_intricate(game: Game) -> bool:
    return intricacy(game) > MAX_INTRICACY


def intricacy(game: Game) -> int:
    """A count of the things that a plan must put a price on."""
    plot = game.plot
    count = len(plot.lasting)
    for slot in plot.table + plot.allies:
        if (known := game.deck.intricacies.get(slot.card)) is None:
            known = game.deck.intricacies[slot.card] = _of_card(game, game.card(slot))
        count += known
    for character in game.party:
        for gear in character.gear:
            count += _of_ability(gear.ability)
    return count


def act(game: Game, character: Character, remit: Remit) -> Move:
    """Takes or pays for a card if it can, and otherwise Faces the one with the best odds."""
    for offer in table_offers(game):
        if (
            offer.how in ("take", "pay")
            and offer.wealth <= character.wealth
            and not (offer.slot and turns.is_reserved(game, offer.slot))
            and remit.allows_offer(game, offer, character)
        ):
            return Use(character.id, offer.key, round=game.plot.round, confirmed=True)
    kit = Kit(game, character)
    odds = [(kit.chances(game.card(slot))[0], slot) for slot in game.plot.table]
    for chance, slot in sorted(odds, key=lambda pair: -pair[0]):
        if chance and not turns.is_reserved(game, slot) and remit.allows_facing(game, slot, character):
            return Face(character.id, slot.id)
    return Act(character.id, "pass", game.plot.round)


def _of_card(game: Game, card: Card) -> int:
    ways = sum(len(way.aspects) for way in card.challenge)
    wares = len(card.wares) * _PERK
    return ways + wares + len(card.ongoing) * _PERK + _of_effects(card.effects)


def _of_ability(ability: Ability) -> int:
    return _of_effects(ability.power.effects) if isinstance(ability.power, Special) else 1


def _of_effects(effects: tuple[Effect, ...]) -> int:
    count = 0
    for effect in effects:
        for change in effect.changes if isinstance(effect, Clause) else (effect,):
            count += _PERK if isinstance(change, Grant) else 1
    return count
