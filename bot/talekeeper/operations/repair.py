"""`talekeeper db repair`: makes a damaged story playable again, once it has saved the record as it was."""

import json
import os
from collections.abc import Callable
from dataclasses import asdict, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from pydantic import TypeAdapter

from talekeeper.engine.formats import DECK, EVENTS, FORMAT, MOVE, STORY
from talekeeper.engine.game import Game
from talekeeper.engine.moves import End
from talekeeper.engine.names import counted
from talekeeper.engine.plot.cards import Deck
from talekeeper.engine.refusal import Refusal
from talekeeper.engine.state import Ending, Story
from talekeeper.operations.rollback import ending_of, last_sound, readable, roll_back
from talekeeper.sessions.pace import PACING, Pacing
from talekeeper.sessions.shelf import Shelf
from talekeeper_data.database import Database
from talekeeper_data.errors import DatabaseError, explained
from talekeeper_data.rows import MoveRow, Saving, Statement, StoryRow
from talekeeper_data.stores.chronicle_store import NOTE, undoing
from talekeeper_data.stores.repair_store import RepairStore, noting_posts, rewriting, unseating
from talekeeper_data.stores.story_store import Overtaken, Repeated, StoryStore

_POSTS = TypeAdapter(dict[str, int])
_NOTE = TypeAdapter(dict[str, object])
_EMPTIED = TypeAdapter(dict[Literal["kind"], Literal["erased", "lost"]])  # By an erasure, or by a repair.
_LOST, _REPAIRED = json.dumps({"kind": "lost"}), json.dumps({"kind": "repaired"})
_USE_A_BACKUP = "Nothing was changed. Restore a backup, or have the table start a new story."


async def repair(url: str, story_id: int, folder: Path, clock: Callable[[], float]) -> list[str]:
    """Returns what it did, a sentence each. It is a revision like any other, so the bot may be running."""
    database = await Database.open(url, migrate=False)
    try:
        with explained(f"Story {story_id} was not repaired", "Put that right, and try again."):
            return await _Repair(database, clock()).run(story_id, folder)
    except (Overtaken, Repeated):
        raise DatabaseError(f"Story {story_id} was played meanwhile, and is untouched. Try again.") from None
    finally:
        await database.close()


