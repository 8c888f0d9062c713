"""Tells a file's format by what is in it. Its extension only settles a doubt."""

import re

from talekeeper.library.raw_deck import RawDeck
from talekeeper.library.reader import delimited, forum, syntax
from talekeeper.library.reader.documents import read_document
from talekeeper.library.reader.file_limits import refuse
from talekeeper.library.reader.lists import numbered_column, read_column, read_text, without_list_tabs
from talekeeper.library.reader.table_rows import NO_HEADER, Row, find_header, read_table
from talekeeper.library.reader.text_encoding import decode
from talekeeper.library.reader.workbooks import read_workbook

_JSON = re.compile(r'\{(?![\w ]++\})|\[\s*+(?:[{"“\]]|\[\s*+[\[{"\d])')
_TOML = re.compile(
    r"""(?!sep=)["']?[\w.$-]++["']? *+=|\[\[?+ *+[\w.-]++[^\[\]\n]*+\]\]?+ *+(?:#.*)?$""", re.M
)
_TOML_TABLE = re.compile(r"^[ \t]*+\[\[[\w .-]++\]\]", re.M)
_YAML = re.compile(
    r"^ *+(?:(?:cards|prompts|goals|obstacles|events|opportunities): *+(?:$|[\[&#])"
    r"|- ++\{?(?:name|title|kind|type|text):)"
    r"|^name:.*\n(?:kind|type|text):|^ *+- ++(?:Name|Title):.*\n ++\w++:",
    re.M,
)
_NEEDS_SYNTAX = {"toml", "json", "xlsx", "ods", "xls"}


def read_file(data: bytes, extension: str, draft: RawDeck) -> str:
    """Fills the draft, and returns a title that stood above the cards, if any."""
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return read_workbook(data, draft)
    text = _without_fence(decode(data, draft))
    if (table := delimited.separator_by_header(text)) is None:
        text = without_list_tabs(text)
    first = re.search(r"^[^\S\n]*+(?=[^\s#])(?!//|/\*)", text, re.M)
    start = text[first.end() :] if first else ""
    if _JSON.match(start):
        text = re.sub(r"(?m)^[ \t]*+//.*", "", text)
        read_document(syntax.parse(syntax.parse_json, text), text, draft, html=True)
    elif _is_toml(start, headed=table is not None and table[1] > 1):
        read_document(syntax.parse(syntax.parse_toml, text), text, draft, html=False)
    elif not (table and table[1] > 1 and table[2] == 0) and _is_yaml(text, start, extension):
        read_document(syntax.parse(syntax.parse_yaml, text), text, draft, html=True)
        for line in syntax.lines_cut_short(text):
            draft.warn(
                f"Line {line}", "What follows # was read as a comment. Put the text in quotes to keep it."
            )
    elif column := _numbered(text):
        return read_column(column, draft, "Row")
    elif table and (table[1] > 1 or extension in ("csv", "tsv") or delimited.looks_tabular(text)):
        rows, errors = delimited.split_rows(text, table[0])
        draft.errors += errors
        if header := find_header(rows):
            return read_table(rows, header[0], draft)
    elif delimited.looks_tabular(text):
        refuse(NO_HEADER)
    else:
        return _read_list(text, extension, draft)
    return ""


def _is_toml(start: str, *, headed: bool) -> bool:
    if _TOML.match(start):
        return "=" in start or start.startswith("[[")
    return not headed and bool(_TOML_TABLE.search(start))


def _is_yaml(text: str, start: str, extension: str) -> bool:
    if _YAML.search(text):
        return True
    posted = forum.is_card(start.partition("\n")[0].lstrip("- "))
    return extension in ("yaml", "yml") and not posted and bool(re.match(r"---|- |[\w ]++:(?:\s|$)", start))


def _numbered(text: str) -> list[Row]:
    """A list with its numbers in a column of their own. Only a likely file is split whole."""
    for separator in "\t,;":
        if numbered_column(delimited.first_rows(text, separator)):
            rows, errors = delimited.split_rows(text, separator)
            return [] if errors else numbered_column(rows)
    return []


def _read_list(text: str, extension: str, draft: RawDeck) -> str:
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    if extension in _NEEDS_SYNTAX and lines:
        if len(lines) == 1:
            refuse(
                f"It is named .{extension}, but is not written in that format. Name it .txt if it is a list."
            )
        draft.warn("The file", f"It is named .{extension}, but was read as a plain list.")
    # A spreadsheet saves a list with quotes around some lines, and sometimes with empty columns after it.
    padded = next((mark for mark in ",;" if lines and all(line.endswith(mark) for line in lines)), None)
    if padded or extension in ("csv", "tsv"):
        rows, errors = delimited.split_rows(text, padded or delimited.NO_SEPARATOR)
        if not errors and all(sum(map(bool, row.cells)) == 1 for row in rows):
            return read_column(rows, draft, "Row")
    return read_text(text, draft)


def _without_fence(text: str) -> str:
    """Text that was copied from a chat keeps its code fence. Blanking it keeps the line numbers."""
    if text.lstrip().startswith("```"):
        return re.sub(r"(?m)^```\w*+ *+$", "", text)
    return text
