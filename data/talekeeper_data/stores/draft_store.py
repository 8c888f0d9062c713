"""What a user typed, kept between a command and the button or form that finishes it."""

from sqlalchemy import delete, select

from talekeeper_data.database import Database, new_id, upsert
from talekeeper_data.schema import drafts


class DraftStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def keep(
        self,
        space_id: int,
        user_id: int,
        body: str,
        *,
        now: float,
        lifetime: float,
        most: int,
        draft_id: int | None = None,
    ) -> int:
        """Replaces the draft with this id, if one is given.

        Also forgets the drafts that have outlived `lifetime`, so that no timer has to, and all but the
        user's newest `most` in this space.
        """
        draft_id, owner = draft_id or new_id(), {"space_id": space_id, "user_id": user_id}
        others = select(drafts.c.id).filter_by(**owner).where(drafts.c.id != draft_id)
        surplus = others.order_by(drafts.c.made_at.desc()).offset(most - 1)
        async with self._database.write() as connection:
            await connection.execute(delete(drafts).where(drafts.c.made_at < now - lifetime))
            await connection.execute(delete(drafts).where(drafts.c.id.in_(surplus)))
            await connection.execute(upsert(connection, drafts, id=draft_id, **owner, body=body, made_at=now))
        return draft_id

    async def drop(self, space_id: int, user_id: int, draft_id: int) -> None:
        await self._database.execute(
            delete(drafts).filter_by(id=draft_id, space_id=space_id, user_id=user_id)
        )

    async def get(self, space_id: int, user_id: int, draft_id: int) -> str | None:
        query = select(drafts.c.body).filter_by(id=draft_id, space_id=space_id, user_id=user_id)
        body: str | None = await self._database.scalar(query)
        return body
