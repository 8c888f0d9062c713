"""All that a story remembers between moves. Field names are part of the stored format.

Everything here refers to a person by seat, their place in `Story.players`, so that one row holds
all that identifies them. The exceptions are a figure's `author` and `note_author`, who need not have a seat.
"""

from dataclasses import dataclass, field
from typing import Literal

from talekeeper.engine.diceless.sums import Answer, Circumstances, total
from talekeeper.engine.figures.roles import PLACES, STANDARD_ROLES, THINGS
from talekeeper.engine.plot.cards import Campaign
from talekeeper.engine.plot.effects import Ability, Effect, Perk
from talekeeper.engine.plot.odds import Attempt
from talekeeper.engine.plot.own_goal import OwnGoal
from talekeeper.engine.sheets import BUILD_POINTS, Sheet

MAX_CHARACTERS = 8
OPEN_ENDED_RESOLVE = 3
MORTAL_WOUNDS = 3  # What to offer a host who turns mortal play on.
MAX_MORTAL_WOUNDS = 9

Trigger = Literal["reward", "penalty", "consequences", "effect", "action", "choice"]
Cast = tuple[tuple[str, int], ...]  # The figure that fills each of a card's roles.
Loss = Literal["rounds", "setbacks", "card", "death", "hopeless"]
Likelihood = Literal["very likely", "likely", "even", "unlikely", "very unlikely"]
Outcome = Literal["victory", "defeat", "closed"]


@dataclass(slots=True)
class Player:
    user: int
    name: str
    inspiration: bool = True
    restored: bool = False  # A diceless result gave their Inspiration back this chapter, under a Goal.

    @property
    def is_erased(self) -> bool:
        """They have had their data erased. No Discord id is negative."""
        return self.user < 0


@dataclass(slots=True)
class Gear:
    """An ability that a Character holds: their own, or a piece of equipment's."""

    id: int
    ability: Ability
    uses: int | None
    equipment: bool = False


@dataclass(slots=True)
class Character:
    id: int
    seat: int
    sheet: Sheet
    status: Literal["joining", "active", "leaving", "gone", "replaced", "dead"]
    resolve: int = 0
    wealth: int = 0
    wounds: int = 0
    exhausted: bool = False
    gear: list[Gear] = field(default_factory=list)
    acted: bool = False
    freely_used: list[str] = field(default_factory=list)  # Free actions taken this round.
    overcame: int = 0
    chose: int = 0
    lender: int | None = None  # The owner's seat, while `seat` is a borrower's.
    maker: int | None = None  # The seat of whoever brought them in, and so wrote a sheet that is no deck's.
    provisional: bool = False  # Dealt in this lobby, or picked in place of one who was.

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def owner(self) -> int:
        return self.seat if self.lender is None else self.lender


@dataclass(frozen=True, slots=True)
class RoleChange:
    card: str  # What made it, so that dropping the card can cancel it.
    role: str | None  # None is leaving the story.


@dataclass(slots=True)
class Figure:
    """A person, place or thing that no player runs."""

    id: int
    name: str
    first_role: str
    pronouns: str = "they"
    text: str = ""
    maker: int | None = None  # The seat of whoever last named it. The deck's own have none.
    source: str = ""  # Its name in the deck, if it came from one.
    goal: str | None = None  # It is that Goal's own, and as secret as the Goal is.
    seen: int = 0  # When it was last on a card, as an id from then. 0 is never.
    changes: tuple[RoleChange, ...] = ()
    status: Literal["kept", "removed", "dropped"] = "kept"
    author: int | None = None  # The user who named it elsewhere, if it came in another's saved cast.
    note_author: int | None = None  # The user who wrote its `text`, if somebody else named it.

    @property
    def role(self) -> str:
        for change in reversed(self.changes):
            if change.role:
                return change.role
        return self.first_role

    @property
    def has_left(self) -> bool:
        return bool(self.changes) and self.changes[-1].role is None

    @property
    def is_around(self) -> bool:
        """Whether any card can cast it."""
        return self.status == "kept" and not self.has_left

    @property
    def is_known(self) -> bool:
        return bool(self.seen) or self.maker is not None

    @property
    def is_person(self) -> bool:
        return self.first_role not in PLACES + THINGS and (
            self.pronouns != "it" or self.first_role in STANDARD_ROLES
        )


