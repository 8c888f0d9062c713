"""The report as a picture that can be read on a phone: how the games ended, for each Goal and party."""

from pathlib import Path

from talekeeper.library.balance.report import LOSS_NAMES, GoalResult, Report
from talekeeper.typesetting.compiler import png
from talekeeper.typesetting.fonts import font_notice

MAX_GOALS = 4  # With more, Discord shrinks the picture until nothing can be read.

_TEMPLATE = Path(__file__).with_name("chart.typ")


def chart(report: Report) -> bytes:
    """A PNG."""
    goals = [report.of(notes.goal) for notes in report.goals[:MAX_GOALS]]
    seen = {how for results in goals for result in results for how in result.losses}
    data = {
        "deck": report.deck,
        "subtitle": _subtitle(report),
        "goals": [{"name": results[0].goal, "rows": list(map(_row, results))} for results in goals],
        "key": {"won": "won, with 95% interval"}
        | {how: LOSS_NAMES[how] for how in LOSS_NAMES if how in seen},
    }
    return png(_TEMPLATE, data | {"notice": font_notice(data)}, ppi=200)


def _row(result: GoalResult) -> dict[str, object]:
    lost = {how: result.losses[how] / result.games for how in LOSS_NAMES if how in result.losses}
    return {
        "party": str(result.party),
        "shares": {"won": result.win_rate} | lost,
        "interval": result.interval,
        "won": f"{result.win_rate:.0%}",
        "rounds": f"{result.mean_rounds:.1f}",
    }


def _subtitle(report: Report) -> str:
    text = f"{report.policy.capitalize()} play, {report.results[0].games:,} games a bar"
    return text + (
        f", first {MAX_GOALS} of {len(report.goals)} Goals" if len(report.goals) > MAX_GOALS else ""
    )
