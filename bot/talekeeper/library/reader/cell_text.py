"""What spreadsheets and web editors put around a cell's text, and how an export gets past that."""

import html
import re

from talekeeper.library.values import clean

# Only real tags: `<name of a rival>` is a blank for the players to fill.
_INLINE = "a|b|i|u|s|em|strong|span|font|small|big|sub|sup|code|mark|strike|del|ins|img|center|td|th"
_BLOCK = "p|div|br|hr|li|ul|ol|h[1-6]|blockquote|tr|table|tbody|section"
_TAG = re.compile(rf"</?(?:({_BLOCK})|{_INLINE})(?:\s++[\w-]++\s*+=[^<>]*+)?\s*+/?>", re.IGNORECASE)
# Spreadsheets put these before text that is copied into a web editor.
_UNSEEN = re.compile(r"<style[^<>]*+>(?:<!--)?[^<>]*+>?</style>|<!--[^<>]*+(?<=--)>", re.IGNORECASE)
_ENTITY = re.compile(r"&(?:\w{2,10}|#\d{1,7}|#x[\da-fA-F]{1,6});")
_BLANK = re.compile(r"[-–—]+|n/a", re.IGNORECASE)
_FORMULA = re.compile(r"'*+[=+\-@＝＋－＠]")


def without_html(text: str) -> str:
    text, tags = _TAG.subn(lambda tag: "\n" if tag[1] else "", _UNSEEN.sub("", text))
    text = clean(_ENTITY.sub(lambda entity: html.unescape(entity[0]), text))
    return re.sub(r"\n{3,}", "\n\n", text) if tags else text


def from_cell(cell: str) -> str:
    text = clean(cell.replace("_x000D_", ""))
    if _BLANK.fullmatch(text):
        return ""
    return without_html(text[1:] if text.startswith("'") and _FORMULA.match(text) else text)


def to_cell(text: str) -> str:
    """A cell that no spreadsheet takes for a formula, and from which `from_cell` gives the text back."""
    if from_cell(cell := _guarded(text)) == text:
        return cell
    return _guarded(re.sub(r"[&<_/–—]", lambda char: f"&#{ord(char[0])};", text))


def _guarded(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text
