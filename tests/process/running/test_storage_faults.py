"""The disk is full, or one story's record is damaged."""

import asyncio
import json

import pytest
from sqlalchemy import update

from talekeeper_data.schema import moves, pinned_decks
from tests.process.button_play import begin, yet_to_act

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_a_full_disk_makes_no_move_and_hands_words_back(discord, bot, guild, records):
    ana, ben = await begin(discord, guild.channel())
    before = await records.receipts(ana.channel)

    with bot.full_disk():
        move, passage = await asyncio.gather(ana.slash("act pass"), ben.slash("narrate", text="Rain falls."))
        await discord.until(lambda: "Rain falls." in passage.text)
        assert (await ben.press("Your move")).message.button("Pass")
    assert all(one.ephemeral and "no move was made" in one.text for one in (move, passage))
    assert "were not saved" in passage.text and await records.receipts(ana.channel) == before

    assert " passes." in (await ana.slash("act pass")).text
    assert not (await ben.slash("narrate", text="Rain falls.")).ephemeral
    await discord.until(lambda: yet_to_act(ana.channel) == 1)


async def test_a_disk_that_fills_just_after_a_move_does_not_disown_it(discord, bot, guild, records):
    ana, ben = discord.player("Ana", guild.channel()), discord.player("Ben", guild.channel())
    held, full = set(), asyncio.Event()

    async def hold(request):
        held.add(request.path)
        await full.wait()

    discord.gate = hold
    lobby, passage = ana.slash("story start"), ben.slash("narrate", text="Rain falls.")
    await discord.until(lambda: len(held) == 2)
    with bot.full_disk():
        full.set()
        await discord.quiet()

    assert "storage" not in lobby.text + passage.text
    assert [row.text for row in await records.passages(ben.channel)] == ["Rain falls."]
    await ana.press("Join")
    await discord.until(lambda: "played by" in ana.channel.text)


async def test_a_deadline_that_meets_a_full_disk_fires_once_there_is_room(discord, bot, guild, records):
    ana, _ = await begin(discord, guild.channel(), timed=True)
    await records.run_out_of_time(ana.channel)
    with bot.full_disk():
        await discord.gateway.drop()
        assert "no move was made" in (await ana.slash("story chapter")).text
        await discord.quiet()

    assert "Time is up" not in ana.channel.text
    await discord.until(lambda: "## Round 2" in ana.channel.text)
    assert ana.channel.text.count("Time is up") == 1


async def test_damaged_stories_stop_no_other_and_one_is_repaired(discord, bot, guild, records):
    channels = torn, deckless, forgetful, sound = [guild.channel() for _ in range(4)]
    tables = await asyncio.gather(
        *(
            begin(discord, one, timed=True, **({"deck": "city"} if one is deckless else {}))
            for one in channels
        )
    )
    story, second, third = [await records.story(channel) for channel in channels[:3]]
    await records.change(torn, snapshot=story.snapshot[:100])
    await records.run(update(pinned_decks).filter_by(digest=second.deck_digest).values(body="{"))
    await records.run(update(moves).filter_by(story_id=third.id, revision=2).values(events="[{"))
    await bot.kill()  # Until then it remembers the stories as they were.
    await records.run_out_of_time(*channels)
    await bot.start()

    await discord.until(lambda: "## Round 2" in forgetful.text and "## Round 2" in sound.text)
    for (_, ben), damaged in zip(tables, (story, second), strict=False):
        assert f"Story {damaged.id} is damaged" in bot.news
        assert (await records.story(ben.channel)).due_at is None
        refused = await ben.slash("act pass")
        assert refused.ephemeral and "damaged" in refused.text and str(damaged.id) in refused.text
    reader = tables[2][1]
    assert " passes." in (await reader.slash("story recap")).text
    assert "has been told" in (await reader.slash("xcard")).text
    assert (await reader.slash("story export")).message.files
    assert [bot.news.count(f"Story {one.id} is damaged") for one in (story, second, third)] == [1, 1, 1]
    ben = tables[0][1]
    listed = (await ben.slash("story list")).text
    assert all(str(channel.id) in listed for channel in channels)

    status, output = await bot.tool("db", "repair", story.id)
    assert status == 0 and "Took back 1 move" in output
    (kept,) = bot.home.glob(f"story-{story.id}-damaged-*.json")
    assert json.loads(kept.read_text())["story"]["snapshot"] == story.snapshot[:100]
    await tables[0][0].slash("act pass")
    assert json.loads((await records.story(torn)).snapshot)["cast"] == json.loads(story.snapshot)["cast"]
    assert " passes." in (await ben.slash("act pass")).text
