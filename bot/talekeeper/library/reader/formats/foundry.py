"""Foundry VTT's exports of cards and of RollTables, without what is not their author's writing."""

import re
from typing import Any

from talekeeper.library.reader.file_limits import refuse
from talekeeper.library.values import as_text

_STATE = {"type", "drawn", "face", "sort", "width", "height", "rotation", "origin", "flags", "system"}
_STATE |= {"_id", "_stats", "folder", "ownership", "displayCount"}
_RESULT_TYPES = {"0", "1", "2", "text", "document", "entity", "pack", "compendium"}
_LINK = re.compile(
    r"[@&]\w++\[(?:[^\[\].]*+\.)*+([^\[\]]*+)\](?:\{([^{}]*+)\})?"
    r"|\[\[/\w*+ ?([^\[\]]*+)\]\](?:\{([^{}]*+)\})?"
)


def without_state(deck: dict[Any, Any]) -> dict[Any, Any]:
    """Any other tool's deck is left as it is."""
    if str(deck.get("type")) not in ("deck", "pile", "hand"):
        return deck
    return {key: value for key, value in deck.items() if key not in _STATE}


def is_a_roll_table(data: dict[Any, Any]) -> bool:
    return "formula" in data and "results" in data


def refuse_without_results(data: dict[Any, Any]) -> None:
    """An unpacked compendium keeps each result in a file of its own."""
    results = data["results"] if is_a_roll_table(data) and "_id" in data else None
    if results and isinstance(results, list) and all(isinstance(one, str) for one in results):
        refuse(
            "This Foundry RollTable holds only the ids of its results. Save it with Export Data in Foundry."
        )


def card_fields(card: dict[Any, Any]) -> dict[Any, Any]:
    """Of a card or of a RollTable's result. Any other object is left as it is."""
    rolled = isinstance(card.get("range"), list) or (card.get("type") == 0 and "text" in card)
    if rolled and str(as_text(card.get("type", 0))) in _RESULT_TYPES:
        tool = "drawn" in card or "type" in card
        online = str(card.get("img")).startswith("http")
        kept = {"range", "name", "text", "description", *["img"] * online} if tool else card
        fields = {key: value for key, value in card.items() if key in kept}
        # An export from between two versions has the same words under both.
        return {key: value for key, value in fields.items() if key != "description" or not fields.get("text")}
    faces = card.get("faces")
    if not isinstance(faces, list) or not all(isinstance(face, dict) for face in faces):
        return card
    fields = {key: value for key, value in card.items() if key not in _STATE and key != "faces"}
    if isinstance(back := fields.get("back"), dict) and not any(back.values()):
        del fields["back"]
    for number, face in enumerate(faces, 1):
        fields |= {f"{key} {number}": value for key, value in face.items() if value != fields.get(key)}
    return fields


def plain(text: str) -> str:
    """With only the label of each link, as in `@UUID[Actor.x1]{Wolf}`."""
    return _LINK.sub(lambda link: link[4] or link[3] or link[2] or link[1] or "", text)
