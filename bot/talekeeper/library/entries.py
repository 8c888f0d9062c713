"""A deck file's entries as pydantic models.

Every format, the forms, the exports and the JSON Schema take their fields from here.
"""

from dataclasses import dataclass
from typing import Annotated, Any, Self, cast

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
)

from talekeeper.engine.plot import effects, rules_text
from talekeeper.engine.plot.cards import (
    Approach,
    Campaign,
    Card,
    CardKind,
    Choice,
    Condition,
    DeckFigure,
    Equipment,
    Goal,
    GoalAct,
    GoalKind,
    Part,
)
from talekeeper.engine.plot.effects import Ability, Ongoing, Power, Special, ongoing_text
from talekeeper.engine.sheets import STANDARD_ASPECTS, Sheet
from talekeeper.engine.state import MAX_CHARACTERS
from talekeeper.library import notation, values
from talekeeper.library.fields import (
    MAX_CARDS,
    MAX_COPIES,
    MAX_NAME,
    MAX_TEXT,
    MAX_URL,
    ByPartySize,
    CampaignName,
    CardName,
    Count,
    Flag,
    GoalName,
    Line,
    Mystery,
    Name,
    NamedAbility,
    Names,
    OnTheActor,
    OnTheParty,
    Pronouns,
    Role,
    Roles,
    Tags,
    Text,
    Url,
    Wares,
    as_number,
    as_text,
    aspect_names,
    build_text,
    in_notation,
    power_text,
    web_address,
)

__all__ = ["MAX_NAME", "MAX_TEXT", "MAX_URL", "SECTIONS", "CardEntry", "DeckEntry", "Entry", "web_address"]

# On a card or a Goal that came from a deck with no roles, in a file that has them.
PLAIN_BRACES = "plain_braces"


class Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)

    @classmethod
    def of(cls, thing: Any) -> Self:
        """The entry that builds this card, Goal, Character, piece of equipment or deck."""
        return cast(
            Self,
            cls.model_construct(
                **{key: getattr(thing, key) for key in cls.model_fields if key != PLAIN_BRACES}
            ),
        )

    def written(self) -> dict[str, Any]:
        """Plain data in the canonical notation, without what is left at its default."""
        return self.model_dump(mode="json", exclude_defaults=True)


class DeckEntry(Entry):
    name: Name
    text: Text = ""
    credit: Line = ""
    include: Names = ()
    aspects: Annotated[Names, Field(min_length=1), AfterValidator(aspect_names)] = STANDARD_ASPECTS
    roles: Roles = ()


class CardEntry(Entry):
    name: Name
    kind: CardKind
    text: Text = ""
    success: Line = ""
    failure: Line = ""
    aftermath: Line = ""
    question: Line = ""
    picture: Url | None = None
    tags: Tags = ()
    challenge: Annotated[
        tuple[Approach, ...], in_notation(notation.read_challenge, rules_text.challenge_text)
    ] = ()
    condition: Annotated[
        Condition | None, in_notation(notation.read_condition, rules_text.condition_text)
    ] = None
    reward: OnTheActor = ()
    penalty: OnTheActor = ()
    consequences: OnTheParty = ()
    effect: OnTheParty = ()
    ongoing: Annotated[tuple[Ongoing, ...], in_notation(notation.read_ongoing, ongoing_text)] = ()
    action: Annotated[Special | None, in_notation(notation.read_special, effects.power_text)] = None
    wares: Wares = ()
    joint: Annotated[int, Field(ge=1, le=MAX_CHARACTERS), BeforeValidator(values.as_joint)] = 1
    rounds: Count | None = None
    uses: Count | None = None
    keystone: Flag = False
    corrupt: Flag = False
    stays: Flag = False
    copies: Annotated[int, Field(ge=1, le=MAX_COPIES), as_number] = 1
    goal: GoalName | None = None
    aside: Flag = False
    plain_braces: Flag = False

    def build(self) -> Card:
        return Card(**{key: value for key, value in self if key != PLAIN_BRACES})


class ChoiceEntry(Entry):
    name: Name
    card: CardName
    text: Text = ""
    effect: OnTheActor = ()
    epilogue: Line = ""

    def build(self) -> Choice:
        return Choice(**dict(self))


