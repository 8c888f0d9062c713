"""Facing a card: the roll, and the reroll or Inspiration that may follow a failure."""

from dataclasses import replace
from operator import attrgetter

from talekeeper.engine import chance, rights
from talekeeper.engine.events import Faced
from talekeeper.engine.game import Game
from talekeeper.engine.moves import Face, Reroll
from talekeeper.engine.plot import action_checks, effect_queue, goals, ongoing_rules
from talekeeper.engine.plot.attempts import Kit
from talekeeper.engine.plot.effects import Shift
from talekeeper.engine.plot.odds import Attempt, Shifted
from talekeeper.engine.refusal import Refusal, Unconfirmed
from talekeeper.engine.state import Character, Roll

_FIELDS = attrgetter(*Roll.__slots__)  # For a copy, at a fifth of what `replace` costs.


class OddsChanged(Unconfirmed):
    """The roll would not be the one that the player was shown."""

    def __init__(self, character: Character, card: str, attempt: Attempt) -> None:
        super().__init__(
            "odds_changed", f"The odds for {character.name} against {card} have changed since you looked."
        )
        self.attempt = attempt


def face(game: Game, seat: int, move: Face) -> None:
    character = action_checks.actor_in_round(game, seat, move.character)
    slot = game.slot(move.slot)
    action_checks.require_action(character)
    action_checks.require_rested(character)
    action_checks.require_unreserved(game, slot)
    card = game.card(slot)
    if not card.challenge:
        raise Refusal(
            "no_challenge", f"{slot.card} has no Challenge to Face. Your move shows what it offers."
        )
    if move.approach is not None and not 0 <= move.approach < len(card.challenge):
        raise Refusal("no_approach", f"{slot.card} cannot be Faced that way. Your move shows how it can.")
    attempt = Kit(game, character).attempt(card, move.approach)
    if move.odds is not None and move.odds != attempt.odds:
        raise OddsChanged(character, slot.card, attempt)
    worn = tuple(replace(gear) for gear in character.gear if gear.id in attempt.uses) if attempt.uses else ()
    for gear in attempt.uses:
        effect_queue.wear(game, character, gear)
    character.acted = True
    roll = Roll(game.new_id(), character.id, slot.id, slot.card, attempt, worn=worn, cast=slot.cast)
    game.plot.rolls.append(roll)
    _throw(game, roll, character)
    _judge(game, roll)


def reroll(game: Game, seat: int, move: Reroll) -> None:
    roll = open_roll(game, move.roll)
    if roll is None or len(roll.throws) != move.throws:
        raise Refusal("stale", "That roll has moved on. Your move shows what you can do now.")
    character = rights.controlled(game, seat, roll.character)
    if not can_reroll(game, roll):
        why = f"{character.name} is Exhausted" if character.exhausted else "no die is high enough"
        raise Refusal("no_reroll", f"There is no reroll, because {why}. Spend Inspiration or Accept.")
    action_checks.confirm_spend(character, move.confirmed)
    if (attempt := next_attempt(game, roll)) is not roll.attempt:
        roll.thresholds += (roll.attempt.threshold,) * (len(roll.throws) - len(roll.thresholds))
        roll.attempt = attempt
    _throw(game, roll, character)
    effect_queue.spend_resolve(game, character)
    _judge(game, roll)


def inspire(game: Game, roll: Roll) -> None:
    """The caller has checked `can_inspire`."""
    game.story.players[game.character(roll.character).seat].inspiration = False
    roll.inspired = True
    _judge(game, roll)


def fail(game: Game, roll: Roll, *, lapsed: bool = False) -> None:
    """Lets a failed roll stand, with whatever its card says failing costs."""
    settle(game, roll, lapsed=lapsed)
    if game.awaits_last_choice:  # The Goal is won, and nothing that was left open can lose it now.
        return
    effect_queue.enqueue(
        game, game.deck.card[roll.card].penalty, roll.card, "penalty", roll.id, roll.character, roll.cast
    )
    effect_queue.run(game)


