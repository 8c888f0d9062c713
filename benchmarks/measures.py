"""Each measure starts its own bot, and gives rows for the report."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from dataclasses import dataclass
from statistics import median
from time import monotonic

from benchmarks.games import open_ended, whole_games
from benchmarks.reading import deck_of
from benchmarks.seating import Table, answered, is_busy, seat
from benchmarks.stage import Spent, Stage, staged
from talekeeper.library.exporter import to_toml
from tests.loopback import File, Interaction, Player

Work = Iterable[Awaitable[object]]

ACKNOWLEDGE_WITHIN = 3
IN_FLIGHT = 200
_TURNS, _COMMANDS, _MOVES = 5, 10, 6  # In a turn, each of those in flight makes so many.
_PAUSE = 0.025  # Between moves made one at a time, so that each finds the bot idle.


@dataclass(frozen=True, slots=True)
class Run:
    quick: bool
    server: str | None

    def size(self, full: int) -> int:
        return full // 5 if self.quick else full


@dataclass(frozen=True, slots=True)
class Row:
    measure: str
    result: str
    target: str = ""
    met: bool | None = None


async def commands(run: Run) -> AsyncIterator[Row]:
    for row in await _against_the_floor(run, "by command", typing=True):
        yield row


async def buttons(run: Run) -> AsyncIterator[Row]:
    for name, typing in (("half by command, half by button", None), ("by button", False)):
        for row in await _against_the_floor(run, name, typing=typing):
            yield row


async def challenges(run: Run) -> AsyncIterator[Row]:
    """In free-form sessions, by players who have no Character."""
    async with staged(None) as idle, staged(run.server) as stage:
        idlers, players = _idlers(idle, IN_FLIGHT), _idlers(stage, IN_FLIGHT)
        await asyncio.gather(idle.start_floor(), stage.start([]))
        await stage.timed(map(_challenge, players))
        floor, spent = await _in_turns(
            run, idle, idlers, stage, lambda: (_repeat(_MOVES, _challenge, one) for one in players)
        )
    for row in _compared(run, "by /challenge", floor, spent, run.size(_TURNS) * IN_FLIGHT * _MOVES):
        yield row


async def _against_the_floor(run: Run, name: str, typing: bool | None) -> list[Row]:
    async with staged(None) as idle, staged(run.server) as stage:
        idlers = _idlers(idle, IN_FLIGHT)
        tables = seat(stage.discord, whole_games(2 * IN_FLIGHT), typing)
        await asyncio.gather(idle.start_floor(), stage.start(tables))
        await stage.timed(one.move() for one in tables[:IN_FLIGHT])

        def turn() -> Work:
            waiting, turns = iter(tables), iter(range(IN_FLIGHT * _MOVES))
            return (_play_on(waiting, turns) for _ in range(IN_FLIGHT))

        floor, spent = await _in_turns(run, idle, idlers, stage, turn)
        statuses = stage.discord.statuses
    moves = sum(one.made for one in tables) - IN_FLIGHT
    counts = f"{statuses[200]:,} edits, {statuses[429]} rate-limited, {_turned_away(tables)} told busy"
    return [*_compared(run, name, floor, spent, moves), Row(f"In {moves:,} moves", counts)]


async def _in_turns(
    run: Run, idle: Stage, idlers: list[Player], stage: Stage, turn: Callable[[], Work]
) -> tuple[Spent, Spent]:
    """The floor's and the bot's. They take turns, because a shared machine's speed drifts."""
    floor = spent = Spent(0, 0)
    await idle.timed(map(_nothing, idlers))
    for _ in range(run.size(_TURNS)):
        with stage.frozen():  # Or its waiting edits would be made in the floor's time.
            floor += await idle.timed(_repeat(_COMMANDS, _nothing, one) for one in idlers)
        spent += await stage.timed(turn())
    return floor, spent


