"""Chooses a file's parser by what is in it. Its extension only settles a doubt."""

import re
from contextlib import suppress

from talekeeper.library.problems import DeckError
from talekeeper.library.raw_deck import RawDeck
from talekeeper.library.reader import forum
from talekeeper.library.reader.file_limits import refuse
from talekeeper.library.reader.formats import delimited, lists, markdown, other_formats, syntax
from talekeeper.library.reader.formats.documents import describe_deck, read_document
from talekeeper.library.reader.formats.grids import NO_HEADER, read_grids
from talekeeper.library.reader.formats.list_marks import without_list_tabs
from talekeeper.library.reader.formats.text_encoding import decode
from talekeeper.library.reader.formats.workbooks import sheets
from talekeeper.library.reader.tables import Grid, Table

_JSON = re.compile(r'\{(?![\w ]++\}|[|:]|\{[<\w])|\[\s*+(?:[{"“\]]|\[\s*+[\[{"\d])')
_TOML_KEY = r"""(?!sep=)["']?[\w.$-]++["']? *+="""
_TOML = re.compile(rf"{_TOML_KEY}|\[\[?+ *+[\w.-]++[^\[\]\n]*+\]\]?+ *+(?:#.*)?$", re.M)
_TOML_TABLE = re.compile(rf"^[ \t]*+\[\[(?:cards\]\]|[\w .-]++\]\].*\s*+(?:#.*\s*+)*+{_TOML_KEY})", re.M)
_YAML = re.compile(
    r"^ *+(?:(?:cards|prompts|goals|obstacles|events|opportunities|oracles): *+(?:$|[\[&#])"
    r"|- ++\{?(?:name|title|kind|type|text|result|range|min):)"
    r"|^name:.*\n(?:kind|type|text):|^ *+- ++(?:Name|Title):.*\n ++\w++:",
    re.M,
)
_FRONT_MATTER = re.compile(r"(?ms)\s*+(---|\+\+\+) *+\n([\w -]++[:=].*?)?^(?:\1|\.\.\.) *+\n")
_NEEDS_SYNTAX = {"toml", "json", "xlsx", "ods", "xls"}
_MARKDOWN_FILES = {"md", "markdown", "mdx"}


def read_file(data: bytes, extension: str, draft: RawDeck) -> list[Table]:
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return read_grids(sheets(data, draft), draft)
    text = _without_fence(decode(data, draft))
    if page := _below_front_matter(text, extension, draft):
        return _read_page(page, draft, styled=True)
    if (header := delimited.separator_by_header(text)) is None:
        text = without_list_tabs(text)
    headed = header is not None and header.score > 1
    on_top = header is not None and headed and header.at == 0
    tabled = markdown.has_table(text) and not (header and on_top and header.separator != "|")
    first = re.search(r"^[^\S\n]*+(?=[^\s#])(?!//|/\*|\*[ /\n](?=(?s:.{0,2000}?)\*/)|\*/)", text, re.M)
    start = text[first.end() :] if first else ""
    if not on_top:
        other_formats.refuse_by_opening(start)
    if _JSON.match(start):
        text = re.sub(r"(?m)^[ \t]*+//.*", "", text)
        return read_document(syntax.parse(syntax.parse_json, text), text, draft, html=True)
    if _is_toml(start, headed=headed):
        return _read_toml(text, extension, draft)
    if not on_top and _is_yaml(text, start, extension, tabled=tabled):
        return _read_yaml(text, draft)
    if tabled:
        return _read_page(text, draft, styled=True)
    if not headed:
        other_formats.refuse_by_content(text, extension)
    if separator := delimited.separator(text, header, saved_as_table=extension in ("csv", "tsv")):
        rows, errors = delimited.split_rows(text, separator)
        draft.errors += errors
        return read_grids([Grid(rows)], draft) if rows else []
    return _read_list(text, extension, draft)


def _is_toml(start: str, *, headed: bool) -> bool:
    """Obsidian's links have two brackets too."""
    if _TOML.match(start) and re.search(rf"(?m)^[ \t]*+{_TOML_KEY}", start):
        return True
    return not headed and bool(_TOML_TABLE.search(start))