class FigureEntry(Entry):
    name: Name
    role: Role
    pronouns: Pronouns = "they"
    text: Line = ""
    goal: GoalName | None = None

    def build(self) -> DeckFigure:
        return DeckFigure(**dict(self))


class GoalEntry(Entry):
    name: Name
    kind: GoalKind
    text: Text = ""
    victory: Text = ""
    defeat: Text = ""
    narrow_defeat: Text = ""
    keystones: ByPartySize = ()
    rounds: ByPartySize = ()
    setbacks: ByPartySize = ()
    spread: Flag = False
    stay: Flag = False
    short: Flag = False
    mystery: Mystery = ""
    leave_out: Tags = ()
    plain_braces: Flag = False

    def build(self) -> Goal:
        return Goal(**{key: value for key, value in self if key != PLAIN_BRACES})


class CharacterEntry(Entry):
    name: Name
    aspects: Annotated[dict[str, int], in_notation(notation.read_build, build_text)]
    tags: Tags = ()
    abilities: Annotated[
        tuple[NamedAbility, ...],
        Field(max_length=3),
        BeforeValidator(values.as_lines, json_schema_input_type=str | list[str]),
    ] = ()
    description: Text = ""
    portrait: Url | None = None
    pronouns: Pronouns = "they"

    def build(self) -> Sheet:
        return Sheet(**dict(self))


class EquipmentEntry(Entry):
    name: Name
    price: Annotated[int, Field(ge=0, le=20), as_number]
    ability: Annotated[tuple[Power, int | None], in_notation(notation.read_power, power_text)]
    text: Line = ""

    @classmethod
    def of(cls, thing: Equipment) -> Self:
        return super().of(thing).model_copy(update={"ability": (thing.ability.power, thing.ability.uses)})

    def build(self) -> Equipment:
        return Equipment(self.name, self.price, Ability(self.name, *self.ability), self.text)


class ActEntry(Entry):
    name: Name
    goal: GoalName
    keystones: Annotated[int, Field(ge=0, le=200), as_number] = 0
    text: Text = ""
    effect: OnTheParty = ()

    def build(self) -> GoalAct:
        return GoalAct(**dict(self))


class CampaignEntry(Entry):
    name: Name
    text: Text = ""

    def build(self) -> Campaign:
        return Campaign(**dict(self))


class PartEntry(Entry):
    name: Name
    campaign: CampaignName
    goal: GoalName
    deck: Annotated[str, StringConstraints(max_length=MAX_NAME), as_text] = ""
    text: Text = ""
    lost: Text = ""

    def build(self) -> Part:
        return Part(**dict(self))


@dataclass(frozen=True)
class Section:
    """One of a deck's lists. Its key in `SECTIONS` is both its name in a file and its field of `Deck`."""

    noun: str
    model: type[
        CardEntry
        | ChoiceEntry
        | FigureEntry
        | GoalEntry
        | CharacterEntry
        | EquipmentEntry
        | ActEntry
        | CampaignEntry
        | PartEntry
    ]
    most: int
    stand_in: dict[str, Any]  # For required fields that are wrong, so that the rest can still be checked.
    within: str = ""  # Names need differ only among the entries that agree on this field.


SECTIONS = {
    "cards": Section("Card", CardEntry, MAX_CARDS, {"kind": "prompt"}),
    "choices": Section("Choice", ChoiceEntry, 1500, {"card": ""}, within="card"),
    "figures": Section("Figure", FigureEntry, 500, {"role": "stranger"}, within="goal"),
    "goals": Section("Goal", GoalEntry, 25, {"kind": "streamlined"}),
    "characters": Section("Character", CharacterEntry, 100, {"aspects": {}}),
    "equipment": Section("Equipment", EquipmentEntry, 200, {"price": 0, "ability": (Special(()), None)}),
    "acts": Section("Act", ActEntry, 100, {"goal": ""}),
    "campaigns": Section("Campaign", CampaignEntry, 10, {}),
    "parts": Section("Part", PartEntry, 50, {"campaign": "", "goal": ""}),
}
