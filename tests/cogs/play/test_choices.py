"""Choices, the follow-ups that they cause, and a Goal that is out of reach."""

from tests.cogs.small_decks import GUARDS, SAFE, deck, heist

THIEF = {
    "name": "Toll Thief",
    "kind": "obstacle",
    "text": "{stranger} has a hand in your saddlebag.",
    "challenge": "Fighter 4/Rogue 4",
    "success": "{name} has {stranger.them} by the collar.",
}
REPAID = {"name": "A Debt Repaid", "kind": "event", "text": "{friend} waits at the ford.", "aside": True}
MERCY = {
    "name": "Let them go",
    "card": "Toll Thief",
    "text": "{name} looks the other way.",
    "effect": '{stranger} becomes a friend; Shuffle in "A Debt Repaid" within 1 round',
    "epilogue": "{stranger} never steals from you again.",
}
BOUNTY = {
    "name": "Claim the bounty",
    "card": "Toll Thief",
    "text": "{stranger} is led off.",
    "effect": "{stranger} becomes a foe; Gain 2 Wealth",
}
ODILE = {"name": "Odile", "role": "stranger", "pronouns": "she", "text": "A ferry hand."}


def toll(thief=THIEF, **more):
    return deck(thief, GUARDS, REPAID, figures=[ODILE], choices=[MERCY, BOUNTY], **more)


async def catch_the_thief(world, dice, data=None):
    board = await world.begin(data or toll())
    assert "Odile has a hand in your saddlebag." in board.text and "Odile: A ferry hand." in board.text
    dice += [6]
    return await world.ben.press("Face Toll Thief")


async def test_a_choice_shows_its_terms_and_its_follow_up_names_the_cause(world, dice, jobs):
    asked = await catch_the_thief(world, dice)
    assert "Sharaka has her by the collar." in asked.all_text
    assert asked.labels[:2] == ["Let them go (a friend)", "Claim the bounty (a foe, +2 Wealth)"]
    assert "A Debt Repaid" not in asked.text
    assert (await world.cy.press("Let them go")).refused("Only Ben")

    await world.restart()
    made = await world.ben.press("Let them go")
    assert made.new == [] and "Sharaka looks the other way." in made.text
    await world.ana.slash("act pass")
    board = await world.ana.press("Next round")
    assert "Because Sharaka chose “Let them go”" in board.text and "Odile waits at the ford." in board.text
    await world.ana.press("End", on=await world.ana.slash("story end"))
    assert "Odile never steals from you again." in await world.ana.manuscript()


async def test_a_choice_blocks_nobody_and_the_host_may_make_it(world, dice):
    asked = await catch_the_thief(world, dice)
    dice += [6]
    last = await world.ana.press("Face Bored Guards", on=asked)
    assert "Still choosing: Sharaka" in last.text
    assert "Let them go (a friend)" in (await world.ben.press("Your move", on=last)).labels
    assert "Odile is led off." in (await world.ana.press("Claim the bounty", on=asked)).text
    assert (await world.ben.press("Let them go")).private
    assert [one.role for one in (await world.story()).figures if one.name == "Odile"] == ["foe"]


async def test_ending_the_round_over_an_open_choice_asks_first_and_leaves_it_to_autopilot(world, dice):
    asked = await catch_the_thief(world, dice)
    await world.ana.slash("act pass")
    warned = await world.ana.press("Next round")
    assert warned.private and (await world.story()).plot.choices
    assert "Round 2" in (await world.ana.press("End the round anyway")).all_text
    assert world.ben.again(asked).labels == []


async def test_a_deadline_makes_the_choice(world, dice):
    await catch_the_thief(world, dice)
    await world.ana.slash("story pace", time="4 hours")
    await world.ana.slash("act pass")
    await world.env.advance_time(4 * 3600 + 5)
    assert "Autopilot stands in for Sharaka" in world.cy.last("Time is up").text
    assert (await world.story()).plot.round == 2


async def test_undo_asks_the_choice_again(world, dice):
    await catch_the_thief(world, dice)
    await world.ben.press("Claim the bounty")
    await world.ana.slash("story undo")
    assert "Sharaka looks the other way." in (await world.ben.press("Let them go")).text
    assert [one.wealth for one in (await world.story()).cast] == [0, 0]


async def test_a_winning_keystones_choice_comes_before_the_ending(world, dice):
    data = toll(THIEF | {"keystone": True}, goals=[{"name": "Catch", "kind": "random", "victory": "Got."}])
    asked = await catch_the_thief(world, dice, data)
    assert "Victory" not in asked.all_text
    ending = await world.ben.press("Let them go")
    assert ending.text.startswith("Victory") and "Odile never steals from you again." in ending.text


async def test_a_goal_that_is_out_of_reach_says_so_and_offers_the_ending(world):
    data = heist(rounds=2, keystones=2, defeat="You are poor.") | {"cards": [GUARDS, SAFE | {"copies": 2}]}
    await world.begin(data, cast=["Alessa"])
    passed = await world.ana.slash("act pass")
    assert "The Goal is out of reach" in passed.text
    assert (await world.cy.press("Go to the ending")).private
    ending = await world.ana.press("Go to the ending")
    assert ending.text.startswith("Defeat") and "You are poor." in ending.text
