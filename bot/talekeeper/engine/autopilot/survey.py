"""The table as the planner needs it: each Character's courses of action, priced."""

from operator import attrgetter

from talekeeper.engine.autopilot.odds_cache import Prospects, with_perk
from talekeeper.engine.autopilot.planner import Course, Hand
from talekeeper.engine.autopilot.policy import Remit
from talekeeper.engine.autopilot.prices import Prices
from talekeeper.engine.game import Game
from talekeeper.engine.limits import MAX_FREE_ACTIONS, MAX_GEAR
from talekeeper.engine.plot import effect_queue, ongoing_rules
from talekeeper.engine.plot.actions import HEALED
from talekeeper.engine.plot.cards import Card
from talekeeper.engine.plot.effects import Clause, Effect, Grant, Lose, Perk
from talekeeper.engine.plot.offers import Offer, gear_offers, table_offers
from talekeeper.engine.state import Character, Roll, Slot

# For each Character. With more, a crowded table would take too long to plan.
_COURSES, _COURSES_IN_A_CROWD, _CROWD = 7, 4, 17
_REROLLS = 4
_SURVEY, _SAVING = 200, 15  # Steps of effort: for a survey, and to save each Character after its move.
_WEALTH = attrgetter("wealth")
_SPEND = Lose("resolve")
_LAST_USE = 0.25  # What using up limited gear costs, as a share of beating a card later.


