"""The Tell it button, and which card an event is about."""

from talekeeper.engine import events as e
from talekeeper.engine.game import Game
from talekeeper.sessions.session import Session
from talekeeper_cogs.core.addresses import address
from talekeeper_cogs.core.post import Button


def button(session: Session, revision: int, index: int) -> Button:
    return Button("Tell it", address(session.id, "tell", f"{revision}:{index}"))


def card_of(game: Game, event: e.Event) -> str | None:
    if isinstance(event, e.Died):
        return None  # Its passage tells the death, and must not stand in for the card's own line.
    if isinstance(event, e.Sparked):
        return None  # It is no card of this story's, even if one has the same name.
    name = (
        event.roll.card
        if isinstance(event, e.Faced)
        else getattr(event, "card", getattr(event, "source", ""))
    )
    return name if name in game.deck.card else None
