from tests.cogs.small_decks import SAFE, deck
from tests.cogs.world import Player

MIRA = {
    "name": "Míra",
    "aspects": "f I r",
    "tags": "houndfolk",
    "ability": "advantage on rogue",
    "description": "Nosy.",
}


async def create(player, **changes):
    return await player.create(**MIRA | changes)


async def test_a_character_is_created_shown_listed_and_deleted(world):
    saved = await create(world.ana, portrait="https://example.com/mira.png")
    assert saved.private and "Superior Investigator, Decent Fighter, Decent Rogue" in saved.text
    assert (
        "Houndfolk: Advantage on Rogue Challenges"
        in (await world.ben.slash("character show", character="mira")).text
    )
    assert "Míra" in (await world.ana.slash("character list")).text
    assert (await world.ben.slash("character delete", character="mira")).refused("no Characters of your own")
    await world.ana.slash("character delete", character="mira")
    await world.ana.press("Delete")
    assert "no Characters" in (await world.ana.slash("character list")).text


async def test_an_ability_in_free_words_is_kept_as_story(world):
    assert "changes no dice" in (await create(world.ana, ability="Talks to horses")).text


async def test_a_name_is_not_overwritten_by_accident(world):
    await create(world.ana)
    assert (await world.ana.create("MIRA", "F R")).refused("already have")


async def test_a_portrait_must_be_a_web_address(world):
    assert (await world.ana.slash("character create", portrait="mira.png")).refused("https://")


async def test_a_story_keeps_its_own_copy_of_the_sheet(world):
    await world.shelve(deck(SAFE))
    await world.ana.slash("story start", deck="Test")
    await create(world.ana)
    await world.ana.press("Join as Míra")
    await world.ana.slash("draw")
    form = await world.ana.slash("character edit")
    assert "Saved" in (await world.ana.submit(form, **form.prefilled | {"aspects": "C M"})).text
    assert "75% (3/4)" in (await world.ana.press("Your move")).text


async def test_each_channel_uses_its_own_character(world):
    elsewhere = world.ana.at(world.guild.create_text_channel("cellar"))
    for player, name in ((world.ana, "Dorn"), (elsewhere, "Alessa")):
        await player.slash("story start")
        await player.slash("story join", character=name)
    assert "Dorn" in (await world.ana.slash("challenge", ability="yes")).text
    assert "Alessa" in (await elsewhere.slash("challenge", ability="yes")).text


async def test_guilds_and_dms_never_see_each_others_data(world):
    await create(world.ana)
    await world.shelve(deck(SAFE))
    other = world.env.create_guild("Elsewhere")
    abroad = Player(world, other.add_member(world.ana.actor.user), other.create_text_channel("inn"))
    for player in (abroad, world.ana.in_dm()):
        assert "no Characters" in (await player.slash("character list")).text
        offered = await player.suggestions("character show", "character")
        assert all(one.endswith("ready-made") for one in offered)
        assert (await player.slash("story start", deck="Test")).refused("no deck")


async def test_show_finds_ready_made_characters_and_parts_of_names(world):
    assert await world.ana.suggestions("character show", "character", "juni") == ["Juniper Vane · ready-made"]
    assert "Perfect Pitch" in (await world.ana.slash("character show", character="juniper")).text
    assert (await world.ana.slash("character show", character="Donagutt")).refused("Did you mean Donagut?")
    await world.ana.slash("story start")
    await world.ben.slash("story join", character="Sharaka")
    assert "played by Ben" in (await world.ana.slash("character show", character="shar")).text
