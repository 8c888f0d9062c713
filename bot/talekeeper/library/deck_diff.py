"""What a new version of a deck changes."""

from typing import Any

from talekeeper.engine.names import fold, listed
from talekeeper.engine.plot.cards import Deck
from talekeeper.library.entries import SECTIONS, DeckEntry, Section
from talekeeper.library.plain_data import deck_data

_NAMES_LISTED = 8


def what_changed(old: Deck, new: Deck) -> list[str]:
    """A short line for each kind of change, however large the decks. Empty if they are equal."""
    before, after = deck_data(old), deck_data(new)
    lines = []
    if settings := [key for key in DeckEntry.model_fields if getattr(old, key) != getattr(new, key)]:
        lines.append(f"Changed the deck's {listed(settings)}.")
    for key, section in SECTIONS.items():
        # A name in other letter case, or with other accents or quotes, is the same entry.
        was, now = (
            {fold(_called(entry, section)): entry for entry in data.get(key, [])} for data in (before, after)
        )
        kept = [name for name in now if name in was]
        changes = {
            "added": [_called(now[name], section) for name in now if name not in was],
            "removed": [_called(was[name], section) for name in was if name not in now],
            "changed": [
                f"{_called(now[name], section)} ({_fields(was[name], now[name])})"
                for name in kept
                if was[name] != now[name]
            ],
        }
        lines += [f"{key.capitalize()} {verb}: {_some(names)}." for verb, names in changes.items() if names]
        if kept != [name for name in was if name in now]:
            lines.append(f"{key.capitalize()} put in another order.")
    return lines


def _called(entry: dict[str, Any], section: Section) -> str:
    name, within = entry["name"], entry.get(section.within)
    return f"{name} in {within}" if within else str(name)


def _fields(was: dict[str, Any], now: dict[str, Any]) -> str:
    return ", ".join(key for key in was | now if was.get(key) != now.get(key))


def _some(names: list[str]) -> str:
    more = len(names) - _NAMES_LISTED
    return listed([*names[:_NAMES_LISTED], f"{more:,} more"] if more > 0 else names)
