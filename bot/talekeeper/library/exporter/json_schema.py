"""The JSON Schema of a deck in TOML, JSON or YAML, for editors that complete and check as one types."""

from typing import Any

from talekeeper.library.entries import SECTIONS, DeckEntry


def json_schema() -> dict[str, Any]:
    schema = DeckEntry.model_json_schema()
    schema["properties"]["$schema"] = {"type": "string"}
    for key, section in SECTIONS.items():
        entry = section.model.model_json_schema()
        entry["title"] = section.noun
        for field in entry["properties"].values():
            if field.get("type") == "string" and not isinstance(field.get("default"), str):
                field.pop("default", None)  # What notation means when left out is not itself notation.
        schema["properties"][key] = {"type": "array", "maxItems": section.most, "items": entry}
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema, "title": "Talekeeper deck"}
