"""Reads a Part, leaving out what no format may show. Every format starts from here."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pydantic import ValidationError

from talekeeper.engine.events import Event
from talekeeper.engine.formats import DECK, EVENTS, STORY
from talekeeper.engine.game import Game
from talekeeper.engine.plot.cards import Goal
from talekeeper.engine.state import Story
from talekeeper.manuscript.drops import Drops, Eraser, identity
from talekeeper.manuscript.source import Passage, Record, StorySource

_SENTENCE_END = re.compile(r"(?<=[.!?]) ")


@dataclass(frozen=True, slots=True)
class Move:
    record: Record
    stored: list[dict[str, Any]]  # Every event, of kinds unknown here too.

    def events(self) -> Iterator[Event]:
        """Those that this version can read."""
        for stored in self.stored:
            try:
                yield from EVENTS.validate_python([stored])
            except ValidationError:
                continue


@dataclass(frozen=True, slots=True)
class Chronicle:
    game: Game
    entries: list[Move | Passage]
    dropped: frozenset[str]

    @property
    def ended(self) -> bool:
        return self.game.story.ending is not None

    @property
    def goal(self) -> Goal | None:
        """The Goal, if readers may know it. Use this, never `game.goal`."""
        return None if self.game.plot.secret and not self.ended else self.game.goal

    @property
    def passages(self) -> list[Passage]:
        return [entry for entry in self.entries if isinstance(entry, Passage)]


def read_chronicles(parts: Sequence[StorySource]) -> list[Chronicle]:
    stories = [(part, STORY.validate_json(part.story)) for part in parts]
    drops = Drops(
        frozenset(card for part, story in stories for card in (*part.dropped, *story.plot.dropped)),
        frozenset(identity(one) for _, story in stories for one in story.figures if one.status == "dropped"),
    )
    return [_read(part, story, drops) for part, story in stories]


def _read(part: StorySource, story: Story, drops: Drops) -> Chronicle:
    deck = DECK.validate_json(part.deck)
    game = Game(story, replace(deck, credit=_credit(deck.credit, drops.cards)))
    eraser, moves = Eraser(game, drops), []
    for record in part.records:
        try:
            stored = list(map(unnamed_if_granted, json.loads(record.events)))
        except json.JSONDecodeError:
            continue  # One damaged entry must not cost the players their book.
        moves.append(Move(record, eraser.events(record.revision, stored)))
    passages = list(filter(eraser.keeps, part.passages))
    if cancelled := set(map(id, eraser.cancelled(passages))):
        moves = [
            Move(one.record, [kept for kept in one.stored if id(kept) not in cancelled]) for one in moves
        ]
    # The sort is stable, so a move comes before its passages, and they keep their order.
    entries: list[Move | Passage] = [*(one for one in moves if one.stored), *passages]
    entries.sort(key=_revision)
    return Chronicle(game, entries, drops.cards)


def unnamed_if_granted(stored: dict[str, Any]) -> dict[str, Any]:
    """A Keystone granted in place of a dropped card counts, but was never played, so it is not told."""
    return stored | {"card": None} if stored.get("granted") else stored


def sentences(text: str) -> list[str]:
    return _SENTENCE_END.split(text)


def _credit(credit: str, dropped: frozenset[str]) -> str:
    """A deck may credit cards by name. A dropped one comes out of its list, or takes its sentence with it."""
    for card in sorted(dropped):
        credit = credit.replace(f"{card}, ", "")
    return " ".join(one for one in sentences(credit) if not any(card in one for card in dropped))


def _revision(entry: Move | Passage) -> int:
    return entry.record.revision if isinstance(entry, Move) else entry.revision
