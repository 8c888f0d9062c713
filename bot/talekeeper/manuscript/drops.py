"""Takes dropped cards and figures out of a story's state, its events and its passages."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from talekeeper.engine.game import Game
from talekeeper.engine.names import fold
from talekeeper.engine.state import Figure
from talekeeper.manuscript.source import Passage

Stored = dict[str, Any]

_CARD_FIELDS = ("card", "source")
_ITS_OWN = ("roll", "effect")  # What an event is about may be named one level down.


def identity(figure: Figure) -> str | int:
    """The same in every part of a campaign."""
    return figure.source or figure.id


@dataclass(frozen=True, slots=True)
class Drops:
    """What is dropped in one part is out of the whole book."""

    cards: frozenset[str]
    figures: frozenset[str | int]


class Eraser:
    """For one story, whose state it changes. It is given the moves in order."""

    def __init__(self, game: Game, drops: Drops) -> None:
        self._game, self._cards = game, drops.cards
        figures = [one for one in game.story.figures if identity(one) in drops.figures]
        self._figures = {one.id for one in figures}
        self._names = {fold(one.name) for one in figures} - {fold(one.name) for one in game.story.cast}
        self._left_out: set[str] = set()  # Cards whose latest scene had a dropped figure in it.
        self._untold: set[tuple[int, str]] = set()  # Such scenes, by revision.
        self._orphans: dict[str, Stored] = {}  # Follow-ups of dropped cards, until something comes of them.
        for figure in figures:
            figure.status = "dropped"
        self._mend_state()

    def events(self, revision: int, stored: list[Stored]) -> list[Stored]:
        if self._figures:
            stored = list(self._without_figures(revision, stored))
        if not self._cards:
            return stored
        kept = []
        for event in stored:
            if not _is_about(event, self._cards):
                kept.append(without(event, self._cards))
                self._orphans.pop(_card_of(event), None)
                if _in(_cause_of(event).get("card"), self._cards):
                    self._orphans[event["card"]] = kept[-1]
        return kept

    def keeps(self, passage: Passage) -> bool:
        untold = passage.card in self._cards or (passage.revision, passage.card) in self._untold
        return not untold and not (passage.speaker and fold(passage.speaker) in self._names)

    def cancelled(self, passages: Iterable[Passage]) -> list[Stored]:
        """After the last move: the reveals of follow-ups that left the table with their cause."""
        plot = self._game.plot
        wanted = {*(one.card for one in passages), *(slot.card for slot in plot.table + plot.allies)}
        return [event for card, event in self._orphans.items() if card not in wanted]

    def _mend_state(self) -> None:
        """The engine has done this in the part where the drop was made, if that was still running."""
        story, plot = self._game.story, self._game.plot
        if story.ending and story.ending.card in self._cards:
            story.ending = replace(story.ending, card=None)
        for figure in story.figures:
            figure.changes = tuple(one for one in figure.changes if one.card not in self._cards)
        plot.chosen = [one for one in plot.chosen if not (one.card in self._cards or self._casts(one.cast))]

    def _without_figures(self, revision: int, stored: list[Stored]) -> Iterator[Stored]:
        """A Keystone's scene stays, and calls them "someone"."""
        for event in stored:
            name = _card_of(event)
            card, cast = self._game.deck.card.get(name), event.get("roll", event).get("cast")
            if card and not card.keystone and cast is not None:
                (self._left_out.add if self._casts(cast) else self._left_out.discard)(name)
            if name in self._left_out and event.get("kind") != "died":
                self._untold.add((revision, name))
            elif event.get("kind") == "met":
                yield event | {"figures": [one for one in event["figures"] if one not in self._figures]}
            elif self._casts(_cause_of(event).get("cast", ())):
                yield event | {"cause": None}
            elif event.get("figure") not in self._figures and not self._is_by_one(event):
                yield event

    def _casts(self, cast: Iterable[Sequence[Any]]) -> bool:
        return any(figure in self._figures for _, figure in cast)

    def _is_by_one(self, event: Stored) -> bool:
        """Diceless results have their people by name."""
        names = event.get("result", {}).get("sides", [event.get("name", "")])
        return any(fold(name) in self._names for name in names)


def without(value: Any, dropped: frozenset[str]) -> Any:
    """Stored data without these cards. A die that one gave still counts, but has no source."""
    if isinstance(value, list):
        return [without(one, dropped) for one in value if not _names_one(one, dropped)]
    if not isinstance(value, dict):
        return value
    kept: Stored = {}
    for key, one in value.items():
        if key in _CARD_FIELDS and _in(one, dropped):
            kept[key] = "" if key == "source" else None
        elif key == "cause" and _names_one(one, dropped):
            kept[key] = None
        elif key == "title" and _in(one, dropped):  # A chapter that is named for a milestone.
            kept[key] = ""
        elif key in ("cards", "milestones", "reached") and isinstance(one, list):
            kept[key] = without([card for card in one if not _in(card, dropped)], dropped)
        else:
            kept[key] = without(one, dropped)
    return kept


def _card_of(event: Stored) -> str:
    return str(event.get("roll", event).get("card") or event.get("source", ""))


def _cause_of(event: Stored) -> Stored:
    """A follow-up's. Other events use the word for what set an effect off."""
    return cause if isinstance(cause := event.get("cause"), dict) else {}


def _is_about(event: Stored, dropped: frozenset[str]) -> bool:
    if event.get("kind") == "died":  # The death stands, without its cause.
        return False
    holders = (one for one in (event, *map(event.get, _ITS_OWN)) if isinstance(one, dict))
    return any(_in(holder.get(key), dropped) for holder in holders for key in _CARD_FIELDS)


def _names_one(value: object, dropped: frozenset[str]) -> bool:
    return isinstance(value, dict) and _in(value.get("card"), dropped)


def _in(value: object, dropped: frozenset[str]) -> bool:
    return isinstance(value, str) and value in dropped
