"""What happened, as the chronicle keeps it. The `kind` tags are part of the stored format.

Characters are named by id and people by seat; the story's cast and players give the names.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Discriminator

from talekeeper.engine.diceless.durations import Duration
from talekeeper.engine.diceless.sums import Circumstances
from talekeeper.engine.plot.cards import DeckFigure
from talekeeper.engine.plot.effects import Change, Effect
from talekeeper.engine.state import Cast, Cause, Ending, Likelihood, Result, Roll, Rules, Trigger

OfferKind = Literal["bribe", "take", "pay", "buy", "special"]


@dataclass(frozen=True, slots=True)
class Voice:
    """How a sentence sets down what people have named: in bold for Discord, and bare for the book."""

    character: Callable[[int], str]
    player: Callable[[int], str]
    name: Callable[[str], str]
    words: Callable[[str], str]  # Anything else that was typed.


class Notice(ABC):
    """An event at the table, and not in the tale. It words itself, and the book passes over it."""

    __slots__ = ()

    @abstractmethod
    def sentence(self, voice: Voice) -> str: ...


@dataclass(frozen=True, slots=True)
class Prepared:
    """The lobby opened, or its deck or Goal changed."""

    opened: bool
    kind: Literal["prepared"] = "prepared"


@dataclass(frozen=True, slots=True)
class RulesSet:
    rules: Rules
    kind: Literal["rules_set"] = "rules_set"


@dataclass(frozen=True, slots=True)
class Joined:
    character: int
    waiting: bool = False  # They enter when the round ends.
    kind: Literal["joined"] = "joined"


@dataclass(frozen=True, slots=True)
class Left:
    character: int
    waiting: bool = False
    kind: Literal["left"] = "left"


@dataclass(frozen=True, slots=True)
class HandedOver(Notice):
    seat: int
    character: int | None = None
    kind: Literal["handed_over"] = "handed_over"

    def sentence(self, voice: Voice) -> str:
        role = "hosts the story" if self.character is None else f"plays {voice.character(self.character)}"
        return f"{voice.player(self.seat)} now {role}."


@dataclass(frozen=True, slots=True)
class Lent(Notice):
    character: int
    seat: int  # Who plays them now.
    returned: bool = False
    kind: Literal["lent"] = "lent"

    def sentence(self, voice: Voice) -> str:
        again = "again" if self.returned else "for now"
        return f"{voice.player(self.seat)} plays {voice.character(self.character)} {again}."


@dataclass(frozen=True, slots=True)
class Adjusted:
    seat: int
    character: int | None
    what: str
    before: int
    after: int
    kind: Literal["adjusted"] = "adjusted"


@dataclass(frozen=True, slots=True)
class ChapterOpened:
    number: int
    title: str = ""
    kind: Literal["chapter_opened"] = "chapter_opened"


@dataclass(frozen=True, slots=True)
class Began:
    kind: Literal["began"] = "began"


@dataclass(frozen=True, slots=True)
class Dealt:
    """A card to write from, outside any round."""

    card: str
    cast: Cast = ()
    kind: Literal["dealt"] = "dealt"


@dataclass(frozen=True, slots=True)
class RoundOpened:
    round: int
    kind: Literal["round_opened"] = "round_opened"


@dataclass(frozen=True, slots=True)
class Revealed:
    card: str
    cast: Cast = ()
    cause: Cause | None = None
    kind: Literal["revealed"] = "revealed"


@dataclass(frozen=True, slots=True)
class Discarded:
    card: str
    kind: Literal["discarded"] = "discarded"


@dataclass(frozen=True, slots=True)
class Dropped(Notice):
    card: str  # Empty if it is a figure that is dropped.
    figure: int | None = None
    kind: Literal["dropped"] = "dropped"

    def sentence(self, voice: Voice) -> str:
        what = "a card" if self.figure is None else "a figure"
        return f"The table drops {what} from the story. It costs the party nothing."


@dataclass(frozen=True, slots=True)
class Faced:
    """A roll as it now stands. It is `lapsed` when it closed because play moved on."""

    roll: Roll
    outcome: Literal["open", "success", "failure"]
    regained: bool = False
    lapsed: bool = False
    wanted: int = 0  # After a success on a joint card, how many more it takes. At 0 the card is overcome.
    kind: Literal["faced"] = "faced"


@dataclass(frozen=True, slots=True)
class Acted:
    character: int
    action: Literal["rest", "heal", "pass", "skip"]
    amount: int = 0  # Wounds healed, or 1 for a Rest that ended Exhaustion.
    kind: Literal["acted"] = "acted"


@dataclass(frozen=True, slots=True)
class Used:
    character: int
    how: OfferKind
    source: str
    item: str = ""
    wealth: int = 0
    resolve: int = 0
    cast: Cast = ()
    kind: Literal["used"] = "used"


@dataclass(frozen=True, slots=True)
class Gave:
    character: int
    to: int
    wealth: int = 0
    item: str = ""
    kind: Literal["gave"] = "gave"


@dataclass(frozen=True, slots=True)
class Volunteered(Notice):
    character: int
    source: str
    kind: Literal["volunteered"] = "volunteered"

    def sentence(self, voice: Voice) -> str:
        return f"{voice.character(self.character)} steps up for {voice.name(self.source)}."


@dataclass(frozen=True, slots=True)
class Changed:
    """What a clause really did to one Character, or to everyone when `character` is None."""

    character: int | None
    source: str
    cause: Trigger
    changes: tuple[Change, ...]
    kind: Literal["changed"] = "changed"


@dataclass(frozen=True, slots=True)
class Exhausted:
    character: int
    kind: Literal["exhausted"] = "exhausted"


@dataclass(frozen=True, slots=True)
class Befell:
    """An effect on the story as a whole."""

    source: str
    cause: Trigger
    effect: Effect
    cast: Cast = ()
    kind: Literal["befell"] = "befell"


@dataclass(frozen=True, slots=True)
class Advanced:
    """A step towards the active Keystone's condition."""

    card: str
    progress: int
    kind: Literal["advanced"] = "advanced"


