"""A deck as TOML, JSON or CSV."""

import csv
import io
import json

import tomli_w

from talekeeper.engine.plot.cards import Deck
from talekeeper.library.entries import SECTIONS
from talekeeper.library.plain_data import as_text, deck_data
from talekeeper.library.reader.cell_text import to_cell

_FIRST_COLUMNS = ("name", "kind", "text", "tags", "challenge", "reward", "consequences", "effect", "copies")
# Characters share the cards' columns, which keeps the sheet narrow.
SHARED_COLUMNS = {"description": "text", "portrait": "picture", "abilities": "ability"}

Rows = list[dict[str, str]]


def to_toml(deck: Deck) -> bytes:
    data = deck_data(deck)
    # An entry at a time, since the library would put short ones on one line each.
    entries = [f"[[{key}]]\n{tomli_w.dumps(entry)}" for key in SECTIONS for entry in data.pop(key, [])]
    return "\n".join([tomli_w.dumps(data), *entries]).encode()


def to_json(deck: Deck) -> bytes:
    return json.dumps(deck_data(deck), ensure_ascii=False, indent=2).encode()


def to_csv(deck: Deck) -> bytes:
    """One table, whose kind column says what each row is. The byte-order mark tells Excel the encoding."""
    rows = [row for section in deck_rows(deck).values() for row in section]
    out = io.StringIO()
    # Quoting everything keeps a cell whole in a spreadsheet that also splits at semicolons.
    writer = csv.DictWriter(out, columns_of(rows, _FIRST_COLUMNS), quoting=csv.QUOTE_ALL)
    writer.writeheader()
    writer.writerows(rows)
    return out.getvalue().encode("utf-8-sig")


def deck_rows(deck: Deck) -> dict[str, Rows]:
    """The cells of the deck's own row, and of each section's rows."""
    data = deck_data(deck)
    sections = {
        key: [_row(entry, "" if key == "cards" else section.noun) for entry in data.pop(key, [])]
        for key, section in SECTIONS.items()
    }
    return {"deck": [_row(data, "Deck")], **sections}


def columns_of(rows: Rows, first: tuple[str, ...]) -> list[str]:
    return list(dict.fromkeys([*first, *(key for row in rows for key in row)]))


def _row(entry: dict[str, object], noun: str) -> dict[str, str]:
    row = {SHARED_COLUMNS.get(key, key): to_cell(as_text(key, value)) for key, value in entry.items()}
    return row | {"kind": f"{row.get('kind', '').capitalize()} {noun}".strip()}
