"""What the bot says of the rules is what the rules then do."""

import pytest

from tests.cogs.small_decks import CAST, GUARDS, RIDDER, SAFE, deck, heist

QUIET = {"name": "Quiet", "kind": "prompt", "copies": 4}
TRIO = ("Alessa", "Sharaka", "D’Arcy")


def scheme(name, **rules):
    return {"name": name, "kind": "scheme", **rules}


async def begin(world, data, cast=("Alessa", "Sharaka"), *, rival=False, **rules):
    await world.shelve(data)
    await world.ana.slash("story start", deck="Test")
    if rules:
        await world.ana.slash("story rules", **rules)
    for player, name in zip((world.ana, world.ben, world.cy), cast, strict=False):
        await player.slash("story join", character=name)
    if rival:
        await world.cy.slash("story join", rival=True)
    return await world.ana.slash("draw")


async def test_inspiration_is_spent_for_me_whichever_side_that_is(world):
    await world.ana.slash("compete", first="the dragon", second="me")
    assert "Ana wins" in (await world.ana.slash("inspiration spend")).text


async def test_a_latecomers_new_limits_are_told_in_the_channel_and_the_recap(world):
    await world.begin(heist(rounds=[16, 8], setbacks=[10, 4]) | {"cards": [SAFE, QUIET]}, cast=["Alessa"])
    await world.ben.slash("story join", character="Sharaka")
    await world.ana.slash("act pass")
    told = "the last round is now 9 (it was 16) and the limit on Setbacks is now 4 (it was 10)"
    answer = await world.ana.slash("draw")
    assert told in answer.all_text and "Round 2 of 9" in answer.text
    assert told in (await world.ben.slash("story recap")).text


async def test_draw_agrees_with_a_board_that_waits_for_nobody(world):
    assert "Nobody needs to act" in (await world.begin(deck(QUIET))).text
    assert "Round 2" in (await world.ana.slash("draw")).text
    assert (await world.ben.slash("draw")).refused("Ana has just revealed round 2")
    await world.env.advance_time(6)
    assert "Round 3" in (await world.ben.slash("draw")).text


async def test_lasting_says_when_it_starts_to_count(world):
    step = {"kind": "opportunity", "keystone": True, "goal": "Hold"}
    cards = (
        step | {"name": "Gate", "challenge": "Rogue 1"},
        step | {"name": "Siege", "condition": "Last 1 round"},
    )
    await world.begin(deck(*cards, QUIET, goals=[{"name": "Hold", "kind": "streamlined"}]), cast=["Alessa"])
    assert "Last 1 round, counting from round 2" in (await world.ana.move("Face Gate")).text
    assert "Last 1 round, counting from round 2" in (await world.ana.slash("draw")).text
    assert "Victory" in (await world.ana.slash("draw")).text


async def test_a_skipped_character_has_not_acted(world):
    await world.begin(deck(GUARDS, RIDDER))
    await world.ana.slash("story skip")
    assert "Sharaka was skipped" in (await world.ben.press("Your move")).text
    await world.ana.slash("act pass")
    await world.ana.slash("draw")
    await world.ben.slash("act pass")
    assert "Sharaka has acted" in (await world.ben.press("Your move")).text


async def test_a_reroll_has_the_threshold_that_a_beaten_rival_leaves(world, dice):
    baron = {
        "name": "Baron",
        "kind": "rival",
        "challenge": "Fighter 5",
        "ongoing": "Obstacles have +2 Threshold",
    }
    await world.begin(deck(RIDDER, baron))
    dice += [2, 6, 4]
    assert "needs 10" in (await world.ana.move("Face Corrupt")).text
    await world.ben.move("Face Baron")
    panel = await world.ana.press("Your move")
    assert "now needs only 8" in panel.text
    await world.ana.press("Reroll (50%)", on=panel)
    told = world.ana.last("Rerolled").text
    assert "Success" in told and "needs 8" in told and "= 6, when it took 10" in told


async def test_a_roll_is_not_made_on_other_odds_than_were_shown(world, dice):
    await begin(world, deck(GUARDS, RIDDER, scheme("Fog", ongoing="Obstacles have +1 Threshold")), rival=True)
    panel = await world.ana.press("Your move")
    await world.cy.move("Play Fog")
    asked = await world.ana.press("Face Corrupt Ridder (50%)", on=panel)
    assert asked.refused("have changed since you looked") and "Threshold +1 from Fog" in asked.text
    dice += [5]
    assert "Success" in (await world.ana.press("Roll (33%)", on=asked)).text


async def test_a_dead_characters_success_does_not_count_on_a_joint_card(world, dice):
    door = {"name": "Door", "kind": "obstacle", "challenge": "Rogue 1", "joint": 3}
    await begin(world, deck(door, GUARDS, RIDDER), TRIO, mortal=3)
    dice += [6, 6, 6]
    await world.ana.move("Face Door")
    await world.ana.slash("story adjust", character="Alessa", wounds=3)
    assert "1 more Character" in (await world.ben.move("Face Door")).text
    await world.cy.move("Face Door")
    assert [one.overcame for one in (await world.story()).cast] == [0, 1, 1]


async def lay_face_down(world, name):
    schemes = scheme("Knife", effect="Every Character gains a Wound"), scheme("Tax", effect="Add a Setback")
    await begin(world, deck(GUARDS | {"copies": 2}, *schemes), rival=True, mortal=3)
    await world.ana.slash("story adjust", character="Alessa", wounds=2)
    await world.ana.slash("act pass")
    await world.ben.slash("act pass")
    await world.cy.move(f"Play {name}")


@pytest.mark.parametrize("name", ["Knife", "Tax"])
async def test_a_deadline_pauses_whichever_scheme_is_face_down(world, name):
    await lay_face_down(world, name)
    await world.ana.slash("story pace", time="4 hours")
    await world.env.advance_time(4 * 3600 + 5)
    assert world.ben.last("too big for autopilot") and (await world.story()).plot.round == 1


async def test_next_round_gives_no_warning_of_a_face_down_scheme(world):
    await lay_face_down(world, "Knife")
    assert "kills" not in (await world.ana.slash("story status")).text
    assert "Alessa dies" in (await world.ana.press("Next round")).all_text


@pytest.mark.parametrize("legendary", [False, True])
async def test_a_capped_legendary_says_so(world, legendary):
    hero = CAST[0] | {"abilities": ["Chosen: Counts as a Legendary Mystic"]}
    shrine = {"name": "Shrine", "kind": "event", "effect": "Every Character counts as a Legendary Rogue"}
    board = await begin(world, deck(shrine, characters=[hero]), ["Alessa"], legendary=legendary)
    seen = board, await world.ana.press("Your move"), await world.ana.press("Details")
    assert ["Legendary counts as Superior" in one.text for one in seen] == [not legendary] * 3


async def test_a_granted_keystone_says_why_and_that_it_wins(world):
    cards = {"cards": [GUARDS, SAFE | {"tags": "Lock"}]}
    await world.begin(heist() | cards)
    told = (await world.ana.slash("story rules", leave_out="Lock")).all_text
    assert "granted without play, because its card is out of the story. That wins the Goal." in told
