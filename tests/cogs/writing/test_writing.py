import re

import discord
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from talekeeper.sessions.errors import Outage
from talekeeper.sessions.passages import Passages
from talekeeper_cogs.core.long_text import split_markdown
from talekeeper_cogs.core.text import length
from tests.cogs.small_decks import GUARDS, RIDDER, deck, heist

pytestmark = pytest.mark.usefixtures("jobs")


def no_webhooks(world):
    shut = discord.PermissionOverwrite(manage_webhooks=False)
    world.channel = world.guild.create_text_channel("plain", overwrites={world.bot.user: shut})
    world.ana, world.ben = world.ana.at(world.channel), world.ben.at(world.channel)


async def test_narration_needs_no_set_up_and_reaches_the_manuscript(world):
    posted = await world.ana.slash("narrate", text="The rain *never* stopped.")
    assert not posted.private and "The rain *never* stopped." in posted.markdown and "by Ana" in posted.text
    form = await world.ben.slash("narrate")
    await world.ben.submit(form, text=f"Nor did <@{world.ana.actor.id}>.")
    book = await world.cy.manuscript()
    assert book.index("The rain *never* stopped.") < book.index("Nor did Ana.")
    assert str(world.ana.actor.id) not in book


async def test_tell_it_asks_the_cards_question_and_ties_the_passage_to_its_result(world, dice):
    await world.begin(deck(GUARDS, RIDDER))
    dice += [6, 6]
    result = await world.ana.move("Face Bored Guards")
    await world.ben.move("Face Corrupt Ridder")
    await world.ben.slash("narrate", text="Later that night.")
    await world.restart()
    form = await world.ana.press("Tell it", on=result)
    assert "What were they talking about?" in str(form.result.modal)
    told = await world.ana.submit(form, text="She borrowed a ladder.")
    assert "Bored Guards · by Ana" in told.text
    book = await world.ana.manuscript()
    assert (
        book.index("Two guards yawn") < book.index("She borrowed a ladder.") < book.index("Later that night.")
    )


@pytest.mark.parametrize(
    ("command", "options"), [("challenge", {"ability": "no"}), ("progress", {"duration": "1h"}), ("draw", {})]
)
async def test_every_kind_of_result_can_be_told(world, command, options):
    await world.ana.slash(command, **options)
    await world.ana.submit(await world.ana.press("Tell it"), text="And so it went.")
    assert "And so it went." in await world.ana.manuscript()


async def test_the_winning_roll_and_an_epilogue_can_be_told_after_the_end(world, dice):
    await world.begin(heist())
    dice += [6]
    await world.ana.move("Face Well-Protected Safe")
    await world.ana.submit(await world.ana.press("Tell it"), text="The door swung wide.")
    assert "Epilogue" in (await world.ben.slash("narrate", text="They never met again.")).text
    (file,) = (await world.ben.press("Get the manuscript")).message.attachments
    book = (await file.read()).decode()
    assert file.filename == "the-heist.html" and "swung wide" in book and "never met again" in book


async def test_speech_comes_under_the_characters_name_through_one_webhook(world):
    await world.begin(heist())
    said = await world.ana.slash("say", text="Quiet, @everyone.")
    await world.ben.slash("say", text="After you.")
    assert [(seen.message.author.name, seen.text) for seen in said.new] == [("Alessa", "Quiet, @everyone.")]
    assert world.cy.screen[-1].message.webhook_id == said.message.webhook_id is not None
    assert not said.message.mention_everyone
    assert re.search(r"Sharaka.{0,10}After you", await world.cy.manuscript())
    assert (await world.ben.slash("say", text="Mine now", character="Alessa")).new[0].refused("Only Ana")


async def test_a_character_named_clyde_is_recognisable(world):
    name = (await world.ana.slash("say", text="Hello.", character="Clyde of Discord")).message.author.name
    assert name.replace("\u200a", "") == "Clyde of Discord" and not re.search("clyde|discord", name.lower())


