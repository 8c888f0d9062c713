"""Turns tables into cards and other entries, whatever format they came from."""

import re
from collections import defaultdict
from dataclasses import replace

from talekeeper.engine.names import fold
from talekeeper.library import values
from talekeeper.library.fields import MAX_TAG
from talekeeper.library.raw_deck import RawDeck
from talekeeper.library.reader import die_ranges, forum
from talekeeper.library.reader.columns import Chosen, Meanings, meanings
from talekeeper.library.reader.file_limits import refuse
from talekeeper.library.reader.headings import has_story_columns, header_fields, key_of, lists_ideas
from talekeeper.library.reader.kinds import COMPANY, Kind, read_kind, story_kind
from talekeeper.library.reader.records import add_entry
from talekeeper.library.reader.tables import Fields, Path, Table, is_notes

# How Tracery, Perchance and their like name a list to draw from: #beast#, [beast.plural], {beast}.
_DRAW = re.compile(r"[#\[{]([\w -]++)(?:\.\w++)*+[#\]}]")
_GENERATOR = (
    "This is a generator, which builds its lines out of other lists, such as {}. Save some of its results as "
    "plain text, one to a line, or save only the lists that you want as cards."
)


def add_tables(tables: list[Table], chosen: Chosen, draft: RawDeck) -> None:
    tables = _without_notes(_without_pointers([table for table in tables if table.records]), draft)
    for table, tags in zip(_with_campaigns(tables), _tags(tables), strict=True):
        _add_table(table, tags, chosen, draft)


def _add_table(table: Table, tags: list[str], chosen: Chosen, draft: RawDeck) -> None:
    columns = meanings(table, chosen, draft) if _holds_cards(table) else Meanings({}, "", dice=False)
    written = dict.fromkeys(heading for record in table.records for heading, _ in record.fields)
    headings = [new for heading in written if (new := columns.fields.get(heading, heading))]
    labels = {columns.fields.get(heading, heading): label for heading, label in table.columns.items()}
    ideas = table.kind is None and lists_ideas(headings) and fold(table.sheet) != "settings"
    kind = table.kind or _kind_of_sheet(table.sheet, headings, ideas, columns.dice)
    listing = table.kind is None and headings == ["text"]
    posted = listing and any(forum.is_card(_words(one.fields[-1:])) for one in table.records)
    kinds = table.kind is None and not (kind.kind or ideas) and "kind" in header_fields(headings)
    if table.is_grid:
        draft.sheets.setdefault(kind.section, table.sheet)
    for record in table.records:
        fields = [(new, cell) for key, cell in record.fields if (new := columns.fields.get(key, key))]
        if columns.fields and all(values.is_blank(cell) for _, cell in fields):
            if not die_ranges.is_roll(note := str(dict(record.fields).get(columns.numbers) or 0)):
                draft.warn(record.place, f"“{note[:40]}” stands among the rolls, and was not read as a card.")
            continue
        card = forum.read_card_line(_words(fields), record.place, draft) if posted else None
        if listing and "{{" in _words(fields):
            draft.warn(record.place, "It holds a generator's {{placeholder}}, which will be shown as it is.")
        if listing and not card and forum.has_rules(_words(fields)):
            example = "[Obstacle] Toll chain: Rogue 6 Challenge."
            draft.warn(
                record.place, f"It seems to have rules, but was read as a Prompt. Write it like {example}"
            )
        before = len(draft.sections["cards"])
        add_entry(draft, card or fields, record.place, kind, ideas=ideas and not card, columns=labels)
        stated = any(cell and key_of(heading) in ("kind", "type") for heading, cell in fields)
        for found in draft.sections["cards"][before:]:
            if tags and isinstance(own := found.fields.get("tags", ""), str):
                found.fields["tags"] = ", ".join([*tags, own])
            if kinds and not stated and found.fields["kind"] == "prompt":
                draft.warn(found.where("Card"), "It has no kind and no rules, so it was read as a Prompt.")


