"""Actions that cards and gear offer without a roll: bribes, purchases and special actions."""

from dataclasses import dataclass

from talekeeper.engine import rights
from talekeeper.engine.events import OfferKind, Used
from talekeeper.engine.game import Game
from talekeeper.engine.limits import MAX_FREE_ACTIONS
from talekeeper.engine.moves import Use
from talekeeper.engine.plot import action_checks, effect_queue, goals, mortality
from talekeeper.engine.plot.cards import Card, Pay
from talekeeper.engine.plot.effects import Clause, Special
from talekeeper.engine.refusal import Refusal, Unconfirmed
from talekeeper.engine.state import Cast, Character, Slot

BRIBE = 1


@dataclass(slots=True)
class Offer:
    key: str
    how: OfferKind
    source: str
    wealth: int = 0
    item: str = ""
    special: Special | None = None
    slot: Slot | None = None
    gear: int | None = None  # The gear or Ally that it takes a use of.

    @property
    def resolve(self) -> int:
        return self.special.resolve if self.special else 0

    @property
    def free(self) -> bool:
        return self.special is not None and self.special.free


def offers(game: Game, character: Character) -> list[Offer]:
    """All that is on offer, whether or not the Character can pay."""
    return table_offers(game) + gear_offers(character)


def table_offers(game: Game) -> list[Offer]:
    found = []
    for slot in game.plot.table:
        card = game.card(slot)
        if card.challenge and not (card.corrupt or card.wares or card.action):
            continue
        if card.corrupt:
            found.append(Offer(f"b{slot.id}", "bribe", card.name, BRIBE, slot=slot))
        if isinstance(card.condition, Pay):
            found.append(Offer(f"p{slot.id}", "pay", card.name, card.condition.count, slot=slot))
        if _is_free_to_take(game, card):
            found.append(Offer(f"t{slot.id}", "take", card.name, slot=slot))
        for number, name in enumerate(card.wares):
            if name not in slot.sold:
                price = game.deck.item[name].price
                found.append(Offer(f"w{slot.id}.{number}", "buy", card.name, price, name, slot=slot))
        if card.action and card.kind != "ally":
            found.append(Offer(f"a{slot.id}", "special", card.name, card.action.wealth, special=card.action))
    for slot in game.plot.allies:
        if slot.uses != 0 and (action := game.card(slot).action):
            found.append(
                Offer(f"a{slot.id}", "special", slot.card, action.wealth, special=action, gear=slot.id)
            )
    return found


def gear_offers(character: Character) -> list[Offer]:
    found = []
    for gear in character.gear:
        if isinstance(power := gear.ability.power, Special):
            name = gear.ability.name
            found.append(Offer(f"g{gear.id}", "special", name, power.wealth, special=power, gear=gear.id))
    return found


def require_open(game: Game, character: Character, offer: Offer) -> None:
    """Refuses an offer that the Character cannot take up just now."""
    action_checks.require_rested(character)
    if not offer.free:
        action_checks.require_action(character)
    elif offer.key in character.freely_used:
        raise Refusal("used", f"{offer.source} works once a round. Use it again in the next.")
    elif len(character.freely_used) >= MAX_FREE_ACTIONS:
        raise Refusal(
            "used", f"A Character has at most {MAX_FREE_ACTIONS} free actions a round. Use it in the next."
        )
    if offer.how == "buy":
        effect_queue.require_room(character)
    elif offer.slot:
        action_checks.require_unreserved(game, offer.slot)
    if character.wealth < offer.wealth:
        raise Refusal(
            "too_poor",
            f"That costs {offer.wealth} Wealth, and {character.name} has {character.wealth}. Another "
            "Character can hand some over with /act give.",
        )


def is_deadly(game: Game, character: Character, offer: Offer) -> bool:
    return offer.special is not None and mortality.could_kill(game, offer.special.effects, character)


def use(game: Game, seat: int, move: Use) -> None:
    character = action_checks.actor_in_round(game, seat, move.character, move.round)
    offer = next((offer for offer in offers(game, character) if offer.key == move.offer), None)
    if offer is None:
        raise Refusal("offer_gone", "That is no longer on offer. Your move shows what is.")
    require_open(game, character, offer)
    if not move.confirmed and is_deadly(game, character, offer):
        # One press confirms both, so this is also the warning of Exhaustion.
        too = f" It also leaves {character.name} Exhausted." * (offer.resolve > 0 and character.resolve == 0)
        raise Unconfirmed(
            "deadly", f"Using {offer.source} could kill: it deals someone their last Wound.{too}"
        )
    if offer.resolve:
        action_checks.confirm_spend(character, move.confirmed)
    if offer.free:
        character.freely_used.append(offer.key)
    else:
        character.acted = True
    character.wealth -= offer.wealth
    cast = _cast(game, offer)
    game.events.append(
        Used(character.id, offer.how, offer.source, offer.item, offer.wealth, offer.resolve, cast)
    )
    if offer.special:
        _special(game, seat, character, offer, move.target)
    elif offer.slot and offer.how == "buy":
        offer.slot.sold.append(offer.item)
        effect_queue.equip(game, character, offer.item)
    elif offer.slot:
        goals.overcome(game, offer.slot, character)


def can_be_overcome(game: Game, card: Card) -> bool:
    """Whether there is any way to overcome it."""
    return bool(card.challenge or card.condition or card.corrupt) or _is_free_to_take(game, card)


def _cast(game: Game, offer: Offer) -> Cast:
    """Of the card that makes the offer. A special action's key holds that card's id."""
    offering = (
        one for one in game.plot.table + game.plot.allies if one is offer.slot or offer.key == f"a{one.id}"
    )
    return next((one.cast for one in offering), ())


def _is_free_to_take(game: Game, card: Card) -> bool:
    if card.kind != "opportunity" or card.challenge or card.condition or card.corrupt:
        return False
    return bool(card.reward) or goals.is_keystone(game, card)


def _special(game: Game, seat: int, character: Character, offer: Offer, target: int | None) -> None:
    assert offer.special is not None
    if offer.resolve:
        effect_queue.spend_resolve(game, character, offer.resolve)
    if offer.gear is not None:
        effect_queue.wear(game, character, offer.gear)
    queue = game.plot.queue
    first = len(queue)
    effects, cast = offer.special.effects, _cast(game, offer)
    effect_queue.enqueue(game, effects, offer.source, "action", game.new_id(), character.id, cast)
    for pending in queue[first:]:
        if target is not None and isinstance(pending.effect, Clause) and pending.effect.who == "one":
            picked = game.character(target)
            if not effect_queue.is_kind(pending.effect):
                rights.controlled(game, seat, target)
            game.plot.volunteers[pending.key] = picked.id
    effect_queue.run(game)
