"""Reads the plain notation of cards and sheets. `engine.plot.wording` writes it."""

from talekeeper.library.notation.challenge_parser import read_build, read_challenge, read_condition
from talekeeper.library.notation.effect_parser import (
    read_ability,
    read_effects,
    read_ongoing,
    read_power,
    read_special,
)
from talekeeper.library.notation.vocabulary import (
    NotationError,
    UnknownAspect,
    Vocabulary,
    read_role,
    read_tags,
)

__all__ = [
    "NotationError",
    "UnknownAspect",
    "Vocabulary",
    "read_ability",
    "read_build",
    "read_challenge",
    "read_condition",
    "read_effects",
    "read_ongoing",
    "read_power",
    "read_role",
    "read_special",
    "read_tags",
]
