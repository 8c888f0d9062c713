"""A paragraph of a card or of the booklet, and how a deck's roles read on paper."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from talekeeper.engine.figures.roles import CHARACTER
from talekeeper.engine.figures.templates import Named, capitalised, fill

Style = Literal["challenge", "scene", "rule", "outcome", "question", "option", "pointer"]

_MARK = "\x1f"  # On each side of a role, for the template to set it apart. No deck's text can hold it.
_HERO = "Hero"  # Stands for `{name}`, the Character who acts.
_APOSTROPHE = re.compile(rf"(?<=[A-Za-z{_MARK}])'(?=[A-Za-z])|(?<=s)'(?= [a-z])")
_AMOUNT = re.compile(r"(\d) (?=Wealth|Resolve|Wound|Setback|Threshold|round|use)")  # Stays on one line.
_QUOTED_NAME = re.compile(r'\b(Shuffle in|[Gg]ains?) "([^"]*)"')


@dataclass(frozen=True, slots=True)
class PrintedLine:
    style: Style
    text: str
    label: str = ""

    @property
    def plain(self) -> str:
        """For alt text."""
        return ": ".join(filter(None, [self.label, self.text.replace(_MARK, "")]))


def role(key: str) -> str:
    return _MARK + capitalised(key).replace(" ", "\xa0") + _MARK


def cast(lines: Iterable[PrintedLine], roles: tuple[str, ...] | None) -> list[PrintedLine]:
    """Those that say something, with each role as a name to fill in at the table, and "they" for all."""

    def who_is(key: str) -> Named | None:
        if key == CHARACTER:
            return Named(role(_HERO))
        return Named(role(key)) if key in (roles or ()) else None

    def printed(line: PrintedLine) -> PrintedLine:
        text = line.text.replace("{name}", role(_HERO)) if roles is None else fill(line.text, who_is)
        if line.style == "rule":
            text = _QUOTED_NAME.sub(r"\1 “\2”", text).replace(" have -", " have −")
            text = _AMOUNT.sub("\\1\xa0", text)
        return replace(line, text=curled(text), label=curled(line.label))

    return [printed(line) for line in lines if line.text or line.style == "option"]


def curled(text: str) -> str:
    return _APOSTROPHE.sub("’", text)
