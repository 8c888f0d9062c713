"""The cards that the party can Face just now, with each Character's odds."""

from typing import NamedTuple

from talekeeper.engine.game import Game
from talekeeper.engine.plot import mortality
from talekeeper.engine.plot.attempts import Kit
from talekeeper.engine.plot.odds import in_ten_thousand
from talekeeper.engine.plot.options import yet_to_act
from talekeeper.engine.state import Character, Slot


class Prospect(NamedTuple):
    """One Character's best approach to one card."""

    character: Character
    chance: float
    deadly: bool
    able: bool  # Yet to act, and not Exhausted.

    @property
    def odds(self) -> int:
        return in_ten_thousand(self.chance)


class Target(NamedTuple):
    slot: Slot
    prospects: list[Prospect]  # The likeliest first.


def targets(game: Game, *, only_able: bool = False) -> list[Target]:
    """In the table's order. A card that an open roll has reserved is included, since it may come free."""
    able = {one.id for one in yet_to_act(game) if not one.exhausted}
    if not able or game.plot.discarding:
        return []
    kits = [(one, Kit(game, one)) for one in game.party if one.id in able or not only_able]
    found = []
    for slot in game.plot.table:
        if (card := game.card(slot)).challenge:
            prospects = [
                Prospect(
                    one, kit.chances(card)[0], mortality.could_kill(game, card.penalty, one), one.id in able
                )
                for one, kit in kits
            ]
            found.append(Target(slot, sorted(prospects, key=lambda one: -one.chance)))
    return found
