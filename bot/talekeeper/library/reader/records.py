"""Turns a record in its author's words (a row, an object, a line) into an entry in ours."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from talekeeper.engine.names import fold
from talekeeper.library import values
from talekeeper.library.entries import MAX_NAME, SECTIONS
from talekeeper.library.fields import pronoun_forms
from talekeeper.library.problems import Problem
from talekeeper.library.raw_deck import Found, RawDeck
from talekeeper.library.reader.card_rules import RULES, settle_challenge, settle_kind
from talekeeper.library.reader.file_limits import MAX_COLUMNS, TOO_MUCH, refuse
from talekeeper.library.reader.headings import CHALLENGE_PARTS, field_for, has_story_columns, key_of, misspelt
from talekeeper.library.reader.kinds import COMPANY, MARKS, Kind, read_kind, story_kind

# How several columns for one field, or a list in place of its text, are put together.
_JOINERS = {"text": "\n\n", "description": "\n\n", "tags": ", ", "abilities": "\n", "wares": "\n"}
_JOINERS |= {"leave_out": ", "}
_JOINERS |= dict.fromkeys(("challenge", "aspects", "threshold"), "/")
_JOINERS |= dict.fromkeys(("reward", "penalty", "consequences", "effect", "ongoing"), "; ")
_MAY_SAY_NONE = {"challenge", "threshold", "condition", "action", "picture", "portrait", "joint", "uses"}
_MAY_SAY_NONE |= {*MARKS}
_NUMBERS = {"copies", "joint", "rounds", "uses", "price", "keystones", "setbacks", "challenge"}
_NUMBERS |= {*CHALLENGE_PARTS}


def add_entry(
    draft: RawDeck,
    record: Iterable[tuple[str, Any]],
    place: str,
    kind: Kind,
    *,
    ideas: bool = False,
    columns: Mapping[str, str] | None = None,
) -> None:
    """`kind` is what the list or sheet holds. In a list of `ideas`, “Character” is a topic, not an entry."""
    record = list(record)
    pairs = [(key, value) for key, value in record if not values.is_blank(value)]
    if len(pairs) > MAX_COLUMNS:
        refuse(TOO_MUCH, place or "The file")
    stated = sorted((meaning[1], at) for at, (key, _) in enumerate(pairs) if (meaning := _kind_column(key)))
    if stated:
        typed = str(pairs.pop(stated[0][1])[1])
        own = read_kind(typed)
        if (of_story := story_kind(typed)) and (
            of_story == kind or has_story_columns(key for key, _ in record)
        ):
            own = of_story
        elif kind.section == "goals" and own.section == "cards":
            own = Kind("goals", typed)
        elif fold(typed) == "setting" or (
            ideas and (own.section != "cards" or own.kind in COMPANY) and fold(typed) != "deck"
        ):
            own = Kind(rest=typed)
        elif own.section == "cards" and not own.kind:
            own = Kind("cards", kind.kind, own.marks, own.rest)
        kind = own
    if kind.kind in ("ally", "rival"):  # A sheet may have one column for all that anyone can do.
        pairs = [(_company_field(key, value), value) for key, value in pairs]
    found = Found(
        _fields(draft, pairs, kind.section, place), place, columns=_labels(columns or {}, kind.section)
    )
    if kind.section == "deck":
        _add_settings(draft, found)
        return
    if pairs and not (found.fields or stated):
        return  # All that it holds has been reported as unused.
    if kind.section == "goals":
        found.fields["kind"] = kind.kind or "random"
    elif kind.section == "cards":
        _name_from_text(found.fields)
        settle_challenge(draft, found)
        settle_kind(draft, found, kind)
    entries = draft.sections[kind.section]
    entries.append(found)
    if len(entries) > (most := SECTIONS[kind.section].most):
        refuse(f"It has more than {most:,} {kind.section}. Split it into several decks.")


def short_name(text: str) -> str:
    """The start of a text, cut between words."""
    line = values.one_line(text)
    return line if len(line) <= MAX_NAME else line[: MAX_NAME - 5].rsplit(" ", 1)[0].rstrip(",;:") + "…"


def _labels(columns: Mapping[str, str], section: str) -> dict[str, str]:
    """By field rather than by heading. A Challenge may be spread over several columns."""
    labels: dict[str, list[str]] = {}
    for heading, label in columns.items():
        if meaning := field_for(heading, section):
            labels.setdefault(meaning[0], []).append(label)
            if section == "cards" and meaning[0] in ("aspects", "threshold"):
                labels.setdefault("challenge", []).append(label)
    return {field: " and ".join(found[:3]) for field, found in labels.items()}


def _kind_column(key: str) -> tuple[str, int] | None:
    meaning = field_for(key, "cards")
    if meaning is None and key_of(key) != "kind" and misspelt(key_of(key), "cards") == "kind":
        return "kind", 99
    return meaning if meaning and meaning[0] == "kind" else None


def _company_field(key: str, value: object) -> str:
    if key_of(key) not in ("ability", "abilities", "power"):
        return key
    return "action" if re.match(r"(?i)\s*(?:free )?action\b", str(value)) else "ongoing"


def _fields(draft: RawDeck, pairs: list[tuple[str, Any]], section: str, place: str) -> dict[str, Any]:
    claims = []
    for key, value in pairs:
        meaning = field_for(key, section)
        if meaning is None and (close := misspelt(key_of(key), section)):
            draft.warn(place, f"“{key[:40]}” was read as {close}. Rename it if that is wrong.")
            meaning = close, 99
        if meaning and meaning[0] in ("aspects", "threshold"):
            # Each Threshold goes with the Aspect of the same number, or else in the same place.
            claims.append((0, re.sub(r"\D", "", key), meaning[0], key, value))
        elif meaning and meaning[0] != "kind":
            claims.append((meaning[1], fold(key), meaning[0], key, value))
        elif not values.is_no(str(value)) or not any(field_for(key, other) for other in SECTIONS):
            advice = "Choose a field for its column, or rename it" if draft.columns else "Rename or remove it"
            draft.warn(place, f"“{key[:40]}” was not used: it is no field of the {section}. {advice}.")
    fields: dict[str, Any] = {}
    for _, _, field, key, raw in sorted(claims, key=lambda claim: claim[:2]):
        value = _flat(raw, field, section)
        if field in _NUMBERS and isinstance(value, str):
            value = values.without_exponent(value)
        if field in _MAY_SAY_NONE and fold(str(value)) in ("none", "n/a", "-"):
            continue
        if field in ("picture", "portrait") and not re.match(r"(?i)\s*https?:", str(value)):
            advice = "Put it online and give its https:// address, or rename the field if it is no picture."
            draft.warn(place, f"“{key[:40]}” was not used: it was taken for a local picture. {advice}")
        elif field == "pronouns" and section == "characters" and (wrong := _wrong_pronouns(str(value))):
            draft.warn(place, wrong)
        elif field not in fields:
            fields[field] = value
        elif field in _JOINERS and isinstance(value, str) and isinstance(fields[field], str):
            fields[field] += _JOINERS[field] + value
        elif value != fields[field]:
            draft.warn(place, f"“{key[:40]}” was not used: the {field} is given already. Keep one of them.")
    return fields


def _wrong_pronouns(typed: str) -> str:
    """A Character plays well enough without them."""
    try:
        pronoun_forms(typed)
    except ValueError as error:
        return str(error)
    return ""


def _flat(value: Any, field: str, section: str) -> Any:
    """`["Rogue 5", "Fighter 6"]` and `{Rogue = 5}` are both notation."""
    if section == "deck" or field not in _JOINERS:
        return value
    if isinstance(value, dict) and field in ("challenge", "aspects"):
        value = [f"{key} {part}" for key, part in value.items()]
    if field != "wares" and isinstance(value, list) and all(isinstance(part, str) for part in value):
        return _JOINERS[field].join(value)
    return value


def _add_settings(draft: RawDeck, found: Found) -> None:
    for key, value in found.fields.items():
        if draft.head.fields.setdefault(key, value) != value:
            draft.errors.append(Problem(found.where("Deck"), f"The deck's {key} is given twice. Keep one."))
    draft.head.place = draft.head.place or found.place


def _name_from_text(fields: dict[str, Any]) -> None:
    name = fields.get("name")
    if isinstance(name, str) and len(name) > MAX_NAME and not fields.keys() & {"text", *RULES}:
        fields["text"] = fields.pop("name")
    if "name" not in fields and "text" not in fields and "question" in fields:
        fields["text"] = fields.pop("question")
    if "name" not in fields and isinstance(text := values.as_text(fields.get("text")), str):
        fields["name"] = short_name(text)
