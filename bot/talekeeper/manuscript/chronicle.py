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
from talekeeper.manuscript.source import Passage, Record, StorySource

_CARD_FIELDS = ("card", "source")
_SENTENCE_END = re.compile(r"(?<=[.!?]) ")
_ITS_OWN = ("roll", "effect")  # What an event is about may be named one level down.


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
    """A card that was dropped in one part is out of the whole book."""
    stories = [(part, STORY.validate_json(part.story)) for part in parts]
    dropped = frozenset(card for part, story in stories for card in (*part.dropped, *story.plot.dropped))
    return [_read(part, story, dropped) for part, story in stories]


def _read(part: StorySource, story: Story, dropped: frozenset[str]) -> Chronicle:
    if story.ending and story.ending.card in dropped:
        story.ending = replace(story.ending, card=None)
    moves = []
    for record in part.records:
        try:
            stored = list(map(unnamed_if_granted, json.loads(record.events)))
        except json.JSONDecodeError:
            continue  # One damaged entry must not cost the players their book.
        if dropped:
            stored = [without(one, dropped) for one in stored if not _is_about(one, dropped)]
        if stored:
            moves.append(Move(record, stored))
    passages = [one for one in part.passages if one.card not in dropped]
    # The sort is stable, so a move comes before its passages, and they keep their order.
    entries: list[Move | Passage] = [*moves, *passages]
    entries.sort(key=_revision)
    deck = DECK.validate_json(part.deck)
    return Chronicle(Game(story, replace(deck, credit=_credit(deck.credit, dropped))), entries, dropped)


def unnamed_if_granted(stored: dict[str, Any]) -> dict[str, Any]:
    """A Keystone granted in place of a dropped card counts, but was never played, so it is not told."""
    return stored | {"card": None} if stored.get("granted") else stored


def without(value: Any, dropped: frozenset[str]) -> Any:
    """Stored data without these cards. A die that one gave still counts, but has no source."""
    if isinstance(value, list):
        named = (one.get("card") if isinstance(one, dict) else None for one in value)
        return [
            without(one, dropped) for one, card in zip(value, named, strict=True) if not _in(card, dropped)
        ]
    if not isinstance(value, dict):
        return value
    kept = {}
    for key, one in value.items():
        if key in _CARD_FIELDS and _in(one, dropped):
            kept[key] = "" if key == "source" else None
        elif key == "cards" and isinstance(one, list):
            kept[key] = without([card for card in one if not _in(card, dropped)], dropped)
        else:
            kept[key] = without(one, dropped)
    return kept


def sentences(text: str) -> list[str]:
    return _SENTENCE_END.split(text)


def _credit(credit: str, dropped: frozenset[str]) -> str:
    """A deck may credit cards by name. A dropped one comes out of its list, or takes its sentence with it."""
    for card in sorted(dropped):
        credit = credit.replace(f"{card}, ", "")
    return " ".join(one for one in sentences(credit) if not any(card in one for card in dropped))


def _is_about(event: dict[str, Any], dropped: frozenset[str]) -> bool:
    if event.get("kind") == "died":  # The death stands, without its cause.
        return False
    holders = (one for one in (event, *map(event.get, _ITS_OWN)) if isinstance(one, dict))
    return any(_in(holder.get(key), dropped) for holder in holders for key in _CARD_FIELDS)


def _in(value: object, dropped: frozenset[str]) -> bool:
    return isinstance(value, str) and value in dropped


def _revision(entry: Move | Passage) -> int:
    return entry.record.revision if isinstance(entry, Move) else entry.revision
