"""Casts that outlast their story, and bringing one's own things from elsewhere."""

import json

import pytest

from talekeeper.sessions import saved_casts
from talekeeper.sessions.services import Services
from talekeeper_data.backup import back_up, restore
from talekeeper_data.sqlite_file import url_of
from tests.cogs.small_decks import toll_road
from tests.cogs.world import Player

pytestmark = pytest.mark.usefixtures("jobs")


async def end(player):
    await player.press("End the story", on=await player.slash("story end"))


async def listed(player):
    return (await player.slash("cast list")).text


async def keep(player, name, *figures):
    for one in figures:
        await player.slash("cast add", name=one, role="friend")
    return await player.slash("cast save", name=name)


def abroad(world, player):
    other = world.env.create_guild("Elsewhere")
    return Player(world, other.add_member(player.actor.user), other.create_text_channel("inn"))


async def test_friends_and_foes_are_as_the_last_story_left_them(world, dice):
    ana = world.ana
    await world.begin(toll_road(), cast=["Alessa"])
    assert "Odile Marsh · a stranger" in (await keep(ana, "Ferry folk", "Tam")).text
    dice += [6]
    await ana.slash("face", card="Toll Thief")
    await ana.press("Let them go")
    await end(ana)

    assert await ana.suggestions("story start", "cast") == ["Ferry folk · 3 figures"]
    lobby = await ana.slash("story start", deck="Test", cast="ferry")
    assert "Odile Marsh (a friend)" in lobby.text and "Warden Kessler (a foe)" in lobby.text
    await ana.slash("cast edit", name="Tam", role="foe")
    await ana.slash("xcard")
    await ana.choose("Warden Kessler")

    cellar = ana.at(world.guild.create_text_channel("cellar"))
    await cellar.slash("story start", cast="Ferry folk")
    now = await listed(cellar)
    assert "Tam · a foe" in now and "A ferry hand." in now and "Kessler" not in now


async def test_the_cards_cast_a_saved_friend_and_the_book_introduces_them(world):
    await world.ana.slash("cast add", name="Tam", role="friend", pronouns="he", note="Owes us a boat.")
    await world.ana.slash("cast save", name="Crew")
    favour = {"name": "A Favour", "kind": "event", "text": "{friend} waves {friend.their} hat."}
    await world.shelve(toll_road(favour))
    ana = world.ana.at(world.guild.create_text_channel("cellar"))
    await ana.slash("story start", deck="Test", cast="Crew")
    for _ in range(2):
        await ana.slash("story join")
    assert "Tam waves his hat." in (await ana.slash("draw")).all_text
    assert "Owes us a boat." in await ana.manuscript()


async def test_a_cast_is_loaded_listed_replaced_and_forgotten(world):
    await keep(world.ana, "Crew", "Tam", "Io")
    ana = world.ana.at(world.guild.create_text_channel("cellar"))
    await ana.slash("cast add", name="Tam", role="foe")
    assert (await ana.slash("cast save", name="crew")).refused("Replacing it loses Io")
    loaded = await ana.slash("cast load", name="Crew")
    assert "Io (a friend)" in loaded.text and "1 other did not join" in loaded.text
    assert (await ana.slash("cast load", name="Crew")).refused("Nobody of Crew can join")
    await ana.slash("cast remove", name="Io")
    await ana.press("Replace it", on=await ana.slash("cast save", name="Crew"))
    assert "Crew · 1 figure" in (await ana.slash("cast saved")).text
    assert (await world.ben.slash("cast saved", name="Crew")).refused("no saved cast")
    await ana.press("Delete Crew", on=await ana.slash("cast forget", name="Crew"))
    assert (await world.ana.slash("story start", cast="Crew")).refused("no saved cast")
    assert (await world.story()).free_form


async def test_limits_are_named(world, monkeypatch):
    monkeypatch.setattr(saved_casts, "MAX_SAVED_CASTS", 1)
    monkeypatch.setattr(saved_casts, "MAX_IN_A_CAST", 1)
    assert (await keep(world.ana, "Crew")).refused("No recent story here has a cast")
    assert (await keep(world.ana, "C" * 41, "Tam")).refused("1 to 40 characters")
    await keep(world.ana, "Crew")
    assert (await keep(world.ana, "Others")).refused("/cast forget")
    assert (await keep(world.ana, "Crew", "Io")).refused("holds 1 figures, and this story has 2")


