"""Reads text with a card on each line: a plain list of Prompts, or a forum post."""

import re

from talekeeper.library.entries import MAX_NAME
from talekeeper.library.raw_deck import RawDeck
from talekeeper.library.reader import forum
from talekeeper.library.reader.cell_text import from_cell
from talekeeper.library.reader.file_limits import MAX_ROWS, TOO_MUCH, refuse
from talekeeper.library.reader.headings import key_of
from talekeeper.library.reader.kinds import Kind
from talekeeper.library.reader.records import add_entry
from talekeeper.library.reader.table_rows import Row

_BULLETS = "•◦▪·●○■\uf0b7\uf0a7"  # The last two are Word's.
_MARKER = re.compile(
    rf"(?:[(#]?\d{{1,4}}(?:[.)](?!\d)|: | [-–—] )|\(?[a-z]\) "
    rf"|[-–—*+](?=[ \[])(?: \[[ x]\])?|[{_BULLETS}]|\[\*\]) ?"
)
_TABBED = re.compile(rf"(?m)^[ \t]*+(\(?(?:\d{{1,4}}|[a-z])[.)]|[-–*{_BULLETS}])\t(?=[^\t\n]++$)")
_COUNTER = re.compile(r"(?i)#|no\.?|nr\.?|number|id|roll|\d?d\d+")
_LIST_HEADINGS = {"prompt", "question", "card"}
_COLUMN_HEADINGS = {*_LIST_HEADINGS, "name", "title", "text", "description", "idea"}
_RULE = re.compile(r"[-=_*~#`\s]*|\[/?list(?:=1)?\]", re.IGNORECASE)


def read_text(text: str, draft: RawDeck) -> str:
    """Returns the title, if there is one."""
    lines = [Row(number, [line]) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    if len(lines) > MAX_ROWS:
        refuse(TOO_MUCH)
    return read_column(lines, draft, "Line")


def without_list_tabs(text: str) -> str:
    """A word processor puts a tab after each number or bullet, which does not make a table."""
    return _TABBED.sub(r"\1 ", text)


def numbered_column(rows: list[Row]) -> list[Row]:
    """The list in a table such as `d6, Result`, whose first column only counts. Empty for any other table."""
    filled = [Row(row.number, [cell for cell in row.cells if cell]) for row in rows]
    title = filled[:1] if filled and len(filled[0].cells) == 1 else []
    items = filled[len(title) :]
    if any(len(row.cells) != 2 for row in items):
        return []
    if items and _COUNTER.fullmatch(items[0].cells[0]):
        items = items[1:]
    if len(items) < 2 or any(row.cells[0] != str(at) for at, row in enumerate(items, 1)):
        return []
    return title + [Row(row.number, [f"- {row.cells[1]}"]) for row in items]


def read_column(rows: list[Row], draft: RawDeck, unit: str) -> str:
    lines = [(row.number, from_cell("".join(row.cells))) for row in rows]
    lines = [(number, line) for number, line in lines if not _RULE.fullmatch(line)]
    posted = any(forum.is_card(_unmarked(line)) for _, line in lines)
    marked = sum(bool(_MARKER.match(line)) for _, line in lines)
    structured = posted or marked >= max(1, len(lines) / 3)
    if not structured and (title := _read_named_prompts(lines, draft, unit)) is not None:
        return title
    header = next((at for at in range(len(lines[:3])) if _is_heading(lines, at)), -1)
    preamble: list[str] = []
    items: list[tuple[int, list[str]]] = []
    previous = 0
    for at, (number, line) in enumerate(lines):
        starts = bool(_MARKER.match(line)) or (posted and line.lstrip("*").startswith("["))
        heading = line.startswith(("# ", "## ", "### "))
        if at == header:
            continue
        if starts or not (structured or heading or at < header):
            items.append((number, [_unmarked(line) if structured else line]))
        elif not items and not (heading and preamble):
            preamble.append(line.strip("#* "))
        elif not heading and number == previous + 1 and not _ends_a_prompt(items[-1][1], line):
            items[-1][1].append(line)
        elif posted or heading or line.endswith(":"):
            draft.warn(
                f"{unit} {number}", "This is not a card, and was not read. Start it with - to make it one."
            )
            continue
        else:
            items.append((number, [line]))
        previous = number
    for number, parts in items:
        place, whole = f"{unit} {number}", " ".join(parts)
        record = forum.read_card_line(forum.joined(parts), place, draft) if posted else None
        if record is None and forum.has_rules(whole):
            example = "[Obstacle] Toll chain: Rogue 6 Challenge."
            draft.warn(place, f"It seems to have rules, but was read as a Prompt. Write it like {example}")
        add_entry(draft, record or [("text", whole)], place, Kind())
    if preamble[1:]:
        draft.head.fields.setdefault("text", "\n".join(preamble[1:]))
    return preamble[0] if preamble else ""


def _read_named_prompts(lines: list[tuple[int, str]], draft: RawDeck, unit: str) -> str | None:
    """Each name on a line of its own, above its text. Returns the title, or None for any other list."""
    title, rest = lines[: len(lines) % 2], lines[len(lines) % 2 :]
    pairs = list(zip(rest[::2], rest[1::2], strict=True))
    levels = {len(name) - len(name.lstrip("#")) for (_, name), _ in pairs}
    if len(pairs) < 2 or len(levels) > 1:
        return None
    previous = title[0][0] if title else -1
    for (number, name), (below, text) in pairs:
        set_apart = previous + 1 < number == below - 1 and text[0].isupper() and text[-1] in ".!?"
        heading = name.startswith("#") or (set_apart and name[-1] not in ".!?,")
        if not heading or len(name) > MAX_NAME or text.startswith("#") or forum.has_rules(text):
            return None
        previous = below
    for (number, name), (_, text) in pairs:
        add_entry(draft, [("name", name.strip("#*: ")), ("text", text)], f"{unit} {number}", Kind())
    return title[0][1].strip("#* ") if title else ""


def _is_heading(lines: list[tuple[int, str]], at: int) -> bool:
    """A column's name, such as `Prompts`. Amid other lines, `Name` is likelier one of the list."""
    number, line = lines[at]
    alone = at == 0 or lines[at - 1][0] < number - 1
    words = _COLUMN_HEADINGS if alone else _LIST_HEADINGS
    return bool(re.fullmatch(r"[A-Za-z ]{1,20}", line)) and key_of(line).removesuffix("s") in words


def _ends_a_prompt(parts: list[str], following: str) -> bool:
    """Whether the next line is an item that lost its number, rather than the rest of a wrapped one."""
    return not forum.is_card(parts[0]) and following[:1].isupper() and not parts[-1].endswith(",")


def _unmarked(line: str) -> str:
    return line[found.end() :] if (found := _MARKER.match(line)) else line
