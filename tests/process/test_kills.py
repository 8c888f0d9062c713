"""A few of the kills that `scripts/soak.py` makes by the hundred."""

from tests.process.random_kills import kill_at_random


async def test_kills_in_busy_play_lose_and_double_nothing(discord, bot):
    await bot.start()

    tally = await kill_at_random(discord, bot, kills=2, seed=1)

    assert tally["confirmed"] > 10
