"""From bytes to text, in whatever encoding they were saved."""

import codecs
import re

from charset_normalizer import from_bytes

from talekeeper.library.raw_deck import RawDeck
from talekeeper.library.reader.file_limits import refuse

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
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
_WESTERN = "àáâãäåæçèéêëìíîïñòóôõöøœùúûüß"
# Statistical detection fails on a few accents in English text, so Latin encodings are told apart by
# whether the letters that they give belong to the languages that use them. The likeliest comes first.
_LATIN = {
    "cp1252": _WESTERN,
    "mac_roman": _WESTERN,
    "cp850": _WESTERN,
    "cp1250": "áäąăâćčçďéěęíîĺľłńňóôöőřśšşťţúůüűýźżžß",
    "cp1254": "âçğıİîöşûü",
}
_PUNCTUATION = "\xa0‘’“”„«»–—…•·×°£€¿¡©®™½"
_OTHER_SCRIPTS = ["cp1251", "koi8_r", "cp1253", "cp1255", "cp1256", "cp932", "gb18030", "big5", "cp949"]
_SAMPLE = 100_000


def decode(data: bytes, draft: RawDeck) -> str:
    """With `\\n` for every kind of line end."""
    for mark, what in _OTHER_FILES.items():
        if data.startswith(mark):
            refuse(f"This is {what}. {_SAVE_AS}")
    text = _unicode(data)
    if text is None:
        text = _legacy(data.removeprefix(codecs.BOM_UTF8), draft)
    text = re.sub(r"\r*+\n|\r++", "\n", text.lstrip("\ufeff").rstrip("\x00\x1a"))
    text, controls = re.subn(r"[\x00-\x08\x0e-\x1a]|\x1b\[[\d;]{0,20}m", "", text)
    if controls > len(text) / 30:  # A stray one comes from pasting or padding.
        refuse(f"This is not text or a spreadsheet. {_SAVE_AS}")
    if re.match(r"(?i)\s*+<(?:!doctype|html|\?xml)", text):
        refuse(f"This is a web page or XML. {_SAVE_AS}")
    if found := re.search("\ufffd|Ã[\xa1-\xbf]|â€", text):
        line = text.count("\n", 0, found.start()) + 1
        draft.warn(f"Line {line}", f"“{found[0]}” looks like a letter garbled by an earlier save. Retype it.")
    return text


def _unicode(data: bytes) -> str | None:
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    start = data[:400]
    if encoding is None and start.count(0) > len(start) // 4:
        encoding = "utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        if encoding:
            refuse(f"This is not text, or it is cut short. {_SAVE_AS}")
        return None


def _legacy(data: bytes, draft: RawDeck) -> str:
    sample = b"\n".join(line for line in data.splitlines() if not line.isascii())[:_SAMPLE]
    doubts = {name: _doubts(sample.decode(name, "replace"), letters) for name, letters in _LATIN.items()}
    encoding = min(doubts, key=doubts.__getitem__)
    in_runs = sum(map(len, re.findall(rb"[\x80-\xff]{3,}", sample)))
    mixed = any(_unicode(line) for line in sample.split(b"\n"))
    if in_runs > sum(byte > 127 for byte in sample) / 2:
        guess = from_bytes(data, cp_isolation=_OTHER_SCRIPTS).best()
        if guess and not mixed:
            _warn_of_guess(guess.encoding, draft)
            return str(guess)
    if mixed or encoding != "cp1252" or doubts[encoding]:
        _warn_of_guess(encoding := "cp1252" if mixed else encoding, draft)
    # Line by line, for a file that was added to by a second editor.
    return "".join(_unicode(line) or line.decode(encoding, "replace") for line in data.splitlines(True))


def _doubts(text: str, letters: str) -> int:
    expected = set(letters + letters.upper() + _PUNCTUATION)
    strange = sum(not char.isascii() and char not in expected for char in text)
    misplaced = re.findall(r"[a-z][À-ÞŒŠŽ]|[a-z][‘“„–•…¿¡£°©®½™][a-z]", text)
    return 2 * strange + len(misplaced)


def _warn_of_guess(encoding: str, draft: RawDeck) -> None:
    draft.warn(
        "The file", f"It is not UTF-8, and was read as {encoding}. If letters look wrong, save it as UTF-8."
    )
