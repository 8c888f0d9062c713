"""A round's plan, kept for as long as only the things that it allowed for have happened."""

from collections.abc import Hashable
from math import inf

from talekeeper.engine.autopilot.planner import Course, Hand, Plan
from talekeeper.engine.autopilot.survey import Survey
from talekeeper.engine.game import Game
from talekeeper.engine.plot import ongoing_rules
from talekeeper.engine.state import Character


class RoundPlan:
    def __init__(self, survey: Survey, first: list[Character]) -> None:
        """Everyone is planned for, but after `first`, who cannot wait for other players."""
        self.survey = survey
        self._story = survey.game.story  # The plan holds its Characters, so it follows only moves in place.
        ours = {one.id for one in first}
        self._hands = sorted(survey.hands(), key=lambda hand: hand.character.id not in ours)
        self._plan = Plan(self._hands, survey.prospects.effort)
        self._footing = _footing(survey.game)
        self._newest = survey.game.story.last_id
        self._characters = [hand.character for hand in self._hands]
        self._forms = _forms(survey.game, self._characters)
        self._turn = 0

    def catch_up(self, game: Game) -> bool:
        """Moves on to whoever is next. False if the plan no longer holds."""
        survey, story, table = self.survey, game.story, game.plot.table
        if story is not self._story or _footing(game) != self._footing:
            return False
        if table and table[-1].id > self._newest:
            return False
        if story.rules.mortal and len(game.party) != len(survey.prices.party):
            return False
        if survey.out_of_reach < inf and survey.out_of_reach <= survey.wealth():
            return False
        turn = 0
        for character in self._characters:
            turn += character.acted
        self._turn = turn
        return _forms(game, self._characters[turn:]) == self._forms[turn:]

    def next_action(self) -> tuple[Hand, Course | None]:
        """Someone must have yet to act."""
        turn, survey = self._turn, self.survey
        return self._hands[turn], self._plan.course(turn, survey.standing(), survey.wealth())

    def relief(self, slot: int) -> float:
        """How the rest of the round's worth changes without this card: others could have beaten it."""
        cards = self.survey.standing()
        return self._change(cards, cards & ~self.survey.bit(slot))

    def stake(self, slot: int, character: Character) -> float:
        """What one success of this Character's against the card adds to the round."""
        survey = self.survey
        cards = survey.standing()
        left = cards & survey.bit(slot)
        taken = left & -left
        return self._change(cards, cards ^ taken) + (survey.stake(slot, character) if taken == left else 0)

    def _change(self, before: int, after: int) -> float:
        turn, plan, wealth = self._turn, self._plan, self.survey.wealth()
        return plan.worth(turn, after, wealth) - plan.worth(turn, before, wealth)


def _footing(game: Game) -> object:
    """All that changes everyone's odds."""
    plot = game.plot
    return plot.round, plot.discarding, len(plot.lasting), ongoing_rules.in_force(game)


def _forms(game: Game, characters: list[Character]) -> list[Hashable]:
    players = game.story.players
    return [
        (one.acted, one.wounds, one.resolve, one.exhausted, len(one.gear), players[one.seat].inspiration)
        for one in characters
    ]
