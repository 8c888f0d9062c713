"""Story Synth's sheets: a Deck column holds `option` for a setting, 0 for the introduction, or a number."""

import re

from talekeeper.engine.names import fold
from talekeeper.library.entries import MAX_TEXT
from talekeeper.library.raw_deck import RawDeck
from talekeeper.library.reader.headings import field_for, key_of

Records = list[tuple[str, list[tuple[str, str]]]]

_OPTIONS = {"gametitle": "name", "byline": "credit", "gameblurb": "text"}


def take_settings(records: Records, draft: RawDeck) -> Records:
    """Returns the rows that are cards. Any other sheet is left as it is."""
    groups = [next((fold(cell) for key, cell in record if _is_deck(key)), "") for _, record in records]
    if not any(groups) or not all(re.fullmatch(r"options?|\d*(?:[.,]0+)?", group) for group in groups):
        return records
    cards, piles, introduction = [], set(), []
    for group, (place, record) in zip(groups, records, strict=True):
        rest = [(key, cell) for key, cell in record if not _is_deck(key)]
        heading, body = (_column(rest, field) for field in ("name", "text"))
        if group.startswith("option"):
            if (field := _OPTIONS.get(key_of(heading))) is None:
                draft.warn(place, f"The option “{heading[:40]}” has no meaning here, and was not used.")
            elif field == "text":
                introduction.append(body)
            elif body:
                draft.head.fields[field] = body
        elif re.fullmatch(r"0(?:[.,]0+)?", group):
            introduction.append("\n".join(filter(None, (heading, body))))
        else:
            cards.append((place, rest))
            piles.add(re.split(r"[.,]", group)[0])
    if len(piles - {""}) > 1:
        draft.warn("The deck", "Its numbered decks are shuffled together. Upload them apart to keep them so.")
    if len(text := "\n\n".join(introduction)) > MAX_TEXT:
        draft.warn("The deck", f"Its introduction was cut to {MAX_TEXT:,} characters. Shorten deck 0.")
        text = text[: MAX_TEXT - 1] + "…"
    draft.head.fields["text"] = text
    return cards


def _is_deck(heading: str) -> bool:
    return key_of(heading) in ("deck", "ordered")


def _column(record: list[tuple[str, str]], field: str) -> str:
    return "\n".join(cell for key, cell in record if cell and (field_for(key, "cards") or [""])[0] == field)
