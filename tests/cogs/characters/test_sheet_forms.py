"""Building a Character by picking, or by typing, and what their pronouns and labels change."""

import re

import pytest

from talekeeper.engine.plot.effects import Manual
from talekeeper.library.builtin import builtin_decks
from talekeeper.library.character_form import SheetForm, read_sheet, ready_abilities
from talekeeper.library.notation import Vocabulary
from tests.cogs.small_decks import GUARDS, WOLF, deck, toll_road

pytestmark = pytest.mark.usefixtures("jobs")


async def pick(player, **more):
    form = await player.slash("character create")
    return await player.submit(form, name="Io", superior=["Rogue"], decent=["Charmer", "Mystic"], **more)


async def change(player, form, **changes):
    return await player.submit(form, **form.prefilled | changes)


async def test_a_character_is_built_with_no_notation(world):
    await world.begin(deck(WOLF))
    saved = await pick(world.cy, pronouns="She/Her")
    assert "she/her" in saved.text and "Superior Rogue, Decent Charmer, Decent Mystic" in saved.text
    form = await world.cy.press("Add an ability")
    saved = await world.cy.submit(form, tags="hunter", knack=["Advantage against Beast cards"])
    assert "Hunter: Advantage against Beast cards" in saved.text and "she/her" in saved.text
    assert "Join as Io" in saved.labels


async def test_both_forms_open_as_they_were_left_and_lose_nothing_of_each_other(world):
    await pick(world.ana, pronouns="xe/xem/xyr")
    more = {"knack": ["Advantage on Rogue Challenges"], "description": "Quiet.", "labels": "Medic for Mystic"}
    saved = await world.ana.submit(await world.ana.press("Add an ability"), **more)
    assert "Gifted: Advantage on Rogue Challenges" in saved.text
    first = await world.ana.slash("character edit")
    assert first.prefilled["decent"] == ["Charmer", "Mystic"] and not first.prefilled["aspects"]
    assert (await change(world.ana, first)).text == saved.text
    second = await world.ana.press("Change the ability")
    assert second.prefilled == more | {"tags": "Gifted", "ability": ""}
    assert (await change(world.ana, second)).text == saved.text


async def test_typing_replaces_what_was_picked_and_picking_what_was_typed(world):
    await pick(world.ana)
    typed = await change(world.ana, await world.ana.slash("character edit"), aspects="Legendary Fighter")
    assert "Legendary Fighter" in typed.text and "Rogue" not in typed.text
    form = await world.ana.slash("character edit")
    assert form.prefilled["aspects"] == "Legendary Fighter"
    picked = await change(world.ana, form, superior=["Mystic"], decent=["Mystic"])
    assert "Superior Mystic" in picked.text and "Fighter" not in picked.text


async def test_mistakes_are_all_named_and_their_form_comes_back_filled(world):
    form = await world.ana.slash("character create")
    assert (await world.ana.submit(form, name="Io")).refused("Pick what they are Superior or Decent at")
    form = await world.ana.press("Fix it")
    refused = await change(world.ana, form, pronouns="xe", superior=["Rogue", "Mystic"], decent=["Fighter"])
    assert refused.refused("5 points") and "xe/xem/xyr" in refused.text
    await change(world.ana, await world.ana.press("Fix it"), pronouns="he", decent=[])
    form = await world.ana.press("Add an ability")
    refused = await world.ana.submit(form, tags="Elf", ability="Advantage", description="A long life story.")
    assert refused.refused("say when it applies")
    await world.restart()
    saved = await change(world.ana, await world.ana.press("Fix it"), ability="Advantage on Rogue")
    assert "A long life story." in saved.text and "Superior Mystic, Superior Rogue" in saved.text


@pytest.mark.parametrize("name", builtin_decks())
def test_every_ability_on_the_menu_is_one_that_the_rules_apply(name):
    deck = builtin_decks()[name]
    for text in ready_abilities(deck):
        sheet = read_sheet(SheetForm("Io", "R", "Elf", text), Vocabulary.of(deck), 4)
        assert SheetForm.of(sheet).ability == f"Elf: {text}"
        power = sheet.abilities[0].power
        assert not any(isinstance(one, Manual) for one in getattr(power, "effects", [power]))


async def test_cards_use_a_characters_pronouns(world, dice):
    await pick(world.ana, pronouns="she")
    await world.begin(toll_road(), cast=["Io"])
    dice += [6]
    assert "and she knows it" in (await world.ana.slash("face", card="Toll Thief")).all_text


async def test_a_label_is_shown_and_understood_wherever_the_aspect_is(world, dice):
    more = {"tags": "Crew", "ability": "Advantage on Rogue", "labels": "hacker for Rogue; Mystic: Medic"}
    saved = await world.ana.create("Io", "R M", **more)
    assert "Superior Hacker (Rogue)" in saved.text and "Advantage on Hacker Challenges" in saved.text
    assert "Medic · Mystic" in await world.ana.suggestions("challenge", "aspect")
    assert "Superior Medic" in (await world.ana.slash("challenge", aspect="medic")).text
    await world.begin(deck(GUARDS), cast=["Io", "Alessa"])
    assert "Hacker +4" in (await world.ana.press("Your move")).text
    assert "Hacker" not in (await world.ben.press("Your move")).text
    dice += [6, 6]
    assert "+ 4 Hacker" in (await world.ana.slash("face", card="Bored Guards", aspect="Hacker")).text
    assert "4 Hacker" in await world.ana.manuscript(mechanics=True)
    await world.ana.press("Erase everything", on=await world.ana.slash("privacy erase"))
    assert not re.findall(r".{0,80}\b(?:Hacker|Medic)\b", world.stored())


@pytest.mark.parametrize(
    ("labels", "why"),
    [
        ("Medic", "needs both names"),
        ("Medic for Mistic", "Did you mean Mystic?"),
        ("Rogue for Mystic", "name of an Aspect already"),
        ("Medic for Mystic, Nurse for Mystic", "named twice"),
        ("A very long name indeed for Mystic", "up to 20"),
    ],
)
async def test_a_label_that_cannot_be_read_is_refused(world, labels, why):
    assert (await world.ana.create("Io", "R M", labels=labels)).refused(why)
