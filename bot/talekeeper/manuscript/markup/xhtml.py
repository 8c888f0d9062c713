"""Blocks as markup that is both HTML and XML."""

from html import escape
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
from talekeeper.manuscript.markup.dialect import Style
from talekeeper.manuscript.markup.inline import Line
from talekeeper.manuscript.markup.quotes import curled

_TAGS = {
    int(Style.SPOILER): ('<span class="spoiler" tabindex="0">', "</span>"),
    int(Style.UNDERLINE): ("<u>", "</u>"),
    int(Style.STRIKE): ("<s>", "</s>"),
    int(Style.BOLD): ("<strong>", "</strong>"),
    int(Style.ITALIC): ("<em>", "</em>"),
    int(Style.NAME): ("<bdi>", "</bdi>"),
    int(Style.CODE): ("<code>", "</code>"),
}


def write_block(block: Block, lead: str = "") -> str:
    """`lead` is markup to run in at the start of a paragraph."""
    match block:
        case Paragraph(lines, small):
            look = ' class="subtext"' if small else ""
            return f'<p dir="auto"{look}>{lead}{"<br/>".join(map(write_line, lines))}</p>'
        case Heading(level, line):  # Below the book's own parts and chapters.
            return f'<h{level + 3} dir="auto">{write_line(line)}</h{level + 3}>'
        case ItemList(items):
            return _listing(items)
        case Code(text):
            return f'<pre dir="auto"><code>{escape(text, quote=False)}</code></pre>'
        case Rule():
            return "<hr/>"
        case Quote(blocks):
            return f"<blockquote>{''.join(map(write_block, blocks))}</blockquote>"
    assert_never(block)


def write_line(line: Line) -> str:
    written = []
    for link, spans in groupby(curled(line), lambda span: span.link):
        inner = []
        for text, styles, _ in spans:
            text = escape(text, quote=False)
            for style, (start, end) in reversed(_TAGS.items()) if styles else ():
                if styles & style:
                    text = f"{start}{text}{end}"
            inner.append(text)
        text = "".join(inner)
        written.append(f'<a href="{escape(link)}" rel="noreferrer">{text}</a>' if link else text)
    return "".join(written)


def _listing(items: list[ListItem]) -> str:
    written: list[str] = []
    opened: list[str] = []
    for item in items:
        tag = "ul" if item.number is None else "ol"
        while len(opened) > item.depth + 1 or (len(opened) > item.depth and opened[-1] != tag):
            written.append(f"</li></{opened.pop()}>")
        if len(opened) > item.depth:
            written.append("</li>")
        else:
            opened.append(tag)
            start = "" if item.number is None else f' start="{item.number}"'
            written.append(f'<{tag} dir="auto"{start}>')
        written.append(f"<li>{write_line(item.line)}")
    return "".join(written + [f"</li></{tag}>" for tag in reversed(opened)])
