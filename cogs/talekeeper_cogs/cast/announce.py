"""Tells the table of a change to its cast."""

from talekeeper.sessions.session import Session
from talekeeper_cogs.core.post import Post
from talekeeper_cogs.core.request import Request
from talekeeper_cogs.core.text import bold, lines
from talekeeper_cogs.play import display
from talekeeper_cogs.play.views.move_messages import opened_text


async def announce_change(request: Request, session: Session, deed: str, *figures: str) -> None:
    cast = "the cast" if session.running else f"the cast of {bold(session.game.title)}"
    lead = f"{bold(request.actor.name)} {deed} {cast}{':' if figures else '.'}"
    await request.announce(Post().add(lines(lead, *figures, opened_text(session))))
    await request.done()
    if session.running:
        await display.redraw(request, session)
