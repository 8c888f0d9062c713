"""Who fills a card's roles, and what a story binds for good."""

import pytest

from talekeeper.engine import campaigns
from talekeeper.engine.events import Recast
from talekeeper.engine.figures import casting, own_figures, script
from talekeeper.engine.figures.own_figures import Typed
from talekeeper.engine.figures.templates import Named, fill, read_pronouns
from talekeeper.engine.moves import Draw, Drop, End, Start
from talekeeper.engine.plot.cards import Card
from talekeeper.engine.refusal import Refusal
from talekeeper.engine.state import Cause
from tests.engine.tables import (
    ANA,
    Table,
    begin,
    deck,
    figure,
    obstacle,
    of,
    opportunity,
    quest,
    quiet,
    showing,
)

VILLAINS = [figure(name, "villain") for name in ("Crake", "Thole")]
STRANGERS = [figure(name, "stranger") for name in ("Odile", "Nan")]
GEM = opportunity("Gem", keystone=True, copies=3)


def town(*cards, figures=(), **more):
    return deck(quiet(4), *cards, figures=[*VILLAINS, *STRANGERS, *figures], **more)


def cast(table, *keys, cause=None):
    """Lays a card with those roles."""
    filled, _ = casting.cast(table.game, Card("Scene", "event", roles=keys), cause)
    return [table.game.figure(one).name for _, one in filled]


def villain(table):
    return table.game.figure(table.plot.bound["villain"]).name


def test_a_follow_up_keeps_its_causes_figure_whatever_has_become_of_them():
    table = begin(town(), "Dorn")
    (met,) = cast(table, "stranger")
    casting.change_role(table.figure(met), "Scene", None)
    assert cast(
        table, "stranger", cause=Cause("Scene", "choice", cast=(("stranger", table.figure(met).id),))
    ) == [met]
    assert met not in cast(table, "stranger") + cast(table, "stranger")


def test_a_figure_of_the_cause_who_now_has_the_role_comes_before_one_longer_unseen():
    table = begin(town(), "Dorn", typed=[Typed("Moss", "friend")])
    (met,) = cast(table, "stranger")
    casting.change_role(table.figure(met), "Scene", "friend")
    assert cast(
        table, "friend", cause=Cause("Scene", "choice", cast=(("stranger", table.figure(met).id),))
    ) == [met]
    assert cast(table, "friend") == ["Moss"]


def test_the_longest_unseen_is_cast_and_a_second_key_is_somebody_else():
    table = begin(town(), "Dorn", typed=[Typed("Moss", "friend"), Typed("Fern", "friend")])
    assert [cast(table, "friend") for _ in range(3)] == [["Moss"], ["Fern"], ["Moss"]]
    assert cast(table, "friend", "friend 2") == ["Fern", "Moss"]


def test_strangers_are_the_tables_own_then_the_decks_and_then_those_met_before():
    table = begin(town(), "Dorn", typed=[Typed("Moss")])
    met = [name for _ in range(4) for name in cast(table, "stranger")]
    assert (met[0], sorted(met[1:3]), met[3]) == ("Moss", ["Nan", "Odile"], "Moss")


def test_a_card_waits_until_its_role_has_been_earned():
    kindness = opportunity(
        "Kindness", text="{stranger} asks.", reward="{stranger} becomes a friend", stays=True
    )
    cards = town(kindness, obstacle("Favour", "Rogue 3", text="{friend} calls."))
    table = begin(cards, "Dorn", "Alessa", where=lambda table: "Kindness" in table.cards)
    for _ in range(6):
        assert "Favour" not in table.cards
        table.next_round()
    asked = table.cast("Kindness")["stranger"]
    assert of(Recast, table.use("Dorn", "Kindness")) == [Recast(table.figure(asked).id, "friend", "Kindness")]
    table.until("Favour")
    assert table.cast("Favour") == {"friend": asked}


def test_the_villain_differs_from_game_to_game_and_never_within_one():
    for name in ("Crake", "Thole"):
        table = begin(town(), "Dorn", where=lambda table, name=name: villain(table) == name)
        assert cast(table, "villain") + cast(table, "villain") == [name, name]


def test_the_villain_is_the_goals_own_or_else_the_tables_and_any_other_is_a_foe():
    typed = [Typed("Moss", "villain")]
    assert villain(begin(town(GEM, goal=quest(keystones=1)), "Dorn", typed=typed)) == "Moss"
    own = town(GEM, goal=quest(keystones=1), figures=[figure("the Shadow", "villain", goal="Quest")])
    table = begin(own, "Dorn", typed=typed)
    assert (villain(table), table.figure("Moss").role) == ("the Shadow", "foe")
    assert own_figures.add(table.game, 0, Typed("Fern", "villain")).role == "foe"


def test_a_role_that_the_goal_names_is_bound_and_cannot_be_removed():
    homes = [figure(name, "home", "it") for name in ("the Mill", "the Ford")]
    table = begin(town(GEM, goal=quest(keystones=1, victory="{home} is safe."), figures=homes), "Dorn")
    own_figures.add(table.game, 0, Typed("Elsewhere", "home"))
    home = table.game.figure(table.plot.bound["home"])
    assert cast(table, "home") + cast(table, "home") == [home.name] * 2
    with pytest.raises(Refusal, match="turns on"):
        own_figures.remove(table.game, home)


