"""Runs a Typst template. All text goes in as JSON, which the template reads as data and never as markup."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any

import typst

_ROOT = Path(__file__).parents[1]  # A template imports the shared one as "/typesetting/text.typ".
_RUNS_KEPT = 10


def pdf(template: Path, data: object, *, archival: bool = False) -> bytes:
    """An `archival` one is PDF/A, which raises `typst.TypstError` for a character that no font has."""
    # Tags would add much to the file and to the time.
    return _compile(template, data, pdf_tags=False, pdf_standards=["a-2b"] if archival else [])


def png(template: Path, data: object, ppi: float) -> bytes:
    """The template must make one page."""
    return _compile(template, data, format="png", ppi=ppi)


def joined(pdfs: Sequence[bytes], *, two_sided: bool = False) -> bytes:
    """Typst's memory grows with its pages, so a long PDF is made in parts."""
    from pypdf import PdfWriter  # Only a worker needs it, and it would add 30 MB to the bot.

    whole = PdfWriter(clone_from=BytesIO(pdfs[0]))
    for part in pdfs[1:]:
        if two_sided and len(whole.pages) % 2:
            whole.add_blank_page()  # So that the part begins on the front of a sheet.
        whole.append(BytesIO(part))
    whole.write(file := BytesIO())
    return file.getvalue()


def as_json(data: object) -> str:
    """Dataclasses become dictionaries, and half of a surrogate pair a question mark."""
    return json.dumps(data, ensure_ascii=False, default=asdict).encode(errors="replace").decode()


def _compile(template: Path, data: object, **options: Any) -> bytes:
    made: bytes = typst.compile(
        template, root=_ROOT, font_paths=_fonts(), sys_inputs={"data": as_json(data)}, **options
    )
    # Typst keeps all that its last few runs worked out, which for a large deck comes to gigabytes.
    for _ in range(_RUNS_KEPT):
        typst.compile(b"", font_paths=_fonts(), format="svg")
    return made


@cache
def _fonts() -> typst.Fonts:
    """Those that come with Typst, and the machine's."""
    return typst.Fonts()
