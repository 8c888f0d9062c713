"""The way in: stories to files. Synchronous and picklable both ways, for a worker process."""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Literal

from talekeeper.manuscript.book import Book, weight
from talekeeper.manuscript.chronicle import read_chronicles
from talekeeper.manuscript.composer import compose
from talekeeper.manuscript.parts import book_title
from talekeeper.manuscript.source import StorySource
from talekeeper.manuscript.volumes import Edition, ExportFile, LimitTooSmall, fit, volume_of
from talekeeper.manuscript.writers.epub import write_epub
from talekeeper.manuscript.writers.html_pages import write_html
from talekeeper.manuscript.writers.json_export import archive_edition
from talekeeper.manuscript.writers.markdown import write_markdown
from talekeeper.manuscript.writers.pdf import pdf_notice, write_pdf

__all__ = ["ExportFile", "Format", "LimitTooSmall", "export"]

Format = Literal["html", "markdown", "epub", "json", "pdf"]

_WRITERS: dict[Format, tuple[Callable[[Book], bytes], str]] = {
    "html": (write_html, "html"),
    "markdown": (write_markdown, "md"),
    "epub": (write_epub, "epub"),
    "pdf": (write_pdf, "pdf"),
}
_MAX_STEM = 50  # Four bytes each still leaves room for the rest within a file system's 255.
_DEVICES = {"con", "prn", "aux", "nul", *(f"{port}{n}" for port in ("com", "lpt") for n in range(10))}


def export(
    parts: Sequence[StorySource],
    format: Format,
    *,
    mechanics: bool = False,
    every_scene: bool = False,
    limit: int | None = None,
) -> list[ExportFile]:
    """One book from these stories, in as many files as it takes for each to be `limit` bytes or fewer."""
    if not parts:
        raise ValueError("There is no story to export.")
    chronicles = read_chronicles(parts)
    if format == "json":
        edition = archive_edition(chronicles)
    else:
        write, extension = _WRITERS[format]
        book = compose(chronicles, mechanics=mechanics, every_scene=every_scene)
        weights = [weight(piece) for chapter in book.chapters for piece in chapter.pieces]
        edition = Edition(weights, lambda entries, volume: write(volume_of(book, entries, volume)), extension)
    *files, last = fit(edition, _stem(book_title(chronicles)), limit)
    return [*files, replace(last, notice=pdf_notice(book)) if format == "pdf" else last]


def _stem(title: str) -> str:
    """Letters and digits of any script, joined by hyphens."""
    title = unicodedata.normalize("NFKC", title).lower().replace("'", "").replace("’", "")
    words = "".join(one if unicodedata.category(one)[0] in "LMN" else " " for one in title).split()
    stem = "-".join(words)[:_MAX_STEM].strip("-")
    return f"{stem}-story" if stem in _DEVICES else stem or "story"
