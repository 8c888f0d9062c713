"""Splits a player's Markdown over several messages, so that each shows its formatting intact."""

from talekeeper.manuscript.markup.dialect import enclosures, line_marks
from talekeeper_cogs.core.post import MAX_TEXT, OPEN, Post
from talekeeper_cogs.core.text import small, start_of, weight

PAGE_ROOM = MAX_TEXT - 400  # The rest is for the speaker and the credit.
_NOT_SAVED = "**Your words were not saved.** Here they are, to copy and send again:"
_SPARE = 60  # For the marks that are closed and opened again.


def split_markdown(text: str, most: int) -> list[str]:
    if weight(text) <= most:
        return [text]
    spans, pieces, start, opening = enclosures(text), [], 0, ""
    while start < len(text):
        end = _cut(text, start, most - _SPARE)
        across = [span for span in spans if span.start < end <= span.end]
        pieces.append(opening + text[start:end].rstrip() + "".join(one.closer for one in reversed(across)))
        start = len(text) - len(text[end:].lstrip(" \n"))
        opening = line_marks(text, start) + "".join(one.opener for one in across)
    return pieces


def _cut(text: str, start: int, room: int) -> int:
    """At the best break in the second half of what fits."""
    fits = start_of(text[start:], room)
    if start + len(fits) < len(text):
        for gap in ("\n\n", "\n", ". ", "。", " "):
            if (at := fits.rfind(gap, len(fits) // 2)) > 0:
                return start + at + len(gap.rstrip())
    return start + len(fits)


def given_back(text: str, heading: str = _NOT_SAVED) -> list[Post]:
    return [Post([small(heading), piece], OPEN) for piece in split_markdown(text, PAGE_ROOM)]
