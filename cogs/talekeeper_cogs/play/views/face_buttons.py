"""The Face buttons that the whole table shares. Each carries the odds that were shown beside it.

The address is `tk:STORY:face:SLOT:CHARACTER=ODDS,CHARACTER=ODDS`. A presser whose Character is not in it
has not seen their odds, and is asked in private first.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from discord import ButtonStyle

from talekeeper.engine import referee
from talekeeper.engine.plot.options import is_futile
from talekeeper.engine.plot.targets import Prospect, Target, targets
from talekeeper.sessions.session import Session
from talekeeper_cogs.core.addresses import address
from talekeeper_cogs.core.post import PRIMARY, Block, Button, Item, Menu
from talekeeper_cogs.core.text import clip, dotted, percent
from talekeeper_cogs.play.views import cards

# More cards than these share a menu.
MOST_ON_THE_BOARD, _MOST_AFTER_A_RESULT = 10, 5
FEW_ODDS = 4  # Characters, where there is no room for a whole party's.
_LONGEST_ADDRESS = 100
_NAME_WITH_ODDS = 16  # So that a few fit a menu's 100 characters.


@dataclass(frozen=True, slots=True)
class FaceButton:
    name: str
    kind: str
    address: str
    argument: str
    odds: str  # Plain text.
    futile: bool

    def button(self, style: ButtonStyle = PRIMARY) -> Button:
        return Button(f"Face {self.name}", self.address, style)


class FaceButtons:
    def __init__(self, session: Session, *, redrawn: bool = False) -> None:
        """`redrawn` is for the board, which is edited after every move."""
        self._story = session.id
        # The next action accepts an Event's waiting picks, and a Wound from one would change the odds.
        self._game = referee.as_if_acting(session.game, None)
        self._targets = targets(self._game, only_able=not redrawn)

    def by_slot(self, most_odds: int) -> dict[int, FaceButton]:
        """With the odds of at most so many Characters on each card."""
        return {one.slot.id: self._button(one, most_odds) for one in self._targets}

    def menu(self, buttons: Iterable[FaceButton]) -> Menu:
        items = [Item(one.button().label, one.argument, one.odds) for one in buttons]
        return Menu("Face a card…", address(self._story, "face"), items)

    def after_result(self, *, but: int | None = None, style: ButtonStyle = PRIMARY) -> list[Block]:
        """With their odds, so that the next player need not scroll back.

        A joint card that is past hope has none.
        """
        shown = [one for slot, one in self.by_slot(FEW_ODDS).items() if slot != but and not one.futile]
        if len(shown) > _MOST_AFTER_A_RESULT:
            return [self.menu(shown)]
        return [
            block for one in shown for block in (cards.kind_line(one.kind, one.odds), (one.button(style),))
        ]

    def _button(self, target: Target, most_odds: int) -> FaceButton:
        slot, able = target.slot, [one for one in target.prospects if one.able]
        # Discord refuses a press on an address that has just been edited away. So while there is room,
        # those who have acted stay in it, and it changes only when somebody's odds do.
        carried = target.prospects if most_odds >= len(target.prospects) else able[:most_odds]
        argument = f"{slot.id}:" + ",".join(sorted(f"{one.character.id}={one.odds}" for one in carried))
        if len(whole := address(self._story, "face", argument)) > _LONGEST_ADDRESS:
            return self._button(target, len(carried) - 1)
        shown, left_out = able[:most_odds], len(able[most_odds:])
        odds = dotted(*map(_odds_text, shown), f"{left_out} more" if shown and left_out else "")
        name = cards.name_on_table(self._game, slot)
        return FaceButton(
            name, cards.kind_on_table(self._game, slot), whole, argument, odds, is_futile(self._game, slot)
        )


def read_face(argument: str) -> tuple[int, dict[int, int]]:
    """The slot, and by Character the odds that were shown."""
    slot, _, shown = argument.partition(":")
    pairs = (one.partition("=") for one in shown.split(",") if one)
    return int(slot), {int(character): int(odds) for character, _, odds in pairs}


def _odds_text(prospect: Prospect) -> str:
    name = clip(prospect.character.name, _NAME_WITH_ODDS)
    return f"{name} {percent(prospect.chance)}{' (deadly)' * prospect.deadly}"
