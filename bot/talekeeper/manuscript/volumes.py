"""Makes a manuscript fit an upload: as it is, or else zipped, or else in volumes."""

import io
import zipfile
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, groupby

from talekeeper.manuscript.book import Book, BookChapter

_FULLNESS = 0.85  # Volumes are cut by an estimate, so leave room for it to be wrong.
_COMPRESSED = ("epub", "pdf")


class LimitTooSmall(ValueError):
    """Even a volume of one entry is over the limit."""


@dataclass(frozen=True, slots=True)
class ExportFile:
    name: str
    data: bytes
    notice: str = ""  # To show with it.


@dataclass(frozen=True, slots=True)
class Edition:
    """A manuscript in one format, as a row of entries that can be cut between any two."""

    weights: Sequence[int]
    write: Callable[[range, int | None], bytes]  # These entries, as this volume or as the whole.
    extension: str


def fit(edition: Edition, stem: str, limit: int | None) -> list[ExportFile]:
    def bind(entries: range, volume: int | None) -> ExportFile:
        name = f"{stem}-volume-{volume:02}" if volume else stem
        file = ExportFile(f"{name}.{edition.extension}", edition.write(entries, volume))
        if limit is None or len(file.data) <= limit or edition.extension in _COMPRESSED:
            return file
        return ExportFile(f"{file.name}.zip", zipped([file]))

    files: list[ExportFile] = []
    everything = range(len(edition.weights))
    waiting = [everything]
    while waiting:
        entries = waiting.pop()
        file = bind(entries, None if entries == everything else len(files) + 1)
        if limit is None or len(file.data) <= limit:
            files.append(file)
        elif len(entries) < 2 or limit < 1:
            raise LimitTooSmall(f"A volume takes at least {len(file.data)} bytes, and the limit is {limit}.")
        else:
            waiting += reversed(_cut(edition.weights, entries, limit * _FULLNESS / len(file.data)))
    return files


def zipped(files: Iterable[ExportFile], *, stored: str = "") -> bytes:
    """With fixed dates, so that the same story gives the same bytes. `stored` is left uncompressed."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for file in files:
            entry = zipfile.ZipInfo(file.name)
            entry.external_attr = 0o644 << 16
            method = zipfile.ZIP_STORED if file.name == stored else zipfile.ZIP_DEFLATED
            archive.writestr(entry, file.data, method)
    return buffer.getvalue()


def volume_of(book: Book, entries: range, volume: int | None) -> Book:
    """The book with only these of its pieces. The cast is in the first volume."""
    if volume is None:
        return book
    chapters: list[BookChapter] = []
    at, total = 0, sum(len(chapter.pieces) for chapter in book.chapters)
    for chapter in book.chapters:
        start, stop = entries.start - at, entries.stop - at
        at += len(chapter.pieces)
        pieces = chapter.pieces[max(0, start) : max(0, stop)]
        # A part with nothing told yet still has its page.
        if pieces or (not chapter.pieces and start <= 0 and (stop > 0 or entries.stop == total)):
            if start > 0:
                label = chapter.label and f"{chapter.label}, continued"
                chapter = replace(chapter, label=label, part=None)
            chapters.append(replace(chapter, pieces=pieces))
    return replace(
        book,
        volume=volume,
        chapters=chapters,
        cast=book.cast if volume == 1 else [],
        closing=book.closing if entries.stop == at else f"Continued in Volume {volume + 1}",
    )


def _cut(weights: Sequence[int], entries: range, share: float) -> list[range]:
    """At least two runs, each with about `share` of the weight or less."""
    totals = [0, *accumulate(weights[entries.start : entries.stop])]
    count = int(1 / share) + 1
    groups = groupby(entries, lambda at: totals[at - entries.start] * count // totals[-1])
    runs = [range(run[0], run[-1] + 1) for run in (list(group) for _, group in groups)]
    return runs if len(runs) > 1 else [entries[:-1], entries[-1:]]
