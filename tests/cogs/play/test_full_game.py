"""Joint Obstacles, Allies, Rivals, Acts, campaigns and mortal play, on the buttons."""

import pytest
from discord import ButtonStyle

from talekeeper.demo import autoplay
from talekeeper.demo.demo_server import DemoServer
from talekeeper.demo.screen import buttons_of
from talekeeper.library.builtin import builtin_decks
from tests.cogs.small_decks import GUARDS, RIDDER, SAFE, WOLF, deck, heist

pytestmark = pytest.mark.usefixtures("jobs")

DOOR = GUARDS | {"name": "Iron Door", "joint": 2, "success": "It gives way to {name}."}
SCOUT = {"name": "Scout", "kind": "ally", "text": "A girl whistles.", "ongoing": "Advantage", "rounds": 1}
SCOUT |= {"aftermath": "She goes home."}
BARON = {
    "name": "The Baron",
    "kind": "rival",
    "challenge": "Fighter 9",
    "ongoing": "Obstacles have +2 Threshold",
}
SCHEMES = [
    {"name": name, "kind": "scheme", "text": f"Behold the {name}.", "effect": "Every Character gains a Wound"}
    for name in ("Nightshade", "Forgery")
]
QUIET = {"name": "Quiet", "kind": "prompt", "copies": 4}


async def with_a_rival(world, data=None):
    await world.shelve(data or deck(GUARDS, RIDDER, *SCHEMES))
    await world.ana.slash("story start", deck="Test")
    await world.ana.slash("story join", character="Alessa")
    await world.ben.slash("story join", character="Sharaka")
    await world.cy.press("Play the Rival", on=await world.cy.press("Pick a Character"))
    return await world.ana.press("Begin")


async def test_a_joint_obstacle_takes_two_characters(world, dice):
    board = await world.begin(deck(DOOR, RIDDER))
    assert "Joint: 2 Characters" in board.text
    dice += [6, 6]
    first = await world.ana.move("Face Iron Door")
    assert "1 more Character" in first.text and "gives way" not in first.text
    assert "(1 so far)" in world.ben.again(board).text
    assert "It gives way to Sharaka" in (await world.ben.move("Face Iron Door")).text


async def test_an_ally_joins_changes_the_odds_and_leaves(world):
    begun = await world.begin(deck(SCOUT, RIDDER))
    assert "Scout joins the party" in begun.all_text and "Scout · Ally · 1 round left" in begun.text
    panel = await world.ana.press("Your move")
    assert "75% (3/4)" in panel.text and "Advantage from Scout" in panel.text
    await world.ana.slash("act pass")
    await world.ben.slash("act pass")
    assert "She goes home." in (await world.ana.press("Next round")).all_text


async def test_a_rival_card_raises_thresholds_until_it_is_overcome(world, dice):
    board = await world.begin(deck(BARON, GUARDS))
    assert "Obstacles have +2 Threshold" in board.text
    details = (await world.ana.press("Details")).text
    assert "Charmer 6/Fighter 6/Rogue 6" in details and "Threshold +2 from The Baron" in details
    assert "83% (5/6)" in (await world.ana.press("Your move")).text
    dice += [6]
    await world.ben.move("Face The Baron")
    assert "Charmer 4/Fighter 4/Rogue 4" in (await world.ana.press("Details")).text


async def test_the_rivals_hand_is_private_everywhere_until_a_scheme_strikes(world):
    await with_a_rival(world)
    await world.ana.slash("act pass")
    hand = await world.cy.press("Your move")
    assert hand.private and sorted(hand.labels) == ["Play Forgery", "Play Nightshade"]
    assert "face down" in (await world.cy.press("Play Forgery", on=hand)).text
    await world.cy.slash("story undo")
    await world.cy.move("Play Forgery")
    await world.ben.press("Details")
    await world.ben.slash("story recap")
    await world.ben.slash("xcard")
    shown = [seen.text + str(seen.options) for seen in world.ben.screen]
    shown += [await world.ben.manuscript(format, mechanics=True) for format in ("markdown", "json")]
    assert not any("Forgery" in text or "Nightshade" in text for text in shown)
    await world.ben.slash("act pass")
    struck = (await world.ben.slash("draw")).all_text
    assert "The Rival strikes: Forgery" in struck and "Everyone gains a Wound" in struck


