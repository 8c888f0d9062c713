"""Introduces each figure once in a book: in the cast if they matter, or else under their first scene.

It is done last, because only the whole book shows who matters.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from talekeeper.engine.figures import roles
from talekeeper.engine.figures.templates import capitalised
from talekeeper.engine.game import Game
from talekeeper.engine.state import Figure
from talekeeper.manuscript.book import BookChapter, Introduction, Narrated, Note, Piece
from talekeeper.manuscript.drops import identity
from talekeeper.manuscript.markup.unprintable import one_line

_TO_THE_PARTY = {roles.VILLAIN: "your adversary", roles.LOVED_ONE: "dear to you", roles.HOME: "your home"}

Told = tuple[Game, list[BookChapter]]  # One story of the book.


def introduce(stories: Sequence[Told]) -> set[str | int]:
    """Gives, by `identity`, the figures that are left for the cast to introduce."""
    scenes: Counter[str | int] = Counter()
    for game, chapters in stories:
        for _, grouped in _scenes(game, chapters):
            scenes.update(identity(one) for _, named in grouped for one in named)
    principals = {
        identity(one)
        for game, _ in stories
        for one in game.story.figures
        if _matters(game, one, scenes[identity(one)])
    }
    done = set(principals)
    for game, chapters in stories:
        for chapter, grouped in _scenes(game, chapters):
            chapter.pieces = []
            for pieces, named in grouped:
                chapter.pieces += pieces
                # Nothing interrupts the ending.
                if not (isinstance(pieces[0], Narrated) and pieces[0].closing):
                    chapter.pieces += _new(game, named, done)
    return principals


def standing(game: Game, figure: Figure) -> str:
    """What they are to the party when they are met, if that needs saying."""
    role = figure.first_role
    if _is_suspect(game, figure):
        return role
    would_be = role == roles.VILLAIN and figure.id not in game.plot.bound.values()
    tie = _TO_THE_PARTY.get(role, "")
    return "" if would_be or figure.text.casefold().startswith(tie) else tie


def _matters(game: Game, figure: Figure, scenes: int) -> bool:
    """A mystery's suspects are introduced side by side, as its story opens."""
    if _is_suspect(game, figure):
        return False
    if figure.maker is not None:
        return bool(scenes) or not figure.has_left  # A saved cast keeps those who left an earlier story.
    central = figure.id in game.plot.bound.values() or figure.has_left
    return figure.is_person and scenes >= (1 if central else 2)


def _is_suspect(game: Game, figure: Figure) -> bool:
    return game.goal is not None and figure.first_role == game.goal.mystery


def _new(game: Game, figures: list[Figure], done: set[str | int]) -> Iterator[Introduction]:
    for one in figures:
        if (one.text or _is_suspect(game, one)) and identity(one) not in done:
            done.add(identity(one))
            yield Introduction(capitalised(one_line(one.name)), standing(game, one), one.text)


def _scenes(
    game: Game, chapters: list[BookChapter]
) -> Iterator[tuple[BookChapter, list[tuple[list[Piece], list[Figure]]]]]:
    """Each chapter's pieces, with those of a scene together, and the figures that each scene names."""
    figures = [one for one in game.story.figures if one.status != "dropped" and not game.hides(one)]
    if not figures:
        return
    by_name = {name: one for one in figures for name in (one.name, capitalised(one.name))}
    # The longest name wins, so that a Character called Old Tom does not bring in Tom.
    names = sorted({*by_name, *(one.name for one in game.story.cast)}, key=len, reverse=True)
    pattern = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)")
    for chapter in chapters:
        scenes: list[tuple[list[Piece], dict[int, Figure]]] = []
        for piece in chapter.pieces:
            runs_on = isinstance(piece, Note) or (isinstance(piece, Narrated) and piece.runs_on)
            if not (runs_on and scenes):
                scenes.append(([], {}))
            pieces, named = scenes[-1]
            pieces.append(piece)
            if isinstance(piece, Narrated):
                found = [by_name[name] for name in pattern.findall(piece.text) if name in by_name]
                named |= {one.id: one for one in (*found, *map(game.figure, piece.presents))}
        yield chapter, [(pieces, list(named.values())) for pieces, named in scenes]
