"""The figures that the table adds and edits. None of this is a move, so an undo leaves it alone."""

from dataclasses import replace

from talekeeper.engine.figures import authors, roles
from talekeeper.engine.figures.templates import read_pronouns
from talekeeper.engine.game import Game
from talekeeper.engine.limits import MAX_OWN_FIGURES
from talekeeper.engine.moves import Typed as Typed
from talekeeper.engine.names import exactly, find, fold, is_blank
from talekeeper.engine.refusal import Refusal
from talekeeper.engine.state import Figure, Story

MAX_NAME, MAX_NOTE = 60, 300


def listed(game: Game) -> list[Figure]:
    """The cast, as far as the table may know it."""
    return [
        one for one in game.story.figures if one.status == "kept" and one.is_known and not game.hides(one)
    ]


def called(game: Game, name: str) -> Figure | None:
    return exactly(name, {one.name: one for one in listed(game)})


def roles_on_offer(game: Game) -> list[str]:
    """The standard ones and the deck's. A secret Goal's own would give it away."""
    goal = None if game.plot.secret else game.plot.goal
    invented = (one.role for one in game.deck.figures if one.goal in (None, goal))
    return list(
        dict.fromkeys([*roles.STANDARD_ROLES, *invented, *game.deck.roles, roles.PLACE, roles.OFFSTAGE])
    )


def add(game: Game, seat: int, typed: Typed, *, met: bool = False) -> Figure:
    """`met` is for someone who has already appeared in a passage."""
    if sum(one.maker is not None for one in game.story.figures) >= MAX_OWN_FIGURES:
        raise Refusal(
            "too_many",
            f"A table adds at most {MAX_OWN_FIGURES} figures to a story. /cast edit can make one of "
            "them into someone else.",
        )
    role = _role(game, typed.role) or roles.STRANGER
    pronouns = read_pronouns(typed.pronouns or roles.usual_pronouns(role))
    name, note = _name(game, typed.name or ""), _note(typed)  # A refusal must not use up an id.
    figure = Figure(game.new_id(), name, role, pronouns, note, maker=seat)
    figure.seen = figure.id if met else 0
    game.story.figures.append(figure)
    return figure


def edit(game: Game, seat: int, figure: Figure, typed: Typed) -> None:
    changed = replace(
        figure,
        name=figure.name if typed.name is None else _name(game, typed.name, figure),
        pronouns=figure.pronouns if typed.pronouns is None else read_pronouns(typed.pronouns),
        text=figure.text if typed.note is None else _note(typed),
    )
    if (role := _role(game, typed.role, figure)) and (role != figure.role or figure.has_left):
        _require_unbound(game, figure)
        changed.first_role, changed.changes = role, ()
    if changed == figure:
        raise Refusal(
            "no_change", f"That changes nothing of {figure.name}. Give a new name, role, pronouns or note."
        )
    authors.credit(game, seat, figure, changed)
    game.story.figures[game.story.figures.index(figure)] = changed


def add_or_edit(game: Game, seat: int, typed: Typed) -> None:
    """For a form that may be sent again, with the same names in it."""
    if (figure := called(game, typed.name or "")) is None:
        add(game, seat, typed)
        return
    try:
        edit(game, seat, figure, typed)
    except Refusal as refusal:
        if refusal.code != "no_change":
            raise


def remove(game: Game, figure: Figure) -> None:
    """No card casts them again. The scenes that they were in keep their name."""
    _require_unbound(game, figure)
    figure.status = "removed"


def require_not_dropped(game: Game, name: str) -> None:
    """The book would leave out whatever was said or done under that name, unless it is a Character's."""
    dropped = {fold(one.name) for one in game.story.figures if one.status == "dropped"}
    if dropped and fold(name) in dropped - {fold(one.name) for one in game.story.cast}:
        raise Refusal("dropped", "The table has dropped the figure of that name from this story.")


def keep_through_undo(earlier: Story, later: Story) -> None:
    """What players typed stays as it is now. What cards have made of those figures goes back."""
    before = {one.id: one for one in earlier.figures}
    for one in later.figures:
        if one.maker is None and one.status != "removed":
            continue
        was = before.get(one.id)
        if was is None:
            before[one.id] = replace(one, changes=(), seen=one.seen if one.seen == one.id else 0)
        else:
            changes = was.changes if was.first_role == one.first_role else ()
            before[one.id] = replace(one, changes=changes, seen=was.seen)
    earlier.figures = list(before.values())


def _name(game: Game, typed: str, own: Figure | None = None) -> str:
    name = " ".join(typed.split())
    if is_blank(name) or len(name) > MAX_NAME:
        raise Refusal("bad_name", f"Give a name of 1 to {MAX_NAME} characters. The rest can go in the note.")
    require_not_dropped(game, name)
    if called(game, name) not in (None, own):
        raise Refusal("name_taken", f"{name} is in the cast already. /cast edit changes them.")
    if any(fold(one.name) == fold(name) for one in game.present):
        raise Refusal("name_taken", f"{name} is a player's Character. Give the figure another name.")
    return name


def _role(game: Game, typed: str | None, own: Figure | None = None) -> str | None:
    """A story has one villain, and any other is a foe."""
    role = find(typed, {one: one for one in roles_on_offer(game)}, "role") if typed else None
    villain = game.plot.bound.get(roles.VILLAIN)
    return roles.FOE if role == roles.VILLAIN and villain not in (None, own and own.id) else role


def _note(typed: Typed) -> str:
    note = " ".join((typed.note or "").split())
    if len(note) > MAX_NOTE:
        raise Refusal("too_long", f"A figure's note holds {MAX_NOTE} characters. /narrate has room for more.")
    return note


def _require_unbound(game: Game, figure: Figure) -> None:
    """All of a mystery's suspects count, or the refusal would name the culprit."""
    bound = [one for key, one in game.plot.bound.items() if key != roles.CULPRIT]
    suspect = game.goal is not None and not game.story.in_lobby and figure.first_role == game.goal.mystery
    if figure.id in bound or suspect:
        raise Refusal(
            "bound",
            f"This story's Goal turns on {figure.name}. /cast edit can change their name, pronouns and note, "
            "and /xcard can drop them.",
        )