async def test_the_rival_is_never_waited_for_and_wins_a_lost_goal(world):
    await with_a_rival(world, heist(rounds=1) | {"cards": [GUARDS, SAFE, *SCHEMES]})
    assert (await world.cy.slash("story join")).refused("is the Rival")
    await world.ana.slash("act pass")
    await world.ben.slash("act pass")
    await world.ana.press("Next round")
    assert "Cy wins, as the Rival" in (await world.ana.press("End the round and lose")).text


@pytest.mark.parametrize("options", [{"rival": True}, {"character": "rival"}])
async def test_story_join_takes_the_rivals_seat_and_leave_frees_it(world, options):
    await world.begin(deck(GUARDS, RIDDER, *SCHEMES))
    assert "as the Rival" in (await world.cy.slash("story join", **options)).text
    assert "gives up" in (await world.ana.slash("story leave", rival=True)).text


async def test_a_new_act_is_announced_and_shown_on_the_board(world, dice):
    acts = [
        {"name": "Casing the Joint", "goal": "The Heist"},
        {"name": "Alarm Bells", "goal": "The Heist", "keystones": 1, "text": "Every dog is awake."},
    ]
    begun = await world.begin(heist() | {"cards": [SAFE | {"copies": 2}], "acts": acts})
    assert "Act 1: Casing the Joint" in begun.text
    dice += [6]
    assert "Act 2: Alarm Bells\n> Every dog is awake." in (await world.ana.move("Face Well")).text
    assert "Act 2" in world.ana.again(begun).text and "Act 2" in (await world.ben.slash("story recap")).text


async def test_a_death_is_warned_of_gets_its_moment_and_makes_room(world):
    await world.begin(deck(WOLF | {"consequences": "Every Character gains a Wound"}, GUARDS))
    assert (
        "Mortal: at 3 Wounds"
        in (await world.ana.choose("Mortal", on=await world.ana.slash("story rules"))).text
    )
    await world.ana.slash("story adjust", character="Sharaka", wounds=2)
    await world.ana.slash("act pass")
    assert "Ending the round kills Sharaka" in (await world.ben.slash("act pass")).text
    await world.ben.press("Next round")
    death = (await world.ben.press("End the round, and let them die")).new[0]
    assert "Sharaka dies" in death.text
    await world.ben.submit(await world.ben.press("Tell it", on=death), text="She laughed, at the last.")
    assert "She laughed" in await world.ben.manuscript()
    assert "will join next round" in (await world.ben.slash("story join")).text


async def test_a_deadline_pauses_before_a_death(world):
    await world.begin(
        deck(
            WOLF | {"challenge": "Mystic 9", "consequences": "Every Character gains 3 Wounds"},
            QUIET | {"copies": 1},
        )
    )
    await world.ana.slash("story rules", mortal=3)
    await world.ana.slash("story pace", pace="post")
    await world.ana.slash("act pass")
    await world.env.advance_time(2 * 86_400)
    assert "Paused" in world.ana.screen[-1].text and "kills Alessa" in world.ana.screen[-1].text
    assert [one.status for one in (await world.story()).cast] == ["active", "active"]


async def test_a_legendary_character_needs_the_rule(world):
    await world.ana.slash("story start")
    await world.ben.submit(
        await world.ben.slash("character create"), name="Titan", aspects="Legendary Fighter"
    )
    assert (await world.ben.slash("story join", character="Titan")).refused("Legendary")
    await world.ana.slash("story rules", legendary=True)
    assert "Fighter +6" in (await world.ben.slash("story join", character="Titan")).text


async def test_a_host_chains_any_goals_and_it_exports_as_one_book(world, dice):
    await world.begin(heist())
    await world.ana.slash("story pace", pace="post")
    await world.ana.slash("narrate", text="In the first part.")
    assert (await world.ana.slash("story continue")).refused("still being played")
    dice += [6]
    ending = await world.ana.move("Face Well")
    await world.ben.slash("challenge", ability="yes")
    assert (await world.ben.press("Play on", on=ending)).refused("Only the host")
    lobby = await world.ana.slash("story continue", deck="city")
    assert "Part 2" in lobby.text and "Wealth 1" in lobby.text and "Sharaka" in lobby.text
    assert (await world.ana.press("Play on", on=ending)).private
    assert "The round ends" in (await world.ana.press("Begin")).text
    await world.ana.slash("narrate", text="In the second part.")
    book = await world.ben.manuscript()
    assert book.index("In the first part.") < book.index("In the second part.")


