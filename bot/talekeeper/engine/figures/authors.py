"""Whose words a figure's name and note are, so that each player's erasure takes theirs and no others."""

from dataclasses import replace

from talekeeper.engine.game import Game
from talekeeper.engine.state import Figure


def author_of(game: Game, figure: Figure) -> int | None:
    """The user who named it, in this story or in the one that its saved cast came from."""
    maker = None if figure.maker is None else game.story.players[figure.maker]
    return figure.author or (maker.user if maker and not maker.is_erased else None)


def credit(game: Game, seat: int, before: Figure, changed: Figure) -> None:
    """Makes that player the author of what they have changed."""
    user = game.story.players[seat].user
    noted_by = user if changed.text != before.text else before.note_author or author_of(game, before)
    if before.maker is None or changed.name.casefold() != before.name.casefold():
        changed.maker, changed.author = seat, None
    changed.note_author = noted_by if changed.text and noted_by != author_of(game, changed) else None


def words_of(user: int, figure: Figure, author: int | None) -> Figure | None:
    """Without the name or the note, if that is somebody else's. None if both are."""
    named, noted = author == user, (figure.note_author or author) == user
    return replace(figure, name=figure.name * named, text=figure.text * noted) if named or noted else None
