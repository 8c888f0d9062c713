"""The cast where names are typed: `/say`, the diceless commands and Tell it."""

import pytest

from tests.cogs.small_decks import toll_road

pytestmark = pytest.mark.usefixtures("jobs")


async def cast(world):
    return [(one.name, one.role) for one in (await world.story()).figures]


async def test_the_cast_is_suggested_and_answers_to_first_names(world):
    await world.begin(toll_road(), cast=["Alessa"])
    for command, option in (("say", "character"), ("challenge", "character"), ("compete", "second")):
        assert "Odile Marsh · a stranger" in await world.ana.suggestions(command, option)
    assert "Odile Marsh" in (await world.ana.slash("compete", first="me", second="odile")).text
    await world.ana.slash("say", text="Unhand me.", character="Odile Marsh · a stranger")
    assert "A ferry hand." in (await world.ana.slash("character show", character="odile")).text
    assert len(await cast(world)) == 2


async def test_a_new_voice_joins_the_cast_once_and_follows_a_change_of_name(world):
    for name in ("the Innkeeper", "THE INNKEEPER", "Ana", "me", "N" * 70):
        await world.ana.slash("say", text="We are shut.", character=name)
    assert await cast(world) == [("the Innkeeper", "stranger")]
    await world.ana.slash("cast edit", name="innkeeper", new_name="Mrs Pell")
    book = await world.ana.manuscript()
    assert "Mrs Pell" in book and "innkeeper" not in book.lower()


async def test_an_onlooker_speaks_and_changes_no_cast(world):
    await world.begin(toll_road(), cast=["Alessa"])
    await world.cy.slash("say", text="Caw.", character="A crow")
    assert "Caw." in await world.ana.manuscript() and len(await cast(world)) == 2


async def test_telling_a_choice_shows_its_lines_and_can_name_somewhere_new(world, dice):
    await world.begin(toll_road(), cast=["Alessa"])
    dice += [6]
    await world.ana.slash("face", card="Toll Thief")
    form = await world.ana.press("Tell it", on=await world.ana.press("Let them go"))
    shown = str(form.result.modal)
    assert "Alessa chose “Let them go”" in shown and "Alessa lets Odile Marsh run." in shown
    assert "What did Odile Marsh take?" in shown
    told = await world.ana.submit(form, text="Only a map.", newcomer=" Gull  Rock", role=["place"])
    assert "Gull Rock joins the cast" in told.all_text and ("Gull Rock", "place") in await cast(world)
    assert "Only a map." in await world.ana.manuscript()


async def test_a_name_that_cannot_join_costs_no_passage(world, dice):
    await world.begin(toll_road(), cast=["Alessa"])
    dice += [6]
    await world.ana.slash("face", card="Toll Thief")
    told = await world.ana.submit(await world.ana.press("Tell it"), text="A spoon.", newcomer="Alessa")
    assert told.refused("Your passage is saved") and "A spoon." in await world.ana.manuscript()
