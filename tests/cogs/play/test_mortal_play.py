"""No death comes unannounced, and each has its place in the book."""

import pytest

from tests.cogs.small_decks import GUARDS, SAFE, WOLF, deck, heist

pytestmark = pytest.mark.usefixtures("jobs")

SCORPION = {"name": "Scorpion", "kind": "event", "text": "It stings.", "effect": "A Character gains a Wound"}
ALTAR = {"name": "Altar", "kind": "opportunity", "text": "It is wet.", "action": "Action: gain a Wound"}


async def begin(world, data, cast=("Alessa", "Sharaka"), **wounds):
    await world.shelve(data)
    await world.ana.slash("story start", deck="Test")
    await world.ana.slash("story rules", mortal=3)
    for player, name in zip((world.ana, world.ben, world.cy), cast, strict=False):
        await player.slash("story join", character=name)
    for name, count in wounds.items():
        await world.ana.slash("story adjust", character=name, wounds=count)
    return await world.ana.slash("draw")


async def test_a_pick_that_kills_is_shown_as_one(world):
    board = await begin(world, deck(SCORPION, GUARDS), Alessa=2, Sharaka=2)
    assert "That kills Alessa as soon as anyone acts" in board.text
    assert board.options == ["Sharaka dies of Scorpion"]
    assert (await world.ana.slash("act heal")).refused("Scorpion would kill Alessa before")
    assert (await world.ana.slash("face", card="guards")).refused("Scorpion would kill Alessa before")

    panel = await world.ana.press("Your move")
    assert "Alessa is about to die" in panel.text and "Join" not in panel.labels
    assert "Alessa dies" in (await world.ana.press("Let Alessa die")).text


async def test_an_open_roll_that_kills_does_not_offer_to_join(world, dice):
    await begin(world, deck(SAFE | {"penalty": "Gain a Wound"}, GUARDS), Alessa=2)
    dice += [1, 1, 1]
    await world.ana.move("Face Well")
    panel = await world.ana.press("Your move")
    assert "Alessa is about to die" in panel.text and "Accept" in panel.labels and "Join" not in panel.labels


async def test_a_deadly_action_is_marked_and_confirmed(world):
    await begin(world, deck(ALTAR, GUARDS), Alessa=2)
    assert (await world.ana.move("Use Altar (deadly)")).refused("could kill")
    assert "Alessa dies" in (await world.ana.press("Do it anyway")).text


async def test_a_replacement_comes_after_the_death_in_the_book(world):
    await begin(world, deck(ALTAR, GUARDS), Sharaka=2)
    await world.ben.move("Use Altar")
    await world.ben.press("Do it anyway")
    assert not (await world.ben.slash("story pause")).private
    await world.ben.slash("story join", character="D’Arcy")
    await world.ana.slash("act pass")
    await world.ana.slash("draw")
    book = (await world.ana.manuscript()).partition("It is wet.")[2]
    assert book.index("Sharaka") < book.index("Arcy")


async def test_deaths_as_one_round_ends_and_the_next_opens_are_told_apart(world):
    wolf = WOLF | {"aftermath": "It bites.", "consequences": "Every Character gains a Wound"}
    gas = {"name": "Gas", "kind": "event", "text": "It hisses.", "effect": "Every Character gains a Wound"}
    await begin(world, deck(wolf, gas), ("Alessa", "Sharaka", "D’Arcy"), Alessa=1)
    for player in (world.ana, world.ben, world.cy):
        await player.slash("act pass")
    await world.ana.slash("draw")
    await world.ana.press("End the round")
    first, _, second = (await world.ana.manuscript()).partition("It bites.")[2].partition("It hisses.")
    assert "Alessa" in first and "Sharaka" in second and "Alessa" not in second


async def test_a_later_ending_does_not_list_the_earlier_dead(world, dice):
    await begin(world, heist(), ("Alessa", "Sharaka", "D’Arcy"))
    await world.ana.slash("story adjust", character="Sharaka", wounds=3)
    dice += [6, 6]
    assert "Sharaka (Ben) died" in (await world.ana.move("Face Well")).text
    await world.ana.slash("story continue")
    await world.ana.slash("draw")
    ending = await world.ana.move("Face Well")
    assert "Victory" in ending.text and "Sharaka" not in ending.text


async def test_a_deadly_action_that_exhausts_warns_of_both(world):
    altar = ALTAR | {"action": "Action (1 Resolve): a Character gains a Wound"}
    await begin(world, deck(altar, GUARDS), Sharaka=2)
    await world.ana.slash("story adjust", resolve=0)
    warning = await world.ana.move("Use Altar")
    assert warning.refused("could kill") and "Exhausted" in warning.text
