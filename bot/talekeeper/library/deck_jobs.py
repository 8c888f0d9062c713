"""The work on a deck that grows with its size, as jobs for a worker process.

Decks come and go in their stored form, so that the bot's own process only moves text.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal

from talekeeper.engine.figures.roles import STANDARD_ROLES
from talekeeper.engine.formats import DECK
from talekeeper.engine.names import fold
from talekeeper.engine.plot.cards import Card, Deck, DeckFigure
from talekeeper.engine.plot.effects import effects_text
from talekeeper.engine.plot.rules_text import challenge_text
from talekeeper.library.builder import Built
from talekeeper.library.card_merge import merge, successor
from talekeeper.library.deck_diff import what_changed
from talekeeper.library.exporter import template_toml, template_xlsx, to_csv, to_toml
from talekeeper.library.mixer import renamed, renamed_act
from talekeeper.library.named_roles import card_keys
from talekeeper.library.problems import Column, DeckError, Problem
from talekeeper.library.reader import fields_of, read_card, read_deck, with_card, without_card
from talekeeper.library.reader.card_fields import read_figure
from talekeeper.library.reader.deck_edits import with_figure, with_goal, without_figure, without_goal
from talekeeper.library.reader.goal_fields import fields_of_goal, read_goal
from talekeeper.library.stored_form import Packed, pack

ExportFormat = Literal["toml", "csv"]

_SAMPLES = 3


@dataclass(frozen=True, slots=True)
class Glance:
    """A deck in brief."""

    deck: Deck  # With only a few of its cards, as unlike as they come.
    kinds: dict[str, int]
    keystones: int
    choosing: int  # Cards that offer a choice.


@dataclass(frozen=True, slots=True)
class Edited:
    packed: Packed
    changes: list[str]
    warnings: list[str]
    shown: Deck  # With only the card or figure that was written, if any.
    goal: Deck | None = None  # With only the Goal that was written, and the Keystones.


@dataclass(frozen=True, slots=True)
class Clash:
    """Someone else changed the same parts of a card while its form was open."""

    parts: list[str]
    theirs: Deck  # With only that card.
    fields: dict[str, str]  # The form again, with their other changes in it.


@dataclass(frozen=True, slots=True)
class GoalClash:
    """Someone else changed the same boxes of a Goal's form while it was open."""

    boxes: list[str]
    theirs: dict[str, str]
    fields: dict[str, str]  # The form again, with their other changes in it.


def glance(deck: Deck) -> Glance:
    unlike: dict[object, Card] = {}
    for card in deck.cards:
        unlike.setdefault((card.kind, card.keystone), card)
    choosing = [card for card in deck.cards if card.choices]
    samples = tuple(dict.fromkeys([*choosing[:1], *unlike.values(), *deck.cards[:_SAMPLES]]))[:_SAMPLES]
    kinds: Counter[str] = Counter(card.kind for card in deck.cards)
    keystones = sum(card.keystone for card in deck.cards)
    return Glance(replace(deck, cards=samples), dict(kinds.most_common()), keystones, len(choosing))


def read_upload(
    data: bytes, filename: str, name: str | None, columns: Mapping[str, str] | None = None
) -> tuple[Packed, list[Problem], list[Column]]:
    built = read_deck(data, filename, name, columns)
    return pack(built.deck), built.warnings, built.columns


def compare(old: str | None, new: str) -> tuple[Glance, list[str]]:
    """The new deck, and what it changes."""
    deck = DECK.validate_json(new)
    return glance(deck), what_changed(DECK.validate_json(old), deck) if old else []


def write_card(
    body: str, fields: Mapping[str, str], replacing: str | None, opened: str | None
) -> Edited | Clash:
    """`opened` is the deck as it was when the form was filled in from it, if that is known."""
    old = DECK.validate_json(body)
    before = old if opened == body else DECK.validate_json(opened) if opened else None
    card = read_card(fields, old)
    theirs = successor(replacing, before, old) if replacing else None
    if replacing and theirs:
        merged = merge(before.card[replacing] if before else None, card, theirs)
        if merged.clashes:
            return Clash(merged.clashes, replace(old, cards=(theirs,)), fields_of(merged.card, old))
        card = merged.card
    built = with_card(old, card, theirs.name if theirs else None)
    edited = _edited(old, built, (built.deck.card.get(card.name, card),))
    if theirs and fold(theirs.name) != fold(card.name):
        edited = replace(edited, changes=_renaming(old, built.deck, theirs.name, card.name))
    if replacing and not theirs:
        edited.warnings.append(f"Someone removed or renamed {replacing} meanwhile, so yours is a new card.")
    return edited


