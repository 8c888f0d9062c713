"""What a button's `custom_id` says: `tk:STORY:VERB:ARGUMENT`.

Buttons stay in channels for ever, so verbs and field orders are public. Add; never change.
A form's address begins `tk.STAMP:`, and the stamp says nothing.
"""

from dataclasses import dataclass
from typing import get_args

from talekeeper.engine.formats import MOVE
from talekeeper.engine.moves import ButtonMove, Move, PlayersMove

# A Character's sheet is too big for a button, which joins with a ready-made one.
_FIELDS: dict[str, list[str]] = {
    get_args(move.__annotations__["kind"])[0]: [
        name for name in move.__slots__ if name not in ("kind", "sheet")
    ]
    for move in get_args(PlayersMove)
    if issubclass(move, ButtonMove)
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
        case [prefix, story, verb, argument] if prefix.partition(".")[0] == "tk":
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
