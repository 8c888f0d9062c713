"""The starter deck, as commented TOML and as a workbook."""

import io
import tomllib
from importlib.resources import files

from xlsxwriter import Workbook

from talekeeper.engine.figures.roles import STANDARD_ROLES
from talekeeper.engine.state import MAX_CHARACTERS
from talekeeper.library.builder import build_deck
from talekeeper.library.builtin import builtin_decks, included_decks
from talekeeper.library.entries import PLAIN_BRACES, SECTIONS, DeckEntry
from talekeeper.library.exporter.deck_export import SHARED_COLUMNS, columns_of, deck_rows
from talekeeper.library.fields import MAX_CARDS
from talekeeper.library.reader.kinds import CARD_KINDS

_FIRST = ("name", "kind", "text")
_FIRST_OF_CARDS = (*_FIRST, "challenge", "consequences", "reward", "effect", "copies")
_NAMED_ON = {"goal": "goals", "card": "cards", "wares": "equipment"}
_ADVICE_BOX = {"width": 760, "height": 170, "fill": {"color": "#FFF8DC"}}


def template_toml() -> bytes:
    return files(__package__).joinpath("starter.toml").read_bytes()


def template_xlsx() -> bytes:
    data = tomllib.loads(template_toml().decode())
    notes = tomllib.loads(files(__package__).joinpath("starter_notes.toml").read_text(encoding="utf-8"))
    deck = build_deck(data, included_decks(data["include"])).deck
    sections = deck_rows(deck)
    # An export leaves the usual Aspects unsaid, but here they show where one's own would go.
    sections = {"settings": [sections.pop("deck")[0] | {"aspects": ", ".join(deck.aspects)}], **sections}
    # A sheet of only names and texts would be read as a list of Prompts.
    sections["campaigns"] += sections.pop("parts")
    out = io.BytesIO()
    with Workbook(out, {"in_memory": True}) as workbook:
        bold = workbook.add_format({"bold": True, "bottom": 1})
        # As text, so that a spreadsheet turns nothing that is typed into a date or a formula.
        plain = workbook.add_format({"num_format": "@", "text_wrap": True, "valign": "top"})
        for key, rows in sections.items():
            sheet = workbook.add_worksheet(key.capitalize())
            sheet.freeze_panes(1, 1)
            for at, column in enumerate(columns_of(rows, _columns(key))):
                cells = [row.get(column, "") for row in rows]
                sheet.set_column(at, at, min(45, max(12, *map(len, cells)) + 2), plain)
                sheet.write_string(0, at, column.replace("_", " ").capitalize(), bold)
                if note := notes[key].get(column):
                    sheet.write_comment(0, at, note, {"x_scale": 2, "y_scale": 1.5})
                for number, cell in enumerate(cells, 1):
                    if cell:
                        sheet.write_string(number, at, cell, plain)
                if source := _drop_down(key, column):
                    # A list only suggests, since the reader takes more than any list could hold.
                    last = MAX_CARDS if key in SECTIONS else 1
                    sheet.data_validation(
                        1, at, last, at, {"validate": "list", "source": source, "show_error": False}
                    )
        # In a box and not in cells, where it would be read as part of the deck.
        workbook.worksheets()[0].insert_textbox("B4", notes["advice"], _ADVICE_BOX)
    return out.getvalue()


def _columns(key: str) -> tuple[str, ...]:
    model = SECTIONS[key].model if key in SECTIONS else DeckEntry
    fields = (SHARED_COLUMNS.get(field, field) for field in model.model_fields if field != PLAIN_BRACES)
    return (*(_FIRST_OF_CARDS if key == "cards" else _FIRST), *fields)


def _drop_down(key: str, column: str) -> list[str] | str | None:
    """The few values that a column takes, or the cells of another sheet that hold them."""
    if other := _NAMED_ON.get(column):
        return f"={other.capitalize()}!$A$2:$A${SECTIONS[other].most + 1}"
    field = SECTIONS[key].model.model_fields.get(column) if key in SECTIONS else None
    if field and field.annotation is bool:
        return ["yes", "no"]
    if column == "kind":
        kinds = {
            "cards": [kind.capitalize() for kind in CARD_KINDS],
            "goals": ["Random Goal", "Streamlined Goal"],
            "campaigns": ["Campaign", "Part"],
        }
        return kinds.get(key)
    return {
        "role": list(STANDARD_ROLES),
        "pronouns": ["he", "she", "they", "it"],
        "joint": [str(count) for count in range(2, MAX_CHARACTERS + 1)],
        "include": list(builtin_decks()),
    }.get(column)
