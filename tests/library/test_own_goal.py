"""Reading a typed Goal, composing it, and playing it out on every kind of deck."""

from itertools import product

import pytest

from talekeeper.engine import referee
from talekeeper.engine.autopilot import Sensible
from talekeeper.engine.events import KeystoneEarned, Revealed
from talekeeper.engine.figures import script
from talekeeper.engine.figures.roles import STANDARD_ROLES
from talekeeper.engine.figures.templates import Named
from talekeeper.engine.formats import STORY
from talekeeper.engine.moves import Actor, SetUp, Typed
from talekeeper.engine.plot.own_goal import GoalWords
from talekeeper.library.balance.one_game import draw_party, seat_party
from talekeeper.library.builder import build_deck
from talekeeper.library.builtin import builtin_decks, for_play, playable_keys
from talekeeper.library.own_goal.difficulty import tuned
from talekeeper.library.own_goal.goal_builder import CLIMAX, beats, compose
from talekeeper.library.own_goal.typed_words import read_people, read_words

# It has its own Aspects, no figures, and a Keystone that belongs to no Goal.
HOMEMADE = {
    "name": "Homemade",
    "aspects": ["Wit", "Grit"],
    "cards": [
        {"name": "Mud", "kind": "obstacle", "challenge": "Wit 3/Grit 3", "copies": 9},
        {"name": "Gold", "kind": "opportunity", "challenge": "Wit 3", "keystone": True},
    ],
    "goals": [{"name": "Aim", "kind": "random"}],
}
SHAPES = list(product(CLIMAX, range(6)))


def deck_of(key):
    return for_play([builtin_decks().get(key) or build_deck(HOMEMADE).deck])


def words_of(length, count):
    return GoalWords("Aim", tuple(f"Step {at}" for at in range(count)), length)


def test_a_list_reads_the_same_however_it_is_typed():
    typed = " 1. search her flat.\r\n\r\n2) “Ask  Ray”\n- 3 a.m. shift\n• who lied?\n1999 again..."
    milestones = ("Search her flat", "Ask Ray", "3 a.m. shift", "Who lied?", "1999 again...")
    assert read_words("  find   her. ", typed) == GoalWords("Find her", milestones)


@pytest.mark.parametrize(
    ("line", "read"),
    [
        (
            "Dr. Voss, the Villain, he/him, runs it, badly",
            Typed("Dr. Voss", "villain", "he", "Runs it, badly."),
        ),
        ("- Ray (my partner; xe/xem/xyr)", Typed("Ray", "friend", "xe/xem/xyr")),
        ("Jo - my little sister", Typed("Jo", "loved one", "she", "My little sister.")),
        ("Mum", Typed("Mum", "loved one", "she")),
        ("Ida: the mayor's sister", Typed("Ida", None, None, "The mayor's sister.")),
        ("Anne-Marie, nurse/midwife", Typed("Anne-Marie", None, None, "Nurse/midwife.")),
        ("Maya", Typed("Maya", "offstage")),
        ("May", Typed("May")),
        ("Juno, my best friend", Typed("Juno", "friend", None, "My best friend.")),
        ("Juno, my former friend", Typed("Juno", None, None, "My former friend.")),
        ("Juno, my sister's friend", Typed("Juno", None, None, "My sister's friend.")),
        ("Lt. Vance - the bad guy", Typed("Lt. Vance", "villain")),
        ("St Jude’s Hospital", Typed("St Jude’s Hospital", "place")),
        ("the engine room", Typed("the engine room", "place")),
        ("Ray, works at the hospital", Typed("Ray", None, None, "Works at the hospital.")),
    ],
)
def test_a_line_of_people_and_places(line, read):
    assert read_people(line, STANDARD_ROLES, "Clear Maya’s name") == (read,)


def test_every_scene_can_come_up():
    deck = deck_of("homemade")
    composed = (compose(words_of(*shape), deck, str(seed)) for shape in SHAPES for seed in range(30))
    assert {card.text for own in composed for card in own.cards} == {card.text for card in beats().cards}


def test_every_built_in_deck_has_limits_of_its_own():
    assert set(playable_keys()) == tuned().keys()


@pytest.mark.parametrize("key", [*playable_keys(), "homemade"])
def test_any_shape_plays_to_an_ending_in_order_with_everyone_named(key):
    deck, outcomes = deck_of(key), set()
    for at, (length, count) in enumerate(SHAPES):
        own = compose(words_of(length, count), deck, seed := f"{key}/{at}")
        game = seat_party(deck, None, draw_party(deck, 1 + at % 3, seed), seed)
        referee.play_in_place(game, Actor(1, "Ana"), SetUp(own.goal.name, own=own))
        policy, events = Sensible(game.deck), []
        while not game.story.ending:
            events += referee.play_in_place(game, *policy.party_move(game))
        outcomes.add(game.story.ending.outcome)
        earned = tuple(one.card for one in events if isinstance(one, KeystoneEarned))
        assert earned == own.keystones[: len(earned)] and game.plot.needed == len(own.keystones)
        assert len(own.keystones) == (count or {"short": 3, "medium": 5, "long": 7}[length])
        for shown in (one for one in events if isinstance(one, Revealed) and game.deck.card[one.card].goal):
            card = game.deck.card[shown.card]
            assert len({figure for _, figure in shown.cast}) >= len(set(card.roles) - {"place"})
            told = script.staged(game, card, shown.cast, Named("Ana"))
            assert "{" not in repr([told.text, told.success, told.failure, told.question, told.choices])
        assert f"“{own.goal.name}”" in script.ending_line(game)
        assert STORY.validate_json(STORY.dump_json(game.story)) == game.story
    assert "victory" in outcomes
