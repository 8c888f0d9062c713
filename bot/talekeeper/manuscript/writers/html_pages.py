"""The book as markup: one HTML file, and the templates that the EPUB shares with it."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import assert_never

from jinja2 import Environment, PackageLoader, StrictUndefined

from talekeeper.manuscript.book import Book, Break, Introduction, Narrated, Note, Piece, Written
from talekeeper.manuscript.markup.blocks import Paragraph, read_blocks
from talekeeper.manuscript.markup.inline import as_typed, split_lines
from talekeeper.manuscript.markup.unprintable import clean
from talekeeper.manuscript.markup.xhtml import write_block, write_line


def write_html(book: Book) -> bytes:
    pieces = (piece for chapter in book.chapters for piece in chapter.pieces)
    return render("book.html", book=book, links=links_to(pieces))


def links_to(pieces: Iterable[Piece], page: str = "") -> dict[str, str]:
    """The address of each of these paragraphs that is linked to."""
    return {one.anchor: f"{page}#{one.anchor}" for one in pieces if isinstance(one, Narrated) and one.anchor}


def render(template: str, **values: object) -> bytes:
    return b"".join(chunk.encode() for chunk in _templates().get_template(template).generate(values))


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("talekeeper.manuscript.writers"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    safe = templates.filters["safe"]
    templates.filters["words"] = lambda text: safe(_words(text))
    templates.filters["piece"] = lambda piece, links: safe(_piece(piece, links))
    # Escaped whole, so that no title can end the string, or the style sheet.
    templates.filters["css"] = lambda text: "".join(f"\\{ord(one):x} " for one in text)
    return templates


def _words(text: str) -> str:
    return "<br/>".join(map(write_line, split_lines(as_typed(clean(text).strip()))))


def _piece(piece: Piece, links: Mapping[str, str]) -> str:
    match piece:
        case Narrated():
            return _narrated(piece, links)
        case Introduction(name, standing, text):
            who = f"<bdi>{_words(name)}</bdi>{standing and f', {_words(standing)}'}"
            return f'<p class="figure" dir="auto">{who}. {_words(text)}</p>'
        case Written(text, speaker, question):
            asked = question and f'<p class="question" dir="auto">{_words(question)}</p>\n'
            return asked + _written(text, speaker)
        case Note(text):
            return f'<p class="note">{_words(text)}</p>'
        case Break():
            return "<hr/>"
    assert_never(piece)


def _narrated(piece: Narrated, links: Mapping[str, str]) -> str:
    lead = piece.cue and f'<i class="cue">{_words(piece.cue)}</i> '
    if because := piece.because:
        words, link = _words(because.words), links.get(because.anchor)  # It may be in another volume.
        words = f'<a href="{link}">{words}</a>' if link else words
        lead += f'<i class="because">{words}</i> '
    anchor = piece.anchor and f' id="{piece.anchor}"'
    return f'<p dir="auto"{anchor}>{lead}{_words(piece.text)}</p>'


def _written(text: str, speaker: str) -> str:
    blocks = read_blocks(text)
    if not speaker:
        return "\n".join(map(write_block, blocks))
    # In a <bdi>, the name has no say in which way the speech runs.
    lead = f'<bdi class="speaker">{_words(speaker)}</bdi> '
    first = blocks.pop(0) if blocks and isinstance(blocks[0], Paragraph) else Paragraph([])
    return f'<div class="speech">{write_block(first, lead)}{"".join(map(write_block, blocks))}</div>'
