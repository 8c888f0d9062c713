"""Checks that a deck's entries make sense together. Each check yields what is wrong, in words."""

import re
from collections.abc import Iterable, Iterator, Sequence, Set

from talekeeper.engine.names import closest, fold, listed
from talekeeper.engine.plot.cards import Card, Choice, Deck, Goal, GoalAct, Overcome, Part
from talekeeper.engine.plot.effects import (
    Ability,
    Aggravate,
    Becomes,
    Clause,
    CountsAs,
    Edge,
    Effect,
    Leaves,
    Manual,
    Receive,
    Reveal,
    ShuffleIn,
    Special,
)
from talekeeper.library.raw_deck import RawDeck

_FACED = {"challenge", "joint", "reward", "penalty", "corrupt"}
_FIELDS = {
    "obstacle": {*_FACED, "condition", "consequences", "keystone"},
    "opportunity": {*_FACED, "condition", "consequences", "keystone", "wares"},
    "event": {"effect"},
    "prompt": set(),
    "ally": {*_FACED, "ongoing", "rounds", "uses"},
    "rival": {*_FACED, "ongoing", "consequences", "keystone"},
    "scheme": {*_FACED, "ongoing", "consequences", "effect", "rounds"},
}
_BLANK = Card("", "prompt")
_WAYS_PAST = ("challenge", "corrupt", "condition")
_BRINGS_BACK = "A card cannot draw itself or shuffle itself in. Give it copies, or name another card."
_MECHANICS = sorted(set().union(*_FIELDS.values()))


def card_errors(card: Card, deck: Deck, unread: Set[str] = frozenset()) -> Iterator[str]:
    """`unread` names the fields already reported as wrong: nothing is concluded from them."""
    goal = deck.goal.get(card.goal or "")
    step = card.keystone and goal is not None and goal.kind == "streamlined"
    maybe_step = step or bool(card.goal and goal is None) or bool(unread & {"goal", "keystone"})
    for name in _MECHANICS:
        stated = getattr(card, name) != getattr(_BLANK, name)
        if stated and name not in _FIELDS[card.kind] and not (maybe_step and name == "effect"):
            yield f"A card of kind {card.kind} takes no {name}. Remove it, or change the kind."
    if card.goal and goal is None:
        yield unknown("Goal", card.goal, deck.goal)
    if card.condition and (card.challenge or not maybe_step):
        yield "Only a Keystone of a Streamlined Goal can have a condition, in place of a Challenge."
    if isinstance(card.condition, Overcome) and card.condition.card:
        yield from _named_card_errors(card.condition.card, card, deck)
    if card.kind == "obstacle" and not any(getattr(card, way) or way in unread for way in _WAYS_PAST):
        yield "An Obstacle needs a Challenge, such as Rogue 5."
    if card.kind == "opportunity" and card.consequences and not (card.keystone or "keystone" in unread):
        yield "An Opportunity is harmless when missed, unless it is a Keystone. Make it an Obstacle."
    if not unread:
        yield from _company_errors(card)
    if step and (card.copies > 1 or card.aside):
        yield "A Streamlined Keystone comes up once, in its turn. Remove its copies and aside."
    yield from (unknown("equipment", name, deck.item) for name in card.wares if name not in deck.item)
    for effect in card.effects:
        if _brings_back(effect, card):
            yield _BRINGS_BACK
        elif not (isinstance(effect, Reveal) and card.kind == "event" and effect in card.effect):
            yield from effect_errors(effect, deck)
    yield from _needs_a_card(
        (one.effect for one in card.ongoing if isinstance(one, Aggravate)), "An ongoing rule"
    )


def _named_card_errors(name: str, step: Card, deck: Deck) -> Iterator[str]:
    if (named := deck.card.get(name)) is None:
        yield unknown("card", name, deck.card)
    elif named.keystone or named.kind not in ("obstacle", "opportunity", "rival"):
        yield f"{name} cannot be overcome for it. Name an Obstacle, Opportunity or Rival that is no Keystone."
    elif named.kind == "opportunity" and not (named.challenge or named.corrupt):
        yield f"{name} has no Challenge, so it cannot be overcome. Give it one, such as Rogue 5."
    elif named.goal not in (None, step.goal):
        yield f"{name} is only in games of another Goal. Give both cards the same Goal."


