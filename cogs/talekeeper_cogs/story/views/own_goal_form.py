"""The form for a Goal of one's own."""

from collections.abc import Mapping

from discord import ui

from talekeeper.engine.plot.own_goal import GoalWords
from talekeeper.library.own_goal.goal_builder import CLIMAX
from talekeeper.library.own_goal.typed_words import MAX_GOAL, MAX_MILESTONES
from talekeeper_cogs.core.forms import Field, FormMenu, form
from talekeeper_cogs.core.post import Item

ANY_GENRE, SAME_DECK = "any", "same"


def as_typed(words: GoalWords) -> dict[str, str]:
    return {"goal": words.name, "milestones": "\n".join(words.milestones), "length": words.length}


def own_goal_form(to: str, typed: Mapping[str, str], decks: tuple[str, str] | None) -> ui.Modal:
    """`decks` are the any-genre one and the lobby's, if there is that choice to make."""
    length = typed.get("length") or "medium"
    fields: list[Field | FormMenu] = [
        Field(
            "goal",
            "What do you want to do?",
            MAX_GOAL,
            typed.get("goal", ""),
            "One sentence. All the rest is optional.",
            "Find my missing sister",
            required=True,
        ),
        Field(
            "milestones",
            "Milestones on the way",
            1000,
            typed.get("milestones", ""),
            f"Up to {MAX_MILESTONES}, one to a line. The last ends the story. With none, I supply the drama.",
            "Search her flat\nLearn who she was afraid of\nBring her home",
            long=True,
        ),
        FormMenu(
            "length",
            "Length",
            [
                Item(one.capitalize(), one, f"About {at + 1} rounds", one == length)
                for one, at in CLIMAX.items()
            ],
        ),
        Field(
            "people",
            "People and places",
            2000,
            typed.get("people", ""),
            "A line each: name, role, pronouns. Roles: villain, friend, foe, loved one, home, lair, place",
            "Maya, my sister\nDr Voss, villain, he\nStation 9, home\nthe old docks, place",
            long=True,
        ),
    ]
    if decks:
        chosen = typed.get("deck") or SAME_DECK
        notes = {ANY_GENRE: "Fits any genre", SAME_DECK: "Keep the lobby's deck"}
        items = [Item(name, one, notes[one], one == chosen) for one, name in zip(notes, decks, strict=True)]
        fields.append(FormMenu("deck", "Deck", items))
    return form("Your own Goal", to, *fields)
