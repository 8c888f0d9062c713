"""Reveal the Plot: the round's cards, the Tutorial's discard, and Events."""

from talekeeper.engine import rights
from talekeeper.engine.events import Dealt, Discarded, Revealed, RoundOpened
from talekeeper.engine.figures import casting
from talekeeper.engine.game import Game
from talekeeper.engine.limits import MAX_REVEALS
from talekeeper.engine.moves import Discard
from talekeeper.engine.plot import allies, choices, effect_queue, goals, ongoing_rules, pile, schemes
from talekeeper.engine.plot.attempts import Kit
from talekeeper.engine.plot.effects import Clause, Grant, Reveal
from talekeeper.engine.plot.offers import can_be_overcome
from talekeeper.engine.refusal import Refusal
from talekeeper.engine.state import Slot


def open_round(game: Game) -> None:
    plot = game.plot
    plot.round += 1
    plot.cleared.clear()
    game.events.append(RoundOpened(plot.round))
    party = game.party
    for character in party:
        character.acted = False
        character.freely_used.clear()
    revealed = [_reveal(game, promised=True) for _ in party]
    if game.story.rules.tutorial and all(revealed) and _reveal(game):
        plot.discarding = True
    else:
        settle(game)


def deal(game: Game) -> None:
    """One card to write from."""
    copy = pile.draw(game)
    if copy is None:
        raise Refusal("no_cards", "This deck has no cards left to deal. Pick a Goal with /story start.")
    game.plot.discards.append(copy)
    card, cause = game.deck.pool(None)[copy], game.plot.causes.pop(copy, None)
    game.events.append(Dealt(card.name, casting.cast(game, card, cause)[0]))


def discard(game: Game, seat: int, move: Discard) -> None:
    rights.require(rights.RUN_ROUND, game, seat)
    slot = game.slot(move.slot)
    if not game.plot.discarding:
        raise Refusal("stale", "The table has already discarded a card. Your move shows what is left.")
    if slot not in fresh(game):
        raise Refusal("not_fresh", "Only a card revealed this round can be discarded. Pick one of those.")
    pile.discard(game, slot)
    game.events.append(Discarded(slot.card))
    settle(game)


def fresh(game: Game) -> list[Slot]:
    """The cards drawn this round. A Keystone that comes in its turn is not one of them."""
    plot, goal = game.plot, game.goal
    laid = [slot for slot in plot.table if slot.round == plot.round]
    if goal is None or not (goal.kind == "streamlined" or game.story.own_goal):
        return laid
    return [slot for slot in laid if not goals.is_keystone(game, game.card(slot))]


def worst(game: Game) -> Slot:
    """The Tutorial's preselected discard: the card likeliest to hurt."""
    kits = [Kit(game, one) for one in game.party]
    return max(fresh(game), key=lambda slot: _threat(game, slot, kits))


def _threat(game: Game, slot: Slot, kits: list[Kit]) -> float:
    card = game.card(slot)
    if goals.is_keystone(game, card):
        return -10
    if slot.cause:  # The table has earned it, and it would not come again.
        return -5
    if card.kind == "event":
        harmful = any(isinstance(one, Clause) and not effect_queue.is_kind(one) for one in card.effect)
        return 0.5 if harmful else -1
    odds = max((kit.chances(card)[0] for kit in kits), default=0)
    if card.kind == "rival":
        return 2
    if card.kind == "obstacle":
        return 1.1 - odds**card.joint
    return -1 if card.kind == "ally" else -odds


def _reveal(game: Game, *, promised: bool = False) -> Slot | None:
    if len(game.plot.table) >= pile.MAX_TABLE or game.story.ending or game.awaits_last_choice:
        return None
    if promised:
        goals.send_for_named_card(game)
    copy = pile.draw_due(game) if promised and game.plot.due else None
    if copy is None and (copy := pile.draw(game)) is None:
        return None
    slot = pile.lay(game, copy)
    if game.bars_cards and game.is_barred(game.card(slot)):
        goals.grant(game, slot)
        return None
    game.events.append(Revealed(slot.card, slot.cast, slot.cause))
    ongoing_rules.tell_if_waiting(game, slot)
    return slot


def settle(game: Game) -> None:
    """The round's cards are final, and its Events apply."""
    game.plot.discarding = False
    slots, reveals = fresh(game), MAX_REVEALS
    for slot in slots:  # Grows while Events reveal more.
        card = game.card(slot)
        if card.kind == "ally" and not (card.challenge or card.corrupt):
            allies.join(game, slot)
        if card.choices and not can_be_overcome(game, card):
            choices.offer(game, slot)
        if card.kind != "event":
            continue
        for effect in card.effect:
            if isinstance(effect, Reveal):
                slots += filter(None, [_reveal(game) for _ in range(min(effect.count, reveals))])
                reveals = max(0, reveals - effect.count)
            elif isinstance(effect, Clause):
                lasts = (change.rounds for change in effect.changes if isinstance(change, Grant))
                slot.until = max(slot.until, slot.round - 1 + max(lasts, default=0))
        effect_queue.enqueue(game, card.effect, card.name, "effect", slot.id, None, slot.cast)
    if game.plot.schemes:
        schemes.strike(game)
    effect_queue.run(game)
