"""A plot on demand."""

import re
from functools import cache

import pytest

from talekeeper.engine.refusal import Refusal
from talekeeper.engine.sheets import LEGENDARY, Sheet
from talekeeper.library.builtin import builtin_decks, for_play
from talekeeper.manuscript.outline.abridgement import Excerpt
from talekeeper.manuscript.outline.teller import deck_for, tell_outline
from tests.engine.tables import figure
from tests.manuscript.full_game import card, deck

GOALS = [(key, goal.name) for key, one in builtin_decks().items() for goal in one.goals]


@cache
def setting(key):
    return for_play([builtin_decks()[key]])


@cache
def outline(key, goal):
    return tell_outline(setting(key), 1, goal)


def pattern(line):
    return ".+".join(map(re.escape, re.split(r"\{.*?\}", line)))


def opens(told, line):
    return re.match(pattern(Excerpt.of(line).sentences[0]), told)


def plain_deck(*cards, **goal):
    keys = [card(f"Key{number}", "opportunity", "Luck 3", keystone=True) for number in range(3)]
    return deck(*keys, *cards, goal={"name": "Quest", "kind": "random", "keystones": 3} | goal)


@pytest.mark.parametrize(("key", "goal"), GOALS)
def test_an_outline_turns_on_a_choice_and_fits_one_screen(key, goal):
    told = outline(key, goal)
    assert 120 <= told.word_count <= 300 and 3 <= len(told.beats) <= 5
    assert told.party[0].name.lower() in told.who.lower() and not re.search("[{…]", told.text)
    villain = next(one.name for one in told.figures if one.role == "villain")
    assert told.opposition.lower().startswith(villain.lower())
    sequel = next(one for one in told.beats if one.caused_by == told.choice.beat)
    turn = setting(key).card[told.beats[told.choice.beat - 1].card]
    assert sequel.card in repr(next(one.effect for one in turn.choices if one.name == told.choice.chosen))


@pytest.mark.parametrize(("key", "goal"), [one for one in GOALS if setting(one[0]).acts_of(one[1])])
def test_an_outline_goes_by_the_last_act_to_a_climax_and_its_choice_reaches_the_ending(key, goal):
    told, cards = outline(key, goal), setting(key)
    turn = cards.card[told.beats[told.choice.beat - 1].card]
    taken = next(one for one in turn.choices if one.name == told.choice.chosen)
    endings = cards.goal[goal].victory, cards.goal[goal].defeat, cards.goal[goal].narrow_defeat
    assert turn.goal == goal and opens(told.beats[-2].text, cards.acts_of(goal)[-1].text)
    assert any(opens(told.beats[-1].text, one) for one in endings)
    assert re.search(f"{pattern(taken.epilogue)}$", told.ending)


@pytest.mark.parametrize(
    "goal", ["The Stolen Lease", "Slack Water", "The Sunset Robbery", "A Graft for Home"]
)
def test_a_victory_is_owed_to_what_the_choice_brought_and_the_choice_is_not_made_for_money(goal):
    key = next(key for key, name in GOALS if name == goal)
    told, cards = outline(key, goal), setting(key)
    turn, sequel = (cards.card[one.card] for one in told.beats[:2])
    assert told.outcome == "victory" and (sequel.kind == "ally" or sequel.reward or sequel.effect)
    assert [one.owes for one in told.beats] == ["", "", "help", ""] and "3. Thanks to that:" in told.text
    assert "wealth" not in repr(next(one.effect for one in turn.choices if one.name == told.choice.chosen))


def test_a_defeat_is_owed_to_trouble_that_the_choice_brought():
    told = (tell_outline(setting("anywhere"), seed, "The Night of the Fire") for seed in range(40))
    lost = next(one for one in told if one.outcome == "defeat")
    sequel = lost.beats[1]
    assert re.search(pattern(setting("anywhere").card[sequel.card].aftermath), sequel.text)
    assert lost.beats[-1].owes == "harm" and "4. The choice costs you:" in lost.text


