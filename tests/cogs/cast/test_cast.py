from tests.cogs.small_decks import toll_road


async def lobby(world):
    await world.shelve(toll_road())
    await world.ana.slash("story start", deck="Test")
    await world.ana.slash("story join", character="Alessa")


async def answer(player, **answers):
    return await player.submit(await player.press("Three questions"), **answers)


async def test_a_figure_is_added_changed_listed_and_removed_with_no_story(world):
    assert "nobody in the cast yet" in (await world.ana.slash("cast list")).text
    added = await world.ana.slash(
        "cast add", name="Old *Tam*", role="Friend", pronouns="he/him", note="Owes us."
    )
    assert not added.private and "Old *Tam* · a friend · he/him" in added.text
    assert await world.ana.suggestions("cast edit", "name") == ["Old *Tam* · a friend"]
    await world.ana.slash("cast edit", name="Old *Tam* · a friend", new_name="Tam", role="foe", note="none")
    listed = await world.ben.slash("cast list")
    assert listed.private and "Tam · a foe · he/him" in listed.text and "Owes us" not in listed.text
    await world.ana.slash("cast remove", name="tam")
    assert "nobody in the cast yet" in (await world.ana.slash("cast list")).text


async def test_mistakes_are_named_and_change_nothing(world):
    await lobby(world)
    await world.ana.slash("cast add", name="Tam")
    before = await world.story()
    assert (await world.ana.slash("cast add", name="TAM")).refused("in the cast already")
    assert (await world.ana.slash("cast add", name="Alessa")).refused("a player's Character")
    assert (await world.ana.slash("cast add", name="Io", role="freind")).refused("Did you mean friend?")
    assert (await world.ana.slash("cast add", name="Io", pronouns="xe")).refused("xe/xem/xyr")
    assert (await world.ana.slash("cast edit", name="Tam")).refused("changes nothing")
    assert (await world.ben.slash("cast add", name="Io")).refused("/story join")
    assert await world.story() == before


async def test_the_three_answers_are_shown_in_the_lobby_and_cast_by_the_cards(world):
    await lobby(world)
    await answer(world.ana, villain="Baron Vosk", home="Little Dunmow")
    await answer(world.ana, villain="Baroness Vosk", **{"villain pronouns": ["she"], "loved one": "Bettany"})
    shown = world.ben.last("hosted by").text
    assert "In your way: Baroness Vosk · Waiting for you: Bettany · Home: Little Dunmow" in shown
    await world.ana.slash("draw")
    assert world.ben.last("owes Baroness Vosk a year's toll")
    assert (await world.ana.slash("cast remove", name="Baroness Vosk")).refused("turns on Baroness Vosk")
    assert "Grub · a foe" in (await world.ana.slash("cast add", name="Grub", role="villain")).text


async def test_an_answer_does_not_overwrite_someone_who_has_a_note(world):
    await lobby(world)
    await world.ana.slash("cast add", name="Pa Hollis", role="loved one", note="Lays your place.")
    await answer(world.ana, **{"loved one": "Bettany"})
    assert [one.name for one in (await world.story()).figures] == ["Pa Hollis", "Bettany"]


async def test_refused_answers_are_kept(world):
    await lobby(world)
    assert (await answer(world.ana, villain="Alessa", home="Little Dunmow")).refused("Not saved yet")
    form = await world.ana.press("Fix it")
    await world.ana.submit(form, **form.prefilled | {"villain": "Vosk"})
    assert [one.name for one in (await world.story()).figures] == ["Vosk", "Little Dunmow"]


async def test_undo_keeps_a_figure_that_was_typed_since(world):
    await lobby(world)
    await world.ana.slash("draw")
    await world.ana.slash("cast add", name="Tam")
    await world.ana.slash("story undo")
    listed = (await world.ana.slash("cast list")).text
    assert "Tam" in listed and "Odile" not in listed


async def test_the_cast_goes_on_into_the_next_part(world, dice):
    await world.begin(toll_road(), cast=["Alessa"])
    dice += [6]
    await world.ana.slash("face", card="Toll Thief")
    await world.ana.press("Let them go")
    await world.ana.slash("cast add", name="The Ford", role="place")
    await world.ana.press("End the story", on=await world.ana.slash("story end"))
    await world.ana.slash("story continue")
    listed = (await world.ana.slash("cast list")).text
    assert "Odile Marsh · a friend" in listed and "Warden Kessler · a foe" in listed and "The Ford" in listed
