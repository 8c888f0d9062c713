"""What the narrator calls people and things."""

import re
from collections.abc import Iterable

from talekeeper.engine.names import listed
from talekeeper.manuscript.markup.inline import isolated

SOMEONE = "one of you"

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_RANKS = "Admiral|Baron|Baroness|Captain|Colonel|Commander|Constable|Detective|Doctor|Dr|General|Inspector"
_STYLES = "Advocate|Judge|Lieutenant|Major|Marshal|Miss|Mr|Mrs|Ms|Professor|Reverend|Sergeant|Sheriff"
_TITLED = re.compile(rf"((?:{_RANKS}|{_STYLES})\.?) (\w+) ([\w'’-]+)")
_MID_SENTENCE = re.compile(r"(?<=[\w,;] ){name}")
_DETERMINED = re.compile(r"^(?:The|An?) ")


def familiar_name(name: str) -> str:
    """Captain Odile Bramley is Captain Bramley. No other name can be cut safely: think of Mad Jack."""
    found = _TITLED.fullmatch(name)
    return f"{found[1]} {found[3]}" if found and found[2].istitle() and found[3][0].isupper() else name


def ally_name(card: str) -> str:
    """Once met, "A Ladybird, Seven Spots" is the Ladybird."""
    return isolated(_DETERMINED.sub("The ", card.partition(", ")[0], count=1))


def with_name(line: str, name: str) -> str:
    """Fills in `{name}`, so that "The Rogue" and "one of you" have a capital only to open a sentence."""
    opening = name[0].upper() + name[1:] if name.startswith(("the ", "one of ")) else name
    return inside(name).join(piece.replace("{name}", opening) for piece in _MID_SENTENCE.split(line))


def inside(name: str) -> str:
    """As it is written in the middle of a sentence."""
    return name[0].lower() + name[1:] if name.startswith("The ") else name


def together(names: Iterable[str]) -> str:
    return listed(inside(name) if at else name for at, name in enumerate(names))


def quoted(typed: str) -> str:
    """Set apart, so that any phrase reads properly in a sentence."""
    return f"“{isolated(typed.strip())}”"


def spelled(number: int) -> str:
    return _NUMBERS[number] if number < len(_NUMBERS) else str(number)


def the(item: str) -> str:
    return item[0].lower() + item[1:] if _DETERMINED.match(item) else f"the {item}"
