"""The draw pile: every copy that is nowhere else, in an order that only the seed knows."""

from bisect import bisect_right, insort
from collections.abc import Set

from talekeeper.engine import chance
from talekeeper.engine.figures import casting
from talekeeper.engine.game import Game
from talekeeper.engine.limits import MAX_FAMILIAR, MAX_SPENT
from talekeeper.engine.plot import preference
from talekeeper.engine.plot.effects import ShuffleIn
from talekeeper.engine.state import Cause, Slot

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
    if game.deck.has_roles or game.plot.spent or game.story.familiar:
        return _preferred(game)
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
    """A copy that was promised for this round or an earlier one: a Keystone first, and then the oldest."""
    plot, passed, pool = game.plot, _passed_over(game), game.deck.pool(game.plot.goal)
    due = plot.due[: bisect_right(plot.due, (plot.round, len(pool)))]
    if game.story.remembers:
        due.sort(key=lambda one: not pool[one[1]].keystone)
    if (own := game.story.own_goal) and any(slot.card in own.keystones for slot in plot.table):
        due = [one for one in due if pool[one[1]].name not in own.keystones]  # They come one at a time.
    for promise in due:
        if pool[copy := promise[1]].name in passed:
            plot.due.remove(promise)
        elif preference.can_be_dealt(game, pool[copy], plot.causes.get(copy)):
            plot.due.remove(promise)
            return copy
    return None


def lay(game: Game, copy: int) -> Slot:
    plot, card = game.plot, game.deck.pool(game.plot.goal)[copy]
    slot = Slot(game.new_id(), copy, card.name, plot.round, cause=plot.causes.pop(copy, None))
    slot.cast, slot.met = casting.cast(game, card, slot.cause)
    plot.table.append(slot)
    plot.dealt = (*plot.dealt[1 - MAX_FAMILIAR :], card.name)
    if slot.cause:
        spend(game, card.name)
    return slot


def spend(game: Game, name: str) -> None:
    if game.story.remembers and name not in game.plot.spent:
        game.plot.spent = (*game.plot.spent[1 - MAX_SPENT :], name)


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


def promise_now(game: Game, name: str) -> None:
    """Unless a copy is in play or promised already, or it waits aside for another card to shuffle it in."""
    plot, copies = game.plot, set(game.deck.places(game.plot.goal).get(name, ()))
    if copies & {*(slot.copy for slot in plot.table), *(copy for _, copy in plot.due)}:
        return
    if game.deck.shuffled_in_by.get(name):
        copies.difference_update(plot.aside)
    for copy in sorted(copies)[:1]:
        for place in (plot.aside, plot.discards):
            if copy in place:
                place.remove(copy)
        insort(plot.due, (plot.round, copy))


def shuffle_in(game: Game, effect: ShuffleIn, cause: Cause | None = None) -> bool:
    """Whether any copy was still aside. A copy comes in once, so no card can feed itself."""
    plot, card = game.plot, game.deck.card.get(effect.card)
    if card is None or not card.aside:
        return False
    copies = sorted(set(game.deck.places(plot.goal).get(card.name, ())).intersection(plot.aside))
    if cause and card.roles is not None:
        del copies[1:]  # Each cause brings one.
    for copy in copies:
        plot.aside.remove(copy)
        if cause and game.story.remembers:
            plot.causes[copy] = cause
    if effect.within:
        spread(game, copies, effect.within)
    return bool(copies)


def _preferred(game: Game) -> int | None:
    """The pile's best card, or else the best with the discards back in, or else even one that is spent."""
    passed, discards = _passed_over(game), game.plot.discards
    if (copy := preference.best(game, set(out_of_pile(game)), passed)) is None and discards:
        discards.clear()
        copy = preference.best(game, set(out_of_pile(game)), passed)
    if copy is None and game.plot.spent:
        copy = preference.best(game, set(out_of_pile(game)), passed, even_spent=True)
    return copy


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
    if own := game.story.own_goal:
        return barred.difference(own.keystones)
    return barred - game.deck.keystones if goal is not None and goal.kind == "random" else barred
