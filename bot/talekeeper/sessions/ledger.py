"""The one way that a story changes: take the channel's lock, load, change, and save.

@retried
async def rename(self, place, receipt):
    async with ledger.latest(place, receipt) as row:
        change = await ledger.open(running(row), receipt)
        ...
        await ledger.save(change)
"""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager, suppress
from functools import wraps
from typing import Any, NamedTuple, ParamSpec, TypeVar

from cachetools import LRUCache

from talekeeper.engine.formats import STORY
from talekeeper.engine.game import Game
from talekeeper.engine.refusal import Refusal
from talekeeper.engine.state import Story
from talekeeper.operations import metrics
from talekeeper.sessions.change import Change
from talekeeper.sessions.locks import Locks
from talekeeper.sessions.message_index import MessageIndex
from talekeeper.sessions.pace import PACING
from talekeeper.sessions.pinned_decks import PinnedDecks
from talekeeper.sessions.session import Place, Session
from talekeeper_data.database import Database
from talekeeper_data.rows import StoryRow
from talekeeper_data.stores.story_store import Overtaken, Repeated, StoryStore

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

MOST_UNDER_WAY = 1000  # Past this, answers would come too late to be of use.
_MOST_IN_A_CHANNEL = 50
_REMEMBERED = 500  # Stories. Discord's rate limit lets a bot keep up with about 350 live tables.
_TRIES = 4


class Damaged(Refusal):
    def __init__(self, story_id: int) -> None:
        super().__init__(
            "damaged",
            "This story's record is damaged, so it cannot be played on. It has been kept for recovery: give "
            f"whoever runs this bot its number, {story_id}. Meanwhile, /story start opens a new one here.",
        )


class _Saved(NamedTuple):
    row: StoryRow
    story: Story  # The row's snapshot. It is shared, so nothing may change it in place.


def retried(change_story: Callable[P, Awaitable[T]]) -> Callable[P, Coroutine[Any, Any, T]]:
    """Starts the method again if another process changed the story first."""

    @wraps(change_story)
    async def attempt(*args: P.args, **kwargs: P.kwargs) -> T:
        for _ in range(_TRIES):
            with suppress(Overtaken):
                return await change_story(*args, **kwargs)
        raise _busy()

    return attempt


