"""Everything a player can ask of a story. The `kind` tags are part of the stored format.

A move names the thing it acts on, so a press on an old button is refused and never misapplied.
"""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Discriminator

from talekeeper.engine.diceless.durations import Duration
from talekeeper.engine.diceless.sums import Answer, Circumstances
from talekeeper.engine.events import Sparked
from talekeeper.engine.plot.cards import Campaign
from talekeeper.engine.plot.own_goal import OwnGoal
from talekeeper.engine.sheets import Sheet
from talekeeper.engine.state import Likelihood


@dataclass(frozen=True, slots=True)
class Actor:
    user: int
    name: str
    moderator: bool = False


@dataclass(frozen=True, slots=True)
class Typed:
    """A figure as a player typed it. When editing, None leaves a field as it is."""

    name: str | None = None
    role: str | None = None
    pronouns: str | None = None
    note: str | None = None


class ButtonMove:
    """A move that a button can make. Posted buttons hold its fields in order, so add new ones last."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Start:
    """Turns a free-form session into a full story, in its lobby."""

    title: str
    goal: str | None
    secret: bool = False
    campaign: Campaign | None = None  # A written one, whose first Goal this is.
    own: OwnGoal | None = None  # The table's own, which `goal` names.
    figures: tuple[Typed, ...] = ()  # They join the cast.
    kind: Literal["start"] = "start"


@dataclass(frozen=True, slots=True)
class SetUp:
    """The lobby's choice of Goal, made again whenever the deck changes."""

    goal: str | None
    secret: bool = False
    campaign: Campaign | None = None
    own: OwnGoal | None = None
    figures: tuple[Typed, ...] = ()
    kind: Literal["set_up"] = "set_up"


@dataclass(frozen=True, slots=True)
class SetRules:
    tutorial: bool | None = None
    inspiration_on_dice: bool | None = None
    build_points: int | None = None
    left_out: tuple[str, ...] | None = None
    mortal: int | None = None
    legendary: bool | None = None
    kind: Literal["set_rules"] = "set_rules"


@dataclass(frozen=True, slots=True)
class Join(ButtonMove):
    sheet: Sheet | None = None  # None is the ready-made Character that the party needs most.
    first: bool = False  # Only if the player has no Character yet.
    swaps: bool = False  # Takes the place of the player's provisional Character, if they have one.
    kind: Literal["join"] = "join"


@dataclass(frozen=True, slots=True)
class Leave(ButtonMove):
    character: int | None = None  # None is all the player's own, or the Rival's seat.
    kind: Literal["leave"] = "leave"


@dataclass(frozen=True, slots=True)
class TakeRival(ButtonMove):
    kind: Literal["take_rival"] = "take_rival"


@dataclass(frozen=True, slots=True)
class LeaveRival:
    """By the Rival, or by the host for them."""

    kind: Literal["leave_rival"] = "leave_rival"


@dataclass(frozen=True, slots=True)
class Scheme(ButtonMove):
    scheme: int  # Its key in the hand, which names no card.
    round: int | None = None
    kind: Literal["scheme"] = "scheme"


@dataclass(frozen=True, slots=True)
class HandOver:
    """Gives a player the host's chair, or one Character."""

    to: Actor
    character: int | None = None
    kind: Literal["hand_over"] = "hand_over"


@dataclass(frozen=True, slots=True)
class Lend:
    character: int
    to: Actor | None  # None gives the Character back.
    kind: Literal["lend"] = "lend"


@dataclass(frozen=True, slots=True)
class Drop:
    """The X-card. It is nobody's move: see `referee.intervene`."""

    card: str = ""
    figure: int | None = None
    kind: Literal["drop"] = "drop"


@dataclass(frozen=True, slots=True)
class Adjust:
    character: int | None = None
    user: int | None = None  # Whose Inspiration, when they have no Character.
    resolve: int | None = None
    wealth: int | None = None
    wounds: int | None = None
    exhausted: bool | None = None
    inspiration: bool | None = None
    kind: Literal["adjust"] = "adjust"


@dataclass(frozen=True, slots=True)
class Chapter:
    title: str = ""
    kind: Literal["chapter"] = "chapter"


@dataclass(frozen=True, slots=True)
class BeginDiceless(ButtonMove):
    """Begins a Goal of the table's own with no cards or dice."""

    kind: Literal["begin_diceless"] = "begin_diceless"


@dataclass(frozen=True, slots=True)
class Reach(ButtonMove):
    milestone: int  # Its place in the list.
    kind: Literal["reach"] = "reach"


@dataclass(frozen=True, slots=True)
class End(ButtonMove):
    kind: Literal["end"] = "end"


