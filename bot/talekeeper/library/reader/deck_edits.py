"""A deck with one card, figure or Goal changed, checked again as a whole. Each raises `DeckError`."""

from collections.abc import Sequence
from dataclasses import replace

from talekeeper.engine.names import find
from talekeeper.engine.plot.cards import Card, Deck, DeckFigure, Goal
from talekeeper.library.builder import Built
from talekeeper.library.mixer import renamed, renamed_act, renamed_campaign
from talekeeper.library.named_roles import uses_roles
from talekeeper.library.plain_data import deck_data
from talekeeper.library.raw_deck import RawDeck
from talekeeper.library.reader.final_steps import automatic_goal, finish


def with_card(deck: Deck, card: Card, replacing: str | None = None) -> Built:
    """A `Refusal` if there is no card to replace. References follow a new name."""
    card = replace(card, choices=tuple(replace(one, card=card.name) for one in card.choices))
    if replacing is None:
        return _rechecked(deck, replace(deck, cards=(*deck.cards, card)))
    old = find(replacing, deck.card, "card")
    names = {old.name: card.name}
    acts = tuple(renamed_act(act, names, {}, {}) for act in deck.acts)
    cards = tuple(card if one is old else renamed(one, names, {}, {}) for one in deck.cards)
    return _rechecked(deck, replace(deck, cards=cards, acts=acts))


def without_card(deck: Deck, name: str) -> Built:
    """Its choices go with it. A `Refusal` if the deck has none of that name."""
    old = find(name, deck.card, "card")
    return _rechecked(deck, replace(deck, cards=tuple(card for card in deck.cards if card is not old)))


def with_figure(deck: Deck, figure: DeckFigure, replacing: DeckFigure | None = None) -> Built:
    """It is added if the one to replace is no longer there as it was, so that nobody's change is lost."""
    if replacing not in deck.figures:
        return _rechecked(deck, replace(deck, figures=(*deck.figures, figure)))
    figures = tuple(figure if one == replacing else one for one in deck.figures)
    return _rechecked(deck, replace(deck, figures=figures))


def without_figure(deck: Deck, figure: DeckFigure) -> Built:
    return _rechecked(deck, replace(deck, figures=tuple(one for one in deck.figures if one != figure)))


def with_goal(deck: Deck, goal: Goal, keystones: Sequence[str], replacing: str | None = None) -> Built:
    """The cards named become its own Keystones, in that order. References follow a new name."""
    if replacing is None:
        goals = (goal,) if _has_only_automatic_goal(deck) else (*deck.goals, goal)
    else:
        goals = tuple(goal if one.name == replacing else one for one in deck.goals)
    names = {replacing: goal.name} if replacing else {}
    in_order = (replace(deck.card[name], keystone=True, goal=goal.name) for name in keystones)

    def placed(card: Card) -> Card:
        if card.name in keystones:
            return next(in_order)
        if replacing and card.keystone and card.goal == replacing:
            return replace(card, keystone=False, goal=None)
        return renamed(card, {}, names, {})

    new = replace(
        deck,
        goals=goals,
        cards=tuple(map(placed, deck.cards)),
        figures=tuple(replace(one, goal=one.goal and names.get(one.goal, one.goal)) for one in deck.figures),
        acts=tuple(renamed_act(act, {}, names, {}) for act in deck.acts),
        campaigns=tuple(renamed_campaign(one, names) for one in deck.campaigns),
    )
    return finish(RawDeck.of(deck_data(new)))


def without_goal(deck: Deck, name: str) -> Built:
    """Its Acts go with it. Its cards and figures stay, for any Goal, and its Keystones as ordinary cards."""
    new = replace(
        deck,
        goals=tuple(one for one in deck.goals if one.name != name),
        cards=tuple(
            replace(one, keystone=False, goal=None) if one.goal == name else one for one in deck.cards
        ),
        figures=tuple(replace(one, goal=None) if one.goal == name else one for one in deck.figures),
        acts=tuple(act for act in deck.acts if act.goal != name),
    )
    return finish(RawDeck.of(deck_data(new)))


def _has_only_automatic_goal(deck: Deck) -> bool:
    return deck.goals == (automatic_goal(deck),) and not _refers_to_goals(deck)


def _refers_to_goals(deck: Deck) -> bool:
    tied = any(one.goal for one in deck.cards) or any(one.goal for one in deck.figures)
    return bool(deck.acts or deck.campaigns or tied)


def _rechecked(old: Deck, new: Deck) -> Built:
    # An automatic Goal is made again, to fit the new number of Keystones.
    if old.goals == (automatic_goal(old),) and not _refers_to_goals(new):
        new = replace(new, goals=())
    # As in a file, the first figure or choice makes braces roles.
    if uses_roles(new) and not uses_roles(old):
        cards = tuple(replace(one, roles=()) for one in new.cards)
        new = replace(new, cards=cards, goals=tuple(replace(one, roles=()) for one in new.goals))
    return finish(RawDeck.of(deck_data(new)))
