"""Choices, the follow-ups that they and other outcomes bring, and what dropping a card does to both."""

import pytest

from talekeeper.engine.events import ChoiceOffered, Chose, Ended
from talekeeper.engine.figures import script
from talekeeper.engine.moves import Accept, Choose, Draw, End, Leave
from talekeeper.engine.state import Cause
from tests.engine.tables import (
    ANA,
    BEN,
    CY,
    begin,
    choice,
    deck,
    event,
    figure,
    obstacle,
    of,
    opportunity,
    quest,
    quiet,
)

FIGURES = [figure("Crake", "villain"), figure("Odile", "stranger"), figure("Nan", "stranger")]
THIEF = obstacle(
    "Thief", "Rogue 6", text="{stranger} robs you.", penalty='Shuffle in "Grudge" within 1 round'
)
DEBT = opportunity("Debt", text="{friend} repays you.", reward="Gain Wealth", aside=True, copies=2)
GRUDGE = obstacle("Grudge", "Rogue 9", text="{stranger} is back.", aside=True)
SPARE = '{stranger} becomes a friend; Shuffle in "Debt" within 2 rounds'
CHOICES = [
    choice("Spare", "Thief", SPARE, epilogue="{stranger} thanks {name}."),
    choice("Jail", "Thief", "{stranger} becomes a foe; Gain 2 Wealth"),
]


def robbery(die=6, *more, choices=CHOICES, **lists):
    """Alessa, who is Ben's, has Faced the Thief."""
    cards = deck(THIEF, DEBT, GRUDGE, quiet(8), *more, figures=FIGURES, choices=choices, **lists)
    table = begin(cards, "Dorn", "Alessa", dice={"Alessa": (die,)}, where=lambda one: "Thief" in one.cards)
    thief = table.cast("Thief")["stranger"]
    table.face("Alessa", "Thief")
    return table, table.figure(thief).name


def comes(table, card, rounds=6):
    seen = []
    for _ in range(rounds):
        table.next_round()
        seen += table.cards
    return seen.count(card)


def test_whoever_overcame_a_card_chooses_and_nobody_else_waits():
    table, thief = robbery()
    (pending,) = table.plot.choices
    assert pending.character == table["Alessa"].id
    table.act("Dorn", "pass")
    assert table.refusal(CY, Choose(pending.id, 0))
    wealth = table["Alessa"].wealth
    table.choose("Jail")
    assert (table["Alessa"].wealth, table.figure(thief).role) == (wealth + 2, "foe")
    assert table.refusal(BEN, Choose(pending.id, 0)) == "stale"


def test_the_host_may_choose_and_an_option_must_be_one_of_the_cards():
    table, _ = robbery()
    pending = table.plot.choices[0].id
    assert [table.refusal(BEN, Choose(pending, option)) for option in (-1, 2)] == ["stale"] * 2
    (chose,) = of(Chose, table.play(ANA, Choose(pending, 0)))
    assert (chose.character, chose.lapsed) == (table["Alessa"].id, False)


def test_a_confirmed_end_of_the_round_leaves_the_choice_to_autopilot():
    table, _ = robbery()
    table.all_pass()
    assert table.refusal(ANA, Draw(table.plot.round))
    (chose,) = of(Chose, table.play(ANA, Draw(table.plot.round, confirmed=True)))
    assert chose.lapsed


def test_an_events_choice_goes_to_whoever_has_chosen_least_and_costs_no_action():
    forks = [event(name, "A Character gains Wealth") for name in ("Fork", "Ford")]
    options = [choice(way, one["name"], f"Gain {way}") for one in forks for way in ("Wealth", "a Wound")]
    table = begin(deck(*forks, choices=options), "Dorn", "Alessa")
    assert {one.character for one in of(ChoiceOffered, table.events)} == {one.id for one in table.game.party}
    table.choose("Wealth")
    assert not any(one.acted for one in table.game.party)


def test_the_choice_of_somebody_who_has_left_is_still_made():
    table, _ = robbery()
    table.play(BEN, Leave())
    table.next_round()
    assert len(of(Chose, table.events)) == 1


