"""What a move costs the event loop on the heaviest decks. Run: python -m benchmarks.worst_decks [DECK ...]

The exit status is 1 if a move costs over 10 times the same move on a built-in deck, and over 100 ms.
"""

import asyncio
import gc
import sys
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from time import process_time, thread_time

from benchmarks.heavy_decks import HEAVY, Heavy
from talekeeper.engine import referee
from talekeeper.engine.formats import FORMAT, STORY
from talekeeper.engine.game import Game
from talekeeper.engine.limits import MAX_CAST, MAX_SEATS
from talekeeper.engine.moves import Actor, Challenge, Draw, Drop, Join, Leave, Move, SetRules, Side, Skip
from talekeeper.engine.plot.options import options
from talekeeper.engine.plot.schemes import scheme_options
from talekeeper.engine.refusal import Refusal
from talekeeper.engine.state import MAX_CHARACTERS
from talekeeper.library.balance.one_game import draw_party, seat_party
from talekeeper.library.builder import build_deck
from talekeeper.library.builtin import DEFAULT_DECK, builtin_decks
from talekeeper.library.stored_form import Playable, playable_of
from talekeeper.sessions import absent_players, pinned_decks
from talekeeper.sessions.change import Change
from talekeeper.sessions.session import Session
from talekeeper_cogs.play.views import board, move_messages, your_move_panel
from talekeeper_data.rows import StoryRow

ROUNDS, TRIES = 8, 3
TIMES, FLOOR = 10, 100.0
MOVES = ("Next round", "Action", "Your move", "Challenge", "X-card", "Deadline")
HOST = Actor(1, "Player 1")
CHALLENGE = Challenge(Side("Someone"), "sometimes", "climb")


class Table:
    """A full party. It keeps the dearest move of each kind, in milliseconds."""

    def __init__(self, playable: Playable, heavy: Heavy) -> None:
        self.deck = deck = playable.deck
        self.worst: dict[str, float] = defaultdict(float)
        self.largest = 0
        goal = deck.goals[0].name if deck.goals and heavy.data else None
        rival = any(card.kind == "scheme" for card in deck.cards)
        party = draw_party(deck, MAX_CHARACTERS - heavy.crowded, "worst")
        game = seat_party(deck, goal, party, "worst", rival=rival)
        referee.play(game, HOST, SetRules(left_out=heavy.left_out, tutorial=heavy.tutorial))
        if heavy.crowded:
            _crowd(game)
        self.row = StoryRow(
            id=1,
            space_id=1,
            channel_id=1,
            number=1,
            title="",
            ended=False,
            revision=1,
            format=FORMAT,
            snapshot=STORY.dump_json(game.story).decode(),
            deck_digest=playable.digest,
            posts="{}",
            moved_at=0,
        )

    def load(self) -> Change:
        game = Game(STORY.validate_json(self.row.snapshot), self.deck)
        return Change(self.row, Session(1, self.row.revision, game, {}), "receipt", 0)

    def play_round(self) -> None:
        """The first Character acts, and the rest leave every card standing."""
        self.move("Next round", HOST, Draw(self.load().game.plot.round, confirmed=True))
        if self.load().game.plot.discarding:
            self.move("Next round", HOST, Draw())
        game = self.load().game
        if not game.in_round:
            return
        for option in scheme_options(game)[:1]:
            self.move("Action", Actor(MAX_CHARACTERS + 1, "Rival"), option.move)
        self.measure("Your move", lambda: your_move_panel.panel(self.load().session, HOST.user))
        self.measure("Deadline", partial(self.shown, absent_players.end_round))
        for slot in game.plot.table[:1]:
            self.measure("X-card", partial(self.shown, partial(Change.drop, move=Drop(slot.card), recent=[])))
        self.move("Challenge", HOST, CHALLENGE)
        game = referee.as_if_acting(self.load().game, 0)
        for option in options(game, game.party[0])[:1]:
            self.move("Action", HOST, option.move)
        for _ in range(2):  # The host's own Character is skipped last.
            self.move("Action", HOST, Skip())

    def move(self, kind: str, actor: Actor, move: Move) -> None:
        make = partial(self.shown, lambda change: change.play(actor, move), move)
        with suppress(Refusal):
            self.measure(kind, make)
            self.row = make().row
            self.largest = max(self.largest, len(self.row.snapshot))

    def shown(self, make: Callable[[Change], object], move: Move | None = None) -> Change:
        """Loads, plays, saves, and draws the messages and the board."""
        change = self.load()
        make(change)
        told = move_messages.messages(change.played(move))
        if not any(one.key == move_messages.board_key(change.game) for one in told):
            board.board(change.session)
        return change

    def measure(self, kind: str, work: Callable[[], object]) -> None:
        """The best of a few tries, since a busy machine only ever adds time."""
        best = float("inf")
        for _ in range(TRIES):
            start = process_time()
            work()
            best = min(best, (process_time() - start) * 1000)
            if best <= self.worst[kind]:
                return
        self.worst[kind] = best


def _crowd(game: Game) -> None:
    for number in range(len(game.story.players) + 1, MAX_SEATS + 1):
        actor = Actor(number, f"Player {number}")
        if len(game.story.cast) < MAX_CAST:
            referee.play(game, actor, Join(replace(game.deck.characters[0], name=f"Guest {number}")))
            if len(game.story.cast) < MAX_CAST:
                referee.play(game, actor, Leave())
        referee.play(game, actor, CHALLENGE)


async def longest_pause(body: str) -> float:
    """The most processor time, in ms, that parsing a pinned deck takes between two turns of the loop."""
    parsing = asyncio.ensure_future(asyncio.to_thread(pinned_decks.ready, body))
    longest = 0.0
    while not parsing.done():
        start = process_time() - thread_time()
        await asyncio.sleep(0.001)
        longest = max(longest, process_time() - thread_time() - start)
    return longest * 1000


def report(name: str, playable: Playable, heavy: Heavy) -> dict[str, float]:
    gc.collect()
    pause = asyncio.run(longest_pause(playable.body))
    table = Table(playable, heavy)
    for _ in range(ROUNDS):
        table.play_round()
    figures = " | ".join(f"{table.worst[kind]:.0f}" for kind in MOVES)
    print(f"| {name} | {figures} | {pause:.0f} | {table.largest // 1000} |", flush=True)
    return table.worst


def main() -> int:
    if unknown := [name for name in sys.argv[1:] if name not in HEAVY]:
        sys.exit(f"There is no deck called {unknown[0]}. Choose from {', '.join(HEAVY)}.")
    print(f"| Deck | {' | '.join(MOVES)} | First parse | Snapshot, kB |\n{'|---' * (len(MOVES) + 3)}|")
    usual = report("built-in", playable_of((), [builtin_decks()[DEFAULT_DECK]]), Heavy({}))
    missed = []
    for name in sys.argv[1:] or HEAVY:
        heavy = HEAVY[name]()
        deck = build_deck({"name": name, **heavy.data}).deck
        decks = [replace(deck, name=f"{name} {number}") for number in range(heavy.mixed)]
        worst = report(name, playable_of((), decks), heavy)
        missed += [f"{name}: {kind}" for kind in MOVES if worst[kind] > max(FLOOR, TIMES * usual[kind])]
    print(f"\nOver the target: {', '.join(missed) or 'none'}.")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