def _compared(run: Run, name: str, floor: Spent, spent: Spent, moves: int) -> list[Row]:
    """A slow harness flatters the ratio of rates, but not that of each process's own processor time."""
    asked = run.size(_TURNS) * IN_FLIGHT * _COMMANDS
    rate, floors_rate = moves / spent.seconds, asked / floor.seconds
    cost, floors_cost = spent.bot / moves, floor.bot / asked
    dearer = f"{cost / floors_cost:.1f} times the floor's: {_ms(cost)} against {_ms(floors_cost)}"
    slower = f"{rate / floors_rate:.0%} of the floor's: {rate:,.0f} against {floors_rate:,.0f}"
    return [
        Row(f"Processor time for a move, {name}", dearer, "at most 4 times", cost <= 4 * floors_cost),
        Row(f"Moves a second, {name}", slower, "at least 25%", rate >= floors_rate / 4),
    ]


async def latency(run: Run) -> AsyncIterator[Row]:
    times = run.size(300)
    async with staged(None) as stage:
        (player,) = _idlers(stage, 1)
        await stage.start_floor()
        floor = median([await _wait_for(_nothing(player)) for _ in range(times)])
    yield Row("The floor: median time to the visible answer", _ms(floor))

    async with staged(run.server) as stage:
        tables = seat(stage.discord, whole_games(16, least=25))
        await stage.start(tables)
        await stage.timed(one.move() for one in tables)
        waits = [await _wait_for(tables[at % len(tables)].move()) for at in range(times)]
    ratio = median(waits) / floor
    result = f"{ratio:.1f} times the floor's: {_ms(median(waits))}; slowest {_ms(max(waits))}"
    yield Row("Median time to the visible answer, one at a time", result, "at most 4 times", ratio <= 4)


async def burst(run: Run) -> AsyncIterator[Row]:
    """The bot has just started, so it has loaded no story or deck. Each move opens a story's first round."""
    async with staged(run.server) as stage:
        tables = seat(stage.discord, whole_games(500))
        await stage.start(tables)
        spent = await stage.timed(one.move() for one in tables)
        slowest, busy = _slowest(stage), _turned_away(tables)
    result = f"all acknowledged in {slowest:.2f} s, and answered in {spent.seconds:.2f} s; {busy} told busy"
    met = slowest < ACKNOWLEDGE_WITHIN and not busy
    yield Row("500 interactions at once, in 500 channels", result, "within 3 s", met)


async def overload(run: Run) -> AsyncIterator[Row]:
    async with staged(run.server) as stage:
        tables = seat(stage.discord, whole_games(2000))
        await stage.start(tables)
        sent = [await one.send() for one in tables]
        await stage.timed(map(answered, sent))
        made = [(table, one) for table, one in zip(tables, sent, strict=True) if not is_busy(one)]
        for table, one in made:
            table.saw(one)
        slowest = max(one.acknowledged_after for _, one in made)
        result = (
            f"{len(made)} made, acknowledged in {slowest:.2f} s; "
            f"the rest told that the bot is busy in {_slowest(stage):.2f} s, with nothing applied"
        )
    yield Row("2,000 interactions at once", result, "those made within 3 s", slowest < ACKNOWLEDGE_WITHIN)


async def chronicle(run: Run) -> AsyncIterator[Row]:
    times, entries = run.size(300), run.size(20_000)
    async with staged(run.server) as stage:
        tables = seat(stage.discord, [open_ended(200, times), open_ended(entries, times)], typing=True)
        await stage.start(tables)
        waits = [[await _wait_for(one.move()) for one in tables] for _ in range(times)]
    short, long = map(median, zip(*waits, strict=True))
    yield Row(
        f"A move at {entries:,} chronicle entries, against one at 200",
        f"{long / short:.2f} times: {_ms(long)} against {_ms(short)}",
        "at most 1.25 times",
        long / short <= 1.25,
    )


