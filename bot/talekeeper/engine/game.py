"""A story together with its deck: what every rule reads and changes."""

from dataclasses import dataclass, field, replace

from talekeeper.engine.copying import copied
from talekeeper.engine.events import Ended, Event
from talekeeper.engine.moves import Actor
from talekeeper.engine.names import fold
from talekeeper.engine.plot.cards import Card, Deck, Goal
from talekeeper.engine.plot.effects import Clause
from talekeeper.engine.refusal import Refusal
from talekeeper.engine.state import Character, Ending, Player, Plot, Slot, Story


@dataclass(frozen=True, slots=True)
class Choice:
    """Who takes a clause about "a Character"."""

    key: str
    source: str
    clause: Clause
    eligible: tuple[int, ...]
    picked: int


@dataclass(slots=True)
class Game:
    story: Story
    deck: Deck
    # Of the move being made. Neither is part of the snapshot.
    events: list[Event] = field(default_factory=list)
    choices: list[Choice] = field(default_factory=list)
    # The story's own. Not a property, since every rule reads it: change it with `replace_plot`.
    plot: Plot = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        self.plot = self.story.plot

    def replace_plot(self, plot: Plot) -> None:
        self.plot = self.story.plot = plot

    def copy(self) -> "Game":
        return Game(copied(self.story), self.deck)

    def new_id(self) -> int:
        self.story.last_id += 1
        return self.story.last_id

    def finish(self, ending: Ending) -> None:
        if self.story.ending is None:
            if ending.outcome == "defeat":
                ending = replace(ending, rival=self.story.rival)
            self.story.ending = ending
            self.events.append(Ended(ending))

    @property
    def goal(self) -> Goal | None:
        name = self.plot.goal
        return self.deck.goal[name] if name else None

    @property
    def title(self) -> str:
        """An untitled story goes by its Goal's name, or by its deck's while the Goal is a secret."""
        story = self.story
        if story.free_form:
            return "A free-form session"
        return story.title or (not story.plot.secret and story.plot.goal) or self.deck.name

    @property
    def host(self) -> Player:
        return self.story.players[self.story.host]

    @property
    def party(self) -> list[Character]:
        """The Characters in the current round."""
        party = []
        for one in self.story.cast:  # Quicker than a comprehension before Python 3.12.
            if one.status in ("active", "leaving"):
                party.append(one)
        return party

    @property
    def roster(self) -> list[Character]:
        """The Characters who will be in the next round."""
        return [one for one in self.story.cast if one.status in ("active", "joining")]

    @property
    def present(self) -> list[Character]:
        """The Characters in either."""
        return [one for one in self.story.cast if one.status in ("active", "joining", "leaving")]

    @property
    def in_round(self) -> bool:
        story = self.story
        if story.plot.round and story.ending is None:
            for one in story.cast:
                if one.status in ("active", "leaving"):
                    return True
        return False

    def card(self, slot: Slot) -> Card:
        return self.deck.card[slot.card]

    @property
    def bars_cards(self) -> bool:
        return bool(self.plot.dropped or self.story.rules.left_out)

    def is_barred(self, card: Card) -> bool:
        """Whether the card was dropped, or has a Tag that the story leaves out."""
        if card.name in self.story.plot.dropped:
            return True
        return any(fold(tag) in map(fold, card.tags) for tag in self.story.rules.left_out)

    def slot(self, slot_id: int) -> Slot:
        for slot in self.plot.table:
            if slot.id == slot_id:
                return slot
        raise Refusal("card_gone", "That card has left the table. Your move shows what is there now.")

    def character(self, character_id: int) -> Character:
        for character in self.story.cast:
            if character.id == character_id:
                return character
        raise Refusal("no_character", "That Character is not in this story. /story status shows who is.")

    def seat_of(self, user: int) -> int | None:
        for seat, player in enumerate(self.story.players):
            if player.user == user:
                return seat
        return None

    def seat(self, actor: Actor) -> int:
        """The actor's seat. A newcomer gets one, and their Inspiration with it."""
        players = self.story.players
        for seat, player in enumerate(players):
            if player.user == actor.user:
                player.name = actor.name
                return seat
        players.append(Player(actor.user, actor.name))
        return len(players) - 1

    def owned(self, seat: int | None) -> list[Character]:
        return [one for one in self.present if one.seat == seat]