class _Repair:
    def __init__(self, database: Database, now: float) -> None:
        self._stories, self._store = StoryStore(database), RepairStore(database)
        self._shelf, self._now = Shelf(database, lambda: now), now
        self._done: list[str] = []
        self._entries: dict[int, MoveRow] = {}  # By revision, as they are mended.
        self._also: list[Statement] = []

    async def run(self, story_id: int, folder: Path) -> list[str]:
        found = await self._stories.get(story_id, even_deleted=True)
        if found is None:
            raise DatabaseError(f"There is no story {story_id}. The log gives a damaged story's number.")
        entries, seated = await self._store.moves(story_id), await self._store.seated(story_id)
        self._entries = {one.revision: one for one in entries}
        story, first_lost = _starting_point(found, entries)
        row = replace(found, deck_digest=first_lost.deck_before or found.deck_digest) if first_lost else found
        pinned = await self._stories.deck(row.space_id, row.deck_digest)
        deck, body = await self._deck(row, story, pinned)
        game = Game(story, deck)
        receipt = f"repair/{story_id}/{row.revision}"
        entry = MoveRow(story_id, row.revision + 1, receipt, None, FORMAT, _REPAIRED, "[]", self._now, NOTE)
        if first_lost:
            self._roll_back(game, first_lost)
            if row.ended and game.story.ending is None:
                entry = await self._end_again(row, game, entry, ending_of(entries))
        self._empty_unreadable()
        unlisted = self._mend_seats(row, game.story, seated, first_lost)
        mended = self._mended(row, game)
        if not self._done:
            return [f"Story {story_id} is sound. Nothing was changed."]

        kept = folder / f"story-{story_id}-damaged-{int(self._now)}.json"
        moves = list(map(asdict, entries))
        _keep(kept, {"story": asdict(found), "deck": pinned, "moves": moves, "seats": sorted(seated)})
        rewritten = [now for was, now in zip(entries, self._entries.values(), strict=True) if now != was]
        also = [noting_posts(mended), *map(rewriting, rewritten), *self._also]
        await self._stories.save([Saving(mended, [entry], body, unlisted, also)])
        if first_lost is None:
            self._done.append("Its state could be read, and is unchanged.")
        return [*self._done, f"Story {story_id} is repaired. Its damaged record is kept in {kept}."]

    async def _deck(self, row: StoryRow, story: Story, pinned: str | None) -> tuple[Deck, str | None]:
        """With its stored form, if that must be written again."""
        if deck := readable(DECK, pinned):
            return deck, None
        copies = await self._store.decks(row.deck_digest)
        try:
            mixed = await self._shelf.playable(row.space_id, story.decks)
            copies += [mixed.body] * (mixed.digest == row.deck_digest)
        except (Refusal, ValueError):
            pass  # One of its decks has been deleted since, or is damaged too.
        for body in copies:
            if deck := readable(DECK, body):
                self._done.append("Restored its deck from an identical copy.")
                return deck, body
        raise DatabaseError(f"The deck of story {row.id} is damaged, and has no copy. {_USE_A_BACKUP}")

    def _roll_back(self, game: Game, first_lost: MoveRow) -> None:
        rollback = roll_back(game, list(self._entries.values()), first_lost.revision)
        self._also += map(undoing, rollback.taken_back + rollback.unknown_drops)
        self._entries |= {one.revision: one for one in rollback.dropped_again}
        when = datetime.fromtimestamp(first_lost.made_at, UTC)
        self._done.append(
            f"Went back to its state of {when:%Y-%m-%d %H:%M:%S} UTC. "
            f"Took back {counted(len(rollback.taken_back), 'move')}: tell its players."
        )
        if count := len(rollback.dropped_again):
            ended = " That has ended the story." if game.story.ending else ""
            self._done.append(f"Dropped {counted(count, 'card')} again for the X-card, with refunds.{ended}")
        if count := len(rollback.unknown_drops):
            self._done.append(
                f"Lost {counted(count, 'X-card drop')}, whose card cannot be read. "
                "Tell its players before they play on, so that they can use /xcard again."
            )

    async def _end_again(self, row: StoryRow, game: Game, note: MoveRow, ending: Ending | None) -> MoveRow:
        """Unless its players can: only a channel's latest story can be played. Gives the repair's entry."""
        latest = await self._stories.current(row.space_id, row.channel_id)
        if latest and latest.id == row.id:
            self._done.append("Its ending was taken back too, so it is running again.")
            return note
        self._done.append("Kept its ending, since it is no longer its channel's story.")
        game.events = []
        game.finish(ending or Ending("closed"))
        move, events = MOVE.dump_json(End()).decode(), EVENTS.dump_json(game.events).decode()
        return replace(note, move=move, events=events, source="autopilot")

    def _empty_unreadable(self) -> None:
        count = 0
        for row in list(self._entries.values()):
            move = row.move if _is_readable(row) else _LOST
            events = "[]" if readable(EVENTS, row.events) is None else row.events
            if (move, events) != (row.move, row.events):
                self._entries[row.revision] = replace(row, move=move, events=events, snapshot_before=None)
                count += 1
        if count:
            self._done.append(f"Emptied the unreadable record of {counted(count, 'move')}.")

    def _mend_seats(
        self, saved: StoryRow, story: Story, seated: set[int], first_lost: MoveRow | None
    ) -> list[int]:
        """Gives the players whom the `seats` table lacks."""
        players = {one.user for one in story.players if not one.is_erased}
        if unseated := sorted(seated - players):
            self._also.append(unseating(saved.id, unseated))
            self._done.append(
                f"Unseated {counted(len(unseated), 'newcomer')}, who can join again. "
                f"Their Discord ids: {', '.join(map(str, unseated))}."
            )
        # The next to join gets a freed seat's number, and an erasure finds only those who have a seat.
        for row in list(self._entries.values()):
            freed = row.seat is not None and row.seat >= len(story.players)
            may_name_them = unseated and first_lost and row.revision >= first_lost.revision
            if freed or (may_name_them and row.source not in (NOTE, "xcard")):
                seat = None if freed else row.seat
                self._entries[row.revision] = replace(row, seat=seat, move=_LOST, events="[]")
        if unlisted := sorted(players - seated):
            self._done.append(
                f"Let /privacy export and erasure find it again for {counted(len(unlisted), 'player')}."
            )
        return unlisted

    def _mended(self, row: StoryRow, game: Game) -> StoryRow:
        posts, pacing = readable(_POSTS, row.posts), readable(PACING, row.pacing)
        if posts is None:
            self._done.append("Forgot which messages show it. Its board will be posted afresh.")
        if pacing is None:
            self._done.append("Made it untimed. Its host can set the pace again.")
            pacing = Pacing()
        seats = range(len(game.story.players))
        pacing.presence = {seat: one for seat, one in pacing.presence.items() if seat in seats}
        pacing.follow(game, self._now, by_person=False)
        pacing.restart(game, self._now)  # Nobody could move while it was damaged.
        return replace(
            row,
            title=game.title,
            ended=game.story.ending is not None,
            revision=row.revision + 1,
            snapshot=STORY.dump_json(game.story).decode(),
            posts=json.dumps(posts or {}),
            pacing=PACING.dump_json(pacing).decode(),
            due_at=pacing.due(game, self._now),
        )


def _is_readable(row: MoveRow) -> bool:
    if row.source == NOTE:
        return "kind" in (readable(_NOTE, row.move) or {})
    return bool(readable(MOVE, row.move) or readable(_EMPTIED, row.move))


def _starting_point(row: StoryRow, entries: list[MoveRow]) -> tuple[Story, MoveRow | None]:
    """A state that can be read, and the first move that it lacks."""
    if story := readable(STORY, row.snapshot):
        return story, None
    if found := last_sound(entries):
        return found
    raise DatabaseError(
        f"The state of story {row.id} is damaged, and no earlier one is kept. {_USE_A_BACKUP}"
    )


def _keep(path: Path, record: dict[str, object]) -> None:
    path.touch(0o600, exist_ok=False)
    with path.open("w", encoding="utf-8") as file:
        json.dump(record, file, indent=1)
        file.flush()
        os.fsync(file.fileno())
