"""Drops a card or a figure from a story for the X-card."""

from talekeeper.engine import rights
from talekeeper.engine.events import Event, Faced, KeystoneEarned
from talekeeper.engine.figures import own_figures
from talekeeper.engine.game import Game
from talekeeper.engine.moves import Actor, Drop
from talekeeper.engine.names import fold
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
    async def drop(
        self, place: Place, session: Session, actor: Actor, move: Drop, *, confirmed: bool = False
    ) -> tuple[Played, list[Passage]]:
        """Also gives the passages that told it, or that the figure spoke, which are struck with it.

        Nothing that is stored comes from whoever asked, not even their interaction's id.
        """
        async with self._ledger.story(place, session.id) as row:
            if row is None or row.deleted_at is not None:
                raise Refusal("no_story", "That story has been deleted.")
            change = await self._ledger.open(row, f"xcard/{row.id}/{row.revision}")
            if move.figure is None:
                telling = await self._passages.telling(row.id, card=move.card)
                change.also.append(striking(row.id, card=move.card))
            else:
                telling = await self._with_figure(change.session, move.figure)
                change.also += [striking(row.id, id=one.id) for one in telling]
            for passage in (None, *telling):
                rights.DROP.require(await self._passages.roles(change.session, actor, passage))
            events = change.drop(move, await self._history.recent(row.id))
            if move.card and not confirmed and (warning := _what_it_grants(change.game, move.card, events)):
                raise Unconfirmed("grants", warning)
            await self._ledger.save(change)
        return change.played(), telling

    async def _with_figure(self, session: Session, figure: int) -> list[Passage]:
        """Those that the book leaves out once the figure is dropped."""
        game, found = session.game, []
        if all(one.id != figure for one in own_figures.listed(game)):
            raise Refusal("no_change", "That figure is already out of the story.")
        name = fold(game.figure(figure).name)
        is_a_characters = any(fold(one.name) == name for one in game.story.cast)
        for one in await self._passages.everything(session.id):
            if one.stands and one.speaker and fold(one.speaker) == name and not is_a_characters:
                found.append(one)
            elif one.stands and one.tells and (card := game.deck.card.get(one.card or "")) and card.roles:
                events = await self._history.events(session.id, one.revision)
                if any(figure in scene_figures(game, event, card.name) for event in events):
                    found.append(one)
        return found


def scene_figures(game: Game, event: Event, card: str) -> list[int]:
    """Who is in that card's scene, if the event is of it. A Keystone's scene outlasts its figures."""
    about: object = event.roll if isinstance(event, Faced) else event
    if getattr(about, "card", getattr(about, "source", "")) != card or game.deck.card[card].keystone:
        return []
    return [figure for _, figure in getattr(about, "cast", ())]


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
