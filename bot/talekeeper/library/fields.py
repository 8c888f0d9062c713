"""The types of a deck file's fields, which turn the notation into typed effects and back."""

import re
from collections.abc import Callable
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    GetPydanticSchema,
    StringConstraints,
    ValidationInfo,
)
from pydantic_core import core_schema

from talekeeper.engine.figures.roles import STANDARD_ROLES
from talekeeper.engine.figures.templates import read_pronouns
from talekeeper.engine.names import LEVEL_NAMES, fold
from talekeeper.engine.plot import rules_text
from talekeeper.engine.plot.effects import Ability, Effect, Power, Who, ability_text, effects_text
from talekeeper.engine.refusal import Refusal
from talekeeper.engine.sheets import Sheet
from talekeeper.library import notation, values
from talekeeper.library.notation import NotationError, Vocabulary

MAX_NAME = 60
MAX_TEXT = 1000
MAX_LINE = 300
MAX_TAG = 30
MAX_COPIES = 20
MAX_URL = 500
MAX_CARDS = 2000
MAX_ROLES = 50  # In a deck's own list.


def in_notation(read: Callable[[str, Vocabulary], Any], write: Callable[[Any], str]) -> GetPydanticSchema:
    """A field that is read with the deck's vocabulary, which is the validation context."""

    def validate(value: object, info: ValidationInfo) -> Any:
        if not isinstance(text := values.as_text(value), str):
            raise NotationError("This must be text, in quotes.")
        if len(text) <= MAX_LINE:
            meaning = read(text, info.context or Vocabulary())
            # Written out it may be longer, and an export must still read back.
            if len(text := write(meaning)) <= MAX_LINE:
                return meaning
        raise NotationError(f"Written out, this is {len(text)} characters long. Shorten it to {MAX_LINE}.")

    schema = core_schema.with_info_plain_validator_function(
        validate,
        json_schema_input_schema=core_schema.str_schema(max_length=MAX_LINE),
        serialization=core_schema.plain_serializer_function_ser_schema(
            lambda meaning: write(meaning) if meaning else None
        ),
    )
    return GetPydanticSchema(lambda *_: schema.copy())


def web_address(url: str) -> str:
    """Discord shows the picture; Talekeeper never fetches it."""
    if len(url) > MAX_URL or not re.fullmatch(r"https?://[\w-]+(\.[\w-]+)+(:\d+)?([/?#][^\s<>\"]*)?", url):
        raise NotationError(f"A picture needs a web address starting with https://, up to {MAX_URL} long.")
    return url


def aspect_names(names: tuple[str, ...]) -> tuple[str, ...]:
    """Only names that a Challenge or a build can spell."""
    reserved = {"and", "or", "all", "every", "with", "against", "challenge", *map(fold, LEVEL_NAMES)}
    for name in names:
        if (
            not name[0].isalpha()
            or re.search(r'[\d,;:/|+&=()."–—]|-$', name)
            or reserved & {*fold(name).split()}
        ):
            raise NotationError(f"“{name}” cannot be told from the notation around it. Use one plain word.")
    if len(set(map(fold, names))) < len(names):
        raise NotationError("An Aspect is named twice. Name each once.")
    return names


def pronoun_forms(typed: str) -> str:
    try:
        return read_pronouns(typed)
    except Refusal as refusal:
        raise NotationError(refusal.message) from None


def _invented(roles: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(role for role in dict.fromkeys(roles) if role not in STANDARD_ROLES)


def _spelled(section: str, typed: str, info: ValidationInfo) -> str:
    return (info.context or Vocabulary()).named(section, typed) or typed


def _wares(value: object, info: ValidationInfo) -> object:
    """A name with a comma in it is one name."""
    whole = isinstance(value, str) and (info.context or Vocabulary()).named("equipment", value)
    return [whole] if whole else values.as_names(value)


def build_text(aspects: dict[str, int]) -> str:
    if not aspects:
        raise NotationError("This names no Aspect. Write it like Superior Rogue, Decent Charmer.")
    return rules_text.aspects_text(Sheet("", aspects))


def power_text(power: tuple[Power, int | None]) -> str:
    if not (text := ability_text(Ability("", *power), named=False)):
        raise NotationError("This is empty. Write it like Advantage on Rogue Challenges.")
    return text


def _effects_on(who: Who) -> GetPydanticSchema:
    return in_notation(lambda text, words: notation.read_effects(text, words, who), effects_text)


as_text = BeforeValidator(values.as_text)
as_number = BeforeValidator(values.as_number)

Name = Annotated[
    str, StringConstraints(min_length=1, max_length=MAX_NAME), as_text, AfterValidator(values.one_line)
]
Text = Annotated[str, StringConstraints(max_length=MAX_TEXT), as_text]
Line = Annotated[str, StringConstraints(max_length=MAX_LINE), as_text]
Url = Annotated[str, as_text, AfterValidator(web_address)]
Flag = Annotated[bool, BeforeValidator(values.as_flag)]
Tags = Annotated[
    tuple[Annotated[str, StringConstraints(max_length=MAX_TAG)], ...],
    Field(max_length=10),
    BeforeValidator(values.as_tags, json_schema_input_type=str | list[str]),
]
Names = Annotated[
    tuple[Name, ...],
    Field(max_length=8),
    BeforeValidator(values.as_names, json_schema_input_type=str | list[str]),
]
Wares = Annotated[
    tuple[Annotated[Name, AfterValidator(lambda name, info: _spelled("equipment", name, info))], ...],
    Field(max_length=8),
    BeforeValidator(_wares, json_schema_input_type=str | list[str]),
]
GoalName = Annotated[Name, AfterValidator(lambda name, info: _spelled("goals", name, info))]
CardName = Annotated[Name, AfterValidator(lambda name, info: _spelled("cards", name, info))]
Role = Annotated[str, as_text, AfterValidator(notation.read_role)]
Roles = Annotated[
    tuple[Role, ...],
    Field(max_length=MAX_ROLES),
    BeforeValidator(values.as_names, json_schema_input_type=str | list[str]),
    AfterValidator(_invented),
]
Mystery = Annotated[str, as_text, AfterValidator(lambda role: role and notation.read_role(role))]
Pronouns = Annotated[str, as_text, AfterValidator(pronoun_forms)]
CampaignName = Annotated[Name, AfterValidator(lambda name, info: _spelled("campaigns", name, info))]
Count = Annotated[int, Field(ge=1, le=20), as_number]
ByPartySize = Annotated[
    tuple[Annotated[int, Field(ge=1, le=200), as_number], ...],
    Field(max_length=8),
    BeforeValidator(values.as_numbers, json_schema_input_type=int | list[int]),
]
OnTheActor = Annotated[tuple[Effect, ...], _effects_on("you")]
OnTheParty = Annotated[tuple[Effect, ...], _effects_on("one")]
NamedAbility = Annotated[
    Ability,
    in_notation(lambda text, words: notation.read_ability(text, words, "Ability"), ability_text),
]
