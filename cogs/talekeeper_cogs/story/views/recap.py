"""What happened, a line at a time: for someone coming back, and for a move taken back."""

from collections.abc import Iterable, Sequence

from talekeeper.engine import events as e
from talekeeper.engine.game import Game
from talekeeper.sessions.history import Past
from talekeeper.sessions.passages import Passage
from talekeeper.sessions.session import Session
from talekeeper_cogs.core.addresses import address
from talekeeper_cogs.core.post import Button, Divider, Post
from talekeeper_cogs.core.text import bolds, clip, dotted, esc, length, lines, quote, small
from talekeeper_cogs.play.views import board, clock, tell_it
from talekeeper_cogs.play.views.advice import right_now
from talekeeper_cogs.play.views.narration import headline
from talekeeper_cogs.play.views.round_end import your_move
from talekeeper_cogs.writing import views as passage_views

_ROOM, _EXCERPT = 2600, 200


def recap(session: Session, user: int, missed: Sequence[Past | Passage], channel_url: str) -> Post:
    game = session.game
    told = [line for entry in missed for line in _entry(game, entry, channel_url)]
    kept: list[str] = []
    while told and sum(map(length, kept)) + length(told[-1]) + 2 * len(kept) < _ROOM:
        kept.insert(0, told.pop())
    post = Post().add(
        lines(
            "### While you were away" if kept else "### Nothing has happened since you last acted",
            small(dotted(esc(game.title), board.score(game))),
            small("The latest only. The manuscript has it all.") if told else "",
            *kept,
        ),
        Divider(),
    )
    if session.running:
        table = bolds(clip(slot.card, 40) for slot in game.plot.table) if game.in_round else ""
        post.add(
            lines(
                table and f"On the table: {clip(table, 500)}.",
                f"**Right now:** {right_now(game, user)}",
                clock.clock_text(session.pacing),
            )
        )
    return post.buttons(your_move(session), Button("Get the manuscript", address(session.id, "export")))


def in_brief(game: Game, events: Iterable[e.Event]) -> list[str]:
    dropped = game.plot.dropped
    standing = (event for event in events if tell_it.card_of(game, event) not in dropped)
    told = ((event, clip(headline(game, event), 400)) for event in standing)
    return [f"### {line}" if isinstance(event, e.RoundOpened) else line for event, line in told if line]


def _passage(passage: Passage, channel_url: str) -> str:
    shown = passage_views.excerpt(passage, _EXCERPT)
    if shown == passage_views.excerpt(passage):
        return quote(shown)
    link = f"[Read it all]({channel_url}{passage.message_id})"
    return f"{quote(shown)} {link if passage.message_id else '(The manuscript has it all.)'}"


def _entry(game: Game, entry: Past | Passage, channel_url: str) -> list[str]:
    if not isinstance(entry, Past):
        return [_passage(entry, channel_url)]
    # A roll or a choice that was left open is told once, as it was settled.
    told = in_brief(game, (one for one in entry.events if not _is_open(game, one)))
    if told and entry.autopilot and isinstance(entry.events[0], e.Faced | e.Used | e.Acted | e.Chose):
        told[0] += " (autopilot)"
    return told


def _is_open(game: Game, event: e.Event) -> bool:
    if isinstance(event, e.ChoiceOffered):
        return all(one.id != event.id for one in game.plot.choices)
    if isinstance(event, e.Faced):
        return event.outcome == "open" and event.roll not in game.plot.rolls
    return isinstance(event, e.Judged) and event.open and event.result not in game.story.results
