"""Reads what a player types for a Goal of their own: its sentence, its milestones, and who is in it."""

import re
from collections.abc import Iterable, Iterator

from talekeeper.engine.figures import roles
from talekeeper.engine.figures.templates import capitalised, read_pronouns
from talekeeper.engine.moves import Typed
from talekeeper.engine.names import fold, is_blank
from talekeeper.engine.plot.own_goal import GoalWords, Length
from talekeeper.engine.refusal import Refusal

MAX_GOAL, MAX_MILESTONES, MAX_MILESTONE, MAX_PEOPLE = 100, 5, 80, 20

_LIST_MARK = re.compile(r"^(?:[-*•–—]|\(?\d{1,2}[.):])\s+")
_IN_QUOTES = re.compile(r"[\"“„«]([^\"“”„«»]*)[\"”“»]")
_BETWEEN_PARTS = re.compile(r"[,;:()]|\s[-–—]\s")
_ARTICLE = re.compile(r"^(?:the|an?|my|our|his|her|their) ")
_PRONOUNS = re.compile(r"(?:he|she|they|it)(?:/\w+){0,2}|\w{1,5}/\w{1,5}/\w{1,5}")
_SYNONYMS = {
    roles.VILLAIN: "antagonist, nemesis, bad guy, baddie",
    roles.FOE: "enemy, rival",
    roles.FRIEND: "ally, partner, colleague",
    roles.PLACE: "location, setting",
}
_KIN = {
    "she": "sister mother mum mom daughter wife girlfriend grandmother aunt niece",
    "he": "brother father dad son husband boyfriend grandfather uncle nephew",
    "they": "sibling parent child spouse lover cousin",
}
_NO_LONGER = re.compile(r"\b(?:ex|former|late|false|not|no)\b")
# None is a common surname, as Hall and Castle are.
_PLACE = re.compile(
    r"\b(?:hospital|clinic|room|station|school|academy|university|office|library|prison|hotel|inn|tavern|cafe"
    r"|palace|cathedral|temple|factory|lab|laboratory|warehouse|harbou?r|docks|island|village|city|kingdom"
    r"|planet|starship|spaceship|apartment|market|avenue)(?: \d+)?$"
)


def read_words(goal: str, milestones: str = "", length: Length = "medium") -> GoalWords:
    """`milestones` has one to a line, with or without bullets or numbers."""
    if is_blank(name := _tidy(goal)):
        raise Refusal("empty", "Say in a few words what the party wants, such as: find my missing sister.")
    if len(name) > MAX_GOAL:
        raise Refusal("too_long", f"A Goal holds {MAX_GOAL} characters. The rest can go in its milestones.")
    steps = tuple(one for one in map(_tidy, _items(milestones)) if not is_blank(one))
    if len(steps) > MAX_MILESTONES:
        raise Refusal(
            "too_many",
            f"That is {len(steps)} milestones, and a Goal has at most {MAX_MILESTONES}. Join some, or keep "
            "them for a second part with /story continue.",
        )
    for number, step in enumerate(steps, 1):
        if len(step) > MAX_MILESTONE:
            raise Refusal(
                "too_long",
                f"Milestone {number} has {len(step)} characters, and one holds {MAX_MILESTONE}. Shorten it, "
                "and put each milestone on a line of its own.",
            )
    return GoalWords(name, steps, length)


def read_people(typed: str, offered: Iterable[str], goal: str) -> tuple[Typed, ...]:
    """One to a line: a name, and then any of a role, pronouns and a note, with commas between."""
    if len(lines := list(_items(typed))) > MAX_PEOPLE:
        raise Refusal("too_many", f"Name at most {MAX_PEOPLE} people and places here. /cast add takes more.")
    known = {word: role for role, words in _SYNONYMS.items() for word in words.split(", ")}
    known |= {fold(role): role for role in offered}
    return tuple(_person(line, known, goal) for line in lines)


def _person(line: str, known_roles: dict[str, str], goal: str) -> Typed:
    name, *parts = [part.strip() for part in _BETWEEN_PARTS.split(line)]
    role = pronouns = None
    notes = []
    for part in filter(None, parts):
        word = _ARTICLE.sub("", fold(part).rstrip("."))
        if role is None and word in known_roles:
            role = known_roles[word]
        elif pronouns is None and _PRONOUNS.fullmatch(word):
            pronouns = read_pronouns(word)
        else:
            notes.append(part)
    kin = next(filter(None, map(_kin_pronouns, [*notes, name])), None)
    role = role or (roles.LOVED_ONE if kin else _implied_role(name, notes, known_roles, goal))
    note = capitalised(", ".join(notes))
    return Typed(name, role, pronouns or kin, note + "." * note[-1:].isalnum() or None)


def _implied_role(name: str, notes: list[str], known_roles: dict[str, str], goal: str) -> str | None:
    for note in notes:
        if (role := known_roles.get(_tie(note))) and not _NO_LONGER.search(fold(note)):
            return role
    if name and f" {fold(name)} " in re.sub(r"'s\b|[,.!?]", " ", f" {fold(goal)} "):
        return roles.OFFSTAGE  # Whoever must be found or won must not be met by chance, as a stranger.
    return roles.PLACE if _PLACE.search(fold(name)) else None


def _kin_pronouns(part: str) -> str | None:
    return next((pronouns for pronouns, kin in _KIN.items() if _tie(part) in kin.split()), None)


def _tie(part: str) -> str:
    """What they are to the player: the last word of “my little sister”, but not of “the mayor's sister”."""
    words = fold(part).rstrip(".").split()
    if not words or (len(words) > 1 and words[0] not in ("my", "our")) or "'" in fold(part):
        return ""
    return words[-1]


def _items(typed: str) -> Iterator[str]:
    return filter(None, (_LIST_MARK.sub("", line.strip()) for line in typed.splitlines()))


def _tidy(typed: str) -> str:
    """It is shown as a title, and in quotation marks."""
    words = " ".join(typed.split())
    if quoted := _IN_QUOTES.fullmatch(words):
        words = quoted[1].strip()
    return capitalised(words if words.endswith("..") else words.removesuffix("."))
