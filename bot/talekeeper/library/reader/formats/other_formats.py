"""Knows by sight the kinds of text that hold no deck as they stand, so that each is refused by its name."""

import re

from talekeeper.library.reader.file_limits import refuse

_PROGRAM = (
    "This is a program's source, and not a list of cards. Copy only its list into a plain text file, one "
    "card to a line, or save it as JSON."
)
_STATEMENT = re.compile(
    r"(?:export )?(?:const|let|var|local) \w++(?::[^=\n]++| ?)="
    r"|export (?:default|function|class|interface)\b"
    r"|module\.exports\b|import .*['\"].*['\"];?$|import [\w.]++(?:;| as \w++)$|from [\w.]++ import "
    r"|(?:def|function) \w++\(|class \w++.*[:{]$|(?:package|using) [\w.]++;|<\?php|['\"]use strict"
)
_CODE_LINE = re.compile(
    r"(?m)(?:[{\[(]|[)\]}\"'];|[}\]],|^\s*+[)\]}]++[;,]?)[ \t]*+$|^[\w.]++\(.*\)$|^def \w++\("
)
_PROGRAM_FILES = re.compile(r"m?jsx?|tsx?|py|rb|lua|php|java|cs|go|rs|c|cpp")
_PASTE = "Paste the table, as it is shown, into a spreadsheet, and upload that."
_MARKUP = {
    r"^[\w$]++ ?= ?\{import:|^\$output ?=": (
        "This is a Perchance generator. Save only the lists that you want as cards, as plain text."
    ),
    r"^;\w[^;\n]*+\n\d++,": "This is a Hex Describe generator. Save the list that you want as plain text.",
    r"<t[dh][ >].*</t[dh]>\s*+<t[dh][ >]": f"This is a table in HTML. {_PASTE}",
    r"^\{\|.*\n[|!]": f"This is a table in a wiki's markup. {_PASTE}",
    r"\[td\].*\[/td\]": f"This is a table in a forum's markup. {_PASTE}",
    r"^\.\. [\w-]++::|^\+[-=]++\+[-=+]*+\n\|": f"This is reStructuredText or a drawn table. {_PASTE}",
    r"^\|===": f"This is a table in AsciiDoc. {_PASTE}",
    r"^\\(?:begin|documentclass)\b": f"This is LaTeX. {_PASTE}",
}


def refuse_by_opening(start: str) -> None:
    """`start` is the text from its first line that is no comment."""
    if _STATEMENT.match(start[:500].partition("\n")[0]):
        refuse(_PROGRAM)


def refuse_by_content(text: str, extension: str) -> None:
    """For text that has not parsed as anything else."""
    lines = [line[:500] for line in text.split("\n") if line.strip()][:500]
    sample = "\n".join(lines)
    for pattern, message in _MARKUP.items():
        if re.search(pattern, sample, re.MULTILINE):
            refuse(message)
    code = sum(bool(_CODE_LINE.search(line) or _STATEMENT.match(line)) for line in lines)
    if code >= (1 if _PROGRAM_FILES.fullmatch(extension) else max(3, len(lines) / 4)):
        refuse(_PROGRAM)
