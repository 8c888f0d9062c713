"""Parses TOML, JSON and YAML into plain data, within bounds."""

import json
import re
import tomllib
from collections.abc import Callable
from typing import Any, ClassVar

import yaml

from talekeeper.library.problems import DeckError
from talekeeper.library.reader.file_limits import (
    MAX_DEPTH,
    MAX_TEXT_IN_ALL,
    MAX_VALUES,
    TOO_DEEP,
    TOO_MUCH,
    refuse,
)

# tomllib takes quadratic time and memory over a key with very many dots.
_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_DEEP_KEY = re.compile(
    rf"(?:^|[{{,])[ \t]*+\[{{0,2}}+[ \t]*+(?:{_KEY_PART}[ \t]*+\.[ \t]*+){{{MAX_DEPTH}}}", re.M
)
_ANCHOR = re.compile(r"(?<=[:-] )([&*])([\w-]++(?:\.[\w-]++)*+)(?=\s|$)")
_WORD_PROCESSED = str.maketrans({"“": '"', "”": '"', "„": '"', "\xa0": " "})
_TWICE = "“{}” is given twice in one entry. Keep one, or start a new entry between them."


def parse(parser: Callable[[str], Any], text: str) -> Any:
    try:
        try:
            data = parser(text)
        except DeckError:
            if (straight := text.translate(_WORD_PROCESSED)) == text:
                raise
            data = parser(straight)
    except RecursionError:
        refuse(TOO_DEEP)
    level, count = [data], 0
    for _ in range(MAX_DEPTH):
        groups = [
            one.values() if isinstance(one, dict) else one for one in level if isinstance(one, dict | list)
        ]
        if (count := count + sum(map(len, groups))) > MAX_VALUES:
            refuse(TOO_MUCH)
        if not (level := [value for group in groups for value in group]):
            break
        if any(isinstance(value, int) and value.bit_length() > 64 for value in level):
            refuse("It holds a number far too large for any field. Put it in quotes if it is text.")
    if level:
        refuse(TOO_DEEP)
    return data


def parse_toml(text: str) -> Any:
    if _DEEP_KEY.search(text):
        refuse(TOO_DEEP)
    try:
        return tomllib.loads(text)
    except ValueError as error:
        cause, _, position = str(error).partition(" (at ")
        line = re.match(r"line (\d+)", position)
        hint = "Check that text is in quotes, and that each card starts with [[cards]]."
        refuse(f"This is not valid TOML: {cause[:100]}. {hint}", f"Line {line[1]}" if line else "The file")


def parse_json(text: str) -> Any:
    """Several values in a row, as in JSON Lines, are a list."""
    decoder, found, at = json.JSONDecoder(object_pairs_hook=_unique, strict=False), [], 0
    filled = re.compile(r"\S")
    try:
        while start := filled.search(text, at):
            value, at = decoder.raw_decode(text, start.start())
            found.append(value)
    except json.JSONDecodeError as error:
        hint = "Look for a missing or extra comma, quote or bracket, or a comment."
        refuse(f"This is not valid JSON: {error.msg.removesuffix(' at')}. {hint}", f"Line {error.lineno}")
    except ValueError:
        refuse("It holds a number far too large for any field. Put it in quotes if it is text.")
    return found[0] if len(found) == 1 else found


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if found.setdefault(key, value) is not value and found[key] != value:
            refuse(_TWICE.format(key[:40]), f"“{str(found.get('name', 'An entry'))[:60]}”")
    return found


class _TextLoader(getattr(yaml, "CSafeLoader", yaml.SafeLoader)):  # type: ignore[misc]
    """Leaves values as text, so that a card called No or 12:30 keeps its name."""

    yaml_implicit_resolvers: ClassVar = {
        first: [(tag, pattern) for tag, pattern in resolvers if tag.endswith((":null", ":merge"))]
        for first, resolvers in yaml.SafeLoader.yaml_implicit_resolvers.items()
    }


def parse_yaml(text: str) -> Any:
    """Several documents are a list."""
    text = _with_plain_anchors(text)
    try:
        _measure_yaml(text)
        found = [document for document in yaml.load_all(text, _TextLoader) if document is not None]
    except yaml.YAMLError as error:
        mark, cause = (
            getattr(error, "problem_mark", None),
            getattr(error, "problem", "it has a stray character"),
        )
        hint = "Indent with spaces, and put quotes around text that holds a colon."
        refuse(f"This is not valid YAML: {cause}. {hint}", f"Line {mark.line + 1}" if mark else "The file")
    return found[0] if len(found) == 1 else found


def _with_plain_anchors(text: str) -> str:
    """YAML lets an anchor have a dot or be set again, as in Datasworn's sources. PyYAML allows neither."""
    names = [name for sign, name in _ANCHOR.findall(text) if sign == "&"]
    if len(set(names)) == len(names) and "." not in "".join(names):
        return text
    latest: dict[str, str] = {}

    def rename(found: re.Match[str]) -> str:
        if found[1] == "&":
            latest[found[2]] = f"at{found.start()}"
        return found[1] + latest.get(found[2], found[2])

    return _ANCHOR.sub(rename, text)


def lines_cut_short(text: str) -> list[int]:
    """Of valid YAML, which reads `Room #5` as `Room` and a comment."""
    if not re.search(r" #\w", text):
        return []
    lines = (text := _with_plain_anchors(text)).splitlines()
    scalars = (one for one in yaml.parse(text, _TextLoader) if isinstance(one, yaml.ScalarEvent))
    ends = (one.end_mark for one in scalars if one.end_mark and not one.style)
    return [
        end.line + 1
        for end in ends
        if end.line < len(lines) and re.match(r" #\w", lines[end.line][end.column : end.column + 3])
    ]


def _measure_yaml(text: str) -> None:
    """Counts what the aliases would expand to, before anything is built."""
    sizes: dict[str | None, tuple[int, int]] = {}
    open_now: list[tuple[Any, int, int, list[str | None]]] = []
    count = length = 0
    for event in yaml.parse(text, _TextLoader):
        where = _line(event)
        if getattr(event, "tag", None) not in (None, "!", "tag:yaml.org,2002:str"):
            refuse("A deck has no use for YAML tags. Put quotes around text that starts with !.", where)
        if isinstance(event, yaml.NodeEvent) and open_now:
            open_now[-1][3].append(getattr(event, "value", None))
        if isinstance(event, yaml.CollectionStartEvent):
            open_now.append((event, count, length, []))
            count += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            start, count_before, length_before, children = open_now.pop()
            sizes[start.anchor] = count - count_before, length - length_before
            if isinstance(start, yaml.MappingStartEvent):
                _refuse_repeats(children[::2], _line(start))
        elif isinstance(event, yaml.ScalarEvent):
            sizes[event.anchor] = 1, len(event.value)
            count, length = count + 1, length + len(event.value)
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in sizes:
                refuse(
                    "An alias refers to itself, or to nothing. Put quotes around text that starts with *.",
                    where,
                )
            count, length = count + sizes[event.anchor][0], length + sizes[event.anchor][1]
        if len(open_now) > MAX_DEPTH:
            refuse(TOO_DEEP, where)
        if count > MAX_VALUES or length > MAX_TEXT_IN_ALL:
            refuse(TOO_MUCH, where)


def _line(event: yaml.Event) -> str:
    return f"Line {event.start_mark.line + 1}" if event.start_mark else "The file"


def _refuse_repeats(keys: list[str | None], where: str) -> None:
    seen = set()
    for key in filter(None, keys):
        if key in seen and key != "<<":
            refuse(_TWICE.format(key[:40]), where)
        seen.add(key)