def settle(game: Game, roll: Roll, *, lapsed: bool) -> None:
    """Closes a failed roll. A miss by one gives Inspiration back."""
    game.plot.rolls.remove(roll)
    player = game.story.players[game.character(roll.character).seat]
    regained = game.story.rules.inspiration_on_dice and roll.result == 0 and not player.inspiration
    player.inspiration |= regained
    game.events.append(Faced(roll, "failure", regained, lapsed))


def take_back(game: Game, roll: Roll) -> None:
    """Unmakes an open roll, giving back the action and all that it cost."""
    game.plot.rolls.remove(roll)
    character = game.character(roll.character)
    character.acted = False
    refund(game, roll, exhausted=character.exhausted)


def refund(game: Game, roll: Roll, *, exhausted: bool) -> None:
    """Gives back its rerolls, and the uses that it took of gear and Allies."""
    character, paid = game.character(roll.character), len(roll.throws) - 1
    if paid and exhausted:  # The last reroll was paid for with Exhaustion.
        character.exhausted, paid = False, paid - 1
    character.resolve = min(game.plot.resolve, character.resolve + paid)
    for ally in game.plot.allies:
        if ally.id in roll.attempt.uses and ally.uses is not None:
            ally.uses += 1
    held = {gear.id: gear for one in game.story.cast for gear in one.gear}
    for gear in roll.worn:
        if gear.id in held:
            held[gear.id].uses = (held[gear.id].uses or 0) + 1
        else:
            character.gear.append(replace(gear, uses=1))


def close_spent(game: Game) -> None:
    """Closes the rolls that nothing can change any more."""
    for roll in game.plot.rolls:
        if not _can_change(game, roll):
            fail(game, roll, lapsed=True)
            close_spent(game)  # Its penalty may have spent or closed others.
            return


def open_roll(game: Game, roll_id: int) -> Roll | None:
    for roll in game.plot.rolls:
        if roll.id == roll_id:
            return roll
    return None


def rolls_of(game: Game, seat: int | None) -> list[Roll]:
    return [roll for roll in game.plot.rolls if game.character(roll.character).seat == seat]


def next_attempt(game: Game, roll: Roll) -> Attempt:
    """What a reroll is made with: the same dice and bonus, and the Threshold if that has since fallen."""
    attempt, sources = roll.attempt, ongoing_rules.in_force(game)
    if not (attempt.shifts or sources):
        return attempt
    card = game.deck.card[roll.card]
    altered = ongoing_rules.alterations(game, card, sources)
    shifts = [Shifted(one.source.card, one.change.amount) for one in altered if isinstance(one.change, Shift)]
    then, now = (sum(one.amount for one in some) for some in (attempt.shifts, shifts))
    threshold = ongoing_rules.shifted(attempt.threshold, now - then)
    if threshold >= attempt.threshold:
        return attempt
    return replace(attempt, threshold=threshold, shifts=tuple(shifts))


def can_reroll(game: Game, roll: Roll) -> bool:
    return next_attempt(game, roll).likelihood > 0 and not game.character(roll.character).exhausted


def can_inspire(game: Game, roll: Roll) -> bool:
    if roll.result or not game.story.rules.inspiration_on_dice:
        return False
    return game.story.players[game.character(roll.character).seat].inspiration


def _can_change(game: Game, roll: Roll) -> bool:
    over = game.story.ending is not None or game.awaits_last_choice
    return not over and (can_reroll(game, roll) or can_inspire(game, roll))


def _throw(game: Game, roll: Roll, character: Character) -> None:
    count, name = 1 + abs(roll.attempt.edge), character.sheet.name.casefold()
    roll.throws += (chance.dice(game.story.seed, game.plot.round, name, len(roll.throws), count),)


def _judge(game: Game, roll: Roll) -> None:
    if roll.result > 0:
        game.plot.rolls.remove(roll)
        slot = game.slot(roll.slot)
        slot.successes.append(roll.character)
        wanted = max(0, ongoing_rules.successes_needed(game, game.card(slot)) - len(slot.successes))
        game.events.append(Faced(roll, "success", wanted=wanted))
        if not wanted:
            goals.overcome(game, slot, game.character(roll.character))
    elif _can_change(game, roll):
        game.events.append(Faced(Roll(*_FIELDS(roll)), "open"))
    else:
        fail(game, roll)
