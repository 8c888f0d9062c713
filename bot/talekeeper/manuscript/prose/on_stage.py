"""Who is in the story at each moment, and what the narrator calls them."""

from collections import Counter
from collections.abc import Sequence

from talekeeper.engine import events as e
from talekeeper.engine.figures.templates import Named
from talekeeper.engine.state import Story
from talekeeper.manuscript.markup.inline import isolated
from talekeeper.manuscript.prose.references import SOMEONE, familiar_name, inside


class OnStage:
    def __init__(self, story: Story, events: Sequence[e.Event]) -> None:
        self.cast = {one.id: one for one in story.cast}
        self.party = _carried(story, events)
        self.rival = _first_rival(story, events)
        self.under_way = False
        self.appeared: set[int] = set()  # Characters who were there for some of the story.
        self.fallen: set[int] = set()
        self.rivals: dict[int, None] = {}  # Seats that sat against the party for some of it.
        self._introduced: set[int] = set()
        self._namesakes = Counter(map(familiar_name, {one.name for one in story.cast}))

    def start(self) -> None:
        self.under_way = True
        self.appeared |= self.party
        if self.rival is not None:
            self.rivals[self.rival] = None

    def name(self, character: int | None) -> str:
        """In full the first time, and after that as briefly as leaves no doubt."""
        name = self._peek(character)
        if character is not None:
            self._introduced.add(character)
        return name

    def named(self, character: int | None, *, peek: bool = False) -> Named:
        """For a template. `peek` is for a line that may not use the name."""
        known = self.cast.get(character) if character is not None else None
        name = self._peek(character) if peek else self.name(character)
        return Named(inside(name), known.sheet.pronouns if known else "they")

    def _peek(self, character: int | None) -> str:
        return self.brief(character) if character in self._introduced else self.full(character)

    def full(self, character: int | None) -> str:
        if character is None or character not in self.cast:
            return SOMEONE
        return isolated(self.cast[character].name)

    def brief(self, character: int | None) -> str:
        full = self.full(character)
        return brief if self._namesakes[brief := familiar_name(full)] == 1 else full


def _carried(story: Story, events: Sequence[e.Event]) -> set[int]:
    """Those who came from the part before, and so are there without having joined."""
    firsts = {one.character: one for one in reversed(events) if isinstance(one, e.Joined | e.Left | e.Died)}
    return {
        one.id
        for one in story.cast
        if (not isinstance(firsts[one.id], e.Joined) if one.id in firsts else one.status != "dead")
    }


def _first_rival(story: Story, events: Sequence[e.Event]) -> int | None:
    """The Rival's seat is carried over too."""
    for event in events:
        if isinstance(event, e.RivalSeated | e.RivalLeft):
            return event.seat if isinstance(event, e.RivalLeft) else None
    return story.rival
