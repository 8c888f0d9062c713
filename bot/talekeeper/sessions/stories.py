"""Finds a channel's story, and makes moves in it."""

from collections.abc import Callable

from talekeeper.engine.moves import Actor, Move
from talekeeper.engine.refusal import Refusal, Unconfirmed
from talekeeper.library.stored_form import Playable
from talekeeper.sessions.archive import StoryHeading, heading_of
from talekeeper.sessions.ledger import Ledger, retried, running
from talekeeper.sessions.openings import Openings
from talekeeper.sessions.passages import Passages
from talekeeper.sessions.quotas import Quotas
from talekeeper.sessions.session import Place, Played, Session
from talekeeper_data.rows import StoryRow

# A move that still has names in it. It is a pure function, given the state that the move will meet.
MoveMaker = Callable[[Session], Move]


_A_SCENE = 5  # Moves.


class NeedsConfirming(Refusal):
    """The rules' warning, with the move to send again and the story that it was tried on."""

    def __init__(self, warning: Unconfirmed, move: Move, session: Session) -> None:
        super().__init__(warning.code, warning.message)
        self.warning, self.move, self.session = warning, move, session


class Stories:
    def __init__(self, ledger: Ledger, openings: Openings, passages: Passages, quotas: Quotas) -> None:
        self._ledger, self._openings, self._passages, self._quotas = ledger, openings, passages, quotas
        self.default_deck, self.start = openings.default_deck, openings.start

    async def look(self, place: Place) -> Session | None:
        """The channel's latest story, running or ended."""
        row = await self._ledger.current(place)
        return await self._ledger.session(row) if row else None

    async def running(self, place: Place, story_id: int | None = None) -> Session:
        return await self._ledger.session(running(await self._ledger.current(place), story_id))

    async def recent(self, place: Place) -> Session | None:
        """Like `look`, but usually with no query, so it may lack another process's latest moves."""
        return await self._ledger.remembered(place) or await self.look(place)

    async def glance(self, place: Place, story_id: int | None) -> Session:
        """Like `running`, in the same way."""
        session = await self._ledger.remembered(place)
        if session and session.running and session.id == story_id:
            return session
        return await self.running(place, story_id)

    async def told_here(self, place: Place, story_id: int | None) -> Session:
        """That story of this channel, or else the one that is meant, whether or not it has ended."""
        if story_id is None:
            row = next(iter(await self._meant(place)), None)
        else:
            row = await self._ledger.store.get(story_id)
        if row is None or row.channel_id != place.channel:
            gone = "That story has been deleted." if story_id else "No story has been told here."
            raise Refusal("no_story", f"{gone} /story start opens one.")
        return await self._ledger.session(row)

    async def headings_here(self, place: Place) -> list[StoryHeading]:
        """The story to read or delete, which may be a damaged one, and then another that may be meant."""
        if rows := await self._meant(place, reading=True):
            return list(map(heading_of, rows))
        raise Refusal("no_story", "No story has been told here. /story list finds the others.")

    async def _meant(self, place: Place, *, reading: bool = False) -> list[StoryRow]:
        """The story that people in this channel mean, and then another that they might.

        Any diceless command after a story's end opens a free-form session. That does not hide the story
        until somebody writes or plays in it, or, for `reading`, until it is a scene of its own.
        """
        rows = await self._ledger.store.latest(place.space, place.channel, 2)
        latest = await self._ledger.readable(rows[0]) if len(rows) == 2 else None
        if latest is None or not (latest.running and latest.game.story.free_form):
            return rows[:1]
        if (before := await self._ledger.readable(rows[1])) is None or before.running:
            return rows[:1]
        if latest.game.story.cast or latest.recorded_since or await self._passages.latest(latest.id, 1):
            return rows
        if latest.revision < _A_SCENE:
            return rows[::-1]
        written = await self._passages.latest(before.id, 1)
        has_epilogue = bool(written) and written[0].revision == before.revision
        return (
            rows[::-1] if before.takes_words(self._ledger.clock()) and (has_epilogue or not reading) else rows
        )

    @retried
    async def play(
        self,
        place: Place,
        actor: Actor,
        make: Move | MoveMaker,
        receipt: str,
        *,
        story_id: int | None = None,
        opens: bool = False,
        deck: Playable | None = None,
    ) -> Played:
        """`opens` starts a free-form session if no story is running. `deck` replaces the story's own."""
        async with self._ledger.latest(place, receipt) as row:
            if opens and (row is None or row.ended):
                change = await self._openings.blank(place, actor, receipt, row)
            else:
                change = await self._ledger.open(running(row, story_id), receipt)
            if deck:
                await self._quotas.require_deck(place, actor.user, deck)
                await change.take_up(deck)
            move = make(change.session) if callable(make) else make
            try:
                change.play(actor, move)
            except Unconfirmed as warning:
                raise NeedsConfirming(warning, move, change.session) from None
            await self._ledger.save(change)
        return change.played(move)

    async def open_to_words(self, place: Place, story_id: int | None = None) -> Session | None:
        """Where a passage would go: that story if it still takes words, or else the channel's."""
        named = await self._ledger.store.get(story_id) if story_id else None
        for row in filter(None, [named, *await self._meant(place)]):
            if (session := await self._ledger.session(row)).takes_words(self._ledger.clock()):
                return session
        return None

    async def to_write_in(
        self, place: Place, actor: Actor, receipt: str, story_id: int | None = None
    ) -> Session:
        """Like `open_to_words`, but it opens a free-form session if it must."""
        here = await self.open_to_words(place, story_id)
        return here if here and not _needs_a_seat(here, actor) else await self.afresh(place, actor, receipt)

    @retried
    async def afresh(self, place: Place, actor: Actor, receipt: str) -> Session:
        """The running story, or else a new free-form session."""
        receipt = f"{receipt}/seat"  # The passage that comes next is what the interaction is for.
        async with self._ledger.latest(place, receipt, cached=False) as row:
            if row is None or row.ended:
                change = await self._openings.blank(place, actor, receipt, row)
            else:
                change = await self._ledger.open(row, receipt)
            if not change.row.revision or _needs_a_seat(change.session, actor):
                change.note("seated", change.seat(actor))
                await self._ledger.save(change)
        return change.session


def _needs_a_seat(session: Session, actor: Actor) -> bool:
    """A free-form session seats whoever takes part."""
    return session.running and session.game.story.free_form and session.game.seat_of(actor.user) is None
