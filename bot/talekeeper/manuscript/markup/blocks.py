"""Paragraphs, quotes, headings, lists and code blocks, as Discord reads them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from talekeeper.manuscript.markup.dialect import FENCE, LINE, QUOTE_OR_FENCE, read_spans
from talekeeper.manuscript.markup.inline import Line, split_lines
from talekeeper.manuscript.markup.unprintable import clean

MAX_LIST_DEPTH = 4


@dataclass(frozen=True, slots=True)
class Paragraph:
    lines: list[Line]
    small: bool = False


@dataclass(frozen=True, slots=True)
class Heading:
    level: int
    line: Line


@dataclass(frozen=True, slots=True)
class ListItem:
    depth: int  # At most one more than the item before.
    number: int | None
    line: Line


@dataclass(frozen=True, slots=True)
class ItemList:
    items: list[ListItem]


@dataclass(frozen=True, slots=True)
class Code:
    text: str


@dataclass(frozen=True, slots=True)
class Rule:
    """A line of stars or dashes. Discord shows it as typed, but its author meant a break."""


@dataclass(frozen=True, slots=True)
class Quote:
    blocks: "list[Block]"


Block = Paragraph | Heading | ItemList | Code | Rule | Quote


def read_blocks(text: str) -> list[Block]:
    return list(_blocks(clean(text), QUOTE_OR_FENCE))


def _blocks(text: str, pattern: re.Pattern[str]) -> Iterator[Block]:
    at = 0
    for found in pattern.finditer(text):
        yield from _lines(text[at : found.start()])
        at = found.end()
        if found["code"]:
            yield Code(found["code"].strip("\n"))
            continue
        inner = found["rest"] or "\n".join(line[2:] for line in (found["quote"] or "").split("\n"))
        if quoted := list(_blocks(inner, FENCE)):  # Discord's quotes do not nest.
            yield Quote(quoted)
    yield from _lines(text[at:])


def _lines(text: str) -> Iterator[Block]:
    starts = (found for line in text.split("\n") if (found := LINE.match(line)))
    for kind, run in groupby(starts, lambda found: found.lastgroup):
        if kind == "rule":
            yield Rule()
        elif kind == "item":
            yield ItemList(list(_items(run)))
        elif kind == "heading":
            yield from (Heading(found[0].count("#"), read_spans(_rest(found))) for found in run)
        else:
            # Read as a whole, because emphasis runs on across blank lines.
            lines = split_lines(read_spans("\n".join(map(_rest, run))))
            for written, group in groupby(lines, lambda line: any(span.text.strip() for span in line)):
                if written:
                    yield Paragraph(list(group), kind == "small")


def _items(starts: Iterator[re.Match[str]]) -> Iterator[ListItem]:
    indents: list[int] = []
    for found in starts:
        indent = len(found["indent"])
        indents = [*(one for one in indents if one < indent), indent][:MAX_LIST_DEPTH]
        number = int(found["number"]) if found["number"] else None
        yield ListItem(len(indents) - 1, number, read_spans(_rest(found)))


def _rest(found: re.Match[str]) -> str:
    return found.string[found.end() :]
