"""The decks that stories have pinned, kept parsed so that a move costs the same with a big one."""

import asyncio
from collections import OrderedDict

from talekeeper.engine.plot.cards import Deck
from talekeeper.library import stored_form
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
        self._parsed: OrderedDict[str, tuple[Deck, int]] = OrderedDict()
        self._loading: dict[str, asyncio.Event] = {}

    async def deck(self, space: int, digest: str) -> Deck:
        """A ValueError if it is missing or damaged."""
        # After a restart, hundreds of tables can want one deck at once. If one fails, the next tries its own.
        while loading := self._loading.get(digest):
            await loading.wait()
        if known := self._parsed.get(digest):
            self._parsed.move_to_end(digest)
            return known[0]
        self._loading[digest] = asyncio.Event()
        try:
            body = await self._store.deck(space, digest) or ""
            deck = await asyncio.to_thread(ready, body)
            self._parsed[digest] = deck, len(body)
        finally:
            self._loading.pop(digest).set()
        while len(self._parsed) > 1 and sum(size for _, size in self._parsed.values()) > _MOST_STORED:
            self._parsed.popitem(last=False)
        return deck
