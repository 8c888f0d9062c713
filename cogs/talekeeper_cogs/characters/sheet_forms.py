"""The two forms of a Character. The first is enough to play, and the second adds the rest.

A menu is another way to write notation, so what is picked is handed on as the words that it stands for.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Literal

from discord import ui

from talekeeper.engine.figures.templates import MAX_PRONOUNS
from talekeeper.engine.plot.cards import Deck
from talekeeper.engine.plot.rules_text import aspects_text
from talekeeper.engine.sheets import DECENT, LEGENDARY, SUPERIOR, Sheet
from talekeeper.library.character_form import EXAMPLE_ABILITY, SheetForm, ready_abilities
from talekeeper.library.notation import NotationError, Vocabulary, read_build, read_tags
from talekeeper_cogs.core.forms import Field, FormMenu, form
from talekeeper_cogs.core.post import MAX_OPTIONS, Item

Page = Literal["build", "more"]

_MAX_NAME = 32  # Also keeps a name inside a button's address.
_ON_FIRST_PAGE = ("Name:", "Pronouns:", "Aspects:")
_PICKED_LEVELS = {"decent": DECENT, "superior": SUPERIOR}  # An Aspect that is in both menus is Superior.
_UNTAGGED = "Gifted"  # The Tag that a picked ability is tied to, if the Character has none.
_GOOD_FOR = {
    "Charmer": "Persuading, threatening, bluffing",
    "Fighter": "Combat",
    "Investigator": "Noticing, deducing",
    "Mystic": "Spells, curses, lore",
    "Rogue": "Stealth, locks, trickery",
}


def build_form(to: str, typed: SheetForm, deck: Deck, budget: int) -> ui.Modal:
    picked = _picked_aspects(typed, deck)

    def pick(name: str, label: str, hint: str) -> FormMenu | None:
        level = _PICKED_LEVELS[name]
        items = [Item(one, one, _GOOD_FOR.get(one, ""), picked.get(one) == level) for one in deck.aspects]
        most = max(budget // level, sum(one.selected for one in items))
        return FormMenu(name, label, items, hint, most=most) if most else None

    best, *others = deck.aspects[:3]
    example = ", ".join([f"Superior {best}", *(f"Decent {name}" for name in others)])
    usual = " One of these and two below is usual." * (budget == SUPERIOR + 2 * DECENT)
    fields: tuple[Field | FormMenu | None, ...] = (
        Field("name", "Name", _MAX_NAME, typed.name, required=True),
        Field(
            "pronouns", "Pronouns", MAX_PRONOUNS, typed.pronouns, "she, he, they, it, or xe/xem/xyr", "they"
        ),
        pick("superior", "Superior at (+4)", f"Each costs 2 of your {budget} points.{usual}"),
        pick("decent", "Decent at (+2)", f"Each costs 1 of your {budget} points."),
        Field(
            "aspects",
            "Aspects, if you would rather type them",
            200,
            "" if picked else typed.aspects,
            "What you type here takes the place of the two menus.",
            example,
        ),
    )
    return form("Your Character", to, *filter(None, fields))


def more_form(to: str, typed: SheetForm, deck: Deck) -> ui.Modal:
    picked = _picked_ability(typed, deck)
    items = [Item(text, text, does, text == picked) for text, does in _abilities(deck).items()]
    labels = "Medic for Mystic" if "Mystic" in deck.aspects else f"Expert for {deck.aspects[0]}"
    return form(
        f"More about {typed.name}",
        to,
        Field("tags", "Tags", 100, typed.tags, "A people or a trade", "Houndfolk, Detective"),
        FormMenu("knack", "Ability", items, "One, which is named after your first Tag."),
        Field(
            "ability",
            "Or an ability in your own words",
            200,
            "" if picked else typed.ability,
            "What you type here takes the place of the menu.",
            EXAMPLE_ABILITY,
        ),
        Field("description", "Description", 1000, typed.description, long=True),
        Field("labels", "Your own labels for Aspects", 200, typed.labels, "The rules stay the same.", labels),
    )


def merged(was: SheetForm, sent: Mapping[str, str], deck: Deck) -> SheetForm:
    """With what either form has sent. Words beat a menu, unless the form opened with them."""
    now = replace(
        was, **{name: text for name, text in sent.items() if name not in (*_PICKED_LEVELS, "knack")}
    )
    levels = {one: level for name, level in _PICKED_LEVELS.items() for one in sent.get(name, "").splitlines()}
    if levels and now.aspects.strip() in ("", "" if _picked_aspects(was, deck) else was.aspects.strip()):
        now = replace(now, aspects=aspects_text(Sheet("", levels)))
    knack = sent.get("knack")
    if knack and now.ability.strip() in ("", "" if _picked_ability(was, deck) else was.ability.strip()):
        now = replace(now, ability=_tied(knack, now))
    return now


def page_with(problems: str) -> Page:
    """The first form that has one of `read_sheet`'s problems in it."""
    return "build" if problems.startswith(_ON_FIRST_PAGE) else "more"


def _picked_aspects(typed: SheetForm, deck: Deck) -> dict[str, int]:
    """Empty if the menus cannot show them, or they are in the player's own notation."""
    with suppress(NotationError):
        levels = read_build(typed.aspects, Vocabulary(deck.aspects))
        as_picked = {*aspects_text(Sheet("", levels)).split(", ")} == {*typed.aspects.split(", ")}
        if as_picked and LEGENDARY not in levels.values():
            return levels
    return {}


def _picked_ability(typed: SheetForm, deck: Deck) -> str:
    return next((one for one in _abilities(deck) if _tied(one, typed) == typed.ability), "")


def _abilities(deck: Deck) -> dict[str, str]:
    """Those that a menu can hold."""
    return dict([one for one in ready_abilities(deck).items() if len(one[0]) <= 100][:MAX_OPTIONS])


def _tied(ability: str, typed: SheetForm) -> str:
    return f"{next(iter(read_tags(typed.tags)), _UNTAGGED)}: {ability}"
