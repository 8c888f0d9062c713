import asyncio

import pytest
from sqlalchemy import select

from talekeeper.engine.moves import Actor, Challenge, Side
from talekeeper.sessions.services import Services
from talekeeper.sessions.session import Place
from talekeeper_data.backup import back_up, copy, restore
from talekeeper_data.database import Database, DatabaseError
from talekeeper_data.schema import metadata, moves, stories
from talekeeper_data.sqlite_file import claimed, url_of
from tests.data.test_migrations import first_version
from tests.databases import KINDS, empty_database

HERE, ANA = Place(1, 10), Actor(100, "Ana")
LEAP = Challenge(Side("Ana"), "yes")


@pytest.fixture(params=KINDS)
async def target(request, tmp_path):
    async with empty_database(request.param, tmp_path / "other" / "target.db") as url:
        yield url


async def play(url, receipt):
    """Makes one move, and returns how many the story has had."""
    services = await Services.open(url, clock=lambda: 0.1, seeds=lambda: "seed")
    turn = await services.stories.play(HERE, ANA, LEAP, receipt, opens=True)
    await services.close()
    return turn.session.revision


async def rows(url):
    database = await Database.open(url, migrate=False)
    async with database.read() as connection:
        found = {table: set(await connection.execute(select(table))) for table in metadata.sorted_tables}
    await database.close()
    return found


async def test_a_copy_has_every_row_and_plays_on(database_url, target):
    await play(database_url, "first")

    await copy(database_url, target)

    assert await rows(target) == await rows(database_url)
    assert await play(target, "second") == 2


async def test_a_backup_made_during_play_is_of_one_moment(services, database_url, tmp_path):
    await services.stories.play(HERE, ANA, LEAP, "first", opens=True)
    backup = asyncio.create_task(back_up(database_url, tmp_path / "backup.db"))
    made = 1
    while not backup.done():
        made = (await services.stories.play(HERE, ANA, LEAP, f"move {made}")).session.revision
    await backup

    saved = await rows(url_of(tmp_path / "backup.db"))
    assert [story.revision for story in saved[stories]] == [len(saved[moves])]


async def test_nothing_is_overwritten_unless_that_is_asked_for(database_url, tmp_path):
    backup = tmp_path / "backup.db"
    await play(database_url, "first")
    await back_up(database_url, backup)
    await play(database_url, "second")
    before = await rows(database_url)

    with pytest.raises(DatabaseError, match="--replace"):
        await back_up(database_url, backup)
    with pytest.raises(DatabaseError, match="--replace"):
        await restore(backup, database_url)
    with pytest.raises(DatabaseError, match="no folder"):
        await back_up(database_url, tmp_path / "mistyped" / "backup.db")
    with pytest.raises(DatabaseError, match="onto itself"):
        await copy(database_url, database_url, replace=True)
    assert await rows(database_url) == before

    await restore(backup, database_url, replace=True)
    assert await play(database_url, "second") == 2


async def test_a_database_in_use_is_neither_replaced_nor_left_behind(services, database_url, tmp_path):
    await back_up(database_url, tmp_path / "backup.db")

    with claimed(database_url):
        with pytest.raises(DatabaseError, match="Stop it first"):
            await restore(tmp_path / "backup.db", database_url, replace=True)
        with pytest.raises(DatabaseError, match="Stop it first"):
            await copy(database_url, url_of(tmp_path / "copy.db"))


@pytest.mark.parametrize("damage", ["missing", "empty", "notes", "cut short"])
async def test_a_bad_backup_replaces_nothing(database_url, tmp_path, damage):
    backup = tmp_path / "backup.db"
    await play(database_url, "first")
    await back_up(database_url, backup)
    whole = backup.read_bytes()
    backup.unlink()
    if damage != "missing":
        backup.write_bytes({"empty": b"", "notes": b"notes\n" * 99, "cut short": whole[:-8192]}[damage])

    with pytest.raises(DatabaseError, match=r"backup\.db"):
        await restore(backup, database_url, replace=True)
    assert await play(database_url, "second") == 2


async def test_an_older_backup_is_migrated_on_the_way(database_url, tmp_path):
    backup = tmp_path / "backup.db"
    await first_version(url_of(backup))
    before = backup.read_bytes()

    await restore(backup, database_url)

    assert ("old", "kept") in (await rows(database_url))[metadata.tables["facts"]]
    assert backup.read_bytes() == before


async def test_a_damaged_file_is_kept_when_a_backup_takes_its_place(tmp_path):
    path, backup = tmp_path / "tales.db", tmp_path / "backup.db"
    await play(url_of(path), "first")
    await back_up(url_of(path), backup)
    path.write_text("damaged\n" * 99)

    kept = await restore(backup, url_of(path), replace=True)

    assert kept.read_text() == "damaged\n" * 99
    assert await play(url_of(path), "second") == 2