class Survey:
    def __init__(self, game: Game, prospects: Prospects, remit: Remit, rolling: Roll | None = None) -> None:
        self.game, self.remit, self.prospects = game, remit, prospects
        prospects.effort.spend(_SURVEY + _SAVING * len(game.story.cast))
        self.prices = prices = Prices(game, prospects)
        reserved = [roll.slot for roll in game.plot.rolls if roll is not rolling]
        self._slots: list[Slot] = []
        self._cards: list[Card] = []
        self._places: dict[int, int] = {}
        self._bits: dict[int, int] = {}
        low = 0
        for slot in game.plot.table:
            card = game.card(slot)
            if slot.id not in reserved and card.kind not in ("event", "prompt"):
                self._places[slot.id] = len(self._slots)
                self._slots.append(slot)
                self._cards.append(card)
                width = ongoing_rules.successes_needed(game, card)
                self._bits[slot.id], low = (2**width - 1) << low, low + width
        self._breadth = _COURSES if low + len(prices.party) <= _CROWD else _COURSES_IN_A_CROWD
        self._beating = list(map(prices.beating, self._cards))
        # What a card's penalty and Reward are worth, where it does not matter who Faces it.
        self._alike = [
            (
                prices.alike(card.penalty) if card.penalty else 0,
                prices.alike(card.reward) if card.reward else 0,
            )
            for card in self._cards
        ]
        self.sharing = remit.among(prices.party) if remit.may_give else []
        self.out_of_reach = float("inf")  # The lowest price that somebody could not pay.
        self._shown = table_offers(game)
        self._purse = sum(map(_WEALTH, self.sharing))
        self._sells = self.has_free_actions = False
        self._offers = {one.id: self._affordable(one) for one in prices.party}

    def standing(self) -> int:
        """A card's lowest bits go first, one with each success."""
        cards = 0
        for slot in self.game.plot.table:
            own = self._bits.get(slot.id, 0)
            cards |= own & own << len(slot.successes) if slot.successes else own
        return cards

    def wealth(self) -> int:
        """Where nothing is for sale it is left out, so that a gain does not make the plan start again."""
        return sum(map(_WEALTH, self.prices.party)) if self._sells else 0

    def bit(self, slot: int) -> int:
        return self._bits.get(slot, 0)

    def stake(self, slot: int, character: Character) -> float:
        """The worth of this Character's success against the card, over their failure."""
        place, prices = self._places[slot], self.prices
        card = self._cards[place]
        won = self._beating[place] + prices.effects(card.reward, character)
        return won - prices.effects(card.penalty, character)

    def left_alone(self, slot: Slot) -> float:
        """What the card brings if nobody acts on it."""
        card, prices = self.game.card(slot), self.prices
        joins = prices.ally(card) if card.kind == "ally" and not card.challenge else 0
        return joins + prices.effects(card.effect, None) - prices.standing(card)

    def rerolls(self, character: Character) -> list[float]:
        return [self.prices.exhaustion] + [self.prices.resolve] * min(character.resolve, _REROLLS)

    def hands(self) -> list[Hand]:
        """Those yet to act, the least versatile first, so that the others can make up for their failures."""
        hands = [self._hand(one) for one in self.prices.party if not one.acted and not one.exhausted]
        return sorted(hands, key=_versatility)

    def free_action(self, character: Character) -> Offer | None:
        if character.exhausted or len(character.freely_used) >= MAX_FREE_ACTIONS:
            return None
        for offer in self._offers[character.id]:
            if offer.free and offer.key not in character.freely_used and self._special(character, offer) > 0:
                return offer
        return None

    def target(self, offer: Offer) -> int | None:
        """Who gains most from a special action's gift to "a Character"."""
        effects = offer.special.effects if offer.special else ()
        picks = [one for one in effects if isinstance(one, Clause) and one.who == "one"]
        if not picks or not all(map(effect_queue.is_kind, picks)):
            return None
        return max(self.prices.party, key=lambda one: sum(self._clause(pick, one) for pick in picks)).id

    def _hand(self, character: Character) -> Hand:
        prices = self.prices
        courses = self._facings(character)
        for offer in self._offers[character.id]:
            if not offer.free and (course := self._course(character, offer)):
                courses.append(course)
        if len(courses) > self._breadth:
            courses.sort(key=_expected, reverse=True)
            del courses[self._breadth :]
        healing = 0.0
        if character.wounds:
            healing = min(HEALED, character.wounds) * prices.wound - prices.losing(character, _SPEND)
        return Hand(character, courses, max(0, healing), self.rerolls(character))

    def _facings(self, character: Character) -> list[Course]:
        if not self._cards:
            return []
        game, prices, beating = self.game, self.prices, self._beating
        on_dice = game.story.rules.inspiration_on_dice
        inspired = on_dice and game.story.players[character.seat].inspiration
        courses, choosy = [], not self.remit.may_lose
        shots = self.prospects.shots(game, character, self._cards, prices.sources)
        for place, (hit, near, approach) in enumerate(shots):
            slot, card = self._slots[place], self._cards[place]
            if not (hit or near) or (choosy and not self.remit.allows_facing(game, slot, character)):
                continue
            base, reward = self._alike[place]
            if base is None:
                base = prices.effects(card.penalty, character)
            if reward is None:
                reward = prices.effects(card.reward, character)
            worth = beating[place] - base + reward
            if inspired and worth > prices.inspiration:
                hit, base = hit + near, base - near * prices.inspiration
            elif on_dice and not inspired:
                base += near * prices.inspiration
            if worth > 0 or base > 0:
                courses.append(Course(self._bits[slot.id], worth, base, hit, 0, slot.id, approach))
        return courses

    def _affordable(self, character: Character) -> list[Offer]:
        offers = self._shown + gear_offers(character)
        if not offers:
            return offers
        self.prospects.effort.spend(len(offers))
        shares = self.sharing and self.remit.plays(character.id)
        purse = self._purse if shares else character.wealth
        found = []
        for offer in offers:
            self._sells |= offer.wealth > 0
            if offer.wealth > purse:
                self.out_of_reach = min(self.out_of_reach, offer.wealth)
            elif self._is_allowed(offer, character):
                found.append(offer)
                self.has_free_actions |= offer.free
        return found

    def _is_allowed(self, offer: Offer, character: Character) -> bool:
        self.prospects.effort.spend(2 + _size(offer.special.effects if offer.special else ()))
        if offer.how == "buy" and len(character.gear) >= MAX_GEAR:
            return False
        reserved = offer.slot is not None and offer.how != "buy" and offer.slot.id not in self._places
        return not reserved and (self.remit.is_whole or self.remit.allows_offer(self.game, offer, character))

    def _course(self, character: Character, offer: Offer) -> Course | None:
        prices = self.prices
        price = offer.wealth * (prices.wealth + prices.saving)
        card = 0
        if offer.special:
            worth = self._special(character, offer)
        elif offer.how == "buy":
            worth = prices.ability(self.game.deck.item[offer.item].ability, character) - price
        else:
            assert offer.slot is not None
            place, card = self._places[offer.slot.id], self.bit(offer.slot.id)
            worth = self._beating[place] + prices.effects(self._cards[place].reward, character)
            # This is what the Wealth was saved for.
            worth -= 0 if offer.how == "pay" else price
        return Course(card, worth, 0, 1, offer.wealth, offer=offer) if worth > 0 else None

    def _special(self, character: Character, offer: Offer) -> float:
        assert offer.special is not None
        prices = self.prices
        worth = -offer.wealth * (prices.wealth + prices.saving)
        if offer.resolve:
            worth -= prices.losing(character, Lose("resolve", offer.resolve))
            if offer.free and not character.resolve and not character.acted:
                return 0  # Exhaustion would take this round's action.
        if any(gear.id == offer.gear and gear.uses for gear in character.gear):
            worth -= _LAST_USE * prices.later * prices.rounds / (prices.rounds + 1)
        busy = None if offer.free else character
        for effect in offer.special.effects:
            if not isinstance(effect, Clause):
                worth += prices.effects((effect,), character)
            elif effect.who == "you":
                worth += self._clause(effect, character, busy)
            else:
                each = [self._clause(effect, one, busy) for one in prices.party]
                worth += sum(each) if effect.who == "all" else max(each)
        return worth

    def _clause(self, clause: Clause, character: Character, busy: Character | None = None) -> float:
        """Like `Prices.changes`, but a perk's first round is judged on the cards that are really there."""
        worth = 0.0
        for change in clause.changes:
            if not isinstance(change, Grant):
                worth += self.prices.changes((change,), character)
                continue
            worth += self.prices.perk(change.perk, character, change.rounds - 1)
            if not (character.acted or character.exhausted or character is busy):
                worth += self._edge_now(change.perk, character)
        return worth

    def _edge_now(self, perk: Perk, character: Character) -> float:
        before, after = (
            max(map(_expected, self._facings(one)), default=0)
            for one in (character, with_perk(character, perk))
        )
        return after - before


def _size(effects: tuple[Effect, ...]) -> int:
    return sum(len(one.changes) if isinstance(one, Clause) else 1 for one in effects)


def _expected(course: Course) -> float:
    return course.base + course.hit * course.worth


def _versatility(hand: Hand) -> float:
    """A Character whose best course takes no card has nothing to wait for, and may be helping the others."""
    total = hand.idle
    for course in hand.courses:
        expected = course.base + course.hit * course.worth
        total += expected if course.card else -expected
    return total
