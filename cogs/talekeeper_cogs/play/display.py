"""Shows a committed move in the channel, and keeps the board true. Failing here loses nothing."""

from collections.abc import Callable
from contextlib import nullcontext, suppress
from dataclasses import replace
from functools import partial

from talekeeper.engine import events as e
from talekeeper.engine.diceless import milestones
from talekeeper.engine.game import Game
from talekeeper.engine.moves import Accept, Choose, Inspire, Reroll
from talekeeper.engine.refusal import Refusal
from talekeeper.engine.state import OpenChoice
from talekeeper.gateway.edit_queue import Edit
from talekeeper.sessions.departed_guilds import UNUSED_DAYS
from talekeeper.sessions.errors import Outage
from talekeeper.sessions.locks import Locks
from talekeeper.sessions.session import Played, Session
from talekeeper_cogs.core.barriers import explained
from talekeeper_cogs.core.post import Post
from talekeeper_cogs.core.poster import Poster
from talekeeper_cogs.core.request import Request
from talekeeper_cogs.play.views import answers_only, board, choices, ending, lobby, move_messages
from talekeeper_cogs.play.views.move_messages import Outgoing, board_key

_EXPLAINED = "explained"  # Among a story's posts, once it has been told that the bot can only answer.
_posting = Locks()  # Held while a story's new board is on its way, so that it is not taken for lost.


async def show(poster: Poster, turn: Played, heading: str = "") -> None:
    session, posts = turn.session, turn.session.posts
    key = board_key(session.game)
    on_board = poster.pressed_id == posts.get(key, 0)
    told = move_messages.messages(turn, heading)
    if any(isinstance(event, e.Prepared) and event.opened for event in turn.events):
        told = [Outgoing(await status(poster, session), key)]
    elif on_board and session.game.story.in_lobby:
        told = []  # The lobby itself shows what changed.
    if told:
        told[0].post.add(move_messages.opened_text(session))
    for one in told:
        one.post.is_board = one.key == key
    new_board = any(one.post.is_board for one in told)

    async with _posting[session.id] if new_board else nullcontext():
        shown = await _post(poster, turn, told)
        _note(poster, session, {name: message for name, message in shown if name and message})
    messages = [message for _, message in shown if message]
    poster.services.messages.note_moves(turn, messages)
    await _explain_barrier(poster, session)
    await poster.done()
    for name, draw in move_messages.outdated(turn).items():
        if (old := posts.get(name)) and old not in messages:
            _tidy(poster, old, draw)
    if new_board or not session.running:
        _retire_board(poster, turn)
    else:
        await redraw(poster, session)


def replace_message(poster: Poster, message: int, post: Post) -> None:
    """Through the backlog, so that no edit that is waiting there can land after it."""
    poster.bot.edit_queue.add(poster.place.channel, message, Edit(partial(poster.edit, message, post)))


async def status(poster: Poster, session: Session) -> Post:
    if not session.running:
        return ending.ending(session)
    if session.game.story.in_lobby:
        decks = []
        with suppress(Outage):  # The move is saved, so it is shown even without the server's decks.
            decks = await poster.services.shelf.listings(poster.place.space)
        return replace(lobby.lobby(session, decks), is_board=True)
    return replace(board.board(session), is_board=True)


async def post_board(poster: Poster, session: Session) -> None:
    """A fresh copy at the foot of the channel, which is the one kept up to date from now on."""
    if message := await poster.announce(await status(poster, session)):
        _note(poster, session, {board_key(session.game): message})


async def ask_again(poster: Poster, session: Session, open_choices: list[OpenChoice]) -> None:
    """For choices that an undo has opened again."""
    for one in move_messages.asking(session, open_choices):
        if one.key and (message := await poster.announce(one.post)):
            _note(poster, session, {one.key: message})


async def redraw(poster: Poster, session: Session) -> None:
    """A free-form session has no board until someone asks for one."""
    key = board_key(session.game)
    if key in session.posts or session.game.in_round:
        _draw_later(poster, session.posts.get(key, 0), session.id, posting=True)
    if poster.pressed_board != session.posts.get(key) and not poster.may_edit:
        refresh_pressed(poster, session.id)


def refresh_pressed(poster: Poster, story_id: int) -> None:
    """Where the bot cannot edit by itself, a board of any age is brought up to date when it is pressed."""

    async def draw(message: int) -> None:
        if session := await _latest(poster, story_id):
            await poster.edit(message, await status(poster, session))

    if message := poster.pressed_board:
        poster.bot.edit_queue.add(poster.place.channel, message, Edit(partial(draw, message), exempt=True))


async def refresh_board(poster: Poster, story_id: int, *, posting: bool = True) -> None:
    """For a caller that does not know which message it is."""
    _draw_later(poster, story_id, story_id, posting=posting)


