"""From a file to a saved deck, and back to a file."""

import asyncio

import discord
import pytest
from sqlalchemy import func, select

from talekeeper.library.builtin import builtin_decks
from talekeeper.library.reader import MAX_BYTES
from talekeeper.sessions import shelf
from talekeeper_data.schema import drafts
from tests.cogs.decks import steps
from tests.cogs.decks.steps import RIVER, deputy, dismiss_deputies, files, sample, stored, upload

LONGER = RIVER + b"Sandbar,Obstacle,Fighter 6\n"


async def preview(player, data=RIVER, name="River"):
    return await player.slash("deck upload", file=("deck.csv", data), name=name)


async def waiting(world):
    async with world.bot.services._database.read() as connection:
        return await connection.scalar(select(func.count()).select_from(drafts))


async def test_a_real_worker_previews_and_save_works_after_a_restart(world):
    shown = await world.mod.slash("deck upload", file=sample("excel-europe.csv"), name="Café")
    assert shown.private
    assert "3 cards: 2 Obstacles and 1 Opportunity" in shown.text and "Señora Ibáñez; fence" in shown.text
    assert await stored(world, "Café") is None
    await world.restart()
    assert "saved, as version 1" in (await world.mod.press("Save", on=shown)).text
    assert (await stored(world, "cafe")).card["Café brawl"].copies == 2
    assert await waiting(world) == 0


async def test_every_sample_is_saved_and_its_exports_read_back_the_same(world, jobs):
    for path in sorted(steps.SAMPLES.glob("[!.]*")):
        if path.name != "mistakes.csv":
            await upload(world.mod, path.read_bytes(), path.stem, path.name)
            for format_ in ("toml", "csv"):
                exported = await world.ana.slash("deck export", deck=path.stem, format=format_)
                (file,) = files(world, exported).items()
                assert exported.private and file[0] == f"{path.stem}.{format_}"
                assert "nothing to save" in (await world.mod.slash("deck upload", file=file)).text


async def test_a_built_in_deck_survives_export_and_upload_under_another_name(world, jobs):
    (file,) = files(world, await world.ana.slash("deck export", format="csv")).items()
    await upload(world.mod, file[1], "Ours")
    assert (await stored(world, "Ours")).cards == builtin_decks()["frontier"].cards


async def test_both_templates_are_one_playable_deck(world, jobs):
    workbook, toml = files(world, await world.ana.slash("deck template")).items()
    await world.mod.press("Save", on=await world.mod.slash("deck upload", file=workbook))
    assert "nothing to save" in (await world.mod.slash("deck upload", file=toml)).text


async def test_all_problems_come_at_once_and_a_long_list_as_a_file(world, jobs):
    few = await world.mod.slash("deck upload", file=sample("mistakes.csv"))
    assert few.refused("2 errors") and "Did you mean Rogue" in few.text and "must sing" in few.text
    assert "Save" not in few.labels and not files(world, few)
    rows = "".join(f"Card {number},Obstacle,Rouge 5\n" for number in range(300))
    many = await preview(world.mod, f"name,kind,challenge\n{rows}".encode())
    assert len(many.new) == 1 and "300 errors" in many.text
    assert files(world, many)["problems.txt"].count(b"Error: ") == 300


async def test_the_preview_shows_what_was_taken_for_an_introduction(world, jobs):
    shown = await preview(world.mod, b"River\nRead these aloud.\n- A well\n- A coat")
    assert "2 Prompts" in shown.text and "> Read these aloud." in shown.markdown


async def test_a_prompt_that_is_named_by_its_words_shows_them_once(world, jobs):
    words = "The well runs red"
    shown = await world.mod.slash("deck upload", file=("list.txt", words.encode()), name="List")
    await world.mod.press("Save", on=shown)
    await world.ana.slash("story start", deck="List")
    await world.ana.press("Join")
    board = await world.ana.slash("draw")
    assert shown.text.count(words) == board.text.count(words) == 1


async def test_a_large_file_is_refused_before_it_is_fetched(world, jobs, monkeypatch):
    monkeypatch.delattr(discord.Attachment, "read")
    assert (await preview(world.mod, b"x" * (MAX_BYTES + 1))).refused("larger than 2 MiB")
    assert jobs == []


