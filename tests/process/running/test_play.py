"""The installed program under races, kills and stops."""

import asyncio

import pytest
import pytest_asyncio

from tests.databases import KINDS
from tests.process.button_play import begin, play_to_the_end

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest.fixture(scope="module", params=KINDS)
def database_kind(request):
    return request.param


@pytest_asyncio.fixture(loop_scope="module")
async def table(discord, guild, request):
    """Ana hosts, and three players are in the first round."""
    tavern = guild.channel()
    players = [discord.player(name, tavern) for name in ("Ana", "Ben", "Cy")]
    join = (await players[0].slash("story start", **getattr(request, "param", {}))).message.button("Join")
    await discord.quiet()  # The bot notes which message is the lobby just after posting it.
    for player in players * 2:
        player.press(join)
    await discord.quiet()
    assert [tavern.text.count(f"played by {player.name}") for player in players] == [1, 1, 1]
    await players[0].press("Begin")
    await discord.quiet()
    return tavern, players


async def test_a_whole_game_and_an_open_result_survive_a_kill_in_mid_round(discord, bot, table):
    tavern, (ana, ben, cy) = table
    board = tavern.messages[-1]
    await ana.slash("act pass")
    panel = (await ben.press("Your move")).message
    dee = discord.player("Dee", tavern.guild.channel())
    result = (await dee.slash("challenge", ability="sometimes")).message
    await bot.restart()

    await dee.press(result.button("Inspiration +1"))
    assert "Success" in result.text
    await ben.press(panel.button("Pass"))
    await discord.until(lambda: board.text.split("Yet to act:")[-1].count("**") == 2)
    assert "has acted" in (await ana.slash("act pass")).text
    await play_to_the_end(discord, tavern, [ana, ben, cy])
    assert tavern.messages[-1].text.splitlines()[0] in ("# Victory", "# Defeat")


@pytest.mark.parametrize("table", [{"goal": "none"}], indirect=True)
async def test_simultaneous_and_repeated_presses_apply_once(discord, table):
    tavern, players = table
    passes = [(player, (await player.press("Your move")).message.button("Pass")) for player in players]
    await asyncio.gather(*(player.press(button) for player, button in passes * 2))
    await discord.quiet()
    assert tavern.text.count(" passes.") == 3

    onward = next(message for message in tavern.messages if "## Round 1" in message.text).button("Next round")
    await asyncio.gather(*(player.press(onward) for player in players))
    await discord.quiet()
    assert tavern.text.count("## Round 2") == 1 and "Round 3" not in tavern.text


async def test_an_interaction_delivered_twice_is_one_move(discord, table):
    tavern, (ana, *_) = table
    await discord.redeliver(await ana.slash("story chapter"))
    assert tavern.text.count("Chapter") == 1
    assert "Chapter 3" in (await ana.slash("story chapter")).text


async def test_text_that_cannot_be_stored_does_not_stop_a_move(discord, guild):
    ana = discord.player("Ana", guild.channel())

    assert "A\ufffdB\ufffdC" in (await ana.slash("story start", title="A\0B\ud83dC")).text


async def test_sigterm_finishes_the_moves_and_the_deadline_under_way(discord, bot, guild, records):
    timed, _ = await begin(discord, guild.channel(), timed=True)
    ana, ben = discord.player("Ana", guild.channel()), discord.player("Ben", guild.channel())
    await ben.slash("story start")
    await discord.quiet()
    held, answering, telling = [], asyncio.Event(), asyncio.Event()

    async def hold(request):
        held.append(request)
        await (telling if str(timed.channel.id) in request.path else answering).wait()

    discord.gate = hold
    await records.run_out_of_time(timed.channel)
    await discord.gateway.drop()
    await discord.until(lambda: held)
    command, press = ana.slash("challenge", ability="yes"), ben.press("Join")
    await discord.until(lambda: len(held) >= 3)
    stopping = asyncio.create_task(bot.stop())
    await discord.until(lambda: "Finishing" in bot.news and not discord.gateway.live)
    answering.set()
    await discord.until(lambda: "Success" in command.text and "played by" in ben.channel.text)
    await asyncio.sleep(0.25)  # Time to exit, if it were not waiting for the deadline.
    assert bot.running
    telling.set()

    assert await stopping == 0
    assert press.answered and "Time is up" in timed.channel.text and "## Round 2" in timed.channel.text
    assert "WARNING" not in bot.news and "ERROR" not in bot.news
