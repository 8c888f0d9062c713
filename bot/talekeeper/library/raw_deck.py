"""A deck as a file states it, before it is checked: plain values, and where each entry was found."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from talekeeper.library.entries import SECTIONS
from talekeeper.library.problems import Column, Problem
from talekeeper.library.values import one_line

_PLACES_LISTED = 3


@dataclass(slots=True)
class Found:
    fields: dict[str, Any]
    place: str = ""  # `Row 3`, `Line 12`.
    unread: set[str] = field(default_factory=set)  # Fields that are already reported as wrong.
    columns: Mapping[str, str] = field(default_factory=dict)  # What a spreadsheet calls each field.

    @property
    def name(self) -> str:
        name = self.fields.get("name")
        return one_line(str(name)) if isinstance(name, str | int | float) else ""

    def column(self, key: str) -> str:
        return self.columns.get(key, key)

    def where(self, noun: str, number: int = 0) -> str:
        if not self.name:
            return self.place or f"{noun} {number or ''}".strip()
        return f"{self.place}{self.place and ', '}{noun} “{self.name[:60]}”"


@dataclass
class RawDeck:
    head: Found = field(default_factory=lambda: Found({}))
    sections: dict[str, list[Found]] = field(default_factory=lambda: {key: [] for key in SECTIONS})
    errors: list[Problem] = field(default_factory=list)
    titles: list[str] = field(default_factory=list)  # The first is the deck's name, unless it states one.
    introduction: list[str] = field(default_factory=list)  # Its paragraphs, unless it states one.
    columns: dict[str, Column] = field(default_factory=dict)  # Those to ask about, by folded heading.
    sheets: dict[str, str] = field(default_factory=dict)  # In a spreadsheet, where each section is.
    equals: str = ": "  # What stands between a field and its value, in any other file.
    _remarks: dict[str, list[str]] = field(default_factory=dict)

    @classmethod
    def of(cls, data: Mapping[str, Any]) -> "RawDeck":
        """From data in exactly the shape of the JSON Schema."""
        draft = cls(Found({key: value for key, value in data.items() if key not in SECTIONS}))
        for key in SECTIONS:
            entries = data.get(key, [])
            if isinstance(entries, list) and all(isinstance(one, dict) for one in entries):
                draft.sections[key] = [Found(dict(one)) for one in entries]
            else:
                draft.errors.append(Problem("The deck", f"Its {key} must be a list of entries with fields."))
        return draft

    @property
    def has_roles(self) -> bool:
        """Whether braces in it are roles."""
        return bool(self.sections["figures"] or self.sections["choices"] or "roles" in self.head.fields)

    def advice(self, section: str, **fields: str | bool) -> str:
        """These fields of an entry, as the file's author would write them."""
        if not self.sheets:
            written = (
                f"{key}{self.equals}{json.dumps(one, ensure_ascii=False)}" for key, one in fields.items()
            )
            return " and ".join(written)
        cells = (f"“{'yes' if one is True else one}” in the column “{key}”" for key, one in fields.items())
        sheet = self.sheets.get(section)
        return " and ".join(cells) + (f", on the sheet “{sheet}”" if sheet else "")

    def warn(self, place: str, message: str) -> None:
        """The same warning about many places is given once."""
        self._remarks.setdefault(message, []).append(place)

    @property
    def warnings(self) -> list[Problem]:
        return [Problem(_some(places), message) for message, places in self._remarks.items()]


def _some(places: list[str]) -> str:
    named = [place for place in dict.fromkeys(places) if place]
    more = len(named) - _PLACES_LISTED
    return "; ".join(named[:_PLACES_LISTED]) + (f" and {more} more" if more > 0 else "")
