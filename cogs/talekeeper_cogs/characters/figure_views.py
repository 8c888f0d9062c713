"""How figures read, wherever Characters do too: in the lobby, in forms and in suggestions."""

from collections.abc import Sequence

from talekeeper.engine.figures import casting, own_figures
from talekeeper.engine.figures.roles import HOME, LOVED_ONE, VILLAIN, with_article
from talekeeper.engine.game import Game
from talekeeper.engine.names import listed
from talekeeper.engine.state import Figure
from talekeeper_cogs.core.forms import FormMenu
from talekeeper_cogs.core.post import Item
from talekeeper_cogs.core.text import bold, bolds, dotted, esc, lines, small

_ANSWERS = {VILLAIN: "In your way", LOVED_ONE: "Waiting for you", HOME: "Home"}
_MOST_ANSWERS = 3  # Shown for one question.
_MOST_OTHERS = 5
_PRONOUNS = {"she": "she/her", "he": "he/him", "they": "they/them", "it": "it/its"}


def role_text(figure: Figure) -> str:
    return "has left the story" if figure.has_left else with_article(figure.role)


def pronouns_text(pronouns: str) -> str:
    return _PRONOUNS.get(pronouns, pronouns)


def figure_line(figure: Figure) -> str:
    pronouns = pronouns_text(figure.pronouns) if figure.is_person else ""
    return lines(dotted(bold(figure.name), esc(role_text(figure)), esc(pronouns)), small(esc(figure.text)))


def names_text(figures: Sequence[Figure], most: int) -> str:
    """`Odile (a friend), Grub (a foe) and 2 more`."""
    told = [f"{bold(one.name)} ({esc(role_text(one))})" for one in figures[:most]]
    return listed(told + [f"{len(figures) - most} more"] * (len(figures) > most))


def pronouns_pick(name: str, label: str, chosen: str = "") -> FormMenu:
    items = [Item(text, value, selected=value == chosen) for value, text in _PRONOUNS.items()]
    return FormMenu(name, label, items, example=_PRONOUNS["they"])


def answers_text(game: Game) -> str:
    """What the table has answered to the lobby's questions, and whom else it has brought."""
    typed = [one for one in own_figures.listed(game) if one.maker is not None and one.is_around]
    told = []
    for role, label in _ANSWERS.items():
        if names := [one.name for one in typed if one.role == role]:
            more = len(names) - _MOST_ANSWERS
            told.append(f"{label}: {bolds(names[:_MOST_ANSWERS])}" + f" (and {more} more)" * (more > 0))
    others = names_text([one for one in typed if one.role not in _ANSWERS], _MOST_OTHERS)
    return lines(dotted(*told), others and f"In the cast: {others}", small(_who_is_the_villain(game, typed)))


def _who_is_the_villain(game: Game, typed: list[Figure]) -> str:
    if not (named := [one for one in typed if one.role == VILLAIN]):
        return ""
    if game.plot.secret:
        return f"If the secret Goal has a villain of its own, {esc(named[0].name)} will be a foe."
    ahead = game.copy()
    casting.bind(ahead)
    if villain := next((one for one in named if one.id == ahead.plot.bound.get(VILLAIN)), None):
        return f"{esc(villain.name)} will be the villain, and any other a foe." * (len(named) > 1)
    foes = f"{esc(named[0].name)} will be a foe" if len(named) == 1 else "yours will be foes"
    return f"This Goal has a villain of its own, so {foes}."
