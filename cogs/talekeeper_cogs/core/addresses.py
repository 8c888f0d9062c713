"""What a button's `custom_id` says: `tk:STORY:VERB:ARGUMENT`.

Buttons stay in channels for ever, so verbs and field orders are public. Add; never change.
"""

from dataclasses import dataclass

from talekeeper.engine.formats import MOVE
from talekeeper.engine.moves import Move

_FIELDS: dict[str, tuple[str, ...]] = {
    "accept": ("id",),
    "act": ("character", "action", "round", "confirmed"),
    "discard": ("slot",),
    "draw": ("round", "confirmed"),
    "end": (),
    "face": ("character", "slot", "approach", "odds"),
    "give": ("character", "to", "wealth", "gear", "had"),
    "inspire": ("id", "direction"),
    "join": ("first",),
    "leave": ("character",),
    "reroll": ("roll", "throws", "confirmed"),
    "scheme": ("scheme", "round"),
    "skip": ("character", "round"),
    "take_rival": (),
    "use": ("character", "offer", "target", "round", "confirmed"),
    "volunteer": ("key", "character"),
}


@dataclass(frozen=True, slots=True)
class Address:
    story: int | None
    verb: str
    argument: str


def address(story: int | None, verb: str, argument: object = "") -> str:
    return f"tk:{story or ''}:{verb}:{argument}"


def read_address(custom_id: str) -> Address | None:
    match custom_id.split(":", 3):
        case ["tk", story, verb, argument]:
            return Address(int(story) if story else None, verb, argument)
    return None


def does(story: int, move: Move) -> str:
    """The address of a button that makes this move."""
    return address(story, "do", move_code(move))


def move_code(move: Move) -> str:
    values = (getattr(move, name) for name in _FIELDS[move.kind])
    return ":".join(
        [move.kind, *("" if v is None else str(+v if isinstance(v, bool) else v) for v in values)]
    )


def read_move(code: str) -> Move:
    kind, *values = code.split(":")
    given = {name: value for name, value in zip(_FIELDS[kind], values, strict=False) if value}
    return MOVE.validate_python({"kind": kind, **given})
