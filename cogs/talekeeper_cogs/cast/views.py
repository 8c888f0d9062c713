"""A story's cast and a saved one as lists, and the form of the lobby's three questions."""

from collections.abc import Iterable, Mapping, Sequence

from discord import ui

from talekeeper.engine.figures import own_figures
from talekeeper.engine.figures.own_figures import MAX_NAME
from talekeeper.engine.figures.roles import HOME, LOVED_ONE, VILLAIN
from talekeeper.engine.figures.saved_cast import SavedCast
from talekeeper.engine.game import Game
from talekeeper.engine.names import counted
from talekeeper.engine.state import Figure
from talekeeper.sessions.saved_casts import MAX_CAST_NAME
from talekeeper_cogs.characters.figure_views import figure_line, names_text, pronouns_pick
from talekeeper_cogs.core.forms import Field, FormMenu, form
from talekeeper_cogs.core.post import Post, note
from talekeeper_cogs.core.text import bold, dotted, esc, lines, small

# By role: the question, its hint and an example.
QUESTIONS = {
    VILLAIN: ("Who stands in your way?", "A name. Any of these may be left empty.", "Warden Kessler"),
    LOVED_ONE: ("Who is waiting for you?", "The name of someone you love.", "Aunt Bettany"),
    HOME: ("Where is home?", "The name of a place.", "Little Dunmow"),
}
_HOW_TO_USE = (
    "`/story start cast:` begins a new story with a saved cast, and `/cast load` adds it to this one."
)
_MOST_NAMED = 20
NOBODY_YET = "There is nobody in the cast yet. `/cast add` names a person, a place or a thing."


def cast_list(game: Game | None) -> Post:
    if game is None or not (figures := own_figures.listed(game)):
        return note(NOBODY_YET)
    return note(
        lines(
            f"### The cast of {esc(game.title)}",
            _figure_lines(figures),
            small("`/cast add`, `/cast edit` and `/cast remove` change it. `/cast save` keeps it."),
        )
    )


def saved_cast(cast: SavedCast, lead: str = "") -> Post:
    figures = _figure_lines(one.as_figure() for one in cast.figures)
    return note(lines(f"### {esc(cast.name)}", lead, figures, small(_HOW_TO_USE)))


def name_form(to: str) -> ui.Modal:
    hint = "You can begin other stories with these people and places, as this one left them."
    name = Field("name", "What to call it", MAX_CAST_NAME, hint=hint, example="Ferry folk", required=True)
    return form("Save the cast", to, name)


def saved_list(casts: Iterable[SavedCast]) -> Post:
    told = [dotted(bold(one.name), counted(len(one.figures), "figure")) for one in casts]
    more = small("`/cast save` keeps a story's cast, and `/cast bring` copies one from another server.")
    if not told:
        return note(lines("You have no saved casts here yet.", more))
    return note(lines("### Your casts", *told, small(_HOW_TO_USE), more))


def joined_text(cast: SavedCast, joined: Sequence[Figure]) -> str:
    stayed = len(cast.figures) - len(joined)
    why = f"{counted(stayed, 'other')} did not join, since the name is in use or the cast is full."
    return lines(names_text(joined, _MOST_NAMED), small(why) if stayed else "")


def _figure_lines(figures: Iterable[Figure]) -> str:
    """People first, then places and things, each in the order that they joined."""
    return lines(*map(figure_line, sorted(figures, key=lambda one: not one.is_person)))


def pronouns_of(role: str) -> str:
    """The name of the form's field."""
    return f"{role} pronouns"


def questions_form(to: str, typed: Mapping[str, str]) -> ui.Modal:
    fields: list[Field | FormMenu] = []
    for role, (question, hint, example) in QUESTIONS.items():
        fields.append(Field(role, question, MAX_NAME, typed.get(role, ""), hint, example))
        if role != HOME:
            fields.append(
                pronouns_pick(pronouns_of(role), "Their pronouns", typed.get(pronouns_of(role), ""))
            )
    return form("Three questions", to, *fields)
