"""Tells the scenes between two landmarks a storyline at a time, and not a round at a time.

Scenes that have nothing in common might have been dealt in any order, so moving them makes nothing untrue.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, pairwise

from talekeeper.engine.game import Game
from talekeeper.manuscript.book import Break
from talekeeper.manuscript.prose.chapters import Milestone
from talekeeper.manuscript.prose.spine import written_about
from talekeeper.manuscript.prose.threads import Item, Thread

_THE_GOAL = None
_LONGEST_STRETCH = 300  # Sorting compares every pair of scenes, so a longer one is told as it was played.

Tie = str | int | None  # A card, a figure, or the Goal.


def in_storylines(game: Game, items: Sequence[Item], opening: Thread | None) -> list[Item]:
    """One chapter's. Nothing is moved past a death, an arrival or what somebody wrote.

    The `opening` is the first of the Goal's own scenes in the book. It is told as early as it can be.
    """
    written = written_about(items)

    def can_move(item: Item) -> bool:
        if not isinstance(item, Thread):
            return isinstance(item, Break | Milestone)
        return item.scene is not None and not (item.is_landmark or item.deaths or item in written)

    if opening and opening in items and opening not in written:
        items = _opening_first(game, items, can_move, opening)
    told: list[Item] = []
    for moves, group in groupby(_with_clear_runs(game, items, can_move, opening), can_move):
        stretch = list(group)
        told += _regrouped(game, stretch, opening) if moves and len(stretch) <= _LONGEST_STRETCH else stretch
    return told


def opening_scene(game: Game, items: Sequence[Item]) -> Thread | None:
    scenes = (one for one in items if isinstance(one, Thread) and one.scene and one.beats)
    return next((one for one in scenes if one.is_landmark or _THE_GOAL in _ties(game, one)), None)


def _opening_first(
    game: Game, items: Sequence[Item], can_move: Callable[[Item], bool], opening: Thread
) -> Sequence[Item]:
    """A Keystone that is the plot's first scene goes before the side threads, unless it ends its chapter."""
    start = next(at for at, one in enumerate(items) if isinstance(one, Thread) and one.scene)
    end = items.index(opening)
    before, after = items[start:end], items[end + 1 :]
    ties = {
        tie
        for one in before
        if isinstance(one, Thread) and one.scene and one.beats
        for tie in _ties(game, one)
    }
    is_free = all(map(can_move, before)) and not (opening.deaths or ties & _ties(game, opening))
    if is_free and any(isinstance(one, Thread) and one.is_landmark for one in after):
        return [*items[:start], opening, *before, *after]
    return items


def _with_clear_runs(
    game: Game, items: Sequence[Item], can_move: Callable[[Item], bool], opening: Thread | None
) -> list[Item]:
    """Side threads are told before a Keystone that they would interrupt, or that would split them.

    Nor is new matter raised between a chapter's last two Keystones.
    """
    told, written = list(items), written_about(items)
    marks = [(at, one) for at, one in enumerate(items) if isinstance(one, Thread) and one.is_landmark]
    last_run = next((at for at, one in marks[-2::-1] if one.is_climax), len(items))
    end = len(items)
    for (start, first), (_, second) in reversed(list(pairwise(marks))):
        end = told.index(second, start, end + 1)
        between = told[start + 1 : end]
        is_free = all(map(can_move, between))
        if not is_free or len(between) > _LONGEST_STRETCH or first in written or first.deaths:
            continue
        before = {one.scene for one in told[:start] if isinstance(one, Thread) and one.scene}
        is_run = first is not opening and (start >= last_run or first.scene == second.scene)
        early: list[Item] = []
        passed = _ties(game, first) | {_THE_GOAL}
        for one in between:
            if isinstance(one, Thread) and one.beats:
                if passed.isdisjoint(_ties(game, one)) and (is_run or before & {one.cause, one.scene}):
                    early.append(one)
                    before.update(filter(None, [one.scene]))
                else:
                    passed |= _ties(game, one)
        told[start:end] = [*early, first, *(one for one in between if one not in early)]
    return told


def _regrouped(game: Game, stretch: list[Item], opening: Thread | None) -> Iterator[Item]:
    """A storyline of several scenes stands between breaks. The Goal's own leads into what comes next."""
    threads = (one for one in stretch if isinstance(one, Thread) and one.beats and not one.says_nothing)
    ties = {one: _ties(game, one) for one in threads}
    lines = sorted(_storylines(ties), key=lambda line: any(_THE_GOAL in ties[one] for one in line))
    lines.sort(key=lambda line: opening not in line)
    yield from (one for one in stretch if isinstance(one, Milestone))  # Of the Keystone just told.
    if isinstance(stretch[0], Break | Milestone):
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
        if thread.resumes and any(one.scene == thread.scene for one in line):
            close = own & {one.card for one in [thread.scene] if one}
        at = 1 + max(at for at, one in enumerate(line) if close & ties[one])
        while at < len(line) and line[at].cause == line[at - 1].scene:
            at += 1
        line.insert(at, thread)
    return lines


def _ties(game: Game, thread: Thread) -> set[Tie]:
    scenes = [one for one in (thread.scene, thread.cause) if one]
    # The villain, and whoever else the Goal is about, would tie everything to everything.
    everywhere = set(game.plot.bound.values())
    figures = {figure for scene in scenes for _, figure in scene.cast} - everywhere
    card = game.deck.card.get(scenes[0].card)
    return {*(one.card for one in scenes), *figures, *[_THE_GOAL] * bool(card and card.goal)}
