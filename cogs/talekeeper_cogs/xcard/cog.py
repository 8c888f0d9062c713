"""`/xcard`, and dropping a card, a figure or a passage."""

import secrets
from contextlib import suppress

from discord import app_commands

from talekeeper.engine import events as e
from talekeeper.engine import rights
from talekeeper.engine.moves import Drop
from talekeeper.engine.refusal import Refusal, Unconfirmed
from talekeeper.sessions.session import Played, Session
from talekeeper_cogs.core.barriers import explained
from talekeeper_cogs.core.feature import FeatureCog, on_press
from talekeeper_cogs.core.post import MAX_OPTIONS, OPEN, note
from talekeeper_cogs.core.poster import Poster
from talekeeper_cogs.core.request import Interaction, Request
from talekeeper_cogs.core.text import lines
from talekeeper_cogs.play import display
from talekeeper_cogs.play.views import choices
from talekeeper_cogs.writing import publish
from talekeeper_cogs.writing import views as passage_views
from talekeeper_cogs.xcard import views as xcard_views

_SEEN = (e.Revealed, e.Dealt, e.Sparked, e.KeystoneActivated, e.SchemeStruck)


class XCardCog(FeatureCog):
    @app_commands.command(
        description="Ask the table to leave something out. Nobody is told who asked, or why"
    )
    async def xcard(self, interaction: Interaction) -> None:
        request = Request.of(interaction)
        await request.hold()
        session = None
        with suppress(Refusal):  # With no story, or a damaged one, the table is still told.
            session = await request.services.stories.told_here(request.place, None)
            if session.running:
                # Not the interaction's id, which is a link to whoever asked.
                session = await request.services.deadlines.pause(
                    request.place, None, "xcard", secrets.token_hex()
                )
        poster = _anonymous(request)
        told = await poster.announce(xcard_views.notice(session))
        lead = "**The table has been told, and not who asked.**" if told else _untold(request)
        await (_offer(request, session, lead) if session else request.whisper(note(lead)))
        if session and session.running:
            await display.redraw(poster, session)

    @on_press("xcard")
    async def _choose(self, request: Request) -> None:
        await _offer(request, await request.services.stories.told_here(request.place, request.story_id))

    @on_press("drop")
    async def _drop(self, request: Request) -> None:
        session = await request.services.stories.told_here(request.place, request.story_id)
        if request.argument in ("card", "figure"):
            picked = request.values[0]
            await _drop(
                request, session, Drop(picked) if request.argument == "card" else Drop(figure=int(picked))
            )
            return
        passage = await request.services.passages.get(session.id, int(request.values[0]))
        await request.services.passages.drop(passage, session, await request.with_role())
        left = await publish.withdraw_all(request, [passage])
        await request.whisper(note(lines("That passage is out of the story.", left)))
        told = note(
            "The table drops a passage from the story.", passage_views.words_button(session), colour=OPEN
        )
        await _anonymous(request).announce(told)

    @on_press("drop-confirmed")
    async def _drop_confirmed(self, request: Request) -> None:
        session = await request.services.stories.told_here(request.place, request.story_id)
        digest, _, granted = request.argument.partition(":")
        card = next((name for name in session.game.deck.card if xcard_views.key_of(name) == digest), None)
        if card is None:
            raise Refusal("no_card", "That card is not in this story's deck any more.")
        # What they confirmed is what the drop would have done at that score.
        await _drop(request, session, Drop(card), confirmed=int(granted) == len(session.game.plot.keystones))


async def _drop(request: Request, session: Session, move: Drop, *, confirmed: bool = False) -> None:
    try:
        turn, telling = await request.services.xcard.drop(
            request.place, session, await request.with_role(), move, confirmed=confirmed
        )
    except Unconfirmed as warning:
        await request.whisper(xcard_views.confirmation(session, move.card, warning.message))
        return
    what, it = ("card", "it") if move.card else ("figure", "them")
    with_it = f" So is what was written about {it}." * bool(telling)
    await request.whisper(note(f"That {what} is out of the story.{with_it}"))
    poster = _anonymous(request)
    await display.show(poster, turn)
    for message in _cancelled_choices(turn):
        display.replace_message(poster, message, xcard_views.cancelled_choice(turn.session))
    if telling:
        left = await publish.withdraw_all(request, telling)
        told = lines(f"What was written about that {what} is dropped with it.", left)
        await poster.announce(note(told, passage_views.words_button(session), colour=OPEN))


def _cancelled_choices(turn: Played) -> list[int]:
    """The messages of the choices that a drop has taken with it."""
    before, session = turn.before() or turn.session.game, turn.session
    gone = {one.id for one in before.plot.choices} - {one.id for one in session.game.plot.choices}
    return [session.posts[key] for key in map(choices.key_of, gone) if key in session.posts]


def _untold(request: Request) -> str:
    untold = "I could not tell the table without naming you"
    return f"**{explained(request.barrier, untold) if request.barrier else f'{untold}.'}**"


def _anonymous(request: Request) -> Poster:
    """Discord records whose interaction a reply answers. These messages answer none."""
    return Poster(request.bot, request.place)


async def _offer(request: Request, session: Session, lead: str = "") -> None:
    if not rights.DROP.allows(await request.services.passages.roles(session, await request.with_role())):
        await request.whisper(note(lines(lead, rights.DROP.refusal), colour=OPEN))
        return
    plot = session.game.plot
    recent = await request.services.history.recent(session.id, undone=True)
    seen = [one.card for one in recent if isinstance(one, _SEEN)]
    known = {*session.game.deck.card, *(one.card for one in recent if isinstance(one, e.Sparked))}
    typed = own.milestones if (own := session.game.story.own_goal) else ()  # They are on show from the start.
    cards = dict.fromkeys([*(slot.card for slot in plot.table + plot.allies), *seen, *typed])
    left = [one for one in cards if one not in plot.dropped and one in known]
    page = int(request.argument or 0)
    written = await request.services.passages.latest(session.id, (page + 1) * MAX_OPTIONS + 1)
    await request.whisper(xcard_views.chooser(session, left, written, page, lead))
