"""Reads a story's chronicle: one result to tell, what a player missed, or all of it for a manuscript."""

from dataclasses import dataclass
from math import inf
from typing import Literal

from talekeeper.engine.events import Event, Lent
from talekeeper.engine.formats import EVENTS
from talekeeper.engine.refusal import Refusal
from talekeeper.manuscript import source
from talekeeper.sessions.ledger import Ledger
from talekeeper.sessions.passages import Passage
from talekeeper.sessions.session import Session
from talekeeper_data.database import Database
from talekeeper_data.rows import MoveRow, StoryRow
from talekeeper_data.stores.chronicle_store import NOTE, ChronicleStore
from talekeeper_data.stores.passage_store import PassageStore

_RECENT = 200
_MOST_PARTS = 50
_JUST_BACK = 1800  # Seconds. What someone has written since may be no more than "I am back".
_KINDS: dict[str, Literal["narration", "speech", "message"]] = {"narration": "narration", "speech": "speech"}


class TakenBack(Refusal):
    """The move has been undone."""


@dataclass(frozen=True, slots=True)
class Past:
    revision: int
    events: list[Event]
    autopilot: bool


class History:
    def __init__(self, database: Database, ledger: Ledger, store: ChronicleStore) -> None:
        self._ledger, self._store, self._passages = ledger, store, PassageStore(database)

    async def event(self, story_id: int, revision: int, index: int) -> Event:
        row = await self._store.get(story_id, revision)
        if row is None or row.undone:
            raise TakenBack("undone", "That move was taken back. /narrate writes a passage of its own.")
        if index >= len(events := self._events(row)):
            raise Refusal("damaged", "The record of that move is lost. /narrate writes a passage of its own.")
        return events[index]

    async def events(self, story_id: int, revision: int) -> list[Event]:
        row = await self._store.get(story_id, revision)
        return self._events(row) if row else []

    async def recent(self, story_id: int, *, undone: bool = False) -> list[Event]:
        """Newest first. With what was `undone`, it is all that the table has lately seen."""
        rows = await self._store.latest(story_id, _RECENT, undone=undone)
        return [event for row in rows for event in reversed(self._events(row))]

    async def missed(self, session: Session, user: int) -> list[Past | Passage]:
        """In order, from when the user was last at the table. It reaches back only so far."""
        seat = session.game.seat_of(user)
        moves = await self._store.latest(session.id, _RECENT)
        entries: list[MoveRow | Passage] = [*moves, *await self._passages.latest(session.id, _RECENT)]
        entries.sort(key=_place_in_story, reverse=True)
        just_back = self._ledger.clock() - _JUST_BACK
        missed: list[Past | Passage] = []
        for one in entries:
            if isinstance(one, MoveRow):
                if seat is not None and self._is_turn_of(seat, one):
                    break
                missed.append(Past(one.revision, self._events(one), one.source == "autopilot"))
            elif one.user_id != user:
                missed.append(one)
            elif missed and one.made_at < just_back:
                break
        return missed[::-1]

    async def parts(self, story_id: int, *, sealing: bool = False) -> list[source.StorySource]:
        """The story, after those before it in its campaign.

        `sealing` is for an export that gives away the seeds of ended parts, whose ends must then stand.
        """
        rows: list[StoryRow] = []
        wanted: int | None = story_id
        while wanted and len(rows) < _MOST_PARTS and (row := await self._ledger.store.get(wanted)):
            rows.insert(0, row)
            wanted = row.follows
        if not rows:
            raise Refusal("no_story", "That story has been deleted. /story list shows what there is.")
        for row in rows:
            if sealing and row.ended:
                await self._store.seal(row.id)
        return [await self._part(row) for row in rows]

    def _is_turn_of(self, seat: int, row: MoveRow) -> bool:
        """Ending a loan is how a player comes back, and shows them nothing of what they missed."""
        if (row.seat, row.source) != (seat, "player"):
            return False
        return not any(isinstance(one, Lent) and one.returned for one in self._events(row))

    def _events(self, row: MoveRow) -> list[Event]:
        """A damaged entry is left out, so that it cannot stand in the way of a recap or an X-card."""
        try:
            return EVENTS.validate_json(row.events)
        except ValueError:
            self._ledger.report_damage(row.story_id)
            return []

    async def _part(self, row: StoryRow) -> source.StorySource:
        await self._ledger.session(row)  # A damaged story is refused here, by its number.
        records = [
            source.Record(one.revision, one.seat if one.source == "player" else None, one.events, one.made_at)
            for one in await self._store.everything(row.id)
            if one.revision <= row.revision and not one.undone and one.source != NOTE
        ]
        written = sorted(await self._passages.everything(row.id), key=_place_in_story)
        passages = [
            source.Passage(
                id=number,
                revision=one.revision,
                kind=_KINDS.get(one.kind, "message"),
                author=one.author,
                speaker=one.speaker,
                text=one.text,
                made_at=one.made_at,
                card=one.card,
            )
            for number, one in enumerate(written, 1)
            if one.stands
        ]
        deck = await self._ledger.store.deck(row.space_id, row.deck_digest) or ""
        return source.StorySource(row.snapshot, deck, records, passages)


def _place_in_story(entry: MoveRow | Passage) -> tuple[int, float]:
    """A move comes before the passages that follow it."""
    return entry.revision, entry.position if isinstance(entry, Passage) else -inf
