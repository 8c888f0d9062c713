"""Figures and choices in `/deck`."""

import json

from talekeeper.engine.plot.cards import DeckFigure
from tests.cogs.decks.steps import prefilled, sample, stored, upload

TOLL = sample("toll-thief.csv")[1]


async def test_the_preview_and_the_deck_show_figures_and_choices(world, jobs):
    preview = await world.mod.slash("deck upload", file=("toll.csv", TOLL), name="Toll")
    assert "Warden Kessler and Odile Marsh" in preview.text and "Claim the bounty" in preview.text
    await world.mod.press("Save", on=preview)
    shown = await world.ana.slash("deck show", deck="Toll")
    assert "on 1 card" in shown.text
    assert "Keeps the keys and the ledger." in (await world.ana.press("Figures", on=shown)).text
    card = await world.ana.slash("deck show", deck="Toll", card="Toll Thief")
    assert card.text.count("Let them go") == 1 and "becomes a foe" in card.text
    again = await world.mod.slash("deck upload", file=("t.csv", TOLL.replace(b",he,", b",she,")), name="Toll")
    assert "Figures changed: Warden Kessler (pronouns)" in again.text


async def test_forms_add_edit_and_remove_a_figure(world, jobs):
    form = await world.mod.slash("deck add-card", deck="Mill")
    card = await world.mod.submit(form, name="Knock", text="{villain} is at the door.")
    assert "Braces are text until" in card.text
    form = await world.mod.press("Add another", on=card)
    await world.mod.submit(form, name="Jo", kind="Figure: villain", text="Grins.", rules="pronouns: she/her")
    deck = await stored(world, "Mill")
    assert (deck.figures, deck.cards[0].roles) == (
        (DeckFigure("Jo", "villain", "she", "Grins."),),
        ("villain",),
    )
    (suggested,) = await world.mod.suggestions("deck edit-card", "card", "jo", deck="Mill")
    form = await world.mod.slash("deck edit-card", deck="Mill", card=suggested)
    await world.mod.submit(form, **prefilled(form) | {"name": "Joan"})
    assert (await stored(world, "Mill")).figures == (DeckFigure("Joan", "villain", "she", "Grins."),)
    assert (
        "Figures removed: Joan" in (await world.mod.slash("deck remove-card", deck="Mill", card="joan")).text
    )


async def test_editing_a_card_keeps_its_choices_and_warns_of_an_unknown_role(world, jobs):
    await upload(world.mod, TOLL, "Toll")
    before = await stored(world, "Toll")
    form = await world.mod.slash("deck edit-card", deck="Toll", card="Toll Thief")
    saved = await world.mod.submit(form, **prefilled(form) | {"text": "{strangr} again."})
    assert "Did you mean {stranger}?" in saved.text
    assert (await stored(world, "Toll")).choices == before.choices


async def test_the_longest_card_is_shown_but_is_too_long_for_the_form(world, jobs):
    lines = dict.fromkeys(("success", "failure", "aftermath", "question"), "word " * 59)
    card = {"name": "Long", "kind": "obstacle", "challenge": "Rogue 5", "text": "word " * 199, **lines}
    choices = [{"name": name * 60, "card": "Long", "text": card["text"]} for name in "ABC"]
    await upload(world.mod, json.dumps({"cards": [card], "choices": choices}).encode())
    assert "C" * 60 in (await world.ana.slash("deck show", deck="River", card="Long")).text
    assert (await world.mod.slash("deck edit-card", deck="River", card="Long")).refused("/deck export")


async def test_a_playtest_says_how_the_story_hangs_together(world, jobs):
    await upload(world.mod, TOLL + b"Key,Keystone Obstacle,,,,,Rogue 9", "Toll")
    report = await world.ana.slash("deck balance", deck="Toll", party=1)
    assert "have a cause" in report.all_text and "recurring figure" in report.all_text


async def test_the_preview_fills_in_the_braces_of_its_cards(world, jobs):
    preview = await world.mod.slash("deck upload", file=("toll.csv", TOLL), name="Toll")
    assert "They owe Villain a year's toll." in preview.text and "Stranger becomes a foe" in preview.text
    assert "{" not in preview.text
