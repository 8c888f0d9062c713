"""`/deck balance`."""

import pytest

from talekeeper.engine.plot.cards import Goal
from talekeeper.engine.refusal import Refusal
from talekeeper.library.balance import playtest_job
from talekeeper.library.balance.report import GoalResult, StoryResult, wilson
from talekeeper.library.balance.simulation import playtest
from talekeeper.library.builder import build_deck
from talekeeper.library.stored_form import pack
from talekeeper_cogs.decks.views.balance_report import verdict
from tests.cogs.decks.steps import files
from tests.cogs.small_decks import GUARDS, SAFE, WOLF, deck, heist


async def test_a_real_worker_reports_on_a_deck(world):
    wall = WOLF | {"name": "**Wall**", "challenge": "Fighter 30", "consequences": "Everybody sings"}
    await world.shelve(heist(rounds=1) | {"cards": [GUARDS, SAFE | {"challenge": "Rogue 13"}, wall]})
    assert await world.ana.suggestions("deck balance", "goal", deck="Test") == ["The Heist · Random"]
    report = await world.ana.slash("deck balance", deck="Test", goal="heist", party=2)
    assert report.private and len(report.new) == 1
    for words in (
        "200 games",
        "for a party of 2. Allow more rounds",
        "95% interval",
        "out of rounds (100%)",
        "Nobody can beat Well-Protected Safe and **Wall**",
    ):
        assert words in report.text
    assert "Deadliest" in report.text and "not played, on 1 card" in report.text
    assert files(world, report)["playtest.png"].startswith(b"\x89PNG")


async def test_the_most_goals_fit_one_message_and_one_can_be_picked(world, jobs, monkeypatch):
    monkeypatch.setattr(playtest_job, "MAX_GAMES", 150)
    monkeypatch.setattr(playtest_job, "chart", lambda report: b"png")
    goals = [{"name": f"{number:02}" + "*" * 58, "kind": "random", "rounds": 1} for number in range(25)]
    await world.shelve(deck(GUARDS, SAFE, goals=goals))
    report = await world.ana.slash("deck balance", deck="Test")
    assert len(report.new) == 1 and all(f"{number:02}*" in report.text for number in range(25))
    one = await world.ana.choose("24", on=report)
    assert "25 games" in one.text and "23*" not in one.text


async def test_what_cannot_be_played_never_reaches_a_worker(world, jobs):
    await world.shelve(deck(GUARDS))
    assert (await world.ana.slash("deck balance", deck="Test")).refused("no Goal")
    assert (await world.ana.slash("deck balance", goal="Zzz")).refused("no Goal in")
    assert jobs == []


async def test_a_refusal_replaces_the_note_that_it_is_under_way(world):
    await world.bot.services.workers.playtests.close()
    answer = await world.ana.slash("deck balance")
    assert len(answer.new) == 1 and answer.refused("restarting")


def test_a_playtest_keeps_to_its_games_and_its_time(monkeypatch):
    played = build_deck(heist(rounds=2)).deck
    assert playtest_job.bounded(playtest(played, games=10**6)).total == playtest_job.MAX_GAMES == 6000
    monkeypatch.setattr(playtest_job, "MAX_SECONDS", 0)
    report = playtest_job.play_bounded(pack(played).body, None, [1]).report
    assert report.cut_short and report.results[0].games == 1
    monkeypatch.setattr(playtest_job, "MAX_GAMES", 5)
    with pytest.raises(Refusal, match="too many Goals"):
        playtest_job.bounded(playtest(played))


@pytest.mark.parametrize(
    ("wins", "lost", "words"),
    [
        ([130, 95, 165], "rounds", "Well balanced"),
        ([60, 130, 130], "rounds", "Hard for a party of 1.** Allow more rounds"),
        ([60, 60, 60, 130], "setbacks", "Hard for parties of 1 to 3.** Allow more Setbacks"),
        ([60, 130, 195], "card", "hard for a party of 1, easy for a party of 3"),
        ([195, 200], "card", "Easy.**"),
        ([0, 4], "card", "Almost unwinnable.** Soften the cards"),
        ([100], "unfinished", "never ends"),
    ],
)
def test_the_verdict_follows_the_intervals(wins, lost, words):
    story = StoryResult(0, 0, 0, 0, 0)
    results = [
        GoalResult(
            "Quest", party, 200, won, won / 200, wilson(won, 200), 9, (7, 11), {lost: 200 - won}, (), story
        )
        for party, won in enumerate(wins, 1)
    ]
    assert words in verdict(Goal("Quest", "random"), results)
