"""Story Synth's sheets: a Deck column holds `option` for a setting, 0 for the introduction, or a number."""

import re
from dataclasses import replace

from talekeeper.engine.names import fold
from talekeeper.library.raw_deck import RawDeck
from talekeeper.library.reader.headings import field_of, header_fields, header_score, key_of
from talekeeper.library.reader.tables import Grid, Row, TableRecord

_OPTIONS = {"gametitle": "name", "byline": "credit", "gameblurb": "text"}
_SETTING = r"options?|extensions?"
_GROUP = re.compile(rf"{_SETTING}|\d*(?:[.,]0+)?")


def is_by_position(rows: list[Row]) -> bool:
    """Whether it is a Story Synth sheet whose headings do not say so. Story Synth itself never reads them."""
    above, body = _parts(rows)
    header = above[-1].cells if above else []
    groups = [fold(row.cells[0]) for row in body]
    if (
        not body
        or len(body[0].cells) < 3
        or header_fields(header[1:2])
        or not all(map(_GROUP.fullmatch, groups))
    ):
        return False
    opens = groups[0] == "0" or (groups[0] == "1" and not all(any(row.cells[1:2]) for row in body))
    piles = opens and len(set(groups)) < len(groups) and groups == sorted(groups)
    return any(re.fullmatch(_SETTING, group) for group in groups) or (piles and not header_score(header))


def with_header(grid: Grid) -> Grid:
    """Any other grid is left as it is."""
    if not is_by_position(grid.rows):
        return grid
    above, body = _parts(grid.rows)
    top = above.pop() if above else Row(0, [""] * len(body[0].cells))
    return replace(grid, rows=[*above, Row(top.number, ["Deck", "Heading", "Body", *top.cells[3:]]), *body])


def _parts(rows: list[Row]) -> tuple[list[Row], list[Row]]:
    """Those above its first setting or card, and the rest."""
    at = next(
        (at for at, row in enumerate(rows) if row.cells[0] and _GROUP.fullmatch(fold(row.cells[0]))),
        len(rows),
    )
    return rows[:at], rows[at:]


def take_settings(records: list[TableRecord], draft: RawDeck) -> list[TableRecord]:
    """Returns the rows that are cards. Any other sheet is left as it is."""
    groups = [next((fold(cell) for key, cell in one.fields if _is_deck(key)), "") for one in records]
    if not any(groups) or not all(map(_GROUP.fullmatch, groups)):
        return records
    cards, piles = [], set()
    for group, record in zip(groups, records, strict=True):
        rest = [(key, cell) for key, cell in record.fields if not _is_deck(key)]
        heading, body = (_column(rest, field) for field in ("name", "text"))
        if re.fullmatch(_SETTING, group):
            if not heading:  # Its columns have other headings.
                heading, body = [*(cell for _, cell in rest), "", ""][:2]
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
            cards.append(TableRecord(record.place, rest))
            piles.add(re.split(r"[.,]", group)[0])
    if len(piles - {""}) > 1:
        draft.warn("The deck", "Its numbered decks are shuffled together. Upload them apart to keep them so.")
    return cards


def _is_deck(heading: str) -> bool:
    return key_of(heading) in ("deck", "ordered")


def _column(record: list[tuple[str, str]], field: str) -> str:
    return "\n".join(cell for key, cell in record if cell and field_of(key) == field)
