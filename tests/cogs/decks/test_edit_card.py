"""Changing decks with forms, going back, and deleting."""

import sqlite3
from contextlib import closing

from talekeeper.library.builtin import builtin_decks
from talekeeper.sessions.workers import Lane, WorkerError
from tests.cogs.decks.steps import deputy, dismiss_deputies, files, prefilled, stored, upload
from tests.cogs.small_decks import heist

TROLL = {
    "name": "@everyone **Troll**",
    "kind": "Obstacle: Beast",
    "text": "It wants a toll.",
    "rules": "challenge: Fighter 7",
    "story": "success: {name} pays in bruises.",
}


async def add(player, deck, **fields):
    return await player.submit(await player.slash("deck add-card", deck=deck), **fields)


async def test_a_form_makes_a_deck_that_can_be_played_at_once(world, jobs):
    saved = await add(world.mod, "Bridges", **TROLL)
    assert saved.private and "new deck" in saved.text and "@everyone **Troll**" in saved.text
    await world.mod.submit(await world.mod.press("Add another", on=saved), name="A quiet night")
    assert [card.kind for card in (await stored(world, "Bridges")).cards] == ["obstacle", "prompt"]
    await world.ana.slash("story start", deck="Bridges")
    await world.ana.slash("story join")
    assert "It wants a toll." in (await world.ana.slash("draw")).all_text


async def test_a_refused_form_comes_back_with_all_that_was_typed(world, jobs):
    typed = TROLL | {"rules": "challenge: Rouge 7\nvery hard"}
    refused = await add(world.mod, "Bridges", **typed)
    assert refused.refused("Did you mean Rogue") and "names no field" in refused.text
    assert await stored(world, "Bridges") is None
    await world.restart()
    again = await world.mod.press("Fix it", on=refused)
    assert prefilled(again) == typed
    assert "new deck" in (await world.mod.submit(again, **TROLL)).text


async def test_a_form_sent_after_the_right_was_lost_is_kept_but_not_saved(world, jobs):
    kit = await deputy(world)
    form = await kit.slash("deck add-card", deck="Bridges")
    await dismiss_deputies(world)
    refused = await kit.submit(form, **TROLL)
    assert refused.refused("Manage Server") and await stored(world, "Bridges") is None
    assert (await kit.press("Fix it", on=refused)).refused("Manage Server")


async def test_a_card_is_edited_removed_and_brought_back(world, jobs):
    await upload(world.mod)
    assert await world.mod.suggestions("deck edit-card", "card", "to", deck="River") == [
        "Toll Chain · Obstacle"
    ]
    form = await world.mod.slash("deck edit-card", deck="river", card="toll")
    assert "nothing to save" in (await world.mod.submit(form, **prefilled(form))).text
    form = await world.mod.slash("deck edit-card", deck="river", card="toll")
    edited = await world.mod.submit(form, **prefilled(form) | {"rules": "challenge: Rogue 9"})
    assert "Cards changed: Toll Chain (challenge)." in edited.text
    removed = await world.mod.slash("deck remove-card", deck="River", card="Toll Chain")
    assert (await world.mod.slash("deck remove-card", deck="River", card="Fog")).refused("only card")
    assert (await world.mod.press("Undo", on=edited)).refused("has changed since")
    assert "Cards added: Toll Chain." in (await world.mod.press("Undo", on=removed)).text
    assert (await stored(world, "River")).card["Toll Chain"].challenge[0].threshold == 9


async def test_an_edit_of_a_card_that_was_removed_meanwhile_is_not_lost(world, jobs):
    await upload(world.mod)
    form = await world.mod.slash("deck edit-card", deck="River", card="Fog Bank")
    await world.mod.slash("deck remove-card", deck="River", card="Fog Bank")
    await world.mod.submit(form, **prefilled(form) | {"text": "Thick as wool."})
    assert (await stored(world, "River")).card["Fog Bank"].text == "Thick as wool."


