"""The book as CommonMark."""

from collections.abc import Iterator
from typing import assert_never

from talekeeper.manuscript.book import Book, Break, Introduction, Narrated, Note, Piece, Written
from talekeeper.manuscript.markup.blocks import Paragraph, read_blocks
from talekeeper.manuscript.markup.commonmark import write_block, write_line
from talekeeper.manuscript.markup.dialect import Span, Style
from talekeeper.manuscript.markup.unprintable import clean, one_line


def write_markdown(book: Book) -> bytes:
    return ("\n\n".join(filter(None, _blocks(book))) + "\n").encode()


def _blocks(book: Book) -> Iterator[str]:
    yield f"# {_line(book.full_title)}"
    yield _line(book.subtitle)
    yield _line(book.byline, Style.ITALIC)
    yield book.epigraph and f"> {_line(book.epigraph)}"
    if book.cast:
        yield "## The Cast"
    for role in book.cast:
        played = role.players and f", played by {_line(role.players)}"
        note = role.note and f"<small>{_line(role.note)}</small>"
        about = (_line(role.description), _line(role.fate, Style.ITALIC), note)
        yield " ".join(filter(None, (f"{_line(role.name, Style.BOLD)}{played}.", *about)))
    level = "###" if book.in_parts else "##"
    for chapter in book.chapters:
        if part := chapter.part:
            yield f"## {_line(part.heading)}"
            yield part.epigraph and f"> {_line(part.epigraph)}"
            yield _line(part.text, Style.ITALIC)
        if chapter.heading:
            yield f"{level} {_line(chapter.heading)}"
        elif not chapter.part:
            yield "---"
        for piece in chapter.pieces:
            yield from _piece(piece)
    yield _line(book.closing, Style.ITALIC)
    yield "## Credits"
    yield from map(_line, book.credits)


def _piece(piece: Piece) -> Iterator[str]:
    match piece:
        case Narrated(text, cue, because):
            lines = [[Span(line)] for line in clean(text).split("\n") if line.strip()]
            lead = _line(f"{cue} {because.words}" if because else cue, Style.ITALIC)
            yield write_block(Paragraph(lines), lead and f"{lead} ") if lines else lead
        case Introduction(name, standing, text):
            yield f"> {_line(name, Style.BOLD)}{standing and f', {_line(standing)}'}. {_line(text)}".rstrip()
        case Written(text, speaker, question):
            yield _line(question, Style.ITALIC)
            blocks = read_blocks(text)
            lead = speaker and f"{_line(f'{speaker}:', Style.BOLD)} "
            if blocks and isinstance(blocks[0], Paragraph):
                yield write_block(blocks.pop(0), lead)
            else:
                yield lead.rstrip()
            yield from map(write_block, blocks)
        case Note(text):
            yield f"<small>{_line(text)}</small>"
        case Break():
            yield "* * *"
        case _:
            assert_never(piece)


def _line(text: str, styles: int = 0) -> str:
    return write_line([Span(line, styles)]) if (line := one_line(text)) else ""
