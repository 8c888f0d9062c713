"""Drops a card from a story for the X-card."""

from talekeeper.engine import rights
from talekeeper.engine.events import Event, KeystoneEarned
from talekeeper.engine.game import Game
from talekeeper.engine.moves import Actor
from talekeeper.engine.plot import goals
from talekeeper.engine.refusal import Refusal, Unconfirmed
from talekeeper.sessions.history import History
from talekeeper.sessions.ledger import Ledger, retried
from talekeeper.sessions.passages import Passage, Passages
from talekeeper.sessions.session import Place, Played, Session
from talekeeper_data.stores.passage_store import striking


class XCard:
    def __init__(self, ledger: Ledger, history: History, passages: Passages) -> None:
        self._ledger, self._history, self._passages = ledger, history, passages

    @retried
    async def drop_card(
        self, place: Place, session: Session, actor: Actor, card: str, *, confirmed: bool = False
    ) -> tuple[Played, list[Passage]]:
        """Also gives the passages that told it, which are struck with it.

        Nothing that is stored comes from whoever asked, not even their interaction's id.
        """
        async with self._ledger.story(place, session.id) as row:
            if row is None or row.deleted_at is not None:
                raise Refusal("no_story", "That story has been deleted.")
            change = await self._ledger.open(row, f"xcard/{row.id}/{row.revision}")
            telling = await self._passages.telling(row.id, card=card)
            for passage in (None, *telling):
                rights.DROP.require(await self._passages.roles(change.session, actor, passage))
            events = change.drop(card, await self._history.recent(row.id))
            if not confirmed and (warning := _what_it_grants(change.game, card, events)):
                raise Unconfirmed("grants", warning)
            change.also.append(striking(row.id, card))
            await self._ledger.save(change)
        return change.played(), telling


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
