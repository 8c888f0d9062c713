"""The Tune it button."""

import pytest

from talekeeper.library.balance import playtest_job
from talekeeper_cogs.decks import tuning
from tests.cogs.decks.steps import deputy, dismiss_deputies, files, stored
from tests.library.balance.tunable import DOOM, few_parties, road

pytestmark = pytest.mark.usefixtures(few_parties.__name__)


@pytest.fixture(autouse=True)
def short_playtests(monkeypatch):
    monkeypatch.setattr(playtest_job, "MAX_GAMES", 5)
    monkeypatch.setattr(playtest_job, "chart", lambda report: b"png")


async def preview_of(world, data, player=None):
    player = player or world.mod
    await world.shelve(data)
    return await player.press("Tune it", on=await player.slash("deck balance", deck="Road", party=1))


async def test_it_shows_progress_and_nothing_changes_until_save(world, jobs, monkeypatch):
    shown, under_way = [], tuning.tuning_preview.under_way
    monkeypatch.setattr(
        tuning.tuning_preview, "under_way", lambda *told: shown.append(told) or under_way(*told)
    )
    preview = await preview_of(world, road(rounds=8, setbacks=30))
    assert shown and preview.private
    assert "Every party now wins 50–80%" in preview.text and "100% → " in preview.text
    assert "Party of 2 wins" in preview.text and "Rounds 8" in preview.text
    assert (await stored(world, "Road")).goals[0].setbacks == (30,)
    await world.restart()
    assert "version 2" in (await world.mod.press("Save", on=preview)).text
    assert f"Setbacks 30 → {(await stored(world, 'Road')).goals[0].setbacks[0]}" in preview.text
    assert "Tuned There." in (await world.mod.slash("deck restore", deck="Road")).text


async def test_every_moved_card_is_listed(world, jobs):
    bogs = [{"name": f"*Bog* {at}", "kind": "obstacle", "challenge": "Rogue 4"} for at in range(12)]
    preview = await preview_of(world, road(obstacles=0, more=bogs, rounds=8, setbacks=4))
    assert "Thresholds move on 12 cards" in preview.text and "*Bog* 0: Rogue 4 → Rogue" in preview.text
    assert "*Bog* 11: Rogue 4 → Rogue" in files(world, preview)["changes.txt"].decode()


async def test_a_hopeless_deck_names_its_card_and_offers_nothing_to_save(world, jobs):
    preview = await preview_of(world, road(more=[DOOM], rounds=8, setbacks=4))
    assert "lost outright to Flood" in preview.text and "nothing to save" in preview.text


async def test_saving_never_undoes_a_later_change(world, jobs):
    preview = await preview_of(world, road(rounds=8, setbacks=30))
    await world.mod.submit(await world.mod.slash("deck add-card", deck="Road"), name="Dawn")
    assert (await world.mod.press("Save", on=preview)).refused("Someone changed Road")
    assert "Dawn" in (await stored(world, "Road")).card


async def test_only_those_who_may_change_decks_tune_them(world, jobs):
    kit = await deputy(world)
    preview = await preview_of(world, road(rounds=8, setbacks=30), kit)
    await dismiss_deputies(world)
    assert (await kit.press("Save", on=preview)).refused("moderator")
    assert "Tune it" not in (await kit.slash("deck balance", deck="Road", party=1)).labels


async def test_a_deck_that_is_too_slow_is_told_what_to_do(world, jobs, monkeypatch):
    monkeypatch.setattr(tuning, "MAX_SECONDS", 0)
    assert "talekeeper deck tune" in (await preview_of(world, road(rounds=8))).text
