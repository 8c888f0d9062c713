import re

import discord
import pytest

from tests.cogs.small_decks import GUARDS, RIDDER, WOLF, deck, heist

HOUR = 3600


async def by_post(world, data=None, cast=("Alessa", "Sharaka")):
    await world.begin(data or deck(GUARDS, RIDDER), cast=cast)
    await world.ana.slash("story pace", time="4 hours")


async def wait(world, hours):
    """What the channel gains meanwhile."""
    before = len(world.cy.screen)
    await world.env.advance_time(hours * HOUR + 5)
    return world.cy.screen[before:]


async def test_a_story_is_untimed_unless_its_host_says(world):
    await world.begin(heist())
    await world.ana.slash("act pass")
    assert await wait(world, 48) == []
    assert (await world.ben.slash("story pace", pace="live")).refused("Only the host")
    assert (await world.ana.slash("story pace", time="2 seconds")).refused("from 1 minute")


async def test_the_lobby_sets_the_pace_and_the_board_shows_the_deadline_in_local_time(world):
    await world.ana.slash("story start")
    await world.ana.choose("By post: 1 day")
    await world.ana.press("Join")
    board = await world.ana.press("Begin")
    shown = int(re.search(r"<t:(\d+):R>", board.markdown)[1])
    assert shown == pytest.approx(world.env.now().timestamp() + 24 * HOUR, abs=5)


async def test_one_reminder_mentions_only_those_awaited(world):
    await by_post(world, deck(GUARDS, RIDDER, WOLF), ("Alessa", "Sharaka", "D’Arcy"))
    await world.ana.slash("act pass")
    await world.cy.slash("story away", reminders=False)
    assert await wait(world, 2) == []
    (reminder,) = await wait(world, 1)
    assert re.findall(r"<@(\d+)>", reminder.markdown) == [str(world.ben.actor.id)]
    sent = [one.json for one in world.env.http_requests if "waiting for you" in str(one.json)]
    assert [one["allowed_mentions"]["users"] for one in sent] == [[world.ben.actor.id]]
    await world.restart()
    assert await wait(world, 0.5) == []


async def test_at_the_deadline_open_rolls_stand_and_autopilot_plays(world, dice):
    await by_post(world)
    dice += [1, 6]
    rolled = await world.ana.move("Face Corrupt Ridder")
    await world.restart()
    _, report, board = await wait(world, 4)
    assert "Time is up" in report.text and "Sharaka Faces" in report.text and "Success" in report.text
    assert world.ana.again(rolled).text.startswith("Failure") and "Round 2" in board.text
    assert "(autopilot)" in (await world.ben.slash("story recap")).text


async def test_a_player_can_choose_to_pass_instead(world):
    await by_post(world)
    await world.ben.press("Pass instead", on=await world.ben.slash("story away"))
    await world.ana.slash("act pass")
    assert "Sharaka passes" in (await wait(world, 4))[1].text


async def test_a_round_in_which_nobody_acts_pauses_until_someone_does(world):
    await by_post(world)
    _, paused = await wait(world, 24 * 3)
    assert "Nobody acted" in paused.text and (await world.story()).plot.round == 1
    await world.ana.slash("act pass")
    assert "Round 2" in (await wait(world, 4))[-1].text


async def test_autopilot_stops_and_asks_before_losing_the_game(world):
    await by_post(world, heist(rounds=1))
    await world.ben.slash("story away", absent="pass")
    await world.ana.slash("act pass")
    asked = (await wait(world, 24))[-1]
    assert "Paused" in asked.text and "loses the game" in asked.text
    assert (await world.story()).ending is None
    await world.ana.press("Next round", on=asked)
    assert "Defeat" in (await world.ana.press("End the round and lose")).text


async def test_after_long_downtime_one_deadline_fires_once(world, dice):
    await by_post(world)
    await world.ana.slash("act pass")
    await world.bot.remove_cog("TimerCog")
    assert await wait(world, 24 * 2) == []
    dice += [6]
    before = len(world.cy.screen)
    await world.restart()
    await world.restart()
    headings = [seen.text.splitlines()[0] for seen in world.cy.screen[before:]]
    assert headings == ["Time is up", "Round 2 · Open-ended play"]
    assert await wait(world, 2) == []


