"""The book, typeset. Here it becomes plain data, and templates/book.typ sets that."""

from collections.abc import Iterable, Iterator
from io import BytesIO
from pathlib import Path
from typing import Any, assert_never

from talekeeper.manuscript.book import Book, Break, Introduction, Narrated, Note, Piece, Written
from talekeeper.manuscript.markup.blocks import (
    Block,
    Code,
    Heading,
    ItemList,
    Paragraph,
    Quote,
    Rule,
    read_blocks,
)
from talekeeper.manuscript.markup.dialect import Span, Style
from talekeeper.manuscript.markup.inline import Line, as_typed, split_lines
from talekeeper.manuscript.markup.quotes import curled
from talekeeper.manuscript.markup.unprintable import clean, one_line
from talekeeper.typesetting.compiler import as_json, joined, pdf
from talekeeper.typesetting.fonts import font_notice

Entry = dict[str, Any]  # Its `kind` is a key of `setters` in the template.

_TEMPLATE = Path(__file__).with_name("templates") / "book.typ"
_OPENINGS = ("part", "chapter")
_AT_ONCE = 150_000  # Characters of data, which make about 50 pages. A part ends at the next chapter.


def write_pdf(book: Book) -> bytes:
    from pypdf import PdfReader  # Only a worker needs it, and it would add 30 MB to the bot.

    title = one_line(book.full_title)
    about = {"title": title, "authors": list(map(one_line, book.authors)), "front": None}
    parts: list[bytes] = []
    contents: list[Entry] = []
    page = 1
    for entries in _in_parts(_entries(book)):
        parts.append(pdf(_TEMPLATE, about | {"entries": entries, "first_page": page}))
        # Each part and chapter has a bookmark, which is where its page number can be had.
        made = PdfReader(BytesIO(parts[-1]))
        openings = (one for one in entries if one["kind"] in _OPENINGS)
        for entry, mark in zip(openings, made.outline, strict=True):
            assert not isinstance(mark, list)
            contents.append(entry | {"page": page + (made.get_destination_page_number(mark) or 0)})
        page += len(made.pages)
    return joined([pdf(_TEMPLATE, about | {"front": _front(book, contents)}), *parts])


def pdf_notice(book: Book) -> str:
    """Of the fonts that it needs, and that are not installed."""
    return font_notice(clean(as_json(book)))


def _front(book: Book, contents: list[Entry]) -> Entry:
    return {
        "title": _words(book.title),
        "subtitles": [
            one_line(one) for one in (book.subtitle, book.volume and f"Volume {book.volume}") if one
        ],
        "byline": _words(book.byline),
        "epigraph": _words(book.epigraph),
        "cast": [
            {key: _words(getattr(one, key)) for key in ("name", "players", "description", "fate", "note")}
            for one in book.cast
        ],
        "contents": contents if len(contents) > 2 else [],
    }


def _entries(book: Book) -> Iterator[Entry]:
    for chapter in book.chapters:
        if part := chapter.part:
            words = {key: _words(getattr(part, key)) for key in ("label", "title", "epigraph", "text")}
            yield {"kind": "part", "heading": _plain(part.heading), **words}
        if chapter.heading:
            words = {"label": _words(chapter.label), "title": _words(chapter.title)}
            yield {"kind": "chapter", "heading": _plain(chapter.heading), **words}
        for piece in chapter.pieces:
            yield from _piece(piece)
    yield {"kind": "closing", "words": _words(book.closing), "credits": list(map(_words, book.credits))}


def _in_parts(entries: Iterable[Entry]) -> Iterator[list[Entry]]:
    """A chapter of several times the usual size is cut too, and its next part begins on a new page."""
    part: list[Entry] = []
    size = 0
    for entry in entries:
        if size > _AT_ONCE * (1 if entry["kind"] in _OPENINGS else 2):
            yield part
            part, size = [], 0
        part.append(entry)
        size += len(as_json(entry))
    yield part


def _piece(piece: Piece) -> Iterator[Entry]:
    match piece:
        case Narrated():
            leads = filter(None, [piece.cue, piece.because.words if piece.because else ""])
            lead = [span for words in leads for span in (*_words(words, Style.ITALIC), Span(" ", 0))]
            yield {"kind": "paragraph", "words": lead + _words(piece.text)}
        case Introduction(name, standing, text):
            yield {
                "kind": "figure",
                "name": _words(name),
                "words": _words(f"{standing and f', {standing}'}. {text}"),
            }
        case Written(text, speaker, question):
            if question:
                yield {"kind": "question", "words": _words(question)}
            blocks = list(map(_block, read_blocks(text)))
            yield from [{"kind": "speech", "name": _words(speaker), "blocks": blocks}] if speaker else blocks
        case Note(text):
            yield {"kind": "note", "words": _words(text)}
        case Break():
            yield {"kind": "rule"}
        case _:
            assert_never(piece)


def _block(block: Block) -> Entry:
    match block:
        case Paragraph(lines, small):
            return {"kind": "subtext" if small else "paragraph", "words": _spans(lines)}
        case Heading(level, line):
            return {"kind": "heading", "level": level, "words": _spans([line])}
        case ItemList(items):
            return {"kind": "list", "items": [(one.depth, one.number, _spans([one.line])) for one in items]}
        case Code(text):
            return {"kind": "code", "text": text}
        case Rule():
            return {"kind": "rule"}
        case Quote(blocks):
            return {"kind": "quote", "blocks": list(map(_block, blocks))}
    assert_never(block)


def _words(text: str, styles: int = 0) -> Line:
    """Text that is not Markdown."""
    spans = _spans(split_lines(as_typed(clean(text).strip())))
    return [span._replace(styles=span.styles | styles) for span in spans]


def _plain(text: str) -> str:
    return "".join(span.text for span in _words(one_line(text)))


def _spans(lines: list[Line]) -> Line:
    return [span for line in lines for span in (Span("\n", 0), *curled(line))][1:]
