"""Writes decks as files that read back the same, and the files that an author starts from."""

from talekeeper.library.exporter.deck_export import to_csv, to_json, to_toml
from talekeeper.library.exporter.json_schema import json_schema
from talekeeper.library.exporter.starter_deck import template_toml, template_xlsx

__all__ = ["json_schema", "template_toml", "template_xlsx", "to_csv", "to_json", "to_toml"]