async def test_nobody_waits_for_a_player_who_is_away(world, dice):
    await world.begin(deck(GUARDS, RIDDER))
    await world.ben.slash("story away", away=True)
    assert "away" in world.ana.last("Round 1").text
    dice += [6]
    await world.ana.slash("act pass")
    await world.env.advance_time(1)
    report = world.ana.screen[-1]
    assert "Autopilot stands in for Sharaka" in report.text and "Next round" in report.labels


async def test_a_pause_holds_through_moves_until_it_is_resumed(world):
    await by_post(world)
    assert (await world.cy.slash("story pause")).refused("not in this story")
    await world.ben.slash("story pause")
    await world.ana.slash("act pass")
    assert await wait(world, 72) == []
    assert "The round ends" in (await world.ben.press("Resume")).text
    assert "Round 2" in (await wait(world, 4))[-1].text


async def test_the_timer_stops_where_the_bot_may_not_post(world):
    await by_post(world)
    await world.ana.slash("act pass")
    channel = world.bot.get_channel(world.channel.id)
    await channel.set_permissions(channel.guild.me, send_messages=False)
    requests = len(world.env.http_requests)
    assert await wait(world, 72) == [] and len(world.env.http_requests) == requests
    assert "could not post here" in (await world.ben.slash("story status")).text


async def test_a_lent_character_is_played_by_a_friend_and_comes_back(world):
    await world.begin(deck(GUARDS, RIDDER))
    assert "Cy plays Sharaka for now" in (await world.ben.slash("story lend", player=world.cy)).text
    assert "Sharaka passes" in (await world.cy.slash("act pass")).text
    assert (await world.cy.slash("story leave")).refused("only lent")
    assert "Ben plays Sharaka again" in (await world.ben.slash("story lend")).text


async def test_an_archived_thread_plays_on_with_a_fresh_board(world):
    thread = await world.thread("Long ago", type=discord.ChannelType.public_thread)
    world.ana, world.ben = world.ana.at(thread), world.ben.at(thread)
    await world.begin(deck(GUARDS, RIDDER))
    await world.bot.get_channel(thread.id).edit(archived=True)
    await world.env.settle()
    assert "Yet to act: Sharaka" in (await world.ana.slash("act pass")).text


async def test_undoing_the_end_starts_the_clock_again(world):
    await world.begin(deck(GUARDS, RIDDER))
    await world.ana.slash("story pace", time="4 hours")
    await world.ana.press("End the story", on=await world.ana.slash("story end"))
    await world.ana.slash("story undo")
    await world.ana.slash("act pass")
    await world.env.advance_time(48 * HOUR)
    assert (await world.story()).plot.round == 2, world.ana.screen[-1].text


async def test_an_undo_does_not_switch_off_away(world):
    await world.begin(deck(GUARDS, RIDDER, WOLF), cast=("Alessa", "Sharaka", "D’Arcy"))
    await world.ben.slash("story away", away=True)
    await world.cy.slash("act pass")
    await world.cy.slash("story undo")
    await world.cy.slash("act pass")
    await world.ana.slash("act pass")
    await world.env.advance_time(HOUR)
    assert "Autopilot stands in" in world.ana.screen[-1].text


async def test_away_with_a_host_who_has_no_character(world):
    await world.shelve(deck(GUARDS, RIDDER))
    await world.ana.slash("story start", deck="Test")
    await world.ben.slash("story join", character="Sharaka")
    await world.ben.slash("story away", away=True)
    await world.ana.slash("draw")
    await world.env.advance_time(HOUR)
    assert "Autopilot" in world.ana.screen[-1].text


@pytest.mark.usefixtures("jobs")
async def test_results_at_a_deadline_can_be_told(world, dice):
    await by_post(world)
    dice += [1, 6]
    rolled = await world.ana.move("Face Corrupt Ridder")
    await wait(world, 4)
    assert "Tell it" in world.ana.again(rolled).labels
    told = await world.ben.submit(await world.ben.choose("Sharaka and"), text="I was only gone a minute.")
    assert "by Ben" in told.text and "gone a minute" in await world.ben.manuscript()
