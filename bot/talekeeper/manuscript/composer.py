"""Puts the stories between a title page and the credits."""

from collections.abc import Iterator, Sequence

from talekeeper.manuscript import parts
from talekeeper.manuscript.book import Book
from talekeeper.manuscript.cast_list import cast, credited, names, once, rivals
from talekeeper.manuscript.chronicle import Chronicle, Move
from talekeeper.manuscript.deck_credits import deck_credits
from talekeeper.manuscript.introductions import Told, introduce
from talekeeper.manuscript.left_out import left_out_note
from talekeeper.manuscript.prose.event_prose import EventProse
from talekeeper.manuscript.prose.phrases import Phrases

MAX_BYLINE = 12


def compose(chronicles: Sequence[Chronicle], *, mechanics: bool, every_scene: bool) -> Book:
    phrases = Phrases()  # One for the book, so that its parts do not all open with the same wordings.
    tellers = [EventProse(one, phrases, mechanics=mechanics, every_scene=every_scene) for one in chronicles]
    pages = list(parts.part_pages(chronicles))
    stories: list[Told] = []
    for at, teller in enumerate(tellers):
        if at:
            teller.scenes.remember(tellers[at - 1].scenes)
        told = teller.tell()
        told[0].part = pages[at]
        stories.append((teller.chronicle.game, told))
    principals = introduce(stories)
    writers = once(passage.author for one in chronicles for passage in one.passages)
    authors = credited((player for one in chronicles for player in one.game.story.players), writers)
    named = authors if len(authors) <= MAX_BYLINE else [*authors[:MAX_BYLINE], "others"]
    times = [
        (entry.record if isinstance(entry, Move) else entry).made_at
        for one in chronicles
        for entry in one.entries
    ]
    return Book(
        title=parts.book_title(chronicles),
        subtitle=parts.subtitle(chronicles),
        byline=f"by {names(named)}" if named else "",
        authors=authors,
        epigraph=parts.epigraph(chronicles),
        cast=cast(tellers, pages, principals),
        chapters=[chapter for _, told in stories for chapter in told],
        in_parts=any(pages),
        closing="The End" if parts.is_finished(chronicles) else "To be continued",
        credits=[
            *_author_credits(tellers, writers),
            *left_out_note(tellers),
            *deck_credits(tellers),
            "Made with Talekeeper.",
        ],
        begun_at=min(times, default=0),
        changed_at=max(times, default=0),
    )


def _author_credits(tellers: Sequence[EventProse], writers: list[str]) -> Iterator[str]:
    stories = [teller.chronicle.game.story for teller in tellers]
    has_cast = any(story.cast for story in stories)
    players = credited(player for story in stories for player in story.players) if has_cast else []
    same = set(writers) == set(players)
    roles = {"Written and played": players} if same else {"Written": writers, "Played": players}
    yield from (f"{role} by {names(people)}." for role, people in roles.items() if people)
    if opposed := credited(rivals(tellers)):
        yield f"With {names(opposed)} as the Rival."
