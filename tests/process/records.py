"""Reads and tampers with a bot's database, behind its back."""

import asyncio
import json
import time

from sqlalchemy import select, update

from talekeeper.operations.settings import database_url_from
from talekeeper_data.engines import create_engine
from talekeeper_data.schema import guilds, moves, passages, stories


class Records:
    def __init__(self, bot):
        self._url = database_url_from(bot.env["TALEKEEPER_DATABASE_URL"])

    async def run(self, statement):
        engine = create_engine(self._url)
        try:
            async with engine.begin() as connection:
                result = await connection.execute(statement)
                return result.all() if result.returns_rows else None
        finally:
            await engine.dispose()

    async def story(self, channel):
        latest = select(stories).filter_by(channel_id=channel.id).order_by(stories.c.number.desc())
        return (await self.run(latest))[0]

    async def story_when(self, channel, condition):
        return await _when(channel.discord, lambda: self.story(channel), condition)

    async def wait_for_roll_call(self, guild):
        """The bot notes a guild a moment after it has heard of it."""
        await _when(guild.discord, lambda: self.run(select(guilds).filter_by(space_id=guild.id)), bool)

    async def moves(self, channel):
        return await self._of(channel, moves, moves.c.revision)

    async def passages(self, channel):
        return await self._of(channel, passages, passages.c.number)

    async def receipts(self, channel):
        """Of its moves and passages."""
        return [row.receipt for row in await self.moves(channel) + await self.passages(channel)]

    async def change(self, channel, **values):
        await self.run(update(stories).filter_by(channel_id=channel.id).values(**values))

    async def run_out_of_time(self, *channels):
        """The bot finds out when it next looks, as it does after `gateway.drop()`."""
        for channel in channels:
            past = time.time() - 1
            pacing = json.loads((await self.story(channel)).pacing) | {"deadline": past, "reminded": True}
            await self.change(channel, pacing=json.dumps(pacing), due_at=past)

    async def _of(self, channel, table, order):
        here = select(stories.c.id).filter_by(channel_id=channel.id)
        return await self.run(
            select(table).where(table.c.story_id.in_(here)).order_by(table.c.story_id, order)
        )


async def _when(discord, read, condition):
    async def poll():
        while not condition(found := await read()):  # noqa: ASYNC110 - another process writes it
            await asyncio.sleep(0.05)
        return found

    return await discord.wait(poll(), "the database to change")
