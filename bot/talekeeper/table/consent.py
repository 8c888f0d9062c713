"""The X-card's drop, and the host's switch for recording."""

from contextlib import suppress
from dataclasses import replace

from talekeeper.engine import rights
from talekeeper.engine.moves import Actor
from talekeeper.engine.plot import dropping
from talekeeper.engine.refusal import Refusal
from talekeeper.table.change import Change
from talekeeper.table.ledger import Damaged, Ledger, running
from talekeeper.table.looking_back import Chronicles
from talekeeper.table.session import Place, Session, Turn
from talekeeper_data.rows import StoryRow


class Consent:
    """What a table agrees to have in its story."""

    def __init__(self, ledger: Ledger, chronicles: Chronicles) -> None:
        self._ledger, self._chronicles = ledger, chronicles

    async def drop(self, place: Place, story_id: int, card: str) -> Turn:
        """Nothing that is stored comes from whoever asked, not even their interaction's id."""

        async def prepare(row: StoryRow | None) -> tuple[Turn, list[Change]]:
            if row is None:
                raise Refusal("no_story", "That story has been deleted.")
            change = await self._ledger.open(row, f"xcard/{row.id}/{row.revision}")
            dropping.make_good(change.game, card, await self._chronicles.recent(story_id))
            change.drop(card)
            return change.turn(), [change]

        return await self._ledger.commit(place, f"xcard/{story_id}", prepare, story_id)

    async def record(self, place: Place, actor: Actor, on: bool, receipt: str) -> Session:
        async def prepare(row: StoryRow | None) -> tuple[Session, list[Change]]:
            change = await self._ledger.open(running(row), receipt)
            seat = change.game.seat(actor)
            rights.require(rights.RECORD, change.game, seat)
            if on == (change.row.recorded_since is not None):
                raise Refusal("no_change", f"Recording is already {'on' if on else 'off'}.")
            change.row = replace(change.row, recorded_since=change.now if on else None)
            change.note("recording", seat)
            return change.session, [change]

        return await self._ledger.commit(place, receipt, prepare)

    async def recording(self, place: Place) -> Session | None:
        """The story that is recording this channel, if there is one."""
        row = await self._ledger.current(place)
        with suppress(Damaged):
            if row is not None and not row.ended and row.recorded_since is not None:
                return await self._ledger.session(row)
        return None
