"""Cards, Goals and decks. All immutable: a story refers to its deck and never changes it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal

from pydantic import Discriminator

from talekeeper.engine.names import fold
from talekeeper.engine.plot.effects import Ability, Aggravate, Clause, Effect, Ongoing, ShuffleIn, Special
from talekeeper.engine.sheets import STANDARD_ASPECTS, Sheet

CardKind = Literal["obstacle", "opportunity", "event", "prompt", "ally", "rival", "scheme"]
GoalKind = Literal["random", "streamlined"]


@dataclass(frozen=True, slots=True)
class Approach:
    """One way to Face a card: `Fighter+Mystic 9`. A Challenge is a choice of these."""

    aspects: tuple[str, ...]
    threshold: int


@dataclass(frozen=True, slots=True)
class Overcome:
    count: int
    tag: str | None = None
    card: str | None = None  # The one card that counts, in place of a Tag.
    kind: Literal["overcome"] = "overcome"


@dataclass(frozen=True, slots=True)
class Pay:
    count: int
    kind: Literal["pay"] = "pay"


@dataclass(frozen=True, slots=True)
class Last:
    count: int
    kind: Literal["last"] = "last"


Condition = Annotated[Overcome | Pay | Last, Discriminator("kind")]


@dataclass(frozen=True, slots=True)
class Choice:
    """One of the two or three options that a card offers. Its name is its button."""

    name: str
    card: str
    text: str = ""
    effect: tuple[Effect, ...] = ()
    epilogue: str = ""


@dataclass(frozen=True, slots=True)
class DeckFigure:
    """A person, place or thing that the deck offers for a role."""

    name: str
    role: str
    pronouns: str = "they"
    text: str = ""
    goal: str | None = None  # Only in games of this Goal.


@dataclass(frozen=True, slots=True)
class Card:
    name: str
    kind: CardKind
    # The story. `{name}` in the three outcome lines stands for the Character.
    text: str = ""
    success: str = ""
    failure: str = ""
    aftermath: str = ""
    question: str = ""
    picture: str | None = None
    # The mechanics.
    tags: tuple[str, ...] = ()
    challenge: tuple[Approach, ...] = ()
    condition: Condition | None = None  # In place of a Challenge, on a Streamlined Keystone.
    reward: tuple[Effect, ...] = ()
    penalty: tuple[Effect, ...] = ()  # For failing.
    consequences: tuple[Effect, ...] = ()
    effect: tuple[
        Effect, ...
    ] = ()  # As an Event or a scheme strikes, or a Streamlined Keystone is activated.
    ongoing: tuple[Ongoing, ...] = ()
    action: Special | None = None  # Open to every Character while the card is in play.
    wares: tuple[str, ...] = ()
    joint: int = 1  # How many Characters must succeed in one round.
    rounds: int | None = None  # How long an Ally or a scheme stays.
    uses: int | None = None  # How often an Ally helps.
    keystone: bool = False
    corrupt: bool = False
    stays: bool = False
    # Its place in the deck.
    copies: int = 1
    goal: str | None = None  # Only in games of this Goal.
    aside: bool = False  # Out of the deck until something shuffles it in.
    choices: tuple[Choice, ...] = ()
    # The roles that its lines and effects name, as keys. None if its file has no roles: then braces are text.
    roles: tuple[str, ...] | None = None

    @property
    def effects(self) -> tuple[Effect, ...]:
        """All that the card can set off."""
        special = self.action.effects if self.action else ()
        added = tuple(one.effect for one in self.ongoing if isinstance(one, Aggravate))
        chosen = tuple(effect for one in self.choices for effect in one.effect)
        return self.reward + self.penalty + self.consequences + self.effect + special + added + chosen

    @property
    def rule_count(self) -> int:
        """Its ongoing rules. One that adds to Consequences counts once for each change that it adds."""
        count = 0
        for rule in self.ongoing:
            added = rule.effect if isinstance(rule, Aggravate) else None
            count += len(added.changes) if isinstance(added, Clause) else 1
        return count

    def has_any(self, tags: tuple[str, ...]) -> bool:
        """No Tags at all is any card."""
        for tag in tags:
            if tag in self.tags:
                return True
        return not tags


@dataclass(frozen=True, slots=True)
class Equipment:
    name: str
    price: int
    ability: Ability
    text: str = ""


@dataclass(frozen=True, slots=True)
class Goal:
    """Each tuple of numbers is read by party size, its last entry serving for larger parties.

    An empty one is no limit. A Streamlined Goal needs all its Keystone cards, in the order listed.
    """

    name: str
    kind: GoalKind
    text: str = ""
    victory: str = ""
    defeat: str = ""
    keystones: tuple[int, ...] = ()
    rounds: tuple[int, ...] = ()
    setbacks: tuple[int, ...] = ()
    spread: bool = False  # Its Keystones come up evenly over its rounds.
    stay: bool = False  # Its Keystones stay on the table until won.
    short: bool = False  # A first game: never drawn as the secret Goal while there are others.
    narrow_defeat: str = ""  # In place of `defeat`, when one Keystone was missing.
    mystery: str = ""  # The role of its suspects.
    leave_out: tuple[str, ...] = ()  # Tags of cards that do not suit where it takes place.
    roles: tuple[str, ...] | None = None  # As a card's, for its text, its Acts and its endings.


@dataclass(frozen=True, slots=True)
class GoalAct:
    """A stretch of a Goal, which opens once so many Keystones are earned."""

    name: str
    goal: str
    keystones: int = 0
    text: str = ""
    effect: tuple[Effect, ...] = ()


@dataclass(frozen=True, slots=True)
class Part:
    """One story of a campaign."""

    name: str
    campaign: str
    goal: str
    deck: str = ""  # Empty is the same as the part before.
    text: str = ""
    lost: str = ""  # The way forward, if this part is not won.


@dataclass(frozen=True, slots=True)
class Campaign:
    name: str
    text: str = ""
    parts: tuple[Part, ...] = ()


def for_party(numbers: tuple[int, ...], size: int) -> int | None:
    return numbers[max(0, min(size, len(numbers)) - 1)] if numbers else None


@dataclass(frozen=True)
class Deck:
    name: str
    text: str = ""
    credit: str = ""
    include: tuple[str, ...] = ()  # Built-in decks to mix in when a story starts.
    aspects: tuple[str, ...] = STANDARD_ASPECTS
    cards: tuple[Card, ...] = ()
    goals: tuple[Goal, ...] = ()
    characters: tuple[Sheet, ...] = ()
    equipment: tuple[Equipment, ...] = ()
    acts: tuple[GoalAct, ...] = ()
    campaigns: tuple[Campaign, ...] = ()
    figures: tuple[DeckFigure, ...] = ()
    roles: tuple[str, ...] = ()  # Invented ones that no figure begins with.

    @property
    def choices(self) -> tuple[Choice, ...]:
        return tuple(one for card in self.cards for one in card.choices)

    @cached_property
    def has_roles(self) -> bool:
        return any(card.roles is not None for card in self.cards)

    def figures_of(self, role: str, goal: str | None) -> list[DeckFigure]:
        return [one for one in self._by_role.get(role, ()) if one.goal in (None, goal)]

    @cached_property
    def folded_figure_names(self) -> dict[str, str]:
        return {one.name: fold(one.name) for one in self.figures}

    @cached_property
    def _by_role(self) -> dict[str, list[DeckFigure]]:
        figures: dict[str, list[DeckFigure]] = {}
        for one in self.figures:
            figures.setdefault(one.role, []).append(one)
        return figures

    @property
    def parts(self) -> tuple[Part, ...]:
        return tuple(part for campaign in self.campaigns for part in campaign.parts)

    def acts_of(self, goal: str | None) -> list[GoalAct]:
        return sorted((act for act in self.acts if act.goal == goal), key=lambda act: act.keystones)

    @cached_property
    def card(self) -> dict[str, Card]:
        return {card.name: card for card in self.cards}

    @cached_property
    def goal(self) -> dict[str, Goal]:
        return {goal.name: goal for goal in self.goals}

    @cached_property
    def item(self) -> dict[str, Equipment]:
        return {item.name: item for item in self.equipment}

    def index(self) -> None:
        """Works out now what the first move would otherwise have to."""
        _ = self.card, self._by_tag, self.shuffled_in_by, self.keystones, self.rule_counts

    def tagged(self, tags: tuple[str, ...]) -> frozenset[str]:
        """The names of the cards with any of the Tags, however those are spelled."""
        return frozenset().union(*(self._by_tag.get(fold(tag), ()) for tag in tags))

    @cached_property
    def _by_tag(self) -> dict[str, list[str]]:
        folded = {tag: fold(tag) for tag in {tag for card in self.cards for tag in card.tags}}
        names: dict[str, list[str]] = {}
        for card in self.cards:
            for tag in card.tags:
                names.setdefault(folded[tag], []).append(card.name)
        return names

    @cached_property
    def shuffles(self) -> dict[str, list[ShuffleIn]]:
        """What each card can shuffle in, for the cards that can."""
        found = {card.name: [one for one in card.effects if type(one) is ShuffleIn] for card in self.cards}
        return {name: effects for name, effects in found.items() if effects}

    @cached_property
    def shuffled_in_by(self) -> dict[str, set[str]]:
        names: dict[str, set[str]] = {}
        for name, effects in self.shuffles.items():
            for effect in effects:
                names.setdefault(effect.card, set()).add(name)
        return names

    @cached_property
    def keystones(self) -> frozenset[str]:
        """The names of the cards with a Keystone mark."""
        return frozenset(card.name for card in self.cards if card.keystone)

    @cached_property
    def rule_counts(self) -> dict[str, int]:
        return {card.name: card.rule_count for card in self.cards}

    @cached_property
    def _places(self) -> dict[str | None, dict[str, range]]:
        return {}

    def places(self, goal: str | None) -> dict[str, range]:
        """Where each card's copies are in the pool."""
        if goal not in self._places:
            ends = {card.name: end for end, card in enumerate(self.pool(goal), 1)}
            self._places[goal] = {
                name: range(end - self.card[name].copies, end) for name, end in ends.items()
            }
        return self._places[goal]

    @cached_property
    def _pools(self) -> dict[str | None, tuple[Card, ...]]:
        return {}

    def pool(self, goal: str | None) -> tuple[Card, ...]:
        """Every copy of every card in a game of this Goal. A story knows a copy by its place here."""
        if goal not in self._pools:
            unsuited = self.tagged(self.goal[goal].leave_out) if goal in self.goal else frozenset()
            in_game = (
                card
                for card in self.cards
                if card.goal in (None, goal) and (card.goal or card.aside or card.name not in unsuited)
            )
            self._pools[goal] = tuple(card for card in in_game for _ in range(card.copies))
        return self._pools[goal]
