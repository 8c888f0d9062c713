"""The JSON export. A field of the story's state is in it only if `public` lists it."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from talekeeper.engine import campaigns
from talekeeper.engine.figures import roles, script
from talekeeper.engine.formats import DECK, FORMAT, STORY
from talekeeper.engine.game import Game
from talekeeper.engine.plot import schemes
from talekeeper.manuscript.chronicle import Chronicle, unnamed_if_granted
from talekeeper.manuscript.drops import without
from talekeeper.manuscript.markup.unprintable import clean
from talekeeper.manuscript.parts import book_title, story_title
from talekeeper.manuscript.source import Passage
from talekeeper.manuscript.volumes import Edition
from talekeeper.manuscript.writers import json_fields
from talekeeper.manuscript.writers.json_fields import only

VERSION = 1


def archive_edition(chronicles: Sequence[Chronicle]) -> Edition:
    # Each entry is encoded once, however the volumes are cut.
    heads: list[str] = []
    entries: list[tuple[int, str]] = []
    for at, chronicle in enumerate(chronicles):
        shown = list(_entries(chronicle))
        head = _head(chronicle, shown)
        if not chronicle.ended and chronicle.game.story.figures:
            head, shown = _without_clues([head, shown])
        heads.append(_encoded(head))
        entries += ((at, _encoded(entry)) for entry in shown)

    def write(wanted: range, volume: int | None) -> bytes:
        lines: list[list[str]] = [[] for _ in heads]
        for part, line in entries[wanted.start : wanted.stop]:
            lines[part].append(line)
        top = {
            "format": "talekeeper-manuscript",
            "version": VERSION,
            "event_format": FORMAT,
            "title": book_title(chronicles),
            "volume": volume,
            "last_volume": wanted.stop == len(entries),
        }
        parts = [_ending_with(head, "entries", own) for head, own in zip(heads, lines, strict=True)]
        return (_ending_with(_encoded(top), "parts", parts) + "\n").encode()

    return Edition([len(line) for _, line in entries], write, "json")


def _head(chronicle: Chronicle, entries: list[dict[str, Any]]) -> dict[str, Any]:
    story = STORY.dump_python(chronicle.game.story, mode="json")
    deck = DECK.dump_python(chronicle.game.deck, mode="json")
    plot, goal, ended = story["plot"], chronicle.goal, chronicle.ended
    secret = chronicle.game.plot.secret and not ended
    plot["keystones"] = list(map(unnamed_if_granted, plot["keystones"]))
    seen = {name for entry in entries for name in _cards_in(entry.get("events", []))}
    seen = {*seen, *_cards_in(plot["table"] + plot["allies"])} - chronicle.dropped
    card_fields = (json_fields.CARD, "" if secret else json_fields.CARD_GOAL)
    goal_fields = (json_fields.GOAL, json_fields.GOAL_ENDINGS if ended else "")
    goals = (only(one, *goal_fields) for one in deck["goals"] if goal and one["name"] == goal.name)
    events = (event for entry in entries for event in entry.get("events", []))
    made = {(one["card"], one["choice"]) for one in events if one["kind"] == "chose"}

    def shown(card: dict[str, Any]) -> dict[str, Any]:
        choices = []
        for one in card["choices"]:
            known = json_fields.CHOICE_MADE if (card["name"], one["name"]) in made else ""
            choices.append(only(one, json_fields.CHOICE, json_fields.CHOICE_OUTCOMES if ended else known))
        return only(card, *card_fields) | {"choices": choices}

    head = {
        "title": story_title(chronicle),
        **only(story, json_fields.STORY),
        "players": [{"seat": at, **only(one, json_fields.PLAYER)} for at, one in enumerate(story["players"])],
        "cast": [
            only(one, json_fields.CHARACTER) | only(one["sheet"], json_fields.SHEET) for one in story["cast"]
        ],
        "figures": _figures(chronicle.game),
        "campaign": story["campaign"] and only(story["campaign"], json_fields.CAMPAIGN),
        "way_forward": campaigns.way_forward(chronicle.game.story),
        "goal": next(goals, None),
        "own_goal": story["own_goal"] and _own_goal(story["own_goal"]),
        "secret_goal": secret,
        "plot": only(plot, json_fields.PLOT, "" if secret else json_fields.GOAL_LIMITS)
        | {place: [only(slot, json_fields.SLOT) for slot in plot[place]] for place in ("table", "allies")},
        "deck": only(deck, json_fields.DECK)
        | {"cards": [shown(card) for card in deck["cards"] if card["name"] in seen]},
    }
    if ended:
        head["chance"] = {"seed": story["seed"], **only(plot, json_fields.DRAW_ORDER)}
        head["schemes"] = _schemes(chronicle.game)
        head["epilogues"] = list(filter(None, script.epilogues(chronicle.game)))
    return dict(without(head, chronicle.dropped))


def _own_goal(own: dict[str, Any]) -> dict[str, Any]:
    milestones = [card["name"] for card in own["cards"] if card["keystone"] and own["words"]["milestones"]]
    return {"name": own["goal"]["name"], "milestones": milestones, "length": own["words"]["length"]}


def _figures(game: Game) -> list[dict[str, Any]]:
    """Those that the table knows of. A removed one is still in the scenes that it was in."""
    bound = game.plot.bound.values() if game.story.ending else ()
    return [
        {name: getattr(one, name) for name in json_fields.FIGURE.split()}
        for one in game.story.figures
        if (one.is_known or one.id in bound) and one.status != "dropped" and not game.hides(one)
    ]


def _without_clues(value: Any) -> Any:
    """While a story runs, nothing says who the culprit is, or whom a clue that is not yet won would clear."""
    if isinstance(value, dict):
        return {key: _without_clues(one) for key, one in value.items() if key != roles.CULPRIT}
    if isinstance(value, list):
        return [_without_clues(one) for one in value if not _casts_an_innocent(one)]
    return value


def _casts_an_innocent(value: Any) -> bool:
    match value:
        case [str(key), int()]:
            return roles.role_of(key) == roles.INNOCENT
    return False


def _schemes(game: Game) -> list[dict[str, Any]]:
    """Those that the Rival played, then those still in hand."""
    pool = game.deck.pool(game.plot.goal)
    played = [(pool[one.copy], one.played, one.strikes) for one in game.plot.schemes]
    held = [(card, None, None) for card in schemes.hand(game).values()]
    return [{"card": card.name, "played": at, "strikes": strikes} for card, at, strikes in (*played, *held)]


def _entries(chronicle: Chronicle) -> Iterator[dict[str, Any]]:
    for entry in chronicle.entries:
        if isinstance(entry, Passage):
            fields = ("revision", "made_at", "kind", "author", "speaker", "card", "text")
            yield {"type": "passage", **{name: getattr(entry, name) for name in fields}}
        elif events := entry.stored if chronicle.ended else json_fields.seen_by_all(entry.stored):
            record = {name: getattr(entry.record, name) for name in ("revision", "made_at", "seat")}
            yield {"type": "move", **record, "events": events}


def _cards_in(holders: list[dict[str, Any]]) -> Iterator[str]:
    """The cards that these events or slots show. One that is only shuffled in has not been seen."""
    for one in holders:
        if isinstance(name := one.get("card"), str):
            yield name


def _cleaned(value: Any) -> Any:
    if isinstance(value, str):
        return clean(value)
    if isinstance(value, dict):  # Events name people by seat. This holds should a new one forget to.
        return {key: _cleaned(one) for key, one in value.items() if key != "user"}
    return [_cleaned(one) for one in value] if isinstance(value, list) else value


def _encoded(value: dict[str, Any]) -> str:
    return json.dumps(_cleaned(value), ensure_ascii=False, separators=(",", ":"))


def _ending_with(encoded: str, key: str, items: list[str]) -> str:
    """The object with one more field: a list, an item to a line."""
    lines = ",\n".join(items)
    return f'{encoded[:-1]},"{key}":[\n{lines}\n]}}'
