"""A turn in one press, from the board or from the last result."""

import pytest

from tests.cogs.small_decks import CAST, GUARDS, RIDDER, SAFE, WOLF, deck, heist

CROWD = [{"name": f"Extra Number {n}", "aspects": "R F"} for n in range(8)]


def copies(card, count, **more):
    return [card | {"name": f"{card['name']} {n}"} | more for n in range(count)]


async def test_a_round_for_four_takes_five_presses_and_no_private_message(world, dice):
    dee = world.player("Dee")
    await world.shelve(deck(*copies(GUARDS, 8), characters=[*CAST, CROWD[0]]))
    await world.ana.slash("story start", deck="Test")
    players = world.ana, world.ben, world.cy, dee
    for player in players:
        await player.press("Join")
    newest = await world.ana.press("Begin")
    dice += [6] * 4
    for player in players:
        newest = await player.press("Face", on=newest)
        assert newest.text.startswith("Success") and len(newest.new) == 1
    assert not any(label.startswith("Face") for label in newest.labels)
    assert "Round 2" in (await dee.press("Next round", on=newest)).text
    assert not any(seen.private for player in players for seen in player.screen)


async def test_the_board_has_scenes_odds_and_players_and_details_has_the_rest(world, dice):
    board = await world.begin(heist())
    assert sorted(board.labels[:2]) == ["Face Bored Guards", "Face Well-Protected Safe"]
    assert "It has three locks." in board.text and "Alessa 83% · Sharaka 50%" in board.text
    assert "Alessa (Ana)" in board.text and "Sharaka (Ben)" in board.text
    assert "Consequences" not in board.text
    details = (await world.cy.press("Details")).text
    assert "Charmer 4/Fighter 4/Rogue 4" in details and "Consequences: A Character loses 1 Resolve" in details

    dice += [1]
    result = await world.ben.press("Face Bored Guards", on=board)
    assert "1 + 4 Fighter" in result.text and "Alessa 83%" in result.text
    now = world.ana.again(board)
    assert "Face Bored Guards" not in now.labels and "Sharaka 50%" not in now.text


async def test_a_presser_who_cannot_roll_is_shown_what_they_can_do(world, dice):
    board = await world.begin(deck(GUARDS, RIDDER))
    onlooker = await world.cy.press("Face Bored Guards")
    assert onlooker.private and "Join" in onlooker.labels
    dice += [6]
    result = await world.ben.press("Face Bored Guards", on=board)
    assert (await world.ben.press("Face Corrupt Ridder", on=board)).refused("Sharaka has acted")
    await world.ana.slash("story adjust", exhausted=True)
    assert "Rest" in (await world.ana.press("Face Corrupt Ridder", on=result)).labels


async def test_a_player_with_several_characters_is_asked_which(world, dice):
    await world.shelve(deck(GUARDS, RIDDER))
    await world.ana.slash("story start", deck="Test")
    for name in ("Alessa", "Sharaka"):
        await world.ana.slash("story join", character=name)
    board = await world.ana.slash("draw")
    asked = await world.ana.press("Face Corrupt Ridder", on=board)
    assert asked.private and asked.labels[:2] == ["Roll for Alessa (50%)", "Roll for Sharaka (50%)"]
    dice += [6, 6]
    assert "Sharaka Faces" in (await world.ana.press("Roll for Sharaka")).text
    assert "Alessa Faces" in (await world.ana.press("Face Bored Guards", on=board)).text


@pytest.mark.parametrize(
    ("card", "warning"),
    [
        (WOLF, "No die is high enough"),
        (GUARDS | {"penalty": "Gain 3 Wounds"}, "Failing could kill"),
        (RIDDER | {"joint": 2}, "Too few can still act"),
    ],
)
async def test_a_deadly_or_hopeless_roll_asks_first(world, dice, card, warning):
    board = await world.begin(deck(card, SAFE))
    await world.ana.slash("story rules", mortal=3)
    await world.ben.slash("act pass")
    asked = await world.ana.press(f"Face {card['name']}", on=world.ana.again(board))
    assert asked.refused(warning)
    dice += [6]
    assert "Alessa Faces" in (await world.ana.press("Roll", on=asked)).text


