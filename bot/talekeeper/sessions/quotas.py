"""Limits on what can be stored. Past one, new things are refused: nothing is deleted to make room."""

from talekeeper.engine.refusal import Refusal
from talekeeper.library.stored_form import Playable
from talekeeper.sessions.session import Place
from talekeeper_data.database import Database
from talekeeper_data.stores.usage_store import UsageStore

# As many deleted ones again can be waiting out their time to be restored.
STORIES_OF_A_USER, STORIES_IN_A_GUILD = 1_000, 5_000
PASSAGES_OF_A_USER, PASSAGES_IN_A_STORY, PASSAGES_IN_A_GUILD = 100_000, 50_000, 500_000
MOVES_IN_A_STORY = 100_000
PINNED_MB_IN_A_GUILD, PINNED_MB_IN_DMS = 500, 50

_MAKE_ROOM = "Export an old one, and make room with /story delete."
_GO_ON = "The host can close it with /story end, and go on in a new one."


class Quotas:
    def __init__(self, database: Database) -> None:
        self._store = UsageStore(database)

    async def require_story(self, place: Place, user: int) -> None:
        used = await self._store.stories(place.space, user)
        if used.of_user >= STORIES_OF_A_USER:
            raise _full(f"You have opened {STORIES_OF_A_USER:,} stories, the most that I keep. {_MAKE_ROOM}")
        if used.in_space >= STORIES_IN_A_GUILD:
            raise _full(f"This server has {STORIES_IN_A_GUILD:,} stories, the most that I keep. {_MAKE_ROOM}")
        if used.deleted_of_user >= STORIES_OF_A_USER or used.deleted_in_space >= STORIES_IN_A_GUILD:
            raise _full("Too many deleted stories can still be restored. Try again once their time is up.")

    async def require_passage(self, story_id: int, user: int) -> None:
        used = await self._store.passages(story_id, user)
        if used.in_story >= PASSAGES_IN_A_STORY:
            raise _full(f"This story has {PASSAGES_IN_A_STORY:,} passages, the most that one holds. {_GO_ON}")
        for count, most, who in (
            (used.of_user, PASSAGES_OF_A_USER, "You have"),
            (used.in_space, PASSAGES_IN_A_GUILD, "This server has"),
        ):
            if count >= most:
                raise _full(
                    f"{who} {most:,} passages, the most that I keep. A deleted story makes room once it can "
                    "no longer be restored, and /passage delete at once."
                )

    async def require_deck(self, place: Place, user: int, deck: Playable) -> None:
        """Each story keeps its own copy of its deck, shared with the others that have the very same."""
        most = PINNED_MB_IN_DMS if place.space == user or place.by_account else PINNED_MB_IN_A_GUILD
        if await self._store.other_decks(place.space, deck.digest) < most * 1e6:
            return
        await self._store.drop_unused_decks(place.space)
        if await self._store.other_decks(place.space, deck.digest) >= most * 1e6:
            raise _full(
                f"The stories here hold {most} MB of different decks, the most that I keep. Play a deck that "
                "one of them has, or delete old stories, which make room once they can no longer be restored."
            )


def require_move(revision: int) -> None:
    if revision >= MOVES_IN_A_STORY:
        raise _full(f"This story has had {MOVES_IN_A_STORY:,} moves, the most that one holds. {_GO_ON}")


def _full(message: str) -> Refusal:
    return Refusal("limit", message)
