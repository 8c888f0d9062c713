"""A keyboard's quotation marks, as a typesetter would set them."""

import re

from talekeeper.manuscript.markup.dialect import Span, Style
from talekeeper.manuscript.markup.inline import Line

_OPENS = r"(?<![^\s(\[—–“‘-])"
_CURLS = (
    (re.compile(rf'{_OPENS}"(?=[^\s.,;:!?)]|\.\.\.)(?!\Z)'), "“"),
    (re.compile(rf"{_OPENS}'(?!(?:[Tt]is|[Tt]was|em|til|cause|round|n|\d\ds)\b)(?=\w|\")"), "‘"),
    (re.compile(r'(?<=‘)"'), "“"),
    (re.compile('"'), "”"),
    (re.compile("'"), "’"),
)
# Hebrew spells with these marks, and other scripts have customs of their own.
_OTHER_SCRIPT = re.compile("[\u0370-\u1dff\u3040-\ud7ff]")
_LITERAL = int(Style.CODE)


def curled(line: Line) -> Line:
    text = "".join(span.text for span in line)
    if ('"' not in text and "'" not in text) or _OTHER_SCRIPT.search(text):
        return line
    for pattern, mark in _CURLS:  # One character for another, so each span keeps its place.
        text = pattern.sub(mark, text)
    spans, at = [], 0
    for span in line:
        end = at + len(span.text)
        literal = span.styles & _LITERAL or (span.link and "://" in span.text)
        spans.append(span if literal else Span(text[at:end], span.styles, span.link))
        at = end
    return spans