async def test_only_their_owner_brings_a_character_or_a_cast_from_elsewhere(world):
    await world.ana.create("Io", "R M", labels="Medic for Mystic")
    await keep(world.ana, "Crew", "Tam")
    ana, ben = abroad(world, world.ana), world.ben.in_dm()
    for command, option in (("character bring", "character"), ("cast bring", "name")):
        assert await ben.suggestions(command, option) == []
        assert (await ben.slash(command, **{option: "Io"})).refused("You have no")
    assert await ana.suggestions("character bring", "character") == ["Io · from Frontier"]
    assert "Medic (Mystic)" in (await ana.slash("character bring", character="Io")).text
    assert (await ana.slash("character bring", character="Io")).refused("already keep Io here")

    alone = world.ana.in_dm()
    assert len(await alone.suggestions("character bring", "character")) == 1  # The two are the same.
    assert "Copied from Frontier" in (await alone.slash("cast bring", name="Crew")).text
    await world.ana.slash("cast edit", name="Tam", role="foe")
    assert "Tam (a friend)" in (await alone.slash("story start", cast="Crew")).text


async def test_erasure_follows_a_players_words_into_anothers_cast_and_stories(world):
    await world.ben.slash("cast add", name="Quillon", note="my old zitherist")
    await keep(world.ben, "Bens lot")
    await keep(world.ana, "Crew", "Tam")
    ana = abroad(world, world.ana)
    await ana.slash("cast bring", name="Crew")
    await ana.slash("story start", title="Anas own", cast="Crew")
    await ana.slash("say", text="Rent is due.", character="Quillon")
    await end(ana)
    await ana.slash("story continue")

    async def exported(player):
        (file,) = (await player.slash("privacy export")).message.attachments
        return (await file.read()).decode()

    bens = await exported(world.ben)
    assert json.loads(bens)["casts"][0]["content"]["name"] == "Bens lot" and "Anas own" not in bens
    assert [one["note"] for one in json.loads(bens)["figures_kept_by_others"]] == ["my old zitherist"] * 4
    assert str(world.ben.actor.id) not in await exported(world.ana) + await ana.manuscript("json")

    await world.ben.press("Erase everything", on=await world.ben.slash("privacy erase"))
    traces = ("Quillon", "zitherist", "Bens lot", str(world.ben.actor.id))
    assert [one for one in traces if one in world.stored()] == []
    assert "Tam" in (await ana.slash("cast saved", name="Crew")).text and "Tam" in await listed(ana)
    assert "Rent is due." in await ana.manuscript()


async def test_a_backup_holds_saved_casts(world, tmp_path):
    await keep(world.ana, "Ferry folk", "Tam")
    await back_up(url_of(world.database), tmp_path / "backup.db")
    await restore(tmp_path / "backup.db", url_of(tmp_path / "restored.db"))
    services = await Services.open(url_of(tmp_path / "restored.db"), lambda: 0.0, lambda: "seed")
    kept = await services.casts.named(world.guild.id, world.ana.actor.id, "Ferry folk")
    await services.close()
    assert [one.name for one in kept.cast.figures] == ["Tam"]


async def test_an_ending_offers_to_save_its_cast_even_once_another_story_has_begun(world):
    await keep(world.ben, "Crew", "Tam")
    await end(world.ben)
    await world.begin(toll_road())
    await end(world.ana)
    ending = world.ben.last("The End")
    await world.ana.slash("cast add", name="Later")
    await world.ana.slash("story start")
    asked = await world.ben.submit(await world.ben.press("Save the cast", on=ending), name="Crew")
    assert asked.refused("loses")
    saved = await world.ben.press("Replace it", on=asked)
    assert saved.private and "Odile Marsh" in saved.text and "Tam" not in saved.text


async def test_a_name_and_a_note_are_each_erased_with_whoever_typed_them(world):
    ana, ben, cy = world.ana, world.ben, world.cy
    await world.begin(toll_road(), cast=["Alessa", "Sharaka", "D’Arcy"])
    await ana.slash("cast add", name="Quillon")
    await ana.slash("cast add", name="Xanthe", note="my old zitherist")
    await ben.slash("cast add", name="Tam")
    await ben.slash("cast edit", name="Quillon", note="Owes us a boat.")
    await ben.slash("cast edit", name="Xanthe", new_name="Moss")
    await ana.slash("cast edit", name="Tam", note="my landlord")
    await ana.slash("cast edit", name="Odile", note="my dentist")
    await cy.slash("cast save", name="Crew")
    cy = abroad(world, cy)
    await cy.slash("cast bring", name="Crew")
    await cy.slash("story start", cast="Crew")

    traces = ("Quillon", "zitherist", "landlord", "dentist")
    (file,) = (await ana.slash("privacy export")).message.attachments
    exported = (await file.read()).decode()
    assert [exported.count(one) for one in (*traces, "a boat", "Moss")] == [4, 4, 4, 4, 0, 0]

    await ana.press("Erase everything", on=await ana.slash("privacy erase"))
    assert [one for one in (*traces, str(ana.actor.id)) if one in world.stored()] == []
    for player in (ben, cy):
        assert "Moss" in await listed(player) and "Tam" in await listed(player)
    assert "A ferry hand." in await listed(ben) and "Owes us a boat." in await listed(ben)