def _draw_later(poster: Poster, message: int, story_id: int, *, posting: bool) -> None:
    poster = _lightest(poster, message)
    edit = Edit(partial(_draw_board, poster, story_id, posting=posting), poster.holds(message))
    poster.bot.edit_queue.add(poster.place.channel, message, edit)


async def _draw_board(poster: Poster, story_id: int, *, posting: bool) -> None:
    """Edits it to show the latest state, or posts it afresh if it was deleted or never got posted."""
    async with _posting[story_id]:
        session = await _latest(poster, story_id)
    if session is None:
        return
    key = board_key(session.game)
    message = None if poster.was_archived else session.posts.get(key)
    edited = message is not None and await poster.edit(message, await status(poster, session))
    if posting and not edited:
        async with _posting[story_id]:
            session = await _latest(poster, story_id)
            if session is not None and board_key(session.game) == key:
                await post_board(poster, session)
                await _explain_barrier(poster, session)


async def _explain_barrier(poster: Poster, session: Session) -> None:
    """Once in a story, in answer to one of its players."""
    if not (isinstance(poster, Request) and (barrier := poster.barrier) and session.running):
        return
    if poster.services.messages.note_once(session, _EXPLAINED):
        kept_days = UNUSED_DAYS + poster.bot.grace_days if poster.is_visit else None
        await poster.announce(
            answers_only.notice(
                explained(barrier, "I can only answer commands and buttons"),
                kept_days,
                by_account=poster.place.by_account,
                all_private=poster.all_private,
            )
        )


async def _latest(poster: Poster, story_id: int) -> Session | None:
    """None if it has ended, or is gone."""
    try:
        return await poster.services.stories.glance(poster.place, story_id)
    except Refusal:
        return None


async def _post(poster: Poster, turn: Played, told: list[Outgoing]) -> list[tuple[str | None, int]]:
    """Returns each message's key and id."""
    shown = []
    # In public these buttons are only ever on the result or choice that they decide, which changes in place.
    deciding = isinstance(turn.move, Reroll | Accept | Inspire | Choose) and poster.pressed_id is not None
    if deciding and told and poster.pressed_id and await poster.rewrite_pressed(told[0].post):
        shown.append((told.pop(0).key, poster.pressed_id))
    elif not told or poster.pressed_id in turn.session.posts.values():
        await poster.keep_pressed()
    for one in told:
        shown.append((one.key, await poster.announce(one.post)))
    return shown


def _note(poster: Poster, session: Session, shown: dict[str, int]) -> None:
    story = session.game.story
    live = {_EXPLAINED, board_key(session.game), *(str(one.id) for one in story.plot.rolls)}
    live |= {str(one.id) for one in story.results} | {choices.key_of(one.id) for one in story.plot.choices}
    # Keys that are done with are dropped only in passing, to spare a write.
    if shown.items() - session.posts.items():
        poster.services.messages.note_posts(session, shown, session.posts.keys() - live)


def _retire_board(poster: Poster, turn: Played) -> None:
    """Takes the buttons off the board or lobby that the move has left behind."""
    before = turn.before()
    if before is None or (message := turn.session.posts.get(board_key(before))) is None:
        return
    if before.story.in_lobby:
        after = turn.session.game
        _tidy(poster, message, partial(lobby.closed, after if milestones.of(after) else before))
    elif before.in_round:
        last = _as_it_ended(before, turn) if not turn.session.running else before
        _tidy(poster, message, partial(board.board, replace(turn.session, game=last), closed=True))


def _as_it_ended(before: Game, turn: Played) -> Game:
    """The last board has the final score. A round's end clears the table, so that shows the one before."""
    after = turn.session.game.copy()
    after.story.ending = None
    if after.in_round and not any(isinstance(event, e.RoundClosed) for event in turn.events):
        return after
    before = before.copy()
    before.plot.keystones, before.plot.setbacks = after.plot.keystones, after.plot.setbacks
    return before


def _tidy(poster: Poster, message: int, draw: Callable[[], Post]) -> None:
    poster = _lightest(poster, message)
    edit = Edit(lambda: poster.edit(message, draw()), poster.holds(message), tidying=True)
    poster.bot.edit_queue.add(poster.place.channel, message, edit)


def _lightest(poster: Poster, message: int) -> Poster:
    """Thousands of edits can be waiting, so one keeps its interaction in memory only if it needs it."""
    plain = Poster(poster.bot, poster.place)
    # Discord does not always say beforehand that the bot is outside a private thread.
    sure = poster.may_post and plain.may_post and not (poster.was_archived or poster.place.private)
    return plain if sure and not poster.holds(message) else poster
