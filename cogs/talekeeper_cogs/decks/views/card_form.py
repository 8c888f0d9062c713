"""The forms for one card, and for one figure."""

from collections.abc import Mapping, Sequence

from discord import ui

from talekeeper.engine.names import listed
from talekeeper.library.deck_jobs import Clash
from talekeeper.library.entries import MAX_NAME, MAX_TEXT
from talekeeper.library.fields import MAX_LINE
from talekeeper.library.problems import Problem
from talekeeper.library.reader.card_fields import MAX_BOX
from talekeeper_cogs.core.addresses import address
from talekeeper_cogs.core.forms import Field, form
from talekeeper_cogs.core.post import OPEN, PRIMARY, Button, Divider, Post
from talekeeper_cogs.decks.views import card_list
from talekeeper_cogs.decks.views.problem_list import problems

_REOPEN = "deck-form"


def card_modal(title: str, draft: int, typed: Mapping[str, str], aspects: Sequence[str]) -> ui.Modal:
    def field(name: str, most: int, hint: str, example: str, *, long: bool = True) -> Field:
        value, required = typed.get(name, ""), name == "name"
        return Field(name, name.capitalize(), most, value, hint, example, required, long)

    return form(
        title,
        address(None, "deck-written", draft),
        field("name", MAX_NAME, "", "Toll Bridge", long=False),
        field(
            "kind",
            400,
            "Obstacle, Opportunity, Event, Prompt, Ally, Rival or Scheme. "
            "Tags after a colon. Or Figure: villain",
            "Obstacle: Outlaw",
            long=False,
        ),
        field(
            "text",
            MAX_TEXT,
            "The scene, as the players will read it. It may name roles, such as {stranger}",
            "",
        ),
        field(
            "rules",
            MAX_BOX,
            "One to a line: challenge, reward, consequences, effect, copies, keystone. A Prompt has none",
            f"challenge: {aspects[0]} 5\nconsequences: A Character loses Resolve",
        ),
        field(
            "story",
            MAX_BOX,
            "One to a line: success, failure, aftermath, question. Then each choice, its text and its effect",
            "success: {name} talks the toll down.\nchoice: Pay anyway\neffect: {stranger} becomes a friend",
        ),
    )


def figure_modal(title: str, draft: int, typed: Mapping[str, str]) -> ui.Modal:
    def field(name: str, most: int, hint: str, example: str = "") -> Field:
        required, long = name in ("name", "role"), name == "text"
        return Field(name, name.capitalize(), most, typed.get(name, ""), hint, example, required, long)

    return form(
        title,
        address(None, "deck-written", draft),
        field("name", MAX_NAME, "A person, a place or a thing", "Captain Orrery"),
        field(
            "role",
            MAX_NAME,
            "villain, stranger, friend, foe, loved one, home, lair, prize, or your own",
            "villain",
        ),
        field("pronouns", MAX_NAME, "he, she, they or it", "they"),
        field("text", MAX_LINE, "One line, told when they are first met", "Owns the river and knows it."),
        field("goal", MAX_NAME, "Leave it empty, unless they are only in one Goal's games"),
    )


def clashed(clash: Clash, draft: int) -> Post:
    why = (
        f"**Not saved yet.** Someone else changed this card's {listed(clash.parts)} while your form was "
        "open. Their card is below. **Fix it** opens yours again, and sending that replaces theirs."
    )
    return (
        Post(colour=OPEN)
        .add(why, Divider(), card_list.whole(clash.theirs.cards[0], clash.theirs))
        .buttons(fix_it(draft))
    )


def refused(found: Sequence[Problem], draft: int, reopen: str = _REOPEN) -> Post:
    return (
        Post(colour=OPEN)
        .add("**Not saved yet.** All that you typed is kept.", *problems(found))
        .buttons(fix_it(draft, reopen))
    )


def fix_it(draft: int, reopen: str = _REOPEN) -> Button:
    return Button("Fix it", address(None, reopen, draft), PRIMARY)
