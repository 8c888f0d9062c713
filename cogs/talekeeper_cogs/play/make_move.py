"""The one path from an interaction to a move: play it, then show it."""

from dataclasses import replace

from talekeeper.engine.moves import Act, Choose, Draw, Face, Move, Reroll, Use
from talekeeper.engine.plot.facing import OddsChanged
from talekeeper.library.stored_form import Playable
from talekeeper.sessions.stories import MoveMaker, NeedsConfirming
from talekeeper_cogs.core.addresses import address, does
from talekeeper_cogs.core.post import DANGER, OPEN, Button, Post, note
from talekeeper_cogs.core.request import Request
from talekeeper_cogs.core.text import esc, lines, percent, small
from talekeeper_cogs.play.display import show
from talekeeper_cogs.play.views import rolls

_CONFIRMATIONS = {
    "exhausts": "Do it, and be Exhausted",
    "deadly": "Do it anyway",
    "loses": "End the round and lose",
    "kills": "End the round, and let them die",
    "choices": "End the round anyway",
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
    try:
        played = await request.services.stories.play(
            request.place,
            request.actor,
            make,
            receipt or str(request.interaction.id),
            story_id=request.story_id,
            opens=opens,
            deck=deck,
        )
    except NeedsConfirming as asked:
        await request.whisper(_question(asked))
    else:
        await show(request, played)


def _question(asked: NeedsConfirming) -> Post:
    story, move, text = asked.session.id, asked.move, f"⚠️ {esc(asked.message)}"
    if isinstance(asked.warning, OddsChanged) and isinstance(move, Face):
        attempt = asked.warning.attempt
        text = lines(text, rolls.odds_text(attempt), small(rolls.modifiers_text(attempt)))
        confirm = Button(f"Roll ({percent(attempt.chance)})", does(story, replace(move, odds=attempt.odds)))
    else:
        again = _confirmed(move, asked.session.game.plot.round)
        confirm = Button(_CONFIRMATIONS[asked.code], does(story, again), DANGER)
    return note(text, confirm, Button("Your move", address(story, "move")), colour=OPEN)


def _confirmed(move: Move, round_: int) -> Move:
    if isinstance(move, Reroll | Choose):
        return replace(move, confirmed=True)
    return replace(move, confirmed=True, round=round_) if isinstance(move, Draw | Act | Use) else move
