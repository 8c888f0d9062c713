"""Finds the few scenes of a played story that would make its best outline."""

from collections.abc import Iterator
from dataclasses import dataclass

from talekeeper.engine import chance
from talekeeper.engine.figures.roles import FOE, FRIEND, LOVED_ONE, VILLAIN
from talekeeper.engine.figures.templates import keys_in
from talekeeper.engine.plot import goals
from talekeeper.manuscript.outline.playthrough import PlayedScene, Playthrough

MIN_BEATS, MAX_BEATS = 3, 5
_LUCK = 4  # The most that the seed takes from merit, so that a Goal does not always turn on the same choice.
_NO_CHOICE = -100  # The merit of a plotline that turns on none.


@dataclass(frozen=True, slots=True)
class ActBeat:
    at: int
    text: str


Step = PlayedScene | ActBeat


@dataclass(frozen=True, slots=True)
class Plotline:
    played: Playthrough
    steps: tuple[Step, ...]  # It cannot do without these.
    extras: tuple[Step, ...]  # The best first, for as long as there is room.
    turn: PlayedScene | None
    close: Step | None  # The step that is there only to lead into the ending.
    merit: float


def plotlines(played: Playthrough, seed: int) -> Iterator[Plotline]:
    """One for each choice with each of its sequels and each way of closing, and one with no choice."""
    closes = _closes(played)
    for turn in played.scenes:
        if turn.chose:
            sequels = [one for one in played.scenes if one.cause is turn and one.by_choice and one.card.text]
            for thread in [_with_causes(one) for one in sequels] or [_with_causes(turn)]:
                luck = _LUCK * chance.pick(str(seed), f"plot/{turn.card.name}/{turn.chose.choice}", 100) / 100
                for rank, close in enumerate(closes):
                    merit = _merit(played, turn, thread, close) - rank - luck
                    yield _plotline(played, thread, close, turn, merit)
    yield _plotline(played, [], next(iter(closes), None), None, _NO_CHOICE)


def _plotline(
    played: Playthrough, thread: list[PlayedScene], close: Step | None, turn: PlayedScene | None, merit: float
) -> Plotline:
    steps = list(dict.fromkeys([*thread[1 - MAX_BEATS :], *filter(None, [close])]))
    keystones = [one for one in played.scenes if one.earned]
    acts = [ActBeat(*one) for one in played.acts]
    in_order: list[Step] = [*keystones[:1], *acts, *keystones[1:]]
    others = [one for one in in_order if one not in steps]
    if len(steps) + len(others) < MIN_BEATS:  # A plain deck, or a rout.
        settled = {one.card.name: one for one in played.scenes if one.result and not one.earned}
        others += [one for one in settled.values() if one not in steps]
    close = None if close in thread else close
    wanted = max(0, MIN_BEATS - len(steps))
    return Plotline(played, (*steps, *others[:wanted]), tuple(others[wanted:]), turn, close, merit)


def _with_causes(scene: PlayedScene) -> list[PlayedScene]:
    thread = [scene]
    while thread[0].cause and thread[0].cause not in thread:
        thread.insert(0, thread[0].cause)
    return thread


def _closes(played: Playthrough) -> list[Step]:
    """What could lead into the ending, the best first."""
    game = played.game
    acts = [ActBeat(*one) for one in played.acts[-1:]]
    if _is_won(played):
        last = [one for one in played.scenes if one.earned][-1:]
        # Where Keystones come in any order, the last is no more of a climax than the first.
        return [*last, *acts] if game.goal and game.goal.kind == "streamlined" else [*(acts or last)]
    lost = [one for one in played.scenes if one.result in ("failure", "aftermath") and _stands_alone(one)]
    telling = [one for one in lost if goals.is_keystone(game, one.card) or one.card.goal]
    return [*(telling or lost)[-1:], *acts]


def _merit(played: Playthrough, turn: PlayedScene, thread: list[PlayedScene], close: Step) -> float:
    game, sequel = played.game, thread[-1] is not turn
    first = next((one for one in played.scenes if one.earned), None)
    in_order = game.goal is not None and game.goal.kind == "streamlined"
    is_personal = {VILLAIN, LOVED_ONE} <= set(keys_in(one.card.text for one in thread))
    return (
        10 * sequel
        + (4 if turn.card.goal or turn.earned else 2 * is_personal)
        - (in_order and turn.earned and turn is not first) / 2  # It takes the earlier steps for granted.
        + (VILLAIN in keys_in([thread[-1].card.text])) / 2
        + (turn.chose is not None and turn.chose.character == game.story.cast[0].id)
        - 3 * (not _stands_alone(thread[0]))
        - 4 * (close.at <= thread[-1].at)
        - 2 * (not _is_won(played) and 2 * len(game.plot.keystones) < game.plot.needed)  # A rout.
    )


def _stands_alone(scene: PlayedScene) -> bool:
    """A follow-up, or a card about an old friend or foe, takes an earlier scene for granted."""
    return scene.cause is None and {FRIEND, FOE}.isdisjoint(keys_in([scene.card.text]))


def _is_won(played: Playthrough) -> bool:
    ending = played.game.story.ending
    return ending is not None and ending.outcome == "victory"
