"""Discord's Markdown: the one place that knows its marks, for the channel and the book alike.

A CommonMark parser will not do: there `__` is bold, emphasis stops at a blank line, and it fails
beside CJK punctuation. Marks are paired in one pass and the result is flat, so no input can nest deeply.
"""

import re
from dataclasses import dataclass
from enum import IntFlag
from itertools import groupby
from typing import NamedTuple

from talekeeper.manuscript.markup.links import safe_address

# Quotes and fences are found together, since whichever starts first holds the other.
_FENCE = r"```(?:[\w+#.-]{1,20}\n(?!```))?(?P<code>[\s\S]+?)```"
_QUOTE = r"^>>> (?P<rest>[\s\S]*)|(?P<quote>(?:^>(?: .*|$)\n?)++)"
QUOTE_OR_FENCE, FENCE = re.compile(f"{_QUOTE}|{_FENCE}", re.MULTILINE), re.compile(_FENCE)
LINE = re.compile(
    r"(?P<rule> *+(?:[-*_] *+){3,}+$)|(?P<heading>#{1,3} ++(?=\S))|(?P<small>-# ++(?=\S))"
    r"|(?P<item>(?P<indent> *+)(?:[-*]|(?P<number>[0-9]{1,8})\.) ++(?=\S))|(?P<plain>)"
)
_TOKEN = re.compile(
    r"(?P<shrug>¯\\_\(ツ\)_/¯)|\\(?P<escaped>[^\w\s]|_)|(?P<ticks>``?)"
    r"|\[(?P<label>[^\[\]\n]++)\]\(<?(?P<target>(?:[^\s()<>]|\([^\s()<>]*+\))++)>?(?: \"[^\"\n]*+\")?\)"
    r"|<(?P<quiet>https?://[^\s<>]++)>"
    r"|(?P<bare>https?://[^\s<>|*`\"“”\u3000-\u303f\uff00-\uff20]++)"
    r"|(?P<marks>\*++|_++|~~|\|\|)"
)
# Whatever could begin one of the above, or a mention.
_MARKUP = re.compile(r"[\\*_~|`\[\]<]|^\s*\d*[#>.+-]", re.MULTILINE)
_ADDRESS = re.compile(r"(https?://[\w./?#=&%+~:@,;!'-]*[^\W_]/?)", re.ASCII)
_MARK_IN_WORD = re.compile(r"\S*[\\*_~|`\[\]<]")


class Style(IntFlag):
    """In the order that they nest, outermost first."""

    SPOILER = 1
    UNDERLINE = 2
    STRIKE = 4
    BOLD = 8
    ITALIC = 16
    NAME = 32
    CODE = 64


class Span(NamedTuple):
    text: str
    styles: int = 0
    link: str = ""


_DOUBLED = {"*": Style.BOLD, "_": Style.UNDERLINE, "~": Style.STRIKE, "|": Style.SPOILER}


class Enclosure(NamedTuple):
    """A pair of marks, and where each begins."""

    start: int
    end: int
    opener: str
    closer: str


@dataclass(slots=True)
class _Mark:
    """Stays as typed unless it finds a partner."""

    text: str
    start: int
    end: int
    style: int = 0


def esc(text: str) -> str:
    """Markdown that shows the text as typed. A backslash would break a link, so addresses get none."""
    if "://" not in text:
        return _escaped(text)
    pieces = _ADDRESS.split(text)
    shown = [_escaped(pieces[0])]
    for address, after in zip(pieces[1::2], pieces[2::2], strict=True):
        # Brackets end the link before an escape. The letter keeps `after` from seeming to start a line.
        shown += [f"<{address}>" if _MARK_IN_WORD.match(after) else address, _escaped(f"a{after}")[1:]]
    return "".join(shown)


def _escaped(text: str) -> str:
    return _MARKUP.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", text)


def read_spans(text: str, link: str = "") -> list[Span]:
    return _styled(_tokens(text, link), link)


def enclosures(text: str) -> list[Enclosure]:
    """Outermost first."""
    found = [
        Enclosure(fence.start(), fence.end("code"), text[fence.start() : fence.start("code")], "```")
        for fence in FENCE.finditer(text)
    ]
    # Blanked, with every place kept: marks pair across a code block, and inside a link's label.
    text = FENCE.sub(lambda fence: "." * len(fence[0]), text).replace("](", "] ")
    opened: dict[str, _Mark] = {}
    for mark in _tokens(text):
        if isinstance(mark, _Mark) and mark.style:
            if opener := opened.pop(mark.text, None):
                found.append(Enclosure(opener.start, mark.start, mark.text, mark.text))
            else:
                opened[mark.text] = mark
    return sorted(found)


