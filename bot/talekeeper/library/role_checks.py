"""Checks of what a deck's braces name, and of its choices. Each yields what is wrong, in words."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from talekeeper.engine.figures import templates
from talekeeper.engine.figures.roles import CHARACTER, CULPRIT, INNOCENT, NEVER_BOUND, role_of
from talekeeper.engine.names import closest
from talekeeper.engine.plot.cards import Card, Choice, Deck, Goal
from talekeeper.engine.plot.effects import Becomes, Effect
from talekeeper.library import named_roles

MIN_CHOICES, MAX_CHOICES = 2, 3
MAX_CARD_ROLES = 8
MIN_SUSPECTS = 2

_REPORTED = 3  # Unknown roles of one entry. Each costs a search for a suggestion.
_CULPRIT_EARLY = (
    "Only a Goal's victory, defeat and narrow_defeat can name {culprit}. A clue names {innocent}."
)


class RoleChecks:
    def __init__(self, deck: Deck, included: Sequence[Deck]) -> None:
        decks = [deck, *included]
        self.deck = deck
        self.known = named_roles.known_roles(decks)
        self._goals = [goal for one in decks for goal in one.goals]
        self._figures = Counter((figure.role, figure.goal) for one in decks for figure in one.figures)
        self._declared = named_roles.declared_roles(decks)
        self._cast = {role_of(key) for card in deck.cards for key in card.roles or ()}

    def offered(self, role: str, goal: Goal | None) -> int:
        """How many figures the decks have for it."""
        if role == INNOCENT:
            return max(0, self.offered(goal.mystery, goal) - 1) if goal else 0
        return self._figures[role, None] + (self._figures[role, goal.name] if goal else 0)

    def card_errors(self, card: Card) -> Iterator[str]:
        if card.choices and not MIN_CHOICES <= len(card.choices) <= MAX_CHOICES:
            mend = "Add another, or remove it." if len(card.choices) == 1 else "Remove some."
            yield f"A card offers two or three choices, and this has {len(card.choices)}. {mend}"
        if card.roles is None:
            if card.choices:
                yield "The braces of a card with choices are roles. Remove its plain_braces."
            return
        if CHARACTER in templates.keys_in([card.text]):
            yield "Nobody has acted as a card opens, so its text cannot have {name}. Write “you” there."
        if CULPRIT in named_roles.card_keys(card):
            yield _CULPRIT_EARLY
        elif len(card.roles) > MAX_CARD_ROLES:
            yield f"It names {len(card.roles)} roles, choices included. Keep at most {MAX_CARD_ROLES}."
        elif card.keystone:
            yield from self._keystone_errors(card)

    def goal_errors(self, goal: Goal) -> Iterator[str]:
        if goal.mystery and self._figures[goal.mystery, goal.name] < MIN_SUSPECTS:
            yield (
                f"A mystery needs at least two figures to choose its culprit from. Add figures with "
                f'role = "{goal.mystery}" and goal = "{goal.name}".'
            )
        if goal.roles is None:
            return
        if CULPRIT in templates.keys_in(named_roles.before_the_end(goal, self.deck)):
            yield _CULPRIT_EARLY
        elif not goal.mystery and CULPRIT in named_roles.goal_keys(goal, self.deck):
            yield 'Only a mystery has a {culprit}. Name its suspects\' role, such as mystery = "suspect".'

    def card_warnings(self, card: Card) -> Iterator[str]:
        """Its choices are checked by themselves."""
        if card.roles is not None:
            yield from self._unknown(named_roles.card_lines(card))
            yield from self._new_roles(card.effects)

    def choice_warnings(self, choice: Choice) -> Iterator[str]:
        yield from self._unknown(named_roles.choice_lines(choice))
        yield from self._new_roles(choice.effect)

    def goal_warnings(self, goal: Goal) -> Iterator[str]:
        if goal.roles is None:
            return
        yield from self._unknown(named_roles.goal_lines(goal, self.deck))
        for key in named_roles.goal_keys(goal, self.deck):
            role = role_of(key)
            if role in (*NEVER_BOUND, CHARACTER, INNOCENT, goal.mystery):
                yield f"A Goal cannot keep hold of {{{key}}}, so it will read “someone”. Name another role."
            elif key in goal.roles and role != CULPRIT and not self.offered(role, goal):
                yield f"No figure can be its {{{key}}}, unless the table adds one. Add a figure of that role."

    def _keystone_errors(self, card: Card) -> Iterator[str]:
        goals = [goal for goal in self._goals if card.goal in (None, goal.name)]
        wanted = Counter(role_of(key) for key in card.roles or () if not self._is_handed_on(card, key))
        for role, count in wanted.items():
            if min([self.offered(role, goal) for goal in goals] or [self.offered(role, None)]) < count:
                which = role if count == 1 else f"{role} {count}"
                yield (
                    f"A Keystone never waits, and there may be nobody to be its {{{which}}}. Add a figure of "
                    "that role, or name another role."
                )

    def _is_handed_on(self, card: Card, key: str) -> bool:
        """Whether every cause of this follow-up has that role filled."""
        causes = [self.deck.card[name] for name in self.deck.shuffled_in_by.get(card.name, ())]
        return card.aside and bool(causes) and all(key in (one.roles or ()) for one in causes)

    def _unknown(self, lines: Iterable[str]) -> Iterator[str]:
        def who_is(key: str) -> templates.Named | None:
            return templates.Named("") if key == CHARACTER or role_of(key) in self.known else None

        left = (typed for line in lines for typed in re.findall(r"\{[^{}]*\}", templates.fill(line, who_is)))
        for typed in list(dict.fromkeys(left))[:_REPORTED]:
            role = role_of(typed.strip("{}").partition(".")[0].strip().lower())
            if role in (*self.known, CHARACTER):
                hint = f"After the dot, write they, them, their or two forms, as in {{{role}.is|are}}."
            elif role in (CULPRIT, INNOCENT):
                hint = "It needs a Goal with a mystery."
            elif close := closest(role, sorted({*self.known, CHARACTER})):
                hint = f"Did you mean {{{close}}}?"
            else:
                hint = "To invent a role, give it a figure, or list it under the deck's roles."
            yield f"{typed[:60]} is no role of this deck, and will be shown as typed. {hint}"

    def _new_roles(self, effects: Iterable[Effect]) -> Iterator[str]:
        """One that nothing else speaks of is probably a slip."""
        changes = (one for one in effects if isinstance(one, Becomes))
        # A clue only has to take its suspect off the list, so any role will do there.
        for role in dict.fromkeys(one.role for one in changes if role_of(one.figure.strip("{}")) != INNOCENT):
            if role not in self._cast and role not in self._declared:
                close = closest(role, self._declared)
                hint = (
                    f"Did you mean {close}?" if close else "If that is meant, list it under the deck's roles."
                )
                yield f"A figure becomes “{role}”, a role that no card names. {hint}"