def test_the_last_parts_villain_comes_back_as_a_foe():
    table = begin(cards := town(GEM, goal=quest(keystones=1, text="Stop {villain}.")), "Dorn")
    table.play(ANA, End())
    after = Table(cards)
    after.game = campaigns.carry_on(table.game, cards, "next", 0)
    after.play(ANA, Start("", "Quest"))
    assert after.figure(villain(table)).role == "foe"


SUSPECTS = ("Cook", "Vicar", "Niece")
MURDER = town(
    opportunity(
        "Alibi", text="{innocent} was out.", reward="{innocent} becomes cleared", keystone=True, copies=2
    ),
    goal=quest(
        keystones=2, stay=True, mystery="suspect", text="{villain} struck.", victory="It was {culprit}."
    ),
    figures=[
        *(figure(name, "suspect", goal="Quest") for name in SUSPECTS),
        figure("the Shadow", "villain", goal="Quest"),
    ],
)


def culprit(table):
    return table.game.figure(table.plot.bound["culprit"]).name


@pytest.mark.parametrize("guilty", SUSPECTS)
def test_clues_clear_everyone_but_the_culprit_whom_only_the_ending_names(guilty):
    table = begin(MURDER, "Dorn", where=lambda table: culprit(table) == guilty)
    assert {one.name for one in own_figures.listed(table.game)} == {*SUSPECTS, "the Shadow"}
    assert script.goal_line(table.game, table.game.goal.victory) == "It was someone."
    while not table.outcome:
        table.next_round()
        table.until("Alibi")
        table.use("Dorn", "Alibi")
    assert [one.name for one in table.game.story.figures if one.role == "suspect"] == [guilty]
    assert script.ending_line(table.game) == f"It was {guilty}."


def next_part(table):
    table.play(ANA, End())
    after = Table(table.game.deck)
    after.game = campaigns.carry_on(table.game, table.game.deck, "next", 0)
    after.play(ANA, Start("", "Quest"))
    after.play(ANA, Draw())
    return after


def test_a_dropped_suspect_stays_out_of_the_next_part():
    table = begin(MURDER, "Dorn")
    table.play(ANA, Drop(figure=table.figure("Vicar").id))
    assert {one.name for one in own_figures.listed(next_part(table).game)} == {"Cook", "Niece", "the Shadow"}


def test_home_and_the_loved_one_are_the_same_in_the_next_part_and_the_lair_is_not():
    roles = ("home", "loved one", "lair")
    figures = [figure(f"{role} {letter}", role) for role in roles for letter in "AB"]
    goal = quest(keystones=1, text="From {home} to {lair}, for {loved one}.")
    table = begin(town(GEM, goal=goal, figures=figures), "Dorn")
    before = dict(table.plot.bound)
    after = next_part(table).plot.bound
    assert [after[role] == before[role] for role in roles] == [True, True, False]


def test_the_deck_does_not_bring_the_namesake_of_a_character_or_of_a_typed_figure():
    table = begin(town(figures=[figure("Dorn", "stranger")]), "Dorn", typed=[Typed("odile", "foe")])
    assert cast(table, "stranger") + cast(table, "stranger") == ["Nan", "Nan"]


def test_no_suspect_can_be_removed_since_a_refusal_would_name_the_culprit():
    table = begin(MURDER, "Dorn")
    for name in SUSPECTS:
        with pytest.raises(Refusal, match="turns on"):
            own_figures.remove(table.game, table.figure(name))


def test_a_secret_goals_figures_are_neither_listed_nor_cast_until_it_is_discovered():
    threat = obstacle("Threat", "Rogue 3", text="{villain} writes.")
    own = [figure("the Shadow", "villain", goal="Quest"), figure("Mole", "clerk", goal="Quest")]
    cards = town(GEM, threat, goal=quest(keystones=3, stay=True, text="Stop {villain}."), figures=own)
    table = begin(cards, "Dorn", secret=True, where=showing("Gem"))
    for _ in range(5):
        assert "Threat" not in table.cards and not own_figures.listed(table.game)
        assert "clerk" not in own_figures.roles_on_offer(table.game)
        table.next_round()
    table.use("Dorn", "Gem")
    assert [one.name for one in own_figures.listed(table.game)] == ["the Shadow"]
    table.until("Threat")
    assert table.cast("Threat") == {"villain": "the Shadow"}


@pytest.mark.parametrize(
    ("pronouns", "line"),
    [
        ("She/her", "The Clerk came. She nods at her dog, and it knows her."),
        ("", "The Clerk came. They nod at their dog, and it knows them."),
        ("xe/xem/xyr", "The Clerk came. Xe nods at xyr dog, and it knows xem."),
    ],
)
def test_a_line_agrees_with_its_figures_pronouns(pronouns, line):
    template = "{foe} came. {foe.They} {foe.nods|nod} at {foe.their} dog, and it knows {foe.them}."
    assert fill(template, {"foe": Named("the Clerk", read_pronouns(pronouns))}.get) == line


def test_a_refused_figure_changes_nothing():
    table = begin(town(), "Dorn")
    before = table.game.copy().story
    with pytest.raises(Refusal, match="Character"):
        own_figures.add(table.game, 0, Typed("dorn"))
    with pytest.raises(Refusal, match="Give a name"):
        own_figures.add(table.game, 0, Typed("\u200b"))
    assert table.game.story == before
