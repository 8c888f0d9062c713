"""The cast, and the people behind it."""

from collections.abc import Iterable, Sequence, Set
from dataclasses import replace

from talekeeper.engine.names import fold, listed
from talekeeper.engine.plot.rules_text import aspects_text
from talekeeper.engine.sheets import LEGENDARY, Sheet
from talekeeper.engine.state import Player
from talekeeper.manuscript.book import CastEntry, PartPage
from talekeeper.manuscript.figure_list import figure_entries
from talekeeper.manuscript.markup.inline import isolated
from talekeeper.manuscript.markup.unprintable import one_line
from talekeeper.manuscript.prose.event_prose import EventProse
from talekeeper.manuscript.prose.references import spelled


def cast(
    tellers: Sequence[EventProse], pages: Sequence[PartPage | None], principals: Set[str | int]
) -> list[CastEntry]:
    """The Characters who took part, the figures, whoever else was given a voice, and the Rival. Each once."""
    roles: dict[str, CastEntry] = {}
    players: dict[str, list[Player]] = {}
    fates: dict[str, str] = {}
    for teller, page in zip(tellers, pages, strict=True):
        story = teller.chronicle.game.story
        for one in story.cast:
            if one.status == "replaced" and one.id not in teller.stage.appeared:
                continue
            key = fold(one.name)
            note = aspects_text(one.sheet) if teller.mechanics else ""
            roles[key] = CastEntry(one_line(one.name), "", one.sheet.description, note, _legend(one.sheet))
            players.setdefault(key, []).append(story.players[one.owner])
            if one.status == "dead":
                here = page and one.id in teller.stage.fallen
                fates.setdefault(key, f"Died in {page.label}." if page and here else "Died along the way.")
    characters = [
        replace(role, players=names(credited(players[key])), fate=f"{role.fate} {fates.get(key, '')}".strip())
        for key, role in roles.items()
    ]
    opposed = names(credited(rivals(tellers)))
    rival = [CastEntry("The Rival", opposed, "The unseen hand behind their troubles.")] if opposed else []
    voices = _voices(tellers, set(roles))
    left_out = {one.scene.card for teller in tellers for one in teller.left_out if one.scene}
    figures = [
        replace(one, players=voices.pop(fold(one.name), one).players)
        for one in figure_entries([teller.chronicle.game for teller in tellers], principals, left_out)
    ]
    return [*characters, *figures, *voices.values(), *rival]


def rivals(tellers: Sequence[EventProse]) -> list[Player]:
    found = []
    for teller in tellers:
        story = teller.chronicle.game.story
        found += [story.players[seat] for seat in (*teller.stage.rivals, story.rival) if seat is not None]
    return found


def credited(players: Iterable[Player], writers: Iterable[str] = ()) -> list[str]:
    """Each name once. Those who had themselves erased are counted, after the rest."""
    players = list(players)
    named = once([*(one.name for one in players if one.user >= 0), *writers])
    erased = len({one.user for one in players if one.is_erased})
    return named + [f"{spelled(erased)} former players" if erased > 1 else "a former player"] * bool(erased)


def once(texts: Iterable[str]) -> list[str]:
    return list(filter(None, dict.fromkeys(map(one_line, texts))))


def names(people: Iterable[str]) -> str:
    return listed(map(isolated, people))


def _voices(tellers: Sequence[EventProse], characters: set[str]) -> dict[str, CastEntry]:
    voices: dict[str, tuple[str, list[str]]] = {}
    spoken = ((one.speaker, one.author) for teller in tellers for one in teller.chronicle.passages)
    for speaker, author in dict.fromkeys(spoken):
        if speaker and speaker != author and (key := fold(speaker)) not in characters:
            voices.setdefault(key, (speaker, []))[1].append(author)
    return {key: CastEntry(one_line(name), names(once(authors))) for key, (name, authors) in voices.items()}


def _legend(sheet: Sheet) -> str:
    aspects = [sheet.label(aspect) for aspect, level in sheet.aspects.items() if level == LEGENDARY]
    return f"A legendary {listed(aspects)}." if aspects else ""
