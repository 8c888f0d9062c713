"""Who fills each role of a card, and which roles a story binds for good."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from talekeeper.engine import chance
from talekeeper.engine.events import Met, Recast
from talekeeper.engine.figures import templates
from talekeeper.engine.figures.roles import (
    CULPRIT,
    FOE,
    FRIEND,
    HOME,
    INNOCENT,
    LOVED_ONE,
    NEVER_BOUND,
    PLACE,
    STRANGER,
    VILLAIN,
    role_of,
)
from talekeeper.engine.game import Game
from talekeeper.engine.limits import MAX_FIGURES, MAX_ROLE_CHANGES
from talekeeper.engine.names import fold
from talekeeper.engine.plot.cards import Card, DeckFigure
from talekeeper.engine.plot.effects import Becomes, Leaves
from talekeeper.engine.state import Cast, Cause, Figure, Pending, RoleChange

Candidate = Figure | DeckFigure  # A deck's figure joins the cast only once a card is laid.


def candidates(
    game: Game, keys: Sequence[str], cause: Cause | None, *, forced: bool = False
) -> dict[str, Candidate]:
    """By key, leaving out those that nobody can fill. `forced` is for a card that cannot wait."""
    found: dict[str, Candidate] = {}
    inherited = [(key, game.figure(one)) for key, one in cause.cast] if cause else []
    for key, figure in inherited:
        if key in keys and figure.status != "dropped":
            found[key] = figure
    for key in keys:
        if key not in found:
            role = role_of(key)
            taken = [one for other, one in found.items() if role_of(other) == role]
            of_cause = (
                one for _, one in inherited if one.role == role and one.is_around and one not in taken
            )
            if one := next(of_cause, None) or _candidate(game, key, taken, forced=forced):
                found[key] = one
    for key in keys if forced else ():
        if key not in found and (one := _understudy(game, role_of(key), list(found.values()))):
            found[key] = one
    return found


def cast(game: Game, card: Card, cause: Cause | None = None) -> tuple[Cast, tuple[int, ...]]:
    """Fills the roles of a card that is being laid. Also gives those who are met for the first time."""
    if not card.roles:
        return (), ()
    chosen = candidates(game, card.roles, cause, forced=True)
    found = {key: in_cast(game, one) for key, one in chosen.items()}
    return tuple((key, one.id) for key, one in found.items()), see(game, found.values())


def is_spare_clue(game: Game, card: Card) -> bool:
    """Whether the Keystones on the table already speak for every suspect that this one could clear."""
    if INNOCENT not in (card.roles or ()):
        return False
    clues = (slot for slot in game.plot.table if game.card(slot).keystone)
    awaited = {one for slot in clues for key, one in slot.cast if key == INNOCENT}
    suspect = _innocent(game, [], forced=False)
    return suspect is not None and suspect.id in awaited


def bind(game: Game) -> None:
    """At Begin, and again for whatever an X-card has left unbound."""
    plot, goal = game.plot, game.goal
    mystery = goal.mystery if goal else ""
    for key in (VILLAIN, *((goal.roles or ()) if goal else ())):
        unbound = role_of(key) in (*NEVER_BOUND, CULPRIT, INNOCENT, mystery)
        if not unbound and key not in plot.bound and (one := _to_bind(game, role_of(key))):
            plot.bound[key] = in_cast(game, one).id
    for figure in game.story.figures:
        if figure.role == VILLAIN and figure.id not in plot.bound.values():
            change_role(figure, "", FOE)
    if mystery and CULPRIT not in plot.bound:
        settled = {one.source for one in game.story.figures if one.goal or one.status == "dropped"}
        for one in game.deck.figures_of(mystery, plot.goal):
            if one.goal and one.name not in settled:
                in_cast(game, one)
        if suspects := [one for one in game.story.figures if one.role == mystery and one.is_around]:
            plot.bound[CULPRIT] = suspects[chance.pick(game.story.seed, CULPRIT, len(suspects))].id


def previewed(game: Game) -> Game:
    """A lobby as it would be bound if it began now, so that its Goal can be read."""
    if not game.story.in_lobby or game.goal is None or not game.goal.roles:
        return game
    ahead = game.copy()
    bind(ahead)
    return ahead


def introduce(game: Game, line: str, *, opening: bool = False) -> None:
    """The table meets those whom a line of its Goal names, and at the `opening` a mystery's suspects."""
    goal, bound = game.goal, game.plot.bound
    if goal is None or goal.roles is None or game.plot.secret:
        return
    named = [game.figure(bound[key]) for key in templates.keys_in([line]) if key in bound and key != CULPRIT]
    named += [one for one in game.story.figures if opening and one.role == goal.mystery and one.is_around]
    if met := see(game, named):
        game.events.append(Met(met))


def recast(game: Game, pending: Pending, effect: Becomes | Leaves) -> None:
    figure_id = dict(pending.cast).get(effect.figure.strip("{}"))
    if figure_id is None or (figure := game.figure(figure_id)).status == "dropped":
        return
    role = effect.role if isinstance(effect, Becomes) else None
    if role == VILLAIN and game.plot.bound.get(VILLAIN, figure.id) != figure.id:
        role = FOE
    if role != (None if figure.has_left else figure.role):
        change_role(figure, pending.source, role)
        game.events.append(Recast(figure.id, role, pending.source))


