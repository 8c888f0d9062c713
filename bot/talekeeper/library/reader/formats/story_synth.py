"""Story Synth's sheets: a Deck column holds `option` for a setting, 0 for the introduction, or a number."""

import re
from dataclasses import replace

from talekeeper.engine.names import fold
from talekeeper.library.raw_deck import RawDeck
from talekeeper.library.reader.headings import field_for, header_fields, header_score, key_of
from talekeeper.library.reader.tables import Grid, Record, Row

_OPTIONS = {"gametitle": "name", "byline": "credit", "gameblurb": "text"}
_SETTING = r"options?|extensions?"
_GROUP = re.compile(rf"{_SETTING}|\d*(?:[.,]0+)?")


def with_header(grid: Grid) -> Grid:
    """Story Synth reads by position, whatever the first row says. Any other grid is left as it is."""
    first, *rest = grid.rows
    if len(first.cells) < 3 or header_fields(first.cells[1:2]):
        return grid
    if first.cells[0] and _GROUP.fullmatch(fold(first.cells[0])):
        first, rest = Row(first.number, [""] * len(first.cells)), grid.rows
    groups = [fold(row.cells[0]) for row in rest]
    settings = any(re.fullmatch(_SETTING, group) for group in groups)
    opens = groups[:1] == ["0"] or (groups[:1] == ["1"] and not all(any(row.cells[1:2]) for row in rest))
    piles = opens and len(set(groups)) < len(groups) and groups == sorted(groups)
    if not (all(map(_GROUP.fullmatch, groups)) and (settings or (piles and not header_score(first.cells)))):
        return grid
    return replace(grid, rows=[Row(first.number, ["Deck", "Heading", "Body", *first.cells[3:]]), *rest])


def take_settings(records: list[Record], draft: RawDeck) -> list[Record]:
    """Returns the rows that are cards. Any other sheet is left as it is."""
    groups = [next((fold(cell) for key, cell in one.fields if _is_deck(key)), "") for one in records]
    if not any(groups) or not all(map(_GROUP.fullmatch, groups)):
        return records
    cards, piles = [], set()
    for group, record in zip(groups, records, strict=True):
        rest = [(key, cell) for key, cell in record.fields if not _is_deck(key)]
        heading, body = (_column(rest, field) for field in ("name", "text"))
        if re.fullmatch(_SETTING, group):
            if (field := _OPTIONS.get(key_of(heading))) is None:
                draft.warn(
                    record.place, f"The option “{heading[:40]}” has no meaning here, and was not used."
                )
            elif field == "text":
                draft.introduction.append(body)
            elif body:
                draft.head.fields[field] = body
        elif re.fullmatch(r"0(?:[.,]0+)?", group):
            draft.introduction.append("\n".join(filter(None, (heading, body))))
        else:
            cards.append(Record(record.place, rest))
            piles.add(re.split(r"[.,]", group)[0])
    if len(piles - {""}) > 1:
        draft.warn("The deck", "Its numbered decks are shuffled together. Upload them apart to keep them so.")
    return cards


def _is_deck(heading: str) -> bool:
    return key_of(heading) in ("deck", "ordered")


def _column(record: list[tuple[str, str]], field: str) -> str:
    return "\n".join(cell for key, cell in record if cell and (field_for(key, "cards") or [""])[0] == field)
