"""A Goal of one's own, played with no cards or dice."""

import pytest

from tests.cogs.story.test_own_goal import GOAL, lobby_with_milestones

pytestmark = pytest.mark.usefixtures("jobs")

FLAT, WITNESS, HOME = "Search her flat", "Find the witness", "Bring her home"


async def begin(world, **options):
    await lobby_with_milestones(world, FLAT, WITNESS, HOME, **options)
    return await world.ana.press("Begin without dice")


async def test_each_milestone_opens_a_chapter_and_the_last_ends_the_story(world):
    await world.ana.slash("narrate", text="She did not call on Sunday.")
    board = await begin(world, title="Night Shift")
    assert f"⬜ {FLAT}" in board.text and "Round" not in board.text
    await world.ana.slash("narrate", text="The key is under the mat.")
    reached = await world.ana.press("Reached")
    assert f"Milestone 1 of 3 reached: {FLAT}" in reached.text and f"Chapter 2: {WITNESS}" in reached.text
    assert f"✅ {FLAT}" in world.ana.again(board).text
    assert f"the next milestone is {WITNESS}" in (await world.ana.slash("story recap")).text
    await world.ana.slash("milestone")
    assert (await world.ana.press("Reached", on=reached)).refused("behind you")
    ending = await world.ana.press("Reached, and The End")
    assert ending.text.startswith("Victory") and "Play on with this party" in ending.labels

    book = await world.ana.manuscript()
    wanted = ["## Prologue", "on Sunday", f"## Chapter 1: {FLAT}", f"“{GOAL}”", "under the mat", f"“{FLAT}”"]
    wanted += [f"## Chapter 2: {WITNESS}", f"## Chapter 3: {HOME}", "The End"]
    assert sorted(wanted, key=book.index) == wanted and "With cards from" not in book
    assert (await world.ana.press("Play on")).text.startswith("Face what comes next\nPart 2")


async def test_milestones_may_be_reached_out_of_order_and_taken_back(world):
    await begin(world)
    assert await world.ana.suggestions("milestone", "name", "find") == [WITNESS]
    assert f"Chapter 2: {FLAT}" in (await world.ana.slash("milestone", name="witness")).text
    assert (await world.ana.slash("story undo")).labels == [f"Reached: {FLAT}"]
    assert (await world.story()).plot.reached == ()
    assert "Begin without dice" in (await world.ana.slash("story undo")).labels


async def test_a_goal_with_no_milestones_is_its_own(world):
    await world.ana.slash("story start", own_goal=GOAL)
    assert (await world.ana.press("Begin without dice")).labels[0] == f"Reached, and The End: {GOAL}"
    assert "the villain" in (await world.ana.slash("cast add", name="Voss", role="villain")).text
    await world.ben.slash("narrate", text="We look everywhere.")
    await world.ben.slash("challenge", ability="yes")
    assert (await world.ana.slash("milestone")).text.startswith("Victory")
    await world.ana.press("Erase everything", on=await world.ana.slash("privacy erase"))
    assert GOAL not in world.stored() and "We look everywhere." in await world.ben.manuscript()


async def test_marking_is_refused_with_the_way_out(world):
    await world.ana.slash("challenge", ability="yes")
    assert (await world.ana.slash("milestone")).refused("own_goal")
    await lobby_with_milestones(world)
    assert (await world.ana.slash("milestone")).refused("Begin without dice")
    assert (await world.ben.press("Begin without dice")).refused("Only the host")
    await world.ana.press("Join")
    await world.ana.slash("draw")
    assert (await world.ana.slash("milestone")).refused("Facing its card")
    for _ in range(2):
        await world.ana.slash("story undo")
    await world.ana.press("Begin without dice")
    assert (await world.ben.slash("milestone")).refused("Only the host")


async def test_a_dropped_milestone_leaves_the_list_and_the_book(world):
    await begin(world)
    await world.ana.slash("milestone")
    await world.ana.slash("narrate", text="I knock on doors.")
    await world.ana.slash("xcard")
    await world.ana.choose(WITNESS)
    assert WITNESS not in (await world.ana.slash("story status")).text
    assert (await world.ana.slash("milestone")).text.startswith("Victory")
    book = await world.ana.manuscript()
    assert WITNESS not in book + await world.ana.manuscript("json") and "I knock on doors." in book
