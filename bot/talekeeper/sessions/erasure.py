"""Takes one player's name, id and typed words out of a story, and leaves what happened in it."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from talekeeper.engine.figures.authors import author_of
from talekeeper.engine.figures.roles import PLACES, usual_pronouns
from talekeeper.engine.formats import STORY
from talekeeper.engine.game import Game
from talekeeper.engine.plot.cards import DeckFigure
from talekeeper.engine.state import Figure, Story
from talekeeper.library.builtin import builtin_decks
from talekeeper_data.rows import MoveRow

FORMER_PLAYER = "A former player"
_SOMEONE, _STRANGER, _KNACK = "Someone", "The Stranger", "A knack"
_PLACE, _THING = "The Nameless Place", "The Nameless Thing"
_NO_SEAT = -1
_ERASED_MOVE = json.dumps({"kind": "erased"})

Data = dict[str, Any]


def without_player(game: Game, user: int, moves: Sequence[MoveRow]) -> tuple[Story, list[MoveRow]]:
    """The story, and those of its moves that had to be rewritten. Their figures may be all that is theirs."""
    story: Data = STORY.dump_python(game.story, mode="json")
    seat = _NO_SEAT if (found := game.seat_of(user)) is None else found
    own = [(json.loads(row.move), json.loads(row.events)) for row in moves if row.seat == seat]
    eraser = _Eraser(game, user, seat, own, _results_of(seat, moves))
    eraser.clean_story(story)
    if seat != _NO_SEAT:  # No Discord id is negative, and the seat must stay: everything else refers to it.
        story["players"][seat] |= {"user": -1 - seat, "name": FORMER_PLAYER}
    traces = [str(user), *(json.dumps(name, ensure_ascii=False) for name in eraser.names)]
    rewritten = []
    for row in moves:
        events = json.loads(row.events)
        changed = eraser.clean_events(events, own=row.seat == seat)
        revealing = row.seat == seat or any(trace in row.move for trace in traces)
        if changed or revealing:
            told = json.dumps(events, ensure_ascii=False)
            rewritten.append(replace(row, move=_ERASED_MOVE if revealing else row.move, events=told))
    return STORY.validate_python(story), rewritten


class _Eraser:
    def __init__(
        self, game: Game, user: int, seat: int, own: list[tuple[Data, list[Data]]], results: set[int]
    ) -> None:
        # A campaign's Characters may come from another part's deck.
        ready_made = [sheet for deck in (game.deck, *builtin_decks().values()) for sheet in deck.characters]
        self._characters = [
            one for one in game.story.cast if one.maker == seat and one.sheet not in ready_made
        ]
        self._results = results
        told = (event for _, events in own for event in events)
        self._titled = any(one["kind"] == "prepared" and one["opened"] for one in told)
        sides = (move.get(key) for move, _ in own for key in ("side", "first", "second"))
        typed = [side["name"] for side in sides if isinstance(side, dict) and side["character"] is None]
        figures = [one for one in game.story.figures if author_of(game, one) == user]
        typed += [one.name for one in game.story.players if one.user == user]
        cast = {one.name for one in game.story.cast} | {one.name for one in game.story.figures}
        self.names = {name: _SOMEONE for name in typed if name not in cast}
        for name in dict.fromkeys(one.name for one in self._characters):
            self.names[name] = next(one for one in _numbered(_STRANGER) if one not in cast)
            cast.add(self.names[name])
        self._figures: dict[int, Data] = {
            one.id: _unnamed(game, one, cast) | {"author": None} for one in figures
        }
        self.names |= {one.name: new for one in figures if (new := self._figures[one.id]["name"]) != one.name}
        for one in game.story.figures:
            if (one.note_author or author_of(game, one)) == user:
                printed = _printed(game, one)
                note = {"text": printed.text if printed else "", "note_author": None}
                self._figures[one.id] = self._figures.get(one.id, {}) | note
        self._aspects, self._ids = game.deck.aspects, {one.id for one in self._characters}
        abilities = {ability.name for one in self._characters for ability in one.sheet.abilities}
        self._abilities = abilities - game.deck.card.keys() - game.deck.item.keys() - {""}

    def clean_story(self, story: Data) -> None:
        if self._titled:
            story["title"] = ""
        for character in story["cast"]:
            if character["id"] in self._ids:
                sheet = character["sheet"]
                sheet |= {"name": self.names[sheet["name"]], "tags": [], "description": "", "portrait": None}
                sheet |= {"pronouns": "they", "labels": {}}
                for holder in _holders([sheet["abilities"], character["gear"]]):
                    if holder.get("name") in self._abilities:
                        holder["name"] = _KNACK
                character["freely_used"] = []
        for figure in story["figures"]:
            figure |= self._figures.get(figure["id"], {})
        for result in story["results"]:
            self._clean_result(result)
        self._clean_sources(story["plot"])

    def clean_events(self, events: list[Data], *, own: bool) -> bool:
        """Whether that changed anything."""
        before = repr(events)
        for event in events:
            if event["kind"] == "judged":
                self._clean_result(event["result"])
            elif event["kind"] == "progressed":
                event["name"] = self.names.get(event["name"], event["name"])
                if own:
                    event["task"] = ""
                    _unlabel(event["circumstances"])
            elif event["kind"] == "oracle_answered" and own:
                event["question"] = ""
            elif event["kind"] == "chapter_opened" and own:
                event["title"] = ""
        self._clean_sources(events)
        return repr(events) != before

    def _clean_result(self, result: Data) -> None:
        if result["sides"][0] in self.names and not result["basis"].endswith(self._aspects):
            result["basis"] = ""  # It is their own label for an Aspect.
        result["sides"] = [self.names.get(name, name) for name in result["sides"]]
        if result["id"] in self._results:
            result["subject"] = ""
            _unlabel(result["circumstances"])

    def _clean_sources(self, data: object) -> None:
        for holder in _holders(data) if self._characters else ():
            if holder.get("source") in self._abilities:
                holder["source"] = _KNACK
            if "attempt" in holder and holder["character"] in self._ids:
                _unlabel(holder["attempt"]["bonuses"])


def _printed(game: Game, figure: Figure) -> DeckFigure | None:
    return next((one for one in game.deck.figures if one.name == figure.source), None)


def _unnamed(game: Game, figure: Figure, taken: set[str]) -> Data:
    """What replaces a figure's name and pronouns: the deck's own, or a name that is not yet `taken`."""
    if figure.source:
        printed = _printed(game, figure)
        pronouns = printed.pronouns if printed else usual_pronouns(figure.first_role)
        return {"name": figure.source, "pronouns": pronouns}
    plain = _STRANGER if figure.is_person else _PLACE if figure.first_role in PLACES else _THING
    name = next(one for one in _numbered(plain) if one not in taken)
    taken.add(name)
    wanted = figure.seen or figure.note_author or figure.id in game.plot.bound.values()
    status = "removed" if figure.status == "kept" and not wanted else figure.status
    return {"name": name, "pronouns": "they" if figure.is_person else "it", "status": status}


def _results_of(seat: int, moves: Sequence[MoveRow]) -> set[int]:
    """Those that they called. A move is emptied when anyone that it names is erased, but not its events."""
    callers: dict[int, int | None] = {}
    for row in moves:
        for event in json.loads(row.events):
            if event["kind"] == "judged":
                callers.setdefault(event["result"]["id"], row.seat)
    return {result for result, caller in callers.items() if caller == seat}


def _holders(data: object) -> Iterator[Data]:
    if isinstance(data, dict):
        yield data
        data = list(data.values())
    for one in data if isinstance(data, list) else ():
        yield from _holders(one)


def _unlabel(labelled: list[Data]) -> None:
    for one in labelled:
        one["label"] = ""


def _numbered(name: str) -> Iterator[str]:
    yield name
    for nth in ("Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh"):
        yield name.replace("The", f"The {nth}", 1)
    yield from (f"{name} {number}" for number in count(8))
