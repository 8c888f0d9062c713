"""Suggestions for a command's option, as it is typed."""

from collections.abc import Iterable

from discord import app_commands

from talekeeper.engine.names import fold
from talekeeper_cogs.core.text import clip, dotted

Choices = list[app_commands.Choice[str]]
Name = app_commands.Range[str, 1, 100]

_MOST_CHOICES = 25


def bare(typed: str) -> str:
    """Editing a picked suggestion makes Discord send its whole label, note and all."""
    return typed.partition(" · ")[0].strip()


def suggest(typed: str, named: Iterable[tuple[str, str]]) -> Choices:
    """From names with their notes: those that start with what was typed, then those that hold it."""
    wanted = fold(bare(typed))
    notes = dict(reversed(list(named)))
    found = sorted(
        (name for name in reversed(notes) if wanted in fold(name)),
        key=lambda name: not fold(name).startswith(wanted),
    )
    return [
        app_commands.Choice(name=clip(dotted(name, notes[name]), 100), value=name[:100])
        for name in found[:_MOST_CHOICES]
    ]
