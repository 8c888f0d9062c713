"""Puts a Character's options in order, so that the top button is a good one to press."""

from talekeeper.engine.autopilot.policy import Remit
from talekeeper.engine.autopilot.sensible_policy import Sensible
from talekeeper.engine.game import Game
from talekeeper.engine.moves import Face, Move, Use
from talekeeper.engine.plot import goals
from talekeeper.engine.plot.options import Option
from talekeeper.engine.state import Character

# What overcoming a card is worth, against one that only gives a Reward.
_KEYSTONE, _THREAT = 8, 4


def ranked(game: Game, character: Character, options: list[Option]) -> list[Option]:
    """First what autopilot would do, which allows for the rest of the party. Then by what each promises."""
    planned = None
    if len(options) > 1 and not character.acted:
        remit = Remit({character.id}, may_give=False, may_lose=True)
        planned = Sensible(game.deck).act(game, [character], remit)

    def rank(option: Option) -> tuple[bool, bool, float]:
        return option.futile, not (planned and _is_same(option.move, planned[1])), -_promise(game, option)

    return sorted(options, key=rank)


def _is_same(one: Move, other: Move) -> bool:
    if isinstance(one, Face) and isinstance(other, Face):
        return one.slot == other.slot
    return isinstance(one, Use) and isinstance(other, Use) and one.offer == other.offer


def _promise(game: Game, option: Option) -> float:
    if option.slot is None or (option.offer and option.offer.how in ("buy", "special")):
        return 0
    card = game.card(option.slot)
    worth = (
        _KEYSTONE if goals.is_keystone(game, card) else _THREAT if card.kind in ("obstacle", "rival") else 1
    )
    return worth * (option.attempt.likelihood if option.attempt else 1)
