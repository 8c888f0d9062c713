"""Reads effects (`A Character loses all Wealth and gains a Wound`) and abilities.

Words that the notation does not cover become `Manual`, for the host to settle. Only words that
are plainly notation, but wrong, raise an error.
"""

import re
from contextlib import suppress

from talekeeper.engine.figures.roles import CHARACTER
from talekeeper.engine.figures.templates import keys_in
from talekeeper.engine.names import LEVEL_NAMES, closest, fold
from talekeeper.engine.plot.effects import (
    Ability,
    Aggravate,
    Becomes,
    Change,
    Clause,
    CountsAs,
    Edge,
    Effect,
    Gain,
    Grant,
    Leaves,
    Lose,
    LoseGoal,
    Manual,
    Ongoing,
    Perk,
    Power,
    Receive,
    Resource,
    Reveal,
    Setbacks,
    Shift,
    ShuffleIn,
    Special,
    When,
    Who,
)
from talekeeper.library.notation.vocabulary import (
    NUMBER,
    NotationError,
    Vocabulary,
    match,
    number,
    read_role,
    split_outside_quotes,
    straight,
    tidy,
)

MAX_DICE = 5
MAX_REVEALED = 3
MAX_SHIFT = 5

_SUBJECTS: dict[Who, str] = {
    "one": r"(?:a|one|any) (?:character|player|hero)",
    "all": r"(?:every|each) (?:character|player|hero)|all (?:characters|players|heroes)|every(?:one|body)",
    "you": r"you",
}
_RESOURCES: dict[str, Resource] = {"resolve": "resolve", "wealth": "wealth", "wound": "wounds"}
_AMOUNT = rf"(?:(all|{NUMBER}) (?:(?:of )?(?:their|your) )?)?(resolve|wealth|wound)s?"
_VERB = r"(?:gains?|gets?|takes?|suffers?|regains?|loses?|heals?|has|have|counts?)\b"
_NEXT_CHANGE = rf'(?:,? and |, )(?={_VERB}|(?:all|{NUMBER}|resolve|wealth|wounds?)\b|")'
_SENTENCE_END = r";|\n|(?<!\b(?:mr|ms|dr|st|vs))(?<!\b(?:mrs|e\.g|i\.e))\.\s"
_FACINGS = r"(?: challenges?| rolls?| cards?)?"
_NOTHING = r"none|nothing|no effect|n/a|-*"


def read_effects(text: str, vocabulary: Vocabulary, who: Who) -> tuple[Effect, ...]:
    """`who` takes a clause that names nobody: the winner of a Reward, or the players' pick."""
    return tuple(_effect(plain, vocabulary, who) for plain in _sentences(text))


def read_ongoing(text: str, vocabulary: Vocabulary) -> tuple[Ongoing, ...]:
    """`Outlaw Obstacles have +1 Threshold`, or a perk, which is every Character's."""
    return tuple(_ongoing(plain, vocabulary) for plain in _sentences(text))


def read_special(text: str, vocabulary: Vocabulary) -> Special:
    """`Action (1 Wealth): Lose 2 Wounds`. Bare effects are an action that costs nothing."""
    return _special(tidy(text), vocabulary) or Special(_deeds(text, vocabulary))


def read_power(text: str, vocabulary: Vocabulary) -> tuple[Power, int | None]:
    """What an ability does, and its number of uses if it ends in `(2 uses)`."""
    plain, uses = tidy(text), None
    if found := match(rf"(.+?) \(({NUMBER}) uses?\)", plain):
        plain, uses = found[1], number(found[2])
    perk = _perk(re.sub(r"(?i)^(?:has|have|gains?|gets?) ", "", plain), vocabulary)
    return perk or _special(plain, vocabulary) or Manual(plain), uses


