"""Reads the words that say what an entry is: `Keystone Opportunity`, `River Event`, `Random Goal`."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import get_args

from rapidfuzz import fuzz, process

from talekeeper.engine.names import fold
from talekeeper.engine.plot.cards import CardKind, GoalKind
from talekeeper.library.entries import PLAIN_BRACES, CardEntry

CARD_KINDS: tuple[str, ...] = get_args(CardKind)
MARKS = tuple(
    key for key, field in CardEntry.model_fields.items() if field.annotation is bool and key != PLAIN_BRACES
)
# Beside another kind, or on a card with no rules in a list of ideas, these words are only topics.
COMPANY = ("ally", "rival", "scheme")
_SECTIONS = {
    "goal": "goals",
    "character": "characters",
    "equipment": "equipment",
    "item": "equipment",
    "act": "acts",
    "campaign": "campaigns",
    "part": "parts",
    "deck": "deck",
    "setting": "deck",
}
_OF_STORY = {"figure": "figures", "choice": "choices"}
_FILLER = {"card", "generic"}
_DENIED = re.compile(rf"(?i)\b(?:non|not(?: a)?|no)\W?(?:{'|'.join(MARKS)}|joint)\b")


@dataclass(frozen=True, slots=True)
class Kind:
    section: str = "cards"
    kind: str = ""
    marks: tuple[str, ...] = ()
    rest: str = ""  # Words that are none of these.


@lru_cache(maxsize=256)
def read_kind(typed: str) -> Kind:
    words = [(word, _singular(word)) for word in re.findall(r"[\w'’]+", _DENIED.sub("", typed[:200]))]
    plain = [word for _, word in words if word not in _FILLER]
    kinds = [word for word in dict.fromkeys(plain) if word in CARD_KINDS]
    kinds = [word for word in kinds if word not in COMPANY] or kinds
    marks = (*MARKS, "joint") if kinds else MARKS
    goal_kind = next((word for word in plain if word in get_args(GoalKind)), "")
    if not kinds and goal_kind and set(plain) <= {goal_kind, "goal"}:
        return Kind("goals", goal_kind)
    if len(plain) == 1 and plain[0] in _SECTIONS:
        return Kind(_SECTIONS[plain[0]])
    known = {*kinds, *marks, *_FILLER}
    rest = " ".join(word for word, singular in words if singular not in known)
    return Kind("cards", " ".join(kinds), tuple(mark for mark in marks if mark in plain), rest)


def story_kind(typed: str) -> Kind | None:
    """A figure or a choice. In a list of ideas either word is a topic, so `read_kind` knows neither."""
    section = _OF_STORY.get(_singular(typed.strip().rstrip(".")[:200]))
    return Kind(section) if section else None


def looks_like_a_kind(typed: str) -> bool:
    """`Obstacel` does, and `Location` does not. Nor does `Alley`, which is likelier a topic than a slip."""
    kinds = [kind for kind in CARD_KINDS if kind not in COMPANY]
    return process.extractOne(fold(typed), kinds, scorer=fuzz.ratio, score_cutoff=75) is not None


def _singular(word: str) -> str:
    word = fold(word)
    return word if word in MARKS else re.sub(r"ies$", "y", word).removesuffix("s")
