"""Parses a page of Markdown or plain text into its lines, headings and tables."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise

from markdown_it import MarkdownIt
from markdown_it.rules_block.table import escapedSplit
from markdown_it.token import Token

from talekeeper.library.raw_deck import RawDeck
from talekeeper.library.reader import rolls
from talekeeper.library.reader.file_limits import MAX_COLUMNS, MAX_ROWS, MAX_VALUES, TOO_MUCH, refuse
from talekeeper.library.reader.tables import Grid, Line, Row

# Items are left as lines for `list_marks`, since Word, a PDF and a forum mark them in ways of their own.
_BLOCKS = MarkdownIt("zero").enable(["table", "heading", "lheading", "fence", "blockquote", "hr"])
_INLINE = MarkdownIt("zero").enable(["emphasis", "link", "image", "backticks", "escape", "strikethrough"])
_LONGEST_STYLED = 2000  # No card holds more, and styles can take quadratic time.

_TABLE_TOP = re.compile(r"(?m)^(?=[^\n|]*+\|).*+\n(?=[^\n|]*+\|)[ \t>|:]*+-[ \t|:-]*+$")
_COMMENT = re.compile(r"(?ms)^[ \t]*+(?:<!--(?:(?!<!--).)*?-->|%%(?:(?!%%).)*+%%)")
# Obsidian's block names, dice buttons, lines of tags and callout types, and the comments of Perchance.
_NOT_WRITING = re.compile(r"(?:^| )\^[a-z\d-]{4,}$|^`dice:[^`]*+`$|^\[![\w-]++\][+-]?|^//.*")
_TAG_LINE = re.compile(r"(?:#[^\W\d][\w/-]*+ ?)++")
_WIKI_LINK = re.compile(r"!\[\[[^\[\]]*+\]\]|\[\[(?:/\w++ |[^\[\]|]*+\|)?([^\[\]]*+)\]\]")
_TABBED_ROLL = re.compile(rf"^({rolls.ROLL})\t++(?=\S)")


def has_table(text: str) -> bool:
    """Rows with bars that the parser does not take for a table are left to `delimited`."""
    tops = (top[0] for top in islice(_TABLE_TOP.finditer(text), 20) if len(top[0]) <= 10 * _LONGEST_STYLED)
    return any(token.type == "table_open" for top in tops for token in _BLOCKS.parse(top))


def parse(text: str, draft: RawDeck, *, styled: bool) -> list[Line | Grid]:
    """In a page that is not `styled`, stars and brackets are only text."""
    text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
    # The parser keeps state for every line, so each run of blank ones becomes one.
    pairs = enumerate(pairwise(["", *text.split("\n")]), 1)
    kept = {number: line for number, (above, line) in pairs if line.strip() or above.strip()}
    if sum(bool(line.strip()) for line in kept.values()) > MAX_ROWS or text.count("|") > MAX_VALUES:
        refuse(TOO_MUCH)
    page = _Page([*kept.values()], [*kept], styled, draft)
    return list(page.blocks(_BLOCKS.parse("\n".join(page.source))))


def plain(text: str) -> str:
    """Without emphasis, and with only the words of each link."""
    if len(text) > _LONGEST_STYLED or not re.search(r"[*_`~\\\[]", text):
        return text
    (inline,) = _INLINE.parseInline(_WIKI_LINK.sub(lambda link: link[1] or "", text))
    words = (one for one in inline.children or () if one.type != "image")
    return "".join(one.content.removeprefix("dice: " * (one.type == "code_inline")) for one in words).strip()


class _Page:
    def __init__(self, source: list[str], numbers: list[int], styled: bool, draft: RawDeck) -> None:
        self.source, self.numbers, self.styled, self.draft = source, numbers, styled, draft

    def blocks(self, tokens: list[Token]) -> Iterator[Line | Grid]:
        grid: Grid | None = None
        for opening, token in zip([tokens[0], *tokens] if tokens else [], tokens, strict=False):
            start, end = token.map or (0, 0)
            if token.type == "table_open":
                yield (grid := Grid([], markdown=True))
                for at in (start, *range(start + 2, end)):
                    self._add_row(grid, at)
            elif token.type == "fence" and token.info.strip() not in ("", "text", "txt", "md", "markdown"):
                self.draft.warn(f"Line {self.numbers[start]}", "This block of code was not read.")
            elif token.type == "fence" or (token.type == "inline" and opening.tag not in ("th", "td")):
                texts = token.content.split("\n")
                # A line of dashes is likelier a divider between cards than a heading's underline.
                heading = opening.type == "heading_open" and opening.markup != "-" and len(texts) == 1
                for at, text in enumerate(texts, start + (token.type == "fence")):
                    if grid and text.lstrip().startswith("|"):
                        self._add_row(grid, at)  # Its rows have blank lines between them.
                    elif text.strip() and (
                        line := self._line(at, text, int(opening.tag[1]) if heading else 0)
                    ):
                        grid = None
                        yield line

    def _line(self, at: int, text: str, level: int) -> Line | None:
        text = _TABBED_ROLL.sub(r"\1: ", _NOT_WRITING.sub("", text.strip()))
        if self.styled and _TAG_LINE.fullmatch(text):
            return None
        written = self.source[at].expandtabs(4)
        indent = len(written) - len(written.lstrip())
        return Line(self.numbers[at], plain(text) if self.styled else text, indent, level)

    def _add_row(self, grid: Grid, at: int) -> None:
        """From its line, since the parser drops without a word the cells that have no heading."""
        line = _WIKI_LINK.sub(lambda link: link[1] or "", self.source[at].lstrip("> \t").rstrip())
        cells = [plain(cell.strip()) for cell in escapedSplit(_NOT_WRITING.sub("", line).removeprefix("|"))]
        cells = cells if cells[-1] else cells[:-1]
        if len(cells) > MAX_COLUMNS:
            refuse(TOO_MUCH, f"Line {self.numbers[at]}")
        if any(cells):
            grid.rows.append(Row(self.numbers[at], cells))
