"""What a Character can do now, for buttons and autocomplete. Sensible autopilot makes its own survey."""

from dataclasses import dataclass

from talekeeper.engine.game import Game
from talekeeper.engine.moves import Act, Face, Use
from talekeeper.engine.plot import action_checks, mortality, ongoing_rules
from talekeeper.engine.plot.attempts import attempts, best
from talekeeper.engine.plot.odds import Attempt
from talekeeper.engine.plot.offers import Offer, is_deadly, offers, require_open
from talekeeper.engine.refusal import Refusal
from talekeeper.engine.state import Character, Slot


@dataclass(frozen=True, slots=True)
class Option:
    move: Face | Act | Use
    slot: Slot | None = None
    attempt: Attempt | None = None
    offer: Offer | None = None
    preselected: bool = True  # False for the worse approaches to a card.
    exhausts: bool = False  # The move needs confirming.
    deadly: bool = False  # Failing, or the action itself, could kill someone.
    futile: bool = False  # Too few are left to act for this joint card.


def options(game: Game, character: Character) -> list[Option]:
    if not _is_open(game) or game.plot.discarding or character.status not in ("active", "leaving"):
        return []
    who, round_ = character.id, game.plot.round
    found = [] if character.acted or character.exhausted else _facings(game, character)
    spent = character.resolve == 0
    for offer in offers(game, character):
        try:
            require_open(game, character, offer)
        except Refusal:
            continue
        move = Use(who, offer.key, round=round_)
        exhausts, deadly = spent and offer.resolve > 0, is_deadly(game, character, offer)
        found.append(Option(move, offer.slot, offer=offer, exhausts=exhausts, deadly=deadly))
    if not character.acted:
        if character.wounds and not character.exhausted:
            found.append(Option(Act(who, "heal", round_), exhausts=spent))
        found += [Option(Act(who, "rest", round_)), Option(Act(who, "pass", round_))]
    return found


def yet_to_act(game: Game) -> list[Character]:
    return [one for one in game.party if one.status == "active" and not one.acted] if _is_open(game) else []


def awaited(game: Game) -> list[Character]:
    """Those yet to act who have anything worth doing. Nobody waits for a player just to pass."""
    waiting = yet_to_act(game)
    if not waiting or any(game.card(slot).challenge for slot in game.plot.table):
        return waiting
    wealth = sum(one.wealth for one in game.party)
    return [
        one
        for one in waiting
        if one.exhausted or one.wounds or any(offer.wealth <= wealth for offer in offers(game, one))
    ]


def is_futile(game: Game, slot: Slot) -> bool:
    """Whether a joint card needs more successes than this round can still bring."""
    if (card := game.card(slot)).joint == 1:
        return False
    able = sum(not (one.acted or one.exhausted) for one in game.party)
    rolling = sum(roll.slot == slot.id for roll in game.plot.rolls)
    return len(slot.successes) + rolling + able < ongoing_rules.successes_needed(game, card)


def _is_open(game: Game) -> bool:
    return game.in_round and not game.awaits_last_choice


def _facings(game: Game, character: Character) -> list[Option]:
    found = []
    for slot in game.plot.table:
        card = game.card(slot)
        if card.challenge and not action_checks.is_reserved(game, slot):
            choices = attempts(game, character, card)
            pick = best(choices)
            deadly = mortality.could_kill(game, card.penalty, character)
            futile = is_futile(game, slot)
            for at, attempt in enumerate(choices):
                move = Face(character.id, slot.id, at)
                found.append(
                    Option(move, slot, attempt, preselected=at == pick, deadly=deadly, futile=futile)
                )
    return found
