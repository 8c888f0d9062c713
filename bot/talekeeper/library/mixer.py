"""Mixes several decks into the one that a story plays."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import TypeVar

from talekeeper.engine.names import fold
from talekeeper.engine.plot.cards import Campaign, Card, Deck, DeckFigure, Equipment, Goal, GoalAct, Overcome
from talekeeper.engine.plot.effects import Ability, Aggravate, Clause, Effect, Receive, ShuffleIn, Special
from talekeeper.engine.sheets import Sheet

Named = TypeVar("Named", Sheet, Equipment, Campaign)


def mix(name: str, decks: Sequence[Deck]) -> Deck:
    """Keeps every card, Goal and item: one whose name is taken gets its own deck's name in brackets."""
    cards: list[Card] = []
    goals: list[Goal] = []
    acts: list[GoalAct] = []
    campaigns: list[Campaign] = []
    items: list[Equipment] = []
    sheets: list[Sheet] = []
    figures: list[DeckFigure] = []
    for deck in decks:
        card_names = _renames(deck.card, (card.name for card in cards), deck.name)
        goal_names = _renames(deck.goal, (goal.name for goal in goals), deck.name)
        figures += _new_figures(deck, figures, goal_names)
        known = set(items)
        different = [item for item in deck.equipment if item not in known]
        item_names = _renames((item.name for item in different), (item.name for item in items), deck.name)
        items += [_renamed_item(item, card_names, item_names) for item in different]
        sheets += [_renamed_sheet(sheet, card_names, item_names) for sheet in deck.characters]
        cards += [renamed(card, card_names, goal_names, item_names) for card in deck.cards]
        goals += [replace(goal, name=goal_names.get(goal.name, goal.name)) for goal in deck.goals]
        acts += [renamed_act(act, card_names, goal_names, item_names) for act in deck.acts]
        campaigns += [renamed_campaign(campaign, goal_names) for campaign in deck.campaigns]
    # A deck of Prompts has the standard Aspects only by default, and should not add them to a game.
    with_rules = [deck for deck in decks if any(card.challenge for card in deck.cards)] or decks[:1]
    return Deck(
        name=name,
        text=decks[0].text,
        credit=" ".join(dict.fromkeys(deck.credit for deck in decks if deck.credit)),
        aspects=tuple(dict.fromkeys(aspect for deck in with_rules for aspect in deck.aspects)),
        cards=tuple(cards),
        goals=tuple(goals),
        characters=_first_of_each(sheets),
        equipment=_first_of_each(items),
        acts=tuple(acts),
        campaigns=_first_of_each(campaigns),
        figures=tuple(figures),
        roles=tuple(dict.fromkeys(role for deck in decks for role in deck.roles)),
    )


def only_where_needed(spare: Deck, others: Sequence[Deck]) -> Deck:
    """Without its figures of any role that the other decks can fill, whatever the Goal."""
    filled = {one.role for deck in others for one in deck.figures if one.goal is None}
    of_each_goal = [
        {one.role for one in deck.figures if one.goal == goal.name} for deck in others for goal in deck.goals
    ]
    if of_each_goal:
        filled |= set.intersection(*of_each_goal)
    return replace(spare, figures=tuple(one for one in spare.figures if one.role not in filled))


def _new_figures(deck: Deck, earlier: list[DeckFigure], goals: Mapping[str, str]) -> Iterator[DeckFigure]:
    """Two of one name and role are the same figure."""
    roles = {(fold(one.name), one.goal): one.role for one in earlier}
    for one in deck.figures:
        goal = one.goal and goals.get(one.goal, one.goal)
        if (role := roles.get((fold(one.name), goal))) != one.role:
            yield replace(one, name=_from(one.name, deck.name) if role else one.name, goal=goal)


def _renames(names: Iterable[str], taken: Iterable[str], deck: str) -> dict[str, str]:
    folded = set(map(fold, taken))
    return {name: _from(name, deck) for name in names if fold(name) in folded}


def _from(name: str, deck: str) -> str:
    return f"{name} ({deck[:20]})"


def renamed(card: Card, cards: Mapping[str, str], goals: Mapping[str, str], items: Mapping[str, str]) -> Card:
    """The card, and what it refers to, under new names."""
    if not (cards or goals or items):
        return card

    def follow(effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
        return tuple(_followed(one, cards, items) for one in effects)

    condition = card.condition
    if isinstance(condition, Overcome) and condition.card:
        condition = replace(condition, card=cards.get(condition.card, condition.card))
    return replace(
        card,
        condition=condition,
        name=cards.get(card.name, card.name),
        goal=card.goal and goals.get(card.goal, card.goal),
        wares=tuple(items.get(one, one) for one in card.wares),
        reward=follow(card.reward),
        penalty=follow(card.penalty),
        consequences=follow(card.consequences),
        effect=follow(card.effect),
        ongoing=tuple(
            replace(one, effect=_followed(one.effect, cards, items)) if isinstance(one, Aggravate) else one
            for one in card.ongoing
        ),
        action=card.action and replace(card.action, effects=follow(card.action.effects)),
        choices=tuple(
            replace(one, card=cards.get(one.card, one.card), effect=follow(one.effect))
            for one in card.choices
        ),
    )


def renamed_act(
    act: GoalAct, cards: Mapping[str, str], goals: Mapping[str, str], items: Mapping[str, str]
) -> GoalAct:
    effects = tuple(_followed(one, cards, items) for one in act.effect)
    return replace(act, goal=goals.get(act.goal, act.goal), effect=effects)


def _renamed_item(item: Equipment, cards: Mapping[str, str], items: Mapping[str, str]) -> Equipment:
    ability = _renamed_ability(item.ability, cards, items)
    if name := items.get(item.name):
        return replace(item, name=name, ability=replace(ability, name=name))
    return replace(item, ability=ability)


def _renamed_sheet(sheet: Sheet, cards: Mapping[str, str], items: Mapping[str, str]) -> Sheet:
    return replace(sheet, abilities=tuple(_renamed_ability(one, cards, items) for one in sheet.abilities))


def _renamed_ability(ability: Ability, cards: Mapping[str, str], items: Mapping[str, str]) -> Ability:
    if not isinstance(power := ability.power, Special):
        return ability
    effects = tuple(_followed(one, cards, items) for one in power.effects)
    return replace(ability, power=replace(power, effects=effects))


def _followed(effect: Effect, cards: Mapping[str, str], items: Mapping[str, str]) -> Effect:
    if isinstance(effect, ShuffleIn):
        return replace(effect, card=cards.get(effect.card, effect.card))
    if isinstance(effect, Clause):
        changes = (
            Receive(items.get(one.equipment, one.equipment)) if isinstance(one, Receive) else one
            for one in effect.changes
        )
        return replace(effect, changes=tuple(changes))
    return effect


def renamed_campaign(campaign: Campaign, goals: Mapping[str, str]) -> Campaign:
    """Its parts are played with this mix until one names another deck."""
    own = [
        replace(one, goal=goals.get(one.goal, one.goal))
        for one in takewhile(lambda one: not one.deck, campaign.parts)
    ]
    return replace(campaign, parts=(*own, *campaign.parts[len(own) :]))


def _first_of_each(things: Iterable[Named]) -> tuple[Named, ...]:
    by_name: dict[str, Named] = {}
    for thing in things:
        by_name.setdefault(thing.name, thing)
    return tuple(by_name.values())
