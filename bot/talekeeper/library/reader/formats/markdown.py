"""Parses a page of Markdown or plain text into its lines, headings and tables."""

import csv
import re
from collections.abc import Iterator
from itertools import islice, pairwise

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_block.table import escapedSplit
from markdown_it.token import Token

from talekeeper.library.raw_deck import RawDeck
from talekeeper.library.reader import die_ranges
from talekeeper.library.reader.file_limits import (
    MAX_COLUMNS,
    MAX_DEPTH,
    MAX_ROWS,
    MAX_VALUES,
    TOO_DEEP,
    TOO_MUCH,
    refuse,
)
from talekeeper.library.reader.tables import Grid, Line, Row

_BLOCKS = MarkdownIt("zero", {"maxNesting": 100})
_BLOCKS.enable(["table", "list", "heading", "lheading", "fence", "blockquote", "hr"])
_INLINE = MarkdownIt("zero").enable(["emphasis", "link", "image", "backticks", "escape", "strikethrough"])
_FENCED_TEXT = ("", "text", "txt", "md", "markdown")
_LONGEST_STYLED = 2000  # No card holds more, and styles can take quadratic time.

_COMMENT = re.compile(r"(?ms)^[ \t]*+(?:<!--(?:(?!<!--).)*?-->|%%(?:(?!%%).)*+%%|[-*1.]++ TOC\n\{:toc\})")
_NOT_WRITING = re.compile(
    r"(?:^| )\^[A-Za-z\d-]{4,}$|^`dice:[^`]*+`$|^\[![\w-]++\][+-]?"  # Obsidian's blocks, dice and callouts.
    r"|\{:[^{}]*+\}|\{\{<[^{}]*+\}\}|</?(?:details|summary)\b[^<>]*+>"  # A web site's layout.
    r"|^//.*|^\[[^\[\]]++\]: https?:\S++$|^(?:Page|Seite) \d++ (?:of|von|sur) \d++$"
)
# Nothing but tags, or a dice button with a label that is styled or a link.
_OBSIDIAN_LINE = re.compile(r"(?:#[^\W\d][\w/-]*+ ?)++|[*_\[](?! )[^`]*+`dice: \[\[[^`]*+`[^`]{0,10}")
_WIKI_LINK = re.compile(r"!\[\[[^\[\]]*+\]\]|\[\[(?:/\w++ |[^\[\]|]*+\|)?([^\[\]]*+)\]\]")
_TABBED_ROLL = re.compile(rf"^({die_ranges.ROLL})\t++(?=\S)")


def _within_limits(state: StateBlock, *_: object) -> bool:
    """A rule that matches nothing. At its own limit the parser would drop the rest without a word."""
    if state.level > 2 * MAX_DEPTH:
        refuse(TOO_DEEP)
    if state.level and len(state.tokens) > MAX_VALUES:
        refuse(TOO_MUCH)
    return False


_BLOCKS.block.ruler.before("table", "limits", _within_limits)


def has_table(text: str) -> bool:
    """Rows with bars that the parser does not take for a table are left to `delimited`."""
    barred = (pair for pair in pairwise(text.split("\n")) if all("|" in line for line in pair))
    tops = islice((f"{header}\n{rule}" for header, rule in barred if not rule.strip(" \t>|:-")), 20)
    tokens = (token for top in tops if len(top) <= 10 * _LONGEST_STYLED for token in _BLOCKS.parse(top))
    return any(token.type == "table_open" for token in tokens)


