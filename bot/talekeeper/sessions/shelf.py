"""The decks that a guild can play, by name: the built-in ones, and its own with their versions."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from cachetools import LRUCache

from talekeeper.engine.formats import FORMAT
from talekeeper.engine.names import exactly, find, fold
from talekeeper.engine.plot.cards import Deck
from talekeeper.engine.refusal import Refusal
from talekeeper.library import stored_form
from talekeeper.library.builtin import DEFAULT_DECK, builtin_decks, playable_keys
from talekeeper.library.stored_form import Packed, Playable, pack, playable_of
from talekeeper_data.database import Database
from talekeeper_data.stores.deck_store import DeckStore, ShelfFull, Superseded, Version

__all__ = [
    "MAX_DECKS",
    "VERSIONS_KEPT",
    "Listing",
    "Shelf",
    "Version",
]

MAX_DECKS = 100
VERSIONS_KEPT = 50
_FEWEST_VERSIONS = 5
_HISTORY_SIZE = 20 * 2**20  # A very large deck keeps fewer versions, to stay near this.
_DECKS_CACHED = 12


@dataclass(frozen=True, slots=True)
class Listing:
    """A built-in deck has a `key`, and a guild's own a `version`."""

    name: str
    text: str
    cards: int
    key: str | None = None
    version: Version | None = None

    @property
    def number(self) -> int:
        """Of its version. A built-in deck's is 0."""
        return self.version.number if self.version else 0


class Shelf:
    def __init__(self, database: Database, clock: Callable[[], float]) -> None:
        self._store = DeckStore(database)
        self._clock = clock
        self._decks: LRUCache[Listing, Deck] = LRUCache(_DECKS_CACHED)
        self._mixes: LRUCache[tuple[Listing, ...], Playable] = LRUCache(_DECKS_CACHED)

    async def listings(self, space: int) -> list[Listing]:
        own = [_listing(version) for version in await self._store.latest(space)]
        # A guild's own deck takes the place of a built-in one with the same name.
        taken = {fold(one.name) for one in own}
        return [one for one in map(_built_in, playable_keys()) if fold(one.name) not in taken] + own

    async def named(self, space: int, name: str) -> Listing | None:
        """The deck with this whole name."""
        return exactly(name, _by_name(await self.listings(space)))

    async def exactly(self, space: int, typed: str) -> Listing | None:
        """By its whole name, or by a built-in deck's key."""
        return _exactly(typed, await self.listings(space))

    async def find(self, space: int, typed: str) -> Listing:
        listings = await self.listings(space)
        return _exactly(typed, listings) or find(typed, _by_name(listings), "deck")

    async def body(self, space: int, listing: Listing) -> str:
        """Its stored form, for a worker process to read."""
        if listing.key:
            return pack(builtin_decks()[listing.key]).body
        body = listing.version and await self._store.body(space, listing.version)
        if not body:
            raise Refusal("deck_gone", f"{listing.name} has been deleted. /deck list shows what there is.")
        return body

    async def deck(self, space: int, listing: Listing) -> Deck:
        """As it was written, without the decks that it includes."""
        if listing.key:
            return builtin_decks()[listing.key]
        if (deck := self._decks.get(listing)) is None:
            deck = await asyncio.to_thread(stored_form.parse, await self.body(space, listing))
            self._decks[listing] = deck
        return deck

    async def playable(self, space: int, typed: Sequence[str] = ()) -> Playable:
        """The named decks mixed together, or Talekeeper's default one."""
        names = typed or [builtin_decks()[DEFAULT_DECK].name]
        chosen = tuple(dict.fromkeys([await self.find(space, name) for name in names]))
        if (playable := self._mixes.get(chosen)) is None:
            decks = [await self.deck(space, one) for one in chosen]
            playable = await asyncio.to_thread(playable_of, tuple(one.name for one in chosen), decks)
            self._mixes[chosen] = playable
        return playable

    async def versions(self, space: int, name: str) -> list[Listing]:
        """Of the guild's own deck with this name, newest first. Empty if it has none."""
        return [_listing(version) for version in await self._store.versions(space, fold(name))]

    async def require_room(self, space: int, name: str) -> None:
        """Saving checks this too. Asking first spares someone a form or a preview that cannot be saved."""
        if sum(one.name_key != fold(name) for one in await self._store.latest(space)) >= MAX_DECKS:
            raise _full()

    async def save(self, space: int, deck: Deck | Packed, note: str, after: int) -> Listing:
        """Adds a version. `after` is the number of the one that it was compared with, or 0 if it is new."""
        new = pack(deck) if isinstance(deck, Deck) else deck
        version = Version(
            fold(new.name), after + 1, new.name, new.text, new.cards, note, new.digest, self._clock()
        )
        kept = min(VERSIONS_KEPT, max(_FEWEST_VERSIONS, _HISTORY_SIZE // len(new.body)))
        try:
            await self._store.add(space, version, FORMAT, new.body, most=MAX_DECKS, kept=kept)
        except ShelfFull:
            raise _full() from None
        except Superseded:
            raise Refusal("superseded", f"Someone changed {new.name} just now. Try it again.") from None
        return _listing(version)

    async def delete(self, space: int, name: str) -> None:
        await self._store.delete(space, fold(name))


def _full() -> Refusal:
    return Refusal("shelf_full", f"There are {MAX_DECKS} decks here. Make room with /deck delete.")


def _by_name(listings: list[Listing]) -> dict[str, Listing]:
    return {one.name: one for one in listings}


def _exactly(typed: str, listings: list[Listing]) -> Listing | None:
    by_name = _by_name(listings)
    keyed = exactly(typed, {key: builtin_decks()[key].name for key in playable_keys()})
    return exactly(typed, by_name) or (exactly(keyed, by_name) if keyed else None)


def _built_in(key: str) -> Listing:
    deck = builtin_decks()[key]
    return Listing(deck.name, deck.text, len(deck.cards), key=key)


def _listing(version: Version) -> Listing:
    return Listing(version.name, version.text, version.cards, version=version)
