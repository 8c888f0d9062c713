"""The notation's smallest parts: numbers, Aspects and Tags."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from talekeeper.engine.figures.roles import CHARACTER, CULPRIT, INNOCENT
from talekeeper.engine.names import closest, fold, listed
from talekeeper.engine.plot.cards import Deck
from talekeeper.engine.sheets import STANDARD_ASPECTS

MAX_AMOUNT = 20
MAX_ROLE = 30

_NUMBERS = {"a": 1, "an": 1, "another": 1} | {
    word: number
    for number, word in enumerate(("one", "two", "three", "four", "five", "six", "seven", "eight"), 1)
}
NUMBER = rf"(?:\d+|{'|'.join(sorted(_NUMBERS, key=len, reverse=True))})"
_ROLE_WORD = r"[^\s\d{}.|,;:\"][^\s{}.|,;:\"]*"
_ROLE = rf"{_ROLE_WORD}(?: {_ROLE_WORD}){{0,2}}"
_TYPOGRAPHY = str.maketrans(
    {**dict.fromkeys("“”„«»", '"'), **dict.fromkeys("‐‑–—−", "-"), "＋": "+", "⁄": "/"}
)


class NotationError(ValueError):
    """Words that were meant as notation, but are wrong. The message says how to put them right."""


class UnknownAspect(NotationError):
    """A name that is not among the deck's Aspects."""


@dataclass(frozen=True)
class Vocabulary:
    """The Aspects that a text may name, and the Tags that it probably means.

    `names` holds the deck's own spelling of each name, by section and folded name. Braces are text unless
    it `has_roles`.
    """

    aspects: tuple[str, ...] = STANDARD_ASPECTS
    tags: frozenset[str] = frozenset()
    names: Mapping[tuple[str, str], str] = field(default_factory=dict, compare=False)
    has_roles: bool = False

    @classmethod
    def of(cls, deck: Deck) -> "Vocabulary":
        sections = {"cards": [*deck.card], "goals": [*deck.goal], "equipment": [*deck.item]}
        names = {(section, fold(name)): name for section, named in sections.items() for name in named}
        return cls(deck.aspects, frozenset(tag for card in deck.cards for tag in card.tags), names)

    def named(self, section: str, typed: str) -> str | None:
        """The entry that is meant, whatever the case and with or without quotes around it."""
        wanted = fold(typed)
        bare = wanted[1:-1] if wanted[:1] in "'\"" and wanted[-1:] in "'\"" else wanted
        return self.names.get((section, wanted)) or self.names.get((section, bare))

    def reference(self, section: str, text: str) -> str | None:
        """Quotes make a name of anything, so that a typo is reported. A known name needs none."""
        if found := match(r'(?:an? |the )?"(.+)"', text):
            return self.named(section, found[1]) or found[1]
        return self.named(section, text) or self.named(section, re.sub(r"(?i)^(?:an?|the) ", "", text))

    def aspect(self, typed: str) -> str:
        """From its name, or from the start of only one name: `rogue`, `Inv`, `R`."""
        wanted = fold(typed)
        matches = [name for name in self.aspects if fold(name) == wanted] or [
            name for name in self.aspects if wanted and fold(name).startswith(wanted)
        ]
        if len(matches) == 1:
            return matches[0]
        if matches:
            raise NotationError(f"“{typed}” could be {listed(matches, 'or')}. Write it out.")
        close = closest(typed, self.aspects)
        hint = f"Did you mean {close}?" if close else f"Choose from {listed(self.aspects, 'or')}."
        raise UnknownAspect(f"There is no Aspect “{typed[:40]}”. {hint}")

    def tag(self, typed: str) -> str:
        """Forgives a plural where the singular is a known Tag."""
        tag = _tag(typed)
        return tag[:-1] if tag not in self.tags and tag.endswith("s") and tag[:-1] in self.tags else tag


def tidy(text: str) -> str:
    return " ".join(straight(text).split()).rstrip(". ")


def match(pattern: str, text: str) -> re.Match[str] | None:
    return re.fullmatch(pattern, text, re.IGNORECASE)


def split_outside_quotes(separator: str, text: str) -> list[str]:
    parts, start = [], 0
    for found in re.finditer(rf'"[^"]*"|(?P<cut>{separator})', text, re.IGNORECASE):
        if found["cut"]:
            parts.append(text[start : found.start()])
            start = found.end()
    return [*parts, text[start:]]


def straight(text: str) -> str:
    return text.translate(_TYPOGRAPHY)


def number(typed: str | None, most: int = MAX_AMOUNT) -> int:
    """No number at all is 1, as in `gain Wealth`."""
    if typed is None:
        return 1
    value = _NUMBERS.get(fold(typed)) or (int(typed) if typed.isdecimal() and len(typed) < 10 else 0)
    if not 1 <= value <= most:
        raise NotationError(f"{typed[:20]} is out of range. Use a number from 1 to {most}.")
    return value


def read_role(typed: str) -> str:
    """`A Friend` and `{friend}` are both `friend`."""
    role = re.sub(r"^(?:(?:an?|the|your) )+", "", " ".join(typed.lower().strip("{} ").split()))
    if len(role) > MAX_ROLE or not re.fullmatch(_ROLE, role) or "and" in role.split():
        raise NotationError(
            f"“{typed[:40]}” cannot be a role. Use a word or two, such as villain or suspect."
        )
    if role in (CHARACTER, CULPRIT, INNOCENT):
        raise NotationError(f"{{{role}}} has a meaning of its own, and cannot be a role. Use another word.")
    return role


def read_tags(typed: str | Iterable[str]) -> tuple[str, ...]:
    """Each in the one spelling that the rules compare."""
    parts = re.split(r'[,;|\n]|(?<=[\]"”]) (?=[\["“])', typed if isinstance(typed, str) else ",".join(typed))
    return tuple(dict.fromkeys(tag for part in parts if (tag := _tag(_unwrapped(part)))))


def _unwrapped(tag: str) -> str:
    """A program's list has quotes and brackets, as in `['Beast', 'Night']`. `Boss [rare]` keeps its own."""
    found = re.fullmatch(r"""[\s\[\]"“”]*+('*+)([^\[\]"“”]*?)\1[\s\[\]"“”]*+""", tag[:200])
    return tag if not found or found[2] == tag else _unwrapped(found[2])


def _tag(typed: str) -> str:
    return " ".join(word.capitalize() for word in typed.replace("’", "'").split())
