"""A story together with its deck: what every rule reads and changes."""

from dataclasses import dataclass, field, replace

from talekeeper.engine.events import Befell, Ended, Event
from talekeeper.engine.fast_copy import copied
from talekeeper.engine.limits import MAX_SEATS, NOTICES, Limit
from talekeeper.engine.moves import Actor
from talekeeper.engine.plot.cards import Card, Deck, Goal
from talekeeper.engine.plot.effects import Clause, Manual
from talekeeper.engine.plot.own_goal import overlaid
from talekeeper.engine.refusal import Refusal
from talekeeper.engine.state import Character, Ending, Figure, Player, Plot, Slot, Story


@dataclass(frozen=True, slots=True)
class Pick:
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
    # Of the move being made. None is part of the snapshot.
    events: list[Event] = field(default_factory=list)
    picks: list[Pick] = field(default_factory=list)
    changes: int = 0  # Towards `MAX_CHANGES`.
    # The story's own. Not a property, since every rule reads it: change it with `replace_plot`.
    plot: Plot = field(init=False, repr=False, compare=False)
    _left_out: tuple[Deck, tuple[str, ...], frozenset[str]] | None = field(
        default=None, init=False, repr=False, compare=False
    )

    def __post_init__(self) -> None:
        self.plot, self.deck = self.story.plot, overlaid(self.deck, self.story.own_goal)

    def replace_plot(self, plot: Plot) -> None:
        self.plot = self.story.plot = plot

    def copy(self) -> "Game":
        copy = Game(copied(self.story), self.deck)
        copy._left_out = self._left_out
        return copy

    def adopt(self, copy: "Game") -> None:
        """Becomes what a copy has become. The Story that it held until now is left as it was."""
        self.story, self.plot, self.deck, self._left_out = copy.story, copy.plot, copy.deck, copy._left_out
        self.events, self.picks, self.changes = copy.events, copy.picks, copy.changes

    def begin_move(self) -> None:
        self.events, self.picks, self.changes = [], [], 0

    def reach(self, limit: Limit) -> None:
        """Tells the table, once in a move, that something did not fit. No card is the source of that."""
        if (notice := Befell("", "effect", Manual(NOTICES[limit]))) not in self.events:
            self.events.append(notice)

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
        goal = story.own_goal.goal.name if story.own_goal else not story.plot.secret and story.plot.goal
        return story.title or goal or self.deck.name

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

    @property
    def was_played(self) -> bool:
        """A round has opened, or a milestone has been reached without dice."""
        return bool(self.plot.round or self.plot.reached)

    def card(self, slot: Slot) -> Card:
        return self.deck.card[slot.card]

    @property
    def bars_cards(self) -> bool:
        return bool(self.plot.dropped or self.story.rules.left_out)

    def is_barred(self, card: Card) -> bool:
        """Whether the card was dropped, or has a Tag that the story leaves out."""
        return card.name in self._tagged_out() or card.name in self.plot.dropped

    def barred(self) -> frozenset[str]:
        """The names of all such cards, for asking about many."""
        return self._tagged_out().union(self.plot.dropped)

    def _tagged_out(self) -> frozenset[str]:
        known, tags = self._left_out, self.story.rules.left_out
        if known is None or known[0] is not self.deck or known[1] is not tags:
            known = self._left_out = self.deck, tags, self.deck.tagged(tags)
        return known[2]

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

    def figure(self, figure_id: int) -> Figure:
        for figure in self.story.figures:
            if figure.id == figure_id:
                return figure
        raise Refusal("no_figure", "That figure is not in this story. /cast list shows who is.")

    def hides(self, figure: Figure) -> bool:
        """A secret Goal's own figures would give it away."""
        return figure.goal is not None and self.plot.secret and self.story.ending is None

    @property
    def awaits_last_choice(self) -> bool:
        """The Goal is won, and its ending is told once the winning Keystone's choice is made."""
        return bool(self.plot.choices) and any(one.wins for one in self.plot.choices)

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
        # A moderator must always be able to take a story over.
        if len(players) >= MAX_SEATS and not actor.moderator:
            raise Refusal(
                "no_seat",
                f"{MAX_SEATS} people have taken part in this story, which is the most that it holds. Start "
                "another in a thread or another channel.",
            )
        players.append(Player(actor.user, actor.name))
        return len(players) - 1

    def owned(self, seat: int | None) -> list[Character]:
        return [one for one in self.present if one.seat == seat]