async def test_the_built_in_campaign_plays_through_its_settings_on_buttons(world):
    (campaign,) = builtin_decks()["frontier"].campaigns
    await world.ana.slash("story start")
    await world.ana.choose(campaign.name)
    await world.ana.press("Join")
    for part in campaign.parts:
        assert part.name in (await world.ana.press("Begin")).all_text
        await autoplay.play_on(DemoServer(world.env, world.channel, [world.ana.actor]))
        ending = world.ana.last("Keystone")
        if part is not campaign.parts[-1]:
            assert "Victory" in ending.text or part.lost[:40] in ending.text
            await world.ana.press("Play the next part")
    book = await world.ana.manuscript()
    assert book.startswith(f"# {campaign.name}") and all(part.name in book for part in campaign.parts)


async def test_a_crowded_board_is_one_message(world):
    long = "A long scene that goes on and on. " * 12
    cards = [SCOUT | {"name": f"Ally {n}", "text": long, "rounds": 5} for n in range(3)]
    cards += [BARON | {"text": long}, *(DOOR | {"name": f"Door {n}", "text": long} for n in range(4))]
    await world.shelve(deck(*cards, *SCHEMES))
    await world.ana.slash("story start", deck="Test")
    for _ in range(8):
        await world.ana.slash("story join")
    await world.cy.slash("story join", rival=True)
    board = await world.ana.slash("draw")
    assert all(card["name"] in board.text for card in cards) and "Cy · the Rival" in board.text
    assert "Round 1" in board.text and "Your move" in board.labels


async def test_a_joint_card_that_a_death_completes_is_told_once(world, dice):
    await world.begin(deck(GUARDS | {"joint": 2, "reward": "Gain Wealth"}, WOLF))
    await world.ana.slash("story rules", mortal=1)
    dice += [6]
    await world.ana.slash("face", card="guards")
    text = (await world.ana.slash("story adjust", character="Sharaka", wounds=1)).text
    order = ("Sharaka dies", "Bored Guards is overcome", "Alessa strolls past", "Alessa gains 1 Wealth")
    assert sorted(order, key=text.index) == list(order)
    assert "Bored Guards is overcome" in (await world.ben.slash("story recap")).text
    assert "is overcome" not in (await world.ana.slash("story adjust", character="Alessa", wounds=1)).text


async def test_a_joint_card_says_when_too_few_are_left(world, dice):
    board = await world.begin(deck(DOOR, WOLF))
    assert "Too few" not in board.text
    await world.ben.slash("act pass")
    assert "Too few can still act" in world.ana.again(board).text
    assert "Face Iron Door (too few left, 100%)" in (await world.ana.press("Your move")).labels


async def test_changing_characters_as_a_part_ends_cures_nothing(world, dice):
    await world.begin(heist())
    await world.ana.slash("story adjust", character="Sharaka", wounds=2, wealth=5)
    await world.ben.slash("story leave")
    dice += [6]
    await world.ana.move("Face Well")
    await world.ana.slash("story continue")
    await world.ben.slash("story join", character="Sharaka")
    sharaka = (await world.story()).cast[-1]
    assert (sharaka.status, sharaka.wounds, sharaka.wealth) == ("active", 2, 5)


async def test_the_rival_is_not_told_to_join(world):
    await with_a_rival(world)
    assert (await world.cy.slash("act pass")).refused("is the Rival")


async def test_a_reroll_that_cannot_help_is_not_urged(world, dice):
    await world.begin(deck(DOOR | {"challenge": "Rogue 8"}, WOLF))
    await world.ben.slash("act pass")
    dice += [1]
    missed = await world.ana.move("Face Iron Door")
    assert "Too few can still act" in missed.text
    assert buttons_of(missed.message)[0].style is ButtonStyle.secondary


async def test_the_rival_is_told_when_no_round_is_left_to_strike_in(world):
    await with_a_rival(world, heist(rounds=1) | {"cards": [GUARDS, SAFE, *SCHEMES]})
    await world.ana.slash("act pass")
    assert "this is the last" in (await world.cy.press("Your move")).text
