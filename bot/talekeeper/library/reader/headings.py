"""Which field a column heading or a key means."""

import re
from collections.abc import Iterable
from functools import lru_cache

from rapidfuzz import fuzz, process

from talekeeper.engine.names import fold
from talekeeper.engine.sheets import STANDARD_ASPECTS
from talekeeper.library.entries import SECTIONS, DeckEntry

# Each line means one thing, the likeliest word first. A field's own name needs no line.
_SYNONYMS = [
    line.split()
    for line in """
    name title heading headline label nickname card deckname nom nombre titel titre titulo names titles
    kind type typ tipo kinds types
    text description scene body prompt content desc flavor flavour flavortext flavourtext story details \
        idea intro introduction beschreibung texte texto prompts descriptions ideas
    picture portrait image img art artwork illustration imageurl pictureurl arturl imagelink photo
    tags tag keywords keyword traits category categories theme suit
    copies qty quantity count amount numberofcopies noofcopies numcopies numberofcards anzahl
    challenge challenges check test roll
    aspects aspect skill skills stat stats attribute build
    threshold difficulty dc target targetnumber tn
    reward rewards prize
    consequences consequence
    penalty penalties
    effect effects rules rule rulestext
    action specialaction
    ongoing lends passive whileinplay
    joint successes successesneeded
    lost iflost wayforward
    ability abilities power
    keystone keystones iskeystone
    stays stay persistent
    aside setaside
    price cost
    credit credits author byline
    include includes
    question questions
    rounds roundlimit
    setbacks setbacklimit
    """.strip().splitlines()
]
ASPECT_COLUMNS = {fold(aspect): aspect for aspect in STANDARD_ASPECTS}
# A card's Challenge may be spread over columns of these names.
CHALLENGE_PARTS = ("aspects", "threshold", *ASPECT_COLUMNS)
# A list of ideas may have columns of these names too.
_TELL_NOTHING = {"role", "roles", "pronouns", "card", "epilogue", "mystery"}
_IDEA_FIELDS = {"name", "kind", "text", "description", "question", "tags", "picture", "portrait", "copies"}
_IDEA_FIELDS |= {"credit", "deck", "campaign"}
_FIELDS = {key: (*section.model.model_fields,) for key, section in SECTIONS.items()}
_FIELDS["cards"] += CHALLENGE_PARTS
_FIELDS["deck"] = (*DeckEntry.model_fields,)


def _meanings(fields: tuple[str, ...]) -> dict[str, tuple[str, int]]:
    found: dict[str, tuple[str, int]] = {}
    for words in _SYNONYMS:
        if field := next((word for word in words if word in fields), None):
            found |= {word: (field, rank) for rank, word in enumerate(words, 1)}
    return found | {field.replace("_", ""): (field, 0) for field in fields}


_MEANINGS = {section: _meanings(fields) for section, fields in _FIELDS.items()}


@lru_cache(maxsize=1024)
def key_of(heading: str) -> str:
    """`Card Name (required)`, `Event name` and `name_2` are all `name`."""
    plain = re.sub(r"\([^()]*\)|\[[^\[\]]*\]|[\W_]", "", fold(heading[:80])).rstrip("0123456789")
    plain = re.sub(
        r"^(?:prompt|question|event|obstacle|opportunity)(?=(?:name|title|text|description)$)", "", plain
    )
    return plain.removeprefix("card") if plain not in ("card", "cards") else plain


def field_for(heading: str, section: str) -> tuple[str, int] | None:
    """The field, and a rank that is lower for a better name."""
    return _MEANINGS[section].get(key_of(heading))


def field_of(heading: str, section: str = "cards") -> str:
    """Blank if it is unknown."""
    return _MEANINGS[section].get(key_of(heading), ("", 0))[0]


@lru_cache(maxsize=1024)
def misspelt(key: str, section: str) -> str | None:
    """The field that is a slip of the finger away. A field of another section is no slip."""
    if any(key in meanings for meanings in _MEANINGS.values()):
        return None
    close = process.extractOne(key, _FIELDS[section], scorer=fuzz.ratio, score_cutoff=84)
    return close[0] if close else None


def has_story_columns(headings: Iterable[str]) -> bool:
    """Only beside these are `figure` and `choice` kinds. Elsewhere they are topics."""
    keys = set(map(key_of, headings))
    return "role" in keys or {"name", "card"} <= keys


def header_fields(cells: list[str]) -> set[str]:
    """The fields that a row would name if it were a header."""
    return {field_of(cell, section) for cell in cells if cell for section in _FIELDS} - {"", *_TELL_NOTHING}


def lists_ideas(headings: Iterable[str]) -> bool:
    """Whether no column holds rules. Words such as Character or Rival are then only topics."""
    return header_fields(list(headings)) <= _IDEA_FIELDS


def header_score(cells: list[str]) -> int:
    """How many columns it names. A row that names no place for a card's name or words is no header."""
    if not header_fields(cells) & {"name", "text", "question"}:
        return 0
    return len({key_of(cell) for cell in cells if header_fields([cell])})
