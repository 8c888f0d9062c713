"""From an uploaded file to a checked deck."""

from collections import Counter
from dataclasses import replace
from pathlib import PureWindowsPath

from talekeeper.engine.names import fold, listed
from talekeeper.library import values
from talekeeper.library.builder import Built
from talekeeper.library.entries import MAX_NAME, MAX_TEXT
from talekeeper.library.problems import DeckError
from talekeeper.library.raw_deck import RawDeck
from talekeeper.library.reader.columns import Chosen
from talekeeper.library.reader.file_limits import MAX_BYTES, refuse
from talekeeper.library.reader.final_steps import finish
from talekeeper.library.reader.formats.file_types import read_file
from talekeeper.library.reader.records import short_name
from talekeeper.library.reader.table_cards import add_tables
from talekeeper.library.reader.tables import Table


def read_deck(data: bytes, filename: str, name: str | None = None, columns: Chosen | None = None) -> Built:
    """Raises `DeckError`. The deck is called `name`, or else what the file says, or else after the file.

    `columns` gives the field that each of some headings is to be read as.
    """
    if len(data) > MAX_BYTES:
        refuse(f"It is larger than {MAX_BYTES // 2**20} MiB. Remove any pictures, or split the deck.")
    path, draft = PureWindowsPath(filename), RawDeck()
    try:
        tables = read_file(data, path.suffix.lower().lstrip("."), draft)
        add_tables(tables, _checked(columns or {}, tables), draft)
    except DeckError as error:
        raise DeckError(draft.errors + error.errors, draft.warnings) from None
    if name and name.strip():
        draft.head.fields["name"] = name
    titles = map(short_name, [*draft.titles, path.stem.replace("_", " "), "Deck"])
    draft.head.fields.setdefault("name", next(filter(None, titles)))
    _introduce(draft)
    _number_repeated_prompts(draft)
    try:
        return replace(finish(draft), columns=[*draft.columns.values()])
    except DeckError as error:
        error.columns = [*draft.columns.values()]
        raise


def _checked(columns: Chosen, tables: list[Table]) -> Chosen:
    """By folded heading."""
    headings = {key: None for table in tables if columns for one in table.records for key, _ in one.fields}
    known = set(map(fold, headings))
    for heading in columns:
        if fold(heading) not in known:
            there = listed([f"“{one[:30]}”" for one in headings][:25]) or "none"
            refuse(f"It has no column “{heading[:40]}”. It has {there}.")
    return {fold(heading): field for heading, field in columns.items()}


def _introduce(draft: RawDeck) -> None:
    if not draft.introduction or "text" in draft.head.fields:
        return
    if len(text := "\n\n".join(draft.introduction)) > MAX_TEXT:
        draft.warn("The deck", f"Its introduction was cut to {MAX_TEXT:,} characters. Shorten it.")
        text = text[: MAX_TEXT - 1] + "…"
    draft.head.fields["text"] = text


def _number_repeated_prompts(draft: RawDeck) -> None:
    """Prompts often share a heading or their first words, and no rule depends on their names."""
    cards = draft.sections["cards"]
    taken = {fold(card.name) for card in cards}
    seen: Counter[str] = Counter()
    for card in cards:
        name, key = card.name, fold(card.name)
        seen[key] += 1
        if seen[key] > 1 and name and card.fields["kind"] == "prompt":
            draft.warn(card.where("Card"), "An earlier card has the same name, so this Prompt was numbered.")
            stem = name[: MAX_NAME - 7].rstrip()
            while fold(numbered := values.one_line(f"{stem} ({seen[key]})")) in taken:
                seen[key] += 1
            card.fields["name"] = numbered
            taken.add(fold(numbered))
