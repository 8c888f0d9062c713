"""Plain values as people type them: text with stray spaces, `2.0` for 2, `x` for yes."""

import re
import unicodedata
from decimal import Decimal

from talekeeper.engine.names import fold
from talekeeper.library.notation import read_tags

# Joiners and direction marks stay: emoji and several scripts need them.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u200b\u2060\ufeff\ufffe\uffff\ud800-\udfff]"
)
_YES = {
    "yes",
    "y",
    "true",
    "x",
    "1",
    "on",
    "✓",
    "✔",
    "✅",
    "☑",
    "ja",
    "oui",
    "si",
    "wahr",
    "vrai",
    "verdadero",
}
_NO = {"no", "n", "false", "0", "off", "☐", "nein", "non", "falsch", "faux", "falso"}


def clean(text: str) -> str:
    """One spelling of white space and accents, so that equal texts compare equal."""
    lines = unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).splitlines()
    return "\n".join(" ".join(line.split()) for line in lines).strip()


def one_line(text: str) -> str:
    return " ".join(clean(text).split())


def as_text(value: object) -> object:
    """A number where text belongs is text: a card may be called 1984."""
    if isinstance(value, int | float) and not isinstance(value, bool):
        return str(value).removesuffix(".0")
    return clean(value) if isinstance(value, str) else value


def without_exponent(text: str) -> str:
    """A spreadsheet may write 12 as `1.20E+01`. Anything but a whole number is left as it is."""
    if re.fullmatch(r"\d(?:[.,]\d{1,16})?[eE][+-]?0?\d", text.strip()):
        number = Decimal(text.replace(",", "."))
        return str(int(number)) if number == int(number) else text
    return text


def as_number(value: object) -> object:
    """`2`, `2.0`, `2,0`, `x2`. Not `2.000`, which is two thousand in much of the world."""
    if not isinstance(value, str):
        return value
    if found := re.fullmatch(
        r"[x×+']? ?(-?\d{1,18})(?:[.,]00?)? ?(?:[x×]|wealth|cop(?:y|ies))?", fold(value)
    ):
        return int(found[1])
    raise ValueError(f"“{value[:40]}” is not a whole number. Write one in digits, such as 2.")


def as_flag(value: object) -> object:
    word = fold(str(value)).removesuffix(".0").removesuffix(",0").removesuffix("\ufe0f")
    if word in _YES or word in _NO:
        return word in _YES
    raise ValueError(f"“{str(value)[:40]}” is neither yes nor no. Write one of those.")


def as_joint(value: object) -> object:
    """A number of Characters. A plain yes is two."""
    word = fold(str(value))
    return (
        as_number(value)
        if (word.isdecimal() and word != "0") or word not in _YES | _NO
        else 1 + (word in _YES)
    )


def is_blank(value: object) -> bool:
    return value is None or value in ([], {}) or (isinstance(value, str) and not value.strip())


def is_no(text: str) -> bool:
    return fold(text) in _NO


def as_numbers(value: object) -> object:
    """`3`, or `3, 4, 5` by party size."""
    if isinstance(value, str):
        return re.findall(r"[^\s,;/|\[\]]+(?:,00?\b)?", value)
    return [value] if isinstance(value, int | float) else value


def as_lines(value: object) -> object:
    return [line for line in clean(value).split("\n") if line] if isinstance(value, str) else value


def as_names(value: object) -> object:
    """A line each, or else with commas between."""
    if isinstance(value, str) and "\n" not in value.strip():
        return as_lines(re.sub(r"[,;|]", "\n", value))
    return as_lines(value)


def as_tags(value: object) -> tuple[str, ...]:
    parts = [as_text(part) for part in (value if isinstance(value, list | tuple) else [value])]
    if not all(isinstance(part, str) for part in parts):
        raise ValueError("Tags are words with commas between, such as Outlaw, Town.")
    return read_tags(map(str, parts))