@dataclass(frozen=True, slots=True)
class Draw(ButtonMove):
    round: int | None = None  # The round that the player means to close.
    confirmed: bool = False
    kind: Literal["draw"] = "draw"


@dataclass(frozen=True, slots=True)
class Discard(ButtonMove):
    slot: int
    kind: Literal["discard"] = "discard"


@dataclass(frozen=True, slots=True)
class Volunteer(ButtonMove):
    key: str
    character: int
    kind: Literal["volunteer"] = "volunteer"


@dataclass(frozen=True, slots=True)
class Skip(ButtonMove):
    character: int | None = None
    round: int | None = None
    seat: int | None = None  # All of that player's Characters.
    kind: Literal["skip"] = "skip"


@dataclass(frozen=True, slots=True)
class Face(ButtonMove):
    character: int
    slot: int
    approach: int | None = None  # None is the best one.
    odds: int | None = None  # The `Attempt.odds` that the player was shown.
    kind: Literal["face"] = "face"


@dataclass(frozen=True, slots=True)
class Reroll(ButtonMove):
    roll: int
    throws: int  # How many the player has seen, so that a double press pays once.
    confirmed: bool = False
    kind: Literal["reroll"] = "reroll"


@dataclass(frozen=True, slots=True)
class Accept(ButtonMove):
    """Lets an open roll or diceless result stand."""

    id: int
    kind: Literal["accept"] = "accept"


@dataclass(frozen=True, slots=True)
class Choose(ButtonMove):
    id: int
    option: int
    confirmed: bool = False
    kind: Literal["choose"] = "choose"


@dataclass(frozen=True, slots=True)
class Concede(ButtonMove):
    """Goes to the ending of a Goal that can no longer be won."""

    kind: Literal["concede"] = "concede"


@dataclass(frozen=True, slots=True)
class Inspire(ButtonMove):
    id: int | None = None  # None is the player's latest open roll or result.
    direction: int | None = None
    kind: Literal["inspire"] = "inspire"


@dataclass(frozen=True, slots=True)
class Act(ButtonMove):
    character: int
    action: Literal["rest", "heal", "pass"]
    round: int | None = None
    confirmed: bool = False
    kind: Literal["act"] = "act"


@dataclass(frozen=True, slots=True)
class Use(ButtonMove):
    """Takes up an offer: a bribe, a purchase or a special action."""

    character: int
    offer: str
    target: int | None = None
    round: int | None = None
    confirmed: bool = False
    kind: Literal["use"] = "use"


@dataclass(frozen=True, slots=True)
class Give(ButtonMove):
    character: int
    to: int
    wealth: int = 0
    gear: int | None = None
    had: int | None = None  # The Wealth that the player saw, so that a double press gives once.
    kind: Literal["give"] = "give"


@dataclass(frozen=True, slots=True)
class Side:
    """Whoever a diceless result is about: a Character in the cast, a saved one, or only a name."""

    name: str
    character: int | None = None
    sheet: Sheet | None = None
    user: int | None = None  # The saved Character's owner.


@dataclass(frozen=True, slots=True)
class Challenge:
    side: Side
    answer: Answer | None = None
    action: str = ""
    aspect: str | None = None
    circumstances: Circumstances = ()
    count_wounds: bool = True
    kind: Literal["challenge"] = "challenge"


@dataclass(frozen=True, slots=True)
class Compete:
    first: Side
    second: Side
    over: str = ""
    circumstances: Circumstances = ()
    kind: Literal["compete"] = "compete"


@dataclass(frozen=True, slots=True)
class Progress:
    side: Side
    duration: Duration
    task: str = ""
    circumstances: Circumstances = ()
    kind: Literal["progress"] = "progress"


@dataclass(frozen=True, slots=True)
class KeepSpark:
    spark: Sparked
    kind: Literal["keep_spark"] = "keep_spark"


@dataclass(frozen=True, slots=True)
class AskOracle:
    question: str
    likelihood: Likelihood = "even"
    kind: Literal["ask_oracle"] = "ask_oracle"


PlayersMove = (
    Start
    | SetUp
    | SetRules
    | Join
    | Leave
    | TakeRival
    | LeaveRival
    | Scheme
    | HandOver
    | Lend
    | Adjust
    | Chapter
    | BeginDiceless
    | Reach
    | End
    | Draw
    | Discard
    | Volunteer
    | Skip
    | Face
    | Reroll
    | Accept
    | Choose
    | Concede
    | Inspire
    | Act
    | Use
    | Give
    | Challenge
    | Compete
    | Progress
    | KeepSpark
    | AskOracle
)
Move = Annotated[PlayersMove | Drop, Discriminator("kind")]
