"""From bytes to text, in whatever encoding they were saved."""

import re

import chardet

from talekeeper.library.raw_deck import RawDeck
from talekeeper.library.reader.file_limits import MAX_BYTES, refuse

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# By the names that a preview gives them. Windows-1252 is by far the likeliest, so those that a short deck in
# it is often mistaken for are left out: Windows-1250, Mac Roman and the code pages of DOS.
_LEGACY = {
    "cp1252": "Windows-1252 (Western European)",
    "cp1251": "Windows-1251 (Cyrillic)",
    "cp1253": "Windows-1253 (Greek)",
    "cp1254": "Windows-1254 (Turkish)",
    "cp1255": "Windows-1255 (Hebrew)",
    "cp1256": "Windows-1256 (Arabic)",
    "cp874": "Windows-874 (Thai)",
    "cp932": "Shift JIS (Japanese)",
    "cp949": "Windows-949 (Korean)",
    "gb18030": "GB 18030 (Simplified Chinese)",
    "big5hkscs": "Big5 (Traditional Chinese)",
}
_OTHER_FILES = {
    b"%PDF-": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"{\\rtf": "a rich text document",
    b"\x1f\x8b": "a compressed archive",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
}
_SAVE_AS = "Save the cards as XLSX, ODS, CSV, TOML, JSON, YAML or plain text."
_NOT_TEXT = f"This is not text or a spreadsheet. {_SAVE_AS}"


def decode(data: bytes, draft: RawDeck) -> str:
    """With `\\n` for every kind of line end."""
    for mark, what in _OTHER_FILES.items():
        if data.startswith(mark):
            refuse(f"This is {what}. {_SAVE_AS}")
    encoding = chardet.detect(
        data, include_encodings=[*_UNICODE, *_LEGACY], max_bytes=MAX_BYTES, compat_names=False
    )["encoding"]
    if encoding is None:
        refuse(_NOT_TEXT)
    if (name := _LEGACY.get(encoding)) and not data.isascii():
        draft.warn("The file", f"It was read as {name}. If letters look wrong, save it as UTF-8.")
    text = data.decode(encoding, "replace")
    text = re.sub(r"\r*+\n|\r++", "\n", text.lstrip("\ufeff").rstrip("\x00\x1a"))
    text, controls = re.subn(r"[\x00-\x08\x0e-\x1a]|\x1b\[[\d;]{0,20}m", "", text)
    if controls > len(text) / 30:  # A stray one comes from pasting or padding.
        refuse(_NOT_TEXT)
    if re.match(r"(?i)\s*+<(?:!doctype|html|\?xml)", text):
        refuse(f"This is a web page or XML. {_SAVE_AS}")
    if found := re.search("\ufffd|Ã[\xa1-\xbf]|â€", text):
        line = text.count("\n", 0, found.start()) + 1
        draft.warn(f"Line {line}", f"“{found[0]}” looks like a letter garbled by an earlier save. Retype it.")
    return text
