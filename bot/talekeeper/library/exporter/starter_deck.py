"""The starter deck, as commented TOML and as a workbook."""

import io
import tomllib
from importlib.resources import files

from xlsxwriter import Workbook

from talekeeper.library.builder import build_deck
from talekeeper.library.entries import PLAIN_BRACES, CardEntry
from talekeeper.library.exporter.deck_export import columns_of, deck_rows
from talekeeper.library.fields import MAX_CARDS
from talekeeper.library.reader.kinds import CARD_KINDS

_NOTES = {
    "text": "The scene, as the players will read it.",
    "challenge": "Rogue 5. A slash offers a choice: Fighter 8/Rogue 6. A plus counts both: Fighter+Mystic 9.",
    "reward": "For whoever wins the card: Gain 2 Wealth.",
    "consequences": "If an Obstacle still stands when the round ends: A Character loses Resolve.",
    "effect": "What an Event does as it is revealed: Every Character gains 1 Wealth.",
    "success": "A line of story. {name} stands for the Character.",
    "picture": "A web address that starts with https://.",
    "keystone": "yes, if winning this card counts towards the Goal.",
    "ongoing": "While an Ally, a Rival or a scheme is in play: Obstacles have +1 Threshold.",
    "joint": "How many Characters must succeed in one round.",
    "role": "villain, stranger, loved one, home, lair or prize. A card names it in braces: {villain}.",
    "pronouns": "he, she, they or it.",
    "card": "The card that offers this choice. A card has two or three, or none.",
    "epilogue": "A line for the story's ending.",
    "aside": "yes, for a follow-up: it comes only when something shuffles it in.",
    "uses": "How often an Ally helps.",
    "rounds": "How long an Ally or a scheme stays. A Goal's limit, or one for each party size: 12, 10.",
}
_FIRST = ("name", "kind", "text")
_CARD_COLUMNS: tuple[str, ...] = (*_FIRST, "challenge", "consequences", "reward", "effect", "copies")
_CARD_COLUMNS += tuple(key for key in CardEntry.model_fields if key != PLAIN_BRACES)


def template_toml() -> bytes:
    return files(__package__).joinpath("starter.toml").read_bytes()


def template_xlsx() -> bytes:
    sections = deck_rows(build_deck(tomllib.loads(template_toml().decode())).deck)
    sections["settings"] = sections.pop("deck")
    out = io.BytesIO()
    with Workbook(out, {"in_memory": True}) as workbook:
        bold = workbook.add_format({"bold": True, "bottom": 1})
        # As text, so that a spreadsheet turns nothing that is typed into a date or a formula.
        plain = workbook.add_format({"num_format": "@", "text_wrap": True, "valign": "top"})
        for key, rows in [section for section in sections.items() if section[1]]:
            sheet = workbook.add_worksheet(key.capitalize())
            sheet.freeze_panes(1, 1)
            for at, column in enumerate(columns_of(rows, _CARD_COLUMNS if key == "cards" else _FIRST)):
                cells = [row.get(column, "") for row in rows]
                sheet.set_column(at, at, min(45, max(12, *map(len, cells)) + 2), plain)
                sheet.write_string(0, at, column.capitalize(), bold)
                if column in _NOTES:
                    sheet.write_comment(0, at, _NOTES[column])
                for number, cell in enumerate(cells, 1):
                    if cell:
                        sheet.write_string(number, at, cell, plain)
            if key == "cards":
                kinds = [kind.capitalize() for kind in CARD_KINDS]
                sheet.data_validation(
                    1, 1, MAX_CARDS, 1, {"validate": "list", "source": kinds, "show_error": False}
                )
    return out.getvalue()
