"""Tells what a part of a parsed document is: a deck of ours, a table, a folder of tables, or a row."""

import re
from typing import Any

from talekeeper.library.reader import die_ranges
from talekeeper.library.reader.columns import is_bound
from talekeeper.library.reader.formats import foundry
from talekeeper.library.reader.headings import (
    field_of,
    has_story_columns,
    header_fields,
    header_score,
    key_of,
    lists_ideas,
)
from talekeeper.library.reader.kinds import Kind, read_kind, story_kind
from talekeeper.library.reader.tables import Fields, is_notes

Object = dict[Any, Any]

_ABOUT = {"meta", "metadata", "settings", "info"}
_WRAPPERS = {"deck", "data", *_ABOUT}
_CARD_LISTS = {"cards", "card", "data", "deck", "entries", "results", "questions", "ideas", "items", "list"}
# Keys that say only that rows or tables follow. Any other key is the name of what it holds.
_ROWS = re.compile(
    r"cards?|deck|data|list|contents|collections|values|outcomes|\w*(?:entries|results|rows|tables?|oracles?)"
)


def is_wrapper(key: str, value: object) -> bool:
    return isinstance(value, dict) and key_of(key) in _WRAPPERS


def kind_of_list(key: str) -> Kind | None:
    """What a list of this name holds in a deck of ours."""
    if key_of(key) in _CARD_LISTS:
        return Kind()
    kind = read_kind(key)
    return kind if kind.section != "deck" and (kind.section != "cards" or kind.kind or kind.marks) else None


def is_a_deck(data: Object) -> bool:
    """Whether its keys are ours. Beside `rumours` and `weather`, plain `events` are only another topic."""
    if foundry.is_a_roll_table(data):
        return False
    topics = any(
        isinstance(value, list) and not field_of(key, "deck") and not is_notes(key)
        for key, value in parts_of(data).items()
        if (kind_of_list(key) or Kind("")).section != "cards"
    )
    return any(_is_ours(str(key), value, topics) for key, value in data.items())


def _is_ours(key: str, value: Any, topics: bool) -> bool:
    if is_wrapper(key, value):
        return is_a_deck(value)
    if not isinstance(value, dict | list):
        return key_of(key) == "cards"
    if story_kind(key):
        return are_of_story(value)
    if (kind := kind_of_list(key)) is None or (isinstance(value, dict) and _is_a_folder(value)):
        return False
    objects = [entry for entry in as_list(value) if isinstance(entry, dict)]
    if key_of(key) != "cards" and (has_rows(value) or any(map(is_a_table, objects))):
        return False
    rules = not lists_ideas({str(field) for entry in objects for field in entry})
    return key_of(key) == "cards" or rules or (kind.section == "cards" and not topics)


def are_of_story(entries: Object | list[Any]) -> bool:
    """Another tool's file may have a list called figures or choices too."""
    return any(isinstance(one, dict) and has_story_columns(map(str, one)) for one in as_list(entries))


def parts_of(data: Object) -> dict[str, Any]:
    """The lists and objects in it that may hold cards."""
    return {
        str(key): value
        for key, value in data.items()
        if value and isinstance(value, dict | list) and is_writing(str(key))
        if key_of(str(key)) not in ("include", "flags", "ownership", "permission")
        if not (is_bound(str(key), value) or (key_of(str(key)) in _ABOUT and isinstance(value, dict)))
    }


def is_writing(key: str) -> bool:
    """Rather than a program's own, such as `_id` or `documentUuid`."""
    return not re.search(r"^[_$]|(?:^|_| )id$|[a-z]Id$|Uuid$|^icon$|^color$", key)


def says_rows(key: str) -> bool:
    return bool(_ROWS.fullmatch(key_of(key)))


def name_of(data: Object) -> str:
    names = (
        value
        for key, value in data.items()
        if re.fullmatch(r"(?:table|oracle)?name|title|category|topic", key_of(str(key)))
    )
    return next((one for one in names if isinstance(one, str)), "")


def rows_in(data: Object) -> list[str]:
    """The keys under which its rows or its tables are. A lone list needs no special key."""
    parts = {key: value for key, value in parts_of(data).items() if says_rows(key) or not is_notes(key)}
    if found := [key for key, value in parts.items() if says_rows(key) or has_rows(value)]:
        return found + [key for key in parts if key_of(key) == "categories"]  # As in Dataforged.
    lists = [key for key, value in parts.items() if isinstance(value, list)]
    return lists if len(lists) == len(parts) == 1 else []


