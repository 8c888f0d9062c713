"""Components V2, in the JSON that Discord takes. discord.py's own classes cost several times as much."""

from typing import Any

from discord import ButtonStyle, ComponentType, Message

from talekeeper.gateway.discord_internals import RawLayout
from talekeeper_cogs.core.text import clip

Component = dict[str, Any]

_BOARD = 1000  # The id of a board's container. Discord numbers other components from 1.


class Container(RawLayout):
    """A whole message, as a view that discord.py can send."""

    def __init__(self, components: list[Component], colour: int, *, board: bool) -> None:
        container = {"type": ComponentType.container.value, "accent_color": colour, "components": components}
        super().__init__([container | {"id": _BOARD} if board else container])


def bare_rows(rows: list[Component]) -> RawLayout:
    """The buttons under a plain message."""
    return RawLayout(rows, v2=False)


def is_board(message: Message) -> bool:
    return any(getattr(top, "id", None) == _BOARD for top in message.components)


def text(content: str) -> Component:
    return {"type": ComponentType.text_display.value, "content": content}


def text_with_thumbnail(content: str, url: str) -> Component:
    thumbnail = {"type": ComponentType.thumbnail.value, "media": {"url": url}}
    return {"type": ComponentType.section.value, "components": [text(content)], "accessory": thumbnail}


def separator(*, visible: bool) -> Component:
    return {"type": ComponentType.separator.value, "divider": visible, "spacing": 1}


def file(name: str) -> Component:
    return {"type": ComponentType.file.value, "file": {"url": f"attachment://{name}"}}


def picture(name: str, description: str) -> Component:
    item = {"media": {"url": f"attachment://{name}"}, "description": description}
    return {"type": ComponentType.media_gallery.value, "items": [item]}


def row(components: list[Component]) -> Component:
    return {"type": ComponentType.action_row.value, "components": components}


def button(label: str, address: str, style: ButtonStyle) -> Component:
    kind = ComponentType.button.value
    return {"type": kind, "style": style.value, "label": clip(label, 80), "custom_id": address}


def select(address: str, placeholder: str, options: list[Component], least: int, most: int) -> Component:
    return {
        "type": ComponentType.select.value,
        "custom_id": address,
        "placeholder": clip(placeholder, 150),
        "options": options,
        "min_values": least,
        "max_values": min(most, len(options)),
    }


def option(label: str, value: str, description: str, *, selected: bool) -> Component:
    described = {"description": clip(description, 100)} if description else {}
    return {"label": clip(label, 100), "value": value, "default": selected, **described}
