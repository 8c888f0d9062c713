"""Introduces each figure once in a book, under the first paragraph that names them.

It is done last, because paragraphs are not read in the order that they happened.
"""

import re
from collections.abc import Iterator

from talekeeper.engine.figures import roles
from talekeeper.engine.figures.templates import capitalised
from talekeeper.engine.game import Game
from talekeeper.engine.state import Figure
from talekeeper.manuscript.book import BookChapter, Introduction, Narrated, Piece
from talekeeper.manuscript.drops import identity
from talekeeper.manuscript.markup.unprintable import one_line

_TO_THE_PARTY = {roles.VILLAIN: "your adversary", roles.LOVED_ONE: "dear to you", roles.HOME: "your home"}


class Introductions:
    def __init__(self) -> None:
        self.named: set[str | int] = set()  # These two are by `identity`.
        self.introduced: set[str | int] = set()

    def add_to(self, chapters: list[BookChapter], game: Game) -> None:
        figures = [one for one in game.story.figures if one.status != "dropped" and not game.hides(one)]
        if not figures:
            return
        by_name = {name: one for one in figures for name in (one.name, capitalised(one.name))}
        # The longest name wins, so that a Character called Old Tom does not bring in Tom.
        names = sorted({*by_name, *(one.name for one in game.story.cast)}, key=len, reverse=True)
        pattern = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)")
        for chapter in chapters:
            pieces: list[Piece] = []
            for piece in chapter.pieces:
                pieces.append(piece)
                if isinstance(piece, Narrated):
                    found = [by_name[name] for name in pattern.findall(piece.text) if name in by_name]
                    pieces += self._new(game, [*found, *map(game.figure, piece.presents)], piece)
            chapter.pieces = pieces

    def _new(self, game: Game, figures: list[Figure], paragraph: Narrated) -> Iterator[Introduction]:
        """The ending is not interrupted: whoever it is the first to name has their line in the cast list."""
        for figure in figures:
            self.named.add(key := identity(figure))
            has_words = figure.text or figure.id in paragraph.presents
            if has_words and key not in self.introduced and not paragraph.closing:
                self.introduced.add(key)
                yield Introduction(capitalised(one_line(figure.name)), _standing(game, figure), figure.text)


def _standing(game: Game, figure: Figure) -> str:
    role = figure.first_role
    if game.goal and role == game.goal.mystery:
        return role
    would_be = role == roles.VILLAIN and figure.id not in game.plot.bound.values()
    return "" if would_be else _TO_THE_PARTY.get(role, "")
