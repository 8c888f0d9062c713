"""What a table is told, once, where the bot can only answer interactions."""

from talekeeper_cogs.core.post import OPEN, Post, note
from talekeeper_cogs.core.text import lines, small

_MEANING = (
    "The whole story can be played, with no deadlines or reminders. An old board catches up when pressed."
)
_OTHERS = "Anyone here can press the buttons. To type commands too, open my profile and press Add App."
_PRIVATE = "This server shows my answers to you alone. To play with others, you need Use External Apps."


def notice(explanation: str, kept_days: int | None, *, by_account: bool, all_private: bool) -> Post:
    company = _PRIVATE if all_private else _OTHERS * by_account
    end = f"Stories here are deleted once nobody has used me here for {kept_days} days." * bool(kept_days)
    return note(lines(explanation, small(lines(_MEANING, company, end))), colour=OPEN)