async def memory(run: Run) -> AsyncIterator[Row]:
    active, each = run.size(1000), 8
    async with staged(run.server) as stage:
        tables = seat(stage.discord, whole_games(active, least=each))
        await stage.start(tables, earlier=9)
        await stage.timed(_in_turn(tables[at::IN_FLIGHT], each) for at in range(IN_FLIGHT))
        peak, full = stage.peak_megabytes(), await _start_up(stage, run)
    stored = f"{10 * active:,} stored stories"
    yield Row(f"Memory with {stored}, {active:,} active", f"{peak:.0f} MB at the peak", "200 MB", peak <= 200)

    async with staged(run.server) as stage:
        seat(stage.discord, whole_games(active))
        await stage.start([])
        empty = await _start_up(stage, run)
    result = f"{full:.2f} s, against {empty:.2f} s with none"
    yield Row(f"Start-up with {stored}", result, "no longer, within 10%", full <= 1.1 * empty)


async def jobs(run: Run) -> AsyncIterator[Row]:
    async with staged(run.server) as stage:
        discord = stage.discord
        (long,) = seat(discord, [open_ended(run.size(20_000), run.size(300))])
        tables = seat(discord, whole_games(600))
        await stage.start([long, *tables])
        moderator = discord.player("Moderator", long.channel, moderator=True)
        began = monotonic()
        upload = moderator.slash("deck upload", file=File("big.toml", to_toml(deck_of(2000))))
        playtest = moderator.slash("deck balance", deck=long.script.deck.names[0], party=4)
        export = moderator.slash("story export")

        def working() -> bool:
            done = upload.answered and export.answered and playtest.answered and playtest.message.edits > 1
            return not done and monotonic() < began + run.size(30)

        waiting, turns = iter(tables), iter(working, False)
        spent = await stage.timed(_play_on(waiting, turns, pause=0.25) for _ in range(50))
        await asyncio.gather(answered(upload), answered(export))
        assert export.message.files and upload.message.button("Save"), (export.text, upload.text)
        slowest = _slowest(stage)
    moves = sum(one.made for one in tables)
    yield Row(
        "Moves during an upload, a simulation and an export",
        f"the slowest of {moves:,} in {spent.seconds:.0f} s was acknowledged in {slowest:.2f} s",
        "within 3 s",
        slowest < ACKNOWLEDGE_WITHIN and not _turned_away(tables),
    )


MEASURES = {
    one.__name__: one
    for one in (commands, challenges, buttons, latency, burst, overload, chronicle, memory, jobs)
}


def _idlers(stage: Stage, count: int) -> list[Player]:
    return [stage.discord.player("Idler", stage.discord.guild().channel()) for _ in range(count)]


async def _nothing(player: Player) -> Interaction:
    return await answered(player.slash("nothing"))


async def _challenge(player: Player) -> None:
    sent = await answered(player.slash("challenge", ability="yes", action="Leap the gap"))
    assert not all(one.ephemeral for one in sent.messages), sent.text


async def _repeat(times: int, act: Callable[[Player], Awaitable[object]], player: Player) -> None:
    for _ in range(times):
        await act(player)


async def _play_on(waiting, turns, pause: float = 0) -> None:
    """One game after another, for as long as there are turns."""
    for table in waiting:
        while not table.finished:
            if next(turns, None) is None:
                return
            await table.move()
            await asyncio.sleep(pause)


async def _in_turn(tables: list[Table], times: int) -> None:
    for table in tables * times:
        await table.move()


async def _wait_for(move: Awaitable[Interaction]) -> float:
    sent = await move
    waited = monotonic() - sent.sent_at
    await asyncio.sleep(_PAUSE)
    return waited


async def _start_up(stage: Stage, run: Run) -> float:
    """Until it is connected to the gateway. The best of a few."""
    times = []
    for _ in range(1 if run.quick else 3):
        await stage.bot.kill()
        began = monotonic()
        await stage.bot.start()
        times.append(monotonic() - began)
    return min(times)


def _slowest(stage: Stage) -> float:
    return max(one.acknowledged_after for one in stage.discord.interactions.values())


def _turned_away(tables: list[Table]) -> int:
    return sum(one.turned_away for one in tables)


def _ms(seconds: float) -> str:
    return f"{seconds * 1000:.2f} ms"