async def test_a_card_that_the_deck_needs_stays(world, jobs):
    await world.shelve(heist())
    assert (await world.mod.slash("deck remove-card", deck="Test", card="Well")).refused("no Keystone")


async def test_changing_a_built_in_deck_makes_the_guilds_own_until_it_is_deleted(world, jobs):
    frontier, generic = builtin_decks()["frontier"], builtin_decks()["generic"].cards[0].name
    assert (await world.mod.slash("deck delete", deck="frontier")).refused("built in")
    assert (await world.mod.slash("deck edit-card", deck="frontier", card=generic)).refused("includes")
    saved = await add(world.mod, "frontier", **TROLL)
    assert f"its own {frontier.name}" in saved.text
    assert (await stored(world, frontier.name)).cards[:-1] == frontier.cards
    assert "It wants a toll." in (await world.ana.slash("deck show", card="@everyone")).text
    gone = await world.mod.press("Delete it", on=await world.mod.slash("deck delete", deck="frontier"))
    assert "built-in one is back" in gone.text and await stored(world, frontier.name) == frontier


async def test_any_version_is_restored_as_a_new_one(world, jobs):
    await upload(world.mod)
    first = await stored(world, "River")
    await add(world.mod, "River", **TROLL)
    assert await world.mod.suggestions("deck restore", "version", deck="River") == ["1 · 2 cards · Uploaded."]
    assert (await world.mod.slash("deck restore", deck="River", version=7)).refused("no version 7")
    assert "This is version 3" in (await world.mod.slash("deck restore", deck="River", version=1)).text
    assert await stored(world, "River") == first
    assert "nothing to save" in (await world.mod.slash("deck restore", deck="River", version=1)).text
    await world.mod.choose("Version 2", on=await world.mod.slash("deck restore", deck="River"))
    assert len((await stored(world, "River")).cards) == 3


async def test_a_running_story_keeps_its_deck_through_a_new_version_and_deletion(world, jobs):
    await world.begin(heist())
    await world.mod.slash("settings", deck="Test")
    stale = await world.mod.slash("deck delete", deck="Test")
    await upload(world.mod, name="Test")
    assert (await world.mod.press("Delete it", on=stale)).refused("has changed since")
    gone = await world.mod.press("Delete it", on=await world.mod.slash("deck delete", deck="Test"))
    assert b"Toll Chain" in files(world, gone)["test.toml"] and await stored(world, "Test") is None
    assert (await world.bot.services.guilds.settings(world.guild.id)).deck is None
    await world.restart()
    assert "Bored Guards" in (await world.ana.slash("story status")).all_text


async def test_a_new_name_is_kept_whole_but_a_suggestions_note_is_not_part_of_it(world, jobs):
    await upload(world.mod, name="River · Delta")
    (label,) = await world.mod.suggestions("deck upload", "name")
    await add(world.mod, label, **TROLL)
    assert len((await stored(world, "River · Delta")).cards) == 3
    assert (await world.mod.slash("deck add-card", deck="x" * 61)).refused("1 to 60 characters")


async def test_a_form_is_kept_even_when_the_worker_dies(world, monkeypatch):
    async def die(*_):
        raise WorkerError

    world.expects_trouble = True
    monkeypatch.setattr(Lane, "_run", die)
    assert "went wrong" in (await add(world.mod, "Bridges", **TROLL)).text
    assert prefilled(await world.mod.press("Fix it")) == TROLL


async def test_a_form_warns_of_a_rule_for_an_unused_tag(world, jobs):
    rules = "challenge: Rogue 8\nongoing: Outlow Obstacles have +1 Threshold"
    saved = await add(world.mod, "Bridges", name="Boss", kind="Rival", rules=rules)
    assert "“Outlow”, which no card here has" in saved.text