@dataclass(frozen=True, slots=True)
class KeystoneEarned:
    card: str
    character: int | None
    count: int
    granted: bool = False  # It is out of the story, or out of reach without a card that is: do not name it.
    cast: Cast = ()
    kind: Literal["keystone_earned"] = "keystone_earned"


@dataclass(frozen=True, slots=True)
class KeystoneActivated:
    card: str
    cast: Cast = ()
    kind: Literal["keystone_activated"] = "keystone_activated"


@dataclass(frozen=True, slots=True)
class GoalDiscovered:
    kind: Literal["goal_discovered"] = "goal_discovered"


@dataclass(frozen=True, slots=True)
class RoundClosed:
    round: int
    kind: Literal["round_closed"] = "round_closed"


@dataclass(frozen=True, slots=True)
class Stood:
    """A card was left standing, and its Consequences follow."""

    card: str
    setback: bool
    cast: Cast = ()
    kind: Literal["stood"] = "stood"


@dataclass(frozen=True, slots=True)
class Ended:
    ending: Ending
    kind: Literal["ended"] = "ended"


@dataclass(frozen=True, slots=True)
class Judged:
    """A diceless result as it now stands. It is `lapsed` when it closed because play moved on."""

    result: Result
    open: bool
    regained: tuple[int, ...] = ()
    lapsed: bool = False
    kind: Literal["judged"] = "judged"


@dataclass(frozen=True, slots=True)
class Progressed:
    name: str
    task: str
    duration: Duration
    circumstances: Circumstances
    value: int
    kind: Literal["progressed"] = "progressed"


@dataclass(frozen=True, slots=True)
class AllyJoined:
    card: str
    cast: Cast = ()
    kind: Literal["ally_joined"] = "ally_joined"


@dataclass(frozen=True, slots=True)
class AllyLeft:
    card: str
    cast: Cast = ()
    kind: Literal["ally_left"] = "ally_left"


@dataclass(frozen=True, slots=True)
class RivalSeated:
    seat: int
    kind: Literal["rival_seated"] = "rival_seated"


@dataclass(frozen=True, slots=True)
class RivalLeft(Notice):
    seat: int
    kind: Literal["rival_left"] = "rival_left"

    def sentence(self, voice: Voice) -> str:
        return f"{voice.player(self.seat)} gives up the Rival’s seat."


