import discord
import pytest

from tests.cogs.small_decks import heist

pytestmark = pytest.mark.usefixtures("jobs")


@pytest.fixture
def bot_options():
    return {"message_content": True}


@pytest.fixture(autouse=True)
async def recording(world):
    await world.begin(heist())
    await world.ana.write("Before the switch.")
    announced = await world.ana.slash("story record")
    assert not announced.private and "Recording is on" in announced.text


async def test_only_seated_players_are_recorded_and_only_while_it_is_on(world):
    await world.ben.write("The lamps went out. ((brb, tea))\n// who has the rules?\nThen silence.")
    await world.ben.write("((all of this is an aside))")
    await world.cy.write("Just watching!")
    await world.ana.slash("say", text="Said once.")
    assert (await world.ben.slash("story record", on=False)).refused("Only the host")
    await world.ana.slash("story record", on=False)
    await world.ben.write("After the switch.")
    book = await world.ana.manuscript()
    assert "The lamps went out." in book and "Then silence." in book and book.count("Said once") == 1
    assert not any(words in world.stored() for words in ("switch.", "tea", "rules?", "aside))", "watching"))


async def test_edits_and_deletions_follow_across_a_restart(world):
    kept, dropped, aside = [await world.ben.write(text) for text in ("It was red.", "Scrap this.", "// hm")]
    await world.restart()
    await world.ben.actor.edit(kept, "It was blue.")
    await world.ben.actor.delete(dropped)
    await world.ben.actor.edit(aside, "On second thoughts.")
    book = await world.ana.manuscript()
    assert "It was blue." in book and "On second thoughts." in book
    assert "It was red" not in book and "Scrap" not in book


@pytest.mark.parametrize("deleted", ["first", "last", "never"])
async def test_a_proxied_post_is_kept_once_under_its_proxy_name(world, deleted):
    proxy = world.guild.create_webhook(world.channel, "Tupperhook")
    original = await world.ben.write("m: Who goes there?\nl: Only me.")
    if deleted == "first":
        await world.ben.actor.delete(original)
    await proxy.send("Who goes there?", username="Moth")
    await proxy.send("Only me.", username="Lamp")
    await proxy.send("Build 12 passed", username="CI")
    if deleted == "last":
        await world.ben.actor.delete(original)
    book = await world.ana.manuscript()
    assert book.count("Who goes there?") == book.count("Only me.") == 1
    assert "Moth" in book and "Lamp" in book and "m: " not in book and "Build 12" not in book


async def test_lenders_and_the_players_of_the_dead_are_recorded_too(world):
    await world.ben.slash("story lend", player=world.cy)
    await world.ben.write("Meanwhile the rain fell.")
    await world.ana.slash("story rules", mortal=3)
    await world.ana.slash("story adjust", character="Sharaka", wounds=3)
    await world.ben.write("Tell my sister.")
    book = await world.ana.manuscript()
    assert "the rain fell" in book and "my sister" in book


async def test_a_deleted_passage_stays_out_when_its_message_is_edited(world):
    message = await world.ben.write("Wrong channel, oops")
    await world.ben.press("Delete", on=await world.ben.slash("passage delete"))
    await world.ben.actor.edit(message, "Wrong channel, oops!")
    assert "oops" not in world.stored()


@pytest.mark.parametrize("between", ["Nobody moved, and the lamp burned low.", "No, said the guard."])
async def test_a_short_proxied_line_replaces_only_its_own_original(world, between):
    proxy = world.guild.create_webhook(world.channel, "PluralKit")
    original = await world.ben.write("m: No")
    await world.ana.write(between)
    await proxy.send("No", username="Moth")
    await world.ben.actor.delete(original)
    book = await world.ana.manuscript()
    assert between in book and "Moth**, played by Ben" in book and "m: No" not in book


async def test_an_onlookers_proxy_takes_no_players_passage(world):
    proxy = world.guild.create_webhook(world.channel, "PluralKit")
    await world.ben.write("All that nice gold.")
    await world.cy.write("z: nice")
    await proxy.send("nice", username="Zed")
    book = await world.ana.manuscript()
    assert "All that nice gold." in book and "Zed" not in book


@pytest.mark.parametrize(
    "header", ["", "> [Reply to]({link}) <@1>\n> Who is it?\n", "> Who is it?\n<@1> - [jump](<{link}>)\n"]
)
async def test_a_proxied_post_keeps_its_own_quote_and_loses_the_reply_header(world, header):
    words = "I unfold the letter.\n> Come at midnight.\nSo it is a trap."
    proxy = world.guild.create_webhook(world.channel, "Tupperhook")
    original = await world.ben.write(f"m: {words}")
    await proxy.send(header.format(link="https://discord.com/channels/1/2/3") + words, username="Moth")
    await world.ben.actor.delete(original)
    book = await world.ana.manuscript()
    assert book.count("Come at midnight.") == 1 and "Who is it" not in book and "discord.com" not in book


async def test_a_sad_face_is_no_aside(world):
    await world.ben.write("She left :(( and much later she laughed :))")
    assert "much later she laughed" in await world.ana.manuscript()


async def test_saying_hello_does_not_empty_the_recap(world):
    await world.ana.slash("act pass")
    await world.ben.write("I am back. What did I miss?")
    assert "Alessa passes" in (await world.ben.slash("story recap")).text


async def test_a_players_own_quote_and_link_are_no_reply_header(world):
    words = "> Come at midnight.\nAs I said at https://discord.com/channels/1/2/3 before.\nIt is a trap."
    proxy = world.guild.create_webhook(world.channel, "PluralKit")
    await world.ben.write(f"m:\n{words}")
    await proxy.send(words, username="Moth")
    book = await world.ana.manuscript()
    assert book.count("Come at midnight.") == book.count("As I said") == 1


