"""Rules text, generated from the effects so that the two cannot disagree.

This is also the canonical notation: the library reads back whatever is written here.
"""

from collections.abc import Iterable
from typing import assert_never

from talekeeper.engine.names import counted, listed
from talekeeper.engine.plot.cards import Approach, Card, Condition, Last, Overcome, Pay
from talekeeper.engine.plot.effects import (
    Ability,
    Aggravate,
    Change,
    Clause,
    CountsAs,
    Edge,
    Effect,
    Gain,
    Grant,
    Lose,
    LoseGoal,
    Manual,
    Ongoing,
    Power,
    Receive,
    Resource,
    Reveal,
    Setbacks,
    Shift,
    ShuffleIn,
    Special,
)
from talekeeper.engine.sheets import LEGENDARY, LEVEL_NAMES, Sheet

_SUBJECTS = {"one": "A Character", "all": "Every Character"}


def approach_text(approach: Approach) -> str:
    return f"{'+'.join(approach.aspects)} {approach.threshold}"


def challenge_text(challenge: Iterable[Approach]) -> str:
    return "/".join(map(approach_text, challenge))


def condition_text(condition: Condition) -> str:
    match condition:
        case Overcome(count, tag):
            return f"Overcome {counted(count, f'{tag} card' if tag else 'Obstacle')}"
        case Pay(count):
            return f"Pay {count} Wealth"
        case Last(count):
            return f"Last {counted(count, 'round')}"
    assert_never(condition)


def effects_text(effects: Iterable[Effect]) -> str:
    return "; ".join(map(effect_text, effects))


def effect_text(effect: Effect) -> str:
    match effect:
        case Clause("you", changes):
            return _capital(listed(_change(change, third_person=False) for change in changes))
        case Clause(who, changes):
            return f"{_SUBJECTS[who]} {changes_text(changes)}"
        case Setbacks(amount):
            return f"{'Add' if amount > 0 else 'Remove'} {_some(abs(amount), 'Setback')}"
        case LoseGoal():
            return "The Goal is lost"
        case Reveal(count):
            return "Reveal another card" if count == 1 else f"Reveal {count} more cards"
        case ShuffleIn(card, within):
            return f'Shuffle in "{card}"' + (f" within {counted(within, 'round')}" if within else "")
        case Manual(text):
            return text
    assert_never(effect)


def ongoing_text(rules: Iterable[Ongoing]) -> str:
    return "; ".join(map(rule_text, rules))


def rule_text(rule: Ongoing) -> str:
    match rule:
        case Edge():
            return f"Every Character has {_edge(rule, article=True)}"
        case CountsAs():
            return f"Every Character counts {_counts_as(rule)}"
        case Shift(amount, tags):
            return f"{_obstacles(tags)} have {amount:+} Threshold"
        case Aggravate(effect, tags):
            return f"{_obstacles(tags)} add to their Consequences: {effect_text(effect)}"
        case Manual(text):
            return text
    assert_never(rule)


def joint_text(needed: int, successes: int = 0) -> str:
    """Empty where one success is enough."""
    if needed < 2:
        return ""
    return f"Joint: {needed} Characters must succeed this round" + (
        f" ({successes} so far)" if successes else ""
    )


def span_text(rounds: int | None, uses: int | None) -> str:
    """`3 rounds or 2 uses`. Empty where there is no limit."""
    return " or ".join(
        counted(count, noun) for count, noun in ((rounds, "round"), (uses, "use")) if count is not None
    )


def stay_text(card: Card) -> str:
    """How long an Ally, a Rival or a scheme is in play, as printed. Empty for other cards."""
    if card.kind == "ally":
        joins = "Once won over, joins" if card.challenge or card.corrupt else "Joins"
        return f"{joins} the party for {span_text(card.rounds, card.uses) or 'the rest of the story'}"
    if card.kind == "scheme" and (card.ongoing or card.consequences):
        return f"Lasts {counted(card.rounds or 1, 'round')}" + (", unless overcome" if card.challenge else "")
    return "Stays until overcome" if card.kind == "rival" else ""


def changes_text(changes: Iterable[Change]) -> str:
    """The part after the subject: `loses all Wealth and gains a Wound`."""
    return listed(_change(change, third_person=True) for change in changes)


def power_text(power: Power) -> str:
    match power:
        case Edge():
            return _edge(power, article=False)
        case CountsAs():
            return f"Counts {_counts_as(power)}"
        case Special(effects, wealth, resolve, free):
            cost = cost_text(wealth, resolve)
            return f"{'Free action' if free else 'Action'}{cost and f' ({cost})'}: {effects_text(effects)}"
        case Manual(text):
            return text
    assert_never(power)


def ability_text(ability: Ability, *, named: bool = True) -> str:
    name = f"{ability.name}: " if named else ""
    uses = f" ({counted(ability.uses, 'use')})" if ability.uses else ""
    return f"{name}{power_text(ability.power)}{uses}"


def cost_text(wealth: int, resolve: int) -> str:
    return ", ".join(f"{count} {what}" for count, what in ((wealth, "Wealth"), (resolve, "Resolve")) if count)


def aspects_text(sheet: Sheet) -> str:
    """Best first: `Superior Investigator, Decent Fighter`."""
    ranked = sorted(sheet.aspects.items(), key=lambda item: -item[1])
    return ", ".join(f"{LEVEL_NAMES[level]} {aspect}" for aspect, level in ranked)


def promises_legend(rules_text: str) -> bool:
    """Whether text that was written here counts an Aspect as Legendary."""
    return f" as a {LEVEL_NAMES[LEGENDARY]} " in rules_text


def _change(change: Change, *, third_person: bool) -> str:
    s = "s" if third_person else ""
    match change:
        case Gain(resource, amount):
            return f"gain{s} {_amount(resource, amount)}"
        case Lose(resource, amount):
            return f"lose{s} {_amount(resource, amount)}"
        case Grant(Edge() as edge, rounds):
            return f"{'has' if s else 'have'} {_edge(edge, article=True)} for {counted(rounds, 'round')}"
        case Grant(CountsAs() as perk, rounds):
            return f"count{s} {_counts_as(perk)} for {counted(rounds, 'round')}"
        case Receive(equipment):
            return f'gain{s} "{equipment}"'
    raise TypeError(change)


def _amount(resource: Resource, amount: int | None) -> str:
    if resource == "wounds" and amount is not None:
        return _some(amount, "Wound")
    name = resource.capitalize()
    return f"{'all' if amount is None else amount} {name}"


def _edge(edge: Edge, *, article: bool) -> str:
    noun = "Advantage" if edge.dice > 0 else "Disadvantage"
    text = _some(abs(edge.dice), noun) if article or abs(edge.dice) > 1 else noun
    if edge.when.aspects:
        text += f" on {' or '.join(edge.when.aspects)} Challenges"
    return text + _against(edge.when.tags)


def _counts_as(perk: CountsAs) -> str:
    return f"as a {LEVEL_NAMES[perk.level]} {perk.aspect}{_against(perk.tags)}"


def _obstacles(tags: tuple[str, ...]) -> str:
    return f"{' or '.join(tags)} Obstacles".lstrip()


def _against(tags: tuple[str, ...]) -> str:
    return f" against {' or '.join(tags)} cards" if tags else ""


def _some(count: int, noun: str) -> str:
    return counted(count, noun) if count != 1 else f"{'an' if noun[0] == 'A' else 'a'} {noun}"


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
