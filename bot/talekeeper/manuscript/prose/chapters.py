"""Chapters: the players' own and the Acts or, if there are none, a few that each end in a Keystone."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from talekeeper.manuscript.book import BookChapter, Break, Narrated, Note, Piece

MIN_PARAGRAPHS = 8  # In a chapter that the players did not ask for.


@dataclass(frozen=True, slots=True)
class Milestone:
    """A chapter of this name may end with this round."""

    title: str


Run = tuple[str, str, list[Piece | Milestone]]  # Its label, its title and what it holds.


def labelled(runs: list[Run]) -> list[BookChapter]:
    """Those with something in them. Chapters and Acts keep the numbers that they had at the table."""
    if len(runs) == 1:
        # Where Keystones come only at the very start and end, a chapter runs on past its own.
        runs = max(
            (_at_milestones(runs[0][2], run_on=one) for one in (False, True)), key=lambda it: len(it) > 1
        )
    second = runs[1][0] if runs[1:] else ""
    opening = {"Act 2": "Act 1", "Chapter 1": "Prologue"}.get(second, "Chapter 1")  # Nothing announces it.
    told = (BookChapter(label or opening, title, list(_tidied(items))) for label, title, items in runs)
    chapters = [chapter for chapter in told if chapter.pieces]
    for chapter in chapters:
        _drop_echo(chapter)
    if len(chapters) == 1:
        chapters[0].label = ""
    return chapters or [BookChapter()]


def _at_milestones(items: list[Piece | Milestone], *, run_on: bool) -> list[Run]:
    runs: list[Run] = []
    left = sum(_is_paragraph(one) and not (isinstance(one, Narrated) and one.closing) for one in items)
    titles: list[str] = []
    start = length = 0
    can_end = False
    for at, item in enumerate(items):
        if isinstance(item, Milestone):
            titles.append(item.title)
            can_end = True
        elif _is_paragraph(item):
            length, left = length + 1, left - 1
        elif isinstance(item, Break):
            if can_end and length >= MIN_PARAGRAPHS and left >= MIN_PARAGRAPHS // 2:
                runs.append((f"Chapter {len(runs) + 1}", titles[-1], items[start:at]))
                titles, start, length = [], at, 0
            can_end = run_on and bool(titles)
    climax = titles[-1] if runs and titles else ""
    return [*runs, (f"Chapter {len(runs) + 1}", climax, items[start:])]


def _tidied(items: Iterable[Piece | Milestone]) -> Iterator[Piece]:
    """A break stands only between two things told."""
    resting = told = False
    for item in items:
        if isinstance(item, Break):
            resting = told
        elif not isinstance(item, Milestone):
            if resting:
                yield Break()
            yield item
            resting, told = False, told or _is_paragraph(item)


def _drop_echo(chapter: BookChapter) -> None:
    """A card's name is not said again right under a heading that says it."""
    for at, piece in enumerate(chapter.pieces):
        if _is_paragraph(piece):
            if isinstance(piece, Narrated) and piece.cue.rstrip(".") == chapter.title:
                chapter.pieces[at] = replace(piece, cue="")
            return


def _is_paragraph(item: Piece | Milestone) -> bool:
    return not isinstance(item, Break | Note | Milestone)
