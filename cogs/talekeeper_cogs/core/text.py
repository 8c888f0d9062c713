"""Putting people's words into Discord's Markdown so that they show as typed."""

from collections.abc import Iterable
from fractions import Fraction

from talekeeper.engine.names import listed
from talekeeper.manuscript.markup.dialect import esc as esc


def bold(name: str) -> str:
    return f"**{esc(name)}**"


def bolds(names: Iterable[str], joiner: str = "and") -> str:
    return listed(map(bold, names), joiner)


def quote(text: str) -> str:
    return "\n".join(f"> {esc(line)}" for line in text.splitlines())


def small(markdown: str) -> str:
    return "\n".join(f"-# {line.removeprefix('-# ')}" for line in markdown.splitlines() if line.strip())


def lines(*parts: str | None) -> str:
    """With an empty line after a quote, into which some renderers would draw the next."""
    text = ""
    for part in filter(None, parts):
        ends_quote = text[text.rfind("\n") + 1 :].startswith("> ") and not part.startswith("#")
        text += ("\n\n" if ends_quote else "\n" if text else "") + part
    return text


def policy_link(address: str | None) -> str:
    return small(f"[Privacy policy](<{address}>)") if address else ""


def dotted(*parts: str | None) -> str:
    return " · ".join(part for part in parts if part)


def length(text: str) -> int:
    """In UTF-16 units, the larger of the two ways that Discord might count."""
    return len(text.encode("utf-16-le", "replace")) // 2


def weight(text: str) -> int:
    """Its share of a message. Discord fails on one of about 10,000 bytes, which 4,000 characters can pass."""
    return len(text) if text.isascii() else max(length(text), len(text.encode("utf-8", "replace")) // 2)


def start_of(text: str, room: int) -> str:
    """As much as has that weight."""
    fits = text[:room]
    while (over := weight(fits) - room) > 0:
        fits = fits[: -max(1, over // 2)]
    return fits


def clip(text: str, most: int) -> str:
    if length(text) <= most:
        return text
    return text.encode("utf-16-le", "replace")[: 2 * most - 2].decode("utf-16-le", "ignore").rstrip() + "…"


def signed(value: int) -> str:
    return f"−{-value}" if value < 0 else f"+{value}"


def number(value: int) -> str:
    return signed(value).lstrip("+")


def percent(chance: Fraction | float) -> str:
    """Never rounds an uncertain roll to a certain one."""
    rounded = round(100 * float(chance))
    if rounded in (0, 100) and 0 < chance < 1:
        return "over 99%" if rounded else "under 1%"
    return f"{rounded}%"


def odds(chance: Fraction) -> str:
    """`83% (5/6)`: the exact fraction too, while it is short enough to read."""
    exact = f" ({chance})" if 1 < chance.denominator < 10_000 else ""
    return percent(chance) + exact
