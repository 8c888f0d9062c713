"""What a guild's moderators have set."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from pydantic import TypeAdapter

from talekeeper.engine.formats import FORMAT
from talekeeper.engine.refusal import Refusal
from talekeeper.engine.state import Rules
from talekeeper.sessions.locks import Locks
from talekeeper.sessions.session import Place
from talekeeper_data.database import Database
from talekeeper_data.stores.guild_store import GuildStore

MAX_CHANNELS = 15  # So that one menu can clear any of them, beside the other settings.


class NotHere(Refusal):
    def __init__(self, channels: tuple[int, ...]) -> None:
        super().__init__("not_here", "This server keeps its stories to certain channels. Start yours in")
        self.channels = channels


@dataclass(frozen=True, slots=True)
class GuildSettings:
    moderator_role: int | None = None
    deck: str | None = None
    rules: Rules = Rules()
    channels: tuple[int, ...] = ()  # Channels and categories where stories may start. None is anywhere.
    writer_role: int | None = None  # The bot posts passages only for those who have it.

    def allowing(self, channel: int) -> "GuildSettings":
        channels = tuple(dict.fromkeys((*self.channels, channel)))
        if len(channels) > MAX_CHANNELS:
            raise Refusal(
                "too_many", f"The list holds {MAX_CHANNELS} channels. Clear some, and name their category."
            )
        return replace(self, channels=channels)

    def require_allowed(self, place: Place) -> None:
        if self.channels and {place.channel, *place.within}.isdisjoint(self.channels):
            raise NotHere(self.channels)


_SETTINGS = TypeAdapter(GuildSettings)


class Guilds:
    def __init__(self, database: Database) -> None:
        self._store = GuildStore(database)
        self._locks = Locks()

    async def settings(self, space: int) -> GuildSettings:
        body = await self._store.settings(space)
        return _SETTINGS.validate_json(body) if body else GuildSettings()

    async def change(self, space: int, changed: Callable[[GuildSettings], GuildSettings]) -> GuildSettings:
        async with self._locks[space]:
            settings = changed(await self.settings(space))
            await self._store.set_settings(space, FORMAT, _SETTINGS.dump_json(settings).decode())
        return settings
