"""Pydantic's validation errors, reworded for someone who is writing a deck."""

import re
from collections.abc import Iterable

from pydantic_core import ErrorDetails

from talekeeper.engine.names import closest, listed

_EXAMPLES = {
    "name": "Give it one.",
    "kind": "Say which kind it is.",
    "aspects": "Add a build, such as Superior Rogue, Decent Charmer.",
    "goal": "Name its Goal.",
    "card": "Name the card that offers it.",
    "role": "Give it one, such as villain, stranger or home.",
    "campaign": "Name its campaign.",
    "price": "Add its price in Wealth, or 0.",
    "ability": "Add what it does, such as Advantage on Rogue Challenges.",
}


def reworded(error: ErrorDetails, fields: Iterable[str]) -> str:
    key, value, bounds = str(error["loc"][0]), error["input"], error.get("ctx", {})
    shown = str(value)[:40]
    match error["type"]:
        case "value_error":
            return str(bounds["error"])
        case "missing" | "string_too_short" | "too_short":
            return f"This is missing. {_EXAMPLES.get(key, 'Fill it in.')}"
        case "extra_forbidden":
            close = closest(key, fields)
            return "There is no such field. " + (f"Did you mean {close}?" if close else "Remove it.")
        case "literal_error":
            choices = re.findall(r"'(\w+)'", bounds["expected"])
            close = closest(shown, choices)
            hint = f"Did you mean {close}?" if close else f"Choose from {listed(choices, 'or')}."
            return f"There is no {key} “{shown}”. {hint}"
        case "string_too_long":
            return f"This is {len(str(value)):,} characters long. Shorten it to {bounds['max_length']:,}."
        case "too_long":
            return f"This lists too many. Keep at most {bounds['max_length']}."
        case "greater_than_equal":
            return f"{shown} is too few. Use {bounds['ge']} or more."
        case "less_than_equal":
            return f"{shown} is too many. Use at most {bounds['le']}."
        case "int_type" | "int_from_float" | "int_parsing_size" | "finite_number":
            return f"“{shown}” is not a whole number. Write one in digits, such as 2."
        case "tuple_type":
            return "This must be a list, with commas between its parts."
        case _:
            return "This must be text. Put it in quotes."
