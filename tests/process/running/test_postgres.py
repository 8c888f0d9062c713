"""PostgreSQL goes away and comes back, also in the middle of a commit."""

import asyncio

import pytest
import pytest_asyncio

from talekeeper.engine.moves import Actor, Challenge, Side
from talekeeper.sessions.services import Services
from talekeeper.sessions.session import Place
from talekeeper_data.database import Database
from tests.databases import empty_database, outage
from tests.process.button_play import begin, yet_to_act
from tests.process.monitor_port import Monitor
from tests.process.relay import Relay

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest.fixture(scope="module")
def database_kind():
    return "postgres"


@pytest.fixture(scope="module", autouse=True)
def monitor(unstarted):
    return Monitor(unstarted)


@pytest_asyncio.fixture(scope="module", loop_scope="module", autouse=True)
async def relay(unstarted):
    async with Relay(unstarted.env["TALEKEEPER_DATABASE_URL"]) as opened:
        unstarted.env["TALEKEEPER_DATABASE_URL"] = opened.url
        yield opened


@pytest_asyncio.fixture(loop_scope="module")
async def table(discord, bot, guild, relay, records):
    relay.down = False
    players = await begin(discord, guild.channel())
    # The bot notes the guild and the board in its own time, and neither commit may be the one that is cut.
    await records.wait_for_roll_call(guild)
    await records.story_when(players[0].channel, lambda story: "board/1" in story.posts)
    return players


async def assert_nothing_can_be_saved(discord, ana, ben):
    move, passage = await ana.slash("act pass"), await ben.slash("narrate", text="Rain falls.")
    await discord.until(lambda: "Rain falls." in passage.text)
    assert all(one.ephemeral and "no move was made" in one.text for one in (move, passage))


async def test_play_goes_on_after_the_server_has_been_away(discord, bot, table, relay, records, monitor):
    ana, ben = table
    before = await records.receipts(ana.channel)

    async with outage(relay.url):
        await assert_nothing_can_be_saved(discord, ana, ben)
        assert await monitor.health() == (503, {"gateway": True, "database": False})
    relay.go_down()
    await assert_nothing_can_be_saved(discord, ana, ben)
    relay.down = False

    assert await records.receipts(ana.channel) == before
    assert " passes." in (await ana.slash("act pass")).text
    await discord.quiet()
    async with outage(relay.url):
        pass
    assert " passes." in (await ben.slash("act pass")).text
    assert (await monitor.health())[0] == 200


@pytest.mark.parametrize("committed", [True, False])
async def test_a_commit_that_is_cut_off_is_made_and_shown_once(discord, table, relay, records, committed):
    ana, _ = table
    relay.go_down_at_commit(committed=committed)
    move = ana.slash("act pass")
    await discord.until(lambda: relay.down)
    await asyncio.sleep(0.3)
    relay.down = False

    assert " passes." in (await move).text
    await discord.until(lambda: yet_to_act(ana.channel) == 1)
    assert (
        ana.channel.text.count(" passes.") == (await records.receipts(ana.channel)).count(str(move.id)) == 1
    )


async def test_a_passage_whose_commit_is_cut_off_is_posted_once(discord, table, relay, records):
    ana, _ = table
    relay.go_down_at_commit(committed=True)
    passage = ana.slash("narrate", text="Rain falls.")
    await discord.until(lambda: relay.down)
    relay.down = False

    assert not (await passage).ephemeral and ana.channel.text.count("Rain falls.") == 1
    assert [row.text for row in await records.passages(ana.channel)] == ["Rain falls."]


async def test_a_move_that_may_have_been_made_is_not_said_to_have_failed(table, relay):
    ana, _ = table
    relay.go_down_at_commit(committed=True)

    assert "cannot tell whether that was saved" in (await ana.slash("act pass")).text
    relay.down = False
    assert "has acted" in (await ana.slash("act pass")).text


async def test_words_that_may_have_been_saved_are_not_said_to_be_lost(discord, table, relay, records):
    ana, _ = table
    relay.go_down_at_commit(committed=True)

    passage = await ana.slash("narrate", text="Rain falls.")
    await discord.until(lambda: "Rain falls." in passage.text)
    relay.down = False
    assert "cannot tell" in passage.text and "may not have been saved" in passage.text
    assert [row.text for row in await records.passages(ana.channel)] == ["Rain falls."]


async def test_after_a_silent_failover_one_wait_replaces_every_connection():
    async with empty_database("postgres") as url, Relay(url) as relay:
        database = await Database.open_for_play(relay.url, patience=2)
        tables = Services(database, clock=lambda: 0.0, seeds=lambda: "seed").stories
        here, ana, leap = Place(1, 10), Actor(100, "Ana"), Challenge(Side("Ana"), "yes")
        await tables.play(here, ana, leap, "before", opens=True)
        await asyncio.gather(*(tables.look(here) for _ in range(8)))  # Fills the pool, and reads the deck.

        relay.go_silent()
        await tables.play(here, ana, leap, "after")
        assert (await tables.look(here)).revision == 2
        await database.close()