@dataclass(frozen=True, slots=True)
class Cause:
    """Why a follow-up comes: what became of which card, by whose doing, and who was in it."""

    card: str
    trigger: Trigger
    character: int | None = None
    choice: str = ""
    cast: Cast = ()


@dataclass(slots=True)
class OpenChoice:
    id: int
    card: str
    character: int
    cast: Cast = ()
    wins: bool = False  # It is the winning Keystone's, and the ending waits for it.


@dataclass(frozen=True, slots=True)
class Chosen:
    """A choice that has a line for the ending."""

    card: str
    choice: str
    character: int
    cast: Cast = ()


@dataclass(slots=True)
class Slot:
    """A card on the table. `id` is never reused, so an old button cannot reach a new card."""

    id: int
    copy: int
    card: str
    round: int
    until: int = 0  # The last round of an Event, a scheme or an Ally.
    progress: int = 0  # Towards a Keystone's condition.
    sold: list[str] = field(default_factory=list)
    successes: list[int] = field(default_factory=list)  # Characters, this round, on a joint card.
    uses: int | None = None  # What an Ally has left.
    cast: Cast = ()
    met: tuple[int, ...] = ()  # The figures that it is the first to name.
    cause: Cause | None = None


@dataclass(slots=True)
class Roll:
    id: int
    character: int
    slot: int
    card: str
    attempt: Attempt
    throws: tuple[tuple[int, ...], ...] = ()  # The first roll, then each reroll.
    inspired: bool = False
    worn: tuple[Gear, ...] = ()  # The gear that it took a use of, as it was before.
    cast: Cast = ()
    thresholds: tuple[int, ...] = ()  # What its first throws needed, if the Threshold has since fallen.

    @property
    def result(self) -> int:
        """On the diceless scale: 1 or more succeeds, and a miss by one is 0."""
        attempt = self.attempt
        dice = self.throws[-1]
        kept = attempt.kept(dice) if attempt.edge else dice[0]
        return kept + attempt.bonus + self.inspired - attempt.threshold + 1


@dataclass(slots=True)
class Lasting:
    source: str
    perk: Perk
    character: int | None  # None is everyone, newcomers too.
    until: int


@dataclass(slots=True)
class Pending:
    """An effect waiting its turn. `key` is the same in a forecast as in the real thing."""

    key: str
    source: str
    cause: Trigger
    effect: Effect
    character: int | None = None
    cast: Cast = ()
    choice: str = ""


@dataclass(slots=True)
class Keystone:
    card: str
    character: int | None
    granted: bool = False


@dataclass(slots=True)
class Cleared:
    card: str
    character: int


@dataclass(frozen=True, slots=True)
class Schemed:
    """A scheme that the Rival has played. Which it is stays secret until the round that it strikes in."""

    copy: int
    played: int
    strikes: int


@dataclass(frozen=True, slots=True)
class Fit:
    """How a limit was last fitted to the party's size."""

    full: int  # What the Goal gives a party of that size.
    exact: float  # The limit before rounding, so that rounding never adds up.


