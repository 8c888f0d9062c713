"""A card as the five text fields of a Discord form, and a deck with one card changed."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from talekeeper.engine.names import find
from talekeeper.engine.plot.cards import Card, Deck
from talekeeper.library.builder import Built, read_entry
from talekeeper.library.entries import CardEntry
from talekeeper.library.mixer import renamed, renamed_act
from talekeeper.library.notation import Vocabulary
from talekeeper.library.plain_data import as_text, deck_data
from talekeeper.library.problems import DeckError, Problem
from talekeeper.library.raw_deck import RawDeck
from talekeeper.library.reader.final_steps import automatic_goal, finish
from talekeeper.library.reader.headings import field_for, key_of, misspelt
from talekeeper.library.reader.kinds import MARKS, Kind, read_kind
from talekeeper.library.reader.records import add_entry

FORM_FIELDS = ("name", "kind", "text", "rules", "story")
_STORY = ("success", "failure", "aftermath", "question", "picture")
_INDENT = "  "


def fields_of(card: Card) -> dict[str, str]:
    """What to prefill the form with. `read_card` gives the same card back."""
    fields = {key: as_text(key, value) for key, value in CardEntry.of(card).written().items()}
    kind = ": ".join(filter(None, (fields.pop("kind").capitalize(), fields.pop("tags", ""))))
    form = {"name": fields.pop("name"), "kind": kind, "text": fields.pop("text", "")}
    lines = {key: f"{key}: {value}".replace("\n", f"\n{_INDENT}") for key, value in fields.items()}
    form["rules"] = "\n".join(line for key, line in lines.items() if key not in _STORY)
    form["story"] = "\n".join(line for key, line in lines.items() if key in _STORY)
    return form


def read_card(fields: Mapping[str, str], deck: Deck) -> Card:
    """Raises `DeckError`. `with_card` then checks the card against the rest of the deck.

    `kind` is like `Obstacle: Outlaw, Town`; `rules` and `story` hold `field: value` lines.
    """
    draft = RawDeck()
    kind, _, tags = fields.get("kind", "").partition(":")
    record = [
        ("name", fields.get("name", "")),
        ("kind", kind),
        ("tags", tags),
        ("text", fields.get("text", "")),
    ]
    for box in ("rules", "story"):
        record += _lines(fields.get(box, ""), box, draft.errors)
    add_entry(
        draft,
        record,
        "",
        Kind(),
        ideas=not fields.get("rules", "").strip() or read_kind(kind).section != "cards",
    )
    if not draft.sections["cards"]:
        raise DeckError([Problem("Kind", "A form adds a card. Name a kind of card, such as Obstacle.")])
    (found,) = draft.sections["cards"]
    # A form is quick to correct, so what a file would lose with a warning is refused here.
    errors = draft.errors + [one for one in draft.warnings if "was read as" not in one.message]
    entry = read_entry(CardEntry, found, found.where("Card"), Vocabulary.of(deck), errors)
    if errors:
        raise DeckError(errors)
    return entry.build()


def with_card(deck: Deck, card: Card, replacing: str | None = None) -> Built:
    """Raises `DeckError`, or `Refusal` if there is no card to replace. References follow a new name."""
    if replacing is None:
        return _rechecked(deck, (*deck.cards, card))
    old = find(replacing, deck.card, "card")
    names = {old.name: card.name}
    deck = replace(deck, acts=tuple(renamed_act(act, names, {}, {}) for act in deck.acts))
    return _rechecked(deck, tuple(card if one is old else renamed(one, names, {}, {}) for one in deck.cards))


def without_card(deck: Deck, name: str) -> Built:
    """Raises `DeckError` if the deck needs the card, or `Refusal` if it has none of that name."""
    old = find(name, deck.card, "card")
    return _rechecked(deck, tuple(card for card in deck.cards if card is not old))


def _rechecked(deck: Deck, cards: tuple[Card, ...]) -> Built:
    # An automatic Goal is made again, to fit the new number of Keystones.
    automatic = deck.goals == (automatic_goal(deck),) and not (
        deck.acts or deck.campaigns or any(card.goal for card in cards)
    )
    return finish(RawDeck.of(deck_data(replace(deck, cards=cards, goals=() if automatic else deck.goals))))


def _lines(text: str, box: str, errors: list[Problem]) -> Iterator[tuple[str, str]]:
    """An indented line continues the one before. So does any line of story that names no field."""
    found: list[list[str]] = []
    for number, line in enumerate(text.splitlines(), 1):
        key, colon, value = re.sub(r"(?i)^((?:free )?action ?\(|free action)", r"action: \1", line).partition(
            ":"
        )
        known = field_for(key, "cards") or misspelt(key_of(key), "cards")
        if found and (line.startswith(_INDENT) or not line.strip()):
            found[-1].append(line)
        elif known and (colon or key_of(key) in (*MARKS, "joint")):
            found.append([key.strip(), value if colon else "yes"])
        elif found and box == "story":
            found[-1].append(line)
        elif line.strip():
            example = "challenge: Rogue 5" if box == "rules" else "success: {name} slips past."
            message = f"“{line.strip()[:40]}” names no field. Write it like {example}"
            errors.append(Problem(f"{box.capitalize()}, line {number}", message))
    return ((key, "\n".join(lines)) for key, *lines in found)
