"""Several users play legal and illegal moves at random, and the story stays sound.

A new mechanic needs a card in `everything`, its moves in `any_move` and its checks in `invariants`.
"""

from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import get_args

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from talekeeper.engine import campaigns, formats, moves, referee
from talekeeper.engine.events import Died, Joined, Left, LimitsChanged
from talekeeper.engine.plot import hope
from talekeeper.engine.plot.options import options
from talekeeper.engine.plot.own_goal import GoalWords
from talekeeper.engine.plot.schemes import scheme_options
from talekeeper.engine.refusal import Refusal, Unconfirmed
from talekeeper.library.own_goal.goal_builder import compose
from tests.engine.any_move import MAKERS, any_move, change_the_cast
from tests.engine.everything import DECK, PEOPLED
from tests.engine.invariants import INVARIANTS
from tests.engine.tables import ANA, PLAYERS, Table, of

# One seed a step: Hypothesis's own draws are slow, and favour the first of every list.
RANDOM = st.integers(0, 2**32).map(Random)
ANSWERS = (moves.Reroll, moves.Inspire, moves.Accept, moves.Volunteer, moves.Discard, moves.Choose)
FAIR_PLAY = (*ANSWERS, moves.Face, moves.Use, moves.Draw)


def openings(deck):
    own = compose(GoalWords("Find Moss", ("Ask", "Climb"), "short"), deck, "0")
    starts = [moves.Start("Tale", None, secret=True), moves.Start("Tale", own.goal.name, own=own)]
    return starts + [moves.Start("Tale", goal) for goal in (None, *deck.goal)]


def is_grave(option):
    return option.exhausts or (option.deadly and option.offer is not None)


class Story(RuleBasedStateMachine):
    table = None

    @initialize(random=RANDOM)
    def sit_down(self, random):
        self.deck = random.choice([DECK, PEOPLED, PEOPLED])
        self.table = Table(self.deck, str(random.random()))
        self.cast_changes = {}  # Seeds, by how many moves came before.
        if start := random.choice([None, *openings(self.deck)]):
            self.play(ANA, start)
        self.play(ANA, moves.SetRules(tutorial=random.random() < 0.3, mortal=random.choice([0, 0, 1, 2])))
        if random.random() < 0.5:
            self.attempt(PLAYERS[-1], moves.TakeRival())
        for _ in range(random.randrange(6)):
            self.attempt(random.choice(PLAYERS), moves.Join())

    def play(self, actor, move):
        assert formats.MOVE.validate_json(formats.MOVE.dump_json(move)) == move
        hopeless = hope.is_hopeless(self.table.game)
        events = self.table.play(actor, move)
        if hopeless and isinstance(move, FAIR_PLAY) and not of(LimitsChanged | Joined | Left | Died, events):
            assert self.table.outcome != "victory"
        assert formats.EVENTS.validate_json(formats.EVENTS.dump_json(events, warnings="error")) == events
        for check in INVARIANTS:
            check(self.table.game)

    def attempt(self, actor, move):
        given = self.table.game.story
        before = formats.STORY.dump_json(given)
        with suppress(Refusal):
            self.play(actor, move)
        assert formats.STORY.dump_json(given) == before

    @property
    def host(self):
        return next(one for one in PLAYERS if one.user == self.table.game.host.user)

    @rule(random=RANDOM)
    def anyone_tries_anything(self, random):
        for kind in random.sample(list(MAKERS), 5):
            if kind not in (moves.End, moves.Drop) or random.random() < (0.1 if kind is moves.End else 0.5):
                actor = replace(random.choice([self.host, *PLAYERS]), moderator=random.random() < 0.2)
                self.attempt(actor, any_move(self.table.game, random, kind))

    @rule(random=RANDOM)
    def someone_answers_what_is_open(self, random):
        kind = random.choice(ANSWERS)
        for actor in PLAYERS:
            self.attempt(actor, any_move(self.table.game, random, kind))

    @rule(random=RANDOM)
    def characters_take_listed_options(self, random):
        for character in self.table.game.party:
            actor = random.choice([self.host, self.table.player_of(character.name)])
            game = referee.as_if_acting(self.table.game, self.table.game.seat_of(actor.user))
            listed = options(game, game.character(character.id))
            for option in listed:
                assert self.needs_confirming(actor, option.move) == is_grave(option)
            if listed:
                option = random.choice([one for one in listed if one.attempt or one.offer] or listed)
                self.play(actor, replace(option.move, confirmed=True) if is_grave(option) else option.move)

    @rule(random=RANDOM)
    def the_rival_takes_a_listed_option(self, random):
        story = self.table.game.story
        if listed := scheme_options(self.table.game):
            rival = next(one for one in PLAYERS if one.user == story.players[story.rival].user)
            self.play(rival, random.choice(listed).move)

    @rule(random=RANDOM)
    def someone_changes_the_cast(self, random):
        seed = random.random()
        with suppress(Refusal):
            change_the_cast(self.table.game, Random(seed))
            self.cast_changes.setdefault(len(self.table.log), []).append(seed)
        for check in INVARIANTS:
            check(self.table.game)

    @rule(random=RANDOM)
    def an_ended_story_can_be_carried_on(self, random):
        if self.table.game.story.ending:
            game = campaigns.carry_on(self.table.game, self.deck, "next", self.table.now)
            referee.play(game, random.choice(PLAYERS), random.choice(openings(self.deck)), self.table.now)
            for check in INVARIANTS:
                check(game)

    def needs_confirming(self, actor, move):
        """Any other refusal fails the test."""
        try:
            referee.play(self.table.game.copy(), actor, move, self.table.now)
        except Unconfirmed:
            return True
        return False

    @rule(hours=st.sampled_from([0, 0, 7]))
    def the_host_moves_on(self, hours):
        self.table.now += hours * 3600
        for move in (moves.Skip(), moves.Skip(), moves.Draw(confirmed=True)):
            self.attempt(self.host, move)

    def teardown(self):
        """The list of moves, played again in place with no saving between, tells the same story."""
        if self.table:
            game = referee.new_game(self.table.game.story.seed, self.deck, ANA)
            events = []
            for made, step in enumerate([*self.table.log, None]):
                for seed in self.cast_changes.get(made, ()):
                    change_the_cast(game, Random(seed))
                events += referee.play_in_place(game, *step) if step else []
            assert (game.story, events) == (self.table.game.story, self.table.events)


TestStory = Story.TestCase
TestStory.settings = settings(
    derandomize=True,
    database=None,
    deadline=None,
    phases=[Phase.generate],  # A step is one seed, so shrinking takes minutes and makes nothing simpler.
    max_examples=80,
    stateful_step_count=30,
    suppress_health_check=list(HealthCheck),
)


def test_every_kind_of_move_is_played():
    assert set(MAKERS) == set(get_args(get_args(moves.Move)[0]))


def test_a_deck_is_saved_and_loaded_unchanged():
    for deck in (DECK, PEOPLED):
        assert formats.DECK.validate_json(formats.DECK.dump_json(deck)) == deck
