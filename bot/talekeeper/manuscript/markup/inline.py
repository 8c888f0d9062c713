"""Lines of styled text, from a player's Markdown or from words that are not Markdown."""

import re
from unicodedata import bidirectional

from talekeeper.manuscript.markup.dialect import Span, Style

Line = list[Span]

_ISOLATED = re.compile("\u2068([^\u2068\u2069]*+)\u2069")


def isolated(name: str) -> str:
    """A name to put in a sentence, so that a right-to-left one does not turn the sentence round."""
    return f"\u2068{name}\u2069" if any(bidirectional(one) in ("R", "AL") for one in name) else name


def as_typed(text: str) -> list[Span]:
    """Text that is not Markdown: a card's, or a sentence with names in it."""
    pieces = enumerate(_ISOLATED.split(text))
    return [Span(piece, Style.NAME if at % 2 else 0) for at, piece in pieces if piece]


def split_lines(spans: list[Span]) -> list[Line]:
    lines: list[Line] = [[]]
    for span in spans:
        for at, piece in enumerate(span.text.split("\n")):
            if at:
                lines.append([])
            if piece:
                lines[-1].append(Span(piece, span.styles, span.link))
    return lines
