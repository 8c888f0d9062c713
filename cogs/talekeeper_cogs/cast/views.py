"""The cast list, and the form of the lobby's three questions."""

from collections.abc import Mapping

from discord import ui

from talekeeper.engine.figures import own_figures
from talekeeper.engine.figures.own_figures import MAX_NAME
from talekeeper.engine.figures.roles import HOME, LOVED_ONE, VILLAIN
from talekeeper.engine.game import Game
from talekeeper_cogs.characters.figure_views import figure_line, pronouns_pick
from talekeeper_cogs.core.forms import Field, Pick, form
from talekeeper_cogs.core.post import Post, note
from talekeeper_cogs.core.text import esc, lines, small

# By role: the question, its hint and an example.
QUESTIONS = {
    VILLAIN: ("Who stands in your way?", "A name. Any of these may be left empty.", "Warden Kessler"),
    LOVED_ONE: ("Who is waiting for you?", "The name of someone you love.", "Aunt Bettany"),
    HOME: ("Where is home?", "The name of a place.", "Little Dunmow"),
}
NOBODY_YET = "There is nobody in the cast yet. `/cast add` names a person, a place or a thing."


def cast_list(game: Game | None) -> Post:
    """People first, then places and things, each in the order that they joined."""
    figures = sorted(own_figures.listed(game), key=lambda one: not one.is_person) if game else []
    if game is None or not figures:
        return note(NOBODY_YET)
    return note(
        lines(
            f"### The cast of {esc(game.title)}",
            *map(figure_line, figures),
            small("Cards draw on the cast. `/cast add`, `/cast edit` and `/cast remove` change it."),
        )
    )


def pronouns_of(role: str) -> str:
    """The name of the form's field."""
    return f"{role} pronouns"


def questions_form(to: str, typed: Mapping[str, str]) -> ui.Modal:
    fields: list[Field | Pick] = []
    for role, (question, hint, example) in QUESTIONS.items():
        fields.append(Field(role, question, MAX_NAME, typed.get(role, ""), hint, example))
        if role != HOME:
            fields.append(
                pronouns_pick(pronouns_of(role), "Their pronouns", typed.get(pronouns_of(role), ""))
            )
    return form("Three questions", to, *fields)
