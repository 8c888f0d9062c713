"""The Characters that players keep in a guild, to bring to any of its stories."""

from talekeeper.engine.formats import FORMAT, SHEET
from talekeeper.engine.names import fold
from talekeeper.engine.refusal import Refusal
from talekeeper.engine.sheets import Sheet
from talekeeper_data.database import Database
from talekeeper_data.stores.character_store import CharacterStore, NameTaken, TooMany

MAX_SAVED = 50


class SavedCharacters:
    def __init__(self, database: Database) -> None:
        self._store = CharacterStore(database)

    async def of(self, space: int, user: int) -> dict[str, Sheet]:
        sheets = map(SHEET.validate_json, await self._store.of_user(space, user))
        return {sheet.name: sheet for sheet in sheets}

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

    async def delete(self, space: int, user: int, name: str) -> None:
        await self._store.delete(space, user, fold(name))
