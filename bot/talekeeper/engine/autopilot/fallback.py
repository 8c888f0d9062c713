"""Play without a plan, for the rest of a round that has had all the planning that it may."""

from talekeeper.engine.autopilot.policy import Remit
from talekeeper.engine.game import Game
from talekeeper.engine.moves import Act, Face, Move, Use
from talekeeper.engine.plot import action_checks
from talekeeper.engine.plot.attempts import Kit
from talekeeper.engine.plot.offers import table_offers
from talekeeper.engine.state import Character


def act(game: Game, character: Character, remit: Remit) -> Move:
    """Takes or pays for a card if it can, and otherwise Faces the one with the best odds."""
    for offer in table_offers(game):
        if (
            offer.how in ("take", "pay")
            and offer.wealth <= character.wealth
            and not (offer.slot and action_checks.is_reserved(game, offer.slot))
            and remit.allows_offer(game, offer, character)
        ):
            return Use(character.id, offer.key, round=game.plot.round, confirmed=True)
    kit = Kit(game, character)
    odds = [(kit.chances(game.card(slot))[0], slot) for slot in game.plot.table]
    for chance, slot in sorted(odds, key=lambda pair: -pair[0]):
        if (
            chance
            and not action_checks.is_reserved(game, slot)
            and remit.allows_facing(game, slot, character)
        ):
            return Face(character.id, slot.id)
    return Act(character.id, "pass", game.plot.round)
