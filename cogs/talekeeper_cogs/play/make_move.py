"""The one path from an interaction to a move: play it, then show it."""

from dataclasses import replace

from talekeeper.engine.moves import Act, Draw, Face, Move, Reroll, Use
from talekeeper.engine.plot.facing import OddsChanged
from talekeeper.engine.refusal import Unconfirmed
from talekeeper.library.stored_form import Playable
from talekeeper.sessions.session import Session
from talekeeper.sessions.stories import MoveMaker
from talekeeper_cogs.core.addresses import address, does
from talekeeper_cogs.core.post import DANGER, OPEN, Button, note
from talekeeper_cogs.core.request import Request
from talekeeper_cogs.core.text import esc, lines, percent, small
from talekeeper_cogs.play.display import show
from talekeeper_cogs.play.views import rolls

_CONFIRMATIONS = {
    "exhausts": "Do it, and be Exhausted",
    "deadly": "Do it anyway",
    "loses": "End the round and lose",
    "kills": "End the round, and let them die",
}


async def play(
    request: Request,
    make: Move | MoveMaker,
    *,
    opens: bool = False,
    deck: Playable | None = None,
    receipt: str | None = None,
) -> None:
    """A `receipt` other than the interaction's own makes several presses count as one."""
    tried: list[tuple[int, int, Move]] = []

    def making(session: Session) -> Move:
        move = make(session) if callable(make) else make
        tried.append((session.id, session.game.plot.round, move))
        return move

    try:
        turn = await request.services.stories.play(
            request.place,
            request.actor,
            making,
            receipt or str(request.interaction.id),
            story_id=request.story_id,
            opens=opens,
            deck=deck,
        )
    except Unconfirmed as warning:
        story, round_, move = tried[-1]
        text = f"⚠️ {esc(warning.message)}"
        if isinstance(warning, OddsChanged) and isinstance(move, Face):
            attempt = warning.attempt
            text = lines(text, rolls.odds_text(attempt), small(rolls.modifiers_text(attempt)))
            confirm = Button(
                f"Roll ({percent(attempt.chance)})", does(story, replace(move, odds=attempt.odds))
            )
        else:
            confirm = Button(_CONFIRMATIONS[warning.code], does(story, _confirmed(move, round_)), DANGER)
        back = Button("Your move", address(story, "move"))
        await request.whisper(note(text, confirm, back, colour=OPEN))
    else:
        await show(request, turn)


def _confirmed(move: Move, round_: int) -> Move:
    if isinstance(move, Reroll):
        return replace(move, confirmed=True)
    return replace(move, confirmed=True, round=round_) if isinstance(move, Draw | Act | Use) else move
