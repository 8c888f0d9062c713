"""The printed text of a card's Challenge, condition and stay, and of a sheet's Aspects."""

from collections.abc import Iterable
from dataclasses import replace
from typing import assert_never

from talekeeper.engine.names import LEVEL_NAMES, counted
from talekeeper.engine.plot.cards import Approach, Card, Condition, Last, Overcome, Pay
from talekeeper.engine.plot.effects import Ability, CountsAs, Edge
from talekeeper.engine.sheets import LEGENDARY, Sheet


def approach_text(approach: Approach) -> str:
    return f"{'+'.join(approach.aspects)} {approach.threshold}"


def challenge_text(challenge: Iterable[Approach]) -> str:
    return "/".join(map(approach_text, challenge))


def condition_text(condition: Condition) -> str:
    match condition:
        case Overcome(card=str(name)):
            return f'Overcome "{name}"'
        case Overcome(count, tag):
            return f"Overcome {counted(count, f'{tag} card' if tag else 'Obstacle')}"
        case Pay(count):
            return f"Pay {count} Wealth"
        case Last(count):
            return f"Last {counted(count, 'round')}"
    assert_never(condition)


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


def aspects_text(sheet: Sheet) -> str:
    """Best first: `Superior Investigator, Decent Fighter`."""
    ranked = sorted(sheet.aspects.items(), key=lambda item: -item[1])
    return ", ".join(f"{LEVEL_NAMES[level]} {sheet.label_in_full(aspect)}" for aspect, level in ranked)


def labelled(ability: Ability, sheet: Sheet) -> Ability:
    """A copy to show, which calls that Character's Aspects what they do."""
    power = ability.power
    if isinstance(power, Edge):
        power = replace(power, when=replace(power.when, aspects=tuple(map(sheet.label, power.when.aspects))))
    elif isinstance(power, CountsAs):
        power = replace(power, aspect=sheet.label(power.aspect))
    return replace(ability, power=power)


def promises_legend(rules_text: str) -> bool:
    """Whether text that was written here counts an Aspect as Legendary."""
    return f" as a {LEVEL_NAMES[LEGENDARY]} " in rules_text
