"""The figures' entries in the cast list: who they are, and what they become to the party."""

from collections.abc import Sequence, Set
from dataclasses import replace

from talekeeper.engine.figures.roles import FOE, FRIEND, STRANGER, VILLAIN, with_article
from talekeeper.engine.figures.templates import capitalised
from talekeeper.engine.game import Game
from talekeeper.engine.state import Figure
from talekeeper.manuscript.book import CastEntry
from talekeeper.manuscript.drops import identity
from talekeeper.manuscript.introductions import standing
from talekeeper.manuscript.markup.unprintable import one_line

_SIDES = {FRIEND: "your friend", FOE: "your enemy", VILLAIN: "your enemy"}


def figure_entries(games: Sequence[Game], principals: Set[str | int], left_out: Set[str]) -> list[CastEntry]:
    """Villains, then other people, then places and things."""
    latest = {identity(one): (game, _as_told(one, left_out)) for game in games for one in game.story.figures}
    villains = {
        identity(game.figure(game.plot.bound[VILLAIN])) for game in games if VILLAIN in game.plot.bound
    }
    in_order = sorted(latest.items(), key=lambda it: (it[0] not in villains, not it[1][1].is_person))
    return [
        CastEntry(capitalised(one_line(one.name)), "", one.text, fate=_fate(game, one, key in villains))
        for key, (game, one) in in_order
        if key in principals and one.status == "kept" and not game.hides(one)
    ]


def _as_told(figure: Figure, left_out: Set[str]) -> Figure:
    """If the card that last changed them is left out, the list says nothing of what they become."""
    untold = figure.changes and figure.changes[-1].card in left_out
    return replace(figure, changes=()) if untold else figure


def _fate(game: Game, figure: Figure, is_villain: bool) -> str:
    first, last = figure.first_role, figure.role
    was = "your adversary" if is_villain else standing(game, figure) or _SIDES.get(first, "")
    if not (was or figure.text or first == STRANGER):  # Its role is all that is known of it.
        was = with_article(first)
    now = _SIDES.get(last, with_article(last))
    became = f"becomes {now}" if now != _SIDES.get(first, with_article(first)) else ""
    said = (was, became, "does not stay to the end" * (figure.has_left and not is_villain))
    return " ".join(f"{capitalised(one)}." for one in said if one)