def parse(text: str, draft: RawDeck, *, styled: bool) -> list[Line | Grid]:
    """In a page that is not `styled`, stars and brackets are only text."""
    text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
    # The parser keeps state for every line, so each run of blank ones becomes one.
    pairs = enumerate(pairwise(["", *text.split("\n")]), 1)
    kept = {number: line for number, (above, line) in pairs if line.strip() or above.strip()}
    if sum(bool(line.strip()) for line in kept.values()) > MAX_ROWS or text.count("|") > MAX_VALUES:
        refuse(TOO_MUCH)
    page = _Page([*kept.values()], [*kept], styled, draft)
    # A file of nothing but hashtags is a list of them.
    return [*page.blocks()] or [Line(number, line) for number, line in kept.items() if line.startswith("#")]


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
        self.grid: Grid | None = None  # The last table, until a line of writing follows it.
        self.item = range(0)  # The lines of the list item that was opened last.
        self.done = -1  # An item's first line comes twice: with its mark, and then as its paragraph.

    def blocks(self) -> Iterator[Line | Grid]:
        for opening, token in pairwise([Token("", "", 0), *self._tokens()]):
            start, end = token.map or (0, 0)
            if token.type == "table_open":
                self.grid = Grid([], markdown=True)
                yield self.grid
                for at in (start, *range(start + 2, end)):
                    self._add_row(self.grid, at)
            elif token.type == "list_item_open":
                self.item = range(start, end)
                yield from self._line(start, self.source[start].lstrip("> \t"))
            elif token.type == "fence":
                self.draft.warn(f"Line {self.numbers[start]}", "This block of code was not read.")
            elif token.type == "inline" and opening.tag not in ("th", "td"):
                texts = token.content.split("\n")
                # A line of dashes is likelier a divider between cards than a heading's underline.
                heading = opening.type == "heading_open" and opening.markup != "-" and len(texts) == 1
                for at, text in enumerate(texts, start):
                    yield from self._line(at, text, int(opening.tag[1]) if heading else 0)

    def _tokens(self) -> list[Token]:
        """What is fenced as text or as Markdown is part of the page."""
        tokens = _BLOCKS.parse("\n".join(self.source))
        fences = [one for one in tokens if one.type == "fence" and one.info.strip() in _FENCED_TEXT]
        for fence in fences:
            start, end = fence.map or (0, 0)
            for at in (start, end - 1):
                self.source[at] = self.source[at].partition(fence.markup)[0]
        return _BLOCKS.parse("\n".join(self.source)) if fences else tokens

    def _line(self, at: int, text: str, level: int = 0) -> Iterator[Line]:
        """Nothing for a line that only serves the program that shows the page."""
        if at == self.done:
            return
        self.done = at
        text = _TABBED_ROLL.sub(r"\1: ", _NOT_WRITING.sub("", text.strip()))
        if self.grid and text.startswith("|"):
            self._add_row(self.grid, at)  # Its rows have blank lines between them.
        elif text and not (self.styled and _OBSIDIAN_LINE.fullmatch(text)):
            self.grid = None
            detail = at in self.item and self._indent(at) > self._indent(self.item.start)
            yield Line(
                self.numbers[at], plain(text) if self.styled else text, self._indent(at), level, detail
            )

    def _indent(self, at: int) -> int:
        written = self.source[at].expandtabs(4)
        return len(written) - len(written.lstrip())

    def _add_row(self, grid: Grid, at: int) -> None:
        """From its line, since the parser drops without a word the cells that have no heading."""
        line = _WIKI_LINK.sub(lambda link: link[1] or "", self.source[at].lstrip("> \t").rstrip())
        line = _NOT_WRITING.sub("", line).removeprefix("|")
        cells = escapedSplit(line)
        if grid.rows and any(cells[len(grid.rows[0].cells) :]) and len(line) <= _LONGEST_STYLED:
            cells = next(csv.reader([line], delimiter="|", skipinitialspace=True))  # A bar within quotes.
        if len(cells) > MAX_COLUMNS + 1:
            refuse(TOO_MUCH, f"Line {self.numbers[at]}")
        cells = [plain(cell.strip()) for cell in cells]
        if any(cells):
            grid.rows.append(Row(self.numbers[at], cells if cells[-1] else cells[:-1]))
