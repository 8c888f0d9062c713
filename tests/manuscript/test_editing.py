"""How a finished story is edited: what is left out, what is moved, and why it was lost."""

import re

import pytest

from talekeeper.engine import events as e
from talekeeper.engine.formats import EVENTS
from talekeeper.engine.moves import Accept, Choose, End
from talekeeper.engine.state import Figure, RoleChange
from talekeeper.manuscript.export import export
from talekeeper.manuscript.prose.options import as_chosen
from tests.engine.tables import choice, figure
from tests.manuscript.full_game import begin, card, deck, face, names, next_round
from tests.manuscript.reading import in_order
from tests.manuscript.stories import PLAYERS, Recording, straight

QUEST = {"name": "Quest", "kind": "random", "keystones": 1, "victory": "You win.", "defeat": "You lose."}
KEY = card("Key", "opportunity", keystone=True)
LONG_QUEST = {"name": "Quest", "kind": "streamlined", "defeat": "You lose."}
WAIT = card("Wait", "opportunity", "", keystone=True, goal="Quest", condition="Last 20 rounds")
CRAKE = [figure("Crake", "villain", "he")]


def events_of(story):
    return [event for one in story.records for event in EVENTS.validate_json(one.events)]


@pytest.fixture(scope="module", params=["frontier", "city", "voyage"])
def played(request):
    story = Recording(request.param)
    return story.start(story.game.deck.goals[2].name).finish()


def test_every_scene_that_was_faced_is_told_or_listed_with_whoever_won_it(played):
    prose, left_out = played.prose(), played.left_out()
    lines = {one.name: one.text for one in played.game.deck.cards}
    assert left_out
    for won in played.game.plot.cleared:
        if f"“{straight(won.card)}”" in left_out:
            surname = played.game.character(won.character).name.split()[-1]
            assert any(surname in one and straight(won.card) in one for one in left_out.split("; "))
        else:
            assert is_told(lines[won.card], prose)


def is_told(line, prose):
    """By its longest stretch without a role in it."""
    return straight(max((one.rpartition("}")[2] for one in line.split("{")), key=len)) in prose


def test_keystones_are_told_and_a_follow_up_goes_or_stays_with_its_cause(played):
    prose, cards, left_out = played.prose(), played.game.deck.card, played.left_out()
    for event in events_of(played):
        if isinstance(event, e.KeystoneEarned) or (isinstance(event, e.Chose) and cards[event.card].goal):
            assert is_told(cards[event.card].text, prose)
        elif isinstance(event, e.Revealed) and (cause := event.cause) and cause.choice:
            if is_told(cards[event.card].text, prose):
                told = (cards[one].text for one in (cause.card, event.card))
                before, _, after = prose.rpartition(straight(as_chosen(cause.choice)))
                assert all(map(is_told, told, (before, after)))
            elif straight(event.card) in left_out:
                assert straight(cause.card) in left_out


def side_threads(count, party, dice, *, wrote=False, keystones=(WAIT,)):
    """A finished story with ten of the Goal's own scenes, and `count` choices that each have a follow-up."""
    dice += [6] * 100
    own = [card(f"Own{number}", "event", "", goal="Quest", effect="Gain Wealth") for number in range(10)]
    causes = [card(f"Cause{number}") for number in range(count)]
    sequels = [
        card(f"Sequel{number}", "event", "", effect="Gain Wealth", aside=True) for number in range(count)
    ]
    options = [
        choice(option, f"Cause{number}", effect, text="{name} does.", epilogue=f"Epilogue{number}.")
        for number in range(count)
        for option, effect in (
            ("Go on", f'Shuffle in "Sequel{number}" within 1 round'),
            ("No", "Gain Wealth"),
        )
    ]
    story = begin(
        deck(*own, *causes, *sequels, *keystones, goal=LONG_QUEST, figures=CRAKE, choices=options),
        party=party,
    )
    faced = set()
    while len(faced) < count:
        fresh = [one.card for one in story.game.plot.table if one.card.startswith("Cause")]
        for who, name in zip(range(party), fresh, strict=False):
            face(story, who, name)
            story.play(Choose(story.game.plot.choices[0].id, 0), PLAYERS[who])
            faced.add(name)
            if wrote:
                story.write("That mattered.")
        next_round(story)
    story.play(End())
    return story


