"""Lanes of slow work, with real worker processes."""

import asyncio
import multiprocessing
import os
import time

import pytest

from talekeeper.engine.names import find
from talekeeper.engine.refusal import Refusal
from talekeeper.sessions.workers import Asker, Lane, Limits, WorkerError

ANA, BEN, CY, STRANGER = Asker(1, 1), Asker(1, 2), Asker(1, 3), Asker(2, 4)
SMALL = Limits(seconds=60, queue=3, guild_queue=2, user_queue=1)


def processes():
    return [process for process in multiprocessing.active_children() if process.name == "talekeeper-worker"]


@pytest.fixture
async def lane(request):
    lane = Lane("job", getattr(request, "param", SMALL))
    yield lane
    await lane.close()
    assert not processes()


async def endless(lane, asker):
    task = asyncio.create_task(lane.run(asker, time.sleep, 600))
    await asyncio.sleep(0)
    return task


async def refusal(running):
    with pytest.raises(Refusal) as refused:
        await running
    return refused.value


async def test_jobs_share_one_process_which_outlives_their_errors(lane):
    assert not processes()
    first, second = await asyncio.gather(lane.run(ANA, os.getpid), lane.run(BEN, os.getpid))
    assert first == second != os.getpid()
    assert (await refusal(lane.run(ANA, find, "x", {}, "card"))).code == "not_found"
    with pytest.raises(WorkerError, match="ZeroDivisionError"):
        await lane.run(ANA, divmod, 1, 0)
    assert await lane.run(ANA, os.getpid) == first


async def test_each_queue_has_its_bound_and_closing_ends_the_wait(lane):
    waiting = [await endless(lane, ANA)]
    assert "Your last job" in (await refusal(lane.run(ANA, int))).message
    waiting.append(await endless(lane, BEN))
    assert "This server" in (await refusal(lane.run(CY, int))).message
    waiting.append(await endless(lane, STRANGER))
    assert "Too many" in (await refusal(lane.run(Asker(3, 5), int))).message
    await lane.close()
    assert [(await refusal(one)).code for one in (*waiting, lane.run(ANA, int))] == ["closing"] * 4


async def test_the_next_job_survives_a_dead_worker(lane):
    running = await endless(lane, ANA)
    processes()[0].kill()
    with pytest.raises(WorkerError, match="gone"):
        await running
    assert await lane.run(ANA, int, "7") == 7


async def test_a_cancelled_job_stops_its_process(lane):
    running = await endless(lane, ANA)
    running.cancel()
    await asyncio.wait([running])
    assert (processes(), len(lane)) == ([], 0)


@pytest.mark.parametrize("lane", [Limits(seconds=0)], indirect=True)
async def test_a_job_past_its_time_is_stopped(lane):
    assert (await refusal(lane.run(ANA, time.sleep, 600))).code == "too_slow"
    assert not processes()


@pytest.mark.parametrize("lane", [Limits(seconds=60, user_share=100, guild_share=200)], indirect=True)
async def test_a_share_of_the_time_runs_out_and_comes_back(lane, monkeypatch):
    now = [0]

    async def slow(job, arguments):
        now[0] += 100

    monkeypatch.setattr("talekeeper.sessions.workers.monotonic", lambda: now[0])
    monkeypatch.setattr(lane, "_run", slow)
    await lane.run(ANA, int)
    assert "short time" in (await refusal(lane.run(ANA, int))).message
    await lane.run(BEN, int)
    assert "short time" in (await refusal(lane.run(CY, int))).message
    await lane.run(STRANGER, int)
    now[0] += 600
    await lane.run(ANA, int)
