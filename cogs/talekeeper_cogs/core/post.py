"""A message as plain data, and its way into Components V2 within Discord's limits."""

import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any

import discord
from discord import ui

from talekeeper_cogs.core import components
from talekeeper_cogs.core.components import Component
from talekeeper_cogs.core.pictures import picture_address
from talekeeper_cogs.core.text import start_of, weight

MAX_TEXT = 4000
MAX_COMPONENTS = 40
MAX_OPTIONS = 25
_ROW = 5

# Colour only repeats what the words say.
PLAIN, GOOD, BAD, OPEN, GOLD, INK = 0x5865F2, 0x3BA55D, 0xD9534F, 0xE0A030, 0xD4AF37, 0xC9B896
PRIMARY, QUIET, DANGER = (
    discord.ButtonStyle.primary,
    discord.ButtonStyle.secondary,
    discord.ButtonStyle.danger,
)


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    address: str
    style: discord.ButtonStyle = QUIET


@dataclass(frozen=True, slots=True)
class Item:
    label: str
    value: str
    note: str = ""
    selected: bool = False


@dataclass(frozen=True, slots=True)
class Menu:
    placeholder: str
    address: str
    items: Sequence[Item]
    least: int = 1
    most: int = 1


@dataclass(frozen=True, slots=True)
class Pictured:
    text: str
    url: str


@dataclass(frozen=True, slots=True)
class Divider:
    """A dividing line."""


@dataclass(frozen=True, slots=True)
class Gap:
    """A little space."""


@dataclass(frozen=True, slots=True)
class Attached:
    """A file, shown as a picture if it has a description."""

    name: str
    data: bytes
    description: str = ""

    @property
    def upload_name(self) -> str:
        """In ASCII. Discord may rename any other file, and the message would then not find it."""
        unaccented = unicodedata.normalize("NFKD", self.name).encode("ascii", "ignore").decode()
        stem, _, extension = re.sub(r"[^\w.]+", "-", unaccented).rpartition(".")
        lost = not self.name.isascii() and not re.search("[A-Za-z]", stem)
        return f"{('talekeeper-' * lost + stem.strip('-')).strip('-')}.{extension}"


Row = tuple[Button, ...]
Block = str | Row | Menu | Pictured | Divider | Gap | Attached


@dataclass(slots=True)
class Post:
    blocks: list[Block] = field(default_factory=list)
    colour: int = PLAIN
    pinged: tuple[int, ...] = ()  # The only users whom a mention in it may notify.
    is_board: bool = False  # Or a lobby: it shows how the story stands, and so can go out of date.

    def add(self, *blocks: Block | None) -> "Post":
        """Leaves out whatever is empty, so that callers need not check."""
        self.blocks += [block for block in blocks if block and (not isinstance(block, Menu) or block.items)]
        return self

    def buttons(self, *buttons: Button | None) -> "Post":
        shown = [button for button in buttons if button]
        return self.add(*(tuple(shown[at : at + _ROW]) for at in range(0, len(shown), _ROW)))

    def fits(self) -> bool:
        return sum(map(_text, self.blocks)) <= MAX_TEXT and sum(map(_parts, self.blocks)) < MAX_COMPONENTS

    def pages(self) -> list["Post"]:
        """As few messages as will hold it, split between lines."""
        if self.fits():
            return [self]
        pages = [Post([], self.colour, self.pinged)]
        for block in chain.from_iterable(map(_pieces, self.blocks)):
            if not Post([*pages[-1].blocks, block]).fits():
                pages.append(Post([], self.colour))
            pages[-1].blocks.append(block)
        pages[-1].is_board = self.is_board
        return pages

    def without_pictures(self) -> "Post":
        return replace(self, blocks=[one.text if isinstance(one, Pictured) else one for one in self.blocks])

    def message(self) -> dict[str, Any]:
        """A ping goes in a plain message: in Components V2, a phone's notification of it has no text."""
        if not self.pinged:
            return {"view": self.view(), "allowed_mentions": self._pings()}
        content = "\n".join(one for one in self.blocks if isinstance(one, str))
        rows = components.bare_rows([_component(one) for one in self.blocks if isinstance(one, tuple)])
        return {"content": content, "view": rows, "allowed_mentions": self._pings()}

    def _pings(self) -> discord.AllowedMentions:
        users = [discord.Object(user) for user in self.pinged]
        return discord.AllowedMentions(everyone=False, roles=False, replied_user=False, users=users or False)

    def files(self) -> list[discord.File]:
        attached = (one for one in self.blocks if isinstance(one, Attached))
        return [discord.File(io.BytesIO(one.data), one.upload_name) for one in attached]

    def view(self) -> ui.LayoutView:
        return components.Container(list(map(_component, self.blocks)), self.colour, board=self.is_board)


def note(text: str, *buttons: Button | None, colour: int = PLAIN) -> Post:
    return Post(colour=colour).add(text).buttons(*buttons)


def first_fitting(posts: Iterable[Post]) -> Post:
    """Of ever terser versions, the first that is one message. The last should always be."""
    for post in posts:
        if post.fits():
            return post
    return post.pages()[-1]


def pictured(text: str, url: str | None) -> str | Pictured:
    return Pictured(text, address) if (address := picture_address(url)) else text


def _text(block: Block) -> int:
    return (
        weight(block) if isinstance(block, str) else weight(block.text) if isinstance(block, Pictured) else 0
    )


def _parts(block: Block) -> int:
    if isinstance(block, tuple):
        return 1 + len(block)
    return 3 if isinstance(block, Pictured) else 2 if isinstance(block, Menu) else 1


def _pieces(block: Block) -> Iterator[Block]:
    if not isinstance(block, str | Pictured) or _text(block) <= MAX_TEXT:
        yield block
        return
    piece = ""
    for line in (block if isinstance(block, str) else block.text).split("\n"):
        rest = f"{line}\n"
        if weight(piece + rest) > MAX_TEXT and piece.strip():
            yield piece
            piece = ""
        while weight(rest) > MAX_TEXT:
            yield (start := start_of(rest, MAX_TEXT - 1))
            rest = rest[len(start) :]
        piece += rest
    yield piece


def _component(block: Block) -> Component:
    match block:
        case str():
            return components.text(block)
        case Pictured(text, url):
            return components.text_with_thumbnail(text, url)
        case Divider() | Gap():
            return components.separator(visible=isinstance(block, Divider))
        case Attached(description=description, upload_name=name):
            return components.picture(name, description) if description else components.file(name)
        case Menu():
            options = [
                components.option(one.label, one.value, " ".join(one.note.split()), selected=one.selected)
                for one in block.items[:MAX_OPTIONS]
            ]
            menu = components.select(block.address, block.placeholder, options, block.least, block.most)
            return components.row([menu])
        case _:
            return components.row([components.button(one.label, one.address, one.style) for one in block])


_MOST_GAPS = 12  # Each is one of a message's 40 components.


def spaced(blocks: Iterable[Block]) -> list[Block]:
    shown = list(filter(None, blocks))
    return shown if len(shown) > _MOST_GAPS else [one for block in shown for one in (Gap(), block)][1:]
