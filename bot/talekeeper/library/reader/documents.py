"""Finds the deck in parsed TOML, JSON or YAML, in our own shape or another tool's."""

import re
from collections import defaultdict, deque
from typing import Any

from talekeeper.library import values
from talekeeper.library.problems import Problem
from talekeeper.library.raw_deck import RawDeck
from talekeeper.library.reader.cell_text import without_html
from talekeeper.library.reader.headings import field_for, has_story_columns, key_of
from talekeeper.library.reader.kinds import Kind, read_kind, story_kind
from talekeeper.library.reader.records import add_entry

_NAME = re.compile(
    r"""(?i)\b(?:name|title)["']?[ \t]*+[:=][ \t]*+"""
    r"""(?:"((?:[^"\\\n]|\\.){0,200}+)"|'([^'\n]{0,200}+)'|([^\n{}]{1,80}))"""
)
_WRAPPERS = {"deck", "data", "meta", "metadata", "settings", "info"}
_CARD_LISTS = {"cards", "card", "data", "entries", "results", "questions", "ideas", "list"}
# What Foundry VTT keeps about a card on its table. None of it is the author's writing.
_FOUNDRY_STATE = {"type", "drawn", "face", "sort", "width", "height", "rotation", "origin", "flags", "system"}
_FOUNDRY_STATE |= {"_id", "_stats", "folder", "ownership", "displayCount"}


def read_document(data: Any, text: str, draft: RawDeck, *, html: bool) -> None:
    """`text` is the source, searched for line numbers since the parsers keep none."""
    reader = _Reader(draft, _lines_by_name(text), html)
    if isinstance(data, list) and len(data) == 1 and isinstance(data[0], dict) and "cards" in data[0]:
        data = data[0]
    if isinstance(data, dict):
        reader.deck(data)
    else:
        reader.entries(data if isinstance(data, list) else [data], Kind())


class _Reader:
    def __init__(self, draft: RawDeck, lines: dict[str, deque[int]], html: bool) -> None:
        self.draft, self.lines, self.html = draft, lines, html

    def deck(self, data: dict[Any, Any]) -> None:
        settings = []
        foundry = str(data.get("type")) in ("deck", "pile", "hand")
        for raw, value in data.items():
            key = str(raw)
            if key == "$schema" or (foundry and key in _FOUNDRY_STATE):
                continue
            if isinstance(value, dict) and key_of(key) in _WRAPPERS:
                self.deck(value)
            elif value and isinstance(value, dict | list) and (kind := story_kind(key)):
                self._story_entries(_as_list(value), kind, key)
            elif isinstance(value, dict | list) and (kind := _kind_of_list(key)):
                self.entries(_as_list(value), kind, key)
            elif _kind_of_list(key) and key_of(key) == "cards" and value is not None:
                self.draft.errors.append(
                    Problem("The deck", "Its cards must be a list, with one entry each.")
                )
            else:
                settings.append(("name" if key_of(key) == "deck" else key, self._plain(value)))
        unused = [key for key, _ in settings if (field_for(key, "cards") or [""])[0] == "kind"]
        for key in unused:
            self.draft.warn("The deck", f"“{key[:40]}” was not used: only cards and Goals have a kind.")
        self._place(settings)
        if ("roles", []) in settings:  # Even an empty list says that braces are roles.
            self.draft.head.fields.setdefault("roles", [])
        add_entry(self.draft, [pair for pair in settings if pair[0] not in unused], "The deck", Kind("deck"))

    def entries(self, entries: list[Any], kind: Kind, key: str = "the list") -> None:
        for number, entry in enumerate(entries, 1):
            fallback = f"Entry {number} of {key[:40]}"
            if isinstance(entry, list):
                self.draft.errors.append(
                    Problem(fallback, "This is a list. Write each card as text or fields.")
                )
            elif entry is not None:
                fields = _from_foundry(entry) if isinstance(entry, dict) else {"text": entry}
                record = [(str(field), value) for field, value in fields.items()]
                place = self._place(record) or fallback
                add_entry(self.draft, [(field, self._plain(value)) for field, value in record], place, kind)

    def _story_entries(self, entries: list[Any], kind: Kind, key: str) -> None:
        """Another tool's file may have a list of the same name."""
        if any(isinstance(one, dict) and has_story_columns(map(str, one)) for one in entries):
            self.entries(entries, kind, key)
        else:
            needs = "a role" if kind.section == "figures" else "a name and a card"
            self.draft.warn("The deck", f"“{key[:40]}” was not used: each of them needs {needs}.")

    def _place(self, record: list[tuple[str, Any]]) -> str:
        name = next((value for key, value in record if key_of(key) in ("name", "title")), "")
        lines = self.lines.get(values.one_line(str(name)[:200]))
        return f"Line {lines.popleft()}" if lines else ""

    def _plain(self, value: Any) -> Any:
        return without_html(value) if self.html and isinstance(value, str) else value


def _kind_of_list(key: str) -> Kind | None:
    if key_of(key) in _CARD_LISTS or key_of(key) == "deck":
        return Kind()
    kind = read_kind(key)
    if key_of(key) == "items":
        return Kind()
    return kind if kind.section != "deck" and (kind.section != "cards" or kind.kind or kind.marks) else None


def _as_list(entries: dict[Any, Any] | list[Any]) -> list[Any]:
    """Entries may be keyed by name, and a lone one may stand in place of a list."""
    if isinstance(entries, list):
        return entries
    if any(
        key_of(str(key)) in ("name", "title") and not isinstance(one, dict) for key, one in entries.items()
    ):
        return [entries]
    return [
        {"name": name, "text": one}
        if not isinstance(one, dict)
        else one
        if "name" in one
        else {"name": name, **one}
        for name, one in entries.items()
    ]


def _from_foundry(card: dict[Any, Any]) -> dict[Any, Any]:
    faces = card.get("faces")
    if not isinstance(faces, list) or not all(isinstance(face, dict) for face in faces):
        return card
    fields = {key: value for key, value in card.items() if key not in _FOUNDRY_STATE and key != "faces"}
    if isinstance(back := fields.get("back"), dict) and not any(back.values()):
        del fields["back"]
    for number, face in enumerate(faces, 1):
        fields |= {f"{key} {number}": value for key, value in face.items() if value != fields.get(key)}
    return fields


def _lines_by_name(text: str) -> dict[str, deque[int]]:
    lines: dict[str, deque[int]] = defaultdict(deque)
    line, at = 1, 0
    for found in _NAME.finditer(text):
        line, at = line + text.count("\n", at, found.start()), found.start()
        name = found[1] or found[2] or found[3] or ""
        lines[values.one_line(name.replace('\\"', '"'))].append(line)
    return lines
