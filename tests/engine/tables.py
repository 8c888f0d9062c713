"""Little decks, and a table to play them at."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import pytest

from talekeeper.engine import chance, referee
from talekeeper.engine.diceless.circumstances import read_circumstances
from talekeeper.engine.diceless.sums import Circumstances, against
from talekeeper.engine.events import Event
from talekeeper.engine.figures import own_figures
from talekeeper.engine.figures.own_figures import Typed
from talekeeper.engine.game import Game
from talekeeper.engine.moves import (
    Act,
    Actor,
    Adjust,
    Choose,
    Draw,
    Drop,
    Face,
    Join,
    Move,
    SetRules,
    Start,
    Use,
)
from talekeeper.engine.plot.cards import Deck
from talekeeper.engine.plot.offers import offers
from talekeeper.engine.plot.options import yet_to_act
from talekeeper.engine.refusal import Refusal
from talekeeper.engine.state import Character, Figure, Plot, Slot
from talekeeper.library.builder import build_deck

E = TypeVar("E")
Entry = dict[str, Any]

ANA, BEN, CY, DEE = PLAYERS = tuple(Actor(n, name) for n, name in enumerate(("Ana", "Ben", "Cy", "Dee"), 1))
CHARACTERS = [
    {"name": "Alessa", "aspects": "c i R"},
    {
        "name": "Sharaka",
        "aspects": "c F r",
        "abilities": [
            "Scent: Counts as a Decent Investigator against Trail cards",
            "Battlemage: Advantage on Fighter Challenges against Beast cards",
        ],
    },
    {"name": "Donagut", "aspects": "f I r", "abilities": "Streetwise: Advantage against Shady cards"},
    {"name": "Dorn", "aspects": "C F", "abilities": "Disadvantage on Charmer Challenges against Human cards"},
]


def obstacle(name: str, challenge: str = "", **more: Any) -> Entry:
    return {"name": name, "kind": "obstacle", "challenge": challenge, **more}


def opportunity(name: str, challenge: str = "", **more: Any) -> Entry:
    return {"name": name, "kind": "opportunity", "challenge": challenge, **more}


def event(name: str, effect: str, **more: Any) -> Entry:
    return {"name": name, "kind": "event", "effect": effect, **more}


def ally(name: str, ongoing: str = "", **more: Any) -> Entry:
    return {"name": name, "kind": "ally", "ongoing": ongoing, **more}


def rival(name: str, challenge: str, ongoing: str, **more: Any) -> Entry:
    return {"name": name, "kind": "rival", "challenge": challenge, "ongoing": ongoing, **more}


def scheme(name: str, **more: Any) -> Entry:
    return {"name": name, "kind": "scheme", **more}


def figure(name: str, role: str, pronouns: str = "they", **more: Any) -> Entry:
    return {"name": name, "role": role, "pronouns": pronouns, **more}


def choice(name: str, card: str, effect: str, **more: Any) -> Entry:
    return {"name": name, "card": card, "effect": effect, **more}


def quiet(copies: int) -> Entry:
    return {"name": "Quiet", "kind": "prompt", "copies": copies}


def quest(kind: str = "random", **more: Any) -> Entry:
    return {"name": "Quest", "kind": kind, **more}


GUARDS = obstacle("Guards", "Charmer 4/Fighter 4/Rogue 4", consequences="A Character loses Resolve")
SAFE = opportunity("Safe", "Rogue 6", keystone=True, reward="Gain Wealth")
RIDDER = obstacle(
    "Ridder",
    "Fighter 8/Rogue 8",
    corrupt=True,
    consequences="A Character loses all Wealth and all Resolve, and gains a Wound",
)


def deck(*cards: Entry, goal: Entry | None = None, manual: bool = False, **more: Any) -> Deck:
    """With the four Characters of the plot game's author, unless others are given."""
    data = {"name": "Test", "cards": list(cards), "goals": [goal] if goal else [], "characters": CHARACTERS}
    built = build_deck(data | more)
    assert manual or not built.warnings, built.warnings
    return built.deck


def weigh(advantages: str = "", disadvantages: str = "") -> Circumstances:
    return read_circumstances(advantages) + against(read_circumstances(disadvantages))


def of(kind: type[E], events: Iterable[Event]) -> list[E]:
    return [one for one in events if isinstance(one, kind)]


