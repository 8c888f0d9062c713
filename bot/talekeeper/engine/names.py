"""Matching names as people type them, and listing them as people say them."""

import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TypeVar

from rapidfuzz import fuzz, process

from talekeeper.engine.refusal import Refusal

T = TypeVar("T")
LEVEL_NAMES = ("Absent", "Decent", "Superior", "Legendary")  # Of an Aspect.

_PLAIN = str.maketrans(
    {
        **dict.fromkeys("‘’‚‛ʼ´`′", "'"),
        **dict.fromkeys("“”„‟«»", '"'),
        **dict.fromkeys("‐‑‒–—−", "-"),
        # Letters that Unicode does not split into a base and an accent.
        **{"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i"},
    }
)
_LATIN_ACCENTS = dict.fromkeys(range(0x300, 0x370))


def fold(name: str) -> str:
    """The form in which two spellings of a name are equal: no case, accents or curly quotes."""
    if name.isascii() and "`" not in name:
        return " ".join(name.lower().split())
    bare = unicodedata.normalize("NFKD", name.casefold().translate(_PLAIN)).translate(_LATIN_ACCENTS)
    return " ".join(bare.casefold().split())


def is_blank(name: str) -> bool:
    """Whether nothing of it would show, as with a pasted zero-width space."""
    return all(unicodedata.category(letter)[0] in "CMZ" for letter in name)


def exactly(typed: str, named: Mapping[str, T]) -> T | None:
    """The thing whose whole name was typed."""
    name = _by_fold(tuple(named)).get(fold(typed))
    return None if name is None else named[name]


def find(typed: str, named: Mapping[str, T], what: str) -> T:
    """The thing whose name was typed, in whole or in an unambiguous part."""
    if (thing := exactly(typed, named)) is not None:
        return thing
    wanted = _loosely(typed)
    start = f" {wanted}"
    partial = [name for name, loose in _loose(tuple(named)) if start in loose] if wanted else []
    if len(partial) == 1:
        return named[partial[0]]
    if partial:
        raise Refusal("ambiguous", f"Which {what} do you mean: {listed(partial[:8], 'or')}?")
    if close := closest(typed, named):
        hint = f" Did you mean {close}?"
    else:
        hint = f" Choose from {listed(list(named)[:10], 'or')}." if named else ""
    raise Refusal("not_found", f"There is no {what} called “{typed[:100]}”.{hint}")


# A typed list is looked up name by name, among as many as 20,000 Tags.
@lru_cache(maxsize=1)
def _by_fold(names: tuple[str, ...]) -> dict[str, str]:
    return {fold(name): name for name in reversed(names)}


@lru_cache(maxsize=1)
def _loose(names: tuple[str, ...]) -> list[tuple[str, str]]:
    return [(name, f" {_loosely(name)}") for name in names]


def _loosely(name: str) -> str:
    """Few type the apostrophe on a phone."""
    return fold(name).replace("'", "")


def closest(typed: str, names: Iterable[str]) -> str | None:
    """The name that a typo most likely meant."""
    match = process.extractOne(typed, list(names), scorer=fuzz.ratio, processor=fold, score_cutoff=65)
    return match[0] if match else None


def listed(names: Iterable[str], joiner: str = "and") -> str:
    """`A`, `A and B`, `A, B and C`."""
    *first, last = [*names] or [""]
    return f"{', '.join(first)} {joiner} {last}" if first else last


def counted(count: int, noun: str) -> str:
    """`1 round`, `2 rounds`."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"