def _renaming(old: Deck, new: Deck, was: str, now: str) -> list[str]:
    """The new name, and whatever else has changed."""
    cards = tuple(renamed(one, {was: now}, {}, {}) for one in old.cards)
    acts = tuple(renamed_act(one, {was: now}, {}, {}) for one in old.acts)
    return [
        f"Card renamed from “{was}” to “{now}”.",
        *what_changed(replace(old, cards=cards, acts=acts), new),
    ]


def write_figure(body: str, fields: Mapping[str, str], replacing: DeckFigure | None) -> Edited:
    old = DECK.validate_json(body)
    figure = read_figure(fields, old)
    return _edited(old, with_figure(old, figure, replacing), (), (figure,))


def write_goal(body: str, fields: Mapping[str, str], opened: Mapping[str, str] | None) -> Edited | GoalClash:
    """`opened` is the form as it was filled in, if it holds a Goal of the deck."""
    old = DECK.validate_json(body)
    current = old.goal.get(opened["name"]) if opened else None
    if opened and current:
        theirs = fields_of_goal(current, old)
        ours = {box: fields.get(box, "") for box in theirs if fields.get(box, "") != opened[box]}
        if boxes := [box for box in ours if theirs[box] not in (opened[box], ours[box])]:
            return GoalClash(boxes, theirs, theirs | ours)
        fields = theirs | ours
    replacing = current.name if current else None
    goal, keystones = read_goal(fields, old, replacing)
    built = with_goal(old, goal, keystones, replacing)
    edited, new = _edited(old, built, ()), built.deck
    edited.warnings.extend(one.message for one in built.warnings if f"Goal “{goal.name}”" in one.where)
    if opened and not current:
        edited.warnings.append(f"Someone removed or renamed {opened['name']} meanwhile, so yours is new.")
    cards = tuple(card for card in new.cards if card.keystone)
    return replace(edited, goal=Deck(new.name, cards=cards, goals=(new.goal[goal.name],)))


def remove_goal(body: str, name: str) -> Edited:
    old = DECK.validate_json(body)
    built = without_goal(old, name)
    if name in built.deck.goal:
        message = "A deck with Keystones is always given a Goal. Edit this one, or add your own in its place."
        raise DeckError([Problem("", message)])
    return _edited(old, built, ())


def remove_figure(body: str, figure: DeckFigure) -> Edited:
    old = DECK.validate_json(body)
    return _edited(old, without_figure(old, figure), ())


def remove_card(body: str, name: str) -> Edited:
    old = DECK.validate_json(body)
    return _edited(old, without_card(old, name), ())


def export(body: str, format_: ExportFormat) -> bytes:
    return (to_csv if format_ == "csv" else to_toml)(DECK.validate_json(body))


def templates() -> dict[str, bytes]:
    return {"my-deck.xlsx": template_xlsx(), "my-deck.toml": template_toml()}


def search(deck: Deck | str, typed: str) -> list[str]:
    """The names of the cards that hold every word. Those that have them in their name come first."""
    cards = (DECK.validate_json(deck) if isinstance(deck, str) else deck).cards
    words = fold(typed).split()

    def holds(text: str) -> bool:
        folded = fold(text)
        return all(word in folded for word in words)

    found = [card.name for card in cards if holds(_words_of(card))]
    return sorted(found, key=lambda name: (not holds(name), fold(name)))


def _words_of(card: Card) -> str:
    marks = ["keystone"] * card.keystone + ["corrupt"] * card.corrupt
    rules = challenge_text(card.challenge), effects_text(card.effects)
    marks += ["choice"] * bool(card.choices) + [one.name for one in card.choices]
    return " ".join([card.name, card.kind, card.text, card.question, *card.tags, *card.wares, *marks, *rules])


def _edited(
    old: Deck, built: Built, written: tuple[Card, ...], figures: tuple[DeckFigure, ...] = ()
) -> Edited:
    new = built.deck
    places = tuple(f"“{card.name}”" for card in written)  # A choice's place ends in its card's name too.
    warnings = [one.message for one in built.warnings if one.where.endswith(places)]
    if not new.has_roles and any(key in STANDARD_ROLES for card in written for key in card_keys(card)):
        warnings.append(
            "Braces are text until the deck has a figure or a choice. Add a card of kind Figure: villain."
        )
    return Edited(pack(new), what_changed(old, new), warnings, replace(new, cards=written, figures=figures))
