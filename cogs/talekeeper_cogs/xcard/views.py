"""The X-card: what the table sees, and what may be dropped. Nothing here knows who asked."""

from collections.abc import Sequence
from hashlib import sha256

from talekeeper.engine.figures import own_figures
from talekeeper.sessions.passages import Passage
from talekeeper.sessions.session import Session
from talekeeper_cogs.characters.figure_views import role_text
from talekeeper_cogs.core.addresses import address
from talekeeper_cogs.core.post import DANGER, MAX_OPTIONS, OPEN, Button, Item, Menu, Post, note
from talekeeper_cogs.core.text import esc, lines, small
from talekeeper_cogs.play.views import clock
from talekeeper_cogs.play.views.round_end import your_move
from talekeeper_cogs.writing import views as passage_views

_FIGURES_TOO = "You can also drop one of the cast for good, with their scenes and all that they said."
_UNDO_FIRST = (
    "Dropping a card takes back no death and no Defeat. For that, the host uses `/story undo` first."
)


def notice(session: Session | None) -> Post:
    text = lines(
        "### ✋ Someone has tapped the X-card",
        "Please leave that behind, and take the story another way. Nobody has to say who, or why.",
        small("Timers are paused until someone resumes.") if session and session.running else "",
        small(_UNDO_FIRST) if session and _is_grave(session) else "",
    )
    if session is None:
        return note(text, colour=OPEN)
    label = "Drop a card, figure or passage" if own_figures.listed(session.game) else "Drop a card or passage"
    drop = Button(label, address(session.id, "xcard"))
    return note(text, drop, clock.resume_button(session), colour=OPEN)


def chooser(
    session: Session, cards: Sequence[str], written: Sequence[Passage], page: int, lead: str = ""
) -> Post:
    """Private. Its menus name what can be dropped without repeating it in the channel."""
    figures = sorted(own_figures.listed(session.game), key=lambda one: -max(one.seen, one.id))
    post = Post(colour=OPEN)
    offer = lines(
        "You can drop a card or a passage. It costs the party nothing, leaves the manuscript too, and "
        "nobody is told who dropped it. A card cannot be brought back, and a passage only by a moderator.",
        _FIGURES_TOO * bool(figures),
        _UNDO_FIRST * _is_grave(session),
    )
    post.add(lines(lead, offer if cards or figures or written else "There is no card or passage to drop."))
    start, end = page * MAX_OPTIONS, (page + 1) * MAX_OPTIONS
    older = Button("Older ones", address(session.id, "xcard", page + 1))
    return post.add(
        Menu(
            "Drop a card…", address(session.id, "drop", "card"), [Item(one, one) for one in cards[start:end]]
        ),
        Menu(
            "Drop someone or somewhere…",
            address(session.id, "drop", "figure"),
            [Item(one.name, str(one.id), role_text(one)) for one in figures[start:end]],
        ),
        Menu(
            "Drop a passage…",
            address(session.id, "drop", "passage"),
            [Item(passage_views.excerpt(one, 100), str(one.id)) for one in written[start:end]],
        ),
    ).buttons(older if max(len(cards), len(figures), len(written)) > end else None)


def cancelled_choice(session: Session) -> Post:
    return note(small("This choice is out of the story."), your_move(session, first=False))


def confirmation(session: Session, card: str, warning: str) -> Post:
    to = address(session.id, "drop-confirmed", f"{key_of(card)}:{len(session.game.plot.keystones)}")
    back = Button("Back", address(session.id, "xcard"))
    return note(f"⚠️ {esc(warning)}", Button("Drop it all the same", to, DANGER), back, colour=OPEN)


def key_of(card: str) -> str:
    """A card's name may not fit a button's address, and a draft would record who asked."""
    return sha256(card.encode()).hexdigest()[:16]


def _is_grave(session: Session) -> bool:
    story = session.game.story
    lost = story.ending is not None and story.ending.outcome == "defeat"
    return lost or any(one.status == "dead" for one in story.cast)