def _is_yaml(text: str, start: str, extension: str, *, tabled: bool) -> bool:
    opens_with_key = bool(re.match(r"---|- |[\w ]++:(?:\s|$)", start))
    if _YAML.search(text):
        return opens_with_key or not (tabled or extension in _MARKDOWN_FILES)
    posted = forum.is_card(start.partition("\n")[0].lstrip("- "))
    return extension in ("yaml", "yml") and not posted and opens_with_key


def _read_toml(text: str, extension: str, draft: RawDeck) -> list[Table]:
    try:
        data = syntax.parse(syntax.parse_toml, text)
    except DeckError:
        if extension != "toml" and not _TOML_TABLE.search(text):
            other_formats.refuse_by_content(text, extension)  # Many languages start with `name =`.
        raise
    draft.equals = " = "
    return read_document(data, text, draft, html=False)


def _read_yaml(text: str, draft: RawDeck) -> list[Table]:
    tables = read_document(syntax.parse(syntax.parse_yaml, text), text, draft, html=True)
    for line in syntax.lines_cut_short(text):
        draft.warn(f"Line {line}", "What follows # was read as a comment. Put the text in quotes to keep it.")
    return tables


def _below_front_matter(text: str, extension: str, draft: RawDeck) -> str | None:
    """The page, with its line numbers as they were. None if it has no front matter, or is YAML throughout."""
    if not (found := _FRONT_MATTER.match(text)) or not (page := text[found.end() :]).strip():
        return None
    keyed = re.match(r"\s*+(?:#.*\s*+)*+(?:- ++)?[a-z_]++:(?:\s|$)", page)
    if keyed and (extension not in _MARKDOWN_FILES or _YAML.search(page)):
        return None
    if re.search(r"(?m)^(?:cards|prompts):", found[0]):
        return None
    with suppress(DeckError):  # A template's front matter is often not valid YAML, and holds no cards.
        parser = syntax.parse_yaml if found[1] == "---" else syntax.parse_toml
        describe_deck(syntax.parse(parser, found[2] or ""), draft)
    return "\n" * found[0].count("\n") + page


def _read_page(text: str, draft: RawDeck, *, styled: bool) -> list[Table]:
    blocks = markdown.parse(text, draft, styled=styled)
    tables, grids = lists.read_page(
        [one for one in blocks if not isinstance(one, Grid) or one.rows], "Line", draft
    )
    return read_grids(grids, draft, tables) + tables


def _read_list(text: str, extension: str, draft: RawDeck) -> list[Table]:
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    if extension in _NEEDS_SYNTAX and lines:
        if len(lines) == 1:
            refuse(
                f"It is named .{extension}, but is not written in that format. Name it .txt if it is a list."
            )
        draft.warn("The file", f"It is named .{extension}, but was read as a plain list.")
    if extension in ("csv", "tsv") and lines and 2 * sum(map(delimited.has_comma, lines)) > len(lines):
        draft.warn("The file", f"It was read as a list, with a card on each line. {NO_HEADER}")
    # A spreadsheet saves a list with quotes around some lines, and sometimes with empty columns after it.
    padded = next((mark for mark in ",;" if lines and all(line.endswith(mark) for line in lines)), None)
    if padded or (extension in ("csv", "tsv") and any(line.startswith('"') for line in lines)):
        rows, errors = delimited.split_rows(text, padded or delimited.NO_SEPARATOR)
        if rows and not errors and all(len(row.filled) == 1 for row in rows) and not lines[0].endswith("',"):
            return read_grids([Grid(rows)], draft)
    return _read_page(text, draft, styled=extension in _MARKDOWN_FILES)


def _without_fence(text: str) -> str:
    """Text that was copied from a chat keeps its code fence. Blanking it keeps the line numbers."""
    if text.lstrip().startswith("```"):
        return re.sub(r"(?m)^```\w*+ *+$", "", text)
    return text
