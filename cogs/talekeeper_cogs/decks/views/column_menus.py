"""The menus that ask which of a file's columns is the name, the text and so on."""

from collections.abc import Sequence

from talekeeper.library.problems import Column
from talekeeper_cogs.core.addresses import address
from talekeeper_cogs.core.post import MAX_OPTIONS, Block, Divider, Item, Menu
from talekeeper_cogs.core.text import clip, lines, small

ASKED = {"name": "Name", "text": "Text", "tags": "Tags", "kind": "Kind", "challenge": "Challenge"}
_JOINED = ("text", "tags")  # These may take several columns.


def menus(columns: Sequence[Column], stamp: str) -> list[Block]:
    """Each option names its field, since a menu shows only the one that is chosen."""
    if not (columns := columns[:MAX_OPTIONS]):
        return []
    question = lines(
        "**Which column is which?**", small("Change any that is wrong, and the preview follows.")
    )
    fields = list(ASKED)[: None if len(columns) > 2 else 3]
    return [Divider(), question, *(_menu(columns, field, stamp) for field in fields)]


def _menu(columns: Sequence[Column], field: str, stamp: str) -> Menu:
    most = len(columns) if field in _JOINED else 1
    chosen = [one for one in columns if one.field == field][:most]
    items = [
        Item(clip(f"{ASKED[field]}: {one.heading}", 80), str(at), clip(one.sample, 80), one in chosen)
        for at, one in enumerate(columns)
    ]
    return Menu(
        f"{ASKED[field]}: no column", address(None, "deck-column", f"{stamp}:{field}"), items, 0, most
    )
