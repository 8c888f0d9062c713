"""A Goal in one sentence: the ways in, its form, and playing it with cards."""

import json

import pytest

from talekeeper.engine.plot.own_goal import GoalWords
from tests.cogs.small_decks import GUARDS, deck

pytestmark = pytest.mark.usefixtures("jobs")

GOAL = "Find my missing sister"
MILESTONES = ("Search her flat", "Bring her home")
QUIET = deck({"name": "Quiet", "kind": "prompt", "text": "Nothing stirs.", "copies": 20})
HOSTILE = "**{villain}** <@1> {name.they} <b>"


async def fill_in(player, form=None, **typed):
    form = form or await player.press("Milestones and people")
    return await player.submit(form, **form.prefilled | typed)


async def lobby_with_milestones(world, *milestones, **options):
    await world.ana.slash("story start", own_goal=GOAL.lower(), **options)
    await fill_in(world.ana, milestones="\n".join(milestones or MILESTONES), length=["short"])


async def begin_quietly(world, *milestones):
    await world.shelve(QUIET)
    await lobby_with_milestones(world, *milestones, deck="Test")
    await world.ana.slash("story join", character="Alessa")
    return await world.ana.slash("draw")


async def wait_a_round(player):
    await player.slash("act pass")
    return await player.slash("draw")


async def earn(world, dice, milestone):
    """Waits for it to come up, overcomes it, and makes its choice if it has one."""
    while not any(slot.card == milestone for slot in (await world.story()).plot.table):
        await wait_a_round(world.ana)
    dice += [6]
    answer = await world.ana.slash("face", card=milestone)
    if (await world.story()).plot.choices:
        answer = await world.ana.press(answer.labels[0], on=answer)
    return answer


async def test_one_sentence_opens_a_lobby_on_the_any_genre_deck(world):
    lobby = await world.ana.slash("story start", own_goal=' "find my missing sister." ')
    assert lobby.text.startswith(f"{GOAL}\nAnywhere") and f"“{GOAL}”" in lobby.text
    await world.ana.press("Join")
    board = await world.ana.press("Begin")
    story = await world.story()
    assert "Keystones 0/5" in board.text and "Setbacks 0/" in board.text and "Round 1 of" in board.text
    villain = next(one for one in story.figures if one.id == story.plot.bound["villain"])
    assert villain.name in lobby.text and "{" not in board.all_text


async def test_a_question_is_quoted_with_no_full_stop_after_it(world):
    lobby = await world.ana.slash("story start", own_goal="who killed Dana?")
    assert "“Who killed Dana?” " in lobby.text


async def test_an_unknown_goal_is_offered_as_ones_own_beside_its_near_match(world):
    asked = await world.ana.slash("story start", goal="Bring Kettel Home", title="Ours")
    assert asked.refused("There is no Goal") and asked.labels == [
        "Bring Kettle Home",
        "Play it as my own Goal",
    ]
    assert "Goal: Bring Kettle Home" in (await world.ana.press("Bring Kettle Home", on=asked)).text

    asked = await world.ana.slash("story start", goal=GOAL)
    assert asked.labels == ["Play it as my own Goal"]
    await world.restart()
    lobby = await world.ana.press("End it and start anew", on=await world.ana.press("Play it as", on=asked))
    assert lobby.text.startswith(f"{GOAL}\nAnywhere")
    assert (await world.ben.slash("story start", goal="x", own_goal="y")).refused("not both")


@pytest.mark.parametrize(("picked", "played"), [({}, "Anywhere"), ({"deck": "city"}, "Saint Ebb")])
async def test_the_goal_menu_opens_the_form_and_keeps_a_deck_that_was_picked(world, picked, played):
    lobby = await world.ana.slash("story start", **picked)
    assert (await world.ben.choose("Your own Goal")).refused("Only the host")
    await fill_in(world.ana, await world.ana.choose("Your own Goal"), goal="save the ward")
    assert world.ana.again(lobby).text.startswith(f"Save the ward\n{played}")
    await world.ana.choose("The Long Orchard")
    assert world.ana.again(lobby).text.startswith("Save the ward\nThe Long Orchard")
    await world.ana.choose("The Last Pip")
    assert (await world.story()).own_goal is None
    await world.ana.slash("story undo")
    assert (await world.story()).own_goal.words == GoalWords("Save the ward")