def read_ability(text: str, vocabulary: Vocabulary, name: str) -> Ability:
    """`Stubborn: Advantage on Fighter Challenges`. `name` serves when the text gives none."""
    found = match(r"([^:]{1,40}): ?(.+)", tidy(text))
    if found and not match(r"(?:free )?action(?: ?\(.*\))? ?", found[1]):
        name, text = found[1].strip(), found[2]
    return Ability(name, *read_power(text, vocabulary))


def _sentences(text: str) -> list[str]:
    parts = map(tidy, split_outside_quotes(_SENTENCE_END, straight(text)))
    return [plain for plain in parts if not match(_NOTHING, plain)]


def _ongoing(text: str, vocabulary: Vocabulary) -> Ongoing:
    if found := match(r"(?:(?:all|every) )?(?:(.+?) )??obstacles? (.+)", text):
        tags = tuple(map(vocabulary.tag, _alternatives(found[1] or "")))
        if shift := match(r"(?:ha(?:ve|s)|gets?) ([+-]) ?(\d+) (?:to (?:their )?)?thresholds?", found[2]):
            return Shift(number(shift[2], MAX_SHIFT) * (1 if shift[1] == "+" else -1), tags)
        if added := match(r"adds? to (?:their|its) consequences ?: ?(.+)", found[2]):
            return Aggravate(_effect(added[1], vocabulary, "one"), tags)
    subject = rf"(?i)^(?:(?:{_SUBJECTS['all']}|the party|characters) )?(?:(?:has|have|gains?|gets?|lends?) )?"
    return _perk(re.sub(subject, "", text), vocabulary) or Manual(text)


def _effect(text: str, vocabulary: Vocabulary, who: Who) -> Effect:
    if match(r"the (?:goal|game) is lost|(?:you )?lose the (?:goal|game)", text):
        return LoseGoal()
    if found := match(rf"(add|remove) ({NUMBER}) setbacks?", text):
        return Setbacks(number(found[2]) * (1 if found[1].lower() == "add" else -1))
    if found := match(rf"(?:reveal|draw) ({NUMBER}) (?:more |extra )?cards?", text):
        return Reveal(number(found[1], MAX_REVEALED))
    found = match(rf"shuffle (?:in (.+?)|(.+?) in(?:to the deck)?)(?: within ({NUMBER}) rounds?)?", text)
    if found and (card := vocabulary.reference("cards", found[1] or found[2])):
        return ShuffleIn(card, number(found[3]) if found[3] else None)
    if vocabulary.has_roles and (recast := _recast(text)):
        return recast
    predicate = text
    for subject, pattern in _SUBJECTS.items():
        if found := match(rf"(?:{pattern}) (.+)", text):
            who, predicate = (who if subject == "you" else subject), found[1]
    changes = _changes(predicate, vocabulary)
    return Clause(who, changes) if changes else Manual(text)


def _recast(text: str) -> Becomes | Leaves | None:
    found = match(r"(\{[^{}.|]+\}) (?:becomes (.+)|leaves(?: the story)?)", text)
    if found and (keys := keys_in([found[1]])) and keys != [CHARACTER]:
        figure = f"{{{keys[0]}}}"
        with suppress(NotationError):
            return Becomes(figure, read_role(found[2])) if found[2] else Leaves(figure)
    return None


def _changes(text: str, vocabulary: Vocabulary) -> tuple[Change, ...]:
    """All or nothing, so that no half of a sentence is applied."""
    changes, verb = [], ""
    for part in split_outside_quotes(_NEXT_CHANGE, text):
        if found := match(rf"({_VERB}) (.+)", part):
            verb, part = fold(found[1]), found[2]
        if (change := _change(verb, part, vocabulary)) is None:
            return ()
        changes.append(change)
    return tuple(changes)


