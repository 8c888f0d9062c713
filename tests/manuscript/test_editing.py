"""How a finished story is edited: what is left out, what is moved, and why it was lost."""

import pytest

from talekeeper.engine import events as e
from talekeeper.engine.formats import EVENTS
from talekeeper.engine.moves import Accept, Choose, End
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


def test_choices_follow_ups_and_keystones_are_never_left_out(played):
    prose, cards = played.prose(), played.game.deck.card
    for event in events_of(played):
        if isinstance(event, e.Chose | e.KeystoneEarned):
            assert is_told(cards[event.card].text, prose)
        elif isinstance(event, e.Revealed) and (cause := event.cause) and cause.choice:
            if is_told(cards[event.card].text, prose):
                told = (cards[one].text for one in (cause.card, event.card))
                before, _, after = prose.rpartition(straight(as_chosen(cause.choice)))
                assert all(map(is_told, told, (before, after)))
            else:
                assert straight(event.card) not in played.left_out()  # Nobody took it up.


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


def test_nothing_new_is_raised_between_the_last_two_keystones():
    story = Recording("frontier", seed="1").start("Bring Kettle Home").finish()
    prose, events, cards = story.prose(), events_of(story), story.game.deck.card
    won = [at for at, one in enumerate(events) if isinstance(one, e.KeystoneEarned)]
    late = [one for one in events[won[-2] : won[-1]] if isinstance(one, e.Revealed) and not one.cause]
    unrelated = [straight(f"{one.card}. ") for one in late if not cards[one.card].goal]
    before, _, after = prose.rpartition(straight(f"{events[won[-2]].card}. "))
    assert any(one in before for one in unrelated) and not any(one in after for one in unrelated)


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
    assert f"Purse failure {names(story)[0]}. The chance is lost." in story.prose()


def test_a_defeat_names_the_setbacks_that_brought_it():
    story = begin(deck(card("Gate"), card("Wolf"), WAIT, goal=LONG_QUEST | {"setbacks": 2}))
    first, last = (one.card for one in story.game.plot.table if one.card != "Wait")
    next_round(story)
    why = f"You might have recovered from “{first}”. But “{last}” is one setback too many. You lose."
    assert in_order(story.prose(), f"{first}. {first} scene", f"{last}. {last} scene", why)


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
    why = f"“Key”, which has been too much for {names(story)[0]}" if tried else "no time left to see “Key”"
    assert in_order(story.prose(), "Gate aftermath", "Key scene", why, "You lose.")


@pytest.mark.parametrize(
    ("option", "said"),
    [
        ("Keep the gun!", "to keep the gun"),
        ("Have Miss Finch testify", "to have Miss Finch testify"),
        ("Lie, and say nothing", "to lie, and say nothing"),
        *((one, f"“{one}”") for one in ("The red door", "Call of the wild", "Break Street", "Keeper's way")),
    ],
)
def test_only_a_plain_order_is_worked_into_a_sentence(option, said):
    assert as_chosen(option) == said