def change_role(figure: Figure, card: str, role: str | None) -> None:
    figure.changes = (*figure.changes, RoleChange(card, role))[-MAX_ROLE_CHANGES:]


def carried_on(figures: Iterable[Figure]) -> list[Figure]:
    """Into a campaign's next part. Those that nobody met are left behind, and the last villain is a foe."""
    kept = [replace(one, goal=None) for one in figures if one.status != "removed" and one.is_known]
    for one in kept:
        if one.role == VILLAIN:
            change_role(one, "", FOE)
    kept.sort(key=lambda one: (one.status != "dropped", one.maker is None, -one.seen))
    return sorted(kept[: MAX_FIGURES * 2 // 3], key=lambda one: one.id)  # The next part needs room too.


def _candidate(game: Game, key: str, taken: list[Candidate], *, forced: bool) -> Candidate | None:
    plot, role = game.plot, role_of(key)
    if key in plot.bound and key != CULPRIT:
        bound = game.figure(plot.bound[key])
        return bound if forced or not (bound.has_left or game.hides(bound)) else None
    if role == INNOCENT:
        return _innocent(game, taken, forced=forced)
    known = [
        one
        for one in game.story.figures
        if one.role == role and one.is_around and one not in taken and (forced or not game.hides(one))
    ]
    longest_unseen = min(known, key=lambda one: (one.seen, one.maker is None), default=None)
    if longest_unseen and (role != STRANGER or not longest_unseen.seen):
        return longest_unseen
    return _from_deck(game, key, taken, secrets=forced) or longest_unseen


def _understudy(game: Game, role: str, taken: list[Candidate]) -> Candidate | None:
    """For a card that cannot wait: a stranger plays a friend or a foe, and home is a place."""
    if role == PLACE:
        return _candidate(game, HOME, [], forced=True)
    if role not in (FRIEND, FOE):
        return None
    met = (one for one in game.story.figures if one.role == STRANGER and one.is_around and one.seen)
    latest = max((one for one in met if one not in taken), key=lambda one: one.seen, default=None)
    return latest or _candidate(game, STRANGER, taken, forced=True)


def _innocent(game: Game, taken: list[Candidate], *, forced: bool) -> Figure | None:
    """By the seed, since the order in which suspects come up must not point at the culprit."""
    mystery, culprit = game.goal.mystery if game.goal else "", game.plot.bound.get(CULPRIT)
    others = [
        one
        for one in game.story.figures
        if mystery == one.first_role and one.status == "kept" and one.id != culprit and one not in taken
    ]
    open_to_all = [one for one in others if one.role == mystery and not one.has_left]
    if forced:
        open_to_all = open_to_all or others
    elif game.plot.secret:
        return None
    # A clue that is still on the table has its own suspect to clear.
    awaited = {one for slot in game.plot.table for key, one in slot.cast if role_of(key) == INNOCENT}
    left = [one for one in open_to_all if one.id not in awaited] or open_to_all
    return left[chance.pick(game.story.seed, f"{INNOCENT}/{len(left)}", len(left))] if left else None


def _from_deck(game: Game, key: str, taken: list[Candidate], *, secrets: bool) -> DeckFigure | None:
    offered, figures = game.deck.figures_of(role_of(key), game.plot.goal), game.story.figures
    if not offered or len(figures) >= MAX_FIGURES:
        return None
    used = {fold(name) for one in figures for name in (one.source, one.name)}
    used.update(fold(one.name) for one in game.story.cast)  # Or a Character would meet their namesake.
    used.update(fold(one.name) for one in taken)
    hidden, folded = game.plot.secret and not secrets, game.deck.folded_figure_names
    fresh = [one for one in offered if folded[one.name] not in used and not (hidden and one.goal)]
    return fresh[chance.pick(game.story.seed, f"figure/{key}/{len(fresh)}", len(fresh))] if fresh else None


def _to_bind(game: Game, role: str) -> Candidate | None:
    figures, bound = game.story.figures, game.plot.bound.values()
    free = [one for one in figures if one.status == "kept" and one.id not in bound]
    spoken_for = {one.source for one in figures if one not in free}
    offered = [one for one in game.deck.figures_of(role, game.plot.goal) if one.name not in spoken_for]
    if of_goal := [one for one in offered if one.goal]:
        return of_goal[chance.pick(game.story.seed, f"bound/{role}", len(of_goal))]
    able = [one for one in free if one.role == role and one.is_around]
    own = [one for one in able if one.maker is not None]
    own += [one for one in able if one.seen and role in (LOVED_ONE, HOME)]  # These outlast a campaign's part.
    return next(iter(own), None) or _from_deck(game, role, [], secrets=True) or next(iter(offered), None)


def in_cast(game: Game, one: Candidate) -> Figure:
    if isinstance(one, Figure):
        return one
    for known in game.story.figures:
        if known.source == one.name and known.status == "kept":  # From the part before, and wanted again.
            known.first_role, known.changes, known.goal = one.role, (), one.goal
            return known
    figure = Figure(game.new_id(), one.name, one.role, one.pronouns, one.text, source=one.name, goal=one.goal)
    game.story.figures.append(figure)
    return figure


def see(game: Game, figures: Iterable[Figure]) -> tuple[int, ...]:
    """Gives those that are seen for the first time."""
    moment, met = game.new_id(), []
    for one in figures:
        if not game.hides(one):
            met += [one.id] * (not one.seen)
            one.seen = moment
    return tuple(met)