def choice_errors(choice: Choice, deck: Deck) -> Iterator[str]:
    if (card := deck.card.get(choice.card)) is None:
        yield unknown("card", choice.card, deck.card)
        return
    for effect in choice.effect:
        yield from [_BRINGS_BACK] if _brings_back(effect, card) else effect_errors(effect, deck)


def _needs_a_card(effects: Iterable[Effect], what: str) -> Iterator[str]:
    if any(isinstance(one, Becomes | Leaves) for one in effects):
        yield f"{what} casts no figures, so none can change role or leave. Put that in a Reward or a choice."


def _company_errors(card: Card) -> Iterator[str]:
    """Of Allies, Rivals, schemes and joint cards."""
    if card.joint > 1 and not card.challenge:
        yield "A joint card needs a Challenge for each Character to Face, such as Fighter 6/Rogue 6."
    if card.kind == "ally" and not (card.ongoing or card.action):
        yield "An Ally needs something to lend. Add an action, or an ongoing rule like Advantage on Rogue."
    if card.uses and not (card.action or any(isinstance(one, Edge | CountsAs) for one in card.ongoing)):
        yield "Only an Advantage, an Aspect or an action takes a use. Give it rounds instead."
    if card.kind == "rival" and not (card.challenge or card.corrupt):
        yield "A Rival stays until overcome, so it needs a Challenge, such as Fighter 8."
    if card.kind == "scheme" and not (card.effect or card.ongoing or card.consequences):
        yield "A scheme needs an effect or an ongoing rule, such as Obstacles have +1 Threshold."
    if card.kind == "scheme" and card.aside:
        yield "A scheme is only ever in the Rival's hand, and cannot be shuffled in. Remove aside."


def _brings_back(effect: Effect, card: Card) -> bool:
    if isinstance(effect, Manual):
        found = re.fullmatch(
            r"(?:draw|reveal|shuffle(?: in)?) (.+?)(?: again| back in| in)?", fold(effect.text)
        )
        return found is not None and found[1].strip("'\"") in ("itself", "this card", fold(card.name))
    return isinstance(effect, ShuffleIn) and effect.card == card.name


def ability_errors(ability: Ability, deck: Deck) -> Iterator[str]:
    effects = ability.power.effects if isinstance(ability.power, Special) else ()
    for effect in effects:
        yield from effect_errors(effect, deck)
    yield from _needs_a_card(effects, "An ability")


def effect_errors(effect: Effect, deck: Deck) -> Iterator[str]:
    if isinstance(effect, Reveal):
        yield "Only an Event's effect can reveal more cards."
    elif isinstance(effect, ShuffleIn):
        if effect.card not in deck.card:
            yield unknown("card", effect.card, deck.card)
        elif not deck.card[effect.card].aside:
            yield f"{effect.card} is in the deck from the start. Mark it aside to shuffle it in later."
    elif isinstance(effect, Clause):
        for change in effect.changes:
            if isinstance(change, Receive) and change.equipment not in deck.item:
                yield unknown("equipment", change.equipment, deck.item)


def goal_errors(goal: Goal, deck: Deck, draft: RawDeck, *, countable: bool = True) -> Iterator[str]:
    """Its Keystones are not `countable` while a card that may be one of them is wrong."""
    keystones = [card for card in deck.cards if card.keystone and card.goal in (None, goal.name)]
    if goal.kind == "streamlined":
        keystones = [card for card in keystones if card.goal == goal.name]
        if goal.keystones or goal.spread or goal.stay:
            yield "A Streamlined Goal takes its Keystones in order. Remove keystones, spread and stay."
    copies = sum(card.copies for card in keystones)
    if not countable:
        return
    if all(card.aside for card in keystones):
        yield f"It has no Keystone. Give a card {draft.advice('cards', keystone=True, goal=goal.name)}."
    elif max(goal.keystones, default=0) > copies:
        yield f"It needs {max(goal.keystones)} Keystones, but the deck has {copies}. Add some."


