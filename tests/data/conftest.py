import pytest

from talekeeper.sessions.services import Services
from tests.databases import KINDS, empty_database


@pytest.fixture(params=KINDS)
async def database_url(request, tmp_path):
    async with empty_database(request.param, tmp_path / "test.db") as url:
        yield url


@pytest.fixture
async def services(database_url):
    opened = await Services.open(database_url, clock=lambda: 0.0, seeds=lambda: "seed")
    yield opened
    await opened.close()
