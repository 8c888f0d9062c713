"""Takes out what no book can hold: Discord's codes, and characters that XML forbids."""

import re
from datetime import UTC, datetime

_NEWLINE = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]")
_ILLEGAL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufdd0-\ufdef\ufffe\uffff]")
_CODE = re.compile(
    r"<(?:(?P<mention>@[!&]?|\#)\d++|a?(?P<emoji>:\w++:)\d++|(?P<command>/[-\w ]++):\d++"
    r"|t:(?P<time>-?\d{1,17})(?::(?P<style>[a-zA-Z]))?|id:(?P<place>[a-z-]++)(?::\d++)?)>"
)
_MENTIONS = {"@": "someone", "@!": "someone", "@&": "a group", "#": "a channel"}


def clean(text: str) -> str:
    return _CODE.sub(_in_words, _ILLEGAL.sub("", _NEWLINE.sub("\n", text)))


def one_line(text: str) -> str:
    return " ".join(clean(text).split())


def _in_words(code: re.Match[str]) -> str:
    if code["mention"]:
        return _MENTIONS[code["mention"]]
    if not code["time"]:
        return code["emoji"] or code["command"] or code["place"]
    try:
        moment = datetime.fromtimestamp(int(code["time"]), UTC)
    except (OverflowError, OSError, ValueError):
        return "some day"
    # The author put it in a sentence, which would break without it.
    return f"{moment:%H:%M} UTC" if code["style"] in ("t", "T") else f"{moment.day} {moment:%B} {moment.year}"
