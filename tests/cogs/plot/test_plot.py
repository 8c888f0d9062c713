"""`/plot`, through the real worker process."""

import re

from talekeeper.library.builtin import builtin_decks
from tests.cogs.small_decks import toll_road


async def test_a_plot_needs_no_set_up_and_another_takes_its_place(world):
    shown = await world.ana.slash("plot")
    first = shown.text
    assert shown.private and len(shown.new) == 1 and shown.labels == ["Another", "Play this"]
    assert re.search(r"(?s)You are .*In the way: .*The choice: .*So: .*The end: ", first)
    other = await world.ana.press("Another", on=shown)
    assert not other.new and other.text != first and "The end:" in other.text
    assert "no story is running" in (await world.ana.slash("help")).text


async def test_play_this_opens_a_lobby_with_that_goal_and_cast_even_after_a_restart(world):
    shown = await world.ana.slash("plot", goal="stolen lease", character="Tuppence")
    villain = re.search(r"In the way: ([^.]+)", shown.text)[1]
    assert "You are Tuppence" in shown.text
    await world.restart()
    lobby = await world.ana.press("Play this", on=shown)
    assert not lobby.private and "The Stolen Lease" in lobby.text and "Tuppence" in lobby.text
    await world.ana.slash("draw")
    story = await world.story()
    bound = next(one for one in story.figures if one.id == story.plot.bound["villain"])
    assert bound.name.lower() == villain.lower() and not story.seed.startswith("plot/")
    assert len({one.name for one in story.figures}) == len(story.figures)


async def test_a_running_story_is_untouched_until_its_host_confirms(world):
    await world.begin(toll_road())
    before = await world.story()
    assert (await world.ben.press("Play this", on=await world.ben.slash("plot"))).private
    asked = await world.ana.press("Play this", on=await world.ana.slash("plot", goal="Slack Water"))
    assert asked.refused("still being played") and await world.story() == before
    await world.ana.press("End it and play this", on=asked)
    assert (await world.story()).plot.goal == "Slack Water"


async def test_a_players_own_character_is_the_hero_and_their_words_stay_text(world):
    await world.ana.create("*Mira* @everyone", "Superior Rogue")
    assert (await world.ana.suggestions("plot", "character"))[0] == "*Mira* @everyone · yours"
    shown = await world.ana.slash("plot", deck="voyage", character="*mira* @everyone")
    assert "You are *Mira* @" in shown.text and "*Mira*" not in shown.markdown
    assert "The Long Orchard" in shown.text


async def test_what_cannot_be_plotted_is_named(world):
    prompts = builtin_decks()["prompts"].name
    assert (await world.ana.slash("plot", deck=prompts)).refused("has no Goal")
    assert (await world.ana.slash("plot", deck="city", goal="Slack Waiter")).refused(
        "Did you mean Slack Water?"
    )
    assert (await world.ana.slash("plot", character="Nemo")).refused("no Character called")
    assert await world.ana.suggestions("plot", "goal", "slack") == ["Slack Water · Saint Ebb"]
    assert await world.ana.suggestions("plot", "goal", deck="no such deck") == []


async def test_a_goal_of_ones_own_is_plotted_and_played(world):
    assert (await world.ana.slash("plot", goal="Slack Water", own_goal="win")).refused("one Goal")
    shown = await world.ana.slash("plot", own_goal="find my missing sister")
    assert "“Find my missing sister”" in shown.text and "The choice:" in shown.text
    assert "Find my missing sister" in (await world.ana.press("Play this", on=shown)).text
    await world.ana.slash("draw")
    assert (await world.story()).plot.round == 1
