"""The draw pile: every copy that is nowhere else, in an order that only the seed knows."""

from bisect import bisect_right, insort
from collections.abc import Set

from talekeeper.engine import chance
from talekeeper.engine.game import Game
from talekeeper.engine.plot.effects import ShuffleIn
from talekeeper.engine.state import Slot

MAX_TABLE = 20  # Bounds cards that stay or reveal more, and fits one select menu.


def out_of_pile(game: Game) -> list[int]:
    plot = game.plot
    out = plot.discards + plot.aside + plot.won
    for slot in plot.table + plot.allies:
        out.append(slot.copy)
    for _, copy in plot.due:
        out.append(copy)
    out.sort()
    return out


def draw(game: Game) -> int | None:
    """The next copy, rebuilding an empty pile from the discards. None when both are empty."""
    if not game.bars_cards:
        return _next(game)
    # A barred card is drawn and discarded unseen, so that barring one changes no other draw.
    pool, discards, passed = game.deck.pool(game.plot.goal), game.plot.discards, _passed_over(game)
    pile = sorted(set(range(len(pool))).difference(out_of_pile(game)))
    if all(pool[copy].name in passed for copy in pile + discards):
        return None
    while True:
        if not pile:
            pile = sorted(discards)
            discards.clear()
        if pool[copy := pile.pop(_pick(game, len(pile)))].name not in passed:
            return copy
        discards.append(copy)


def draw_due(game: Game) -> int | None:
    """A copy that was promised for this round or an earlier one."""
    plot, passed = game.plot, _passed_over(game)
    while plot.due and plot.due[0][0] <= plot.round:
        copy = plot.due.pop(0)[1]
        if game.deck.pool(plot.goal)[copy].name not in passed:
            return copy
    return None


def lay(game: Game, copy: int) -> Slot:
    plot = game.plot
    slot = Slot(game.new_id(), copy, game.deck.pool(plot.goal)[copy].name, plot.round)
    plot.table.append(slot)
    return slot


def discard(game: Game, slot: Slot) -> None:
    plot = game.plot
    plot.table.remove(slot)
    (plot.aside if game.card(slot).kind == "scheme" else plot.discards).append(slot.copy)


def spread(game: Game, copies: list[int], rounds: int) -> None:
    """Promises the copies over the coming rounds: each somewhere in its own equal share of them."""
    plot, seed = game.plot, game.story.seed
    for share, copy in enumerate(chance.shuffled(seed, f"spread/{plot.round}", copies)):
        offset = (share * rounds + chance.pick(seed, f"due/{copy}", rounds)) // len(copies)
        insort(plot.due, (plot.round + 1 + offset, copy))


def shuffle_in(game: Game, effect: ShuffleIn) -> bool:
    """Whether any copy was still aside. A copy comes in once, so no card can feed itself."""
    plot = game.plot
    copies = game.deck.places(plot.goal).get(effect.card)
    if not copies or not game.deck.card[effect.card].aside or copies[0] not in plot.aside:
        return False
    at = plot.aside.index(copies[0])  # They were set aside together, and leave together.
    del plot.aside[at : at + len(copies)]
    if effect.within:
        spread(game, list(copies), effect.within)
    return True


def _next(game: Game) -> int | None:
    plot = game.plot
    size = len(game.deck.pool(plot.goal))
    out = out_of_pile(game)
    if len(out) == size:
        plot.discards.clear()
        out = out_of_pile(game)
    if len(out) == size:
        return None
    copy = _pick(game, size - len(out))
    skipped = 0
    while (before := bisect_right(out, copy + skipped)) > skipped:
        skipped = before
    return copy + skipped


def _pick(game: Game, left: int) -> int:
    """Picking at random from what is left is a shuffle, done one card at a time."""
    game.plot.draws += 1
    return chance.pick(game.story.seed, f"draw/{game.plot.draws}", left)


def _passed_over(game: Game) -> Set[str]:
    """A barred Keystone keeps its place, and is granted when it would have come up."""
    goal, barred = game.goal, game.barred()
    return barred - game.deck.keystones if goal is not None and goal.kind == "random" else barred
