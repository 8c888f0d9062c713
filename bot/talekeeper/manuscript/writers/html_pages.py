"""The book as markup: one HTML file, and the templates that the EPUB shares with it."""

from functools import cache
from typing import assert_never

from jinja2 import Environment, PackageLoader, StrictUndefined

from talekeeper.manuscript.book import Book, Break, Narrated, Note, Piece, Written
from talekeeper.manuscript.markup.blocks import Paragraph, read_blocks
from talekeeper.manuscript.markup.inline import as_typed, split_lines
from talekeeper.manuscript.markup.unprintable import clean
from talekeeper.manuscript.markup.xhtml import write_block, write_line


def write_html(book: Book) -> bytes:
    return render("book.html", book=book)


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
    templates.filters["piece"] = lambda piece: safe(_piece(piece))
    # Escaped whole, so that no title can end the string, or the style sheet.
    templates.filters["css"] = lambda text: "".join(f"\\{ord(one):x} " for one in text)
    return templates


def _words(text: str) -> str:
    return "<br/>".join(map(write_line, split_lines(as_typed(clean(text).strip()))))


def _piece(piece: Piece) -> str:
    match piece:
        case Narrated(text, cue):
            lead = cue and f'<i class="cue">{_words(cue)}</i> '
            return f'<p dir="auto">{lead}{_words(text)}</p>'
        case Written(text, speaker):
            return _written(text, speaker)
        case Note(text):
            return f'<p class="note">{_words(text)}</p>'
        case Break():
            return "<hr/>"
    assert_never(piece)


def _written(text: str, speaker: str) -> str:
    blocks = read_blocks(text)
    if not speaker:
        return "\n".join(map(write_block, blocks))
    # In a <bdi>, the name has no say in which way the speech runs.
    lead = f'<bdi class="speaker">{_words(speaker)}</bdi> '
    first = blocks.pop(0) if blocks and isinstance(blocks[0], Paragraph) else Paragraph([])
    return f'<div class="speech">{write_block(first, lead)}{"".join(map(write_block, blocks))}</div>'