@pytest.mark.parametrize("party", [1, 3])
def test_the_budget_of_side_threads_is_the_same_for_any_party(party, dice):
    story = side_threads(6, party, dice)
    prose, whole = story.prose(), story.prose(mechanics=True)
    credits = export([story.part()], "markdown")[0].data.decode().partition("## Credits")[2]
    told = [number for number in range(6) if f"Cause{number} scene" in prose]
    assert 2 <= len(told) <= 3  # A third may be needed for one Character's only deed.
    for number in range(6):
        lines = [f"Cause{number} scene", f"Sequel{number} scene", f"Epilogue{number}."]
        assert in_order(whole, *lines)
        if number in told:
            assert in_order(prose, *lines)
        else:
            assert not any(one in prose for one in lines)
            assert re.search(f"In “Cause{number}”, .* chose to go on. Epilogue{number}", credits)


def test_side_threads_that_somebody_wrote_about_are_outside_the_budget(dice):
    prose = side_threads(6, 3, dice, wrote=True).prose()
    assert all(f"Sequel{number} scene" in prose for number in range(6))


def test_an_edited_story_has_no_roll_calls(played):
    stock = ("makes a start", "sets to work.", "lends a hand", "fares no better", "It helps to have")
    assert any(one in played.prose(mechanics=True) for one in stock)
    assert not [one for one in stock if one in played.prose()]


def test_a_success_after_a_failure_is_said_to_be_a_second_chance(dice):
    dice += [1, 6]
    story = begin(deck(KEY, goal=QUEST | {"stay": True}))
    story.play(Accept(face(story, 0, "Key")))
    next_round(story)
    face(story, 0, "Key")
    assert in_order(story.prose(), "Key failure", "beyond you", "another chance. Key success")


def test_a_scene_that_somebody_wrote_about_is_kept(played):
    left_out, dealt = played.left_out(), (one for one in events_of(played) if isinstance(one, e.Revealed))
    name = next(one.card for one in dealt if f"“{straight(one.card)}”" in left_out)
    story = Recording(played.game.deck).start(played.game.goal.name)
    while not any(isinstance(one, e.Revealed) and one.card == name for one in story.step()):
        pass
    story.write("I shall not forget this.")
    assert is_told(story.game.deck.card[name].text, story.finish().prose())


def test_a_running_story_has_nothing_left_out(played):
    story = Recording(played.game.deck).start(played.game.goal.name)
    for _ in range(len(played.records) - 12):
        story.step()
    assert story.game.story.ending is None and not story.left_out()


def test_a_deck_without_threads_gives_its_whole_book():
    gates = [card(f"Gate{number}") for number in range(24)]
    story = begin(deck(*gates, WAIT, goal=LONG_QUEST, figures=CRAKE), party=3)
    for _ in range(7):
        next_round(story)
    story.play(End())
    assert all(one["text"] in story.prose() for one in gates)


def test_a_follow_up_is_told_next_to_its_cause(dice):
    dice += [6, 6, 6]
    causes = [card(name) for name in "ABC"]
    sequels = [card(f"Sequel{name}", "event", "", effect="A Character gains Wealth") for name in "ABC"]
    options = [
        choice(option, name, effect, text="{name} does.")
        for name in "ABC"
        for option, effect in (("Go on", f'Shuffle in "Sequel{name}" within 1 round'), ("No", "Gain Wealth"))
    ]
    aside = [one | {"aside": True} for one in sequels]
    story = begin(deck(*causes, *aside, WAIT, goal=LONG_QUEST, figures=CRAKE, choices=options), party=3)
    for who, name in enumerate("ABC"):
        face(story, who, name)
        story.play(Choose(story.game.plot.choices[0].id, 0), PLAYERS[who])
    next_round(story)
    assert in_order(story.prose(), "C success", "SequelA scene")
    story.play(End())
    assert in_order(story.prose(), *(one for name in "ABC" for one in (f"{name} success", f"Sequel{name}")))


def test_no_side_thread_interrupts_a_keystone_that_takes_time(dice):
    start, ride = (WAIT | {"name": name, "text": f"{name} scene."} for name in ("Start", "Ride"))
    ride |= {"condition": "Last 3 rounds", "success": "Ride success."}
    story = side_threads(6, 3, dice, keystones=[start | {"condition": "Last 1 round"}, ride, WAIT])
    prose = story.prose()
    played, told = (
        one[one.index("Ride scene") : one.index("Ride success")]
        for one in (story.prose(mechanics=True), prose)
    )
    side = re.findall(r"(?:Cause|Sequel)\d scene", played)
    assert any(one in prose for one in side) and not any(one in told for one in side)


