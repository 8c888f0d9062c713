"""The form for one Goal."""

from collections.abc import Mapping
from dataclasses import replace

from discord import ui

from talekeeper.engine.names import listed
from talekeeper.library.deck_jobs import GoalClash
from talekeeper.library.entries import MAX_NAME, MAX_TEXT
from talekeeper.library.reader.card_fields import MAX_BOX
from talekeeper_cogs.core.addresses import address
from talekeeper_cogs.core.forms import Field, form
from talekeeper_cogs.core.post import OPEN, Post
from talekeeper_cogs.core.text import clip, lines, quote
from talekeeper_cogs.decks.views.card_form import fix_it

REOPEN = "deck-goal-form"

_BOXES = (
    Field("name", "Name", MAX_NAME, example="Reach the Sea", required=True),
    Field("text", "Opening", MAX_TEXT, hint="What the party must do, and why. It may name roles", long=True),
    Field(
        "cards",
        "Keystones",
        MAX_BOX,
        hint="The cards that win it, one to a line. They come up only in this Goal",
        example="Left empty, a Random Goal uses the cards that are Keystones already",
        long=True,
    ),
    Field(
        "rules",
        "Rules",
        MAX_BOX,
        hint="Kind is random, or streamlined for Keystones in order. Numbers may go by party size: 14, 12",
        example="kind: random\nkeystones: 3\nrounds: 14, 12\nsetbacks: 6",
        long=True,
    ),
    Field(
        "story",
        "Story",
        MAX_BOX,
        hint="Its endings, one to a line: victory, defeat, narrow defeat",
        example="victory: The delta opens before you.\ndefeat: The river keeps you.",
        long=True,
    ),
)


def goal_modal(title: str, draft: int, typed: Mapping[str, str]) -> ui.Modal:
    boxes = (replace(box, value=typed.get(box.name, "")) for box in _BOXES)
    return form(title, address(None, "deck-goal-written", draft), *boxes)


def clashed(clash: GoalClash, draft: int) -> Post:
    boxes = [box for box in _BOXES if box.name in clash.boxes]
    why = (
        f"**Not saved yet.** Someone else changed this Goal's {listed(box.label for box in boxes)} while "
        "your form was open. Theirs is below. **Fix it** opens yours, and sending that replaces theirs."
    )
    theirs = (lines(f"**{box.label}**", quote(clip(clash.theirs[box.name], 500))) for box in boxes)
    return Post(colour=OPEN).add(why, *theirs).buttons(fix_it(draft, REOPEN))
