"""`/story undo` and `/xcard`."""

import secrets
from contextlib import suppress

from discord import app_commands

from talekeeper.client import Talekeeper
from talekeeper.engine import events as e
from talekeeper.engine import rights
from talekeeper.engine.refusal import Refusal, Unconfirmed
from talekeeper.table.session import Session
from talekeeper_cogs import publishing, showing
from talekeeper_cogs.ask import Ask, Interaction
from talekeeper_cogs.base import TaleCog, on_press, story_group
from talekeeper_cogs.outlet import Outlet
from talekeeper_cogs.views import passages, undo, xcard
from talekeeper_cogs.views.post import MAX_OPTIONS, OPEN, note
from talekeeper_cogs.views.text import lines
from talekeeper_cogs.views.turns import board_key

_SEEN = (e.Revealed, e.Dealt, e.KeystoneActivated, e.SchemeStruck)


class Trust(TaleCog):
    story = story_group()

    @story.command(description="Take back your last move, if it showed no dice or cards. The host: any move")
    async def undo(self, interaction: Interaction) -> None:
        ask = Ask.of(interaction)
        undone = await ask.services.undo.last_move(ask.place, await ask.with_role(), str(interaction.id))
        session, taken = undone.session, undone.turn.session
        same_board = taken.running and board_key(taken.game) == board_key(session.game)
        await ask.announce(undo.notice(undone, ask.actor.name, same_board=same_board))
        old_board = None if same_board or not taken.running else taken.posts.get(board_key(taken.game))
        for at, message in enumerate(dict.fromkeys(filter(None, [*undone.messages, old_board]))):
            showing.replace_message(ask, message, undo.marked(undone) if not at else undo.BLANK)
        await (showing.redraw if same_board else showing.post_board)(ask, session)
        await publishing.withdraw_all(ask, undone.passages)

    @app_commands.command(
        description="Ask the table to leave something out. Nobody is told who asked, or why"
    )
    async def xcard(self, interaction: Interaction) -> None:
        ask = Ask.of(interaction)
        await ask.hold()
        session = None
        with suppress(Refusal):  # With no story, or a damaged one, the table is still told.
            session = await ask.services.tables.told_here(ask.place, None)
            if session.running:
                # Not the interaction's id, which is a link to whoever asked.
                session = await ask.services.deadlines.pause(ask.place, None, "xcard", secrets.token_hex())
        outlet = _anonymous(ask)
        told = await outlet.announce(xcard.notice(session))
        lead = "**The table has been told, and not who asked.**" if told else _UNTOLD
        await (_offer(ask, session, lead) if session else ask.whisper(note(lead)))
        if session and session.running:
            await showing.redraw(outlet, session)

    @on_press("xcard")
    async def _choose(self, ask: Ask) -> None:
        await _offer(ask, await ask.services.tables.told_here(ask.place, ask.story_id))

    @on_press("drop")
    async def _drop(self, ask: Ask) -> None:
        session = await ask.services.tables.told_here(ask.place, ask.story_id)
        if ask.argument == "card":
            await _drop_card(ask, session, ask.values[0], confirmed=False)
            return
        passage = await ask.services.passages.get(session.id, int(ask.values[0]))
        await ask.services.passages.drop(passage, session, await ask.with_role())
        left = await publishing.withdraw_all(ask, [passage])
        await ask.whisper(note(lines("That passage is out of the story.", left)))
        told = note("The table drops a passage from the story.", passages.words_button(session), colour=OPEN)
        await _anonymous(ask).announce(told)

    @on_press("drop-confirmed")
    async def _drop_confirmed(self, ask: Ask) -> None:
        session = await ask.services.tables.told_here(ask.place, ask.story_id)
        digest, _, granted = ask.argument.partition(":")
        card = next((name for name in session.game.deck.card if xcard.key_of(name) == digest), None)
        if card is None:
            raise Refusal("no_card", "That card is not in this story's deck any more.")
        # What they confirmed is what the drop would have done at that score.
        await _drop_card(ask, session, card, confirmed=int(granted) == len(session.game.plot.keystones))


async def _drop_card(ask: Ask, session: Session, card: str, *, confirmed: bool) -> None:
    try:
        turn, telling = await ask.services.consent.drop_card(
            ask.place, session, await ask.with_role(), card, confirmed=confirmed
        )
    except Unconfirmed as warning:
        await ask.whisper(xcard.confirmation(session, card, warning.message))
        return
    with_it = " So is what was written about it." * bool(telling)
    await ask.whisper(note(f"That card is out of the story.{with_it}"))
    outlet = _anonymous(ask)
    await showing.show(outlet, turn)
    if telling:
        left = await publishing.withdraw_all(ask, telling)
        told = lines("What was written about that card is dropped with it.", left)
        await outlet.announce(note(told, passages.words_button(session), colour=OPEN))


_UNTOLD = (
    "**I may not post in this channel, so I could not tell the table without naming you.** A moderator can "
    "give me Send Messages."
)


def _anonymous(ask: Ask) -> Outlet:
    """Discord records whose interaction a reply answers. These messages answer none."""
    return Outlet(ask.bot, ask.place)


async def _offer(ask: Ask, session: Session, lead: str = "") -> None:
    if not rights.DROP.allows(await ask.services.passages.roles(session, await ask.with_role())):
        await ask.whisper(note(lines(lead, rights.DROP.refusal), colour=OPEN))
        return
    plot = session.game.plot
    seen = [
        one.card
        for one in await ask.services.chronicles.recent(session.id, undone=True)
        if isinstance(one, _SEEN)
    ]
    cards = dict.fromkeys([*(slot.card for slot in plot.table + plot.allies), *seen])
    left = [one for one in cards if one not in plot.dropped and one in session.game.deck.card]
    page = int(ask.argument or 0)
    written = await ask.services.passages.latest(session.id, (page + 1) * MAX_OPTIONS + 1)
    await ask.whisper(xcard.chooser(session, left, written, page, lead))


async def setup(bot: Talekeeper) -> None:
    await bot.add_cog(Trust(bot))