def _change(verb: str, text: str, vocabulary: Vocabulary) -> Change | None:
    losing = verb.startswith(("lose", "heal"))
    gaining = verb.startswith(("gain", "get", "take", "suffer", "regain"))
    if found := match(_AMOUNT, text):
        resource, everything = _RESOURCES[fold(found[2])], fold(found[1] or "") == "all"
        if verb.startswith("heal") and resource != "wounds":
            return None
        if losing:
            return Lose(resource, None if everything else number(found[1]))
        return Gain(resource, number(found[1])) if gaining and not everything else None
    if gaining and (item := vocabulary.reference("equipment", text)):
        return Receive(item)
    found = match(rf"(.+?)(?: (?:for ({NUMBER}) rounds?|(?:for )?(?:this|the next|next) round))?", text)
    if found and verb and not losing:
        perk = _perk(f"counts {found[1]}" if verb.startswith("count") else found[1], vocabulary)
        return Grant(perk, number(found[2])) if perk else None
    return None


def _perk(text: str, vocabulary: Vocabulary) -> Perk | None:
    tags: tuple[str, ...] = ()
    if found := match(r"(.+?) (?:against|versus|vs\.?|with) (.+?)( cards?)?", text):
        text, tags = found[1], tuple(map(vocabulary.tag, _alternatives(found[2])))
        if not found[3] and not vocabulary.tags.issuperset(tags):
            return None  # Without the word "cards" it may be any phrase at all.
    elif found := match(rf"(.+) (?:on|for|when facing) (.+?)({_FACINGS})", text):
        words = tuple(map(vocabulary.tag, _alternatives(found[2])))
        are_tags = match(" cards?", found[3]) or vocabulary.tags.issuperset(words)
        if are_tags and {"all", "every", "any", *map(fold, vocabulary.aspects)}.isdisjoint(map(fold, words)):
            text, tags = found[1], words
    if found := match(r"counts? as (?:an? )?(decent|superior|legendary) (.+)", text):
        aspects = _aspects([found[2]], vocabulary)
        return CountsAs(aspects[0], LEVEL_NAMES.index(fold(found[1]).capitalize()), tags) if aspects else None
    found = match(rf"(?:({NUMBER}) )?(dis)?advantages?(?: (?:on|as an?|as|in|to) (.+?){_FACINGS})?", text)
    if not found:
        return None
    named = [] if fold(found[3] or "all") in ("all", "every") else _alternatives(found[3])
    aspects = _aspects(named, vocabulary)
    if len(aspects) < len(named):
        return None
    return Edge(number(found[1], MAX_DICE) * (-1 if found[2] else 1), When(aspects, tags))


def _alternatives(text: str) -> list[str]:
    return [part for part in re.split(r"(?i),? (?:or|and) |, ?| ?/ ?", text) if part.strip()]


def _aspects(names: list[str], vocabulary: Vocabulary) -> tuple[str, ...]:
    """Empty where the words are not Aspects at all. A near miss is a typo, and raises."""
    try:
        return tuple(map(vocabulary.aspect, names))
    except NotationError:
        if all(closest(name, vocabulary.aspects) and " " not in name for name in names):
            raise
        return ()


def _special(text: str, vocabulary: Vocabulary) -> Special | None:
    found = match(r"(free )?action(?: ?\((.+?)\))? ?: ?(.+)", text)
    if not found:
        return None
    cost = {"wealth": 0, "resolve": 0}
    for part in re.split(r"(?i), ?| and ", found[2]) if found[2] else ():
        price = match(rf"(?:pay |spend )?(?:({NUMBER}) )?(wealth|resolve)", part)
        if not price:
            raise NotationError(f"“{part[:40]}” is not a cost. Write it like Action (1 Wealth, 1 Resolve).")
        cost[fold(price[2])] = number(price[1])
    if cost["resolve"] > 1:
        raise NotationError("An action costs at most 1 Resolve. Put any further loss among its effects.")
    return Special(_deeds(found[3], vocabulary), cost["wealth"], cost["resolve"], bool(found[1]))


def _deeds(text: str, vocabulary: Vocabulary) -> tuple[Effect, ...]:
    if effects := read_effects(text, vocabulary, "you"):
        return effects
    raise NotationError("This action does nothing. Write it like Action (1 Wealth): Lose 2 Wounds.")
