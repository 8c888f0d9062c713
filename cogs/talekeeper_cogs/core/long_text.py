"""Splits a player's Markdown over several messages, so that each shows its formatting intact."""

import re
from typing import NamedTuple

from talekeeper_cogs.core.post import MAX_TEXT, OPEN, Post
from talekeeper_cogs.core.text import length, small

_MARK = re.compile(r"\\.|```(?:[\w+-]{1,15}\n)?|`|\*\*?|__?|~~|\|\|", re.DOTALL)
_LINE_MARKS = re.compile(r"(?:> )?(?:#{1,3} |-# )?")
_BLOCK_QUOTE = re.compile(r"^>>> ", re.MULTILINE)
_SPARE = 60  # For the marks that are closed and opened again.


class _Span(NamedTuple):
    start: int
    end: int
    opener: str

    @property
    def closer(self) -> str:
        return "```" if self.opener.startswith("```") else self.opener


def split_markdown(text: str, most: int) -> list[str]:
    if length(text) <= most:
        return [text]
    spans, pieces, start, opening = _spans(text), [], 0, ""
    while start < len(text):
        end = _cut(text, start, most - _SPARE)
        across = [span for span in spans if span.start < end <= span.end]
        pieces.append(opening + text[start:end].rstrip() + "".join(one.closer for one in reversed(across)))
        start = len(text) - len(text[end:].lstrip(" \n"))
        opening = _line_marks(text, start) + "".join(one.opener for one in across)
    return pieces


def _cut(text: str, start: int, room: int) -> int:
    """At the best break in the second half of what fits."""
    fits = text[start : start + room]
    while (over := length(fits) - room) > 0:
        fits = fits[: -max(1, over // 2)]
    if start + len(fits) < len(text):
        for gap in ("\n\n", "\n", ". ", "。", " "):
            if (at := fits.rfind(gap, len(fits) // 2)) > 0:
                return start + at + len(gap.rstrip())
    return start + len(fits)


def _line_marks(text: str, at: int) -> str:
    if _BLOCK_QUOTE.search(text, 0, at):
        return ">>> "
    marks = _LINE_MARKS.match(text, text.rfind("\n", 0, at) + 1, at)
    return marks[0] if marks else ""


def _spans(text: str) -> list[_Span]:
    """Outermost first. A mark that is never closed is only a character."""
    spans: list[_Span] = []
    opened: dict[str, re.Match[str]] = {}
    for found in _MARK.finditer(text):
        mark = found[0][:3]
        before, after = text[found.start() - 1 : found.start()], text[found.end() : found.end() + 1]
        in_code = next((one for one in opened if one[0] == "`"), mark)
        if mark[0] == "\\" or mark != in_code or (mark == "_" and before.isalnum() and after.isalnum()):
            continue
        if mark in opened and not (mark == "*" and before.isspace()):
            first = opened.pop(mark)
            spans.append(_Span(first.start(), found.start(), first[0]))
        elif not (mark == "*" and after.isspace()):
            opened[mark] = found
    return sorted(spans)


PAGE_ROOM = MAX_TEXT - 400  # The rest is for the speaker and the credit.
_NOT_SAVED = "**Your words were not saved.** Here they are, to copy and send again:"


def given_back(text: str, heading: str = _NOT_SAVED) -> list[Post]:
    return [Post([small(heading), piece], OPEN) for piece in split_markdown(text, PAGE_ROOM)]
