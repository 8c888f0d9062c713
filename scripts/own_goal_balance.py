"""Measures how often sensible play wins a typed Goal, for each deck, length, number of milestones and party.

Run `python -m scripts.own_goal_balance` from the checkout. It prints the tables of docs/balance.md.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from statistics import mean
from typing import Annotated, NamedTuple

import typer

from talekeeper.engine import referee
from talekeeper.engine.autopilot import Sensible
from talekeeper.engine.moves import Actor, SetUp
from talekeeper.engine.plot.own_goal import GoalWords, overlaid
from talekeeper.library.balance.one_game import draw_party, play_out, seat_party
from talekeeper.library.balance.simulation import PARTIES
from talekeeper.library.builtin import builtin_decks, for_play, playable_keys
from talekeeper.library.own_goal.goal_builder import CLIMAX, compose
from talekeeper.library.own_goal.typed_words import MAX_MILESTONES


class Played(NamedTuple):
    deck: str
    length: str
    milestones: int
    party: int
    won: bool
    rounds: int


def games_of(key: str, games: int, seed: int) -> Iterator[Played]:
    deck = for_play([builtin_decks()[key]])
    for length, count, number in product(CLIMAX, range(MAX_MILESTONES + 1), range(games)):
        words = GoalWords("Playtest", tuple(f"Milestone {at + 1}" for at in range(count)), length)
        own = compose(words, deck, name := f"{seed}/{key}/{length}/{count}/{number}")
        policy = Sensible(overlaid(deck, own))
        for size in PARTIES:
            game = seat_party(deck, None, draw_party(deck, size, f"{name}/{size}"), f"{name}/{size}")
            referee.play_in_place(game, Actor(game.host.user, game.host.name), SetUp(own.goal.name, own=own))
            summary = play_out(game, policy)
            yield Played(key, length, count, size, summary.outcome == "won", summary.rounds)


def table(played: list[Played], across: str) -> str:
    cells: dict[tuple[str, str], dict[int, list[Played]]] = defaultdict(lambda: defaultdict(list))
    for one in played:
        cells[one.deck, one.length][getattr(one, across)].append(one)
    columns = sorted({getattr(one, across) for one in played})
    rows = [["Deck", "Length", *map(str, columns), "Rounds"], ["---"] * (len(columns) + 3)]
    for (deck, length), row in cells.items():
        rates = (f"{mean(one.won for one in row[at]):.0%}" for at in columns)
        rounds = mean(one.rounds for cell in row.values() for one in cell)
        rows.append([f"`{deck}`", length, *rates, f"{rounds:.1f}"])
    return "\n".join([f"By {across}:\n", *(f"| {' | '.join(row)} |" for row in rows), ""])


def main(
    deck: Annotated[list[str] | None, typer.Option(help="A built-in deck. Repeat it for several.")] = None,
    games: Annotated[int, typer.Option(help="For each deck, length, number of milestones and party.")] = 30,
    seed: int = 0,
) -> None:
    played = [one for key in deck or playable_keys() for one in games_of(key, games, seed)]
    print(table(played, "party"), table(played, "milestones"), sep="\n")


if __name__ == "__main__":
    typer.run(main)
