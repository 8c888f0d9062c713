"""Forms, as plain data in and plain text out."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import discord
from discord import ui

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


def form(title: str, address: str, *fields: Field, heading: str = "") -> ui.Modal:
    modal = ui.Modal(title=clip(title, 45), custom_id=address)
    if heading:
        modal.add_item(ui.TextDisplay(heading))
    for one in fields:
        box: ui.TextInput[ui.Modal] = ui.TextInput(
            custom_id=one.name,
            style=discord.TextStyle.paragraph if one.long else discord.TextStyle.short,
            default=one.value or None,
            placeholder=clip(one.example, 100) or None,
            required=one.required,
            max_length=min(4000, max(one.most, len(one.value))),
        )
        modal.add_item(
            ui.Label(text=clip(one.label, 45), description=clip(one.hint, 100) or None, component=box)
        )
    modal.stop()  # It is routed by its address, like a button, so it can be sent after a restart.
    return modal


def filled(components: Iterable[dict[str, Any]]) -> dict[str, str]:
    """What was typed, by field name, from a submitted form's components."""
    typed: dict[str, str] = {}
    for component in components:
        if "value" in component:
            typed[component["custom_id"]] = component["value"] or ""
        typed |= filled(
            [component["component"]] if "component" in component else component.get("components", ())
        )
    return typed
