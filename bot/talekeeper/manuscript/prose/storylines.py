"""Tells the scenes between two landmarks a storyline at a time, and not a round at a time.

Scenes that have nothing in common might have been dealt in any order, so moving them makes nothing untrue.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from talekeeper.engine.figures.roles import LOVED_ONE
from talekeeper.engine.game import Game
from talekeeper.manuscript.book import Break
from talekeeper.manuscript.prose.chapters import Milestone
from talekeeper.manuscript.prose.spine import written_about
from talekeeper.manuscript.prose.threads import Item, Thread

_THE_GOAL = None
_LONGEST_STRETCH = 300  # Sorting compares every pair of scenes, so a longer one is told as it was played.

Tie = str | int | None  # A card, a figure, or the Goal.


def in_storylines(game: Game, items: Sequence[Item]) -> list[Item]:
    """One chapter's. Nothing is moved past a death, an arrival or what somebody wrote."""
    written = written_about(items)

    def can_move(item: Item) -> bool:
        if not isinstance(item, Thread):
            return isinstance(item, Break)
        return item.scene is not None and not (item.is_landmark or item.deaths or item in written)

    told: list[Item] = []
    for moves, group in groupby(_with_clear_run(game, items, can_move), can_move):
        stretch = list(group)
        told += _regrouped(game, stretch) if moves and len(stretch) <= _LONGEST_STRETCH else stretch
    return told


def _with_clear_run(game: Game, items: Sequence[Item], can_move: Callable[[Item], bool]) -> Sequence[Item]:
    """No new matter is raised between a chapter's last two Keystones, if it can be told before them."""
    peaks = [(at, one) for at, one in enumerate(items) if isinstance(one, Thread) and one.is_climax]
    if len(peaks) < 2:
        return items
    (start, first), (end, _) = peaks[-2:]
    between = items[start + 1 : end]
    is_free = all(can_move(one) or isinstance(one, Milestone) for one in between)
    if not is_free or len(between) > _LONGEST_STRETCH or first in written_about(items):
        return items
    early: list[Item] = []
    passed = _ties(game, first) | {_THE_GOAL}
    for one in between:
        if isinstance(one, Thread):
            if one.cause or passed & _ties(game, one):
                passed |= _ties(game, one)
            else:
                early.append(one)
    return [*items[:start], *early, first, *(one for one in between if one not in early), *items[end:]]


def _regrouped(game: Game, stretch: list[Item]) -> Iterator[Item]:
    """A storyline of several scenes stands between breaks. The Goal's own leads into what comes next."""
    threads = (one for one in stretch if isinstance(one, Thread) and one.beats and not one.says_nothing)
    ties = {one: _ties(game, one) for one in threads}
    lines = sorted(_storylines(ties), key=lambda line: any(_THE_GOAL in ties[one] for one in line))
    if isinstance(stretch[0], Break):
        yield Break()
    for at, line in enumerate(lines):
        if at and len(line) + len(lines[at - 1]) > 2:
            yield Break()
        yield from line
    if isinstance(stretch[-1], Break):
        yield Break()


def _storylines(ties: dict[Thread, set[Tie]]) -> list[list[Thread]]:
    """Each thread goes after the last that it has something in common with, and after that one's sequels."""
    lines: list[list[Thread]] = []
    for thread, own in ties.items():
        related = [line for line in lines if any(own & ties[one] for one in line)]
        if not related:
            lines.append([thread])
            continue
        line, *others = related
        for other in others:
            line += other
            lines.remove(other)
        # A follow-up could have come straight after its cause, ahead of the Goal's other cards.
        close = own - {_THE_GOAL} if any(one.scene == thread.cause for one in line) else own
        at = 1 + max(at for at, one in enumerate(line) if close & ties[one])
        while at < len(line) and line[at].cause == line[at - 1].scene:
            at += 1
        line.insert(at, thread)
    return lines


def _ties(game: Game, thread: Thread) -> set[Tie]:
    scenes = [one for one in (thread.scene, thread.cause, *thread.allies) if one]
    # The villain, and whoever else the Goal is about, would tie everything to everything.
    everywhere = {figure for role, figure in game.plot.bound.items() if role != LOVED_ONE}
    figures = {figure for scene in scenes for _, figure in scene.cast} - everywhere
    card = game.deck.card.get(scenes[0].card)
    return {*(one.card for one in scenes), *figures, *[_THE_GOAL] * bool(card and card.goal)}