def is_a_table(entry: Object) -> bool:
    """Rather than a card or a row, which may have lists among its fields too."""
    fields = header_fields([str(key) for key, value in entry.items() if not isinstance(value, list)])
    if any(is_bound(str(key), value) for key, value in entry.items()) or is_keyed_by_rolls(entry):
        return False
    if not fields and len(parts_of(entry)) == len(entry):
        return not header_fields(list(map(str, entry)))
    rows = (key for key in rows_in(entry) if key in entry)
    return lists_ideas(fields) and any(_are_results(key, entry[key], "text" in fields) for key in rows)


def _are_results(key: str, value: Any, beside_text: bool) -> bool:
    """Rather than details of a card, such as its `loot`."""
    if isinstance(value, dict):
        return is_keyed_by_rolls(value) or len(parts_of(value)) == len(value)
    if says_rows(key) or has_rows(value):
        return True
    many = len(value) >= die_ranges.SHORTEST_DIE and (die_ranges.is_die(key) or not header_fields([key]))
    return not beside_text and (many or key_of(key) in ("items", "options", "prompts", "questions"))


def has_rows(entries: Any) -> bool:
    """Whether it is a list of results, each with its rolls."""
    rows = [fields_of(one) or [] for one in entries[:5]] if isinstance(entries, list) else []
    return 2 * sum(any(is_bound(*field) for field in row) for row in rows) > len(rows)


def is_keyed_by_rolls(data: Object) -> bool:
    """It may have a name among them."""
    return 2 * sum(die_ranges.is_roll(str(key)) for key in data) > len(data)


def is_keyed_by_names(data: Object) -> bool:
    """Whether each key is the name of a card, as in `Heron: Patience pays.`"""
    if all(isinstance(value, str) for value in data.values()):
        sentences = 2 * sum(" " in value for value in data.values()) >= len(data) > 1
        return sentences and not header_fields(list(map(str, data)))
    return all(
        isinstance(one, dict)
        and header_fields(list(map(str, one))) & {"name", "text"}
        and not is_a_table(one)
        for one in data.values()
    )


def _is_a_folder(data: Object) -> bool:
    inner = (isinstance(one, list) or (isinstance(one, dict) and is_a_table(one)) for one in data.values())
    return die_ranges.has_ranges(list(map(str, data))) or (bool(data) and all(inner))


def fields_of(entry: Any) -> Fields | None:
    """None for a list, unless it is a roll and its result."""
    if isinstance(entry, dict) and len(entry) == 1 and is_keyed_by_rolls(entry):
        ((roll, result),) = entry.items()
        return [("roll", str(roll)), *(fields_of(result) or [("text", result)])]
    if isinstance(entry, dict):
        return [(str(key), value) for key, value in foundry.card_fields(entry).items()]
    if not isinstance(entry, list):
        return [("text", entry)]
    words = [one for one in entry if not is_bound("roll", one)]
    if words and is_bound("roll", entry[0]) and all(isinstance(one, str) for one in words):
        return [("roll", entry[0]), *(("text", one) for one in words)]
    return None


def as_objects(entries: list[Any]) -> list[Any]:
    """Rows of words get the keys that their first row names, or else their columns' numbers."""
    rows = [row for row in entries if isinstance(row, list) and fields_of(row) is None]
    if not rows or len(rows) < len(entries) or not all(isinstance(one, str) for row in rows for one in row):
        return entries
    header = rows.pop(0) if header_score(rows[0]) else []
    return [
        {"".join(header[at : at + 1]) or f"Column {at + 1}": one for at, one in enumerate(row)}
        for row in rows
    ]


def as_list(entries: Object | list[Any]) -> list[Any]:
    """Entries may be keyed by name, and a lone one may stand in place of a list."""
    if isinstance(entries, list):
        return entries
    if any(
        key_of(str(key)) in ("name", "title") and not isinstance(one, dict) for key, one in entries.items()
    ):
        return [entries]
    fields = {name: one if isinstance(one, dict) else {"text": one} for name, one in entries.items()}
    return [{"name": name, **one} for name, one in fields.items()]
