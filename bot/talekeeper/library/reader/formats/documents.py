"""Takes the tables out of parsed TOML, JSON or YAML, in our own shape or another tool's."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from typing import Any

from talekeeper.library import values
from talekeeper.library.entries import MAX_NAME
from talekeeper.library.problems import Problem
from talekeeper.library.raw_deck import RawDeck
from talekeeper.library.reader import die_ranges
from talekeeper.library.reader.cell_text import without_html
from talekeeper.library.reader.columns import is_bound
from talekeeper.library.reader.formats import foundry, markdown, shapes
from talekeeper.library.reader.formats.list_marks import without_rolls
from talekeeper.library.reader.formats.shapes import Object
from talekeeper.library.reader.headings import field_of, header_fields, key_of
from talekeeper.library.reader.kinds import Kind, story_kind
from talekeeper.library.reader.records import add_entry
from talekeeper.library.reader.tables import Fields, Path, Table, TableRecord, is_notes

_NAME = re.compile(
    r"""(?i)\b(?:name|title)["']?[ \t]*+[:=][ \t]*+"""
    r"""(?:"((?:[^"\\\n]|\\.){0,200}+)"|'([^'\n]{0,200}+)'|([^\n{}]{1,80}))"""
)
_ADDRESS = re.compile(r"[\w:.-]*+/[\w:./-]++")  # Of another table, as in Datasworn.


def read_document(data: Any, text: str, draft: RawDeck, *, html: bool) -> list[Table]:
    """`text` is the source, searched for line numbers since the parsers keep none."""
    reader = _Reader(draft, _lines_by_name(text), html)
    if isinstance(data, list) and len(data) == 1 and isinstance(data[0], dict) and "cards" in data[0]:
        data = data[0]
    if not isinstance(data, dict):
        entries = data if isinstance(data, list) else [data]
        return list(reader.entries(entries, (), None if shapes.has_rows(entries) else Kind()))
    foundry.refuse_without_results(data)
    if shapes.is_a_deck(data):
        return list(reader.deck(data))
    for about in (data, *(value for key, value in data.items() if shapes.is_wrapper(str(key), value))):
        describe_deck(about, draft)
    return list(reader.folder(data, (), top=True))


def describe_deck(data: Any, draft: RawDeck) -> None:
    """From front matter or another tool's file, whose other settings are its own business."""
    for key, value in data.items() if isinstance(data, dict) else ():
        field = field_of(str(key), "deck")
        text = without_html(value) if isinstance(value, str) else ""
        if field == "name" and text:
            draft.titles.append(text)
        elif field == "text" and text:
            draft.introduction.append(foundry.plain(text))
        elif field == "include" or (field == "credit" and text):
            draft.head.fields.setdefault(field, value)


