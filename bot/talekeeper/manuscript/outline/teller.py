"""The way in: a deck and a seed to an outline. Synchronous and picklable both ways, for a worker process."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from talekeeper.engine import chance
from talekeeper.engine.figures.roles import LOVED_ONE
from talekeeper.engine.formats import DECK
from talekeeper.engine.moves import Start, Typed
from talekeeper.engine.names import find, fold
from talekeeper.engine.plot.cards import Deck
from talekeeper.engine.plot.own_goal import OwnGoal
from talekeeper.engine.refusal import Refusal
from talekeeper.engine.sheets import Sheet
from talekeeper.manuscript.outline.outline import Outline
from talekeeper.manuscript.outline.playthrough import play
from talekeeper.manuscript.outline.plotlines import plotlines
from talekeeper.manuscript.outline.wording import Draft

T = TypeVar("T")

SEEDS = 1_000_000  # To pick from when none is given: few enough to type.
# Games played for one outline, of which the best is told. It plays on until that one is sound.
MIN_TAKES, MAX_TAKES = 6, 16
# A plotline that must be cut loses so much merit, and a point more for so many words.
_ANY_CUT, _WORDS_TO_A_POINT = 2, 4


def tell_outline(
    deck: Deck,
    seed: int,
    goal: str | OwnGoal | None = None,
    hero: Sheet | None = None,
    left_out: tuple[str, ...] = (),
) -> Outline:
    """`deck` is mixed for play. The same arguments give the same outline."""
    start = start_of(goal if isinstance(goal, OwnGoal) else goal_for(deck, seed, goal))
    party = _party(deck, seed, hero)
    start = replace(start, figures=_loved_one(deck, seed, start.goal, party))
    drafts: list[tuple[float, Draft]] = []
    best = None
    for take in range(MAX_TAKES):
        played = play(deck, start, party, left_out, f"plot/{seed}/{take}")
        for plotline in plotlines(played, seed) if played.game.story.ending else ():
            draft = Draft(plotline)
            # An outline that names a loved one shows what is at stake.
            has_stake = any(one.role == LOVED_ONE for one in draft.outline().figures)
            cuts = (excess := draft.excess) and _ANY_CUT + excess / _WORDS_TO_A_POINT
            drafts.append((plotline.merit + has_stake - cuts, draft))
        best = max(drafts, key=lambda one: one[0])[1] if drafts else None
        if best and (not deck.choices or (take + 1 >= MIN_TAKES and best.is_sound)):
            break
    if best is None:
        raise Refusal("no_ending", f"Autopilot could not bring {start.goal} to an ending. Try another Goal.")
    return best.fitted()


def tell_stored(
    body: str, seed: int, goal: str | OwnGoal, hero: Sheet | None, left_out: tuple[str, ...]
) -> Outline:
    """`body` is the stored form of a deck that is mixed for play."""
    return tell_outline(DECK.validate_json(body), seed, goal, hero, left_out)


def start_of(goal: str | OwnGoal) -> Start:
    return Start("", goal.goal.name, own=goal) if isinstance(goal, OwnGoal) else Start("", goal)


def goal_for(deck: Deck, seed: int, typed: str | None) -> str:
    """The one that was typed, or else one of the deck's full-length Goals."""
    if not deck.goals:
        raise Refusal(
            "no_goal",
            f"{deck.name} has no Goal, so it has no plot. Give a Goal of your own, or another deck.",
        )
    if typed:
        return find(typed, deck.goal, f"Goal in {deck.name}").name
    goals = [one for one in deck.goals if not one.short] or deck.goals
    return goals[chance.pick(str(seed), "plot/goal", len(goals))].name


def deck_for(decks: Mapping[T, Deck], seed: int, goal: str | None) -> T:
    """When no deck is named: the first that has the Goal, or else any, with every Goal as likely."""
    owners = [(one, key) for key, deck in decks.items() for one in deck.goals]
    if goal:
        return find(goal, {one.name: key for one, key in reversed(owners)}, "Goal")
    keys = [key for one, key in owners if not one.short] or list(decks)
    return keys[chance.pick(str(seed), "plot/deck", len(keys))]


def _party(deck: Deck, seed: int, hero: Sheet | None) -> list[Sheet | None]:
    """Seeds in a row go through every pair of ready-made Characters. None is left to the engine."""
    sheets = deck.characters
    lap, at = divmod(seed, len(sheets) or 1)
    hero = hero or (sheets[at] if sheets else None)
    others = [one for one in sheets if hero and fold(one.name) != fold(hero.name)]
    return [hero, others[(lap + at) % len(others)] if others else None]


def _loved_one(deck: Deck, seed: int, goal: str | None, party: list[Sheet | None]) -> tuple[Typed, ...]:
    """Each time that a pair comes round again they have another, so that nearby seeds never share a cast."""
    taken = {fold(one.name) for one in party if one}
    offered = [one for one in deck.figures_of(LOVED_ONE, goal) if fold(one.name) not in taken]
    if not offered or any(one.goal for one in offered):
        return ()
    pairs = len(deck.characters) * (len(deck.characters) - 1)
    one = offered[sum(divmod(seed, pairs or 1)) % len(offered)]
    return (Typed(one.name, one.role, one.pronouns, one.text),)
