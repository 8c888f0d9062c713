"""The decks that stories have pinned, kept parsed so that a move costs the same with a big one."""

import asyncio
from operator import itemgetter

from cachetools import LRUCache

from talekeeper.engine.plot.cards import Deck
from talekeeper.library import stored_form
from talekeeper.sessions.locks import Locks
from talekeeper_data.stores.story_store import StoryStore

_MOST_STORED = 40 * 2**20  # Characters of stored form: a few hundred ordinary decks.


def ready(body: str) -> Deck:
    """Parsed and indexed, which for a big deck is too slow to do on the event loop."""
    deck = stored_form.parse(body)
    deck.index()
    return deck


class PinnedDecks:
    def __init__(self, store: StoryStore) -> None:
        self._store = store
        self._parsed: LRUCache[str, tuple[Deck, int]] = LRUCache(_MOST_STORED, getsizeof=itemgetter(1))
        self._loading = Locks()

    async def deck(self, space: int, digest: str) -> Deck:
        """A ValueError if it is missing or damaged."""
        # After a restart, hundreds of tables can want one deck at once. If one fails, the next tries its own.
        async with self._loading[hash(digest)]:
            if known := self._parsed.get(digest):
                return known[0]
            body = await self._store.deck(space, digest) or ""
            deck = await asyncio.to_thread(ready, body)
            self._parsed[digest] = deck, min(len(body), _MOST_STORED)  # The cache refuses anything larger.
            return deck
