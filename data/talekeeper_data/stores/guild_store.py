"""Each guild's settings."""

from sqlalchemy import select

from talekeeper_data.database import Database, upsert
from talekeeper_data.schema import guild_settings


class GuildStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def settings(self, space_id: int) -> str | None:
        body: str | None = await self._database.scalar(
            select(guild_settings.c.body).filter_by(space_id=space_id)
        )
        return body

    async def set_settings(self, space_id: int, format_: int, body: str) -> None:
        async with self._database.write() as connection:
            await connection.execute(
                upsert(connection, guild_settings, space_id=space_id, format=format_, body=body)
            )
