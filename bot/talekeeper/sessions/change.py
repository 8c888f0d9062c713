"""What one transaction adds to one story: moves in the game, and notes about the table."""

import asyncio
import json
from dataclasses import replace
from typing import Literal

from talekeeper.engine import referee
from talekeeper.engine.events import Died, Ended, Event
from talekeeper.engine.formats import EVENTS, FORMAT, MOVE, STORY
from talekeeper.engine.game import Game
from talekeeper.engine.moves import Actor, Challenge, Compete, Drop, End, Move, Progress, SetUp, Side, Start
from talekeeper.engine.plot import dropped_cards
from talekeeper.engine.plot.cards import Goal
from talekeeper.engine.plot.own_goal import OwnGoal
from talekeeper.engine.refusal import Refusal
from talekeeper.library.stored_form import Playable, remembering
from talekeeper.sessions import quotas
from talekeeper.sessions.pace import PACING
from talekeeper.sessions.session import Played, Session
from talekeeper_data.rows import MoveRow, Saving, Statement, StoryRow
from talekeeper_data.stores.chronicle_store import NOTE

Note = Literal["seated", "undo", "pacing", "recording", "erased", "deleted", "restored", "cast"]


class Change:
    """The story that it starts from may be shared, so each method replaces `game` and never alters it."""

    def __init__(self, row: StoryRow, session: Session, receipt: str, now: float) -> None:
        self.row, self.now = row, now
        self.game, self.pacing = session.game, session.pacing
        self.also: list[Statement] = []
        self._first, self._posts, self._receipt = row, session.posts, receipt
        self._previous = self.game.story if row.revision else None
        self._seated = len(self.game.story.players) if row.revision else 0
        self.moves: list[MoveRow] = []
        self._events: list[Event] = []
        self._origins: list[tuple[int, int]] = []
        self._digest = row.deck_digest
        self._deck_body: str | None = None

    @property
    def session(self) -> Session:
        row, opened = self.row, not self._first.revision
        return Session(row.id, row.revision, self.game, self._posts, self.pacing, row.recorded_since, opened)

    async def take_up(self, deck: Playable) -> None:
        """From the next move on."""
        game = self.game = self.game.copy()
        if game.plot.draws:  # Cards of the old deck were dealt while this was a free-form session.
            told = (one for one in game.deck.cards if game.story.free_form or not one.copies)
            dealt = (one for one in told if one.goal is None and one.kind != "scheme")
            deck = await asyncio.to_thread(remembering, deck, dealt, game.deck.equipment)
        game.deck, game.story.decks = deck.deck, deck.names
        self._digest, self._deck_body = deck.digest, deck.body

    def play(self, actor: Actor, move: Move, *, autopilot: bool = False) -> list[Event]:
        """After a Refusal the game is as it was, and other moves can still be made."""
        if not isinstance(move, End):
            quotas.require_move(self.row.revision)
        game = Game(self.game.story, self.game.deck)
        events = referee.play(game, actor, move, self.now)
        # Checked here, so that the promise does not rest on the policy's foresight.
        if autopilot and any(map(_is_grave, events)):
            raise Refusal("loses", "Autopilot never loses the game, or a life.")
        self.game = game
        source, seat = "autopilot" if autopilot else "player", self.game.seat_of(actor.user)
        # A Rival alone must not keep autopilot playing for a party that has gone.
        self.pacing.follow(self.game, self.now, by_person=not autopilot and seat != self.game.story.rival)
        self._add(MOVE.dump_json(_as_kept(move)).decode(), events, source, seat, undoable=True)
        return events

    def seat(self, actor: Actor) -> int:
        """Their seat, which is a new one if they had none."""
        self.game = self.game.copy()
        return self.game.seat(actor)

    def close(self) -> None:
        """Ends the story to make way for another. It stays its host's."""
        self.play(Actor(self.game.host.user, self.game.host.name), End(), autopilot=True)

    def drop(self, move: Drop, recent: list[Event]) -> list[Event]:
        """It is nobody's move, and cannot be taken back. What a card cost in `recent` is refunded."""
        self.game = self.game.copy()
        if move.card:
            dropped_cards.make_good(self.game, move.card, recent)
        events = referee.intervene(self.game, move, self.now)
        self.pacing.follow(self.game, self.now, by_person=False)
        self._add(MOVE.dump_json(move).decode(), events, "xcard", None)
        return events

    def restore(self, game: Game, digest: str) -> None:
        self.game, self._digest = game, digest

    def note(self, kind: Note, seat: int | None = None) -> None:
        """Saves whatever has been changed by hand, as a revision of its own."""
        if kind not in ("erased", "restored"):
            quotas.require_move(self.row.revision)
        self._add(json.dumps({"kind": kind}), [], NOTE, seat)

    def stop_clock(self) -> None:
        """As part of the last move. Where the bot cannot post, it could not keep a deadline."""
        self.pacing.pause("unreachable")
        self.row = replace(self.row, pacing=PACING.dump_json(self.pacing).decode(), due_at=None)

    def played(self, move: Move | None = None) -> Played:
        """All the moves so far, as one."""
        return Played(self.session, move, self._events, self._previous, self._origins)

    def saving(self) -> Saving:
        newcomers = [one.user for one in self.game.story.players[self._seated :] if not one.is_erased]
        return Saving(self.row, self.moves, self._deck_body, newcomers, self.also)

    def _add(
        self, move: str, events: list[Event], source: str, seat: int | None, *, undoable: bool = False
    ) -> None:
        was, game, revision = self.row, self.game, self.row.revision + 1
        receipt = f"{self._receipt}/{len(self.moves)}" if self.moves else self._receipt
        told = EVENTS.dump_json(events).decode()
        before = (was.snapshot, was.deck_digest) if undoable else (None, None)
        self.moves.append(
            MoveRow(was.id, revision, receipt, seat, FORMAT, move, told, self.now, source, False, *before)
        )
        self._events += events
        self._origins += [(revision, index) for index in range(len(events))]
        self.row = replace(
            was,
            title=game.title,
            ended=game.story.ending is not None,
            revision=revision,
            format=FORMAT,
            snapshot=STORY.dump_json(game.story).decode(),
            deck_digest=self._digest,
            moved_at=was.moved_at if source == NOTE else self.now,
            pacing=PACING.dump_json(self.pacing).decode(),
            due_at=self.pacing.due(game, self.now),
        )


def bare_note(row: StoryRow, kind: Note, now: float, *also: Statement) -> Saving:
    """A revision that reads nothing of the story, and so can be made on a damaged one."""
    row = replace(row, revision=row.revision + 1)
    receipt, move = f"{kind}/{row.id}/{row.revision}", json.dumps({"kind": kind})
    return Saving(
        row, [MoveRow(row.id, row.revision, receipt, None, FORMAT, move, "[]", now, NOTE)], also=also
    )


def _as_kept(move: Move) -> Move:
    """A side may be the saved Character of someone who is not in the story, and so could not erase it.

    Of a typed Goal it keeps the words. The rest is in the story, and a privacy export must not foretell it.
    """
    if isinstance(move, Start | SetUp) and (own := move.own):
        return replace(move, own=OwnGoal(own.words, Goal(own.goal.name, own.goal.kind)))
    if isinstance(move, Compete):
        return replace(move, first=_named(move.first), second=_named(move.second))
    return replace(move, side=_named(move.side)) if isinstance(move, Challenge | Progress) else move


def _named(side: Side) -> Side:
    return Side(side.name, side.character)


def _is_grave(event: Event) -> bool:
    return isinstance(event, Died) or (isinstance(event, Ended) and event.ending.outcome == "defeat")