class Ledger:
    def __init__(self, database: Database, clock: Callable[[], float]) -> None:
        self.store = StoryStore(database)
        self.pins = PinnedDecks(self.store)
        self.messages = MessageIndex(self.store)
        self.clock = clock
        self.on_due: Callable[[float], None] = lambda moment: None  # Told of each deadline that is saved.
        self.can_post: Callable[[Place], bool] = lambda place: True  # Asked before one is saved.
        self._locks = Locks()
        self._reported: set[int] = set()
        self._under_way: list[int] = []  # The channel of each change that holds or awaits a lock.
        # Each channel's latest story. A move may trust it, because saving on a stale one fails.
        self._saved: LRUCache[tuple[int, int], _Saved] = LRUCache(_REMEMBERED)

    async def current(self, place: Place) -> StoryRow | None:
        """The channel's latest story."""
        return await self.store.current(place.space, place.channel)

    async def remembered(self, place: Place) -> Session | None:
        """As this process last saved it, with no query and no parsing."""
        saved = self._saved.get((place.space, place.channel))
        return await self.session(*saved) if saved else None

    async def session(self, row: StoryRow, story: Story | None = None) -> Session:
        try:
            deck = await self.pins.deck(row.space_id, row.deck_digest)
            game = Game(story or STORY.validate_json(row.snapshot), deck)
            posts, pacing = self.messages.posts(row), PACING.validate_json(row.pacing)
        except ValueError:
            self.report_damage(row.id)
            raise Damaged(row.id) from None
        return Session(row.id, row.revision, game, posts, pacing, row.recorded_since)

    def report_damage(self, story: int) -> None:
        """Once, however often its players try."""
        if story not in self._reported:
            self._reported.add(story)
            log.error(
                "Story %s is damaged, and is kept for recovery. Run: talekeeper db repair %s", story, story
            )

    async def readable(self, row: StoryRow | None) -> Session | None:
        """None for a damaged story too."""
        with suppress(Damaged):
            return await self.session(row) if row else None
        return None

    @asynccontextmanager
    async def latest(
        self, place: Place, receipt: str, *, cached: bool = True
    ) -> AsyncIterator[StoryRow | None]:
        """Locks the channel, and gives its latest story.

        A `cached` one is checked by saving or by refusing, so the block must do one or the other.
        """
        key = place.space, place.channel
        async with self._locked(place):
            saved = self._saved.get(key) if cached else None
            try:
                yield saved.row if saved else await self.current(place)
            except Refusal:
                if saved and not _is_same(saved.row, await self.current(place)):
                    self._saved.pop(key, None)
                    raise Overtaken from None
                # A move that is delivered again is usually illegal by then, but it is no mistake.
                if await self.store.has_receipt(receipt):
                    raise Repeated from None
                raise
            except BaseException:
                self._saved.pop(key, None)
                raise

    @asynccontextmanager
    async def story(self, place: Place, story_id: int) -> AsyncIterator[StoryRow | None]:
        """Locks the channel, and gives that story of it, which may be an old or a deleted one."""
        key = place.space, place.channel
        async with self._locked(place):
            try:
                row = await self.store.get(story_id, even_deleted=True)
                yield row if row and (row.space_id, row.channel_id) == key else None
            finally:
                self._saved.pop(key, None)  # Another story may be the latest now.

    async def open(self, row: StoryRow, receipt: str) -> Change:
        saved = self._saved.get((row.space_id, row.channel_id))
        session = await self.session(row, saved.story if saved and saved.row is row else None)
        return Change(row, session, receipt, self.clock())

    async def open_running(self, row: StoryRow | None, receipt: str) -> Change | None:
        """None if it has ended, or is damaged: then it is in no other story's way."""
        with suppress(Damaged):
            if row is not None and not row.ended:
                return await self.open(row, receipt)
        return None

    async def save(self, *changes: Change) -> None:
        """In one transaction, inside `latest` or `story`. The last is the story that goes on."""
        row = changes[-1].row
        if row.due_at is not None and not self.can_post(
            Place(row.space_id, row.channel_id, (), row.parent_id)
        ):
            changes[-1].stop_clock()
        await self.store.save([change.saving() for change in changes if change.moves])
        for move in (move for change in changes for move in change.moves):
            metrics.MOVES.labels(move.source).inc()
        row = changes[-1].row
        self._saved[row.space_id, row.channel_id] = _Saved(row, changes[-1].game.story)
        if row.due_at is not None:
            self.on_due(row.due_at)

    async def purge(self, row: StoryRow) -> None:
        async with self.story(Place(row.space_id, row.channel_id), row.id):
            await self.store.purge(row)

    def forget(self, space: int) -> None:
        for key in [key for key in self._saved if key[0] == space]:
            del self._saved[key]

    @asynccontextmanager
    async def _locked(self, place: Place) -> AsyncIterator[None]:
        busy = self._under_way
        if len(busy) >= MOST_UNDER_WAY or busy.count(place.channel) >= _MOST_IN_A_CHANNEL:
            raise _busy()
        busy.append(place.channel)
        try:
            async with self._locks[place.channel]:
                with metrics.MOVE_SECONDS.time():
                    yield
        finally:
            busy.remove(place.channel)


def running(row: StoryRow | None, story_id: int | None = None) -> StoryRow:
    """`story_id` is from the button that was pressed."""
    if story_id is not None and (row is None or row.ended or row.id != story_id):
        now = "/story start opens a new one" if row is None or row.ended else "/story status shows today's"
        raise Refusal("ended", f"That button belongs to a story that has ended. {now}.")
    if row is None or row.ended:
        raise Refusal("no_story", "There is no story running here. /story start opens one.")
    return row


def _is_same(row: StoryRow, other: StoryRow | None) -> bool:
    return other is not None and (row.id, row.revision) == (other.id, other.revision)


def _busy() -> Refusal:
    return Refusal("busy", "I am too busy just now, and your move was not made. Try it again in a moment.")