@pytest.fixture
def proxy(world):
    return world.guild.create_webhook(world.channel, "PluralKit")


async def remove(world, message):
    world.env.backend.delete_message(world.channel.id, message.id)
    await world.env.settle()


@pytest.fixture(params=["copy first", "deletion first"])
def repost(request, world, proxy):
    async def repost(old, text="", name="Moth", **more):
        if request.param == "deletion first":
            await remove(world, old)
        copy = await proxy.send(text, username=name, **more)
        if request.param == "copy first":
            await remove(world, old)
        return copy

    return repost


@pytest.mark.parametrize("restart", [False, True])
async def test_a_post_proxied_again_changes_its_name_and_can_still_be_deleted(world, repost, restart):
    copy = await repost(await world.ben.write("m: Who goes there?"), "Who goes there?")
    await world.env.advance_time(45)
    if restart:
        await world.restart()
    await world.ana.write("It was dark." if restart else "Who goes there? It was dark.")
    command = await world.ben.write("pk;reproxy Finch")
    copy = await repost(copy, "Who goes there?", "Finch")
    await remove(world, command)
    book = await world.ana.manuscript()
    assert book.count("Who goes there?") == (1 if restart else 2) and "It was dark." in book
    assert "Finch**, played by Ben" in book and "Moth" not in book and "pk;" not in book
    await remove(world, copy)
    assert "Finch" not in await world.ana.manuscript()


async def test_a_tag_edited_in_later_keeps_the_words_once(world, repost):
    original = await world.ben.write("Who goes there?")
    await world.env.advance_time(60)
    await world.ben.actor.edit(original, "m: Who goes there?")
    await repost(original, "Who goes there?")
    book = await world.ana.manuscript()
    assert book.count("Who goes there?") == 1 and "Moth**, played by Ben" in book and "m: " not in book


@pytest.mark.parametrize(
    ("typed", "copied"),
    [
        ("m: Halt <:stop:123456789012345678> there", "Halt :stop: there"),
        ("m: Halt :stop: there", "Halt [stop](https://cdn.discordapp.com/emojis/1.png) there"),
        ("m: Halt 🛑", "Halt"),
        ("m: Halt at https://example.com/gate now", "Halt at <https://example.com/gate> now"),
        ("m: Halt, who goes there", "**Halt**, who goes there?"),
        ("!m Halt", "Halt"),
    ],
)
async def test_a_copy_that_differs_a_little_is_kept_once(world, repost, typed, copied):
    await repost(await world.ben.write(typed), copied)
    book = await world.ana.manuscript()
    assert book.count("Halt") == 1 and "Moth**, played by Ben" in book and "m: " not in book


async def test_a_copy_that_is_only_an_embed_is_kept_once(world, repost):
    reply = discord.Embed(description="**[Reply to:](https://discord.com/channels/1/2/3)** Knock knock")
    await repost(await world.ben.write("m: Halt!"), embeds=[reply, discord.Embed(description="Halt!")])
    book = await world.ana.manuscript()
    assert book.count("Halt!") == 1 and "Moth**, played by Ben" in book and "Knock" not in book


@pytest.mark.parametrize(
    ("gap", "copied"), [(" ", "Qui va là ?"), (" ", "Who goes there?"), ("\n", "Who goes there?")]
)
async def test_words_that_a_copy_lacks_are_kept(world, repost, copied, gap):
    rest = "Speak up, or I shall have to loose every one of the hounds on you."
    await repost(await world.ben.write(f"m: Who goes there?{gap}{rest}"), copied)
    book = await world.ana.manuscript()
    assert book.count("Who goes there?") == book.count(rest) == 1


async def test_a_players_own_deletion_counts_though_a_webhook_posts_just_then(world, repost):
    message = await world.ben.write("Scrap this.")
    await world.env.advance_time(6)
    await repost(message, "Build 12 passed", "CI")
    assert "Scrap" not in world.stored() and "Build 12" not in world.stored()


async def test_proxying_again_does_not_bring_back_a_deleted_passage(world, repost):
    copy = await repost(await world.ben.write("m: Wrong channel, oops"), "Wrong channel, oops")
    await world.ben.press("Delete", on=await world.ben.slash("passage delete"))
    await repost(copy, "Wrong channel, oops", "Finch")
    assert "oops" not in await world.ana.manuscript()


async def test_commands_to_other_bots_stay_out_and_prose_stays_in(world):
    commands = ["pk;switch Finch", "Pk; m Finch", "tul!list Finch", "!r 1d20", "/r 1d20+3", "!cast Finch"]
    prose = ["!!! she screamed", "...and then rain", "?! said the owl", "$5 was all he had", "!no, not him!"]
    for text in commands + prose:
        await world.ben.write(text)
    stored = world.stored()
    assert [text for text in commands + prose if text in stored] == prose


async def test_a_forwarded_message_is_added_with_its_text(world):
    await world.ana.slash("story record", on=False)
    source = await world.ben.write("A letter from the coast.")
    reference = {"type": 1, "channel_id": str(world.channel.id), "message_id": str(source.id)}
    world.env.backend.create_message(world.channel.id, world.ben.actor.id, "", reference=reference)
    await world.env.settle()
    await world.ben.apps("Add to story", world.ben.screen[-1].message)
    assert "A letter from the coast." in await world.ana.manuscript()


async def test_an_added_proxy_post_credits_a_person_and_speaks_as_the_proxy(world, proxy):
    await world.ben.apps("Add to story", await proxy.send("Who goes there?", username="Moth"))
    book = await world.ana.manuscript()
    assert "by Ana and Ben\n" in book.replace("*", "") and "Moth**, played by Ben" in book
