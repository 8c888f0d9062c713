"""What holds for both policies: legal moves, no peeking, and a stand-in's limits."""

from dataclasses import replace

import pytest

from talekeeper.engine import referee
from talekeeper.engine.autopilot import Schemer, policy_named
from talekeeper.engine.events import Died
from talekeeper.engine.moves import Actor, Draw, Give, HandOver, SetRules, Skip
from talekeeper.library.balance.one_game import draw_party, play_out, seat_party
from tests.engine.everything import DECK
from tests.engine.tables import ANA, BEN, SAFE, begin, deck, obstacle, of, opportunity, quest, quiet

pytestmark = pytest.mark.parametrize("name", ["sensible", "random"])
HOST = Actor(1, "Player 1")
FUSE = opportunity("Fuse", "Rogue 8", keystone=True, penalty="The Goal is lost")


def lobbies(sizes=(1, 2, 4, 8), games=4):
    for goal in DECK.goal:
        for size in sizes:
            for number in range(games):
                party = draw_party(DECK, size, str(number))
                game = seat_party(DECK, goal, party, str(number), rival=number > 1)
                rules = SetRules(number == 1, number != 2, mortal=2 if number % 2 else 0)
                referee.play(game, HOST, rules)
                yield game


def test_plays_every_mechanic_to_the_end_without_a_refusal(name):
    policy = policy_named(name, DECK)
    outcomes = {play_out(game, policy, Schemer(DECK)).outcome for game in lobbies()}
    assert {"won", "death", "setbacks"} <= outcomes <= {"won", "death", "rounds", "setbacks", "card"}


def test_moves_do_not_depend_on_what_players_cannot_see(name):
    for game in lobbies(sizes=[3], games=2):
        while not game.story.ending:
            other = game.copy()
            other.story.seed, other.plot.due = "another", []
            turn = policy_named(name, DECK).party_move(game)
            assert policy_named(name, DECK).party_move(other) == turn
            referee.play(game, *turn)


def test_stand_ins_move_only_their_own_characters_and_never_lose_or_kill(name):
    policy = policy_named(name, DECK)
    for game in lobbies(sizes=(1, 3)):
        referee.play(game, HOST, Draw(confirmed=True))
        while not game.story.ending and game.plot.round < 15:
            for character in game.party:
                while turn := policy.character_move(game, [character.id]):
                    assert game.seat_of(turn.actor.user) == character.seat
                    assert getattr(turn.move, "character", character.id) == character.id
                    assert not isinstance(turn.move, Give | Draw)
                    assert not of(Died, referee.play(game, *turn))
                    assert not game.story.ending or game.story.ending.outcome == "victory"
            while game.in_round and not game.plot.discarding and not all(one.acted for one in game.party):
                referee.play(game, HOST, Skip())
            if not game.story.ending:
                referee.play(game, HOST, Draw(game.plot.round, confirmed=True))


def test_a_stand_in_leaves_a_fatal_failure_open(name):
    table = begin(deck(FUSE, goal=quest(keystones=1)), "Alessa", dice={"Alessa": (1,)})
    table.adjust("Alessa", resolve=0)
    table.face("Alessa", "Fuse")
    policy, alessa = policy_named(name, table.game.deck), [table["Alessa"].id]
    assert policy.character_move(table.game, alessa) is None
    assert policy.character_move(table.game, alessa, may_lose=True) is not None


def test_a_stand_in_spends_nothing_of_another_players(name):
    judge = obstacle("Judge", "Mystic 9", corrupt=True)
    tithe = opportunity("Tithe", action="Action: Gain 9 Wealth; Every Character loses Wealth")
    cards = deck(judge, tithe, SAFE, goal=quest(keystones=1, setbacks=2))
    for seed in range(10):
        table = begin(cards, "Alessa", "Dorn", where=lambda table: "Safe" not in table.cards)
        table.adjust("Dorn", wealth=1)
        policy = policy_named(name, cards, str(seed))
        while turn := policy.character_move(table.game, [table["Alessa"].id]):
            table.play(*turn)
        assert table["Alessa"].acted
        assert (table["Dorn"].wealth, table["Dorn"].acted) == (1, False)


def test_a_stand_in_does_not_settle_its_players_other_roll(name):
    table = begin(deck(obstacle("Wall", "Rogue 8"), quiet(1)), "Alessa", "Dorn", dice={"Alessa": (1,)})
    table.play(BEN, HandOver(ANA, table["Dorn"].id))
    table.face("Alessa", "Wall")
    assert policy_named(name, table.game.deck).character_move(table.game, [table["Dorn"].id]) is None


@pytest.mark.parametrize("others", [["Dorn"], ["Dorn", "Donagut"]])
def test_nobody_acts_who_is_about_to_die_of_a_pick(name, others):
    trap = obstacle("Trap", "Mystic 12", penalty="A Character gains a Wound")
    table = begin(deck(trap, quiet(len(others))), "Alessa", *others, mortal=1)
    table.face("Dorn", "Trap")
    for seed in range(10):
        game = table.game.copy()
        events = referee.play(game, *policy_named(name, game.deck, str(seed)).party_move(game))
        assert [one.character for one in of(Died, events)] == [table["Alessa"].id]


def test_plays_a_story_with_no_goal(name):
    open_ended = replace(DECK, goals=())
    game = seat_party(open_ended, None, draw_party(DECK, 2, "0"), "0")
    played = play_out(game, policy_named(name, open_ended))
    assert (played.outcome, played.rounds) == ("unfinished", 60)