def act_errors(act: GoalAct, deck: Deck) -> Iterator[str]:
    if (goal := deck.goal.get(act.goal)) is None:
        yield unknown("Goal", act.goal, deck.goal)
        return
    counted = (goal.name,) if goal.kind == "streamlined" else (goal.name, None)
    copies = sum(card.copies for card in deck.cards if card.keystone and card.goal in counted)
    if 0 < (most := max(goal.keystones, default=copies)) <= act.keystones:
        yield f"Its Goal is won at {most} Keystones, so it would never open. Give it fewer."
    if sum(one.keystones == act.keystones for one in deck.acts_of(act.goal)) > 1:
        yield f"Another Act of its Goal opens at {act.keystones} Keystones. Give each its own number."
    for effect in act.effect:
        yield from effect_errors(effect, deck)


def campaign_errors(name: str, deck: Deck, draft: RawDeck) -> Iterator[str]:
    if sum(part.campaign == name for part in deck.parts) < 2:
        yield f"A campaign needs at least two parts. Add parts with {draft.advice('parts', campaign=name)}."


def part_errors(part: Part, deck: Deck) -> Iterator[str]:
    """Other decks may be uploaded later, so only this deck's own Goals are checked."""
    campaigns = {one.name: one for one in deck.campaigns}
    if part.campaign not in campaigns:
        yield unknown("campaign", part.campaign, campaigns)
        return
    parts = campaigns[part.campaign].parts
    at = parts.index(part)
    if at == 0 and part.deck:
        yield "A campaign's first part is played with the deck that holds it. Remove its deck."
    elif not any(one.deck for one in parts[: at + 1]) and part.goal not in deck.goal:
        yield unknown("Goal", part.goal, deck.goal)
    if at < len(parts) - 1 and not part.lost:
        yield "Say how the campaign goes on if this part is lost. Write that under “lost”."


def aspect_warnings(deck: Deck, included: Sequence[Deck]) -> Iterator[str]:
    """A mix has the Aspects of all its decks, and a Character has only a few points to spread over them."""
    for other in included:
        asked = {aspect for card in other.cards for way in card.challenge for aspect in way.aspects}
        if foreign := [aspect for aspect in other.aspects if aspect in asked - set(deck.aspects)]:
            yield (
                f"Its own Aspects clash with the included deck {other.name}, whose cards ask for "
                f"{listed(foreign)}. A story will have both sets, and a Character who is built from yours "
                "will be weak against those cards. Include no deck, or use the standard Aspects."
            )
            return


def card_warnings(card: Card) -> Iterator[str]:
    return left_to_the_table(card.effects + card.ongoing)


def tag_warnings(card: Card, known: Set[str]) -> Iterator[str]:
    """Whatever stands before "Obstacles" is read as a Tag, be it a typo or a word like Corrupt."""
    rules = (
        one.when if isinstance(one, Edge) else one for one in card.ongoing if not isinstance(one, Manual)
    )
    for tag in dict.fromkeys(tag for rule in rules for tag in rule.tags if tag not in known):
        yield f"Its rule is for the Tag “{tag}”, which no card here has. Give some cards that Tag."


def ability_warnings(ability: Ability) -> Iterator[str]:
    power = ability.power
    return left_to_the_table(power.effects if isinstance(power, Special) else [power])


def left_to_the_table(effects: Iterable[object]) -> Iterator[str]:
    for effect in effects:
        if isinstance(effect, Manual):
            yield f"The bot cannot apply “{effect.text}”, and will show it for the table to settle."


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    close = closest(name, known)
    return f"This deck has no {what} “{name}”. " + (f"Did you mean {close}?" if close else "Add it first.")
