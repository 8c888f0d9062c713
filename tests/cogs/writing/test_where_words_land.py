"""A passage goes into the story, and the place in it, that its author meant."""

from datetime import timedelta

import discord
import pytest

from tests.cogs.small_decks import GUARDS, RIDDER, deck, heist

pytestmark = pytest.mark.usefixtures("jobs")
DAY = 86_400


async def end(world, dice, how):
    if how == "closed":
        await world.ana.press("End the story", on=await world.ana.slash("story end"))
        return
    dice += [6]
    await world.ana.move("Face Well-Protected Safe")
    for _ in range({"won": 0, "a challenge later": 1, "a scene later": 6}[how]):
        await world.cy.slash("challenge", ability="yes")


@pytest.mark.parametrize("how", ["closed", "won", "a challenge later", "a scene later"])
async def test_any_ended_story_takes_an_epilogue(world, dice, how):
    await world.begin(heist(), title="Night Work")
    await world.ben.slash("narrate", text="In the thick of it.")
    await end(world, dice, how)
    await world.env.advance_time(6 * DAY)
    epilogue = await world.ben.slash("narrate", text="They never met again.")
    assert "Epilogue" in epilogue.text and "Begin afresh instead" in epilogue.labels
    book = await world.cy.manuscript()
    assert "Night Work" in book and book.index("In the thick") < book.index("never met again")
    assert len(await world.ben.suggestions("passage edit", "passage")) == 2
    assert "Ben: In the thick of it." in (await world.ana.slash("xcard")).new[0].options


async def test_a_form_that_was_open_at_the_end_lands_in_its_own_story(world, dice):
    await world.begin(heist(), title="Night Work")
    form = await world.ben.slash("narrate")
    await end(world, dice, "closed")
    await world.cy.slash("story start", title="Another")
    await world.ben.submit(form, text="Slowly written.")
    assert "Slowly written." in await world.ben.manuscript(story="Night Work")
    assert "Slowly written." not in await world.ben.manuscript(story="Another")


@pytest.mark.parametrize("command", ["narrate", "say"])
async def test_an_epilogue_can_begin_afresh_instead(world, dice, command):
    await world.begin(heist(), title="Night Work")
    await end(world, dice, "won")
    await world.ben.slash(command, text="Something else.")
    assert "begins a new free-form session" in (await world.ben.press("Begin afresh")).all_text
    await world.ana.slash("narrate", text="And more of it.")
    book = await world.ben.manuscript()
    assert book.index("Something else.") < book.index("And more of it.") and "Night Work" not in book
    assert "Something else." not in await world.ben.manuscript(story="Night Work")
    assert not any("Epilogue" in one.text for one in world.cy.screen)


@pytest.mark.parametrize(
    "command, options",
    [("narrate", {"text": "Once."}), ("say", {"text": "Once."}), ("challenge", {"ability": "yes"})],
)
async def test_a_new_session_is_announced_once(world, dice, command, options):
    await world.begin(heist())
    await end(world, dice, "closed")
    await world.env.advance_time(8 * DAY)
    assert "opens a new free-form session" in (await world.ben.slash(command, **options)).text
    assert "free-form session" not in (await world.ben.slash(command, **options)).text


async def test_speech_that_is_refused_opens_no_session(world):
    await world.ben.submit(await world.ben.slash("character create"), name="Quillon", aspects="F R")
    assert "another player's" in (await world.ana.slash("say", text="Hm.", character="Quillon")).all_text
    assert "no stories" in (await world.ana.slash("story list")).text


@pytest.mark.parametrize("name", ["Ben", "Talekeeper", "Moth"])
async def test_speech_under_any_name_of_a_players_choosing_is_signed(world, name):
    await world.begin(heist())
    said = await world.cy.slash("say", text="word " * 790, character=name)
    assert [(one.message.author.name, one.text[-5:]) for one in said.new] == [(name, "by Cy")] * 3
    await world.cy.submit(await world.cy.slash("passage edit"), text="Short now.")
    assert world.ana.screen[-1].text == "Short now.\nby Cy"