def test_a_book_opens_on_the_plot(played):
    prose, cards = played.prose(), played.game.deck.cards
    titled = [one for one in cards if straight(f"\n{one.name}. ") in prose]
    assert min(titled, key=lambda one: prose.index(straight(f"\n{one.name}. "))).goal


def test_a_keystone_is_told_after_the_rest_of_its_round(dice):
    dice += [6, 6]
    lock = card("Lock", "opportunity", keystone=True)
    story = begin(deck(KEY, lock, card("Gate"), goal=QUEST | {"keystones": 2}), party=3)
    face(story, 0, "Key")
    face(story, 1, "Gate")
    assert in_order(story.prose(), "Gate success", "Key success")


def test_a_failure_with_no_aftermath_is_said_to_be_one(dice):
    dice.append(1)
    story = begin(deck(card("Purse", "opportunity")))
    story.play(Accept(face(story, 0, "Purse")))
    next_round(story)
    assert f"Purse failure {names(story)[0]}. You come away with nothing." in story.prose()


def test_a_defeat_follows_the_setback_that_brought_it():
    story = begin(deck(card("Gate"), card("Wolf"), WAIT, goal=LONG_QUEST | {"setbacks": 2}))
    first, last = (one.card for one in story.game.plot.table if one.card != "Wait")
    next_round(story)
    why = "None of your setbacks would have stopped you by itself. Together, they do. You lose."
    assert in_order(story.prose(), f"{first} scene", f"{last} scene", why)


def test_a_defeat_names_the_choice_that_brought_it(dice):
    dice.append(6)
    options = [choice("Wait for them", "Gate", "Add a Setback"), choice("Go on", "Gate", "Gain Wealth")]
    cards = deck(card("Gate"), KEY, goal=QUEST | {"setbacks": 1}, figures=CRAKE, choices=options)
    story = begin(cards)
    face(story, 0, "Gate")
    story.play(Choose(story.game.plot.choices[0].id, 0), PLAYERS[0])
    next_round(story)
    assert f"It is {names(story)[0]}'s choice to wait for them that undoes you." in story.prose()


@pytest.mark.parametrize("tried", [True, False])
def test_a_story_that_runs_out_of_time_ends_on_the_keystone_that_was_not_won(dice, tried):
    dice.append(1)
    story = begin(deck(KEY, card("Gate"), goal=QUEST | {"rounds": 1, "stay": True}))
    if tried:
        story.play(Accept(face(story, 0, "Key")))
    next_round(story)
    why = "no time left for another try" if tried else "time has been running out"
    assert in_order(story.prose(), "Gate aftermath", "Key scene", why, "You lose.")


@pytest.mark.parametrize(
    ("option", "said"),
    [
        ("Keep the gun!", "to keep the gun"),
        ("Have Miss Finch testify", "to have Miss Finch testify"),
        ("Keep the gun; you may need it", "to keep the gun"),
        ("Lie, and say nothing", "to lie, and say nothing"),
        ("Have yourselves reported dead", "“Have yourselves reported dead”"),
        *((one, f"“{one}”") for one in ("The red door", "Call of the wild", "Break Street", "Keeper's way")),
    ],
)
def test_only_a_plain_order_is_worked_into_a_sentence(option, said):
    assert as_chosen(option) == said


def test_a_scene_whose_name_comes_only_late_in_its_text_has_its_title():
    story = begin(deck(card("A Thrush", text="The stars go out. The darkness is a thrush.")))
    face(story, 0, "A Thrush")
    assert "A Thrush. The stars go out." in story.prose()


def test_the_cast_list_says_nothing_of_what_a_scene_that_is_left_out_made_of_someone(played):
    def cast_list():
        return export([played.part()], "markdown")[0].data.decode().split("## The Cast")[1].split("## ")[0]

    before, game = cast_list(), played.game
    untold = next(one.name for one in game.deck.cards if f"“{straight(one.name)}”" in played.left_out())
    villain = game.figure(game.plot.bound["villain"])
    changes, villain.changes = villain.changes, (RoleChange("Told", "stranger"), RoleChange(untold, "friend"))
    try:
        assert villain.name.split()[-1] in before and cast_list() == before
    finally:
        villain.changes = changes


def test_one_who_left_an_earlier_story_is_not_in_this_ones_cast():
    story = begin(deck(card("Gate")))
    story.game.story.figures += [
        Figure(901, "Dr Voss", "foe", maker=0, changes=(RoleChange("", None),)),
        Figure(902, "Linh", "friend", maker=0),
    ]
    book = export([story.part()], "markdown")[0].data.decode()
    assert "Linh" in book and "Voss" not in book