@dataclass(frozen=True, slots=True)
class SchemeLaid:
    """The Rival played a scheme face down, for the next round."""

    kind: Literal["scheme_laid"] = "scheme_laid"


@dataclass(frozen=True, slots=True)
class SchemeStruck:
    card: str
    cast: Cast = ()
    kind: Literal["scheme_struck"] = "scheme_struck"


@dataclass(frozen=True, slots=True)
class ActOpened:
    number: int
    title: str
    text: str = ""
    kind: Literal["act_opened"] = "act_opened"


@dataclass(frozen=True, slots=True)
class PartBegan:
    """A part of a campaign. Only a written one has a title and a text."""

    number: int
    title: str = ""
    text: str = ""
    kind: Literal["part_began"] = "part_began"


@dataclass(frozen=True, slots=True)
class Died:
    character: int
    source: str  # What dealt the last Wound. Empty for the host's correction.
    kind: Literal["died"] = "died"


@dataclass(frozen=True, slots=True)
class Completed:
    """A joint card whose successes became enough when a death shrank the party."""

    slot: int
    card: str
    character: int  # The last to have succeeded.
    cast: Cast = ()
    kind: Literal["completed"] = "completed"


@dataclass(frozen=True, slots=True)
class LimitsChanged:
    """The Goal's limits were fitted to a party of a new size. Each pair is before and after."""

    party: int
    rounds: tuple[int, int] | None  # None for a limit that stays as it was.
    setbacks: tuple[int, int] | None
    kind: Literal["limits_changed"] = "limits_changed"


@dataclass(frozen=True, slots=True)
class Met:
    """Figures whom a Goal's opening or an Act names for the first time."""

    figures: tuple[int, ...]
    kind: Literal["met"] = "met"


@dataclass(frozen=True, slots=True)
class Recast:
    figure: int
    role: str | None  # None is leaving the story.
    source: str
    kind: Literal["recast"] = "recast"


@dataclass(frozen=True, slots=True)
class ChoiceOffered:
    """Told again if the choice passes to another Character."""

    id: int
    card: str
    character: int
    cast: Cast = ()
    kind: Literal["choice_offered"] = "choice_offered"


@dataclass(frozen=True, slots=True)
class Chose:
    id: int
    card: str
    character: int
    choice: str
    cast: Cast = ()
    lapsed: bool = False  # Play moved on, and autopilot made it.
    kind: Literal["chose"] = "chose"


@dataclass(frozen=True, slots=True)
class MilestoneReached:
    """In a story that is played without dice."""

    card: str
    count: int
    left: int
    kind: Literal["milestone_reached"] = "milestone_reached"


@dataclass(frozen=True, slots=True)
class Sparked:
    """A card that somebody kept. It has its own lines, since it may come from any deck."""

    card: str
    text: str
    question: str
    deck: str
    cast: Cast = ()
    walk_ons: tuple[tuple[str, DeckFigure], ...] = ()  # By role, those who are not in the story's cast.
    kind: Literal["sparked"] = "sparked"


@dataclass(frozen=True, slots=True)
class OracleAnswered:
    question: str
    likelihood: Likelihood
    die: int
    twist_die: int
    yes: bool
    twist: str = ""  # In it, `{who}` is the figure that it is about.
    about: int | None = None
    kind: Literal["oracle_answered"] = "oracle_answered"


Event = Annotated[
    Met
    | Sparked
    | OracleAnswered
    | MilestoneReached
    | Recast
    | ChoiceOffered
    | Chose
    | Prepared
    | RulesSet
    | Joined
    | Left
    | HandedOver
    | Lent
    | Adjusted
    | ChapterOpened
    | Began
    | Dealt
    | RoundOpened
    | Revealed
    | Discarded
    | Dropped
    | Faced
    | Acted
    | Used
    | Gave
    | Volunteered
    | Changed
    | Exhausted
    | Befell
    | Advanced
    | KeystoneEarned
    | KeystoneActivated
    | GoalDiscovered
    | RoundClosed
    | Stood
    | Ended
    | Judged
    | Progressed
    | AllyJoined
    | AllyLeft
    | RivalSeated
    | RivalLeft
    | SchemeLaid
    | SchemeStruck
    | ActOpened
    | PartBegan
    | Died
    | Completed
    | LimitsChanged,
    Discriminator("kind"),
]
