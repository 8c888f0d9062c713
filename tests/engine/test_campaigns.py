"""Goals in Acts, and stories in a row."""

import pytest

from talekeeper.engine import campaigns
from talekeeper.engine.autopilot import Sensible
from talekeeper.engine.events import ActOpened, PartBegan
from talekeeper.engine.moves import Draw, End, Join, Leave, SetUp, Start
from talekeeper.engine.plot import goals
from talekeeper.engine.refusal import Refusal
from talekeeper.library.balance.one_game import play_out
from talekeeper.library.builtin import builtin_decks, for_play
from tests.engine.tables import ANA, BEN, Table, begin, deck, obstacle, of, opportunity, quest, quiet

GEM = opportunity("Gem", keystone=True, copies=3, reward='Gain 2 Wealth and gain "Rope"')
ROPE = {"name": "Rope", "price": 1, "ability": "Advantage (2 uses)"}
STORM = {
    "name": "Storm",
    "goal": "Quest",
    "keystones": 1,
    "text": "Rain.",
    "effect": 'Shuffle in "Wolf" within 1 round',
}
PARTS = [
    {"name": "Out", "campaign": "Saga", "goal": "Quest", "text": "Away.", "lost": "You limp on."},
    {"name": "Back", "campaign": "Saga", "goal": "Quest", "text": "Home."},
]


def saga(*acts):
    cards, goal = [GEM, *[obstacle("Wolf", "Fighter 9", aside=True)] * bool(acts)], quest(rounds=3)
    return deck(
        *cards, goal=goal, equipment=[ROPE], acts=list(acts), campaigns=[{"name": "Saga"}], parts=PARTS
    )


def carried_on(table, cards, goal):
    after = Table(cards)
    after.game = campaigns.carry_on(table.game, cards, "next", 0)
    after.play(ANA, Start("", goal))
    return after


def test_an_act_opens_with_its_keystone_and_shuffles_harder_cards_in():
    table = begin(saga(STORM), "Alessa")
    assert goals.current_act(table.game) is None
    assert of(ActOpened, table.use("Alessa", "Gem")) == [ActOpened(2, "Storm", "Rain.")]
    table.next_round()
    assert table.cards == ["Wolf"]
    assert goals.current_act(table.game).title == "Storm"


def test_an_opening_act_waits_while_the_goal_is_secret():
    cards = saga(STORM, {"name": "Calm", "goal": "Quest"})
    assert of(ActOpened, begin(cards, "Alessa").events) == [ActOpened(1, "Calm")]
    table = begin(cards, "Alessa", secret=True)
    assert not of(ActOpened, table.events)
    assert [act.number for act in of(ActOpened, table.use("Alessa", "Gem"))] == [1, 2]


def test_wealth_equipment_and_wounds_carry_into_any_deck_and_resolve_is_reset():
    table = begin(saga(), "Alessa", "Dorn", mortal=2)
    table.use("Alessa", "Gem")
    table.adjust("Alessa", wounds=1, resolve=0, exhausted=True)
    table.adjust("Dorn", wounds=2)
    with pytest.raises(Refusal, match="still running"):
        campaigns.carry_on(table.game, deck(quiet(1)), "next", 0)
    table.play(ANA, End())
    after = carried_on(table, deck(quiet(4)), None)
    assert after.refusal(BEN, Join(table["Dorn"].sheet)) == "dead"
    after.play(ANA, Leave())  # Which cures nothing, and loses nothing.
    after.join(ANA, "Alessa")
    assert of(PartBegan, after.play(ANA, Draw())) == [PartBegan(2)]
    (alessa,) = after.game.party
    assert (alessa.wealth, alessa.wounds, alessa.resolve, alessa.exhausted) == (2, 1, 3, False)
    assert ([gear.ability.name for gear in alessa.gear], after.game.story.rules.mortal) == (["Rope"], 2)


def test_a_written_campaign_has_a_way_forward_from_a_lost_part():
    table = Table(cards := saga())
    table.play(ANA, Start("", "Quest", campaign=cards.campaigns[0]))
    table.join(ANA, "Alessa")
    assert PartBegan(1, "Out", "Away.") in table.play(ANA, Draw())
    while not table.outcome:
        table.next_round()
    assert campaigns.way_forward(table.game.story) == "You limp on."
    after = carried_on(table, cards, campaigns.next_part(table.game.story).goal)
    assert PartBegan(2, "Back", "Home.") in after.play(ANA, Draw())
    assert (after.game.story.previously, campaigns.next_part(after.game.story)) == ("defeat", None)


def test_choosing_another_goal_puts_a_campaign_down():
    table = Table(cards := saga())
    table.play(ANA, Start("", "Quest", campaign=cards.campaigns[0]))
    assert table.game.story.campaign is not None
    table.play(ANA, SetUp("Quest"))
    assert table.game.story.campaign is None
    assert table.refusal(ANA, SetUp(None, campaign=cards.campaigns[0])) == "no_campaign"


def test_the_built_in_campaign_plays_through_the_three_settings():
    table = Table(for_play([builtin_decks()["frontier"]]))
    (campaign,) = table.game.deck.campaigns
    table.play(ANA, Start("", campaign.parts[0].goal, campaign=campaign))
    table.play(ANA, Join())
    table.play(BEN, Join())
    settings = []
    while True:
        assert play_out(table.game, Sensible(table.game.deck)).outcome != "unfinished"
        settings.append(table.game.deck.name)
        if (part := campaigns.next_part(table.game.story)) is None:
            break
        table = carried_on(table, for_play([builtin_decks()[part.deck]]), part.goal)
    assert settings == ["The Crystal Frontier", "Saint Ebb", "The Long Orchard"]
