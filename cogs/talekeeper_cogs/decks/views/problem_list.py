"""A deck's errors and warnings: the first screenful in the message, and all of them in a file."""

from collections.abc import Sequence

from talekeeper.library.problems import Problem
from talekeeper_cogs.core.post import Attached, Block
from talekeeper_cogs.core.text import bold, clip, esc, length, lines, small

_SCREENFUL = 900
_LONGEST = 400


def problems(errors: Sequence[Problem], warnings: Sequence[Problem] = ()) -> list[Block]:
    everything = [*errors, *warnings]
    shown: list[str] = []
    for at, problem in enumerate(everything):
        if sum(map(length, shown)) > _SCREENFUL:
            break
        shown.append(_line("❌" if at < len(errors) else "⚠️", problem))
    more = len(everything) - len(shown)
    if not more and all(length(one.message) <= _LONGEST for one in everything):
        return ["\n\n".join(shown)]
    listed = [*(f"Error: {one}" for one in errors), *(f"Warning: {one}" for one in warnings)]
    return [
        lines("\n\n".join(shown), small(f"And {more:,} more. This file has them all:") if more else ""),
        Attached("problems.txt", "\n".join([*listed, ""]).encode("utf-8-sig", "replace")),
    ]


def _line(mark: str, problem: Problem) -> str:
    where = " ".join(clip(problem.where, 150).split())
    message = esc(" ".join(clip(problem.message, _LONGEST).split()))
    return f"{mark} {bold(where)}: {message}" if where else f"{mark} {message}"
