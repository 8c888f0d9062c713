"""What `talekeeper db repair` makes of each kind of damage."""

import json
from dataclasses import replace

import pytest
from sqlalchemy import delete, select, update

from talekeeper.engine.moves import Act, Challenge, Chapter, Draw, End, Join, Side, Start
from talekeeper.library.builder import build_deck
from talekeeper.sessions.ledger import Damaged
from talekeeper_data.errors import DatabaseError
from talekeeper_data.schema import deck_versions, moves, pinned_decks, seats, stories
from tests.cogs.small_decks import GUARDS, RIDDER, deck
from tests.engine.tables import ANA, BEN, CY
from tests.operations.damageable import HERE, TORN, open_table


@pytest.fixture
async def table(database_url, tmp_path):
    """Ana's story, in its first round."""
    async with open_table(database_url, tmp_path, "seed") as opened:
        await opened.services.shelf.save(HERE.space, build_deck(deck(GUARDS, RIDDER)).deck, "", 0)
        await opened.start(Start("Tale", None), "Test")
        await opened.play(ANA, Join())
        await opened.play(ANA, Draw())
        yield opened


async def test_damage_to_every_part_at_once_is_mended_and_kept(table):
    before = await table.story()
    assert "is sound" in await table.repair() and not table.kept
    await table.sql(TORN.values(posts="[", pacing="?"))
    await table.sql(update(pinned_decks).values(body="{"))
    await table.sql(update(moves).filter_by(revision=1).values(move="", events="[{"))
    await table.sql(update(moves).filter_by(revision=3).values(snapshot_before="{}"))
    with pytest.raises(Damaged):
        await table.story()

    assert "Took back 2 moves" in await table.repair()

    await table.play(ANA, Join())
    await table.play(ANA, Draw())
    story = await table.story()
    assert [one.card for one in story.plot.table] == [one.card for one in before.plot.table]
    assert min(one.id for one in story.cast + story.plot.table) > before.last_id
    assert await table.services.history.recent(table.id)
    (kept,) = table.kept
    assert (kept["story"]["snapshot"], kept["deck"], kept["moves"][0]["events"]) == ('{"seed', "{", "[{")
    await table.play(ANA, Act(story.cast[0].id, "pass"))
    assert "is sound" in await table.repair()


async def test_a_state_that_can_be_read_is_left_alone(table):
    before = await table.story()
    await table.sql(update(stories).values(posts="["))

    assert "is unchanged" in await table.repair()
    assert await table.story() == before


async def test_a_newcomer_can_come_back_and_leaves_nothing_to_whoever_is_next(table):
    await table.play(BEN, Challenge(Side("Ben"), "yes", "my own words"))
    await table.sql(TORN)

    assert "Unseated 1 newcomer" in await table.repair()

    await table.play(CY, Join())
    await table.play(BEN, Join())
    assert "my own words" not in json.dumps(await table.services.privacy.export(CY.user))
    assert "my own words" not in str(await table.sql(select(moves.c.move, moves.c.events)))
    assert "my own words" in json.dumps(table.kept)


async def test_a_dropped_card_stays_dropped_with_its_refunds(table):
    while not (story := await table.story()).cast[0].wounds:
        await table.play(ANA, Act(story.cast[0].id, "pass"))
        await table.play(ANA, Draw(confirmed=True))
    await table.play(ANA, Challenge(Side("The wind"), "yes"))
    await table.drop(RIDDER["name"])
    before = await table.story()
    await table.sql(TORN)

    assert "Dropped 1 card again" in await table.repair()

    story = await table.story()
    assert story.plot.dropped == [RIDDER["name"]]
    assert story.cast == before.cast and not story.cast[0].wounds


async def test_a_drop_that_cannot_be_read_is_reported(table):
    await table.drop(RIDDER["name"])
    await table.sql(update(moves).filter_by(source="xcard").values(move="", events=""))
    await table.sql(TORN)

    assert "Lost 1 X-card drop" in await table.repair()


@pytest.mark.parametrize("followed", [False, True])
async def test_an_ending_is_taken_back_only_where_the_story_can_be_played(table, followed):
    await table.play(ANA, End())
    ended, told = await table.story(), await table.services.history.recent(table.id)
    if followed:
        await table.play(BEN, Chapter(), opens=True)
    await table.sql(TORN.filter_by(id=table.id))

    assert ("Kept its ending" if followed else "running again") in await table.repair()

    assert replace(await table.story(), last_id=0) == replace(
        ended, last_id=0, ending=ended.ending if followed else None
    )
    assert await table.services.history.recent(table.id) == (told if followed else told[1:])


async def test_a_story_is_sound_after_an_erasure(table):
    await table.play(BEN, Join())
    await table.services.privacy.erase(BEN.user)

    assert "is sound" in await table.repair()


async def test_seats_are_made_to_match_the_players(table):
    await table.sql(update(seats).values(user_id=BEN.user))

    await table.repair()

    await table.play(BEN, Join())
    assert (await table.services.privacy.export(ANA.user))["stories"]


async def test_what_cannot_be_repaired_is_left_as_it_is(table):
    await table.sql(update(pinned_decks).values(body="{"))
    await table.sql(delete(deck_versions))
    with pytest.raises(DatabaseError, match="has no copy"):
        await table.repair()

    await table.sql(TORN)
    await table.sql(update(moves).values(snapshot_before=None))
    with pytest.raises(DatabaseError, match="no earlier one"):
        await table.repair()

    table.id += 1
    with pytest.raises(DatabaseError, match="There is no story"):
        await table.repair()
    assert not table.kept
