"""Decks within every stated limit, each written to make one part of a move as dear as it can be."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations, cycle, islice
from typing import Any

from talekeeper.engine.sheets import STANDARD_ASPECTS
from talekeeper_cogs.play.views.lobby import MAX_MIXED

Entry = dict[str, Any]

TAGS = tuple(f"T{n}" for n in range(30))
_PAIRS = ["+".join(pair) for pair in combinations(STANDARD_ASPECTS, 3)]
_QUIET = {"name": "Wall", "kind": "obstacle", "challenge": "Rogue 5", "copies": 20}
_MANY = "Every Character gains 1 Wealth" + ", 1 Wealth" * 12
_PICKS = "; ".join(["A Character gains a Wound"] * 10)


@dataclass(frozen=True, slots=True)
class Heavy:
    data: Entry
    left_out: tuple[str, ...] = ()
    crowded: bool = False  # Its cast and its seats are filled first.
    tutorial: bool = False
    mixed: int = 1  # With so many of itself.


def _cards(count: int, kind: str, name: str = "", **fields: Any) -> list[Entry]:
    return [{"name": f"{name or kind} {n}", "kind": kind, **fields} for n in range(count)]


def _ways(number: int) -> str:
    return "/".join(f"{aspects} {9 + number % 7}" for aspects in islice(cycle(_PAIRS), number, number + 6))


def _times(sentence: str, count: int) -> str:
    return "; ".join([sentence] * count)


def gifts() -> Heavy:
    rain = _cards(1, "event", effect=_times('Every Character gains "X"', 10), copies=20)
    item = {"name": "X", "price": 0, "ability": "Advantage (20 uses)"}
    return Heavy({"cards": [*rain, _QUIET], "equipment": [item]})


def barred() -> Heavy:
    cards = _cards(1999, "obstacle", challenge="Rogue 5", copies=20, tags=[*TAGS[:10]])
    return Heavy({"cards": [*cards, _QUIET | {"copies": 1}]}, TAGS, mixed=MAX_MIXED)


def chains() -> Heavy:
    """Barred cards that shuffle each other in, all the way to a Keystone."""
    cards = _cards(1998, "event", "e", aside=True, copies=20, tags=["T0"])
    for number, card in enumerate(cards):
        names = [f"e {later}" for later in range(number + 1, min(number + 4, len(cards)))] or ["Key"]
        card["effect"] = "; ".join(f'Shuffle in "{name}" within 20 rounds' for name in names)
    key = _QUIET | {"name": "Key", "keystone": True, "aside": True}
    goal = {"name": "Quest", "kind": "random", "keystones": 40}
    return Heavy({"cards": [*cards, key, _QUIET | {"keystone": True}], "goals": [goal]}, TAGS)


def keystones() -> Heavy:
    cards = _cards(2000, "obstacle", challenge="Rogue 5", copies=20, keystone=True)
    return Heavy({"cards": cards, "goals": [{"name": "Quest", "kind": "random", "spread": True}]})


def steps() -> Heavy:
    """A Streamlined Goal whose Keystones are nearly all left out, and so granted in one move."""
    cards = _cards(1998, "obstacle", challenge="Rogue 5", keystone=True, goal="Quest", tags=["T0"])
    last = _QUIET | {"name": "Last", "challenge": "Rogue 30", "keystone": True, "goal": "Quest", "copies": 1}
    return Heavy({"cards": [*cards, last, _QUIET], "goals": [{"name": "Quest", "kind": "streamlined"}]}, TAGS)


def consequences() -> Heavy:
    added = _times("Obstacles add to their Consequences: Every Character gains a Wound", 4)
    rivals = _cards(8, "rival", challenge="Rogue 30", ongoing=added, consequences=_MANY)
    walls = _cards(16, "obstacle", challenge="Rogue 30", stays=True, consequences=_MANY)
    return Heavy({"cards": rivals + walls})


def picks() -> Heavy:
    walls = _cards(12, "obstacle", challenge="Rogue 30", stays=True, consequences=_PICKS)
    return Heavy({"cards": walls + _cards(30, "event", effect=_PICKS)})


def allies() -> Heavy:
    friends = _cards(40, "ally", ongoing=_times("Advantage", 2), action=f"Free action: {_MANY}", copies=20)
    callers = _cards(20, "event", effect=_times("Reveal 3 more cards", 12), copies=20)
    return Heavy({"cards": friends + callers + _cards(5, "obstacle", challenge="Rogue 6", copies=20)})


def odds() -> Heavy:
    """A full table of six-way Challenges, with all the gear, perks and Allies that can bear on them."""
    walls = [
        {"name": f"Wall {n}", "kind": "obstacle", "challenge": _ways(n), "stays": True} for n in range(30)
    ]
    items = [
        {"name": name, "price": 0, "ability": f"{ability} (20 uses)"}
        for name, ability in (("X", "Advantage"), ("Y", "Counts as a Superior Rogue"))
    ]
    gifts = _times('Every Character gains "X" and "Y"', 3)
    perks = _times("Every Character has Disadvantage for 20 rounds", 2)
    events = _cards(12, "event", effect=f"{gifts}; {perks}")
    friends = _cards(16, "ally", ongoing=_times("Advantage", 2), uses=20)
    return Heavy({"cards": walls + events + friends, "equipment": items}, tutorial=True)


def plans() -> Heavy:
    """Full of what is dear for autopilot to put a price on."""
    action = "Free action: Every Character has Advantage on Rogue for 2 rounds"
    walls = [
        {"name": f"Wall {n}", "kind": "obstacle", "challenge": f"{STANDARD_ASPECTS[n % 5]} {4 + n % 4}"}
        | {"stays": True, "corrupt": True, "action": action, "reward": "Gain 3 Wealth", "copies": 5}
        for n in range(20)
    ]
    return Heavy({"cards": walls + _cards(4, "event", effect="Reveal 3 more cards", copies=10)})


def schemes() -> Heavy:
    return Heavy({"cards": [*_cards(1999, "scheme", effect=_PICKS, copies=20), _QUIET]})


def crowd() -> Heavy:
    sheet = {"aspects": "R f i", "description": "word " * 200, "abilities": [f"Action: {_MANY}"] * 3}
    people = [{"name": f"Person {n}", **sheet} for n in range(100)]
    return Heavy({"cards": [_QUIET], "characters": people}, crowded=True)


def wordy() -> Heavy:
    """As many changes as a file has room for, which makes the largest stored form."""
    fields = dict.fromkeys(("reward", "penalty", "consequences"), _MANY)
    return Heavy({"cards": _cards(2000, "obstacle", challenge=_ways(0), text="word " * 60, **fields)})


def roles() -> Heavy:
    """Each card casts as many figures as it may. Nearly all wait for the last, so a draw reads them all."""
    keys = ["stranger", *(f"stranger {n}" for n in range(2, 8))]
    scene = " ".join(f"{{{key}}} {{{key}.is|are}} here." for key in keys)
    waiting = _cards(1500, "obstacle", challenge="Rogue 5", text=f"{scene} {{prize}}", copies=2)
    asking = _cards(20, "event", text=f"{scene} {{villain}}")
    effect = "; ".join(f"{{{key}}} becomes a friend" for key in keys[:2])
    choices = [
        {"name": f"Way {n}", "card": card["name"], "effect": effect, "epilogue": scene}
        for card in asking
        for n in range(3)
    ]
    figures = [
        {"name": f"Figure {n}", "role": "stranger" if n else "villain", "text": "word " * 59}
        for n in range(500)
    ]
    return Heavy({"cards": waiting + asking, "choices": choices, "figures": figures})


def together() -> Heavy:
    """The dearest odds and Consequences, in a crowd."""
    data = odds().data
    costs = {"consequences": f"{_MANY}; A Character gains a Wound"}
    cards = [card | costs if card["kind"] == "obstacle" else card for card in data["cards"]]
    return Heavy(crowd().data | data | {"cards": cards}, crowded=True)


HEAVY: dict[str, Callable[[], Heavy]] = {
    one.__name__: one
    for one in (
        gifts,
        barred,
        chains,
        keystones,
        steps,
        consequences,
        picks,
        allies,
        odds,
        plans,
        schemes,
        crowd,
        wordy,
        roles,
        together,
    )
}
