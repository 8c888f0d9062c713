"""A Goal, with the cards that are its Keystones, as the text fields of a Discord form."""

from collections.abc import Mapping
from dataclasses import replace

from talekeeper.engine.names import exactly, fold
from talekeeper.engine.plot.cards import Deck, Goal
from talekeeper.library import checks, named_roles, values
from talekeeper.library.builder import read_entry
from talekeeper.library.entries import PLAIN_BRACES, GoalEntry
from talekeeper.library.notation import Vocabulary
from talekeeper.library.problems import DeckError, Problem
from talekeeper.library.raw_deck import RawDeck
from talekeeper.library.reader.card_fields import form_errors, read_boxes, typed_fields
from talekeeper.library.reader.form_lines import write_lines
from talekeeper.library.reader.kinds import Kind
from talekeeper.library.reader.records import add_entry

# So that a first Goal is playable as it stands, and shows how its rules are written.
NEW_GOAL = {"rules": "kind: random\nrounds: 14, 12\nsetbacks: 6\nspread: yes\nstay: yes"}

_CAN_BE_WON = ("obstacle", "opportunity", "rival")
_ENDINGS = ("victory", "defeat", "narrow_defeat")


def own_keystones(deck: Deck, goal: str) -> list[str]:
    return [card.name for card in deck.cards if card.keystone and card.goal == goal]


def fields_of_goal(goal: Goal, deck: Deck) -> dict[str, str]:
    """What to prefill the form with. `read_goal` gives the same Goal back."""
    fields = typed_fields(GoalEntry.of(goal))
    if goal.roles is None and named_roles.uses_roles(deck):
        fields[PLAIN_BRACES] = "yes"
    form = {"name": fields.pop("name"), "text": fields.pop("text", "")}
    story = write_lines({key: fields.pop(key) for key in _ENDINGS if key in fields})
    return form | {
        "cards": "\n".join(own_keystones(deck, goal.name)),
        "rules": "\n".join(write_lines(fields)),
        "story": "\n".join(story),
    }


def read_goal(fields: Mapping[str, str], deck: Deck, replacing: str | None = None) -> tuple[Goal, list[str]]:
    """Also gives the names of its Keystones. Raises `DeckError`."""
    draft = RawDeck()
    typed = read_boxes(fields, "goals", draft).fields
    add_entry(draft, [(key, value.strip()) for key, value in typed], "", Kind("goals"))
    if not draft.sections["goals"]:
        raise DeckError([Problem("Rules", "A Goal's kind is random or streamlined.")])
    (found,), errors = draft.sections["goals"], form_errors(draft)
    has_roles = named_roles.uses_roles(deck) and values.is_no(str(found.fields.get(PLAIN_BRACES, "no")))
    words = replace(Vocabulary.of(deck), has_roles=has_roles)
    goal = read_entry(GoalEntry, found, found.where("Goal"), words, errors).build()
    names = _keystones(fields.get("cards", ""), deck, replacing, errors)
    shared = goal.kind == "random" and any(card.keystone and not card.goal for card in deck.cards)
    if not (names or shared or errors):
        errors.append(Problem("Keystones", "Name the cards that win this Goal, one to a line."))
    if any(fold(name) == fold(goal.name) for name in deck.goal if name != replacing):
        errors.append(Problem("Name", f"{deck.name} has a Goal of that name. Give this one another."))
    if errors:
        raise DeckError(errors)
    return replace(goal, roles=() if has_roles else None), names


def _keystones(typed: str, deck: Deck, goal: str | None, errors: list[Problem]) -> list[str]:
    names: dict[str, None] = {}
    for line in filter(None, map(str.strip, typed.splitlines())):
        # A name may hold a comma, so a line is split only when it is no name as it stands.
        for name in [line] if exactly(line, deck.card) else filter(None, map(str.strip, line.split(","))):
            card = exactly(name, deck.card)
            if card is None:
                errors.append(Problem("Keystones", checks.unknown("card", name[:60], deck.card)))
            elif card.goal not in (None, goal):
                message = f"{card.name} belongs to the Goal “{card.goal}” already. Name another card."
                errors.append(Problem("Keystones", message))
            elif card.kind not in _CAN_BE_WON:
                message = f"{card.name} cannot be won. Name an Obstacle, an Opportunity or a Rival."
                errors.append(Problem("Keystones", message))
            else:
                names[card.name] = None
    return list(names)
