"""The Characters that players keep in a guild, to bring to any of its stories."""

from cachetools import TTLCache

from talekeeper.engine.formats import FORMAT, SHEET
from talekeeper.engine.names import fold
from talekeeper.engine.refusal import Refusal
from talekeeper.engine.sheets import Sheet
from talekeeper.sessions.locks import Locks
from talekeeper_data.database import Database
from talekeeper_data.schema import characters
from talekeeper_data.stores.saved_store import NameTaken, SavedStore, TooMany

MAX_SAVED = 50
_CACHED = 500  # Players.


class SavedCharacters:
    def __init__(self, database: Database) -> None:
        self._store = SavedStore(database, characters)
        self._locks = Locks()
        # Every diceless command asks. It expires, because an erasure can be made by another process.
        self._recent: TTLCache[tuple[int, int], list[str]] = TTLCache(_CACHED, ttl=60)

    async def of(self, space: int, user: int) -> dict[str, Sheet]:
        async with self._locks[user]:
            if (bodies := self._recent.get((space, user))) is None:
                bodies = self._recent[space, user] = await self._store.of_user(space, user)
        return {sheet.name: sheet for sheet in map(SHEET.validate_json, bodies)}

    async def everywhere(self, user: int) -> list[tuple[int, Sheet]]:
        """Each with its space."""
        return [(space, SHEET.validate_json(body)) for space, body in await self._store.everywhere(user)]

    async def search(self, space: int, typed: str, most: int = 25) -> list[tuple[int, Sheet]]:
        """Anyone's, with their owner."""
        found = await self._store.search(space, fold(typed), most)
        return [(user, SHEET.validate_json(body)) for user, body in found]

    async def save(self, space: int, user: int, sheet: Sheet, replacing: str | None = None) -> None:
        body, old = SHEET.dump_json(sheet).decode(), replacing and fold(replacing)
        try:
            await self._store.save(space, user, fold(sheet.name), FORMAT, body, replacing=old, most=MAX_SAVED)
        except NameTaken:
            raise Refusal(
                "name_taken", f"Name: you already have a {sheet.name}. Pick another, or use /character edit."
            ) from None
        except TooMany:
            raise Refusal(
                "too_many", f"You keep {MAX_SAVED} Characters here. Make room with /character delete."
            ) from None
        finally:
            await self.forget(user)

    async def delete(self, space: int, user: int, name: str) -> None:
        await self._store.delete(space, user, fold(name))
        await self.forget(user)

    async def forget(self, user: int) -> None:
        """After any change. The lock waits for a read that began before it."""
        async with self._locks[user]:
            for key in [key for key in self._recent if key[1] == user]:
                self._recent.pop(key, None)