async def two_forms(world, deck="Bridges", card=TROLL["name"]):
    """Each is a function that sends one moderator's form, with some boxes changed."""
    await add(world.mod, "Bridges", **TROLL)

    async def opened(player):
        form = await player.slash("deck edit-card", deck=deck, card=card)
        return lambda **boxes: player.submit(form, **prefilled(form) | boxes)

    return await opened(await deputy(world)), await opened(world.mod)


async def test_two_forms_for_one_card_keep_both_changes_even_within_a_box(world, jobs):
    first, second = await two_forms(world)
    await first(name="Ogre", rules="challenge: Fighter 9")
    await world.restart()
    await second(text="It wants a song.", rules="challenge: Fighter 7\ncopies: 2")
    (card,) = (await stored(world, "Bridges")).cards
    assert (card.name, card.text) == ("Ogre", "It wants a song.")
    assert (card.challenge[0].threshold, card.copies) == (9, 2)


async def test_two_forms_for_a_built_in_card_keep_both_changes(world, jobs):
    frontier = builtin_decks()["frontier"]
    name = frontier.cards[0].name
    first, second = await two_forms(world, "frontier", name)
    await first(text="Dust.")
    await second(story="question: Why?")
    card = (await stored(world, frontier.name)).card[name]
    assert (card.text, card.question) == ("Dust.", "Why?")


async def test_two_changes_to_one_part_are_shown_and_neither_is_lost(world, jobs):
    first, second = await two_forms(world)
    await first(text="It wants gold.", rules="challenge: Fighter 9")
    clash = await second(text="It wants a song.")
    assert clash.refused("changed this card's text") and "It wants gold." in clash.text
    assert (await stored(world, "Bridges")).cards[0].text == "It wants gold."
    again = await world.mod.press("Fix it", on=clash)
    await world.mod.submit(again, **prefilled(again))
    (card,) = (await stored(world, "Bridges")).cards
    assert (card.text, card.challenge[0].threshold) == ("It wants a song.", 9)


async def test_a_refused_form_does_not_revert_an_upload_made_before_it_is_fixed(world, jobs):
    _, send = await two_forms(world)
    again = await world.mod.press("Fix it", on=await send(text="Mine.", story="nonsense"))
    sheet = f"name,kind,challenge,text\n{TROLL['name']},Obstacle,Rogue 4,{TROLL['text']}".encode()
    await upload(world.mod, sheet, "Bridges")
    await world.mod.submit(again, **prefilled(again) | {"story": TROLL["story"]})
    (card,) = (await stored(world, "Bridges")).cards
    assert (card.text, card.challenge[0].threshold) == ("Mine.", 4)


async def test_a_form_whose_draft_names_no_version_saves_but_reverts_nothing(world, jobs):
    first, second = await two_forms(world)
    with closing(sqlite3.connect(world.database)) as connection, connection:
        assert connection.execute("UPDATE drafts SET body = json_remove(body, '$.opened')").rowcount
    assert "is saved" in (await first(text="It wants gold.")).text
    assert (await second(rules="challenge: Fighter 9")).refused("It wants gold.")


async def test_a_form_outlives_the_deck_that_it_came_from(world, jobs):
    _, send = await two_forms(world)
    await world.mod.press("Delete it", on=await world.mod.slash("deck delete", deck="Bridges"))
    await add(world.mod, "Bridges", name="A quiet night")
    assert "yours is a new card" in (await send(text="Mine.")).text
    assert len((await stored(world, "Bridges")).cards) == 2


async def test_a_renamed_card_is_not_said_to_be_removed(world, jobs):
    form = await world.mod.press("Edit", on=await add(world.mod, "Bridges", **TROLL | {"name": "Troll"}))
    saved = await world.mod.submit(form, **prefilled(form) | {"name": "Ogre", "text": "It wants more."})
    assert "Card renamed from “Troll” to “Ogre”." in saved.text and "Ogre (text)" in saved.text
    assert "removed" not in saved.text and "added" not in saved.text
