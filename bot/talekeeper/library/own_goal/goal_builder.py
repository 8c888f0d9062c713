"""Puts a Goal together from a player's words, the dramatic beats, and what a deck can offer."""

import tomllib
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from functools import cache
from importlib.resources import files
from typing import Any, TypeVar

from talekeeper.engine import chance
from talekeeper.engine.figures import roles
from talekeeper.engine.names import fold
from talekeeper.engine.plot.cards import Approach, Card, Deck, DeckFigure, Goal
from talekeeper.engine.plot.effects import Setbacks
from talekeeper.engine.plot.own_goal import GoalWords, Length, OwnGoal, pinned, spread
from talekeeper.library.builder import build_deck
from talekeeper.library.builtin import GENERIC_DECK, builtin_decks
from talekeeper.library.mixer import renamed
from talekeeper.library.own_goal.difficulty import Difficulty, difficulty_of, has_obstacles

T = TypeVar("T")

_BEATS: dict[Length, tuple[str, ...]] = {
    "short": ("Opening", "Turn", "Finale"),
    "medium": ("Opening", "Pursuit", "Turn", "Crisis", "Finale"),
    "long": ("Opening", "Pursuit", "Pursuit", "Turn", "Pursuit", "Crisis", "Finale"),
}
_INTERLUDE = "Interlude"
CLIMAX: dict[Length, int] = {"short": 6, "medium": 9, "long": 14}  # The last Keystone's round.
_SPARE_FIGURES = {roles.VILLAIN: 2, roles.STRANGER: 6, roles.LOVED_ONE: 1, roles.HOME: 1, roles.LAIR: 1}


def compose(words: GoalWords, deck: Deck, seed: str) -> OwnGoal:
    """The seed picks its scenes."""
    deck, seed = pinned(deck), f"{seed}/own goal"
    name = _unused(words.name, set(map(fold, deck.goal)))
    taken = set(map(fold, deck.card))
    scenes = list(_scenes(words, seed, taken))
    cards, difficulty = [], difficulty_of(deck)
    suited = not words.milestones and has_obstacles(deck)  # Nobody knows which Aspects suit a milestone.
    milestones = iter(words.milestones)
    for scene in scenes:
        is_keystone = _INTERLUDE not in scene.tags
        title = _unused(next(milestones, scene.name) if is_keystone else scene.name, taken)
        taken.add(fold(title))
        card = replace(renamed(scene, {scene.name: title}, {}, {}), goal=name, tags=())
        if is_keystone:
            card = _as_keystone(card, deck, difficulty, suited=suited, last=scene is scenes[-1])
        cards.append(card)
    climax, keystones = max(CLIMAX[words.length], len(cards) + 2), sum(card.keystone for card in cards)
    goal = Goal(
        name,
        "random",
        **_shuffled(_read("frames.toml")["frames"], seed, "frame")[0],
        rounds=difficulty.round_limits(climax, keystones),
        setbacks=difficulty.setback_limits(words.length, keystones),
        spread=True,
        stay=True,
        roles=(roles.VILLAIN, roles.LOVED_ONE, roles.HOME, roles.LAIR),
    )
    return OwnGoal(words, goal, tuple(cards), tuple(_spare_figures(deck, seed)), climax)


@cache
def beats() -> Deck:
    return build_deck(_read("beats.toml"), [builtin_decks()[GENERIC_DECK]]).deck


def _scenes(words: GoalWords, seed: str, taken: Container[str]) -> Iterator[Card]:
    """Milestones take the places of the beats, and interludes any that are left."""
    stages = _BEATS[words.length]
    if count := len(words.milestones):
        named = [*["First", *["Middle"] * count][: count - 1], "Last"]
        places = dict(zip(spread(count, max(count, len(stages))), named, strict=True))
        stages = tuple(places.get(at, _INTERLUDE) for at in range(1, max(places) + 1))
    unused = sorted(_shuffled(beats().cards, seed, "beats"), key=lambda one: fold(one.name) in taken)
    for stage in stages:
        scene = next(one for one in unused if stage in one.tags)
        unused.remove(scene)
        yield scene


def _as_keystone(scene: Card, deck: Deck, difficulty: Difficulty, *, suited: bool, last: bool) -> Card:
    """Any Aspect will do, so that no lone Character is locked out. A `suited` one needs 1 less."""
    best = [
        one.aspects[0] for one in scene.challenge if suited and not last and one.aspects[0] in deck.aspects
    ]
    threshold = difficulty.thresholds[last]
    challenge = [Approach((one,), threshold - 1) for one in best]
    challenge += [Approach((one,), threshold) for one in deck.aspects if one not in best]
    return replace(
        scene,
        keystone=True,
        challenge=tuple(challenge),
        penalty=(Setbacks(1),),
        joint=difficulty.hands if last else 1,
    )


def _spare_figures(deck: Deck, seed: str) -> Iterator[DeckFigure]:
    for role, count in _SPARE_FIGURES.items():
        if not deck.figures_of(role, None):
            yield from _shuffled(builtin_decks()[GENERIC_DECK].figures_of(role, None), seed, role)[:count]


def _unused(name: str, taken: Container[str]) -> str:
    """A story knows its cards and its Goal by name."""
    numbered = (f"{name} ({number})" if number > 1 else name for number in range(1, 10_000))
    return next(one for one in numbered if fold(one) not in taken)


def _shuffled(things: Sequence[T], seed: str, occasion: str) -> list[T]:
    return [things[at] for at in chance.shuffled(seed, occasion, list(range(len(things))))]


@cache
def _read(name: str) -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath(name).read_text(encoding="utf-8"))
