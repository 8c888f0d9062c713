"""Plays the Rival's seat."""

from talekeeper.engine.autopilot.odds_cache import Prospects
from talekeeper.engine.autopilot.policy import PolicyMove
from talekeeper.engine.autopilot.prices import Prices
from talekeeper.engine.game import Game
from talekeeper.engine.moves import Actor
from talekeeper.engine.plot.cards import Card, Deck
from talekeeper.engine.plot.effects import Shift
from talekeeper.engine.plot.schemes import scheme_options

_TIMELY = 0.15  # What a point of Threshold on a card already on the table costs, as a share of that card.


class Schemer:
    """Plays whichever scheme would cost the party most, and keeps any that would cost it nothing."""

    def __init__(self, deck: Deck) -> None:
        self._prospects = Prospects(deck)

    def rival_move(self, game: Game) -> PolicyMove | None:
        listed = scheme_options(game)
        if game.story.rival is None or not listed:
            return None
        prices = Prices(game, self._prospects)
        harms = [_harm(prices, option.card, at_once=option.at_once) for option in listed]
        if max(harms) <= 0:
            return None
        player = game.story.players[game.story.rival]
        return PolicyMove(Actor(player.user, player.name), listed[harms.index(max(harms))].move)


def _harm(prices: Prices, scheme: Card, *, at_once: bool) -> float:
    harm = prices.standing(scheme) - prices.effects(scheme.effect, None)
    showing = map(prices.game.card, prices.game.plot.table) if at_once else ()
    for card in (card for card in showing if card.kind == "obstacle"):
        shifts = (rule for rule in scheme.ongoing if isinstance(rule, Shift) and card.has_any(rule.tags))
        harm += sum(rule.amount for rule in shifts) * _TIMELY * prices.standing(card)
    return harm