async def test_the_same_name_is_a_new_version_that_says_what_changed(world, jobs):
    await upload(world.mod)
    shown = await preview(world.mod, LONGER)
    assert "Cards added: Sandbar." in shown.text and "version 2" in shown.text
    assert "Cancelled" in (await world.mod.press("Cancel", on=shown)).text
    assert (len((await stored(world, "River")).cards), await waiting(world)) == (2, 0)


async def test_two_presses_together_save_once(world, jobs, monkeypatch):
    shown, cog = await preview(world.mod), world.bot.get_cog("DeckButtonsCog")
    save = cog.presses["deck-save"]

    async def twice(ask):
        await asyncio.gather(save(ask), save(ask))

    monkeypatch.setitem(cog.presses, "deck-save", twice)
    assert "saved, as version 1" in (await world.mod.press("Save", on=shown)).text
    assert len(await world.bot.services.shelf.versions(world.guild.id, "River")) == 1


async def test_only_the_latest_upload_waits(world, jobs):
    first, second = await preview(world.mod), await preview(world.mod, LONGER, "Delta")
    assert await waiting(world) == 1
    assert (await world.mod.press("Save", on=first)).refused("out of date")
    await world.mod.press("Save", on=second)
    assert await stored(world, "River") is None and await stored(world, "Delta")


async def test_a_deck_that_changed_since_the_preview_is_compared_again(world, jobs):
    shown = await preview(world.mod)
    await upload(await deputy(world), LONGER)
    again = await world.mod.press("Save", on=shown)
    assert "Someone changed" in again.text and "Cards removed: Sandbar." in again.text
    assert "version 2" in (await world.mod.press("Save", on=again)).text


async def test_the_right_is_checked_on_each_command(world, jobs):
    await upload(world.mod)
    tidy = world.guild.create_role("Tidy", permissions=discord.Permissions(manage_messages=True))
    member, card = world.player("Tam", roles=[tidy]), {"deck": "River", "card": "Fog Bank"}
    for command, options in [
        ("upload", {"file": ("deck.csv", LONGER)}),
        ("add-card", {"deck": "River"}),
        ("edit-card", card),
        ("remove-card", card),
        ("restore", {"deck": "River"}),
        ("restore", {"deck": "River", "version": 1}),
        ("delete", {"deck": "River"}),
    ]:
        assert (await member.slash(f"deck {command}", **options)).refused("Manage Server"), command
    assert (await member.slash("deck show", **card)).labels == ["More cards"]


async def test_the_right_is_checked_again_on_each_button(world, jobs):
    kit = await deputy(world)
    await upload(kit, LONGER)
    card = await kit.slash("deck show", deck="River", card="Fog Bank")
    removed = await kit.slash("deck remove-card", deck="River", card="Sandbar")
    overview = await kit.slash("deck show", deck="River")
    buttons = [("Edit", card), ("Remove", card), ("Undo", removed), ("Add", overview), ("Versions", overview)]
    buttons += [
        ("Save", await preview(kit, LONGER)),
        ("Delete", await kit.slash("deck delete", deck="River")),
    ]
    await dismiss_deputies(world)
    for label, message in buttons:
        assert (await kit.press(label, on=message)).refused("Manage Server"), label
    assert list((await stored(world, "River")).card) == ["Toll Chain", "Fog Bank"]


async def test_decks_belong_to_their_guild_or_to_one_user(world, jobs):
    await upload(world.mod)
    await upload(world.ana.in_dm(), name="Diary")
    other = world.env.create_guild("Other")
    guest = type(world.ana)(world, other.add_member(world.ana.actor.user), other.create_text_channel("hall"))
    for player, has in [(world.ana, ["River"]), (world.ana.in_dm(), ["Diary"]), (guest, [])]:
        listed = (await player.slash("deck list")).text
        assert [name for name in ("River", "Diary") if name in listed] == has
    assert (await guest.slash("deck export", deck="River")).refused("no deck called")
    assert await guest.suggestions("deck show", "card", deck="River") == []


@pytest.mark.parametrize("command", ["upload", "add-card"])
async def test_a_full_shelf_refuses_early_but_takes_new_versions(world, jobs, monkeypatch, command):
    monkeypatch.setattr(shelf, "MAX_DECKS", 1)
    await upload(world.mod)
    options = {"file": ("delta.csv", RIVER)} if command == "upload" else {"deck": "Delta"}
    assert (await world.mod.slash(f"deck {command}", **options)).refused("Make room")
    assert "version 2" in (await upload(world.mod, LONGER)).text
