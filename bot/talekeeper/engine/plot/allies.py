"""Allies: cards that leave the table to travel with the party."""

from talekeeper.engine.events import AllyJoined, AllyLeft
from talekeeper.engine.game import Game
from talekeeper.engine.limits import MAX_ALLIES
from talekeeper.engine.plot import ongoing_rules
from talekeeper.engine.state import Slot


def join(game: Game, slot: Slot) -> None:
    plot, card = game.plot, game.card(slot)
    plot.table.remove(slot)
    if len(plot.allies) >= MAX_ALLIES:
        _leave(game, plot.allies[0])
    plot.allies.append(slot)
    slot.uses, slot.successes = card.uses, []
    slot.until = plot.round + card.rounds - 1 if card.rounds else 0
    game.events.append(AllyJoined(card.name, slot.cast))
    ongoing_rules.tell_if_waiting(game, slot)


def part(game: Game) -> None:
    """At the round's end, those whose rounds or uses have run out take their leave."""
    plot = game.plot
    for slot in [one for one in plot.allies if one.uses == 0 or 0 < one.until <= plot.round]:
        _leave(game, slot)


def _leave(game: Game, slot: Slot) -> None:
    game.plot.allies.remove(slot)
    game.plot.discards.append(slot.copy)
    game.events.append(AllyLeft(slot.card, slot.cast))
