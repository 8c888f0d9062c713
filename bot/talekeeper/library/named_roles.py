"""Which roles a deck knows, and which of them each card and Goal names."""

from collections.abc import Iterable, Sequence, Set
from dataclasses import replace

from talekeeper.engine.figures.roles import CULPRIT, INNOCENT, STANDARD_ROLES, role_of
from talekeeper.engine.figures.templates import keys_in
from talekeeper.engine.plot.cards import Card, Choice, Deck, Goal
from talekeeper.engine.plot.effects import Becomes, Effect, Leaves, Manual, effect_text


def uses_roles(deck: Deck) -> bool:
    return bool(
        deck.has_roles or deck.figures or deck.roles or any(one.roles is not None for one in deck.goals)
    )


def declared_roles(decks: Iterable[Deck]) -> list[str]:
    invented = (role for deck in decks for role in (*(one.role for one in deck.figures), *deck.roles))
    return list(dict.fromkeys([*STANDARD_ROLES, *invented]))


def given_roles(decks: Sequence[Deck]) -> set[str]:
    """Those that some figure can become."""
    effects = [effect for deck in decks for card in deck.cards for effect in card.effects]
    effects += [effect for deck in decks for act in deck.acts for effect in act.effect]
    return {one.role for one in effects if isinstance(one, Becomes)}


def known_roles(decks: list[Deck]) -> set[str]:
    """What braces can name in the first of the decks, which includes the others."""
    mysteries = {goal.mystery for deck in decks for goal in deck.goals if goal.mystery}
    known = {*declared_roles(decks), *given_roles(decks), *mysteries}
    return known | {CULPRIT, INNOCENT} if mysteries else known


def with_roles_found(deck: Deck, known: Set[str]) -> Deck:
    """Fills in `roles`, for each card and Goal whose braces are roles."""

    def found(keys: list[str]) -> tuple[str, ...]:
        # `{friend}` is filled before `{friend 2}`, wherever each is written.
        return tuple(sorted((key for key in keys if role_of(key) in known), key=lambda k: k != role_of(k)))

    cards = (one if one.roles is None else replace(one, roles=found(card_keys(one))) for one in deck.cards)
    goals = (
        one if one.roles is None else replace(one, roles=found(goal_keys(one, deck))) for one in deck.goals
    )
    return replace(deck, cards=tuple(cards), goals=tuple(goals))


def card_keys(card: Card) -> list[str]:
    """All that it has in braces."""
    return keys_in(card_lines(card) + [line for one in card.choices for line in choice_lines(one)])


def goal_keys(goal: Goal, deck: Deck) -> list[str]:
    return keys_in(goal_lines(goal, deck))


def card_lines(card: Card) -> list[str]:
    return [card.text, card.success, card.failure, card.aftermath, card.question, *_worded(card.effects)]


def choice_lines(choice: Choice) -> list[str]:
    return [choice.text, choice.epilogue, *_worded(choice.effect)]


def goal_lines(goal: Goal, deck: Deck) -> list[str]:
    return [*before_the_end(goal, deck), goal.victory, goal.defeat, goal.narrow_defeat]


def before_the_end(goal: Goal, deck: Deck) -> list[str]:
    """The lines of a Goal that are told during play."""
    acts = deck.acts_of(goal.name)
    return [goal.text, *(line for act in acts for line in (act.text, *_worded(act.effect)))]


def _worded(effects: Iterable[Effect]) -> list[str]:
    return [effect_text(one) for one in effects if isinstance(one, Becomes | Leaves | Manual)]
