"""The one way that a story changes: take the channel's lock, load, change, and commit."""

import json
import logging
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TypeVar

from talekeeper.engine.fast_copy import copied
from talekeeper.engine.formats import STORY
from talekeeper.engine.game import Game
from talekeeper.engine.refusal import Refusal
from talekeeper.engine.state import Story
from talekeeper.operations import metrics
from talekeeper.sessions.change import Change
from talekeeper.sessions.locks import Locks
from talekeeper.sessions.pace import PACING
from talekeeper.sessions.pinned_decks import PinnedDecks
from talekeeper.sessions.session import Place, Session
from talekeeper_data.database import Database
from talekeeper_data.rows import Saving, StoryRow
from talekeeper_data.stores.story_store import Overtaken, Repeated, StoryStore

log = logging.getLogger(__name__)

T = TypeVar("T")
# Given the story's row under the lock. Gives its result, and the changes to commit first.
Prepare = Callable[[StoryRow | None], Awaitable[tuple[T, list[Change]]]]

MOST_UNDER_WAY = 1000  # Past this, answers would come too late to be of use.
_MOST_IN_A_CHANNEL = 50
_REMEMBERED = 2000
_TRIES = 4


class Damaged(Refusal):
    def __init__(self, story_id: int) -> None:
        super().__init__(
            "damaged",
            "This story's record is damaged, so it cannot be played on. It has been kept for recovery: give "
            f"whoever runs this bot its number, {story_id}. Meanwhile, /story start opens a new one here.",
        )


@dataclass(slots=True)
class _Latest:
    row: StoryRow
    story: Story  # As the last move left it. It is shared, and so only for showing.
    spare: Story | None  # A copy that nobody has seen, which saves the next move parsing the snapshot.


