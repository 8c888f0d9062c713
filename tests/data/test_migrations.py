import sys

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import MetaData, insert, text

from talekeeper_data.database import Database, DatabaseError, NotMigrated
from talekeeper_data.engines import create_engine
from talekeeper_data.migrate import revisions, upgrade
from talekeeper_data.schema import facts, metadata
from talekeeper_data.sqlite_file import revision_of_file, url_of
from talekeeper_data.stores.fact_store import FactStore
from talekeeper_data.stores.passage_store import PassageStore


async def first_version(url):
    engine = create_engine(url)
    async with engine.begin() as connection:
        await connection.run_sync(upgrade, "1")
        await connection.execute(insert(facts).values(name="old", value="kept"))
    await engine.dispose()


async def test_the_migrations_build_the_schema_that_the_code_uses(database_url):
    database = await Database.open(database_url)
    async with database.read() as connection:
        differences = await connection.run_sync(
            lambda c: compare_metadata(MigrationContext.configure(c), metadata)
        )
    await database.close()
    assert differences == []


async def test_an_older_database_is_migrated_only_when_that_is_asked_for(database_url):
    await first_version(database_url)
    with pytest.raises(NotMigrated, match="older Talekeeper"):
        await Database.open(database_url, migrate=False)

    database = await Database.open(database_url)
    assert await FactStore(database).get("old") == "kept"
    await database.close()


async def test_sqlite_is_backed_up_before_it_is_migrated(tmp_path):
    path = tmp_path / "tales #1?.db"
    await first_version(url_of(path))

    await (await Database.open(url_of(path))).close()

    assert revision_of_file(path) == revisions()[0]
    assert revision_of_file(tmp_path / "tales #1?.db.v1-backup") == "1"


async def test_a_database_from_a_newer_version_is_refused_untouched(database_url, tmp_path):
    database = await Database.open(database_url)
    async with database.write() as connection:
        await connection.execute(text("UPDATE alembic_version SET version_num = '999'"))
    await database.close()
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}

    with pytest.raises(DatabaseError, match="newer Talekeeper"):
        await Database.open(database_url)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


async def test_text_that_a_database_cannot_hold_is_mended_alike_in_both(services):
    await services.facts.set("a\0key", "nul \0, half \ud83d, whole \U0001f3b2")

    assert await services.facts.get("a\0key") == "nul \ufffd, half \ufffd, whole \U0001f3b2"


async def test_postgres_says_how_to_install_its_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "asyncpg", None)

    with pytest.raises(DatabaseError, match=r'pip install "\.\[postgres\]"'):
        await Database.open("postgresql+asyncpg://127.0.0.1/tales")


async def test_passages_of_revision_3_keep_their_order_and_learn_what_they_tell(database_url):
    tables, engine = MetaData(), create_engine(database_url)
    story = {"space_id": 1, "channel_id": 1, "number": 1, "title": "", "ended": False, "revision": 4}
    story |= {"format": 1, "deck_digest": "", "posts": "{}", "moved_at": 0}
    move = {"story_id": 7, "format": 1, "move": "{}", "made_at": 1.8e9, "source": "player", "undone": False}
    passage = {"story_id": 7, "kind": "narration", "user_id": 1, "author": "", "struck": False, "posts": "{}"}
    moves = [
        {"events": "[]"},
        {"events": '[{"opened":true,"kind":"prepared"}]'},
        {"events": "[]", "undone": True},
        {"events": "[]", "source": "xcard"},
    ]
    written = [("free", 1, None), ("dropped", 2, "Wolf"), ("undone", 3, "Guards"), ("plain", 3, None)]
    async with engine.begin() as connection:
        await connection.run_sync(upgrade, "3")
        await connection.run_sync(tables.reflect)
        snapshot = '{"plot": {"dropped": ["Wolf"]}}'
        await connection.execute(insert(tables.tables["stories"]), story | {"id": 7, "snapshot": snapshot})
        for at, one in enumerate(moves, 1):
            await connection.execute(
                insert(tables.tables["moves"]), move | one | {"revision": at, "receipt": str(at)}
            )
        for at, (words, revision, card) in enumerate(written, 1):
            row = {
                "id": at,
                "number": at,
                "receipt": words,
                "text": words,
                "revision": revision,
                "card": card,
            }
            await connection.execute(
                insert(tables.tables["passages"]), passage | row | {"made_at": 1.8e9 + at}
            )
    await engine.dispose()

    database = await Database.open(database_url)
    found = sorted(await PassageStore(database).everything(7), key=lambda one: -one.position)
    await database.close()
    assert [(one.text, one.hosted, one.struck, one.undone) for one in found] == [
        ("plain", True, False, False),
        ("undone", True, False, True),
        ("dropped", True, True, False),
        ("free", False, False, False),
    ]
