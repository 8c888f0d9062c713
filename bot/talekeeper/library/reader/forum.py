"""Reads a card as the plot game's forum thread writes it.

-[Generic Obstacle] Toll chain: Charmer 5/Rogue 6 Challenge. Consequences - Impounded: A Character loses...
"""

import re
from itertools import pairwise

from talekeeper.library.fields import MAX_LINE
from talekeeper.library.notation import NotationError, Vocabulary
from talekeeper.library.raw_deck import RawDeck
from talekeeper.library.reader.kinds import MARKS, read_kind

_STYLE = re.compile(r"\[/?[biu]\]|\*\*|__", re.IGNORECASE)
_CARD = re.compile(r"\[([^\[\]]{1,80})\] ?(.+)", re.DOTALL)
_PART = re.compile(
    r"(?:^|(?<=[.!?;,|–—-] )|(?<=challenge )|(?<= )(?=(?-i:Consequences?|Rewards?|Penalty)(?::| [-–—] )))"
    r"(consequences?|rewards?|penalty|effect|challenge|condition|tags|copies|goal|question"
    r"|ongoing|joint|rounds|uses) ?[-–—:] ?",
    re.IGNORECASE,
)
_RULE_WORDS = re.compile(
    r"(?i)\b(?:characters?|players?|resolve|wealth|wounds?|(?:dis)?advantages?|setbacks?|cards?|rounds?|shuffle)\b"
)
_RULES = re.compile(
    r"(?i)\b(?:consequences?|rewards?|kind|type) ?: ?(?:obstacle|opportunity|event|a character|gain|lose)"
    r"|\b(?:charmer|fighter|investigator|mystic|rogue) \d"
)
_COPIES = re.compile(r"(?i) \(?[x×](\d{1,3})\)?$")
_STOPS = ".,;|–—- "
# The words before a rule, as in `Impounded: A Character loses...`, are its line of story.
_STORY_LINES = {"consequence": "aftermath", "reward": "success", "penalty": "failure"}


def is_card(line: str) -> bool:
    found = _CARD.fullmatch(_STYLE.sub("", line))
    return bool(found and (read_kind(found[1]).kind or read_kind(found[1]).marks))


def has_rules(line: str) -> bool:
    return bool(_RULES.search(line))


def joined(lines: list[str]) -> str:
    """A card as one line, whether it was wrapped or has each of its parts on a line of its own."""
    parts = [_STYLE.sub("", line).strip() for line in lines]
    for at, (line, following) in enumerate(pairwise(parts)):
        if not following[:1].isupper():
            continue
        if at == 0 and not re.search(r":| [-–—] |\]$", line):
            parts[at] += ":"
        elif line[-1:].isalnum() and _PART.match(following):
            parts[at] += "."
    return " ".join(parts)


def read_card_line(line: str, place: str, draft: RawDeck) -> list[tuple[str, str]] | None:
    if not (found := _CARD.fullmatch(_STYLE.sub("", line))):
        return None
    name, *rest = re.split(r":" if ":" in found[2][:80] else r" [-–—] ", found[2], maxsplit=1)
    if not rest:
        return [("kind", found[1]), ("text", name)]
    lead, *parts = _PART.split(rest[0].strip())
    record = [("kind", _COPIES.sub("", found[1])), ("name", _COPIES.sub("", name))]
    if copies := _COPIES.search(found[1]) or _COPIES.search(name):
        record.append(("copies", copies[1]))
    event, scene = read_kind(found[1]).kind in ("event", "scheme"), []
    for sentence in filter(None, re.split(r"(?<=[.!?]) ", lead.strip())):
        plain = sentence.rstrip(_STOPS)
        mark = re.split(r" ?[:(]| [-–—] ", plain.lower())[0]
        if mark in MARKS:
            record.append((mark, "yes"))
        elif re.match(r"(?i)(?:free )?action ?[:(]", plain):
            record.append(("action", plain))
        elif event and _RULE_WORDS.search(plain):
            record.append(("effect", plain))
        elif _is_challenge(plain):
            record.append(("challenge", plain))
        else:
            scene.append(sentence)
            if re.search(r"Resolve|Wealth|Wound", plain):
                draft.warn(place, "A rule was read as story. Put Reward: or Consequences: before it.")
    record.append(("text", " ".join(scene)))
    for key, words in _labelled(parts):
        label, colon, rule = words.strip().rstrip("|–—- ").partition(":")
        story_line = _STORY_LINES.get(key.lower().removesuffix("s"))
        if story_line and colon and '"' not in label:
            record += [(story_line, label), (key, rule)]
        else:
            record.append((key, words.strip().rstrip(_STOPS)))
    return record


def _labelled(parts: list[str]) -> list[tuple[str, str]]:
    """In `Consequences - Penalty: ...`, the second word is a line of story and starts no part."""
    found: list[tuple[str, str]] = []
    for key, words in zip(parts[::2], parts[1::2], strict=True):
        if found and not found[-1][1] and found[-1][0].lower().removesuffix("s") in _STORY_LINES:
            found[-1] = found[-1][0], f"{key}: {words}"
        else:
            found.append((key, words))
    return found


def _is_challenge(sentence: str) -> bool:
    if len(sentence) > MAX_LINE:
        return False
    if re.search(r"(?i)(?:\d|^\S+) challenge$", sentence):
        return True
    try:
        Vocabulary().aspect(re.split(r"[\s+/:\d]", sentence)[0])
    except NotationError:
        return False
    return sentence[-1].isdigit()
