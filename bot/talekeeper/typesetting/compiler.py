"""Runs a Typst template. All text goes in as JSON, which the template reads as data and never as markup."""

import json
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any

import typst

_ROOT = Path(__file__).parents[1]  # A template imports the shared one as "/typesetting/text.typ".


def pdf(template: Path, data: object, *, archival: bool = False) -> bytes:
    """An `archival` one is PDF/A, which raises `typst.TypstError` for a character that no font has."""
    # Tags would double the file and the time. The fixed date gives the same data the same bytes.
    return _compile(template, data, pdf_tags=False, timestamp=0, pdf_standards=["a-2b"] if archival else [])


def png(template: Path, data: object, ppi: float) -> bytes:
    """The template must make one page."""
    return _compile(template, data, format="png", ppi=ppi)


def as_json(data: object) -> str:
    """Dataclasses become dictionaries, and half of a surrogate pair a question mark."""
    return json.dumps(data, ensure_ascii=False, default=asdict).encode(errors="replace").decode()


def _compile(template: Path, data: object, **options: Any) -> bytes:
    made: bytes = typst.compile(
        template, root=_ROOT, font_paths=_fonts(), sys_inputs={"data": as_json(data)}, **options
    )
    return made


@cache
def _fonts() -> typst.Fonts:
    """Those that come with Typst, and the machine's."""
    return typst.Fonts()
