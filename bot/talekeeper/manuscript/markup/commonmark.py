"""Blocks as CommonMark. Tags stand in for what it lacks, and no typed character can become one."""

import re
from itertools import groupby
from typing import assert_never

from talekeeper.manuscript.markup.blocks import (
    Block,
    Code,
    Heading,
    ItemList,
    ListItem,
    Paragraph,
    Quote,
    Rule,
)
from talekeeper.manuscript.markup.dialect import Span, Style
from talekeeper.manuscript.markup.inline import Line

_ESCAPES = str.maketrans(
    {**{one: f"\\{one}" for one in "\\`*_[]~|#$"}, "<": "&lt;", ">": "&gt;", "&": "&amp;"}
)
_BLOCK_START = re.compile(r"^(?:(?=[-+=:])|[0-9]++(?=[.)]))")
_TAGS = {
    int(Style.SPOILER): ('<span class="spoiler">', "</span>"),
    int(Style.UNDERLINE): ("<u>", "</u>"),
    int(Style.STRIKE): ("<s>", "</s>"),
    int(Style.BOLD): ("<strong>", "</strong>"),
    int(Style.ITALIC): ("<em>", "</em>"),
}
_STARS = {int(Style.BOLD): "**", int(Style.ITALIC): "*"}
_CODE = int(Style.CODE)


def write_block(block: Block, lead: str = "") -> str:
    """`lead` is markup to run in at the start of a paragraph."""
    match block:
        case Paragraph(lines, small):
            text = lead + "  \n".join(map(write_line, lines))
            return f"<small>{text}</small>" if small else text
        case Heading(level, line):
            return f"{'#' * (level + 3)} {write_line(line)}"
        case ItemList(items):
            return _listing(items)
        case Code(text):
            fence = _ticks(text, 3)
            return f"{fence}\n{text}\n{fence}"
        case Rule():
            return "* * *"
        case Quote(blocks):
            return "\n".join(f"> {line}" for line in "\n\n".join(map(write_block, blocks)).split("\n"))
    assert_never(block)


def write_line(line: Line) -> str:
    written: list[str] = []
    for link, spans in groupby(line, lambda span: span.link):
        text = _styled(list(spans), tuple(_TAGS))
        if link and written and written[-1].endswith("!"):  # Or the link would be a remote image.
            written[-1] = written[-1][:-1] + "\\!"
        written.append(f"[{text}]({link.replace('&', '&amp;')})" if link else text)
    return _BLOCK_START.sub(r"\g<0>\\", "".join(written).strip())


def _styled(spans: list[Span], styles: tuple[int, ...]) -> str:
    styles = tuple(style for style in styles if any(span.styles & style for span in spans))
    if not styles:
        return "".join(_code(text) if look & _CODE else text.translate(_ESCAPES) for text, look, _ in spans)
    style = styles[0]
    groups = groupby(spans, lambda span: span.styles & style)
    runs = [(0, " "), *((on, _styled(list(run), styles[1:])) for on, run in groups), (0, " ")]
    written = []
    for (_, before), (on, text), (_, after) in zip(runs, runs[1:], runs[2:], strict=False):
        if on and (core := text.strip()):
            left, _, right = text.partition(core)
            # CommonMark's stars depend on their neighbours. Where those are in doubt, tags always work.
            spaced = (left or before)[-1] == " " and (right or after)[0] in " .,;:!?"
            start, end = (_STARS[style],) * 2 if spaced and style in _STARS else _TAGS[style]
            text = f"{left}{start}{core}{end}{right}"
        written.append(text)
    return "".join(written)


def _code(text: str) -> str:
    # As tags and escaped text, if a backtick in it could end it early and let what follows loose.
    if "`" in text or text != text.strip():
        return f"<code>{text.translate(_ESCAPES)}</code>"
    return f"`{text}`"


def _ticks(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])


def _listing(items: list[ListItem]) -> str:
    written = []
    widths: list[int] = []
    for item in items:
        # Only a list that starts at 1 may begin right under its parent's text.
        nested = 0 < item.depth == len(widths)
        marker = "- " if item.number is None else f"{1 if nested else item.number}. "
        del widths[item.depth :]
        written.append(" " * sum(widths) + marker + write_line(item.line))
        widths.append(len(marker))
    return "\n".join(written)
