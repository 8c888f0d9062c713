"""What cards and abilities can do, and the words that each is printed in.

The `kind` tags are part of the stored format. The words are the canonical notation: the library reads
back whatever is written here.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Literal, assert_never

from pydantic import Discriminator

from talekeeper.engine.figures.roles import with_article
from talekeeper.engine.names import LEVEL_NAMES, counted, listed

Resource = Literal["resolve", "wealth", "wounds"]
Who = Literal["you", "one", "all"]
_SUBJECTS = {"one": "A Character", "all": "Every Character"}


@dataclass(frozen=True, slots=True)
class When:
    """The Facings that a perk applies to. Any one name of each list is enough; an empty list is any."""

    aspects: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()

    def covers(self, aspects: tuple[str, ...]) -> bool:
        for aspect in self.aspects:
            if aspect in aspects:
                return True
        return not self.aspects


@dataclass(frozen=True, slots=True)
class Edge:
    """Extra dice: Advantages if positive, Disadvantages if negative."""

    dice: int
    when: When = When()
    kind: Literal["edge"] = "edge"


@dataclass(frozen=True, slots=True)
class CountsAs:
    """An Aspect counts as at least this level."""

    aspect: str
    level: int
    tags: tuple[str, ...] = ()
    kind: Literal["counts_as"] = "counts_as"


Perk = Annotated[Edge | CountsAs, Discriminator("kind")]


@dataclass(frozen=True, slots=True)
class Gain:
    resource: Resource
    amount: int = 1
    kind: Literal["gain"] = "gain"


@dataclass(frozen=True, slots=True)
class Lose:
    resource: Resource
    amount: int | None = 1  # None is all of it.
    kind: Literal["lose"] = "lose"


@dataclass(frozen=True, slots=True)
class Grant:
    """A perk for a time. The current round counts, unless it is already ending."""

    perk: Perk
    rounds: int = 1
    kind: Literal["grant"] = "grant"


@dataclass(frozen=True, slots=True)
class Receive:
    equipment: str
    kind: Literal["receive"] = "receive"


Change = Annotated[Gain | Lose | Grant | Receive, Discriminator("kind")]


@dataclass(frozen=True, slots=True)
class Clause:
    """Changes that fall together on the acting Character, on one that the players pick, or on all."""

    who: Who
    changes: tuple[Change, ...]
    kind: Literal["clause"] = "clause"


@dataclass(frozen=True, slots=True)
class Setbacks:
    amount: int  # Negative removes them.
    kind: Literal["setbacks"] = "setbacks"


@dataclass(frozen=True, slots=True)
class LoseGoal:
    kind: Literal["lose_goal"] = "lose_goal"


@dataclass(frozen=True, slots=True)
class Reveal:
    """More cards this round. Only an Event can say it."""

    count: int = 1
    kind: Literal["reveal"] = "reveal"


@dataclass(frozen=True, slots=True)
class ShuffleIn:
    """Puts the copies of a set-aside card into the deck, to come up within so many rounds if stated."""

    card: str
    within: int | None = None
    kind: Literal["shuffle_in"] = "shuffle_in"


@dataclass(frozen=True, slots=True)
class Manual:
    """Words that the notation does not cover: shown at the table for the host to settle."""

    text: str
    kind: Literal["manual"] = "manual"


@dataclass(frozen=True, slots=True)
class Becomes:
    """A figure of the card takes another role."""

    figure: str  # As it is written: `{stranger}`.
    role: str
    kind: Literal["becomes"] = "becomes"


@dataclass(frozen=True, slots=True)
class Leaves:
    """A figure of the card is cast no more, except by that card's follow-ups."""

    figure: str
    kind: Literal["leaves"] = "leaves"


StoryEffect = Setbacks | LoseGoal | Reveal | ShuffleIn | Becomes | Leaves | Manual
Effect = Annotated[Clause | StoryEffect, Discriminator("kind")]


@dataclass(frozen=True, slots=True)
class Shift:
    """Raises the Thresholds of Obstacles with any of the Tags, or of all. Negative lowers them."""

    amount: int
    tags: tuple[str, ...] = ()
    kind: Literal["shift"] = "shift"


@dataclass(frozen=True, slots=True)
class Aggravate:
    """Adds to the Consequences of Obstacles with any of the Tags, or of all."""

    effect: Effect
    tags: tuple[str, ...] = ()
    kind: Literal["aggravate"] = "aggravate"


# What holds for as long as an Ally, a Rival or a scheme is in play. A perk is every Character's.
Ongoing = Annotated[Edge | CountsAs | Shift | Aggravate | Manual, Discriminator("kind")]


@dataclass(frozen=True, slots=True)
class Special:
    """A special action. A free one leaves the Character their action, and works once a round."""

    effects: tuple[Effect, ...]
    wealth: int = 0
    resolve: int = 0
    free: bool = False
    kind: Literal["special"] = "special"


Power = Annotated[Edge | CountsAs | Special | Manual, Discriminator("kind")]


@dataclass(frozen=True, slots=True)
class Ability:
    """`name` is what a roll cites as the source: a title, or the Tag that the ability is tied to."""

    name: str
    power: Power
    uses: int | None = None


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
        case Becomes(figure, role):
            return f"{figure} becomes {with_article(role)}"
        case Leaves(figure):
            return f"{figure} leaves the story"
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


def _change(change: Change, *, third_person: bool) -> str:
    s = "s" if third_person else ""
    match change:
        case Gain(resource, amount):
            return f"gain{s} {_amount(resource, amount)}"
        case Lose(resource, amount):
            return f"lose{s} {_amount(resource, amount)}"
        case Grant(perk, rounds):
            if isinstance(perk, Edge):
                return f"{'has' if s else 'have'} {_edge(perk, article=True)} for {counted(rounds, 'round')}"
            return f"count{s} {_counts_as(perk)} for {counted(rounds, 'round')}"
        case Receive(equipment):
            return f'gain{s} "{equipment}"'
    assert_never(change)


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