async def test_a_result_does_not_offer_a_joint_card_that_too_few_are_left_for(world):
    await world.begin(deck(RIDDER | {"joint": 2}, SAFE))
    assert (await world.ben.slash("act pass")).labels[:2] == ["Face Well-Protected Safe", "Your move"]


async def test_odds_that_have_changed_since_they_were_shown_are_shown_again(world, dice):
    await world.begin(deck(GUARDS, RIDDER))
    dice += [6]
    result = await world.ben.press("Face Bored Guards")
    assert "Alessa 50%" in result.text
    await world.ana.slash("story adjust", wounds=1)
    asked = await world.ana.press("Face Corrupt Ridder", on=result)
    assert asked.refused("have changed") and "Roll (25%)" in asked.labels


async def test_the_odds_count_an_event_that_is_still_waiting_for_its_character(world, dice):
    storm = {"name": "Hail", "kind": "event", "effect": "A Character gains a Wound"}
    board = await world.begin(deck(storm, RIDDER))
    hurt = world.ana if "Alessa gains" in board.text else world.ben
    assert " 25%" in board.text
    dice += [6, 6]
    assert "keeping the worst" in (await hurt.press("Face Corrupt Ridder", on=board)).text


async def test_an_open_roll_holds_up_nobody_else(world, dice):
    board = await world.begin(deck(GUARDS, RIDDER))
    dice += [1, 6]
    missed = await world.ben.press("Face Corrupt Ridder")
    assert [one for one in missed.labels if one.startswith("Face")] == ["Face Bored Guards"]
    assert (await world.ana.press("Face Corrupt Ridder", on=board)).refused("is reserved while Sharaka")
    assert (await world.ana.press("Face Bored Guards", on=missed)).text.startswith("Success")
    assert "Accept" in world.ben.again(missed).labels


async def crowded(world, data):
    await world.shelve(data | {"characters": CROWD})
    await world.ana.slash("story start", deck="Test")
    players = [world.ana, *(world.player(f"Player {n}") for n in range(7))]
    for player, sheet in zip(players, CROWD, strict=True):
        await player.slash("story join", character=sheet["name"])
    return players, await world.ana.slash("draw")


async def test_in_a_crowd_those_whose_odds_did_not_fit_see_them_first(world, dice):
    players, board = await crowded(world, deck(*copies(RIDDER, 8, text="A long scene. " * 30)))
    assert sum(label.startswith("Face") for label in board.labels) == 8
    assert "Extra Number 0 50%" in board.text and "Extra Number 7 50%" not in board.text
    assert (await players[7].press("Face", on=board)).refused("50%")
    dice += [6]
    assert (await players[0].press("Face", on=board)).text.startswith("Success")


async def test_past_ten_cards_a_menu_takes_the_place_of_the_buttons(world, dice):
    players, _ = await crowded(world, deck(*copies(GUARDS, 16, stays=True, consequences="")))
    await world.ana.slash("story skip")
    await world.ana.slash("act pass")
    board = await world.ana.press("Next round")
    assert len([one for one in board.options if one.startswith("Face")]) == 16
    assert not any(label.startswith("Face") for label in board.labels)
    dice += [6]
    assert "Faces Bored Guards 12" in (await players[0].choose("Face Bored Guards 12", on=board)).text


async def test_two_copies_of_a_card_are_told_apart(world, dice):
    board = await world.begin(deck(RIDDER | {"copies": 2}))
    assert board.labels[:2] == ["Face Corrupt Ridder #1", "Face Corrupt Ridder #2"]
    dice += [1]
    await world.ben.slash("face", card="Corrupt Ridder #2")
    assert [one.split(" · ")[0] for one in await world.ana.suggestions("face", "card")] == [
        "Corrupt Ridder #1"
    ]


async def test_the_panel_puts_a_keystone_before_a_likelier_card(world):
    await world.begin(heist())
    panel = await world.ana.press("Your move")
    assert panel.labels[:2] == ["Face Well-Protected Safe (83%)", "Face Bored Guards (100%)"]