def test_a_figures_tie_to_the_party_is_given_once_where_they_are_first_named():
    told = outline("city", "The Stolen Lease")
    home = next(one for one in told.figures if one.role == "home")
    assert f"{home.name} (your " in told.premise and told.text.count(f"{home.name} (") == 1


def test_a_scene_is_never_told_without_its_outcome():
    lines = {"text": "It looms. " * 40, "success": "You are through."}
    keys = [card(f"Key{number}", "opportunity", "Luck 2", keystone=True, **lines) for number in range(3)]
    told = tell_outline(deck(*keys, goal={"name": "Quest", "kind": "random", "keystones": 3}), 0)
    assert all(one.text.endswith("You are through.") for one in told.beats)


def test_a_seed_gives_one_plot_and_other_seeds_give_others():
    told = [tell_outline(setting("frontier"), seed, "The Town of Perhaps") for seed in (*range(10), 0)]
    assert told[0] == told[-1] and len({one.text for one in told}) == 10
    assert len({one.choice.chosen for one in told}) > 2


def test_a_mystery_ends_with_its_culprit():
    told = tell_outline(setting("city"), 2, "Who Killed the Late Mayor?")
    assert [one for one in told.figures if one.role == "suspect" and one.name.lower() in told.ending.lower()]


def test_with_no_deck_named_every_setting_comes_up_and_a_goal_finds_its_own():
    assert {deck_for(builtin_decks(), seed, None) for seed in range(80)} == {key for key, _ in GOALS}
    assert deck_for(builtin_decks(), 0, "slack water") == "city"


def test_a_deck_with_no_figures_choices_or_endings_still_has_an_outline():
    told = tell_outline(plain_deck(card("Wolf", challenge="Luck 2")), 0)
    assert (told.opposition, told.choice, told.outcome) == ("Wolf.", None, "victory")
    assert sorted(one.card for one in told.beats) == ["Key0", "Key1", "Key2"] and "Quest" in told.premise


def test_any_character_can_be_the_hero_and_their_words_are_no_template():
    hero = Sheet("{villain}", {"Luck": LEGENDARY, "Rogue": 2}, description="I am {name}. And more.")
    assert tell_outline(plain_deck(), 0, hero=hero).who.startswith("You are {villain} (I am {name}) and ")


def test_cards_that_a_server_leaves_out_are_not_told():
    cards = plain_deck(card("Spider", challenge="Luck 9", tags="Spiders"), card("Gate", challenge="Luck 2"))
    assert "Spider" in tell_outline(cards, 0).text
    assert "Spider" not in tell_outline(cards, 0, left_out=("Spiders",)).text


def test_long_winded_cards_are_cut_to_fit():
    wordy = {"text": "word " * 110, "success": "Again and again. " * 17}
    keys = [card(f"Key{number}", "opportunity", "Luck 2", keystone=True, **wordy) for number in range(3)]
    goal = {"name": "Quest", "kind": "random", "keystones": 3, "text": "Go on. " * 80}
    told = tell_outline(deck(*keys, goal=goal, figures=[figure("Crake", "villain")]), 0)
    assert 200 < told.word_count <= 300 and all(one.text for one in told.beats)


def test_a_goal_that_never_ends_is_refused():
    never = card("Key", "opportunity", "Luck 20", keystone=True)
    with pytest.raises(Refusal, match="ending"):
        tell_outline(deck(never, goal={"name": "Quest", "kind": "random", "keystones": 1}), 0)


def test_an_excerpt_is_never_cut_inside_a_quotation_or_after_a_title():
    excerpt = Excerpt.of("Mr. Gaudy leaves a card: “Gone. Sorry.” You read it! “Why?” says Dorn.")
    assert excerpt.sentences == [
        "Mr. Gaudy leaves a card: “Gone. Sorry.”",
        "You read it!",
        "“Why?” says Dorn.",
    ]
