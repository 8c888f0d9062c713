"""Takes a player's words out of a Goal that they typed, and leaves it playable for the others."""

import asyncio
import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from talekeeper.engine.formats import STORY
from talekeeper.engine.game import Game
from talekeeper.engine.plot.own_goal import OwnGoal
from talekeeper.engine.state import Story
from talekeeper.sessions.change import Change
from talekeeper_data.rows import MoveRow
from talekeeper_data.stores.passage_store import renaming_card
from talekeeper_data.stores.repair_store import rewriting

_GOAL = "An unnamed Goal"
_NAMING_CARDS = {"card", "source", "title", "dropped", "spent", "dealt"}


async def erase_goal(change: Change, seat: int, moves: Sequence[MoveRow]) -> Sequence[MoveRow]:
    """Gives the story's moves as they will then be stored."""
    story = change.game.story
    if (own := story.own_goal) is None or own.maker != seat:
        return moves
    cards = {name: f"Unnamed milestone {number}" for number, name in enumerate(own.milestones, 1)}
    story, now = await asyncio.to_thread(_unnamed, story, own, cards, moves)
    change.game = Game(story, change.game.deck)
    change.also += [rewriting(row) for was, row in zip(moves, now, strict=True) if row is not was]
    change.also += [renaming_card(change.row.id, was, name) for was, name in cards.items()]
    return now


def _unnamed(
    story: Story, own: OwnGoal, cards: dict[str, str], moves: Sequence[MoveRow]
) -> tuple[Story, list[MoveRow]]:
    reached = cards or {own.goal.name: _GOAL}  # A Goal with no milestones is its own only one.
    names = dict.fromkeys(_NAMING_CARDS, cards) | {"goal": {own.goal.name: _GOAL}, "reached": reached}
    data = _renamed(STORY.dump_python(story, mode="json"), names)
    _unname(data["own_goal"], cards)
    rewritten = []
    for row in moves:
        move, events = json.loads(row.move), json.loads(row.events)
        now = _renamed(move, names)
        if now.get("own"):  # Another host has fitted it to another deck.
            _unname(now["own"], cards)
        told = [
            _renamed(one, {"card": reached} if one["kind"] == "milestone_reached" else names)
            for one in events
        ]
        same = (now, told) == (move, events)
        rewritten.append(row if same else replace(row, move=_dumped(now), events=_dumped(told)))
    return STORY.validate_python(data), rewritten


def _unname(own: dict[str, Any], cards: Mapping[str, str]) -> None:
    own["goal"]["name"] = _GOAL
    own["words"] |= {"name": _GOAL, "milestones": list(cards.values())}
    for card in own["cards"]:
        card["name"] = cards.get(card["name"], card["name"])


def _renamed(value: Any, names: Mapping[str, Mapping[str, str]], key: str = "") -> Any:
    """`names` holds the new names for each key, since a milestone may be called anything at all."""
    if isinstance(value, dict):
        return {inner: _renamed(one, names, inner) for inner, one in value.items()}
    if isinstance(value, list):
        return [_renamed(one, names, key) for one in value]
    return names.get(key, {}).get(value, value) if isinstance(value, str) else value


def _dumped(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
