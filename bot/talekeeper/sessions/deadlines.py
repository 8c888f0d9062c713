"""Sets a story's pace, and does what is due: the reminder, or the end of the round."""

from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, replace
from typing import Literal

from talekeeper.engine import rights
from talekeeper.engine.moves import Actor
from talekeeper.engine.refusal import Refusal
from talekeeper.sessions import absent_players
from talekeeper.sessions.archive import place_of
from talekeeper.sessions.change import Change
from talekeeper.sessions.ledger import Ledger, retried, running
from talekeeper.sessions.pace import LONGEST, SHORTEST, Pause, Presence, holding_up
from talekeeper.sessions.passages import Passages
from talekeeper.sessions.session import Place, Played, Session
from talekeeper_data.stores.story_store import Repeated, Shards

_AT_A_TIME = 100


@dataclass(frozen=True, slots=True)
class Fired:
    what: Literal["reminder", "away", "deadline"]
    turn: Played
    awaited: tuple[int, ...]  # The users to remind.


class Deadlines:
    def __init__(self, ledger: Ledger, passages: Passages) -> None:
        self._ledger, self._passages = ledger, passages

    def watch(self, on_due: Callable[[float], None], can_post: Callable[[Place], bool]) -> None:
        self._ledger.on_due, self._ledger.can_post = on_due, can_post

    @retried
    async def set_pace(
        self, place: Place, actor: Actor, seconds: int | None, receipt: str, story_id: int | None = None
    ) -> Session:
        async with self._pacing(place, receipt, story_id) as change:
            _seat(change, actor, rights.SET_PACE)
            if seconds is not None and not SHORTEST <= seconds <= LONGEST:
                raise Refusal("out_of_range", "A round can take from 1 minute to 30 days.")
            change.pacing.seconds = seconds
            change.pacing.restart(change.game, change.now)
        return change.session

    @retried
    async def pause(
        self, place: Place, actor: Actor | None, why: Pause, receipt: str, story_id: int | None = None
    ) -> Session:
        """With no actor, nothing says who asked."""
        async with self._pacing(place, receipt, story_id) as change:
            if actor:
                _seat(change, actor, rights.PAUSE)
                if change.pacing.paused in ("asked", "xcard"):
                    raise Refusal("no_change", "The story is already paused. /story resume goes on with it.")
            change.pacing.pause(why)
        return change.session

    @retried
    async def resume(self, place: Place, actor: Actor, receipt: str, story_id: int | None = None) -> Session:
        async with self._pacing(place, receipt, story_id) as change:
            _seat(change, actor, rights.PAUSE)
            if change.pacing.paused:
                change.pacing.paused, change.pacing.stood_in = None, False
                change.pacing.restart(change.game, change.now)
        return change.session

    @retried
    async def set_presence(
        self, place: Place, actor: Actor, receipt: str, story_id: int | None = None, **wishes: bool
    ) -> Session:
        """`wishes` are fields of `Presence`."""
        async with self._pacing(place, receipt, story_id) as change:
            seat = _seat(change, actor, rights.BE_AWAY)
            presence: Presence = replace(change.pacing.of(seat), **wishes)
            change.pacing.presence[seat], change.pacing.stood_in = presence, False
        return change.session

    async def due(self, now: float, shards: Shards, but: Collection[int]) -> list[tuple[Place, int]]:
        """The places and ids of the stories that have waited longest, in any guild `but` these."""
        found = await self._ledger.store.due(now, shards, but, _AT_A_TIME)
        return [(place_of(one), one.id) for one in found]

    async def next_due(self, after: float, shards: Shards) -> float | None:
        return await self._ledger.store.next_due(after, shards)

    async def give_up(self, story_id: int) -> None:
        """For a story that the timer cannot handle. Its next move sets the clock going again."""
        await self._ledger.store.clear_due(story_id)

    @retried
    async def fire(self, place: Place, story_id: int) -> Fired | None:
        """None if nothing is due any more, as when another process has seen to it."""
        with suppress(Repeated):
            async with self._ledger.story(place, story_id) as row:
                if row is not None and row.due_at is not None and row.due_at <= self._ledger.clock():
                    change = await self._ledger.open(row, f"due/{row.id}/{row.revision}")
                    change.pacing.lively = change.pacing.lively or await self._has_been_written_in(change)
                    fired = _fire(change)
                    await self._ledger.save(change)
                    return fired
        return None

    async def _has_been_written_in(self, change: Change) -> bool:
        """A round in which the party only wrote is not an abandoned one."""
        game, pacing = change.game, change.pacing
        if pacing.deadline is None or pacing.seconds is None:
            return False
        return any(
            one.made_at > pacing.deadline - pacing.seconds
            and rights.RUN_ROUND.allows(rights.roles_at(game, game.seat_of(one.user_id)))
            for one in await self._passages.latest(change.row.id, _AT_A_TIME)
        )

    @asynccontextmanager
    async def _pacing(self, place: Place, receipt: str, story_id: int | None) -> AsyncIterator[Change]:
        """Gives the running story, and saves what the block does to its pacing."""
        async with self._ledger.latest(place, receipt) as row:
            change = await self._ledger.open(running(row, story_id), receipt)
            yield change
            change.note("pacing")
            await self._ledger.save(change)


def _seat(change: Change, actor: Actor, right: rights.Right) -> int:
    rights.require(right, change.game, change.game.seat_of(actor.user))
    return change.seat(actor)


def _fire(change: Change) -> Fired:
    """However late it is, one thing happens, and the next round gets its whole time."""
    pacing, players = change.pacing, change.game.story.players
    seats = dict.fromkeys(one.seat for one in holding_up(change.game))
    listening = [seat for seat in seats if not (pacing.of(seat).muted or pacing.of(seat).away)]
    awaited = tuple(players[seat].user for seat in listening if not players[seat].is_erased)
    what: Literal["reminder", "away", "deadline"]
    if pacing.deadline is not None and pacing.deadline <= change.now:
        what = "deadline"
        if not pacing.lively:
            pacing.pause("quiet")
        elif not absent_players.end_round(change):
            pacing.pause("fatal")
    elif pacing.only_away_are_left(change.game):
        what, pacing.stood_in = "away", True
        absent_players.play_for(change, [seat for seat, one in pacing.presence.items() if one.away])
    else:
        what, pacing.reminded = "reminder", True
    change.note("pacing")
    return Fired(what, change.played(), awaited)
