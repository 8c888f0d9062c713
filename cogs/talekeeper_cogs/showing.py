"""Shows a committed move in the channel, and keeps the board true. Failing here loses nothing."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace
from functools import partial

from talekeeper.backlog import Edit
from talekeeper.engine import events as e
from talekeeper.engine.game import Game
from talekeeper.engine.moves import Accept, Inspire, Reroll
from talekeeper.engine.refusal import Refusal
from talekeeper.table.locks import Locks
from talekeeper.table.session import Session, Turn
from talekeeper_cogs.outlet import Outlet
from talekeeper_cogs.views import board, endings, lobby, passages, turns
from talekeeper_cogs.views.post import Post
from talekeeper_cogs.views.turns import Told, board_key

_posting = Locks()  # Held while a story's new board is on its way, so that it is not taken for lost.


async def show(outlet: Outlet, turn: Turn, heading: str = "") -> None:
    session, posts = turn.session, turn.session.posts
    key = board_key(session.game)
    on_board = outlet.pressed_id == posts.get(key, 0)
    told = turns.messages(turn, heading)
    if any(isinstance(event, e.Prepared) and event.opened for event in turn.events):
        told = [Told(await status(outlet, session), key)]
    elif on_board and session.game.story.in_lobby:
        told = []  # The lobby itself shows what changed.
    if told:
        told[0].post.add(passages.opened_text(session))
    new_board = any(one.key == key for one in told)

    async with _posting[session.id] if new_board else nullcontext():
        shown = await _post(outlet, turn, told)
        await _note(outlet, session, {name: message for name, message in shown if name and message})
    await outlet.done()
    messages = [message for _, message in shown if message]
    for event in turn.events:
        old = posts.get(turns.key_of(event)) if isinstance(event, turns.Verdict) else None
        if isinstance(event, turns.Verdict) and old and old not in messages:
            _tidy(outlet, old, partial(turns.standing, turn, event))
    if new_board or not session.running:
        _retire_board(outlet, turn)
    else:
        await redraw(outlet, session)
    if messages and turn.revisions:
        await outlet.services.tables.note_messages(session.id, turn.revisions, messages)


def replace_message(outlet: Outlet, message: int, post: Post) -> None:
    """Through the backlog, so that no edit that is waiting there can land after it."""
    outlet.bot.backlog.add(outlet.place.channel, message, Edit(partial(outlet.edit, message, post)))


async def status(outlet: Outlet, session: Session) -> Post:
    if not session.running:
        return endings.ending(session)
    if session.game.story.in_lobby:
        return lobby.lobby(session, await outlet.services.shelf.listings(outlet.place.space))
    return board.board(session)


async def post_board(outlet: Outlet, session: Session) -> None:
    """A fresh copy at the foot of the channel, which is the one kept up to date from now on."""
    if message := await outlet.announce(await status(outlet, session)):
        await _note(outlet, session, {board_key(session.game): message})


async def redraw(outlet: Outlet, session: Session) -> None:
    """A free-form session has no board until someone asks for one."""
    key = board_key(session.game)
    if key in session.posts or session.game.in_round:
        _draw_later(outlet, session.posts.get(key, 0), session.id, posting=True)


async def refresh_board(outlet: Outlet, story_id: int, *, posting: bool = True) -> None:
    """For a caller that does not know which message it is."""
    _draw_later(outlet, story_id, story_id, posting=posting)


def _draw_later(outlet: Outlet, message: int, story_id: int, *, posting: bool) -> None:
    outlet = _lightest(outlet, message)
    edit = Edit(partial(_draw_board, outlet, story_id, posting=posting), outlet.holds(message))
    outlet.bot.backlog.add(outlet.place.channel, message, edit)


async def _draw_board(outlet: Outlet, story_id: int, *, posting: bool) -> None:
    """Edits it to show the latest state, or posts it afresh if it was deleted or never got posted."""
    async with _posting[story_id]:
        session = await _latest(outlet, story_id)
    if session is None:
        return
    key = board_key(session.game)
    message = None if outlet.was_archived else session.posts.get(key)
    edited = message is not None and await outlet.edit(message, await status(outlet, session))
    if posting and not edited:
        async with _posting[story_id]:
            session = await _latest(outlet, story_id)
            if session is not None and board_key(session.game) == key:
                await post_board(outlet, session)


async def _latest(outlet: Outlet, story_id: int) -> Session | None:
    """None if it has ended, or is gone."""
    try:
        return await outlet.services.tables.glance(outlet.place, story_id)
    except Refusal:
        return None


async def _post(outlet: Outlet, turn: Turn, told: list[Told]) -> list[tuple[str | None, int]]:
    """Returns each message's key and id."""
    shown = []
    # In public these buttons are only ever on the result that they decide, which changes in place.
    deciding = isinstance(turn.move, Reroll | Accept | Inspire) and outlet.pressed_id is not None
    if deciding and told and outlet.pressed_id and await outlet.rewrite_pressed(told[0].post):
        shown.append((told.pop(0).key, outlet.pressed_id))
    elif not told or outlet.pressed_id in turn.session.posts.values():
        await outlet.keep_pressed()
    for one in told:
        shown.append((one.key, await outlet.announce(one.post)))
    return shown


async def _note(outlet: Outlet, session: Session, shown: dict[str, int]) -> None:
    story = session.game.story
    live = {board_key(session.game), *(str(one.id) for one in story.plot.rolls)}
    live |= {str(one.id) for one in story.results}
    # Keys that are done with are dropped only in passing, to spare a write.
    if shown.items() - session.posts.items():
        await outlet.services.tables.note_posts(outlet.place, session.id, shown, session.posts.keys() - live)


def _retire_board(outlet: Outlet, turn: Turn) -> None:
    """Takes the buttons off the board or lobby that the move has left behind."""
    before = turn.before()
    if before is None or (message := turn.session.posts.get(board_key(before))) is None:
        return
    if before.story.in_lobby:
        _tidy(outlet, message, partial(lobby.closed, before))
    elif before.in_round:
        last = _as_it_ended(before, turn) if not turn.session.running else before
        _tidy(outlet, message, partial(board.board, replace(turn.session, game=last), closed=True))


def _as_it_ended(before: Game, turn: Turn) -> Game:
    """The last board has the final score. A round's end clears the table, so that shows the one before."""
    after = turn.session.game.copy()
    after.story.ending = None
    if after.in_round and not any(isinstance(event, e.RoundClosed) for event in turn.events):
        return after
    before.plot.keystones, before.plot.setbacks = after.plot.keystones, after.plot.setbacks
    return before


def _tidy(outlet: Outlet, message: int, draw: Callable[[], Post]) -> None:
    outlet = _lightest(outlet, message)
    edit = Edit(lambda: outlet.edit(message, draw()), outlet.holds(message), tidying=True)
    outlet.bot.backlog.add(outlet.place.channel, message, edit)


def _lightest(outlet: Outlet, message: int) -> Outlet:
    """Thousands of edits can be waiting, so one keeps its interaction in memory only if it needs it."""
    plain = Outlet(outlet.bot, outlet.place)
    needed = outlet.holds(message) or outlet.was_archived or not (outlet.may_post and plain.may_post)
    return outlet if needed or not plain.may_edit else plain
