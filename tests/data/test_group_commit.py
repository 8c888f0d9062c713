"""Moves that wait together share one commit, and no story's trouble reaches another."""

import asyncio

import pytest
from sqlalchemy.exc import IntegrityError

from talekeeper.engine.moves import Actor, Challenge, Chapter, Side
from talekeeper.sessions.services import Services
from talekeeper.sessions.session import Place
from talekeeper_data.database import Database
from talekeeper_data.group_commit import Committer
from talekeeper_data.rows import MoveRow, Saving, StoryRow
from talekeeper_data.stores.story_store import StoryStore

HERE, ANA = Place(1, 10), Actor(100, "Ana")


@pytest.fixture
async def database(database_url):
    opened = await Database.open(database_url)
    yield opened
    await opened.close()


@pytest.fixture
def transactions(database, monkeypatch):
    begun, write = [], database.write
    monkeypatch.setattr(database, "write", lambda: begun.append(1) or write())
    return begun


def saving(story, revision, snapshot="{}"):
    row = StoryRow(story, 1, story, 1, "Tale", False, revision, 1, snapshot, "deck", "{}", 0.0)
    move = MoveRow(story, revision, f"{story}/{revision}/{snapshot}", 0, 1, "{}", "[]", 0.0)
    return Saving(row, [move])


async def revisions(database, stories):
    return [(await StoryStore(database).get(story)).revision for story in stories]


async def test_moves_that_arrive_together_share_one_commit(database, transactions):
    committer = Committer(database)
    await asyncio.gather(*(committer.save([saving(story, 1)]) for story in range(1, 51)))
    assert len(transactions) == 1
    assert await revisions(database, range(1, 51)) == [1] * 50


@pytest.mark.parametrize("late", [{1}, {9}, {2, 3, 7}])
async def test_one_storys_conflict_does_not_fail_the_others(database, late):
    committer, stories = Committer(database), range(1, 10)
    await committer.save([saving(story, 1) for story in stories])
    await committer.save([saving(story, 2, "first") for story in late])

    saves = (committer.save([saving(story, 2, "second")]) for story in stories)
    outcomes = await asyncio.gather(*saves, return_exceptions=True)

    for story, outcome in zip(stories, outcomes, strict=True):
        assert isinstance(outcome, IntegrityError) if story in late else outcome is None
        assert (await StoryStore(database).get(story)).snapshot == ("first" if story in late else "second")


async def test_the_stories_of_one_save_stand_or_fall_together(database):
    committer = Committer(database)
    await committer.save([saving(story, 1) for story in (1, 2, 3)])
    pair, single = [saving(1, 2), saving(2, 1, "again")], [saving(3, 2)]
    outcomes = await asyncio.gather(committer.save(pair), committer.save(single), return_exceptions=True)
    assert isinstance(outcomes[0], IntegrityError) and outcomes[1] is None
    assert await revisions(database, [1, 2, 3]) == [1, 1, 2]


async def test_a_caller_that_gives_up_does_not_stop_the_commit(database):
    committer = Committer(database)
    leaving, staying = (asyncio.create_task(committer.save([saving(story, 1)])) for story in (1, 2))
    await asyncio.sleep(0)
    leaving.cancel()
    await staying
    assert await revisions(database, [1, 2]) == [1, 1]


async def test_a_commit_flushes_to_disk_and_mends_text(database, database_url):
    await Committer(database).save([saving(1, 1, "a\0b\ud800")])
    assert (await StoryStore(database).get(1)).snapshot == "a\ufffdb\ufffd"
    query, full = ("PRAGMA synchronous", 2) if "sqlite" in database_url else ("SHOW synchronous_commit", "on")
    async with database.write() as connection:
        assert (await connection.exec_driver_sql(query)).scalar() == full


async def test_later_changes_leave_a_story_that_was_handed_out_as_it_was(services):
    first = (
        await services.stories.play(HERE, ANA, Challenge(Side("Ana"), "yes"), "leap", opens=True)
    ).session
    before = first.game.copy().story
    await services.recording.switch(HERE, Actor(ANA.user, "Anna"), True, "record")
    await services.stories.afresh(HERE, Actor(101, "Ben"), "seat")
    story = (await services.stories.play(HERE, ANA, Chapter(), "chapter")).session.game.story
    assert story.chapter == 2 and first.game.story == before


async def test_notes_share_the_next_commit_and_outlive_its_conflict(database, transactions):
    committer = Committer(database)
    await committer.save([saving(1, 1)])
    committer.note_posts(1, "first")
    await committer.save([saving(1, 2)])
    assert len(transactions) == 2 and (await StoryStore(database).get(1)).posts == "first"
    committer.note_posts(1, "second")
    with pytest.raises(IntegrityError):
        await committer.save([saving(1, 2, "late")])
    assert (await StoryStore(database).get(1)).posts == "second"


async def test_a_noted_message_is_known_at_once_and_after_a_restart(database_url):
    first = await Services.open(database_url, clock=lambda: 0.0, seeds=lambda: "seed")
    played = await first.stories.play(HERE, ANA, Chapter(), "chapter", opens=True)
    first.messages.note_posts(played.session, {"board": 7}, ())
    first.messages.note_moves(played, [8])
    assert (await first.stories.look(HERE)).posts == {"board": 7}
    await first.close()
    second = await Services.open(database_url, clock=lambda: 0.0, seeds=lambda: "seed")
    undone = await second.undo.last_move(HERE, ANA, "undo")
    await second.close()
    assert (undone.session.posts, undone.messages) == ({"board": 7}, [8])


async def test_a_deck_that_many_tables_want_at_once_is_loaded_once(services, database_url, monkeypatch):
    places = [Place(1, channel) for channel in range(10)]
    for place in places:
        await services.stories.play(place, ANA, Chapter(), str(place.channel), opens=True)
    loads, load = [], StoryStore.deck
    monkeypatch.setattr(StoryStore, "deck", lambda *given: loads.append(given) or load(*given))
    restarted = await Services.open(database_url, clock=lambda: 0.0, seeds=lambda: "seed")
    sessions = await asyncio.gather(*map(restarted.stories.look, places))
    await restarted.close()
    assert len(loads) == 1 and all(session.game.deck.cards for session in sessions)


async def test_two_processes_that_cross_moves_and_boards_do_not_deadlock(database):
    ours, theirs = Committer(database), Committer(database)
    await ours.save([saving(story, 1) for story in (1, 2)])

    for revision in range(2, 12):
        ours.note_posts(2, "{}")
        theirs.note_posts(1, "{}")
        await asyncio.gather(ours.save([saving(1, revision)]), theirs.save([saving(2, revision)]))

    assert await revisions(database, [1, 2]) == [11, 11]
