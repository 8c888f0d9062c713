"""A cast apart from any story: taken from one, and brought into another."""

from dataclasses import dataclass, replace

from talekeeper.engine.figures.authors import author_of
from talekeeper.engine.figures.own_figures import listed
from talekeeper.engine.figures.roles import FOE, VILLAIN
from talekeeper.engine.game import Game
from talekeeper.engine.limits import MAX_OWN_FIGURES
from talekeeper.engine.names import fold
from talekeeper.engine.state import Figure, RoleChange


@dataclass(frozen=True, slots=True)
class SavedFigure:
    name: str
    role: str
    pronouns: str = "they"
    text: str = ""
    source: str = ""  # Its name in the deck that it came from, which then does not offer it again.
    has_left: bool = False
    author: int | None = None  # The user whose words these are, so that erasing them reaches it.
    note_author: int | None = None  # The user who wrote its `text`, if that is somebody else.

    def as_figure(self, figure_id: int = 0) -> Figure:
        """Not yet seen, so that the new story's book introduces it."""
        left = (RoleChange("", None),) * self.has_left
        return Figure(
            figure_id,
            self.name,
            self.role,
            self.pronouns,
            self.text,
            source=self.source,
            changes=left,
            note_author=self.note_author,
        )


@dataclass(frozen=True, slots=True)
class SavedCast:
    """Field names are part of the stored format."""

    name: str
    figures: tuple[SavedFigure, ...]
    story: int | None = None  # The last that it was saved from or brought into.


def taken_from(game: Game) -> tuple[SavedFigure, ...]:
    return tuple(
        SavedFigure(
            one.name,
            _role(game, one),
            one.pronouns,
            one.text,
            one.source,
            one.has_left,
            author_of(game, one),
            one.note_author,
        )
        for one in listed(game)
    )


def as_left_by(game: Game, cast: SavedCast) -> SavedCast:
    """With what that story has made of each figure. Their words stay as saved, unless it dropped them."""
    known = [*(one for one in game.story.figures if one.status == "dropped"), *listed(game)]
    now, figures = {fold(one.name): one for one in known}, []
    for saved in cast.figures:
        if (one := now.get(fold(saved.name))) is None:
            figures.append(saved)
        elif one.status != "dropped":
            figures.append(replace(saved, role=_role(game, one), has_left=one.has_left))
    return replace(cast, figures=tuple(figures))


def bring_in(game: Game, seat: int, cast: SavedCast) -> list[Figure]:
    """Gives those who joined: all whose name is free, for as long as there is room."""
    story, joined = game.story, []
    here = [one for one in story.figures if one.status != "removed" and not game.hides(one)]
    taken = {fold(name) for one in here for name in (one.name, one.source)}
    taken |= {fold(one.name) for one in game.present}
    room = MAX_OWN_FIGURES - sum(one.maker is not None for one in story.figures)
    for saved in [one for one in cast.figures if fold(one.name) not in taken][:room]:
        figure = saved.as_figure(game.new_id())
        figure.maker = seat
        figure.author = None if saved.author == story.players[seat].user else saved.author
        if figure.role == VILLAIN and VILLAIN in game.plot.bound:
            figure.first_role = FOE
        joined.append(figure)
    story.figures += joined
    return joined


def without_author(cast: SavedCast, user: int) -> SavedCast:
    """One that came from a deck stays, under the deck's name."""
    kept = []
    for one in cast.figures:
        if (one.note_author or one.author) == user:
            one = replace(one, text="", note_author=None)
        kept.append(
            replace(one, name=one.source, pronouns="they", author=None) if one.author == user else one
        )
    return replace(cast, figures=tuple(one for one in kept if one.name))


def _role(game: Game, figure: Figure) -> str:
    """A villain who has had their story is a foe in the next."""
    return FOE if figure.role == VILLAIN and figure.id in game.plot.bound.values() else figure.role