def _words(fields: Fields) -> str:
    return " ".join(cell for _, cell in fields if cell and isinstance(cell, str))


def _holds_cards(table: Table) -> bool:
    named = table.kind or story_kind(table.sheet) or read_kind(table.sheet)
    return named.section == "cards" or bool(table.path) or (table.kind is None and named.section == "deck")


def _kind_of_sheet(sheet: str, headings: list[str], ideas: bool, dice: bool) -> Kind:
    """A sheet called Goals holds Goals, but one called Deck holds cards, and a mere list holds Prompts."""
    if has_story_columns(headings) and (of_story := story_kind(sheet)):
        return of_story
    if ideas and (dice or headings == ["text"]):
        return Kind()
    kind = read_kind(sheet)
    if kind.section == "cards":
        return Kind(kind="" if ideas and kind.kind in COMPANY else kind.kind, marks=kind.marks)
    if kind.section == "deck":
        return kind if fold(sheet) == "settings" else Kind()
    return Kind() if ideas and kind.section != "goals" else kind


def _with_campaigns(tables: list[Table]) -> list[Table]:
    """A campaign has only a name and a text, so it takes a sheet of parts to tell it from a list of ideas."""
    if not any(key_of(heading) == "campaign" for table in tables for heading in table.columns):
        return tables
    kind = Kind("campaigns")
    return [replace(table, kind=kind) if read_kind(table.sheet) == kind else table for table in tables]


def _without_notes(tables: list[Table], draft: RawDeck) -> list[Table]:
    titles = [table for table in tables if table.path == ("title",) and len(table.records) == 1]
    draft.titles += [_words(table.records[0].fields) for table in titles]  # As in Perchance.
    tables = [table for table in tables if table not in titles]
    kept = [table for table in tables if not any(map(is_notes, table.path[-1:]))]
    for table in tables if kept else ():
        for name in filter(is_notes, table.path[-1:]):
            draft.warn(f"“{name}”", "It was taken for notes, and not used. Rename it if it holds cards.")
    return kept or tables


def _without_pointers(tables: list[Table]) -> list[Table]:
    """A line that only draws from another list is no card. One that is built from lists is refused."""
    names = {fold(table.path[-1]) for table in tables if table.path}
    for table in tables if len(names) > 1 else ():
        own, kept = [fold(name) for name in table.path[-1:]], []
        for record in table.records:
            text = _words(record.fields) if len(record.fields) == 1 else ""
            draws = (one for one in _DRAW.finditer(text) if fold(one[1]) in names and fold(one[1]) not in own)
            if (draw := next(draws, None)) is None:
                kept.append(record)
            elif draw[0] != text:
                refuse(_GENERATOR.format(draw[0][:40]), record.place)
        table.records[:] = kept
    return [table for table in tables if table.records]


def _tags(tables: list[Table]) -> list[list[str]]:
    """Each table's name, where there are several. Namesakes also get what tells them apart."""
    paths: dict[Path, set[Path]] = defaultdict(set)
    labels: dict[Path, set[str]] = defaultdict(set)
    for table in tables:
        paths[table.path[-1:]].add(table.path)
        labels[table.path].add(table.label)
    found = []
    for table in tables:
        names = [*table.path[-2 if len(paths[table.path[-1:]]) > 1 else -1 :]] if len(labels) > 1 else []
        names += [table.label] * (len(labels[table.path]) > 1)
        found.append([tag for name in names if (tag := _as_tag(name))])
    return found


def _as_tag(name: str) -> str:
    """Without its die or its number, and cut between words."""
    plain = re.sub(r"^\d+[.)] |^Table[:-] |[_,;|\[\]\"“”]", " ", die_ranges.DIE_IN_TEXT.sub(" ", name[:200]))
    plain = values.one_line(plain).strip(" :.-–—…")
    return plain if len(plain) <= MAX_TAG else plain[: MAX_TAG + 1].rsplit(" ", 1)[0][:MAX_TAG]
