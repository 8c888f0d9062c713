"""The `sensible` policy: it prices the table, plans the round, and makes the plan's first move."""

from talekeeper.engine.autopilot import fallback
from talekeeper.engine.autopilot.odds_cache import Prospects
from talekeeper.engine.autopilot.planner import Course, retrying
from talekeeper.engine.autopilot.policy import WHOLE, Policy, Remit
from talekeeper.engine.autopilot.round_plan import RoundPlan
from talekeeper.engine.autopilot.step_budget import Spent
from talekeeper.engine.autopilot.survey import Survey
from talekeeper.engine.game import Game
from talekeeper.engine.moves import Act, Face, Give, Inspire, Move, Reroll, Use
from talekeeper.engine.plot import reveal
from talekeeper.engine.plot.cards import Deck
from talekeeper.engine.plot.offers import Offer, offers
from talekeeper.engine.state import Character, OpenChoice, Roll, Slot


class Sensible(Policy):
    """One serves any number of games with the same deck, and is quicker for being kept."""

    def __init__(self, deck: Deck) -> None:
        self._prospects = Prospects(deck)
        self._agenda: RoundPlan | None = None

    def discard(self, game: Game) -> Slot:
        self._prospects.effort.allow_for(game)
        try:
            return self._discard(game)
        except Spent:
            return reveal.worst(game)

    def second_chance(self, game: Game, roll: Roll, choices: list[Move], remit: Remit) -> Move:
        self._prospects.effort.allow_for(game)
        try:
            return choices[0] if len(choices) == 1 else self._second_chance(game, roll, choices, remit)
        except Spent:
            self._agenda = None
            return choices[0]

    def choose(self, game: Game, pending: OpenChoice) -> int:
        self._agenda = None  # The plan did not allow for what this gives or costs.
        return super().choose(game, pending)

    def act(self, game: Game, ready: list[Character], remit: Remit) -> tuple[Character, Move] | None:
        self._prospects.effort.allow_for(game)
        try:
            return self._act(game, ready, remit)
        except Spent:
            self._agenda = None
            character = next(one for one in ready if not one.acted)
            return character, fallback.act(game, character, remit)

    def _discard(self, game: Game) -> Slot:
        survey = Survey(game, self._prospects, WHOLE)
        agenda = RoundPlan(survey, [])
        return max(reveal.fresh(game), key=lambda slot: agenda.relief(slot.id) - survey.left_alone(slot))

    def _second_chance(self, game: Game, roll: Roll, choices: list[Move], remit: Remit) -> Move:
        agenda = self._kept(game, remit) or RoundPlan(Survey(game, self._prospects, remit, roll), [])
        survey, character = agenda.survey, game.character(roll.character)
        stake = agenda.stake(roll.slot, character)
        inspiration = survey.prices.inspiration
        regains = roll.result == 0 and not game.story.players[character.seat].inspiration

        def worth(move: Move) -> float:
            if isinstance(move, Inspire):
                return stake - inspiration
            if isinstance(move, Reroll):
                hit = roll.attempt.likelihood
                return retrying(hit * stake, 1 - hit, survey.rerolls(character))
            return inspiration if regains and game.story.rules.inspiration_on_dice else 0

        return max(choices, key=worth)  # Accept comes first, and so wins a tie.

    def _act(self, game: Game, ready: list[Character], remit: Remit) -> tuple[Character, Move] | None:
        waiting = []
        for character in ready:
            if not character.acted:
                if character.exhausted:
                    self._agenda = None
                    return character, Act(character.id, "rest", game.plot.round)
                waiting.append(character)
        if not waiting:
            return None
        agenda = self._kept(game, remit)
        hand, course = agenda.next_action() if agenda else (None, None)
        if (
            agenda is None
            or hand is None
            or (course and course.offer and _is_gone(game, hand.character, course))
        ):
            self._agenda = None
            survey = Survey(game, self._prospects, remit)
            for character in ready if survey.has_free_actions else ():
                if offer := survey.free_action(character):
                    return _take_up(survey, character, offer)
            agenda = RoundPlan(survey, waiting)
            hand, course = agenda.next_action()
        character = hand.character
        self._agenda = agenda if remit.is_whole else None
        if course and course.offer:
            return _take_up(agenda.survey, character, course.offer)
        if course:
            return character, Face(character.id, course.slot, course.approach)
        round_ = game.plot.round
        return character, Act(character.id, "heal" if hand.idle > 0 else "pass", round_, confirmed=True)

    def _kept(self, game: Game, remit: Remit) -> RoundPlan | None:
        """Only when playing everyone: other players' moves are not in the plan."""
        return self._agenda if remit.is_whole and self._agenda and self._agenda.catch_up(game) else None


def _is_gone(game: Game, character: Character, course: Course) -> bool:
    """The plan knows which cards are beaten, but not that a card's wares and special action go with it."""
    return not course.card and course.offer not in offers(game, character)


def _take_up(survey: Survey, character: Character, offer: Offer) -> tuple[Character, Move]:
    """The offer, or first a gift towards its price."""
    short = offer.wealth - character.wealth
    if short > 0:
        giver = max((one for one in survey.sharing if one is not character), key=lambda one: one.wealth)
        return giver, Give(giver.id, character.id, min(short, giver.wealth))
    target = survey.target(offer)
    return character, Use(character.id, offer.key, target, survey.game.plot.round, confirmed=True)
