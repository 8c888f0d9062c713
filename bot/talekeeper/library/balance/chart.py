"""The report as a picture that can be read on a phone: how the games ended, for each Goal and party."""

import warnings
from io import BytesIO
from typing import TYPE_CHECKING

from talekeeper.library.balance.report import LOSS_NAMES, GoalResult, Report

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MAX_GOALS = 4  # With more, Discord shrinks the picture until nothing can be read.

# Inches. A phone shows the picture at about this width, so point sizes are as they will look.
_WIDTH, _ROW, _HEADING, _TOP, _BOTTOM, _LEFT, _RIGHT = 4.2, 0.25, 0.62, 0.6, 0.8, 0.5, 1.25
_INK, _FAINT = "#1f2328", "#59636e"
# The losses are paler than the wins, so that the two differ without colour too.
_COLOURS = {
    "won": "#2a9d8f",
    "setbacks": "#f6c9a8",
    "rounds": "#c5d3ec",
    "card": "#e3b5d6",
    "death": "#e8dc9a",
    "unfinished": "#dddddd",
}


def chart(report: Report) -> bytes:
    """A PNG."""
    # Imported here because it takes a second, which only a chart should cost.
    from matplotlib import rc_context
    from matplotlib.figure import Figure
    from matplotlib.patches import Patch

    goals = [report.of(notes.goal) for notes in report.goals[:MAX_GOALS]]
    height = _TOP + _BOTTOM + sum(_HEADING + _ROW * len(results) for results in goals)
    # Names are users' text: a dollar sign is not mathematics, and a missing glyph is no fault of ours.
    with (
        rc_context({"text.parse_math": False, "font.size": 9, "text.color": _INK}),
        warnings.catch_warnings(),
    ):
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        figure = Figure(figsize=(_WIDTH, height), dpi=200, facecolor="white")
        figure.text(0.03, 1 - 0.28 / height, _fitted(report.deck, 32), size=12, weight="bold")
        figure.text(0.03, 1 - 0.48 / height, _subtitle(report), color=_FAINT)
        top = height - _TOP
        for results in goals:
            figure.text(0.03, (top - 0.32) / height, _fitted(results[0].goal, 40), size=10, weight="bold")
            rows = _ROW * len(results)
            top -= _HEADING + rows
            box = _LEFT / _WIDTH, top / height, (_WIDTH - _LEFT - _RIGHT) / _WIDTH, rows / height
            _draw_goal(figure.add_axes(box), results)
        seen = {how for results in goals for result in results for how in result.losses}
        names = {"won": "won, with 95% interval"} | {
            how: LOSS_NAMES[how] for how in LOSS_NAMES if how in seen
        }
        key = [Patch(color=_COLOURS[how], label=name) for how, name in names.items()]
        figure.legend(handles=key, loc="lower center", ncols=2, frameon=False, handlelength=1)
        picture = BytesIO()
        figure.savefig(picture, format="png")
    return picture.getvalue()


def _draw_goal(axes: "Axes", results: list[GoalResult]) -> None:
    axes.set(xlim=(0, 1), ylim=(len(results) - 0.5, -0.5))
    axes.set_axis_off()
    columns = (-0.1, "center"), (1.2, "right"), (1.47, "right")
    for (x, align), heading in zip(columns, ("Party", "Won", "Rounds"), strict=True):
        axes.text(x, -0.9, heading, ha=align, va="center", color=_FAINT, size=8)
    for row, result in enumerate(results):
        left = 0.0
        for how, colour in _COLOURS.items():
            share = result.win_rate if how == "won" else result.losses.get(how, 0) / result.games
            axes.barh(row, share, left=left, height=0.76, color=colour, linewidth=0)
            left += share
        axes.plot(
            result.interval, (row, row), color=_INK, linewidth=1, marker="|", markersize=5, clip_on=False
        )
        cells = str(result.party), f"{result.win_rate:.0%}", f"{result.mean_rounds:.1f}"
        for (x, align), cell in zip(columns, cells, strict=True):
            axes.text(x, row, cell, ha=align, va="center", size=10)


def _subtitle(report: Report) -> str:
    text = f"{report.policy.capitalize()} play, {report.results[0].games:,} games a bar"
    return text + (
        f", first {MAX_GOALS} of {len(report.goals)} Goals" if len(report.goals) > MAX_GOALS else ""
    )


def _fitted(name: str, length: int) -> str:
    return name if len(name) <= length else name[: length - 1].rstrip() + "…"
