"""The table is told when a card gives more than a story holds."""

import pytest

from talekeeper.engine.limits import NOTICES
from tests.cogs.small_decks import deck

pytestmark = pytest.mark.usefixtures("jobs")


async def test_equipment_that_does_not_fit_is_announced_as_the_round_opens(world):
    effect = "; ".join(['Every Character gains "X"'] * 10)
    rain = {"name": "Rain", "kind": "event", "effect": effect, "copies": 3}
    item = {"name": "X", "price": 0, "ability": "Advantage"}
    await world.begin(deck(rain, equipment=[item]), cast=("Alessa", "Sharaka", "D’Arcy"))
    seen = "\n".join(message.text for message in world.ben.screen)
    assert seen.count(NOTICES["gear"]) == 1
    assert "For the host to settle" not in seen