async def test_a_character_named_after_a_member_is_signed_too(world):
    await world.ben.submit(await world.ben.slash("character create"), name="Mod", aspects="F R")
    await world.begin(heist(), cast=("Alessa", "Mod"))
    assert (await world.ben.slash("say", text="You are all banned.")).text.endswith("by Ben")


async def test_an_undone_success_is_marked_and_what_told_it_is_set_aside(world, dice):
    await world.begin(deck(GUARDS, RIDDER))
    dice += [6]
    success = await world.ana.move("Face Bored Guards")
    told = await world.ana.submit(await world.ana.press("Tell it"), text="She got through.")
    late = await world.ben.press("Tell it", on=success)
    await world.ben.slash("narrate", text="It began to rain.")
    await world.restart()
    assert "What Ana wrote about it is set aside" in (await world.ana.slash("story undo")).all_text
    marked = world.cy.again(success)
    assert "taken back" in marked.text and "Success" not in marked.text and marked.labels == []
    assert world.cy.again(told) is None
    assert (await world.ben.submit(late, text="Too late.")).refused("Too late.")
    book = await world.cy.manuscript()
    assert "began to rain" in book and "got through" not in book and "Too late." not in book
    assert (await world.ben.slash("passage restore")).refused("Too late.")


async def test_an_undone_reroll_leaves_the_first_roll_on_show(world, dice):
    await world.begin(deck(GUARDS, RIDDER))
    dice += [1, 6]
    missed = await world.ana.move("Face Corrupt Ridder")
    await world.ana.press("Reroll", on=missed)
    await world.ana.slash("story undo")
    assert world.cy.again(missed).text.splitlines()[:2] == [
        "Alessa rolls against Corrupt Ridder.",
        "~~Alessa overcomes Corrupt Ridder.~~",
    ]


async def test_a_clock_that_steps_back_reorders_nothing(world, monkeypatch):
    await world.ana.slash("narrate", text="One.")
    second = await world.ben.write("Two.")
    now = discord.utils.utcnow
    monkeypatch.setattr(discord.utils, "utcnow", lambda: now() - timedelta(hours=1))
    await world.ana.slash("challenge", ability="yes", action="count to three")
    await world.ana.slash("narrate", text="Four.")
    monkeypatch.setattr(discord.utils, "utcnow", lambda: now() - timedelta(hours=2))
    await world.ben.slash("narrate", text="Five.")
    await world.ben.apps("Add to story", second)
    book = await world.ana.manuscript()
    order = [book.index(words) for words in ("One.", "Two.", "count to three", "Four.", "Five.")]
    assert order == sorted(order)


async def test_a_recap_survives_a_greeting_links_what_it_cuts_and_names_the_table(world):
    await world.begin(deck(GUARDS, RIDDER))
    await world.ben.slash("act pass")
    long = await world.ana.slash("narrate", text="On and on. " * 50)
    await world.env.advance_time(DAY)
    await world.ben.slash("say", text="I'm back")
    for wait in (0, 3600):
        await world.env.advance_time(wait)
        recap = await world.ben.slash("story recap")
        assert f"[Read it all]({long.message.jump_url})" in recap.markdown
    assert all(card in recap.text.partition("On the table:")[2] for card in ("Guards", "Ridder"))


async def test_a_round_with_only_writing_is_not_an_abandoned_one(world, dice):
    await world.begin(deck(GUARDS, GUARDS | {"name": "More Guards"}))
    await world.ana.slash("story pace", pace="live")
    await world.env.advance_time(10)
    await world.ben.slash("narrate", text="Still here.")
    dice += [6, 6]
    await world.env.advance_time(300)
    assert (await world.story()).plot.round == 2


async def test_the_last_board_has_the_final_score(world, dice):
    board = await world.begin(heist())
    await end(world, dice, "won")
    assert "Keystones 1/1" in world.cy.again(board).text and world.cy.again(board).labels == []
