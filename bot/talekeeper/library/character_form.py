"""A player's own Character, from the words of the form and back."""

import re
from collections import Counter
from dataclasses import dataclass, replace

from talekeeper.engine.figures.templates import read_pronouns
from talekeeper.engine.names import exactly, fold, listed
from talekeeper.engine.plot.cards import Deck
from talekeeper.engine.plot.effects import (
    Ability,
    Clause,
    CountsAs,
    Edge,
    Gain,
    Grant,
    Lose,
    Manual,
    Special,
    ability_text,
)
from talekeeper.engine.plot.rules_text import aspects_text, promises_legend
from talekeeper.engine.refusal import Refusal
from talekeeper.engine.sheets import Sheet
from talekeeper.library.notation import NotationError, Vocabulary, read_ability, read_build, read_tags

MAX_TAGS = 5
MAX_TAG = 30
MAX_LABEL = 20
EXAMPLE_ABILITY = "Advantage on Fighter Challenges against Beast cards"

_LABEL = re.compile(r"(.+?)(?: for | as | is | instead of |\s*(?:[:=(→]|->)\s*)(.+?)\)?\.?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class SheetForm:
    name: str = ""
    aspects: str = ""
    tags: str = ""
    ability: str = ""
    description: str = ""
    portrait: str | None = None
    pronouns: str = ""
    labels: str = ""

    @classmethod
    def of(cls, sheet: Sheet) -> "SheetForm":
        return cls(
            sheet.name,
            aspects_text(replace(sheet, labels={})),
            ", ".join(sheet.tags),
            ability_text(sheet.abilities[0]) if sheet.abilities else "",
            sheet.description,
            sheet.portrait,
            sheet.pronouns,
            ", ".join(f"{label} for {aspect}" for aspect, label in sheet.labels.items()),
        )


def read_sheet(form: SheetForm, vocabulary: Vocabulary, budget: int) -> Sheet:
    """Refuses with everything that is wrong at once, a line each."""
    problems = []
    name, tags = " ".join(form.name.split()), read_tags(form.tags)
    if not any(letter.isalnum() or ord(letter) > 0x2600 for letter in fold(name)):
        problems.append("Name: give one with at least a letter in it.")
    aspects: dict[str, int] = {}
    abilities: tuple[Ability, ...] = ()
    labels: dict[str, str] = {}
    try:
        pronouns = read_pronouns(form.pronouns)
    except Refusal as refusal:
        problems.append(f"Pronouns: {refusal.message}")
    try:
        if budget and not form.aspects.strip():
            raise NotationError("Pick what they are Superior or Decent at, or type it.")
        aspects = read_build(form.aspects, vocabulary)
        if (points := sum(aspects.values())) > budget:
            raise NotationError(
                f"That is {points} points, and you have {budget}. Decent costs 1, Superior 2, Legendary 3."
            )
    except NotationError as error:
        problems.append(f"Aspects: {error}")
    try:
        if form.ability.strip():
            abilities = (_own_ability(form.ability, vocabulary, tags),)
            tags = read_tags([*tags, abilities[0].name])
    except NotationError as error:
        problems.append(f"Ability: {error}")
    if len(tags) > MAX_TAGS or any(len(tag) > MAX_TAG for tag in tags):
        problems.append(f"Tags: give up to {MAX_TAGS} short ones, with commas between them.")
    try:
        labels = _read_labels(form.labels, vocabulary)
    except NotationError as error:
        problems.append(f"Labels: {error}")
    if problems:
        raise Refusal("bad_sheet", "\n".join(problems))
    return Sheet(name, aspects, tags, abilities, form.description.strip(), form.portrait, pronouns, labels)


def ready_abilities(deck: Deck) -> dict[str, str]:
    """Abilities to pick from, in notation, each with what it does. The deck's commonest Tags come first."""
    extra_die = "Roll one more die and keep the best"
    tags = Counter(tag for card in deck.cards if card.challenge for tag in card.tags)
    return {
        **{f"Advantage on {one} Challenges": f"{extra_die}, whenever you use it." for one in deck.aspects},
        "Action: A Character loses a Wound": "Use your action to heal anyone, with no Resolve spent.",
        "Action: A Character has an Advantage for 2 rounds": "Use your action to give anyone one more die.",
        **{
            f"Advantage against {tag} cards": f"{extra_die}, with any Aspect."
            for tag, _ in tags.most_common()
        },
    }


def advice(sheet: Sheet, vocabulary: Vocabulary, budget: int) -> list[str]:
    """What is allowed, but may not be what the player meant."""
    notes = []
    if foreign := [one for one in sheet.aspects if one not in vocabulary.aspects]:
        notes.append(f"This deck does not use {listed(foreign, 'or')}. /character edit changes the build.")
    if sheet.points < budget:
        notes.append(f"The build uses {sheet.points} of {budget} points. Decent costs 1, Superior 2.")
    if sheet.is_legendary or any(promises_legend(ability_text(one)) for one in sheet.abilities):
        notes.append("A Legendary Aspect plays only in stories whose host allows it with /story rules.")
    for power in (ability.power for ability in sheet.abilities):
        if isinstance(power, Manual):
            notes.append(
                "The ability is kept as story, and changes no dice. For one that the bot applies, write it "
                f"like: {EXAMPLE_ABILITY}."
            )
        tags = (
            power.when.tags if isinstance(power, Edge) else power.tags if isinstance(power, CountsAs) else ()
        )
        if tags and vocabulary.tags.isdisjoint(tags):
            known = listed(sorted(vocabulary.tags)[:20], "or")
            notes.append(f"No card in this deck is Tagged {listed(tags, 'or')}. Its cards are {known}.")
    return notes


def _read_labels(text: str, vocabulary: Vocabulary) -> dict[str, str]:
    """`Medic for Mystic` or `Mystic: Medic`. Whichever of the two is an Aspect gets the label."""
    labels: dict[str, str] = {}
    aspects = {one: one for one in vocabulary.aspects}
    for part in filter(None, (" ".join(one.split()) for one in re.split(r"[,;\n]", text))):
        if (found := _LABEL.fullmatch(part)) is None:
            raise NotationError(f"“{part}” needs both names, like: Medic for {vocabulary.aspects[-1]}.")
        label, typed = found.groups()[::-1] if exactly(found[1], aspects) else found.groups()
        aspect = vocabulary.aspect(typed)
        if aspect in labels:
            raise NotationError(f"{aspect} is named twice. Give each Aspect one label.")
        if fold(label) in map(fold, [*aspects, *labels.values()]):
            raise NotationError(f"{label} is the name of an Aspect already. Give another label.")
        if len(label) > MAX_LABEL or re.search(r"[+·:=()]| for ", label):
            raise NotationError(f"A label is up to {MAX_LABEL} plain characters. Put commas between labels.")
        labels[aspect] = label[:1].upper() + label[1:]
    return labels


def _own_ability(text: str, vocabulary: Vocabulary, tags: tuple[str, ...]) -> Ability:
    typed = read_ability(text, vocabulary, tags[0] if tags else "")
    if not (tied_to := read_tags([typed.name])):
        raise NotationError("An ability is tied to a Tag. Add a people or a trade under Tags.")
    power = typed.power
    if isinstance(power, Edge) and (power.dice > 1 or not (power.when.aspects or power.when.tags)):
        raise NotationError(f"Give one Advantage, and say when it applies, like: {EXAMPLE_ABILITY}.")
    if isinstance(power, CountsAs) and not power.tags:
        raise NotationError("Say when it applies, like: Counts as a Decent Rogue against Lock cards.")
    if isinstance(power, Special) and not _is_modest(power):
        raise NotationError(
            "A special action of your own takes the action and makes one small change to one Character, "
            "like: Action: A Character loses a Wound."
        )
    return Ability(tied_to[0], power, typed.uses)


def _is_modest(special: Special) -> bool:
    match special:
        case Special(effects=(Manual(),)):
            return True
        case Special(effects=(Clause("you" | "one", (change,)),), free=False):
            if isinstance(change, Grant):
                return change.rounds <= 2 and not (isinstance(change.perk, Edge) and change.perk.dice > 1)
            return isinstance(change, Gain | Lose) and change.amount == 1
    return False
