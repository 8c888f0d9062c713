"""Cards as they now stand: what Allies, Rivals and schemes in play do to the rest of the table."""

from dataclasses import dataclass, replace

from talekeeper.engine.game import Game
from talekeeper.engine.limits import MAX_RULES
from talekeeper.engine.plot.cards import Approach, Card
from talekeeper.engine.plot.effects import Aggravate, Effect, Shift
from talekeeper.engine.state import Slot


@dataclass(frozen=True, slots=True)
class Alteration:
    source: Slot
    change: Shift | Aggravate


@dataclass(frozen=True, slots=True)
class Standing:
    card: Card  # As printed.
    challenge: tuple[Approach, ...]
    consequences: tuple[Effect, ...]
    alterations: tuple[Alteration, ...]
    needed: int  # Successes. More than 1 only on a joint card.
    successes: tuple[int, ...]  # The Characters who have had one this round.
    rounds_left: int | None  # For an Ally or a scheme, counting this round.
    uses_left: int | None


def as_it_stands(game: Game, slot: Slot) -> Standing:
    """For a card on the table, or an Ally who has joined."""
    card = game.card(slot)
    altered = alterations(game, card, in_force(game))
    shift = sum(one.change.amount for one in altered if isinstance(one.change, Shift))
    ways = (replace(way, threshold=shifted(way.threshold, shift)) for way in card.challenge)
    added = tuple(one.change.effect for one in altered if isinstance(one.change, Aggravate))
    return Standing(
        card,
        tuple(ways) if shift else card.challenge,
        card.consequences + added,
        tuple(altered),
        successes_needed(game, card),
        tuple(slot.successes),
        slot.until - game.plot.round + 1 if slot.until else None,
        slot.uses,
    )


def in_force(game: Game) -> list[Slot]:
    """The cards whose ongoing rules apply. An Ally's do only once they have joined."""
    found, room, counts = [], MAX_RULES, game.deck.rule_counts
    for slot in _in_play(game):
        if (count := counts[slot.card]) <= room:
            found.append(slot)
            room -= count
    return found


def tell_if_waiting(game: Game, arrived: Slot) -> None:
    """Says so if a card's arrival leaves some ongoing rules without room."""
    if game.card(arrived).ongoing and len(in_force(game)) < len(_in_play(game)):
        game.reach("rules")


def _in_play(game: Game) -> list[Slot]:
    plot, cards = game.plot, game.deck.card
    found = [slot for slot in plot.allies if slot.uses != 0] if plot.allies else []
    for slot in plot.table:
        if cards[slot.card].ongoing and cards[slot.card].kind != "ally":
            found.append(slot)
    return found


def alterations(game: Game, card: Card, sources: list[Slot]) -> list[Alteration]:
    return [
        Alteration(source, change)
        for source in (sources if card.kind == "obstacle" else ())
        for change in game.card(source).ongoing
        if isinstance(change, Shift | Aggravate) and card.has_any(change.tags)
    ]


def shifted(threshold: int, shift: int) -> int:
    return max(1, threshold + shift)


def successes_needed(game: Game, card: Card) -> int:
    return 1 if card.joint == 1 else max(1, min(card.joint, len(game.party)))
