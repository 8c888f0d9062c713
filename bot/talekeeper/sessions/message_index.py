"""Which messages show a story's board, open results and moves.

Noting one takes no lock and never waits or fails. It is stored a moment later, so a crash can lose the
last few: then a board is posted afresh, or a move that is taken back is not marked.
"""

import json
from collections.abc import Collection, Mapping, Sequence

from cachetools import LRUCache

from talekeeper.sessions.session import Played, Session
from talekeeper_data.rows import StoryRow
from talekeeper_data.stores.story_store import StoryStore

_REMEMBERED = 10_000  # Stories. Several times what the ledger remembers, whose rows lack these notes.


class MessageIndex:
    def __init__(self, store: StoryStore) -> None:
        self._committer = store.committer
        self._noted: LRUCache[int, dict[str, int]] = LRUCache(_REMEMBERED)

    def posts(self, row: StoryRow) -> dict[str, int]:
        """The messages of the board and the open results, by key."""
        return _newest(json.loads(row.posts), self._noted.get(row.id, {}))

    def note_posts(self, session: Session, add: Mapping[str, int], drop: Collection[str]) -> None:
        posts = _newest(session.posts, self._noted.get(session.id, {}), add)
        posts = self._noted[session.id] = {key: one for key, one in posts.items() if key not in drop}
        self._committer.note_posts(session.id, json.dumps(posts))

    def note_once(self, session: Session, key: str) -> bool:
        """For something that is said once in a story. False if it has been."""
        if first := key not in session.posts and key not in self._noted.get(session.id, {}):
            self.note_posts(session, {key: 0}, ())
        return first

    def note_moves(self, played: Played, messages: Sequence[int]) -> None:
        if messages and played.revisions:
            self._committer.note_messages(played.session.id, played.revisions, messages)

    async def flush(self) -> None:
        """Stores what has been noted, for a reader of the database."""
        await self._committer.flush()


def _newest(*sources: Mapping[str, int]) -> dict[str, int]:
    """A later message has a greater id, whichever process posted it."""
    return dict(sorted(pair for posts in sources for pair in posts.items()))
