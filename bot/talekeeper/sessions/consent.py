"""The X-card's drop, and the host's switch for recording."""

from contextlib import suppress
from dataclasses import replace

from talekeeper.engine import rights
from talekeeper.engine.events import Event, KeystoneEarned
from talekeeper.engine.game import Game
from talekeeper.engine.moves import Actor
from talekeeper.engine.plot import dropped_cards, goals
from talekeeper.engine.refusal import Refusal, Unconfirmed
from talekeeper.sessions.change import Change
from talekeeper.sessions.history import History
from talekeeper.sessions.ledger import Damaged, Ledger, running
from talekeeper.sessions.passages import Passage, Passages
from talekeeper.sessions.session import Place, Played, Session
from talekeeper_data.rows import StoryRow
from talekeeper_data.stores.passage_store import striking


class Consent:
    """What a table agrees to have in its story."""

    def __init__(self, ledger: Ledger, chronicles: History, passages: Passages) -> None:
        self._ledger, self._chronicles, self._passages = ledger, chronicles, passages

    async def drop_card(
        self, place: Place, session: Session, actor: Actor, card: str, *, confirmed: bool = False
    ) -> tuple[Played, list[Passage]]:
        """Also gives the passages that told it, which are struck with it.

        Nothing that is stored comes from whoever asked, not even their interaction's id.
        """

        async def prepare(row: StoryRow | None) -> tuple[tuple[Played, list[Passage]], list[Change]]:
            if row is None or row.deleted_at is not None:
                raise Refusal("no_story", "That story has been deleted.")
            change = await self._ledger.open(row, f"xcard/{row.id}/{row.revision}")
            telling = await self._passages.telling(row.id, card=card)
            for passage in (None, *telling):
                rights.DROP.require(await self._passages.roles(change.session, actor, passage))
            dropped_cards.make_good(change.game, card, await self._chronicles.recent(row.id))
            events = change.drop(card)
            if not confirmed and (warning := _what_it_grants(change.game, card, events)):
                raise Unconfirmed("grants", warning)
            change.also.append(striking(row.id, card))
            return (change.turn(), telling), [change]

        return await self._ledger.commit(place, f"xcard/{session.id}", prepare, session.id)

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


def _what_it_grants(game: Game, card: str, events: list[Event]) -> str:
    """What the table should know before a drop that changes the score, given the game after it."""
    plot, final = game.plot, "A drop cannot be undone."
    if any(isinstance(one, KeystoneEarned) for one in events):
        if game.story.ending:
            return (
                f"Dropping {card} grants the last Keystone. That wins the Goal, and ends the story. {final}"
            )
        return f"Dropping {card} grants Keystone {len(plot.keystones)} of {plot.needed}, unplayed. {final}"
    to_come = card in game.deck.card and goals.is_keystone(game, game.deck.card[card])
    if to_come and not game.story.ending and all(one.card != card for one in plot.keystones):
        return f"{card} is a Keystone, which will be granted unplayed when it would have come up. {final}"
    return ""
