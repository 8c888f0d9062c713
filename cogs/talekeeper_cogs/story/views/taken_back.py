"""A move taken back: the notice, and what becomes of the messages that showed it."""

from talekeeper.engine.moves import Reach
from talekeeper.sessions.undo import Undone
from talekeeper_cogs.core.post import OPEN, Post, note
from talekeeper_cogs.core.text import bold, bolds, lines, small
from talekeeper_cogs.play.views import own_goal
from talekeeper_cogs.play.views.round_end import your_move
from talekeeper_cogs.story.views import recap
from talekeeper_cogs.writing import views as passage_views

_TAKEN_BACK = small("↩️ This was taken back.")
BLANK = note(_TAKEN_BACK)


def notice(undone: Undone, by: str, *, same_board: bool) -> Post:
    what, authors = _what(undone), bolds(dict.fromkeys(one.author for one in undone.passages))
    told = lines(
        f"↩️ {bold(by)} takes back the last move.",
        small(lines(*what[:3], "…" * (len(what) > 3))),
        authors and f"What {authors} wrote about it is set aside, and can be put back.",
    )
    session = undone.session
    buttons = (
        your_move(session) if same_board else None,
        own_goal.reach_button(session) if isinstance(undone.turn.move, Reach) else None,
        passage_views.words_button(session) if authors else None,
    )
    return note(told, *buttons, colour=OPEN)


def marked(undone: Undone) -> Post:
    """One message can show several moves, such as a roll and its reroll, of which the others stand."""
    standing = recap.in_brief(undone.session.game, undone.beside_it)
    return note(lines(*standing[-20:], *(f"~~{line}~~" for line in _what(undone)[:10]), _TAKEN_BACK))


def _what(undone: Undone) -> list[str]:
    return [
        line.removeprefix("### ") for line in recap.in_brief(undone.turn.session.game, undone.turn.events)
    ]
