"""The `field: value` lines in a box of a form."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from talekeeper.library.problems import Problem
from talekeeper.library.reader.headings import field_for, key_of, misspelt
from talekeeper.library.reader.kinds import MARKS

CHOICE = "choice"

_INDENT = "  "
_ALONE = (*MARKS, "joint", "spread", "stay", "short")  # Fields whose name alone says yes.
_OF_A_CHOICE = ("text", "effect", "epilogue")

Pairs = list[tuple[str, str]]


@dataclass(slots=True)
class Box:
    fields: Pairs = field(default_factory=list)
    choices: list[Pairs] = field(default_factory=list)


def write_lines(fields: Mapping[str, str]) -> list[str]:
    return [f"{key}: {value}".replace("\n", f"\n{_INDENT}") for key, value in fields.items()]


def read_lines(text: str, box: str, section: str, errors: list[Problem]) -> Box:
    """An indented line continues the one before. So does any line of story that names no field.

    A `choice` line starts a choice, which takes the lines of its own fields that follow, indented or not.
    """
    found = Box()
    last: Pairs = []  # Where the line before went.
    indent = ""
    for number, line in enumerate(text.splitlines(), 1):
        plain = re.sub(r"(?i)^((?:free )?action ?\(|free action)", r"action: \1", line)
        key, colon, value = plain.partition(":")
        of_choice = bool(found.choices and colon) and _field(key, "choices") in _OF_A_CHOICE
        if of_choice and last is found.choices[-1] and len(last) == 1:
            indent = line[: len(line) - len(line.lstrip())]
        if last and (line.startswith(indent + _INDENT) or not line.strip()):
            _go_on(last, line)
        elif colon and key_of(key) == CHOICE and section == "cards":
            found.choices.append(last := [("name", value)])
        elif of_choice:
            (last := found.choices[-1]).append((key.strip(), value))
        elif _field(key, section) and (colon or key_of(key) in _ALONE):
            (last := found.fields).append((key.strip(), value if colon else "yes"))
        elif last and box == "story":
            _go_on(last, line)
        elif line.strip():
            message = f"“{line.strip()[:40]}” names no field. Write it like {_example(box, section)}"
            errors.append(Problem(f"{box.capitalize()}, line {number}", message))
    return found


def _go_on(pairs: Pairs, line: str) -> None:
    key, value = pairs[-1]
    pairs[-1] = key, f"{value}\n{line}"


def _field(key: str, section: str) -> str | None:
    meaning = field_for(key, section)
    return meaning[0] if meaning else misspelt(key_of(key), section)


def _example(box: str, section: str) -> str:
    if section == "figures":
        return "pronouns: she"
    if section == "goals":
        return "rounds: 12" if box == "rules" else "victory: The delta opens before you."
    return "challenge: Rogue 5" if box == "rules" else "success: {name} slips past."