def line_marks(text: str, at: int) -> str:
    """The quote, heading or small print that is in force at that place."""
    if any(one["rest"] and one.start() < at for one in QUOTE_OR_FENCE.finditer(text)):
        return ">>> "
    start = text.rfind("\n", 0, at) + 1
    quote = "> " * text.startswith("> ", start, at)
    found = LINE.match(text, start + len(quote))
    sized = found and found.end() <= at and (found["heading"] or found["small"])
    return quote + (f"{sized.strip()} " if sized else "")


def without_spoilers(text: str, instead: str) -> str:
    for one in reversed(enclosures(text)):
        if one.opener == "||":
            text = text[: one.start] + instead + text[one.end + len(one.closer) :]
    return text


def _tokens(text: str, link: str = "") -> list[Span | _Mark]:
    tokens: list[Span | _Mark] = []
    waiting: dict[str, _Mark] = {}
    at = 0
    while found := _TOKEN.search(text, at):
        tokens.append(Span(text[at : found.start()], 0, link))
        at = found.end()
        if found["marks"]:
            tokens += _marks(text, found.start(), at, waiting)
        elif ticks := found["ticks"]:
            # A search that fails leaves no such ticks to search from, so this stays linear.
            if (end := text.find(ticks, at)) > at:
                tokens.append(_Mark(ticks, found.start(), at, int(Style.CODE)))
                tokens.append(Span(text[at:end], 0, link))
                tokens.append(_Mark(ticks, end, end + len(ticks), int(Style.CODE)))
                at = end + len(ticks)
            else:
                tokens.append(Span(ticks, 0, link))
        elif found["label"] and (address := safe_address(found["target"])):
            tokens += read_spans(found["label"], address)
        elif typed := found["quiet"] or (found["bare"] and _without_punctuation(found["bare"])):
            tokens.append(Span(typed, 0, link or safe_address(typed)))
            at -= len(found["bare"] or typed) - len(typed)
        else:
            tokens.append(Span(found["escaped"] or found[0], 0, link))
    tokens.append(Span(text[at:], 0, link))
    return tokens


def _without_punctuation(address: str) -> str:
    address = address.rstrip(".,:;!?'’]_~")
    return address if "(" in address else address.rstrip(".,:;!?)_~")


def _marks(text: str, start: int, end: int, waiting: dict[str, _Mark]) -> list[_Mark]:
    sign, count = text[start], end - start
    before, after = text[start - 1] if start else " ", text[end : end + 1] or " "
    if count > 4 or (count == 4 and sign * 2 not in waiting):
        return [_Mark(sign * count, start, end)]
    marks = []
    for _ in range(count // 2):
        marks.append(mark := _Mark(sign * 2, start, end))
        opener = waiting.pop(mark.text, None)
        if opener and opener.end < start:
            opener.style = mark.style = int(_DOUBLED[sign])
        else:
            waiting[mark.text] = mark
    if count % 2:
        marks.append(mark := _Mark(sign, start, end))
        if sign == "*":
            opens, closes = not after.isspace(), not before.isspace()
        else:  # Not inside snake_case. Only ASCII counts, so it works in scripts without spaces.
            opens, closes = (not (one.isascii() and one.isalnum()) for one in (before, after))
        if closes and sign in waiting:
            waiting.pop(sign).style = mark.style = int(Style.ITALIC)
        elif opens:
            waiting[sign] = mark
    return marks


def _styled(tokens: list[Span | _Mark], link: str) -> list[Span]:
    spans = []
    opened: dict[str, int] = {}
    styles = 0
    for token in tokens:
        if isinstance(token, Span):
            if token.text:
                spans.append(Span(token.text, int(token.styles) | styles, token.link))
        elif not token.style:
            spans.append(Span(token.text, styles, link))
        else:
            if not opened.pop(token.text, 0):
                opened[token.text] = token.style
            styles = sum(set(opened.values()))
    runs = groupby(spans, lambda span: (span.styles, span.link))
    return [Span("".join(span.text for span in run), *look) for look, run in runs]
