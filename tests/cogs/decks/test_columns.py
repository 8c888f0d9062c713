"""The preview asks about columns whose names it does not know."""

from tests.cogs.decks.steps import RIVER, deputy, dismiss_deputies, stored
from tests.cogs.decks.test_upload import preview, waiting

GERMAN = "Ort;Kopf;Inhalt\nWald;Eule;Sie ruft zweimal\nStadt;Dieb;Er läuft über die Dächer".encode()


async def test_the_menus_correct_a_guess_even_after_a_restart(world, jobs):
    shown = await preview(world.mod, GERMAN)
    assert "Which column is which?" in shown.text and "“Ort” as the name" in shown.text
    await world.restart()
    shown = await world.mod.choose("Name: Kopf", on=shown)
    shown = await world.mod.choose("Tags: Ort", on=shown)
    assert "warning" not in shown.text
    await world.mod.press("Save", on=shown)
    card = (await stored(world, "River")).card["Eule"]
    assert (card.text, card.tags) == ("Sie ruft zweimal", ("Wald",))
    assert await waiting(world) == 0


async def test_a_choice_that_gives_errors_can_be_taken_back(world, jobs):
    shown = await world.mod.choose("Challenge: Kopf", on=await preview(world.mod, GERMAN))
    assert "column “Kopf”" in shown.text and "Save" not in shown.labels
    shown = await world.mod.choose("Name: Kopf", on=shown)
    assert "Save" in shown.labels


async def test_known_columns_need_no_menus_and_a_newer_upload_ends_the_old_ones(world, jobs):
    old = await preview(world.mod, GERMAN)
    assert not (await preview(world.mod, RIVER)).options
    assert (await world.mod.choose("Name: Kopf", on=old)).refused("out of date")


async def test_the_menus_need_the_right_to_change_decks(world, jobs):
    kit = await deputy(world)
    shown = await preview(kit, GERMAN)
    await dismiss_deputies(world)
    assert "Eule" not in (await kit.choose("Name: Kopf", on=shown)).text


async def test_columns_that_a_choice_leaves_unused_are_still_reported(world, jobs):
    lands = b"Forest,Desert,City\nWolves howl,A mirage,A pickpocket\nA fallen tree,Sandstorm,A parade"
    shown = await world.mod.choose("Name: Forest", on=await preview(world.mod, lands))
    assert "“Desert” was not used" in shown.text and "“City” was not used" in shown.text
    shown = await world.mod.choose("Text: City", on=shown)
    assert "“Desert” was not used" in shown.text and "“City” was not used" not in shown.text
