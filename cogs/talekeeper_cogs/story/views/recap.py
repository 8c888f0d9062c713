"""What happened, a line at a time: for someone coming back, and for a move taken back."""

from collections.abc import Iterable, Sequence

from talekeeper.engine import events as e
from talekeeper.engine.game import Game
from talekeeper.sessions.history import Past
from talekeeper.sessions.passages import Passage
from talekeeper.sessions.session import Session
from talekeeper_cogs.characters.views import name_of
from talekeeper_cogs.core.addresses import address
from talekeeper_cogs.core.post import Button, Divider, Post
from talekeeper_cogs.core.text import bold, bolds, clip, dotted, esc, length, lines, quote, small
from talekeeper_cogs.play.views import board, clock, diceless_results, tell_it
from talekeeper_cogs.play.views.advice import right_now
from talekeeper_cogs.play.views.narration import tell
from talekeeper_cogs.play.views.round_end import your_move
from talekeeper_cogs.writing import views as passage_views

_ROOM, _EXCERPT = 2600, 200
_ENDINGS = {"victory": "**Victory.**", "defeat": "**Defeat.**", "closed": "The host ended the story."}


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
    return [line for event in standing if (line := _brief(game, event))]


def _passage(passage: Passage, channel_url: str) -> str:
    shown = passage_views.excerpt(passage, _EXCERPT)
    if shown == passage_views.excerpt(passage):
        return quote(shown)
    link = f"[Read it all]({channel_url}{passage.message_id})"
    return f"{quote(shown)} {link if passage.message_id else '(The manuscript has it all.)'}"


def _entry(game: Game, entry: Past | Passage, channel_url: str) -> list[str]:
    if not isinstance(entry, Past):
        return [_passage(entry, channel_url)]
    # A roll that was left open is told once it is settled.
    told = in_brief(game, (one for one in entry.events if not _is_open(game, one)))
    if told and entry.autopilot and isinstance(entry.events[0], e.Faced | e.Used | e.Acted):
        told[0] += " (autopilot)"
    return told


def _is_open(game: Game, event: e.Event) -> bool:
    if isinstance(event, e.Faced):
        return event.outcome == "open" and event.roll not in game.plot.rolls
    return isinstance(event, e.Judged) and event.open and event.result not in game.story.results


def _brief(game: Game, event: e.Event) -> str:
    match event:
        case e.Faced(roll, "success") if event.wanted:
            return f"{name_of(game, roll.character)} does their part against {bold(roll.card)}."
        case e.Faced(roll, outcome):
            did = {"success": "overcomes", "failure": "fails against", "open": "rolls against"}[outcome]
            return f"{name_of(game, roll.character)} {did} {bold(roll.card)}."
        case e.Used(who, "bribe" | "take" | "pay", source):
            return f"{name_of(game, who)} overcomes {bold(source)} with no roll."
        case e.Judged(result):
            about = " against ".join(map(bold, result.sides)) + (
                f", {esc(result.subject)}" * bool(result.subject)
            )
            return f"{about}: {esc(diceless_results.verdict(result))}."
        case e.Progressed(name, task):
            return f"{bold(name)} works at {esc(task) or 'a long task'}."
        case e.RoundOpened(round_):
            return f"### Round {round_}"
        case e.RoundClosed():
            return ""
        case e.Dealt(card):
            return f"{bold(card)} is dealt."
        case e.RulesSet():
            return "The host changes the story’s rules. `/story rules` shows them."
        case e.Prepared(True):
            return "The lobby opens."
        case e.Ended(ending):
            return _ENDINGS[ending.outcome]
    return clip(tell(game, event).partition("\n")[0].lstrip("# "), 400)