class Ledger:
    def __init__(self, database: Database, clock: Callable[[], float]) -> None:
        self.store = StoryStore(database)
        self.pins = PinnedDecks(self.store)
        self.clock = clock
        self.on_due: Callable[[float], None] = lambda moment: None  # Told of each deadline that is saved.
        self._locks = Locks()
        self._reported: set[int] = set()
        self._under_way: list[int] = []
        # Each channel's latest row. A move may trust it, because saving on a stale one fails.
        self._rows: OrderedDict[tuple[int, int], _Latest] = OrderedDict()

    async def current(self, place: Place) -> StoryRow | None:
        """The channel's latest story."""
        return await self.store.current(place.space, place.channel)

    async def remembered(self, place: Place) -> Session | None:
        """As this process last saved it, with no query and no parsing."""
        known = self._rows.get((place.space, place.channel))
        return await self.session(known.row, known.story) if known else None

    async def session(self, row: StoryRow, story: Story | None = None) -> Session:
        try:
            deck = await self.pins.deck(row.space_id, row.deck_digest)
            game = Game(story or STORY.validate_json(row.snapshot), deck)
            posts, pacing = json.loads(row.posts), PACING.validate_json(row.pacing)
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

    async def open(self, row: StoryRow, receipt: str) -> Change:
        known, spare = self._rows.get((row.space_id, row.channel_id)), None
        if known and known.row is row:
            spare, known.spare = known.spare, None
        return Change(row, await self.session(row, spare), receipt, self.clock())

    async def open_running(self, row: StoryRow | None, receipt: str) -> Change | None:
        """None if it has ended, or is damaged: then it is in no other story's way."""
        with suppress(Damaged):
            if row is not None and not row.ended:
                return await self.open(row, receipt)
        return None

    async def commit(self, place: Place, receipt: str, prepare: Prepare[T], story_id: int | None = None) -> T:
        """`prepare` gets the channel's latest story, or the one named. It may be called again."""
        busy = self._under_way
        if len(busy) >= MOST_UNDER_WAY or busy.count(place.channel) >= _MOST_IN_A_CHANNEL:
            raise _busy()
        busy.append(place.channel)
        try:
            async with self._locks[place.channel]:
                with metrics.MOVE_SECONDS.time():
                    return await self._commit(place, receipt, prepare, story_id)
        except BaseException:
            self._doubt(place)
            raise
        finally:
            busy.remove(place.channel)

    async def note_posts(
        self, place: Place, story_id: int, add: Mapping[str, int], drop: Iterable[str]
    ) -> None:
        """Remembers which messages show the board and the open results."""
        async with self._locks[place.channel]:
            known = self._rows.get((place.space, place.channel))
            row = known.row if known else await self.current(place)
            if row is not None and row.id == story_id:
                posts = json.loads(row.posts) | add
                row = replace(row, posts=json.dumps({key: posts[key] for key in posts.keys() - set(drop)}))
                await self.store.set_posts(story_id, row.posts)
                if known:
                    known.row = row

    async def rearrange(self, place: Place, prepare: Callable[[], Awaitable[list[Saving]]]) -> None:
        """Like `commit`, for what changes which of a channel's stories is its latest."""
        async with self._locks[place.channel]:
            self._doubt(place)
            for _ in range(_TRIES):
                with suppress(Overtaken, Repeated):
                    await self.store.save(savings := await prepare())
                    if (due := savings[-1].story.due_at) is not None:
                        self.on_due(due)
                    return
        raise _busy()

    async def purge(self, row: StoryRow) -> None:
        async with self._locks[row.channel_id]:
            self._rows.pop((row.space_id, row.channel_id), None)
            await self.store.purge(row)

    def forget(self, space: int) -> None:
        for key in [key for key in self._rows if key[0] == space]:
            del self._rows[key]

    async def _commit(self, place: Place, receipt: str, prepare: Prepare[T], story_id: int | None) -> T:
        for _ in range(_TRIES):
            known = self._rows.get((place.space, place.channel))
            trusting = known is not None and story_id in (None, known.row.id)
            row = known.row if known and trusting else await self._load(place, story_id)
            try:
                result, changes = await prepare(row)
                savings = [saving for change in changes if (saving := change.saving())]
                if savings:
                    await self.store.save(savings)
            except Overtaken:
                self._doubt(place)
                continue
            except Refusal:
                if trusting and await self._load(place, story_id) != row:
                    self._doubt(place)
                    continue
                # A move that is delivered again is usually illegal by then, but it is no mistake.
                if await self.store.has_receipt(receipt):
                    raise Repeated from None
                raise
            if not savings and trusting:
                self._doubt(place)  # Nothing was saved, so nothing has shown that the row was true.
                continue
            for move in (move for saving in savings for move in saving.moves):
                metrics.MOVES.labels(move.source).inc()
            if savings and (trusting or story_id is None):
                self._remember(savings[-1].story, [one for one in changes if one.moves][-1].game.story)
            if savings and (due := savings[-1].story.due_at) is not None:
                self.on_due(due)
            return result
        raise _busy()

    async def _load(self, place: Place, story_id: int | None) -> StoryRow | None:
        if story_id is None:
            return await self.store.current(place.space, place.channel)
        row = await self.store.get(story_id, even_deleted=True)  # An erasure reaches those too.
        return row if row and (row.space_id, row.channel_id) == (place.space, place.channel) else None

    def _doubt(self, place: Place) -> None:
        self._rows.pop((place.space, place.channel), None)

    def _remember(self, row: StoryRow, story: Story) -> None:
        self._rows[row.space_id, row.channel_id] = _Latest(row, story, copied(story))
        self._rows.move_to_end((row.space_id, row.channel_id))
        if len(self._rows) > _REMEMBERED:
            self._rows.popitem(last=False)


def running(row: StoryRow | None, story_id: int | None = None) -> StoryRow:
    """`story_id` is from the button that was pressed."""
    if story_id is not None and (row is None or row.ended or row.id != story_id):
        now = "/story start opens a new one" if row is None or row.ended else "/story status shows today's"
        raise Refusal("ended", f"That button belongs to a story that has ended. {now}.")
    if row is None or row.ended:
        raise Refusal("no_story", "There is no story running here. /story start opens one.")
    return row


def _busy() -> Refusal:
    return Refusal("busy", "I am too busy just now, and your move was not made. Try it again in a moment.")
