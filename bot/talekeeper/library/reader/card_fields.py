"""A card with its choices, or a figure, as the text fields of a Discord form."""

from collections.abc import Mapping
from dataclasses import replace

from talekeeper.engine.plot.cards import Card, Choice, Deck, DeckFigure
from talekeeper.library import named_roles, values
from talekeeper.library.builder import read_entry
from talekeeper.library.builtin import included_decks
from talekeeper.library.entries import PLAIN_BRACES, CardEntry, ChoiceEntry, Entry, FigureEntry
from talekeeper.library.notation import Vocabulary
from talekeeper.library.plain_data import as_text
from talekeeper.library.problems import DeckError, Problem
from talekeeper.library.raw_deck import RawDeck
from talekeeper.library.reader.form_lines import CHOICE, Box, read_lines, write_lines
from talekeeper.library.reader.kinds import Kind, read_kind, story_kind
from talekeeper.library.reader.records import add_entry

FORM_FIELDS = ("name", "kind", "text", "rules", "story")
MAX_BOX = 4000  # Discord's limit.

_STORY = ("success", "failure", "aftermath", "question", "picture")
_FIGURE = Kind("figures")


def fields_of(card: Card, deck: Deck | None = None) -> dict[str, str]:
    """What to prefill the form with. `read_card` gives the same card back."""
    fields = typed_fields(CardEntry.of(card))
    if card.roles is None and deck and named_roles.uses_roles(deck):
        fields[PLAIN_BRACES] = "yes"
    kind = ": ".join(filter(None, (fields.pop("kind").capitalize(), fields.pop("tags", ""))))
    form = {"name": fields.pop("name"), "kind": kind, "text": fields.pop("text", "")}
    story = write_lines({key: fields.pop(key) for key in _STORY if key in fields})
    story += [line for one in card.choices for line in _choice_lines(one)]
    return form | {"rules": "\n".join(write_lines(fields)), "story": "\n".join(story)}


def fields_of_figure(figure: DeckFigure) -> dict[str, str]:
    return dict.fromkeys(FigureEntry.model_fields, "") | typed_fields(FigureEntry.of(figure))


def is_figure(fields: Mapping[str, str]) -> bool:
    """In the card form, Figure with no role after it is a Prompt's Tag, as in a table."""
    kind, _, role = fields.get("kind", "").partition(":")
    return "role" in fields or (story_kind(kind) == _FIGURE and bool(role.strip()))


def read_card(fields: Mapping[str, str], deck: Deck) -> Card:
    """Raises `DeckError`. `with_card` then checks the card against the rest of the deck.

    `kind` is like `Obstacle: Outlaw, Town`; `rules` and `story` hold `field: value` lines.
    """
    draft = RawDeck()
    kind, _, tags = fields.get("kind", "").partition(":")
    typed = read_boxes(fields, "cards", draft)
    ideas = not fields.get("rules", "").strip() or read_kind(kind).section != "cards"
    add_entry(draft, [("kind", kind), ("tags", tags), *typed.fields], "", Kind(), ideas=ideas)
    if not draft.sections["cards"]:
        raise DeckError(
            [
                Problem(
                    "Kind",
                    "A form adds a card. Name a kind of card, such as Obstacle, or use /deck add-goal.",
                )
            ]
        )
    (found,) = draft.sections["cards"]
    for choice in typed.choices:
        add_entry(draft, [*choice, ("card", found.name)], "", Kind("choices"))
    plain = not values.is_no(str(found.fields.get(PLAIN_BRACES, "no")))
    has_roles = not plain and bool(typed.choices or named_roles.uses_roles(deck))
    errors, words = form_errors(draft), replace(Vocabulary.of(deck), has_roles=has_roles)
    card = read_entry(CardEntry, found, found.where("Card"), words, errors).build()
    choices = [
        read_entry(ChoiceEntry, one, one.where("Choice", number), words, errors)
        for number, one in enumerate(draft.sections["choices"], 1)
    ]
    if errors:
        raise DeckError(errors)
    offered = tuple(replace(one.build(), card=card.name) for one in choices)
    card = replace(card, choices=offered, roles=() if has_roles else None)
    known = named_roles.known_roles([replace(deck, cards=(*deck.cards, card)), *included_decks(deck.include)])
    return named_roles.with_roles_found(Deck(deck.name, cards=(card,)), known).cards[0]


def read_figure(fields: Mapping[str, str], deck: Deck) -> DeckFigure:
    """Raises `DeckError`. Its own form has a box for each field, and the card form says `Figure: villain`."""
    draft = RawDeck()
    role = fields.get("role") or fields.get("kind", "").partition(":")[2]
    own = [(key, fields.get(key, "")) for key in ("pronouns", "goal")]
    add_entry(draft, [("role", role), *own, *read_boxes(fields, "figures", draft).fields], "", _FIGURE)
    (found,), errors = draft.sections["figures"], form_errors(draft)
    entry = read_entry(FigureEntry, found, found.where("Figure"), Vocabulary.of(deck), errors)
    if errors:
        raise DeckError(errors)
    return entry.build()


def typed_fields(entry: Entry) -> dict[str, str]:
    return {key: as_text(key, value) for key, value in entry.written().items()}


def _choice_lines(choice: Choice) -> list[str]:
    fields = typed_fields(ChoiceEntry.of(choice))
    del fields["card"]
    return write_lines({CHOICE: fields.pop("name"), **fields})


def read_boxes(fields: Mapping[str, str], section: str, draft: RawDeck) -> Box:
    rules, story = (read_lines(fields.get(box, ""), box, section, draft.errors) for box in ("rules", "story"))
    named = [(key, fields.get(key, "")) for key in ("name", "text")]
    return Box(named + rules.fields + story.fields, rules.choices + story.choices)


def form_errors(draft: RawDeck) -> list[Problem]:
    """A form is quick to correct, so what a file would lose with a warning is refused here."""
    return draft.errors + [one for one in draft.warnings if "was read as" not in one.message]
