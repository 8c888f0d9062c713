import json

import pytest

from tests.cogs.small_decks import GUARDS, RIDDER, deck, heist

pytestmark = pytest.mark.usefixtures("jobs")

DAY = 86_400
HIS = ("Quillon", "Saltborn", "Brinesense", "a limp from the war", "juggle knives", "lucky sock", "whittle")
HIS += ("Bens Big Title", "Bens Chapter", "His own words", "A diary entry", "example.com/q.png")


@pytest.fixture
def bot_options():
    return {"grace_days": 3}


async def leave_traces(world, dice):
    ben = world.ben
    await world.shelve(deck(GUARDS, RIDDER | {"tags": "Outlaw"}))
    await ben.slash("story start", deck="Test", title="Bens Big Title")
    await ben.create(
        portrait="https://example.com/q.png",
        name="Quillon",
        aspects="F R",
        tags="Saltborn",
        ability="Brinesense: Advantage on Fighter Challenges against Outlaw cards",
        description="a limp from the war",
    )
    await ben.slash("story join", character="Quillon")
    await world.ana.slash("story join", character="Alessa")
    await ben.slash("draw")
    dice += [6, 6]
    await ben.slash("face", card="Corrupt Ridder", aspect="Fighter")
    await ben.slash("challenge", ability="no", action="juggle knives", advantages="lucky sock, 1")
    await ben.slash("progress", duration="1h", task="whittle")
    await world.ana.slash("compete", first="Alessa", second="Quillon", over="the last pie")
    await ben.slash("story chapter", title="Bens Chapter")
    await ben.slash("say", text="His own words")
    await world.ana.slash("story lend", player=ben)
    await world.ana.slash("narrate", text="Her own words")
    await ben.slash("challenge", action="juggle knives")
    await ben.in_dm().slash("narrate", text="A diary entry")


async def test_export_gives_all_of_ones_own_and_nothing_of_others(world, dice):
    await leave_traces(world, dice)
    answer = await world.ben.slash("privacy export")
    text = (await answer.message.attachments[0].read()).decode()
    assert answer.private and len(json.loads(text)["stories"]) == 2
    assert [words for words in HIS if words not in text] == []
    assert "Her own words" not in text and str(world.ana.actor.id) not in text and "seed" not in text


async def test_erasing_leaves_no_trace_and_the_others_play_on(world, dice):
    await leave_traces(world, dice)
    await world.ben.press("Erase everything", on=await world.ben.slash("privacy erase"))
    stored = world.stored()
    assert [words for words in (*HIS, str(world.ben.actor.id), '"Ben"', "'Ben'") if words in stored] == []
    await world.restart()
    await world.ana.slash("act pass")
    assert "Round 2" in (await world.ana.slash("draw")).text
    book = await world.ana.manuscript(mechanics=True)
    assert "Her own words" in book and "the last pie" in book and "The Stranger" in book
    assert "Chapter" in (await world.ana.slash("story chapter")).text
    assert "will join" in (await world.ben.slash("story join")).text


async def test_a_guilds_data_goes_when_the_grace_period_is_over(world):
    await world.begin(heist(), title="Ours")
    await world.ana.slash("narrate", text="Kept a while.")
    await world.ana.in_dm().slash("narrate", text="Mine alone.")
    world.env.backend.remove_guild(world.guild.id)
    await world.env.settle()
    await world.env.advance_time(2 * DAY)
    await world.restart()
    assert "Kept a while." in world.stored()
    await world.env.advance_time(2 * DAY)
    stored = world.stored()
    assert str(world.guild.id) not in stored and "Kept a while." not in stored and "Mine alone." in stored


async def test_an_outage_is_not_a_removal(world):
    await world.begin(heist(), title="Ours")
    world.bot._connection.parse_guild_delete({"id": str(world.guild.id), "unavailable": True})
    await world.env.advance_time(5 * DAY)
    assert "Ours" in world.stored()


async def test_a_removal_while_the_bot_was_down_is_noticed(world):
    world.expects_trouble = True
    await world.begin(heist(), title="Ours")
    await world.bot.remove_cog("Privacy")
    world.env.backend.remove_guild(world.guild.id)
    await world.restart()
    await world.env.advance_time(4 * DAY)
    assert "Ours" not in world.stored()