async def test_speech_falls_back_to_an_ordinary_message(world):
    in_dm = await world.ana.in_dm().slash("say", text="Alone at last.", character="Wren")
    assert "Wren\nAlone at last." in in_dm.text
    world.env.inject_error("POST", "/channels/*/webhooks", status=400, code=30007)
    full = await world.ana.slash("say", text="No room.", character="Wren")
    assert "Wren\nNo room." in full.text and not full.private
    no_webhooks(world)
    assert "Wren\nNot allowed." in (await world.ana.slash("say", text="Not allowed.", character="Wren")).text


@pytest.mark.parametrize("command", ["narrate", "say"])
async def test_a_long_passage_in_italics_is_posted_whole(world, command):
    words = [f"word{n}" for n in range(510)]
    text = f"*{' '.join(words)[:3998].rstrip()}*"
    pieces = [seen.markdown.split("\n")[0] for seen in (await world.ana.slash(command, text=text)).new]
    assert len(pieces) > 1 and all(piece[0] == piece[-1] == "*" for piece in pieces)
    assert " ".join(piece.strip("*") for piece in pieces) == text.strip("*")


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(
        st.sampled_from(["word ", "*", "**", "_", "`", "||", "\n", "> ", "😀" * 30, "語" * 70]), max_size=200
    )
)
def test_splitting_keeps_every_word_within_the_limit(parts):
    text = "".join(parts)
    pieces = split_markdown(text, 200)
    assert all(length(piece) <= 200 for piece in pieces)
    assert re.sub(r"[*_`|>\s]", "", "".join(pieces)) == re.sub(r"[*_`|>\s]", "", text)


def test_a_quote_and_nested_marks_carry_across_a_split():
    first, second = split_markdown("> **so _very " + "long " * 40 + "indeed_**", 200)
    assert first.endswith("long_**") and second.startswith("> **_long")


@pytest.mark.parametrize(("error", "told"), [(Outage, "not saved"), (OSError, "may not have been saved")])
async def test_words_that_cannot_be_saved_are_handed_back(world, monkeypatch, error, told):
    async def broken(*args):
        raise error("disk full")

    world.expects_trouble = True
    monkeypatch.setattr(Passages, "write", broken)
    answer = await world.ana.slash("narrate", text="My best paragraph.")
    assert answer.private and "My best paragraph." in answer.text and told in answer.text


async def test_a_passage_that_discord_will_not_post_is_still_saved(world):
    world.expects_trouble = True
    world.env.inject_error("POST", "/interactions/*", status=500)
    world.env.inject_error("POST", "/channels/*/messages", status=500)
    await world.ana.actor.slash(world.channel, "narrate", text="Never shown.")
    assert "Never shown." in await world.ana.manuscript()


@pytest.mark.parametrize("command", ["narrate", "say"])
async def test_authors_edit_and_delete_and_the_channel_and_export_follow(world, command):
    await world.begin(heist())
    posted = await world.ben.slash(command, text="A frist draft.")
    await world.ben.submit(await world.ben.slash("passage edit"), text="A second draft.")
    assert "A second draft." in world.cy.again(posted).text
    book = await world.cy.manuscript()
    assert "A second draft." in book and "frist" not in book
    assert (await world.cy.apps("Edit or remove passage", posted.message)).refused("Only Ben")
    await world.ben.press("Delete", on=await world.ben.slash("passage delete"))
    assert world.cy.again(posted) is None and "second draft" not in world.stored()


async def test_the_host_strikes_but_cannot_edit(world):
    await world.begin(heist())
    posted = await world.ben.slash("narrate", text="Rocks fall on everyone.")
    assert await world.ana.suggestions("passage delete", "passage", "rocks") == [
        "Ben: Rocks fall on everyone."
    ]
    assert await world.cy.suggestions("passage delete", "passage") == []
    controls = await world.ana.press("Edit", on=posted)
    assert controls.labels == ["Strike it"]
    assert "Ana has struck a passage by Ben" in (await world.ana.press("Strike it", on=controls)).all_text
    assert world.cy.again(posted) is None and "Rocks" not in await world.ben.manuscript("json")


