"""The figures' entries in the cast list: who they were to the party, and what became of them."""

from collections.abc import Sequence

from talekeeper.engine.figures.roles import FOE, VILLAIN, with_article
from talekeeper.engine.figures.templates import capitalised
from talekeeper.engine.game import Game
from talekeeper.engine.state import Figure
from talekeeper.manuscript.book import CastEntry
from talekeeper.manuscript.drops import identity
from talekeeper.manuscript.introductions import Introductions
from talekeeper.manuscript.markup.unprintable import one_line


def figure_entries(games: Sequence[Game], met: Introductions) -> list[CastEntry]:
    """Villains, then other people, then places and things. A deck's is listed if the book has met it."""
    latest = {identity(one): (game, one) for game in games for one in game.story.figures}
    villains = {
        identity(game.figure(game.plot.bound[VILLAIN])) for game in games if VILLAIN in game.plot.bound
    }
    mysteries = {game.goal.mystery for game in games if game.goal}
    entries = []
    for key, (game, one) in sorted(
        latest.items(), key=lambda it: (it[0] not in villains, not it[1][1].is_person)
    ):
        matters = key in met.named or one.maker is not None or (one.seen and one.changes)
        if matters and one.status == "kept" and not game.hides(one):
            # The list opens the book, so it does not say which suspects were cleared.
            fate = (
                capitalised(f"{one.first_role}.")
                if one.first_role in mysteries
                else _fate(one, key in villains)
            )
            text = "" if key in met.introduced else one.text
            entries.append(CastEntry(capitalised(one_line(one.name)), "", text, fate=fate))
    return entries


def _fate(figure: Figure, is_villain: bool) -> str:
    first, last = (FOE if one == VILLAIN else one for one in (figure.first_role, figure.role))
    was = with_article(VILLAIN if is_villain else first)
    became = f", and later {with_article(last)}" * (first != last)
    return f"{capitalised(was)}{became}." + " Left the story." * figure.has_left
