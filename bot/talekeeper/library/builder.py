"""From a deck file's plain data to a checked deck, or to all its problems at once."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any, TypeVar, cast

from pydantic import ValidationError

from talekeeper.engine.names import closest, fold
from talekeeper.engine.plot.cards import (
    Campaign,
    Card,
    Choice,
    Deck,
    DeckFigure,
    Equipment,
    Goal,
    GoalAct,
    Part,
)
from talekeeper.engine.sheets import Sheet
from talekeeper.library import checks, named_roles, values
from talekeeper.library.entries import MAX_NAME, PLAIN_BRACES, SECTIONS, DeckEntry, Entry
from talekeeper.library.notation import UnknownAspect, Vocabulary
from talekeeper.library.oversize import fitting_warnings
from talekeeper.library.problems import Column, DeckError, Problem
from talekeeper.library.raw_deck import Found, RawDeck
from talekeeper.library.role_checks import RoleChecks
from talekeeper.library.unreachable_cards import out_of_reach
from talekeeper.library.validation_messages import reworded

E = TypeVar("E", bound=Entry)

# Suggesting a name searches the deck, so a deck full of wrong references would cost its size squared.
MAX_CLASHES = 200
_KEYSTONE_FIELDS = {"keystone", "goal", "copies", "aside", "kind"}


@dataclass(frozen=True)
class Built:
    deck: Deck
    warnings: list[Problem] = field(default_factory=list)
    columns: list[Column] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class _Read:
    thing: Card | Choice | DeckFigure | Goal | Sheet | Equipment | GoalAct | Campaign | Part
    where: str
    unread: set[str]


def build_deck(data: Mapping[str, Any], included: Sequence[Deck] = ()) -> Built:
    """From data in exactly the shape of the JSON Schema. `reading.read_deck` forgives much more."""
    return build_draft(RawDeck.of(data), included)


def build_draft(draft: RawDeck, included: Sequence[Deck] = ()) -> Built:
    """Its cards may count on the figures and roles of the decks that are `included`."""
    check_size(draft)
    errors = list(draft.errors)
    head = read_entry(DeckEntry, draft.head, draft.head.place or "The deck", Vocabulary(), errors)
    vocabulary = _vocabulary(draft, head.aspects)
    aspects_known = "aspects" not in draft.head.unread
    read = {key: list(_section(draft, key, vocabulary, errors, aspects_known)) for key in SECTIONS}
    deck = _assembled(head, {key: tuple(one.thing for one in read[key]) for key in SECTIONS})
    deck = named_roles.with_roles_found(deck, named_roles.known_roles([deck, *included]))
    for key in ("cards", "goals"):
        read[key] = [replace(one, thing=now) for one, now in zip(read[key], getattr(deck, key), strict=True)]
    everything = [one for section in read.values() for one in section]
    roles = RoleChecks(deck, included)
    clashes = list(islice(_clashes(everything, deck, roles, draft), MAX_CLASHES + 1))
    if len(clashes) > MAX_CLASHES:
        clashes[-1] = Problem("The deck", "There are more problems like these. Fix them, and try again.")
    tags = {tag for card in deck.cards for tag in card.tags}
    warnings = draft.warnings + [
        problem for one in everything for problem in _at(one, _warnings(one, tags, roles))
    ]
    if not (errors or clashes):  # A card that is wrong may be the very one that leads to another.
        why = out_of_reach(deck, included, roles)
        warnings += [
            Problem(one.where, why[card.name])
            for one, card in zip(read["cards"], deck.cards, strict=True)
            if card.name in why
        ]
    of_deck = (*fitting_warnings(deck), *(checks.aspect_warnings(deck, included) if aspects_known else ()))
    warnings += [Problem("The deck", message) for message in of_deck]
    if errors or clashes:
        order = {one.where: number for number, one in enumerate(everything)}
        in_order = sorted(errors + clashes, key=lambda p: order.get(p.where, order.get(_entry_of(p), -1)))
        raise DeckError(in_order, warnings)
    return Built(deck, warnings)


def _assembled(head: DeckEntry, lists: dict[str, Any]) -> Deck:
    """Choices go into their cards, and parts into their campaigns."""
    offered: dict[str, list[Choice]] = {}
    for choice in lists.pop("choices"):
        offered.setdefault(choice.card, []).append(choice)
    lists["cards"] = tuple(
        replace(one, choices=tuple(offered[one.name])) if one.name in offered else one
        for one in lists["cards"]
    )
    parts = lists.pop("parts")
    lists["campaigns"] = tuple(
        replace(one, parts=tuple(part for part in parts if part.campaign == one.name))
        for one in lists["campaigns"]
    )
    return Deck(**dict(head), **lists)


def check_size(draft: RawDeck) -> None:
    for key, section in SECTIONS.items():
        if len(draft.sections[key]) > section.most:
            message = f"It has more than {section.most:,} entries under {key}. Split it into several decks."
            raise DeckError([Problem("The deck", message)])


def read_entry(
    model: type[E],
    found: Found,
    where: str,
    vocabulary: Vocabulary,
    errors: list[Problem],
    *,
    aspects_known: bool = True,
) -> E:
    """Reports each wrong field and leaves it out, so that what refers to the entry still finds it."""
    try:
        return model.model_validate(found.fields, context=vocabulary)
    except ValidationError as invalid:
        reported = set(found.unread)
        for error in invalid.errors():
            key = str(error["loc"][0])
            found.unread |= {key, closest(key, model.model_fields) or key}
            follows = not aspects_known and isinstance(error.get("ctx", {}).get("error"), UnknownAspect)
            if key not in reported and not follows:
                errors.append(Problem(f"{where}, {found.column(key)}", reworded(error, model.model_fields)))
            reported.add(key)
    stand_in = next((section.stand_in for section in SECTIONS.values() if section.model is model), {})
    entry = model.model_construct(**{"name": found.name, **stand_in})
    for key in found.fields.keys() & model.model_fields.keys():
        with suppress(ValidationError):
            model.__pydantic_validator__.validate_assignment(
                entry, key, found.fields[key], context=vocabulary
            )
    return cast(E, entry)


def _vocabulary(draft: RawDeck, aspects: tuple[str, ...]) -> Vocabulary:
    tags: set[str] = set()
    for card in draft.sections["cards"]:
        with suppress(ValueError):
            tags.update(values.as_tags(card.fields.get("tags", ())))
    names = {(key, fold(one.name)): one.name for key in SECTIONS for one in reversed(draft.sections[key])}
    return Vocabulary(aspects, frozenset(tags), names, draft.has_roles)


def _section(
    draft: RawDeck, key: str, vocabulary: Vocabulary, errors: list[Problem], aspects_known: bool
) -> Iterator[_Read]:
    section = SECTIONS[key]
    seen: dict[tuple[str, str], Found] = {}
    for number, found in enumerate(draft.sections[key], 1):
        where = found.where(section.noun, number)
        if key == "choices" and isinstance(card := found.fields.get("card"), str):
            where += f" of “{card[:MAX_NAME]}”"
        first = seen.setdefault((fold(found.name), fold(str(found.fields.get(section.within, "")))), found)
        if found.name and first is not found:
            errors.append(
                Problem(where, f"{first.place or 'Another'} has the same name. Rename one of them.")
            )
        plain = not values.is_no(str(found.fields.get(PLAIN_BRACES, "no")))
        words = replace(vocabulary, has_roles=False) if plain else vocabulary
        thing = read_entry(section.model, found, where, words, errors, aspects_known=aspects_known).build()
        if words.has_roles and isinstance(thing, Card | Goal):
            thing = replace(thing, roles=())
        yield _Read(thing, where, found.unread)


def _clashes(everything: list[_Read], deck: Deck, roles: RoleChecks, draft: RawDeck) -> Iterator[Problem]:
    countable = not any(
        one.unread & _KEYSTONE_FIELDS or (one.thing.goal and one.thing.goal not in deck.goal)
        for one in everything
        if isinstance(one.thing, Card)
    )
    # While a figure or a choice is wrong, what depends on their number may only seem so.
    sure = not any(one.unread for one in everything if isinstance(one.thing, Choice | DeckFigure))
    for one in everything:
        match one.thing:
            case _ if "kind" in one.unread:
                pass  # What else is right depends on the kind.
            case Card() as card:
                yield from _at(one, checks.card_errors(replace(card, choices=()), deck, one.unread))
                yield from _at(one, roles.card_errors(card) if sure else ())
            case Choice() as choice if "card" not in one.unread:
                yield from _at(one, checks.choice_errors(choice, deck))
            case DeckFigure(goal=str(name)) if name not in deck.goal:
                yield from _at(one, [checks.unknown("Goal", name, deck.goal)])
            case Goal() as goal:
                yield from _at(one, checks.goal_errors(goal, deck, draft, countable=countable))
                yield from _at(one, roles.goal_errors(goal) if sure else ())
            case Sheet(abilities=abilities):
                for ability in abilities:
                    yield from _at(one, checks.ability_errors(ability, deck))
            case Equipment(ability=ability):
                yield from _at(one, checks.ability_errors(ability, deck))
            case GoalAct() as act if not one.unread:
                yield from _at(one, checks.act_errors(act, deck))
            case Campaign(name=name):
                yield from _at(one, checks.campaign_errors(name, deck, draft))
            case Part() as part if not one.unread:
                yield from _at(one, checks.part_errors(part, deck))


def _warnings(one: _Read, tags: set[str], roles: RoleChecks) -> Iterator[str]:
    match one.thing:
        case Card() as card:
            card = replace(card, choices=())
            yield from checks.card_warnings(card)
            yield from checks.tag_warnings(card, tags)
            yield from roles.card_warnings(card)
        case Choice() as choice:
            yield from checks.left_to_the_table(choice.effect)
            yield from roles.choice_warnings(choice)
        case Goal() as goal:
            yield from roles.goal_warnings(goal)
        case Sheet(abilities=abilities):
            for ability in abilities:
                yield from checks.ability_warnings(ability)
        case Equipment(ability=ability):
            yield from checks.ability_warnings(ability)
        case GoalAct(effect=effects):
            yield from checks.left_to_the_table(effects)


def _entry_of(problem: Problem) -> str:
    """Its `where`, without the field."""
    return problem.where.rpartition(", ")[0]


def _at(one: _Read, messages: Iterable[str]) -> Iterator[Problem]:
    return (Problem(one.where, message) for message in messages)
