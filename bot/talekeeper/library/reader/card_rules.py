"""Settles a card's Challenge and kind from the fields that its author filled in."""

import re
from typing import Any

from talekeeper.library import values
from talekeeper.library.problems import Problem
from talekeeper.library.raw_deck import Found, RawDeck
from talekeeper.library.reader.headings import ASPECT_COLUMNS
from talekeeper.library.reader.kinds import MARKS, Kind, looks_like_a_kind, read_kind

RULES = {"challenge", "condition", "reward", "penalty", "consequences", "effect", "action", "wares", *MARKS}
RULES |= {"ongoing"}
# Each field of story, and where a rule that is written in it would belong.
_STORY = {"success": "reward", "failure": "penalty", "aftermath": "consequences", "text": "effect"}
_RULE_WORDS = re.compile(r"(?i)\b(?:gain|lose|take)s? (?:(?:all|an?|\d+|one|two) )?(?:resolve|wealth|wound)")


def settle_challenge(draft: RawDeck, found: Found) -> None:
    typed = str(found.fields.get("challenge", ""))
    if "condition" not in found.fields and re.fullmatch(r"(?i)overcome .*\D", typed):
        found.fields["condition"] = found.fields.pop("challenge")  # A sheet seldom has a column for each.
    _check_threshold(draft, found)
    _join_challenge(found.fields)


def _check_threshold(draft: RawDeck, found: Found) -> None:
    """Joined to its Aspect, a word here would be reported as a wrong Aspect."""
    typed = str(found.fields.get("threshold", ""))
    if "aspects" in found.fields and re.search(r"[^\d\s.,;/|+]", typed.replace(" or ", "/")):
        message = f"“{typed[:40]}” is not a Threshold. Write a whole number, such as 5."
        draft.errors.append(Problem(f"{found.where('Card')}, {found.column('threshold')}", message))
        found.unread.add("challenge")


def _join_challenge(fields: dict[str, Any]) -> None:
    """From an Aspect column and a Threshold column, or from a column for each Aspect."""
    parts = [str(fields.pop(key)) for key in ("aspects", "threshold") if key in fields]
    if len(parts) == 1 and "challenge" in fields:
        parts = sorted([*parts, str(fields.pop("challenge"))], key=lambda part: part[:1].isdigit())
    ways = []
    if len(parts) == 2:
        names = re.split(r"(?i)[,;/|\n]| or ", parts[0])
        numbers = re.split(r"(?i)[;/|\n]|,(?!00?\b)| or ", parts[1])
        if len(numbers) == 1:
            ways = [" ".join(parts)]
        else:
            # Where the counts differ, the notation says what is missing.
            ways = [" ".join(pair) for pair in zip(names, numbers, strict=False)]
            ways += names[len(numbers) :] + numbers[len(names) :]
    else:
        ways = parts
    ways += [f"{aspect} {fields.pop(key)}" for key, aspect in ASPECT_COLUMNS.items() if key in fields]
    if ways:
        fields["challenge"] = "/".join([str(fields["challenge"]), *ways] if "challenge" in fields else ways)


def settle_kind(draft: RawDeck, found: Found, kind: Kind) -> None:
    fields, where = found.fields, found.where("Card")
    if fields.keys() & RULES and kind == Kind():
        kind = _kind_among_tags(fields) or kind
    fields |= {mark: True for mark in kind.marks if mark in MARKS or mark not in fields}
    rules = {key for key in fields.keys() & RULES if key not in MARKS or not values.is_no(str(fields[key]))}
    if not kind.kind and kind.rest and (rules or looks_like_a_kind(kind.rest)):
        fields["kind"] = kind.rest  # Reported with the kinds to choose from.
        return
    fields["kind"] = kind.kind or _kind_by_rules(rules)
    if kind.rest:
        tags = fields.get("tags", "")
        fields["tags"] = f"{kind.rest}, {tags}" if isinstance(tags, str) else tags
    if not kind.kind and (rules or kind.rest):
        read_as = fields["kind"].capitalize()
        draft.warn(
            where, f"No kind of card is named, so it was read as: {read_as}. Name one if that is wrong."
        )
    # One Effect column often serves every kind. On a Keystone it has a meaning of its own.
    moves = {
        "obstacle": [("effect", "consequences")],
        "opportunity": [("effect", "reward")],
        "ally": [("effect", "ongoing")],
        "rival": [("effect", "ongoing")],
        "event": [("consequences", "effect"), ("reward", "effect")],
    }
    for source, target in moves.get(fields["kind"], []) if "keystone" not in rules else []:
        if source in fields and target not in fields:
            fields[target] = fields.pop(source)
            draft.warn(where, f"Its {source} was read as its {target}. Change the kind if that is wrong.")
    _check_story(draft, found)


def _kind_among_tags(fields: dict[str, Any]) -> Kind | None:
    """A column called Category holds Tags in one sheet, and kinds in another."""
    kind = read_kind(str(fields.get("tags", "")))
    if kind.kind not in ("obstacle", "opportunity", "event") or kind.rest:
        return None
    del fields["tags"]
    return kind


def _check_story(draft: RawDeck, found: Found) -> None:
    """Columns called Success and Failure often hold rules, which would never be applied."""
    fields = found.fields
    for story, rule in _STORY.items() if fields["kind"] != "prompt" else ():
        stated = fields.keys() & (set(_STORY.values()) if story == "text" else {rule})
        if not stated and _RULE_WORDS.search(str(fields.get(story, ""))):
            belongs = "reward or consequences" if story == "text" and fields["kind"] != "event" else rule
            message = f"Its {story} was read as story. For the bot to apply it, put it under {belongs}."
            draft.warn(found.where("Card"), message)


def _kind_by_rules(rules: set[str]) -> str:
    if "ongoing" in rules:
        return "rival" if "challenge" in rules else "ally"
    if rules & {"challenge", "corrupt", "condition", "keystone"}:
        harmless = rules & {"reward", "keystone"} and "consequences" not in rules
        return "opportunity" if harmless else "obstacle"
    if rules & {"wares", "reward", "action"}:
        return "opportunity"
    return "event" if rules & {"effect", "consequences"} else "prompt"