class Table:
    """A session that Ana hosts. As at the real table, a refused move leaves no trace."""

    def __init__(self, cards: Deck | None = None, seed: str = "0") -> None:
        self.game: Game = referee.new_game(seed, cards or deck(quiet(4)), ANA)
        self.now = 0.0
        self.log: list[tuple[Actor, Move, float]] = []
        self.events: list[Event] = []

    def __getitem__(self, name: str) -> Character:
        return next(one for one in reversed(self.game.story.cast) if one.name == name)

    @property
    def plot(self) -> Plot:
        return self.game.plot

    @property
    def cards(self) -> list[str]:
        return [slot.card for slot in self.plot.table]

    @property
    def outcome(self) -> str | None:
        ending = self.game.story.ending
        return ending.outcome if ending else None

    def slot(self, card: str) -> Slot:
        return next(slot for slot in self.plot.table if slot.card == card)

    def player_of(self, name: str) -> Actor:
        player = self.game.story.players[self[name].seat]
        return Actor(player.user, player.name)

    def inspired(self, actor: Actor) -> bool:
        return next(one.inspiration for one in self.game.story.players if one.user == actor.user)

    def play(self, actor: Actor, move: Move) -> list[Event]:
        game = Game(self.game.story, self.game.deck)  # A test may keep the game of before.
        events = referee.play(game, actor, move, self.now)
        self.game = game
        self.log.append((actor, move, self.now))
        self.events += events
        return events

    def refusal(self, actor: Actor, move: Move) -> str:
        with pytest.raises(Refusal) as refused:
            self.play(actor, move)
        return refused.value.code

    def join(self, actor: Actor, name: str) -> list[Event]:
        return self.play(actor, Join(next(one for one in self.game.deck.characters if one.name == name)))

    def adjust(self, name: str, **values: Any) -> None:
        self.play(ANA, Adjust(self[name].id, **values))

    def facing(self, name: str, card: str, approach: int | None = None) -> Face:
        return Face(self[name].id, self.slot(card).id, approach)

    def face(self, name: str, card: str, approach: int | None = None) -> list[Event]:
        return self.play(self.player_of(name), self.facing(name, card, approach))

    def act(self, name: str, action: Any, *, confirmed: bool = False) -> list[Event]:
        return self.play(self.player_of(name), Act(self[name].id, action, confirmed=confirmed))

    def using(self, name: str, source: str, **more: Any) -> Use:
        key = next(one.key for one in offers(self.game, self[name]) if source in (one.source, one.item))
        return Use(self[name].id, key, **more)

    def use(self, name: str, source: str, **more: Any) -> list[Event]:
        return self.play(self.player_of(name), self.using(name, source, **more))

    def choose(self, name: str, *, confirmed: bool = False) -> list[Event]:
        """By whoever has a choice of that name to make."""
        pending, option = next(
            (pending, at)
            for pending in self.plot.choices
            for at, one in enumerate(self.game.deck.card[pending.card].choices)
            if one.name == name
        )
        chooser = self.player_of(self.game.character(pending.character).name)
        return self.play(chooser, Choose(pending.id, option, confirmed))

    def figure(self, name: str) -> Figure:
        return next(one for one in self.game.story.figures if one.name == name)

    def cast(self, card: str) -> dict[str, str]:
        return {key: self.game.figure(one).name for key, one in self.slot(card).cast}

    def drop(self, card: str = "", *, figure: str = "") -> list[Event]:
        return referee.intervene(self.game, Drop(card, self.figure(figure).id if figure else None), self.now)

    def until(self, card: str, rounds: int = 12) -> int:
        """Lets rounds go by until the card is on the table, and gives how many."""
        for passed in range(rounds + 1):
            if card in self.cards:
                return passed
            self.next_round()
        raise AssertionError(f"{card} did not come up")

    def all_pass(self) -> None:
        for character in yet_to_act(self.game):
            self.act(character.name, "pass")

    def next_round(self) -> list[Event]:
        self.all_pass()
        return self.play(ANA, Draw(self.plot.round, confirmed=True))

    def dice(self, name: str, throws: int) -> tuple[int, ...]:
        """The first die of each of the Character's throws this round."""
        seed = self.game.story.seed
        return tuple(
            chance.dice(seed, self.plot.round, name.casefold(), throw, 1)[0] for throw in range(throws)
        )


def showing(*cards: str) -> Callable[[Table], bool]:
    return lambda table: sorted(table.cards) == sorted(cards)


def begin(
    cards: Deck,
    *names: str,
    dice: dict[str, tuple[int, ...]] | None = None,
    where: Callable[[Table], bool] = lambda table: True,
    secret: bool = False,
    typed: Iterable[Typed] = (),
    **rules: Any,
) -> Table:
    """Round 1 of the deck's first Goal, with Ana, Ben, Cy and Dee playing the Characters in that order.

    Nothing is mocked: seeds are tried until one gives those `dice`, and `where` holds.
    """
    lobby = Table(cards)
    lobby.play(ANA, Start("Test", cards.goals[0].name if cards.goals else None, secret))
    lobby.play(ANA, SetRules(**rules))
    for actor, name in zip(PLAYERS, names, strict=False):
        lobby.join(actor, name)
    for one in typed:
        own_figures.add(lobby.game, 0, one)
    for seed in range(5000):
        table = Table(cards)
        table.game, table.log, table.events = lobby.game.copy(), list(lobby.log), list(lobby.events)
        table.game.story.seed = str(seed)
        table.play(ANA, Draw())
        if all(table.dice(name, len(faces)) == faces for name, faces in (dice or {}).items()) and where(
            table
        ):
            return table
    raise AssertionError("no seed gives that round")
