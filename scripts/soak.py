"""Kills the installed bot again and again in busy play, and checks that no move is lost or made twice.

Run `python -m scripts.soak` from the checkout. Under `scripts/with-postgres` it uses PostgreSQL.
"""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

from tests.databases import KINDS, empty_database
from tests.loopback import BotProcess, LoopbackDiscord
from tests.process.random_kills import kill_at_random


def report(tally):
    print(", ".join(f"{name}: {count}" for name, count in tally.items()), flush=True)


async def soak(home, kills, seed):
    async with LoopbackDiscord() as discord:
        bot = BotProcess(discord, home)
        async with empty_database(KINDS[-1], bot.database) as url, bot:
            bot.env["TALEKEEPER_DATABASE_URL"] = url
            del bot.env["LOOPBACK_SEED"]  # Every table plays another game.
            await bot.start()
            # Each start is a login, and the bot slows down once half of the day's are gone.
            discord.logins |= {"total": 4 * kills, "remaining": 4 * kills}
            tally = await kill_at_random(discord, bot, kills=kills, seed=seed, report=report)
    report(tally)
    print(f"On {KINDS[-1]}, nothing was lost and nothing was made twice.")


def main(kills: int = 200, seed: int = 1):
    with TemporaryDirectory() as home:
        asyncio.run(soak(Path(home), kills, seed))


if __name__ == "__main__":
    typer.run(main)