@dataclass(slots=True)
class Plot:
    goal: str | None = None
    secret: bool = False
    round: int = 0
    resolve: int = OPEN_ENDED_RESOLVE  # What each Character starts with, and the most they can hold.
    needed: int = 0
    keystones: list[Keystone] = field(default_factory=list)
    acts: int = 0  # How many of the Goal's written Acts have opened.
    setbacks: int = 0
    setback_limit: int | None = None
    round_limit: int | None = None
    setback_fit: Fit | None = None  # None until the party's size changes that limit.
    round_fit: Fit | None = None
    drawn: tuple[int, float] | None = None  # The seat that revealed this round, and when.
    skipped: list[int] = field(default_factory=list)  # Characters that this round moved on without.
    # Where the copies are. The rest are the draw pile, which is not stored, so a big deck costs nothing.
    table: list[Slot] = field(default_factory=list)
    allies: list[Slot] = field(default_factory=list)
    discards: list[int] = field(default_factory=list)
    aside: list[int] = field(default_factory=list)
    won: list[int] = field(default_factory=list)
    due: list[tuple[int, int]] = field(default_factory=list)  # (round, copy), soonest first.
    draws: int = 0
    dropped: list[str] = field(default_factory=list)  # Names of cards that are out of the story for good.
    schemes: list[Schemed] = field(default_factory=list)
    cleared: list[Cleared] = field(default_factory=list)  # This round, for the board.
    # What the story remembers.
    bound: dict[str, int] = field(default_factory=dict)  # Figures by role. A mystery's culprit is secret.
    causes: dict[int, Cause] = field(default_factory=dict)  # Of the follow-ups still to come, by copy.
    spent: tuple[str, ...] = ()  # Names of cards that come again only when no other can.
    dealt: tuple[str, ...] = ()  # Names of the latest cards, which the channel's next story will avoid.
    chosen: list[Chosen] = field(default_factory=list)
    reached: tuple[str, ...] = ()  # The milestones of a Goal that is played without dice.
    # What is unsettled.
    choices: list[OpenChoice] = field(default_factory=list)
    discarding: bool = False  # The Tutorial's extra card is still on the table.
    rolls: list[Roll] = field(default_factory=list)
    queue: list[Pending] = field(default_factory=list)
    volunteers: dict[str, int] = field(default_factory=dict)
    lasting: list[Lasting] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Stake:
    """A player's part in a diceless result."""

    seat: int
    helps: int  # The direction that is good for them.
    spent: int = 0
    decided: bool = False


@dataclass(slots=True)
class Result:
    """A Challenge, with one side, or a Competition, with plus then minus."""

    id: int
    sides: tuple[str, ...]
    subject: str
    start: int
    circumstances: Circumstances
    stakes: tuple[Stake, ...]
    answer: Answer | None = None
    basis: str = ""  # The Aspect behind the answer: "Superior Rogue".

    @property
    def total(self) -> int:
        return total(self.start, self.circumstances) + sum(stake.spent for stake in self.stakes)

    def outcome(self, nudge: int = 0) -> int:
        """1 is success or a win for plus, -1 failure or a win for minus, 0 a tie."""
        value = self.total + nudge
        return 1 if value > 0 else 0 if value == 0 and len(self.sides) == 2 else -1


@dataclass(frozen=True, slots=True)
class Rules:
    tutorial: bool = False
    inspiration_on_dice: bool = True
    build_points: int = BUILD_POINTS
    left_out: tuple[str, ...] = ()  # Tags whose cards never come up.
    mortal: int = 0  # The Wounds at which a Character dies. 0 is off.
    legendary: bool = False


@dataclass(frozen=True, slots=True)
class Ending:
    outcome: Outcome
    loss: Loss | None = None
    card: str | None = None
    rival: int | None = None  # The seat of the Rival who won by it.


@dataclass(slots=True)
class Story:
    seed: str
    players: list[Player]
    decks: tuple[str, ...] = ()  # The names that its deck was mixed from.
    title: str = ""
    host: int = 0
    free_form: bool = True
    in_lobby: bool = False
    ending: Ending | None = None
    rules: Rules = Rules()
    chapter: int = 1
    moved_at: float = 0
    last_id: int = 0
    cast: list[Character] = field(default_factory=list)
    results: list[Result] = field(default_factory=list)
    plot: Plot = field(default_factory=Plot)
    rival: int | None = None  # The Rival player's seat.
    campaign: Campaign | None = None  # A written one. Parts that a host chains by hand have none.
    part: int = 1
    previously: Outcome | None = None  # How the part before ended.
    figures: list[Figure] = field(default_factory=list)
    familiar: tuple[str, ...] = ()  # Cards and ready-made Characters from the channel's last stories.
    remembers: bool = False  # False in a story stored before follow-ups had causes, which deals as it did.
    questions: int = 0  # That the oracle has answered.
    own_goal: OwnGoal | None = None  # Played without dice if `plot.goal` is None.
