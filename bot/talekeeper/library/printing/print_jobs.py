"""The way in: a deck to files and pictures. Picklable both ways, for a worker process."""

import io
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import ceil, inf
from pathlib import Path
from typing import Literal, TypeVar

from PIL import Image

from talekeeper.engine.formats import DECK
from talekeeper.engine.names import fold
from talekeeper.engine.plot.cards import Deck
from talekeeper.engine.refusal import Refusal
from talekeeper.library.printing.booklet import booklet
from talekeeper.library.printing.faces import CardFace, card_faces
from talekeeper.library.printing.lines import curled
from talekeeper.library.printing.piles import Pile, piles
from talekeeper.typesetting.compiler import joined, pdf, png
from talekeeper.typesetting.fonts import font_notice

PrintFormat = Literal["pdf", "tts"]
Paper = Literal["a4", "letter"]
T = TypeVar("T")

EXTENSIONS: dict[PrintFormat, str] = {"pdf": "pdf", "tts": "zip"}

_TEMPLATES = Path(__file__).with_name("templates")
_TO_A_PAGE = 9
_PAGES_AT_ONCE = 8
_TTS_COLUMNS, _TTS_ROWS = 10, 7
_TTS_PPI = 162  # A card is then 405 by 567 whole pixels, and a full sheet just under 4,096.
_FULLNESS = 0.9  # Of the upload limit, since parts take a little more room together.
_PICTURE_PPI = 220
_PICTURED = 6  # Faces in one picture. More could not be read.
_MAX_ALT = 1024  # Discord's limit.


@dataclass(frozen=True, slots=True)
class Printed:
    files: list[bytes]
    cards: int
    notice: str  # Of fonts that are missing.


@dataclass(frozen=True, slots=True)
class Picture:
    png: bytes
    alt: str
    notice: str


def print_deck(deck: Deck | str, format: PrintFormat, paper: Paper, limit: int | None = None) -> Printed:
    """A deck that is mixed for play, or its stored form, in files of `limit` bytes or fewer."""
    deck = DECK.validate_json(deck) if isinstance(deck, str) else deck
    sorted_ = piles(deck)
    front: dict[str, object] = {
        "deck": curled(deck.name),
        "paper": paper,
        "booklet": booklet(deck, sorted_),
        "pages": [],
    }
    if format == "pdf":
        files = _pdfs(front, _pages(sorted_), limit)
    else:
        files = list(_zips(_tabletop_files(front, sorted_), limit))
    if limit is not None and any(len(file) > limit for file in files):
        raise Refusal(
            "too_large", "That is more than Discord takes here. `talekeeper deck print` has no limit."
        )
    return Printed(files, sum(len(pile.faces) for pile in sorted_), font_notice([front, sorted_]))


def picture(deck: Deck, columns: int = 3) -> Picture:
    """All of the deck's cards side by side, so give it only a few. A lone card shows what it runs on to."""
    each = [card_faces(card, deck) for card in deck.cards]
    faces = each[0][:_PICTURED] if len(each) == 1 else [faces[0] for faces in each]
    data = {"faces": faces, "columns": min(len(faces), columns)}
    alt = " ".join(_described(face, _MAX_ALT // len(faces) - 1) for face in faces)
    return Picture(png(_TEMPLATES / "picture.typ", data, _PICTURE_PPI), alt, font_notice(data))


def _described(face: CardFace, room: int) -> str:
    parts = [f"{face.label} card", face.title, *(line.plain for line in face.lines)]
    words = " ".join(" ".join(one.split()) + "." * one[-1].isalnum() for one in parts if one)
    return words if len(words) <= room else words[: room - 1] + "…"


def _pages(sorted_: list[Pile]) -> list[dict[str, object]]:
    cards = [(pile, face) for pile in sorted_ for face in pile.faces]
    return [
        {
            "caption": " · ".join([f"Sheet {number}", *dict.fromkeys(curled(pile.name) for pile, _ in page)]),
            "faces": [face for _, face in page],
            "backs": [pile.back for pile, _ in page],
        }
        for number, page in enumerate(_batches(cards, _TO_A_PAGE), 1)
    ]


def _pdfs(front: dict[str, object], pages: list[dict[str, object]], limit: int | None) -> list[bytes]:
    runs = (front | {"booklet": None, "pages": run} for run in _batches(pages, _PAGES_AT_ONCE))
    parts = [pdf(_TEMPLATES / "print_and_play.typ", data) for data in (front, *runs)]
    return [joined(some, two_sided=True) for some in _packed(parts, len, limit)]


def _tabletop_files(front: dict[str, object], sorted_: list[Pile]) -> Iterator[tuple[str, bytes]]:
    def sheet(faces: Sequence[CardFace], back: str, columns: int, rows: int) -> bytes:
        data = {"deck": front["deck"], "faces": faces, "back": back, "columns": columns, "rows": rows}
        return _in_few_colours(png(_TEMPLATES / "tabletop_sheet.typ", data, _TTS_PPI))

    yield "README.txt", (_TEMPLATES / "tabletop_readme.txt").read_bytes()
    yield "rules.pdf", pdf(_TEMPLATES / "print_and_play.typ", front)
    for back in dict.fromkeys(pile.back for pile in sorted_):
        yield f"back-{back}.png", sheet([], back, 1, 1)
    # The game takes a sheet's last place as the picture of a hidden card.
    sheets = [(one, run) for one in sorted_ for run in _batches(one.faces, _TTS_COLUMNS * _TTS_ROWS - 1)]
    for number, (pile, faces) in enumerate(sheets, 1):
        rows = max(2, ceil((len(faces) + 1) / _TTS_COLUMNS))
        columns = max(2, ceil((len(faces) + 1) / rows))
        name = "-".join(re.findall("[a-z0-9]+", fold(pile.name))) or "goal"
        file = f"{number:02}-{name}_{columns}x{rows}_{len(faces)}-cards_back-{pile.back}.png"
        yield file, sheet(faces, pile.back, columns, rows)


def _in_few_colours(sheet: bytes) -> bytes:
    """It looks the same at a third of the size, so that most decks fit in one upload or two."""
    few = Image.open(io.BytesIO(sheet)).convert("RGB").quantize(method=Image.Quantize.FASTOCTREE)
    few.save(file := io.BytesIO(), "png", compress_level=4)
    return file.getvalue()


def _zips(files: Iterable[tuple[str, bytes]], limit: int | None) -> Iterator[bytes]:
    """Each opens by itself. None is compressed, since the pictures already are."""
    for some in _packed(files, lambda file: len(file[1]), limit):
        with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
            for name, data in some:
                archive.writestr(name, data)
        yield buffer.getvalue()


def _packed(parts: Iterable[T], size: Callable[[T], int], limit: int | None) -> list[list[T]]:
    """As many in a row as will make a file within the limit."""
    files: list[list[T]] = []
    room = 0.0
    for part in parts:
        if size(part) > room:
            files.append([])
            room = inf if limit is None else limit * _FULLNESS
        files[-1].append(part)
        room -= size(part)
    return files


def _batches(items: Sequence[T], size: int) -> list[Sequence[T]]:
    return [items[at : at + size] for at in range(0, len(items), size)]
