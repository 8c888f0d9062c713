"""Finds the few scenes of a played story that would make its best outline."""

from collections.abc import Iterator
from dataclasses import dataclass

from talekeeper.engine import chance
from talekeeper.engine.figures.roles import FOE, FRIEND, LOVED_ONE, VILLAIN
from talekeeper.engine.figures.templates import keys_in
from talekeeper.engine.plot import goals
from talekeeper.manuscript.outline.causes import Bearing, bearing, is_false_trail, is_for_money
from talekeeper.manuscript.outline.playthrough import PlayedScene, Playthrough

MIN_BEATS, MAX_BEATS = 3, 5
_LUCK = 4  # The most that the seed takes from merit, so that a Goal does not always turn on the same choice.
_SAID_OUTRIGHT = ("event", "ally")  # Kinds of card whose text needs no outcome.
_SETTLED = {"success": 0, "aftermath": 0, "failure": -4, "": -8}  # Merit, by how a sequel was left.
_SOUND = 30  # The merit of a choice that is the Goal's own and explains the ending, with fair luck.
_GLOOM, _ONE_SAD_SEED_IN = 7, 4  # The merit that a defeat loses, except with the seeds that welcome one.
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
    reason: PlayedScene | None  # The choice's sequel, if it helped to a victory or harmed before a defeat.

    @property
    def is_sound(self) -> bool:
        return self.merit >= _SOUND

    @property
    def bearing(self) -> Bearing:
        return bearing(self.reason) if self.reason else ""


def plotlines(played: Playthrough, seed: int) -> Iterator[Plotline]:
    """One for each choice with each of its sequels and each way of closing, and one with no choice."""
    closes = _closes(played)
    gloom = _GLOOM * (not _is_won(played) and chance.pick(str(seed), "plot/gloom", _ONE_SAD_SEED_IN) > 0)
    for turn in played.scenes:
        if turn.chose:
            sequels = [one for one in played.scenes if one.cause is turn and one.by_choice and one.card.text]
            for thread in [_with_causes(one) for one in sequels] or [_with_causes(turn)]:
                luck = _LUCK * chance.pick(str(seed), f"plot/{turn.card.name}/{turn.chose.choice}", 100) / 100
                for rank, close in enumerate(closes):
                    merit = _merit(played, turn, thread, close) - rank - luck - gloom
                    yield _plotline(played, thread, close, turn, merit)
    yield _plotline(played, [], next(iter(closes), None), None, _NO_CHOICE)


def _plotline(
    played: Playthrough, thread: list[PlayedScene], close: Step | None, turn: PlayedScene | None, merit: float
) -> Plotline:
    steps = list(dict.fromkeys([*thread[2 - MAX_BEATS :], *filter(None, [close])]))
    keystones = [one for one in played.scenes if one.earned]
    # An Act that leads into the ending sums up those before it.
    acts = [] if isinstance(close, ActBeat) else [ActBeat(*one) for one in played.acts]
    in_order: list[Step] = [*keystones[:1], *acts, *keystones[1:]]
    others = [one for one in in_order if one not in steps]
    if len(steps) + len(others) < MIN_BEATS:  # A plain deck, or a rout.
        settled = {one.card.name: one for one in played.scenes if one.result and not one.earned}
        others += [one for one in settled.values() if one not in steps]
    close = None if close in thread else close
    wanted = max(0, MIN_BEATS - len(steps))
    reason = thread[-1] if turn and _explains(played, turn, thread[-1]) else None
    return Plotline(played, (*steps, *others[:wanted]), tuple(others[wanted:]), turn, close, merit, reason)


def _with_causes(scene: PlayedScene) -> list[PlayedScene]:
    thread = [scene]
    while thread[0].cause and thread[0].cause not in thread:
        thread.insert(0, thread[0].cause)
    return thread


def _closes(played: Playthrough) -> list[Step]:
    """What could lead into the ending, the best first."""
    game = played.game
    acts = [ActBeat(*one) for one in played.acts[-1:]]
    if _reached_last_act(played) and not game.story.own_goal:  # It says how the party got this far.
        return [*acts]
    if _is_won(played):
        return [*[one for one in played.scenes if one.earned][-1:], *acts]
    lost = [one for one in played.scenes if one.result in ("failure", "aftermath") and _stands_alone(one)]
    telling = [one for one in lost if goals.is_keystone(game, one.card) or one.card.goal]
    return [*(telling or lost)[-1:], *acts]


def _merit(played: Playthrough, turn: PlayedScene, thread: list[PlayedScene], close: Step) -> float:
    game, last = played.game, thread[-1]
    sequel = last is not turn
    is_personal = {VILLAIN, LOVED_ONE} <= set(keys_in(one.card.text for one in thread))
    won = _is_won(played)
    return (
        12 * sequel
        + (0 if last.card.kind in _SAID_OUTRIGHT else _SETTLED[last.result]) * sequel
        + 7 * _explains(played, turn, last)
        - 4 * (not won and not _explains(played, turn, last))  # A defeat would come out of nowhere.
        - 4 * (won and bearing(last) == "harm")  # So would a victory.
        - 3 * bool(turn.taken and is_for_money(turn.taken))
        - 4 * any(is_false_trail(game, one) for one in thread)
        + (10 if turn.card.goal or turn.earned else 2 * is_personal)
        + 4 * bool(turn.taken and turn.taken.epilogue)  # The choice reaches the ending.
        + (VILLAIN in keys_in([last.card.text])) / 2
        + (turn.chose is not None and turn.chose.character == game.story.cast[0].id)
        - 3 * (not _stands_alone(thread[0]))
        - 4 * (close.at <= last.at)
        - 6 * (not won and not _reached_last_act(played))  # The middle of the story would be missing.
        - 2 * (not won and 2 * len(game.plot.keystones) < game.plot.needed)  # A rout.
    )


def _explains(played: Playthrough, turn: PlayedScene, last: PlayedScene) -> bool:
    return last is not turn and bearing(last) == ("help" if _is_won(played) else "harm")


def _reached_last_act(played: Playthrough) -> bool:
    acts = played.game.deck.acts_of(played.game.plot.goal or "")
    return bool(played.acts and acts) and played.acts[-1][1] == acts[-1].text


def _stands_alone(scene: PlayedScene) -> bool:
    """A follow-up, or a card about an old friend or foe, takes an earlier scene for granted."""
    return scene.cause is None and {FRIEND, FOE}.isdisjoint(keys_in([scene.card.text]))


def _is_won(played: Playthrough) -> bool:
    ending = played.game.story.ending
    return ending is not None and ending.outcome == "victory"
