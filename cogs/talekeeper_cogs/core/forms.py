"""Forms, as plain data in and plain text out."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any
from zlib import crc32

import discord
from discord import ui

from talekeeper_cogs.core.post import MAX_OPTIONS, Item
from talekeeper_cogs.core.text import clip


@dataclass(frozen=True, slots=True)
class Field:
    name: str
    label: str
    most: int
    value: str = ""
    hint: str = ""
    example: str = ""
    required: bool = False
    long: bool = False


@dataclass(frozen=True, slots=True)
class FormMenu:
    """A menu in a form, which may be left empty. Its values come back a line each."""

    name: str
    label: str
    items: Sequence[Item]
    hint: str = ""
    example: str = ""
    most: int = 1


def form(title: str, address: str, *fields: Field | FormMenu, heading: str = "") -> ui.Modal:
    modal = ui.Modal(title=clip(title, 45), custom_id=address)
    if heading:
        modal.add_item(ui.TextDisplay(heading))
    for one in fields:
        box = _menu(one) if isinstance(one, FormMenu) else _box(one)
        modal.add_item(
            ui.Label(text=clip(one.label, 45), description=clip(one.hint, 100) or None, component=box)
        )
    modal.stop()  # It is routed by its address, like a button, so it can be sent after a restart.
    return modal


def stamped(modal: ui.Modal) -> ui.Modal:
    """Phones show what a form held when its address was first seen, so other contents get another."""
    stamp = crc32(json.dumps(modal.to_dict()).encode())
    modal.custom_id = modal.custom_id.replace(":", f".{stamp:x}:", 1)
    return modal


def _box(field: Field) -> ui.TextInput[ui.Modal]:
    return ui.TextInput(
        custom_id=field.name,
        style=discord.TextStyle.paragraph if field.long else discord.TextStyle.short,
        default=field.value or None,
        placeholder=clip(field.example, 100) or None,
        required=field.required,
        max_length=min(4000, max(field.most, len(field.value))),
    )


def _menu(pick: FormMenu) -> ui.Select[ui.Modal]:
    options = [
        discord.SelectOption(
            label=clip(one.label, 100),
            value=one.value,
            description=clip(one.note, 100) or None,
            default=one.selected,
        )
        for one in pick.items[:MAX_OPTIONS]
    ]
    return ui.Select(
        custom_id=pick.name,
        options=options,
        placeholder=clip(pick.example, 100) or None,
        required=False,
        min_values=0,
        max_values=min(pick.most, len(options)),
    )


def filled(components: Iterable[dict[str, Any]]) -> dict[str, str]:
    """What was typed, by field name, from a submitted form's components."""
    typed: dict[str, str] = {}
    for component in components:
        if "value" in component:
            typed[component["custom_id"]] = component["value"] or ""
        elif "values" in component:
            typed[component["custom_id"]] = "\n".join(component["values"] or ())
        typed |= filled(
            [component["component"]] if "component" in component else component.get("components", ())
        )
    return typed
