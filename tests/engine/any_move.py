"""Moves of every kind, legal or not. A new kind of move gets a line in `MAKERS`."""

from collections.abc import Callable
from random import Random
from typing import get_args

from talekeeper.engine import moves
from talekeeper.engine.diceless.durations import Duration
from talekeeper.engine.events import Sparked
from talekeeper.engine.figures import own_figures
from talekeeper.engine.game import Game
from talekeeper.engine.plot import rounds, schemes
from talekeeper.engine.plot.offers import offers
from talekeeper.engine.refusal import Refusal
from talekeeper.engine.state import Likelihood
from talekeeper.engine.when_stuck import sparks
from tests.engine.tables import PLAYERS, weigh


class Guess:
    """Picks a move's arguments: mostly things in the story, sometimes stale or made up."""

    def __init__(self, game: Game, random: Random) -> None:
        self.game, self.random = game, random

    def one(self, *values):
        return self.random.choice(values)

    def maybe(self, *values):
        return self.one(None, self.one(*values))

    def flag(self):
        return self.one(True, False)

    def id_of(self, things):
        if things and self.random.random() < 0.9:
            return self.one(*things).id
        return self.random.randint(-1, self.game.story.last_id + 1)

    def character(self):
        return self.id_of(self.game.present)

    def slot(self):
        return self.id_of(self.game.plot.table)

    def open(self):
        return self.id_of(self.game.plot.rolls + self.game.story.results)

    def gear(self):
        return self.id_of([gear for one in self.game.party for gear in one.gear])

    def round(self):
        return self.maybe(self.game.plot.round, self.game.plot.round, self.game.plot.round - 1)

    def goal(self):
        return self.one(None, "No such Goal", *self.game.deck.goal)

    def offer(self):
        return self.one("b0", *(offer.key for one in self.game.party for offer in offers(self.game, one)))

    def choice(self):
        return self.one("0c0", *(choice.key for choice in rounds.picks(self.game)))

    def spark(self):
        try:
            return sparks.spark(self.game, self.game.deck, str(self.random.random()))[0]
        except Refusal:
            return Sparked("Omen", "A crow.", "", "Another deck")

    def side(self):
        return moves.Side(
            self.one("Wind", "Wolf", "Witch"), self.maybe(self.character()), user=self.maybe(2, 9)
        )

    def circumstances(self):
        return weigh(self.one("", "", "rope", "1!"), self.one("", "", "1"))


MAKERS: dict[type, Callable[[Guess], tuple]] = {
    moves.Start: lambda g: ("Tale", g.goal(), g.flag()),
    moves.SetUp: lambda g: (g.goal(), g.flag()),
    moves.SetRules: lambda g: (
        g.maybe(True, False),
        g.maybe(True, False),
        g.maybe(0, 3, 6),
        g.maybe((), (), ("outlaw",), ("Beast",)),
        g.maybe(-1, 0, 2, 3),
        g.maybe(True, False),
    ),
    moves.TakeRival: lambda g: (),
    moves.LeaveRival: lambda g: (),
    moves.Scheme: lambda g: (g.one(0, *schemes.hand(g.game)), g.round()),
    moves.Lend: lambda g: (g.character(), g.maybe(*PLAYERS)),
    moves.Drop: lambda g: (
        g.one(g.one(*g.game.deck.card), *(slot.card for slot in g.game.plot.table)),
        g.one(None, None, g.id_of(g.game.story.figures)),
    ),
    moves.Join: lambda g: (g.maybe(*g.game.deck.characters), g.flag()),
    moves.Leave: lambda g: (g.maybe(g.character()),),
    moves.HandOver: lambda g: (g.one(*PLAYERS), g.maybe(g.character())),
    moves.Adjust: lambda g: (
        g.one(None, g.character(), g.character()),
        g.maybe(2, 9),
        g.maybe(0, 0, 1, 9),
        g.maybe(-1, 2, 3),
        g.maybe(0, 1, 2),
        g.maybe(True, False),
        g.maybe(True, False),
    ),
    moves.Chapter: lambda g: (),
    moves.BeginDiceless: lambda g: (),
    moves.Reach: lambda g: (g.one(-1, 0, 1, 9),),
    moves.KeepSpark: lambda g: (g.spark(),),
    moves.AskOracle: lambda g: ("Is it locked?", g.one(*get_args(Likelihood))),
    moves.End: lambda g: (),
    moves.Draw: lambda g: (g.round(), g.flag()),
    moves.Discard: lambda g: (g.slot(),),
    moves.Volunteer: lambda g: (g.choice(), g.character()),
    moves.Skip: lambda g: (g.maybe(g.character()),),
    moves.Face: lambda g: (g.character(), g.slot(), g.maybe(-1, 0, 1, 9)),
    moves.Reroll: lambda g: (g.open(), g.one(1, 1, 2), g.flag()),
    moves.Choose: lambda g: (g.id_of(g.game.plot.choices), g.one(-1, 0, 0, 1, 1, 2), g.flag()),
    moves.Concede: lambda g: (),
    moves.Accept: lambda g: (g.open(),),
    moves.Inspire: lambda g: (g.maybe(g.open()), g.maybe(1, -1)),
    moves.Act: lambda g: (g.character(), g.one("rest", "heal", "pass"), g.round(), g.flag()),
    moves.Use: lambda g: (g.character(), g.offer(), g.maybe(g.character()), g.round(), g.flag()),
    moves.Give: lambda g: (g.character(), g.character(), g.one(-1, 0, 1, 1, 9), g.maybe(g.gear())),
    moves.Challenge: lambda g: (
        g.side(),
        g.one(None, "yes", "sometimes"),
        "",
        g.maybe("Rogue"),
        g.circumstances(),
    ),
    moves.Compete: lambda g: (g.side(), g.side(), "", g.circumstances()),
    moves.Progress: lambda g: (g.side(), Duration(3600, "hour"), "", g.circumstances()),
}


def change_the_cast(game: Game, random: Random) -> None:
    """As /cast does, outside any move."""
    g, known = Guess(game, random), own_figures.listed(game)
    typed = own_figures.Typed(
        g.one(None, "Moss", "Odile", "{villain}", "Doc", "the Ferryman"),
        g.one(None, "no such role", *own_figures.roles_on_offer(game)),
        g.maybe("she/her", "xe/xem/xyr", "what"),
    )
    if not known or g.flag():
        own_figures.add(game, 0, typed, met=g.flag())
    elif g.flag():
        own_figures.edit(game, 0, g.one(*known), typed)
    else:
        own_figures.remove(game, g.one(*known))


def any_move(game: Game, random: Random, kind: type) -> moves.Move:
    return kind(*MAKERS[kind](Guess(game, random)))
