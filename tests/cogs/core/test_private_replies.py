"""Your move goes away once its move is made, and the result answers nothing that others cannot see."""

import pytest

from tests.cogs.small_decks import heist


@pytest.mark.parametrize("meanwhile", ["nothing", "a restart", "an hour"])
async def test_your_move_gives_way_to_the_public_result(world, meanwhile):
    await world.begin(heist())
    panel = await world.ana.press("Your move")
    if meanwhile == "a restart":
        await world.restart()
    elif meanwhile == "an hour":
        await world.env.advance_time(3600)

    await world.ana.press("Pass", on=panel)

    result = world.ben.screen[-1]
    assert result.text.startswith("Alessa passes.") and world.ana.again(panel) is None
    assert result.message.interaction_metadata is None
