"""Rest, Heal and Pass, and handing Wealth or equipment over."""

from talekeeper.engine import rights
from talekeeper.engine.events import Acted, Gave
from talekeeper.engine.game import Game
from talekeeper.engine.limits import MAX_WEALTH
from talekeeper.engine.moves import Act, Give
from talekeeper.engine.plot import action_checks, effect_queue
from talekeeper.engine.refusal import Refusal

HEALED = 2


def act(game: Game, seat: int, move: Act) -> None:
    character = action_checks.actor_in_round(game, seat, move.character, move.round)
    action_checks.require_action(character)
    character.acted = True
    if move.action == "heal":
        action_checks.require_rested(character)
        if not character.wounds:
            raise Refusal("unhurt", f"{character.name} has no Wounds to Heal. Your move shows what helps.")
        action_checks.confirm_spend(character, move.confirmed)
        healed = min(HEALED, character.wounds)
        character.wounds -= healed
        game.events.append(Acted(character.id, "heal", healed))
        effect_queue.spend_resolve(game, character)
    elif move.action == "rest":
        game.events.append(Acted(character.id, "rest", int(character.exhausted)))
        character.exhausted = False
    else:
        game.events.append(Acted(character.id, "pass"))


def give(game: Game, seat: int, move: Give) -> None:
    giver, taker = rights.controlled(game, seat, move.character), game.character(move.to)
    if taker is giver or taker not in game.party:
        raise Refusal("no_taker", "Pick another Character who is in the party now.")
    if move.had not in (None, giver.wealth):
        raise Refusal("stale", f"{giver.name} has {giver.wealth} Wealth now. Open Your move to give more.")
    if move.wealth < 0 or not (move.wealth or move.gear):
        raise Refusal("nothing_given", "Give at least 1 Wealth, or a piece of equipment.")
    if move.wealth > giver.wealth:
        raise Refusal("too_poor", f"{giver.name} has {giver.wealth} Wealth, and cannot give {move.wealth}.")
    if move.wealth and taker.wealth + move.wealth > MAX_WEALTH:
        raise Refusal("too_rich", f"{taker.name} can hold at most {MAX_WEALTH} Wealth. Give less.")
    item = ""
    if move.gear is not None:
        gear = next((gear for gear in giver.gear if gear.id == move.gear and gear.equipment), None)
        if gear is None:
            raise Refusal("no_gear", f"{giver.name} does not have that. Details shows who has what.")
        effect_queue.require_room(taker)
        giver.gear.remove(gear)
        taker.gear.append(gear)
        item = gear.ability.name
        # Passing it round the table must not give its free action to everyone.
        if (key := f"g{gear.id}") in giver.freely_used and key not in taker.freely_used:
            taker.freely_used.append(key)
    giver.wealth -= move.wealth
    taker.wealth += move.wealth
    game.events.append(Gave(giver.id, taker.id, move.wealth, item))
