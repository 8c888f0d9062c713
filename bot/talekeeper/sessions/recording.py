"""The host's switch for recording a channel's messages."""

from dataclasses import replace

from talekeeper.engine import rights
from talekeeper.engine.moves import Actor
from talekeeper.engine.refusal import Refusal
from talekeeper.sessions.ledger import Ledger, retried, running
from talekeeper.sessions.session import Place, Session


class Recording:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    @retried
    async def switch(self, place: Place, actor: Actor, on: bool, receipt: str) -> Session:
        async with self._ledger.latest(place, receipt) as row:
            change = await self._ledger.open(running(row), receipt)
            seat = change.seat(actor)
            rights.require(rights.RECORD, change.game, seat)
            if on == (change.row.recorded_since is not None):
                raise Refusal("no_change", f"Recording is already {'on' if on else 'off'}.")
            change.row = replace(change.row, recorded_since=change.now if on else None)
            change.note("recording", seat)
            await self._ledger.save(change)
        return change.session

    async def story(self, place: Place) -> Session | None:
        """The story that is recording this channel, if there is one."""
        row = await self._ledger.current(place)
        is_on = row is not None and not row.ended and row.recorded_since is not None
        return await self._ledger.readable(row) if is_on else None
