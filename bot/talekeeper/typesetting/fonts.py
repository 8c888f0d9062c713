"""Finds the characters that no font here can print, and says which font to install."""

import re
import unicodedata
from pathlib import Path

import typst

from talekeeper.typesetting.compiler import as_json, pdf

_PROBE = Path(__file__).with_name("probe.typ")
_UNPRINTED = re.compile(r'the text `"(?:\\u\{(\w+)\}|(.))')
_EAST_ASIAN = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "BOPOMOFO", "IDEOGRAPHIC", "FULLWIDTH", "HALFWIDTH")
_EXAMPLES = 3
# By their packages in Debian and Ubuntu.
_FONTS = {
    "fonts-noto-cjk": "Noto Sans CJK",
    "fonts-noto-color-emoji": "Noto Color Emoji",
    "fonts-noto-core": "the Noto font for that script",
}


def font_notice(data: object) -> str:
    """Empty if all the text in a template's data can be printed."""
    by_package: dict[str, list[str]] = {}
    for character in missing_characters(as_json(data)):
        by_package.setdefault(_package_for(character), []).append(character)
    if not by_package:
        return ""
    examples = " ".join(one for characters in by_package.values() for one in characters[:_EXAMPLES])
    advice = " and ".join(f"{_FONTS[package]} ({package})" for package in by_package)
    return (
        f"No font here has some of the characters, such as {examples}, so they will not print properly. "
        f"Install {advice} on the machine that runs Talekeeper, and try again."
    )


def missing_characters(text: str) -> list[str]:
    """Typst draws a box without a word, except in a PDF/A. So it is asked for one with each character."""
    if characters := sorted(one for one in set(text) if not one.isascii()):
        try:
            pdf(_PROBE, characters, archival=True)
        except typst.TypstError as error:
            found = _UNPRINTED.findall(error.diagnostic)
            return sorted({plain or chr(int(code, 16)) for code, plain in found})
    return []


def _package_for(character: str) -> str:
    if unicodedata.name(character, "").startswith(_EAST_ASIAN) or "\u2e80" <= character <= "\u33ff":
        return "fonts-noto-cjk"
    return "fonts-noto-color-emoji" if "\U0001f000" <= character <= "\U0001faff" else "fonts-noto-core"