async def test_add_to_story_keeps_each_name_and_the_order_of_writing(world):
    await world.begin(heist())
    proxy = world.guild.create_webhook(world.channel, "PluralKit")
    messages = []
    for name, text in [("Moth", "Who goes there?"), ("Lamp", "Only me.")]:
        await world.env.advance_time(1)
        messages.append(await proxy.send(text, username=name))
    await world.env.advance_time(1)
    messages.append(await world.cy.write("The wind dropped."))
    for message in reversed(messages):
        await world.ana.apps("Add to story", message)
    assert "Ana adds" in world.cy.screen[-1].text
    assert (await world.ben.apps("Add to story", messages[0])).refused("already in the story")
    assert re.search(r"Moth.{0,10}Who goes.*Lamp.{0,10}Only me.*The wind", await world.ana.manuscript(), re.S)
    await world.cy.press("Delete", on=await world.cy.slash("passage delete"))
    assert "The wind" not in await world.ana.manuscript()


async def test_recording_needs_the_operators_switch(world):
    await world.begin(heist())
    assert (await world.ana.slash("story record")).refused("Add to story")


async def test_a_passage_with_mentions_still_fits_the_form_that_edits_it(world):
    await world.begin(heist())
    long = world.guild.create_text_channel("the-very-long-name-of-the-tavern-by-the-old-mill-road")
    await world.env.settle()
    text = f"<#{long.id}> "
    await world.ana.slash("narrate", text=text + "a" * (4000 - len(text) - 5) + " LAST")
    form = await world.ana.slash("passage edit")
    box = form.result.modal["components"][0]["component"]
    assert len(box["value"]) <= box["max_length"]  # Discord's limit, which SimCord does not check.


async def test_last_words_are_said_under_the_dead_characters_name(world):
    await world.begin(deck(GUARDS, RIDDER))
    await world.ana.slash("story rules", mortal=3)
    await world.ana.slash("story adjust", character="Sharaka", wounds=3)
    said = await world.ben.slash("say", text="My last words.")
    assert said.message.author.name == "Sharaka" or "Sharaka" in said.text, (
        said.message.author.name,
        said.text,
    )


async def test_onlookers_and_the_muted_cannot_tell_a_result(world, dice):
    await world.begin(deck(GUARDS, RIDDER))
    dice += [6]
    await world.ana.move("Face Bored Guards")
    assert (await world.cy.press("Tell it")).refused("Join with")
    channel = world.bot.get_channel(world.channel.id)
    await channel.set_permissions(await channel.guild.fetch_member(world.ben.actor.id), send_messages=False)
    assert (await world.ben.press("Tell it")).refused("may not send")


async def test_the_muted_post_nothing_and_open_no_session(world):
    await world.ben.slash("narrate", text="First.")
    form, message = await world.ben.slash("passage edit"), await world.ana.write("Just chat.")
    await world.ana.slash("story start")
    await world.ana.press("End the story", on=await world.ana.slash("story end"))
    channel = world.bot.get_channel(world.channel.id)
    await channel.set_permissions(await channel.guild.fetch_member(world.ben.actor.id), send_messages=False)
    assert "may not send" in (await world.ben.submit(form, text="Loud words.")).all_text
    assert "may not send" in (await world.ben.slash("narrate", text="Loud words.")).all_text
    assert (await world.ben.apps("Add to story", message)).refused("may not send")
    assert "takes back" in (await world.ana.slash("story undo")).all_text


async def test_each_card_left_standing_can_be_told(world):
    await world.begin(deck(GUARDS, RIDDER))
    await world.ana.slash("act pass")
    await world.ben.slash("act pass")
    await world.ana.slash("draw")
    await world.ana.submit(await world.ana.choose("Corrupt Ridder, left standing"), text="He rode on.")
    assert "Corrupt Ridder · by Ana" in world.ana.screen[-1].text
    assert (await world.ana.choose("Bored Guards, left standing")).result.modal


async def test_a_sitting_that_begins_with_writing_opens_the_chapter(world):
    await world.ana.slash("narrate", text="Monday ends.")
    await world.env.advance_time(86_400)
    await world.ana.slash("narrate", text="Tuesday dawns.")
    await world.ana.slash("challenge", ability="yes", action="get up")
    book = await world.ana.manuscript()
    assert book.index("Monday ends.") < book.rindex("Chapter 2") < book.index("Tuesday dawns.")


async def test_a_long_passage_is_found_by_its_last_words(world):
    await world.ana.slash("narrate", text=f"{'On and on. ' * 300}Finis.")
    assert len(await world.ana.suggestions("passage edit", "passage", "finis")) == 1
