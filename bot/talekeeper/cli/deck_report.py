"""What `talekeeper deck check` prints."""

import shlex
from collections import Counter
from collections.abc import Sequence
from typing import Any

from talekeeper.engine.names import counted
from talekeeper.engine.plot.cards import Deck
from talekeeper.library.entries import SECTIONS
from talekeeper.library.problems import Column, DeckError, Problem

_ALWAYS_LISTED = ("cards", "goals", "figures", "choices")


def summary(deck: Deck) -> str:
    kinds = ", ".join(f"{count} {kind}" for kind, count in Counter(card.kind for card in deck.cards).items())
    cards = counted(len(deck.cards), "card") + (f" ({kinds})" if kinds else "")
    goals, characters = counted(len(deck.goals), "Goal"), counted(len(deck.characters), "Character")
    more = [(len(deck.figures), "figure"), (len(deck.choices), "choice")]
    more += [(len(deck.acts), "Act"), (len(deck.campaigns), "campaign")]
    return ", ".join([f"{deck.name}: {cards}", goals, characters, *(counted(*one) for one in more if one[0])])


def report_text(deck: Deck, warnings: list[Problem], columns: Sequence[Column] = ()) -> str:
    return "\n".join([summary(deck), *(_labelled("Warning", warnings) or ["No problems."]), *_flags(columns)])


def refusal_text(error: DeckError) -> str:
    verdict = f"The deck cannot be played: {counted(len(error.errors), 'error')}."
    return "\n".join(
        [
            *_labelled("Error", error.errors),
            *_labelled("Warning", error.warnings),
            *_flags(error.columns),
            verdict,
        ]
    )


def report_data(deck: Deck, warnings: list[Problem]) -> dict[str, Any]:
    lists = {
        key: [SECTIONS[key].model.of(one).model_dump(mode="json") for one in getattr(deck, key)]
        for key in (*_ALWAYS_LISTED, "acts", "campaigns", "parts")
        if key in _ALWAYS_LISTED or getattr(deck, key)
    }
    return {**lists, "warnings": list(map(str, warnings))}


def refusal_data(error: DeckError) -> dict[str, Any]:
    problems = {"warnings": list(map(str, error.warnings)), "errors": list(map(str, error.errors))}
    return {key: [] for key in _ALWAYS_LISTED} | problems


def _flags(columns: Sequence[Column]) -> list[str]:
    """How the columns were read, in the form in which to correct it."""
    flags = [f"--column {shlex.quote(f'{one.field}={one.heading}')}" for one in columns if one.field]
    return [f"To choose the columns, change these flags: {' '.join(flags)}"] if flags else []


def _labelled(label: str, problems: list[Problem]) -> list[str]:
    return [f"{label}: {problem}" for problem in problems]
