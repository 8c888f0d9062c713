"""What `talekeeper deck check` prints."""

from collections import Counter
from typing import Any

from talekeeper.engine.names import counted
from talekeeper.engine.plot.cards import Deck
from talekeeper.library.entries import SECTIONS
from talekeeper.library.problems import DeckError, Problem

_ALWAYS_LISTED = ("cards", "goals", "figures", "choices")


def summary(deck: Deck) -> str:
    kinds = ", ".join(f"{count} {kind}" for kind, count in Counter(card.kind for card in deck.cards).items())
    cards = counted(len(deck.cards), "card") + (f" ({kinds})" if kinds else "")
    goals, characters = counted(len(deck.goals), "Goal"), counted(len(deck.characters), "Character")
    more = [(len(deck.figures), "figure"), (len(deck.choices), "choice")]
    more += [(len(deck.acts), "Act"), (len(deck.campaigns), "campaign")]
    return ", ".join([f"{deck.name}: {cards}", goals, characters, *(counted(*one) for one in more if one[0])])


def report_text(deck: Deck, warnings: list[Problem]) -> str:
    return "\n".join([summary(deck), *(_labelled("Warning", warnings) or ["No problems."])])


def refusal_text(error: DeckError) -> str:
    verdict = f"The deck cannot be played: {counted(len(error.errors), 'error')}."
    return "\n".join([*_labelled("Error", error.errors), *_labelled("Warning", error.warnings), verdict])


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


def _labelled(label: str, problems: list[Problem]) -> list[str]:
    return [f"{label}: {problem}" for problem in problems]
