"""Copies a story, sharing its frozen parts. Many times quicker than `deepcopy`, or saving and loading it."""

from dataclasses import fields, is_dataclass
from functools import cache
from typing import Any, TypeVar

T = TypeVar("T")
_PLAIN = {int, bool, str, float, tuple, type(None)}


def copied(value: T) -> T:
    """Tuples and frozen dataclasses are shared, so they must hold nothing that a move changes."""
    copy: Any = value
    kind: type = type(value)
    if kind is list:
        copy = [item if type(item) in _PLAIN else copied(item) for item in copy] if copy else []
    elif kind is dict:
        copy = {key: copied(item) for key, item in copy.items()}
    elif names := _changeable_fields(kind):
        copy = kind(
            *[part if type(part := getattr(value, name)) in _PLAIN else copied(part) for name in names]
        )
    return copy  # type: ignore[no-any-return]


@cache
def _changeable_fields(kind: type) -> tuple[str, ...]:
    if not is_dataclass(kind) or vars(kind)["__dataclass_params__"].frozen:
        return ()
    return tuple(field.name for field in fields(kind))
