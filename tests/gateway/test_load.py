"""The installed program past its capacity, and against Discord's rate limits."""

import asyncio

import pytest
from aiohttp import ClientSession

from benchmarks.games import whole_game
from benchmarks.limited import LimitedDiscord
from benchmarks.seating import check_stored, is_busy, seat, store
from talekeeper.engine.refusal import Refusal
from talekeeper.gateway.admission import MOST, MOST_FOR_A_USER, OPEN_TO_ALL, Admission
from talekeeper.gateway.edit_queue import Edit, EditQueue
from talekeeper.gateway.rate_limiter import RateLimiter
from talekeeper_data.sqlite_file import url_of


@pytest.fixture
async def discord():
    async with LimitedDiscord() as server:
        yield server


@pytest.fixture
def stalled(discord):
    """Discord takes the bot's requests but does not reply until this is set, so nothing can finish."""
    released, discord.held = asyncio.Event(), []

    async def gate(request):
        if request.path.startswith("/interactions"):
            discord.held.append(request)
            await released.wait()

    discord.gate = gate
    return released


async def playing(discord, bot, count):
    tables = seat(discord, [whole_game(0)] * count, typing=True)
    await store(url_of(bot.database), tables)
    await bot.start()
    return tables


async def send_in_turn(discord, senders):
    """A few at a time, so that what is refused depends on the count, and not on the machine's speed."""
    sent = []
    for send in senders:
        sent.append(send())
        if len(sent) % 20 == 0:
            await discord.until(lambda: len(discord.held) >= len(sent))
    await discord.until(lambda: len(discord.held) >= len(sent))
    return sent


def board_of(table):
    return next((one for one in table.channel.messages if "## Round 1" in one.text), None)


async def test_a_crowd_cannot_take_all_the_room_and_what_is_refused_is_not_made(discord, bot, stalled):
    here, elsewhere = (seat(discord, [whole_game(0)], typing=True)[0] for _ in range(2))
    await store(url_of(bot.database), [here, elsewhere])
    await bot.start()
    crowd = [discord.player("Fan", here.channel) for _ in range(OPEN_TO_ALL)]
    host, writer = here.players[:2]

    flood = await send_in_turn(discord, (lambda one=one: one.slash("help") for one in crowd))
    refused, words = host.slash("draw"), writer.slash("narrate", text="The rain would not stop.")
    welcome = await elsewhere.send()
    await discord.until(lambda: len(discord.held) >= len(flood) + 3)
    stalled.set()
    await discord.quiet()

    assert not any(map(is_busy, flood))
    assert is_busy(refused) and is_busy(words) and "The rain would not stop." in words.text
    assert board_of(elsewhere) and not board_of(here)
    elsewhere.saw(welcome)
    await check_stored(url_of(bot.database), [here, elsewhere])
    await here.move()
    await discord.until(lambda: board_of(here))


async def test_one_user_has_only_so_much_room(discord, bot, stalled):
    tavern = discord.guild().channel()
    ana, ben = discord.player("Ana", tavern), discord.player("Ben", tavern)
    await bot.start()
    senders = [lambda: ana.slash("help")] * (MOST_FOR_A_USER + 2) + [lambda: ben.slash("help")]
    sent = await send_in_turn(discord, senders)
    stalled.set()
    await discord.quiet()
    assert list(map(is_busy, sent)) == [False] * MOST_FOR_A_USER + [True, True, False]


def test_the_room_kept_for_quiet_guilds_runs_out_too_and_comes_back():
    admission = Admission()
    for number in range(MOST):
        admission.enter(number, number, 0)
    with pytest.raises(Refusal, match="too busy"):
        admission.enter(MOST, MOST, 0)
    admission.leave(0, 0)
    admission.enter(MOST, MOST, 0)


@pytest.mark.parametrize("skew", [-600, 0, 600])
def test_what_queued_too_long_is_refused_whatever_the_clock_says(skew):
    now = [0]
    admission = Admission(lambda: now[0])
    for number in range(100):
        admission.enter(number, number, admission.lateness(skew + 0.1))
    admission.enter(100, 100, admission.lateness(skew + 1))
    with pytest.raises(Refusal, match="too busy"):
        admission.enter(101, 101, admission.lateness(skew + 2.5))

    for number in range(101):
        admission.leave(number, number)
    assert admission.lateness(skew + 2.5) == pytest.approx(2.4)
    now[0] += 60  # By now it can only be the clock that has changed.
    assert admission.lateness(skew + 2.5) == 0


async def test_a_backlog_puts_the_board_first_sheds_only_tidying_and_outlives_a_failure(caplog):
    made, workers = [], []
    backlog = EditQueue(RateLimiter(), lambda work: workers.append(asyncio.create_task(work)))

    def add(message, name, **how):
        async def make():
            made.append(name)
            if name == "latest board":
                raise RuntimeError("boom")

        backlog.add(1, message, Edit(make, exempt=True, **how))

    for result in range(40):
        add(result, result, tidying=True)
    add(99, "old board")
    add(99, "latest board")
    await asyncio.gather(*workers)
    assert made == ["latest board", *range(25)] and "boom" in caplog.text


async def test_rapid_moves_share_few_board_edits_that_end_on_the_latest_state(discord, bot):
    discord.in_a_channel = 2, 3.0
    (table,) = await playing(discord, bot, 1)
    await table.move()
    board = await discord.until(lambda: board_of(table))
    host = table.players[0]
    name = table.script.opening.present[0].name

    for wealth in range(1, 31):
        await host.slash("story adjust", character=name, wealth=wealth)
    await discord.until(lambda: "Wealth 30" in board.text)
    await discord.quiet()

    assert "Wealth 30" in board.text and board.edits < 15
    assert discord.statuses[429] == 0


async def test_a_new_round_does_not_wait_for_the_last_boards_edits(discord, bot):
    discord.in_a_channel = 1, 600.0
    (table,) = await playing(discord, bot, 1)
    while "## Round 3" not in table.channel.text:
        await (await table.send())
        table.saw(list(discord.interactions.values())[-1])
    assert discord.statuses == {200: 1}


async def test_many_lively_tables_stay_under_the_overall_limit_and_every_board_catches_up(discord, bot):
    tables = await playing(discord, bot, 80)
    await asyncio.gather(*(table.move() for table in tables))
    await discord.until(lambda: all(map(board_of, tables)))
    boards = list(map(board_of, tables))
    await asyncio.gather(*(table.move() for table in tables))
    await discord.until(lambda: all(board.edits for board in boards))
    assert discord.statuses == {200: 80}


async def test_the_limited_server_refuses_what_goes_over(discord):
    url = f"{discord.api_url}/channels/{discord.guild().channel().id}"
    async with ClientSession(headers={"Authorization": f"Bot {discord.token}"}) as session:
        replies = [await session.get(url) for _ in range(6)]
    assert [one.status for one in replies] == [200] * 5 + [429]
    assert [one.headers["X-RateLimit-Remaining"] for one in replies] == list("432100")
