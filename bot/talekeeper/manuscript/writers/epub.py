"""The book as EPUB 3."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from uuid import NAMESPACE_URL, uuid5

from talekeeper.manuscript.book import Book, BookChapter, PartPage, Piece, weight
from talekeeper.manuscript.volumes import ExportFile, zipped
from talekeeper.manuscript.writers.html_pages import links_to, render

_MAX_PAGE = 100_000  # E-readers lay out a whole file at once, and stall on a big one.


@dataclass(frozen=True, slots=True)
class _Page:
    name: str
    label: str  # In the table of contents. Empty where a long chapter runs on.
    chapter: BookChapter | None = None
    part: PartPage | None = None


def write_epub(book: Book) -> bytes:
    story = list(_story(book))
    cast = [_Page("cast", "The Cast")] if book.cast else []
    pages = [_Page("title", "Title Page"), *cast, *story, _Page("credits", "Credits")]
    package = render(
        "package.opf",
        book=book,
        pages=pages,
        # The same for a later export of the story, so that a library replaces its copy.
        identifier=uuid5(NAMESPACE_URL, f"talekeeper:{book.begun_at}:{book.full_title}"),
        modified=f"{datetime.fromtimestamp(book.changed_at, UTC):%Y-%m-%d}T00:00:00Z",
    )
    files = [
        ExportFile("mimetype", b"application/epub+zip"),
        ExportFile("META-INF/container.xml", render("container.xml")),
        ExportFile("book/package.opf", package),
        ExportFile("book/book.css", render("book.css")),
        ExportFile("book/nav.xhtml", render("nav.xhtml", book=book, pages=pages)),
    ]
    links: dict[str, str] = {}
    for page in story:
        links |= links_to(page.chapter.pieces if page.chapter else (), f"{page.name}.xhtml")
    for page in pages:
        text = render("page.xhtml", book=book, page=page, links=links, last=page is story[-1])
        files.append(ExportFile(f"book/{page.name}.xhtml", text))
    return zipped(files, stored="mimetype")


def _story(book: Book) -> Iterator[_Page]:
    for number, chapter in enumerate(book.chapters, 1):
        runs: list[list[Piece]] = [[]]
        size = 0
        for piece in chapter.pieces:
            if size > _MAX_PAGE:
                runs.append([])
                size = 0
            runs[-1].append(piece)
            size += weight(piece)
        if chapter.part:
            yield _Page(f"part-{number}", chapter.part.heading, part=chapter.part)
        label = chapter.heading or ("" if chapter.part else book.title)
        yield _Page(f"chapter-{number}", label, BookChapter(chapter.label, chapter.title, runs[0]))
        for at, run in enumerate(runs[1:], 2):
            yield _Page(f"chapter-{number}-{at}", "", BookChapter(pieces=run))
