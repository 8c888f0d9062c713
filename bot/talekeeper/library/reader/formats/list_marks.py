"""Finds what starts an item in lines of text: a bullet, a number, or a roll."""

import re
from collections.abc import Container
from dataclasses import dataclass
from itertools import groupby, pairwise

from talekeeper.library.reader import die_ranges

_BULLETS = "•◦▪·●○■\uf0b7\uf0a7"  # The last two are Word's.
_NUMBER = re.compile(r"[(#]?(\d{1,4})(?:[.)](?!\d)|: | [-–—] ) ?")
_BULLET = re.compile(rf"(?:\(?[a-z]\) |[-–—*+](?=[ \[])(?: \[[ x]\])?|[{_BULLETS}]|\[\*\]) ?")
_ROLL = re.compile(
    rf"(?:\*\*)?[(\[]?{die_ranges.ROLL}[)\]]?(?:\*\*)?([.:)](?!\d)| [-–—|=:](?= )|(?= |$))(?:\*\*)? ?"
)
_QUOTED = re.compile(r"""(["'])(.+)\1(,?)""")  # As a list is copied out of a program.
_TABBED = re.compile(rf"(?m)^([ \t]*+(?:\(?(?:\d{{1,4}}|[a-z])[.)]|[-–*{_BULLETS}]))\t(?=[^\t\n]++$)")
_DIE_LINE = re.compile(rf"{die_ranges.DICE}(?!\w)[ :|–—-]*+(.{{0,60}})")
# Its groups are a roll's two numbers, any mark after them, and the first character of the result.
_RESULT = re.compile(rf"(?<![^\s,;])[(\[#]?{die_ranges.ROLL}(?:([.:)\]](?!\d)| [-–—=] ) ?| )(?=(\S))")
_LONGEST_STEP = 5  # A d66 goes from 16 to 21.


@dataclass(frozen=True, slots=True)
class Mark:
    text: str  # What follows it.
    low: int | None = None
    high: int | None = None
    rolled: bool = False  # A range or a bare number, as only a roll table has.


def without_list_tabs(text: str) -> str:
    """A word processor puts a tab after each number or bullet, which does not make a table."""
    return _TABBED.sub(r"\1 ", text)


def die_label(line: str) -> str | None:
    """What follows the die in a header such as `d6 Weather`. None for any other line."""
    return found[1] if (found := _DIE_LINE.fullmatch(line)) else None


def marks_of(lines: list[str], details: Container[int] = ()) -> dict[int, Mark]:
    """By the line's index. `2 wolves` and `4-6 guards` are rolls only among others that count up.

    So is any number that starts one of the `details`, the further lines of an item.
    """
    marks: dict[int, Mark] = {}
    doubtful: dict[int, Mark] = {}
    for at, line in enumerate(lines):
        if number := _NUMBER.match(line):
            (doubtful if at in details else marks)[at] = Mark(
                line[number.end() :], int(number[1]), int(number[1])
            )
        elif bullet := _BULLET.match(line):
            marks[at] = Mark(line := line[bullet.end() :])
        elif (quoted := _QUOTED.fullmatch(line)) and (quoted[3] or lines[at - 1].endswith(f"{quoted[1]},")):
            marks[at] = Mark(quoted[2].replace(f"\\{quoted[1]}", quoted[1]))
        # `1 - 5 Wolves` has a number and a range, and the lines around it tell which is meant.
        if (found := _ROLL.match(line)) and (found[2] or not number):
            low, high = die_ranges.span(found[1], found[2])
            sure = found[3] and low <= high and len(found[1]) < 4 and (number or at not in marks)
            (marks if sure and at not in details else doubtful)[at] = Mark(
                line[found.end() :], low, high, rolled=True
            )
    numbered = {at: mark for at, mark in marks.items() if mark.low is not None} | doubtful
    for run in _runs(dict(sorted(numbered.items()))):
        under_a_die = any(die_label(line) is not None for line in lines[max(0, run[0] - 2) : run[0]])
        if _is_a_table([numbered[at] for at in run], under_a_die):
            marks |= {at: numbered[at] for at in run}
    return marks


def without_rolls(results: list[str]) -> list[str]:
    """If each of them starts with one."""
    marks = marks_of(results)
    rolled = len(marks) == len(results) and all(mark.low is not None and mark.text for mark in marks.values())
    return [marks[at].text for at in range(len(results))] if rolled else results


def runs_on(line: str, following: Mark | None) -> bool:
    """Whether numbers count up within the line, and the `following` item does not go on from the first.

    Amounts such as `1 wolf, 2 owls and 3 eels` count up too, so it takes more of those.
    """
    found = list(_RESULT.finditer(line))
    marked = [one for one in found if one[3] or one[4].isupper()]
    for rolls, enough in ((marked, 3), (found, 4)):
        spans = [die_ranges.span(one[1], one[2]) for one in rolls]
        steps = [low == high + 1 for (_, high), (low, _) in pairwise(spans)]
        opens = bool(steps) and rolls[0].start() == 0
        if opens and following and following.low == spans[0][1] + 1:
            return False
        if opens and steps[0] and rolls is marked:
            return True
        if any(in_turn and len([*run]) + 1 >= enough for in_turn, run in groupby(steps)):
            return True
    return False


def _runs(numbered: dict[int, Mark]) -> list[list[int]]:
    """The lines that count upwards. A wrapped line may start with a number too, and is passed over."""
    runs: list[list[int]] = []
    for at, mark in numbered.items():
        assert mark.low is not None
        last = numbered[runs[-1][-1]] if runs else None
        if last and _follows(mark, last):
            runs[-1].append(at)
        elif last and mark.low == last.low and last.rolled and _is_lower(last) and not _is_lower(mark):
            runs[-1][-1] = at
        elif not (last and _is_lower(mark) and not _is_lower(last)) and (
            die_ranges.starts_a_table(mark.low) or not (last and mark.rolled and mark.low == mark.high)
        ):
            runs.append([at])
    return runs


def _follows(mark: Mark, last: Mark) -> bool:
    assert mark.low is not None and last.high is not None
    step = (mark.low or 100) - last.high
    if mark.low != mark.high:
        return step >= 0
    return step == 1 or (0 < step <= _LONGEST_STEP and not _is_lower(mark))


def _is_lower(mark: Mark) -> bool:
    return mark.text[:1].islower()


def _is_a_table(run: list[Mark], under_a_die: bool) -> bool:
    """Amounts such as `1 wolf` and `2 ravens` go on in small letters, or skip numbers."""
    first = run[0].low or 0
    ranges = any(mark.low != mark.high for mark in run)
    in_turn = sum(mark.low == (last.high or 0) + 1 for last, mark in pairwise(run)) >= len(run) // 2
    if len(run) < 2 or not die_ranges.starts_a_table(first) or not (ranges or in_turn):
        return False
    if under_a_die or not run[0].rolled or (ranges and first == 1 and len(run) > 3):
        return True
    return 2 * sum(map(_is_lower, run)) < len(run) and (ranges or first == 1 or len(run) > 5)