class _Reader:
    def __init__(self, draft: RawDeck, lines: dict[str, deque[int]], html: bool) -> None:
        self.draft, self.lines, self.html = draft, lines, html

    def deck(self, data: Object) -> Iterator[Table]:
        """In our own shape, where each key is a setting or says what its list holds."""
        settings = []
        for raw, value in foundry.without_state(data).items():
            key = str(raw)
            if key == "$schema":
                continue
            if shapes.is_wrapper(key, value):
                yield from self.deck(value)
            elif value and isinstance(value, dict | list) and (kind := story_kind(key)):
                if shapes.are_of_story(value):
                    yield from self.entries(shapes.as_list(value), (), kind, key)
                else:
                    needs = "a role" if kind.section == "figures" else "a name and a card"
                    self.draft.warn("The deck", f"“{key[:40]}” was not used: each of them needs {needs}.")
            elif isinstance(value, dict | list) and (kind := shapes.kind_of_list(key)):
                yield from self.entries(shapes.as_list(value), (), kind, key)
            elif key_of(key) == "cards" and value is not None:
                message = "Its cards must be a list, with one entry each."
                self.draft.errors.append(Problem("The deck", message))
            elif field_of(key) == "kind":
                self.draft.warn("The deck", f"“{key[:40]}” was not used: only cards and Goals have a kind.")
            else:
                settings.append(("name" if key_of(key) == "deck" else key, self._plain(value)))
        self._place(settings)
        if ("roles", []) in settings:  # Even an empty list says that braces are roles.
            self.draft.head.fields.setdefault("roles", [])
        add_entry(self.draft, settings, "The deck", Kind("deck"))

    def folder(self, data: Object | list[Any], path: Path, *, top: bool = False) -> Iterator[Table]:
        """In any other shape. A table goes by the name that it gives itself, or else by its key."""
        if isinstance(data, list):
            yield from self.entries(data, path)
        elif shapes.is_keyed_by_rolls(data):
            results = [{key: result} for key, result in data.items() if die_ranges.is_roll(str(key))]
            yield from self.entries(results, path)
        elif not (parts := shapes.parts_of(data)) or shapes.is_keyed_by_names(data):
            if shapes.is_keyed_by_names(data):
                yield from self.entries(shapes.as_list(data), path)
            elif path:
                self.draft.warn("The file", f"“{path[-1][:40]}” was not used: it holds no list.")
        else:
            name = shapes.name_of(data)
            path, rows = (*path, name) if name and not top else path, shapes.rows_in(data) if name else []
            for key, part in parts.items():
                named = isinstance(part, dict) and shapes.name_of(part)
                if key in rows or not rows:
                    unnamed = named or shapes.says_rows(key) or rows == [key]
                    yield from self.folder(part, path if unnamed else (*path, key))
                elif top and not is_notes(key):
                    self.draft.warn("The file", f"“{key[:40]}” was not used: only its tables were read.")

    def entries(
        self, entries: list[Any], path: Path, kind: Kind | None = None, key: str = ""
    ) -> Iterator[Table]:
        """The table of this list, and then those within it."""
        records: list[TableRecord] = []
        yield Table(records, path, kind=kind)
        if kind is None and all(isinstance(entry, str) for entry in entries):
            entries = without_rolls(entries)
        entries = shapes.as_objects(entries)
        keys = Counter(one for entry in entries if isinstance(entry, dict) for one in entry)
        for number, entry in enumerate(entries, 1):
            fallback = f"Entry {number} of {(key or ''.join(path[-1:]))[:40] or 'the list'}"
            if isinstance(entry, dict) and not key and shapes.is_a_table(entry):
                yield from self.folder(entry, path)
            elif (fields := shapes.fields_of(entry)) is None:
                message = "This is a list. Write each card as text or fields."
                self.draft.errors.append(Problem(fallback, message))
            elif kind is None and any(is_bound(*field) for field in fields):
                records.append(TableRecord(self._place(fields) or fallback, row := self._row(fields)))
                result = [one for name, one in row if isinstance(one, str) and not is_bound(name, one)][:1]
                for name, inner in fields:
                    if shapes.says_rows(name) and shapes.has_rows(inner):
                        yield from self.entries(inner, (*path, *result))
            elif entry is not None:
                if len(fields) == 1 < len(entries) and _is_a_name(*fields[0]) and keys[fields[0][0]] == 1:
                    fields = [("name", fields[0][0]), ("text", fields[0][1])]  # YAML's `- Heron: It waits.`
                plain = [(name, self._plain(value)) for name, value in fields]
                records.append(TableRecord(self._place(fields) or fallback, plain))

    def _row(self, fields: Fields) -> Fields:
        """Its rolls and its words, without the links and the bookkeeping of the tool that it was made for."""
        row = []
        for key, value in fields:
            known = bool(header_fields([key]))
            if isinstance(value, str) and (
                known or (shapes.is_writing(key) and not _ADDRESS.fullmatch(value))
            ):
                row.append((key, markdown.plain(foundry.plain(self._plain(value)))))
            elif is_bound(key, value) or (known and not isinstance(value, dict)):
                row.append((key, value))
        # Datasworn's rows of two columns have a word or two, and then what it means.
        named = dict(row).get("text2") and len(str(dict(row).get("text"))) <= MAX_NAME
        return [("name" if named and key == "text" else key, value) for key, value in row]

    def _place(self, fields: Fields) -> str:
        name = next((value for key, value in fields if key_of(key) in ("name", "title")), "")
        lines = self.lines.get(values.one_line(str(name)[:200]))
        return f"Line {lines.popleft()}" if lines else ""

    def _plain(self, value: Any) -> Any:
        return without_html(value) if self.html and isinstance(value, str) else value


def _is_a_name(key: str, value: object) -> bool:
    return not (isinstance(value, dict | list) or header_fields([key]))


def _lines_by_name(text: str) -> dict[str, deque[int]]:
    lines: dict[str, deque[int]] = defaultdict(deque)
    line, at = 1, 0
    for found in _NAME.finditer(text):
        line, at = line + text.count("\n", at, found.start()), found.start()
        name = found[1] or found[2] or found[3] or ""
        lines[values.one_line(name.replace('\\"', '"'))].append(line)
    return lines