async def test_the_forms_people_join_the_cast_and_a_second_sending_edits_them(world):
    lobby = await world.ana.slash("story start", own_goal=GOAL)
    shown = await fill_in(world.ana, people="Maya, my sister\nDr Voss, villain\nStation 9, home")
    assert shown.private and "Maya · a loved one · she/her" in shown.text
    assert "Dr Voss" in world.ana.again(lobby).text.split("\n")[2]
    await fill_in(world.ana, people="Maya, my sister\ndr voss, villain, he")
    figures = [(one.role, one.pronouns) for one in (await world.story()).figures]
    assert figures == [("loved one", "she"), ("villain", "he"), ("home", "it")]


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ({"milestones": "a\nb\nc\nd\ne\nf"}, "at most 5"),
        ({"milestones": "a\n" + "b" * 81}, "Milestone 2 has 81 characters"),
        ({"milestones": "a", "people": "x" * 61}, "1 to 60 characters"),
    ],
)
async def test_a_refused_form_changes_nothing_and_loses_nothing(world, typed, why):
    await world.ana.slash("story start", own_goal=GOAL)
    assert (await fill_in(world.ana, **typed)).refused(why)
    assert (await world.story()).own_goal.words == GoalWords(GOAL)
    assert typed.items() <= (await world.ana.press("Fix it")).prefilled.items()


async def test_milestones_are_keystones_in_order_and_the_last_wins(world, dice):
    flat, witness, home = milestones = ["Search her flat", "Find the witness", "Bring her home"]
    board = await begin_quietly(world, *milestones)
    assert "Keystones 0/3" in board.text and f"🔑 {flat}" in board.text
    for _ in range(3):
        board = await wait_a_round(world.ana)
    assert witness not in board.text  # It is due, but its turn has not come.
    await earn(world, dice, flat)
    assert f"The next Keystone, {witness}, comes up in round 5" in world.ana.again(board).text
    await world.restart()
    await world.ana.slash("draw")
    await earn(world, dice, witness)
    await world.ana.slash("draw")
    ending = await earn(world, dice, home)
    assert "Victory" in ending.text and f"“{GOAL}”" in ending.text
    book = await world.ana.manuscript()
    assert book.startswith(f"# {GOAL}") and all(one in book for one in milestones) and "{" not in book
    (part,) = json.loads(await world.ana.manuscript("json"))["parts"]
    assert part["own_goal"] == {"name": GOAL, "milestones": milestones, "length": "short"}

    lobby = await world.ana.slash("story continue", own_goal="make them pay")
    assert lobby.text.startswith("Make them pay\nPart 2 · Test") and "Alessa" in lobby.text
    assert flat not in repr(await world.story())


async def test_what_is_typed_is_shown_as_typed(world, dice):
    await world.shelve(deck(GUARDS))
    lobby = await world.ana.slash("story start", own_goal=HOSTILE, deck="Test")
    assert f"“{HOSTILE}”" in lobby.text
    await fill_in(world.ana, milestones=f"{HOSTILE}\nbored guards\nbored guards")
    await world.ana.slash("story join", character="Alessa")
    assert f"🔑 {HOSTILE}" in (await world.ana.slash("draw")).text
    assert (await world.story()).own_goal.milestones[1:] == ("Bored guards (2)", "Bored guards (3)")
    await earn(world, dice, HOSTILE)
    assert "{villain}** someone {name.they} &lt;b&gt;" in await world.ana.manuscript("html")


async def test_the_tutorial_cannot_discard_a_milestone(world):
    await world.shelve(QUIET)
    await lobby_with_milestones(world, deck="Test")
    await world.ana.slash("story rules", tutorial=True)
    await world.ana.press("Join")
    await world.ana.slash("draw")
    await world.ana.slash("draw")
    assert [slot.card for slot in (await world.story()).plot.table] == [MILESTONES[0]]


async def test_the_xcard_drops_a_milestone_before_it_comes_up(world, dice):
    await begin_quietly(world, "Search her flat", "The morgue", "Bring her home")
    await world.ana.slash("xcard")
    asked = await world.ana.choose("The morgue")
    await world.ana.press(asked.labels[0], on=asked)
    await earn(world, dice, "Search her flat")
    assert "morgue" not in (await world.ana.slash("story status")).text
    await world.ana.slash("draw")
    assert "Victory" in (await earn(world, dice, "Bring her home")).text
    assert "morgue" not in await world.ana.manuscript() + await world.ana.manuscript("json")


async def test_erasing_its_writer_leaves_the_goal_playable_without_their_words(world, dice):
    await begin_quietly(world)
    await world.ben.slash("story join", character="Sharaka")
    await earn(world, dice, MILESTONES[0])
    form = await world.ben.press("Tell it", on=world.ben.last("Keystone 1 of 2"))
    await world.ben.submit(form, text="The key is under the mat.")
    (file,) = (await world.ana.slash("privacy export")).message.attachments
    exported = (await file.read()).decode()
    assert MILESTONES[1] in exported and (await world.story()).own_goal.cards[-1].text[:20] not in exported

    await world.ana.press("Erase everything", on=await world.ana.slash("privacy erase"))
    stored = world.stored().lower()
    assert [one for one in (GOAL, *MILESTONES) if one.lower() in stored] == []
    board = await world.ben.slash("draw")
    assert "An unnamed Goal" in board.text and "Keystones 1/2" in board.text
    assert "The key is under the mat." in await world.ben.manuscript()
