import logging
import pickle
import shutil
from itertools import count

import pytest
import simcord
from sqlalchemy import NullPool, create_engine

from talekeeper.engine import chance
from talekeeper.gateway.client import Talekeeper
from talekeeper.sessions.workers import Lane
from talekeeper_cogs.story import timer
from talekeeper_data import migrate
from tests.cogs.world import World


@pytest.fixture
def bot_options():
    return {}


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """Copying it is quicker than running every migration for each test."""
    path = tmp_path_factory.mktemp("empty") / "empty.db"
    with create_engine(f"sqlite:///{path}", poolclass=NullPool).begin() as connection:
        migrate.upgrade(connection)
    return path


@pytest.fixture
async def world(tmp_path, caplog, bot_options, monkeypatch, empty_database):
    # The timer is told of every deadline here. Its hourly look would cost a minute for each month skipped.
    monkeypatch.setattr(timer, "_LATEST_LOOK", 365 * 86_400)
    numbers, database = count(), tmp_path / "test.db"
    shutil.copy(empty_database, database)

    def new_bot():
        bot = Talekeeper(
            f"sqlite+aiosqlite:///{database}", seeds=lambda: f"seed {next(numbers)}", **bot_options
        )
        bot.rate_limiter.lift()
        return bot

    env = simcord.Env(new_bot(), settle_timeout=60)
    await env.start()
    world = World(env, new_bot, database)
    await env.settle()
    yield world
    await env.shutdown()
    await env.bot.close_storage()
    # The bot answers unexpected errors with an apology, which must not pass for success.
    logged = [record for record in caplog.get_records("call") if record.levelno >= logging.WARNING]
    assert not logged or getattr(world, "expects_trouble", False), logging.Formatter().format(logged[0])


@pytest.fixture
def dice(monkeypatch):
    """A list of the faces that the next dice will show."""
    faces = []

    def throw(seed, round_, character, roll, count):
        assert len(faces) >= count, "The test rolled more dice than it loaded"
        return tuple(faces.pop(0) for _ in range(count))

    monkeypatch.setattr(chance, "dice", throw)
    return faces


@pytest.fixture
def jobs(monkeypatch):
    """Runs the lanes' jobs in this process, which saves a second a test. Gives their names."""
    ran = []

    async def run(self, job, arguments):
        ran.append(getattr(job, "func", job).__name__)
        job, arguments = pickle.loads(pickle.dumps((job, arguments)))
        return pickle.loads(pickle.dumps(job(*arguments)))

    monkeypatch.setattr(Lane, "_run", run)
    return ran
