"""What is printed on the face of each card, figure and piece of equipment."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from talekeeper.engine.figures.roles import PLACES, THINGS
from talekeeper.engine.figures.templates import capitalised
from talekeeper.engine.plot.cards import Card, Choice, Deck, DeckFigure, Equipment
from talekeeper.engine.plot.effects import ability_text, effects_text, ongoing_text, power_text
from talekeeper.engine.plot.offers import BRIBE
from talekeeper.engine.plot.rules_text import challenge_text, condition_text, stay_text
from talekeeper.library.printing.lines import PrintedLine, cast, curled
from talekeeper.library.printing.overflow import fits, split, text_size

_TO_CHOICE = PrintedLine("pointer", "Then read its Choice card")
_TO_MORE = PrintedLine("pointer", "Read on")


@dataclass(slots=True)
class CardFace:
    look: str  # Its frame and emblem: a key of `looks` in frames.typ.
    label: str
    title: str
    lines: list[PrintedLine]
    tags: str = ""
    note: str = ""  # Where it belongs.
    keystone: bool = False
    size: float = field(init=False)  # Of its text, in points.

    def __post_init__(self) -> None:
        self.size = text_size(self.lines)


def card_faces(card: Card, deck: Deck) -> list[CardFace]:
    """The card, and then any cards that it runs on to, so that no text is too small to read."""
    lines = cast(_card_lines(card, deck), card.roles)
    choices = cast((line for one in card.choices for line in _choice_lines(one)), card.roles)
    marks = ["Keystone"] * card.keystone + ["Corrupt"] * card.corrupt
    label = " ".join([*marks, card.kind.capitalize()])
    note = " · ".join(filter(None, ["Aside" * card.aside, card.goal]))
    face = CardFace(
        card.kind, label, curled(card.name), [], " · ".join(card.tags), curled(note), card.keystone
    )
    if card.kind == "prompt" and _is_named_by_its_text(card) and fits(lines + choices):
        face = replace(face, title="")
    if not choices or fits(lines + choices):
        return _run_on(face, lines + choices)
    choice = CardFace("choice", "Choice", face.title, [])
    return _run_on(face, [*lines, _TO_CHOICE]) + _run_on(choice, choices)


def figure_face(figure: DeckFigure) -> CardFace:
    look = "place" if figure.role in PLACES else "thing" if figure.role in THINGS else "person"
    lines = [PrintedLine("scene", curled(figure.text))] * bool(figure.text)
    pronouns = {"he": "he/him", "she": "she/her", "they": "they/them"}.get(figure.pronouns, figure.pronouns)
    name, goal = capitalised(curled(figure.name)), curled(figure.goal or "")
    return CardFace(look, capitalised(figure.role), name, lines, pronouns * (look == "person"), goal)


def equipment_face(item: Equipment) -> CardFace:
    lines = [
        PrintedLine("scene", item.text),
        PrintedLine("rule", ability_text(item.ability, named=False)),
        PrintedLine("rule", f"{item.price} Wealth", "Price"),
    ]
    return CardFace("equipment", "Equipment", curled(item.name), cast(lines, None))


def _run_on(face: CardFace, lines: list[PrintedLine]) -> list[CardFace]:
    pages = split(lines)
    faces = [replace(face, lines=page + [_TO_MORE] * (page is not pages[-1])) for page in pages]
    return faces[:1] + [
        CardFace(
            "choice" if face.look == "choice" else "more", f"{at} of {len(faces)}", face.title, one.lines
        )
        for at, one in enumerate(faces[1:], 2)
    ]


def _is_named_by_its_text(card: Card) -> bool:
    """As a Prompt from a plain list is, whole or cut short."""
    text = " ".join(card.text.split())
    return text == card.name or (card.name.endswith("…") and text.startswith(card.name[:-1]))


def _card_lines(card: Card, deck: Deck) -> Iterator[PrintedLine]:
    yield PrintedLine("challenge", challenge_text(card.challenge))
    yield PrintedLine("scene", card.text)
    rules = (
        ("To earn it", condition_text(card.condition) if card.condition else ""),
        ("Joint", f"{card.joint} Characters must succeed in one round" * (card.joint > 1)),
        ("Bribe", f"{BRIBE} Wealth" * card.corrupt),
        ("Effect", effects_text(card.effect)),
        ("As an Ally" if card.kind == "ally" else "While in play", ongoing_text(card.ongoing)),
        ("Reward", effects_text(card.reward)),
        ("On a failure", effects_text(card.penalty)),
        ("Consequences", effects_text(card.consequences)),
        ("", power_text(card.action) if card.action else ""),
        *(_ware(deck.item[name]) for name in card.wares),
        ("", stay_text(card) or "Stays on the table" * card.stays),
    )
    yield from (PrintedLine("rule", text, label) for label, text in rules)
    for label, text in ("Success", card.success), ("Failure", card.failure), ("Aftermath", card.aftermath):
        yield PrintedLine("outcome", text, label)
    yield PrintedLine("question", card.question)


def _choice_lines(choice: Choice) -> Iterator[PrintedLine]:
    yield PrintedLine("option", choice.text, choice.name)
    yield PrintedLine("rule", effects_text(choice.effect))
    yield PrintedLine("outcome", choice.epilogue, "Epilogue")


def _ware(item: Equipment) -> tuple[str, str]:
    return f"Buy {item.name} for {item.price} Wealth", ability_text(item.ability, named=False)
