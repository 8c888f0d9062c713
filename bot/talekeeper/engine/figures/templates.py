"""Fills in the braces of a deck's lines: `{villain}`, `{villain.They}`, `{villain.is|are}`."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from talekeeper.engine.refusal import Refusal

MAX_PRONOUNS = 40

_FORMS = {
    "he": ("he", "him", "his"),
    "she": ("she", "her", "her"),
    "they": ("they", "them", "their"),
    "it": ("it", "it", "its"),
}
_CASES = _FORMS["they"]
_BRACES = re.compile(r"\{([^{}.|]{1,40})(?:\.((?i:they|them|their)|[^{}|]*\|[^{}|]*))?\}")
_OPENS_A_SENTENCE = re.compile(r"(?:^|\n|[.!?][\"”’']?\s)\s*[\"“‘'(]?$|[,:]\s[\"“]$")


class Named(NamedTuple):
    name: str
    pronouns: str = "they"


def read_pronouns(typed: str) -> str:
    """The stored form: `he`, `she`, `they`, `it`, or three forms such as `xe/xem/xyr`."""
    forms = re.findall(r"[^\s/,]+", typed.lower())
    if not forms or forms[0] in _FORMS:
        return forms[0] if forms else "they"
    if len(forms) == 3 and len(typed) <= MAX_PRONOUNS:
        return "/".join(forms)
    raise Refusal(
        "bad_pronouns",
        f"“{typed[:MAX_PRONOUNS]}” is not a set of pronouns that I can use. Give he, she, they or it, or "
        "three forms such as xe/xem/xyr.",
    )


def keys_in(lines: Iterable[str]) -> list[str]:
    """All that the lines put in braces, each once, whether or not it is a role."""
    return list(dict.fromkeys(_key(found) for line in lines for found in _BRACES.finditer(line)))


def fill(line: str, who_is: Callable[[str], Named | None]) -> str:
    """In one pass, so that a name is never read as a template. A key that is nobody's stays as typed."""

    def words(found: re.Match[str]) -> str:
        who, form = who_is(_key(found)), found[2]
        if who is None:
            return found[0]
        if form is None:
            opens = _OPENS_A_SENTENCE.search(line, max(0, found.start() - 8), found.start())
            return capitalised(who.name) if opens else who.name
        if "|" in form:
            return form.split("|")[who.pronouns == "they"]
        pronoun = (_FORMS.get(who.pronouns) or who.pronouns.split("/"))[_CASES.index(form.lower())]
        return capitalised(pronoun) if form[0].isupper() else pronoun

    return _BRACES.sub(words, line) if "{" in line else line


def stopped_once(sentences: str) -> str:
    """A quotation that ends in a question mark, or the like, needs no full stop after it."""
    return re.sub(r"(?<=[?!.…]”)\.", "", sentences)


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def _key(found: re.Match[str]) -> str:
    return " ".join(found[1].lower().split())
