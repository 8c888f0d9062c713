"""The built-in decks, the templates, the schema and the guide's examples."""

import json
import re
import tomllib
from importlib.resources import files
from pathlib import Path

import jsonschema
import pytest

from talekeeper.library.builtin import builtin_decks
from talekeeper.library.entries import SECTIONS, CardEntry
from talekeeper.library.exporter import json_schema, template_toml, template_xlsx, to_csv, to_toml
from talekeeper.library.notation import Vocabulary
from talekeeper.library.reader import fields_of, read_card, read_deck

DOCS = Path(__file__).parents[2] / "docs"
GUIDE = (DOCS / "decks.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("key", builtin_decks())
def test_a_built_in_deck_could_have_been_uploaded(key):
    data = files("talekeeper_decks").joinpath(f"{key}.toml").read_bytes()
    built = read_deck(data, "deck.toml")
    assert (built.deck, built.warnings) == (builtin_decks()[key], [])
    jsonschema.validate(tomllib.loads(data.decode()), json_schema())


@pytest.mark.parametrize("key", builtin_decks())
def test_a_built_in_deck_survives_exports_and_forms(key):
    deck = builtin_decks()[key]
    for export in (to_toml, to_csv):
        built = read_deck(export(deck), "export")
        assert (built.deck, built.warnings) == (deck, [])
    assert tuple(read_card(fields_of(card), deck) for card in deck.cards) == deck.cards


def test_the_templates_are_one_deck_without_warnings():
    built = read_deck(template_toml(), "starter.toml")
    assert built.warnings == []
    assert read_deck(template_xlsx(), "starter.xlsx") == built


def test_the_published_schema_is_current():
    published = json.loads((DOCS / "deck.schema.json").read_text(encoding="utf-8"))
    assert published == json_schema(), "Run: talekeeper deck schema > docs/deck.schema.json"


@pytest.mark.parametrize(
    ("language", "example"), re.findall(r"```(toml|csv|yaml|text)\n(.*?)```", GUIDE, re.S)
)
def test_the_guides_decks_read_without_warnings(language, example):
    assert read_deck(example.encode(), f"example.{language}").warnings == []


@pytest.mark.parametrize(
    ("field", "text"), re.findall(r"(?m)^\| (challenge|condition|effect|ongoing|action) \| `(.+?)` \|", GUIDE)
)
def test_the_guides_notation_is_canonical_and_refereed(field, text):
    entry = CardEntry.model_validate(
        {"name": "Example", "kind": "event", field: text}, context=Vocabulary(has_roles=True)
    )
    assert entry.written()[field] == text
    assert "Manual" not in repr(entry)


def test_the_guide_names_every_field():
    fields = {field for section in SECTIONS.values() for field in section.model.model_fields}
    assert {field for field in fields if f"`{field}`" not in GUIDE} == set()
