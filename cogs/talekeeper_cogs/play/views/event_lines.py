"""Edits a move's events into what the channel tells: in reading order, with nothing said twice."""

from collections.abc import Iterable
from dataclasses import dataclass

from talekeeper.engine import events as e
from talekeeper.engine.events import Changed, Event
from talekeeper.engine.game import Game
from talekeeper.engine.names import listed
from talekeeper.engine.plot.effects import changes_text
from talekeeper_cogs.core.text import bold, esc


@dataclass(frozen=True, slots=True)
class Shared:
    first: Changed
    characters: list[int]


def together(events: Iterable[Event]) -> list[Event | Shared]:
    told: list[Event | Shared] = []
    for event in events:
        last = told[-1] if told else None
        first = last.first if isinstance(last, Shared) else last
        if not (isinstance(event, Changed) and isinstance(first, Changed) and _alike(event, first)):
            told.append(event)
        elif event.character and first.character:
            earlier = last.characters if isinstance(last, Shared) else [first.character]
            told[-1] = Shared(first, [*earlier, event.character])
    return told


def shared_text(game: Game, shared: Shared, *, plain: bool = False) -> str:
    """`plain` is for a forecast, which names the card and stresses nobody."""
    first, names = shared.first, [game.character(one).name for one in shared.characters]
    whole_party = set(shared.characters) == {one.id for one in game.party}
    who = "Everyone" if whole_party else f"Each of {listed(map(esc if plain else bold, names))}"
    source = f"{esc(first.source)}: " if plain or first.cause in ("effect", "penalty") else ""
    told = f"{who} {esc(changes_text(first.changes))}"
    return f"{source}{told[0].lower()}{told[1:]}" if source and plain else f"{source}{told}."


def _alike(one: Changed, other: Changed) -> bool:
    apart = one.character and other.character and one.character != other.character
    return bool(apart and one.changes) and (one.source, one.changes) == (other.source, other.changes)


@dataclass(frozen=True, slots=True)
class Skipped:
    characters: tuple[int, ...]


Line = e.Event | Shared | Skipped


def edited(events: list[e.Event]) -> list[Line]:
    told: list[Line] = []
    for event in together(events):
        match told[-1] if told else None, event:
            case Skipped(earlier), e.Acted(character, "skip"):
                told[-1] = Skipped((*earlier, character))
            case _, e.Acted(character, "skip"):
                told.append(Skipped((character,)))
            case e.Changed(loser, changes=()), e.Exhausted(character) if loser == character:
                told[-1] = event  # Having no Resolve to lose is what Exhausts them.
            case e.Exhausted(character), e.Faced(roll, lapsed=False) if roll.character == character:
                told.insert(-1, event)  # The reroll is paid for first, but its heading opens the message.
            case _:
                told.append(event)
    return told
