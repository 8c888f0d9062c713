"""A story played on autopilot, and kept as its scenes with what caused each."""

from dataclasses import dataclass, field
from typing import Literal

from talekeeper.engine import events as e
from talekeeper.engine import referee
from talekeeper.engine.autopilot import Sensible
from talekeeper.engine.game import Game
from talekeeper.engine.moves import Actor, Join, SetRules, Start
from talekeeper.engine.plot.cards import Card, Choice, Deck
from talekeeper.engine.sheets import MAX_BUILD_POINTS, Sheet
from talekeeper.engine.state import Cast

MAX_MOVES = 600  # Some Goals have no last round, and some free actions feed each other for ever.

_PLAYERS = Actor(1, "Hero"), Actor(2, "Companion")


@dataclass(slots=True, eq=False)
class PlayedScene:
    card: Card
    cast: Cast
    at: int  # When it was settled, or else when it came up, as a count of events.
    cause: "PlayedScene | None" = None
    by_choice: bool = False  # It is its cause's choice that brought it.
    result: Literal["", "success", "failure", "aftermath"] = ""
    who: int | None = None
    chose: e.Chose | None = None
    earned: bool = False  # It won a Keystone.

    @property
    def taken(self) -> Choice | None:
        return next((one for one in self.card.choices if self.chose and one.name == self.chose.choice), None)


@dataclass(slots=True)
class Playthrough:
    game: Game
    scenes: list[PlayedScene] = field(default_factory=list)  # In the order that they were settled.
    acts: list[tuple[int, str]] = field(
        default_factory=list
    )  # When each after the first opened, and its text.


def play(
    deck: Deck, start: Start, party: list[Sheet | None], left_out: tuple[str, ...], seed: str
) -> Playthrough:
    """By a hero and one companion, through the same referee as a real table. It may not reach an ending."""
    host, game = _PLAYERS[0], referee.new_game(seed, deck, _PLAYERS[0])
    referee.play_in_place(game, host, start)
    referee.play_in_place(
        game, host, SetRules(legendary=True, build_points=MAX_BUILD_POINTS, left_out=left_out)
    )
    for player, sheet in zip(_PLAYERS, party, strict=True):
        referee.play_in_place(game, player, Join(sheet))
    policy, events = Sensible(game.deck), []
    for _ in range(MAX_MOVES):
        events += referee.play_in_place(game, *policy.party_move(game))
        if game.story.ending:
            break
    return _read(game, events)


def _read(game: Game, events: list[e.Event]) -> Playthrough:
    played = Playthrough(game)
    latest: dict[tuple[str, Cast], PlayedScene] = {}
    for at, event in enumerate(events):
        match event:
            case e.Revealed(name, cast) | e.KeystoneActivated(name, cast):
                scene = latest[name, cast] = PlayedScene(game.deck.card[name], cast, at)
                if isinstance(event, e.Revealed) and (cause := event.cause):
                    scene.cause, scene.by_choice = latest.get((cause.card, cause.cast)), bool(cause.choice)
                played.scenes.append(scene)
            case e.ActOpened(number, _, text) if number > 1 and text:
                played.acts.append((at, text))
            case e.Faced(roll):
                _settle(latest.get((roll.card, roll.cast)), event, at)
            case e.Used(source=name, cast=cast):
                _settle(latest.get((name, cast)), event, at)
            case e.Stood(card=name, cast=cast) | e.Chose(card=name, cast=cast):
                _settle(latest.get((name, cast)), event, at)
            case e.KeystoneEarned(card=name, cast=cast, granted=False):
                _settle(latest.get((name, cast)), event, at)
    played.scenes.sort(key=lambda one: one.at)
    return played


def _settle(scene: PlayedScene | None, event: e.Event, at: int) -> None:
    if scene is None:
        return
    match event:
        case e.Faced(roll, "success", wanted=0):
            scene.result, scene.who, scene.at = "success", roll.character, at
        case e.Faced(roll, "failure"):
            scene.result, scene.who, scene.at = "failure", roll.character, at
        case e.Used(who, "bribe" | "take" | "pay"):
            scene.result, scene.who, scene.at = "success", who, at
        case e.Stood():
            scene.result, scene.at = "aftermath", at
        case e.KeystoneEarned(_, who):
            scene.result, scene.who, scene.at, scene.earned = "success", who or scene.who, at, True
        case e.Chose():
            scene.chose = event