def test_a_winning_keystones_choice_comes_before_the_ending_and_a_grave_one_is_confirmed():
    options = [choice("Keep", "Gem", "Gain Wealth"), choice("Smash", "Gem", "The Goal is lost")]
    table = begin(deck(opportunity("Gem", keystone=True), goal=quest(keystones=1), choices=options), "Dorn")
    table.use("Dorn", "Gem")
    assert table.outcome is None
    assert table.refusal(ANA, Choose(table.plot.choices[0].id, 1)) == "deadly"
    told = [type(one) for one in table.choose("Keep")]
    assert (told[0], told[-1], table.outcome) == (Chose, Ended, "victory")


def test_a_follow_up_comes_in_time_once_with_its_cause_and_its_figure():
    table, thief = robbery()
    table.choose("Spare")
    assert table.until("Debt") <= 2
    cast = (("stranger", table.figure(thief).id),)
    assert table.slot("Debt").cause == Cause("Thief", "choice", table["Alessa"].id, "Spare", cast)
    assert table.cast("Debt") == {"friend": thief}
    table.next_round()
    assert comes(table, "Debt") == comes(table, "Thief") == 0


def test_a_failure_leads_somewhere_too():
    table, thief = robbery(1)
    table.play(BEN, Accept(table.plot.rolls[0].id))
    assert not table.plot.choices and table.until("Grudge") == 1
    cause = table.slot("Grudge").cause
    assert (cause.trigger, cause.character) == ("penalty", table["Alessa"].id)
    assert table.cast("Grudge") == {"stranger": thief}


def test_a_shown_choice_does_not_say_which_card_will_follow():
    table, thief = robbery()
    shown = script.staged(table.game, table.game.deck.card["Thief"], table.plot.choices[0].cast)
    assert thief in repr(shown.choices[0].effect) and "Debt" not in repr(shown)


def test_of_a_figures_epilogues_the_last_stands():
    later = [
        choice("Dine", "Debt", "Gain Wealth", epilogue="{friend} dines with you."),
        choice("Part", "Debt", "{friend} leaves the story"),
    ]
    table, thief = robbery(choices=CHOICES + later)
    table.choose("Spare")
    assert script.epilogues(table.game) == [f"{thief} thanks Alessa."]
    table.until("Debt")
    table.use("Dorn", "Debt")
    table.choose("Dine")
    table.play(ANA, End())
    assert script.epilogues(table.game) == [f"{thief} dines with you."]


def test_dropping_a_card_cancels_its_open_choice():
    table, _ = robbery()
    table.drop("Thief")
    assert not table.plot.choices


@pytest.mark.parametrize("has_come", [False, True])
def test_dropping_a_card_cancels_its_role_change_epilogue_and_follow_up(has_come):
    table, thief = robbery()
    table.choose("Spare")
    if has_come:
        table.until("Debt")
    table.drop("Thief")
    assert (table.figure(thief).role, script.epilogues(table.game)) == ("stranger", [])
    assert "Debt" not in table.cards and comes(table, "Debt") == 0


def test_a_dropped_cards_follow_up_still_comes_if_it_leads_to_a_keystone():
    map_ = opportunity("Map", keystone=True, goal="Quest", aside=True)
    ask = choice("Ask", "Thief", 'Shuffle in "Map" within 1 round')
    table, _ = robbery(
        6, map_, opportunity("Gem", keystone=True), choices=[*CHOICES, ask], goal=quest(keystones=1)
    )
    table.choose("Ask")
    table.drop("Thief")
    assert table.until("Map") == 1 and table.slot("Map").cause is None


def test_a_dropped_figure_takes_their_follow_ups_and_is_never_cast_again():
    table, thief = robbery()
    table.choose("Spare")
    table.drop(figure=thief)
    assert comes(table, "Debt") == 0 and script.epilogues(table.game) == []


def test_a_dropped_villain_is_replaced():
    villains = [figure(name, "villain") for name in ("Crake", "Thole")]
    table = begin(deck(quiet(2), figures=villains), "Dorn")
    first = table.game.figure(table.plot.bound["villain"]).name
    table.drop(figure=first)
    assert {first, table.game.figure(table.plot.bound["villain"]).name} == {"Crake", "Thole"}
