"""Goals and figures by form."""

import pytest

from talekeeper.engine.plot.cards import DeckFigure
from talekeeper.library.builtin import builtin_decks
from talekeeper.library.reader.deck_edits import with_goal
from talekeeper.library.reader.goal_fields import fields_of_goal, read_goal
from tests.cogs.decks.steps import stored, upload

pytestmark = pytest.mark.usefixtures("jobs")

RIVER = (
    b'name,kind,challenge\nToll Chain,Obstacle,Rogue 5\n"Locks, Twice",Obstacle,Fighter 6\nFog Bank,Prompt,\n'
)


async def send(player, form, **changes):
    return await player.submit(form, **form.prefilled | changes)


async def add_goal(world, **fields):
    return await send(world.mod, await world.mod.slash("deck add-goal", deck="River"), **fields)


async def edit_goal(world, goal="sea"):
    return await world.mod.slash("deck edit-goal", deck="River", goal=goal)


async def test_a_name_and_a_card_make_a_goal_that_can_be_played(world):
    await upload(world.mod, RIVER)
    saved = await add_goal(world, name="The Sea", cards="toll chain", story="victory: Salt at last.")
    assert "Keystones: Toll Chain" in saved.text and "Victory: Salt at last." in saved.text
    goal = (await stored(world, "River")).goal["The Sea"]
    assert goal.spread and goal.rounds == (14, 12)
    assert "The Sea" in (await world.ana.slash("story start", deck="River", goal="The Sea")).all_text


async def test_a_streamlined_goal_takes_its_keystones_in_the_order_typed(world):
    await upload(world.mod, RIVER)
    await add_goal(world, name="The Sea", cards="Locks, Twice\nToll Chain", rules="Kind: Streamlined")
    assert [card.name for card in (await stored(world, "River")).cards[:2]] == ["Locks, Twice", "Toll Chain"]
    await send(world.mod, await edit_goal(world), cards="Toll Chain")
    assert (await stored(world, "River")).keystones == {"Toll Chain"}


async def test_ones_own_goal_takes_the_place_of_the_automatic_one(world):
    await upload(world.mod, RIVER + b"Pilot,Keystone Opportunity,Charmer 5\n")
    shown = await world.mod.press("Goals", on=await world.mod.slash("deck show", deck="River"))
    assert "always given a Goal" in (await world.mod.press("Remove", on=shown)).text
    await add_goal(world, name="The Sea", rules="rounds: 9\nspread")
    assert [(goal.name, goal.spread) for goal in (await stored(world, "River")).goals] == [("The Sea", True)]


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({}, "Name the cards that win this Goal"),
        ({"cards": "Tol Chain"}, "Did you mean Toll Chain?"),
        ({"cards": "Fog Bank"}, "Fog Bank cannot be won"),
        ({"cards": "Toll Chain", "rules": "rounds: soon"}, "rounds"),
        ({"cards": "Toll Chain", "rules": "kind: obstacle"}, "random"),
        ({"cards": "Toll Chain", "rules": "keystones: 3"}, "needs 3 Keystones"),
        ({"cards": "Toll Chain", "story": "They all live."}, "victory:"),
    ],
)
async def test_a_refused_goal_keeps_what_was_typed(world, fields, words):
    await upload(world.mod, RIVER)
    refused = await add_goal(world, name="The Sea", **fields)
    assert words in refused.text and not (await stored(world, "River")).goals
    assert (await world.mod.press("Fix it", on=refused)).prefilled.items() >= fields.items()


async def test_two_peoples_changes_are_both_kept_unless_they_clash(world):
    await upload(world.mod, RIVER)
    await add_goal(world, name="The Sea", cards="Toll Chain")
    first, second, third = [await edit_goal(world) for _ in range(3)]
    await send(world.mod, first, rules="rounds: 7")
    await send(world.mod, second, text="Row.")
    clash = await send(world.mod, third, rules="rounds: 9")
    goal = (await stored(world, "River")).goals[0]
    assert (goal.rounds, goal.text) == ((7,), "Row.") and "rounds: 7" in clash.text
    await send(world.mod, await world.mod.press("Fix it", on=clash))
    goal = (await stored(world, "River")).goals[0]
    assert (goal.rounds, goal.text) == ((9,), "Row.")


async def test_a_figure_follows_its_goal_through_a_new_name_and_outlives_it(world):
    await upload(world.mod, RIVER)
    await add_goal(world, name="The Sea", cards="Toll Chain")
    form = await world.mod.slash("deck add-figure", deck="River")
    refused = await send(world.mod, form, name="Jo", role="Villain", pronouns="she/her", goal="The See")
    await send(world.mod, await world.mod.press("Fix it", on=refused), goal="the sea")
    await send(world.mod, await edit_goal(world), name="The Delta")
    assert (await stored(world, "River")).figures == (DeckFigure("Jo", "villain", "she", goal="The Delta"),)
    listed = await world.mod.press("Figures", on=await world.mod.slash("deck show", deck="River"))
    await send(world.mod, await world.mod.choose("Jo", on=listed), text="Grins.")
    shown = await world.mod.press("Goals", on=await world.mod.slash("deck show", deck="River"))
    assert "Goals removed: The Delta" in (await world.mod.press("Remove", on=shown)).text
    deck = await stored(world, "River")
    assert deck.figures == (DeckFigure("Jo", "villain", "she", "Grins."),) and not deck.goals


async def test_members_may_look_but_not_change(world):
    shown = await world.ana.press("Goals", on=await world.ana.slash("deck show", deck="city"))
    assert shown.labels == ["Show the deck"]
    assert "Setbacks" in (await world.ana.choose("Slack Water", on=shown)).text
    for command in ("deck add-goal", "deck add-figure"):
        assert (await world.ana.slash(command, deck="city")).refused("moderator")


def test_built_in_goals_survive_the_form():
    deck = builtin_decks()["city"]
    for goal in deck.goals:
        assert (
            with_goal(deck, *read_goal(fields_of_goal(goal, deck), deck, goal.name), goal.name).deck == deck
        )


async def test_the_keystone_of_another_goal_is_refused(world):
    await upload(world.mod, RIVER)
    await add_goal(world, name="Who Sank It?", cards="Toll Chain")
    refused = await add_goal(world, name="The Sea", cards="Toll Chain")
    assert "belongs to the Goal “Who Sank It?” already. Name" in refused.text
