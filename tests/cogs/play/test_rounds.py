from tests.cogs.small_decks import GUARDS, RIDDER, SAFE, WOLF, deck, heist


async def test_the_authors_sample_round(world, dice):
    board = await world.begin(heist())
    details = await world.ana.press("Details")
    for words in (
        "Two guards yawn",
        "Charmer 4/Fighter 4/Rogue 4",
        "Consequences: A Character loses 1 Resolve",
    ):
        assert words in details.text
    assert "Yet to act: Alessa and Sharaka" in board.text

    dice += [1, 3]
    guards = await world.ben.move("Face Bored Guards (100%)")
    assert "Sharaka strolls past." in guards.text and "What were they talking about?" in guards.text
    assert not guards.private and "Your move" in guards.labels
    assert "Overcome: Bored Guards (Sharaka)" in world.ben.again(board).text

    panel = await world.ana.press("Your move", on=guards)
    assert panel.private and "83% (5/6)" in panel.text
    won = await world.ana.press("Face Well-Protected Safe")
    assert "Rolled 3 + 4 Rogue = 7" in won.all_text and "Alessa gains 1 Wealth" in won.all_text
    assert won.text.startswith("Victory") and "You are rich." in won.text
    assert world.ana.again(panel) is None and world.ana.again(board).labels == []


async def test_every_die_and_each_source_is_shown(world, dice):
    await world.begin(deck(WOLF, GUARDS))
    await world.ana.slash("story adjust", character="Sharaka", wounds=2)
    assert (await world.ben.suggestions("face", "card", "wo"))[0].startswith("Wolf · 11% (1/9)")
    dice += [6, 5]
    text = (await world.ben.slash("face", card="wolf")).text
    assert "Rolled 6, 5, keeping the worst: 5 + 4 Fighter = 9" in text
    assert "Advantage from Battle Fire; 2 Disadvantages from Wounds" in text


async def test_another_aspect_may_be_taken(world, dice):
    await world.begin(heist())
    assert (await world.ben.slash("face", card="guards", aspect="Mystic")).refused("It takes Charmer 4")
    dice += [2, 2]
    assert "2 + 2 Rogue" in (await world.ben.slash("face", card="guards", aspect="rogue")).text


async def test_a_reroll_edits_the_result_and_survives_a_restart(world, dice):
    await world.begin(deck(RIDDER, GUARDS))
    dice += [1, 4]
    missed = await world.ben.slash("face", card="ridder")
    assert "Missed by 3" in missed.text and missed.labels[:2] == ["Reroll (50%)", "Accept"]
    assert (await world.cy.press("Reroll")).refused("Only Ben")
    assert (await world.ana.slash("face", card="ridder")).refused("may still change")
    await world.restart()
    rerolled = await world.ben.press("Reroll")
    assert rerolled.new == [] and rerolled.text.startswith("Success")
    assert "Rolled 1 + 4" in rerolled.text and "Rerolled 4 + 4" in rerolled.text
    assert "Sharaka (Ben) · Resolve 2/3" in world.ben.last("Round 1").text


async def test_inspiration_saves_a_miss_by_one_and_is_regained_from_the_next(world, dice):
    await world.begin(deck(RIDDER, GUARDS), cast=["Sharaka", "Alessa"])
    dice += [3, 3]
    await world.ana.slash("face", card="ridder")
    assert "+ 1 Inspiration = 8" in (await world.ana.press("Spend Inspiration")).text
    await world.ben.slash("act pass")
    await world.ana.slash("draw")
    await world.ana.slash("face", card="ridder")
    assert "Ana regains Inspiration" in (await world.ana.press("Accept")).text


async def test_the_next_move_accepts_an_open_roll_and_its_message_says_so(world, dice):
    await world.begin(deck(RIDDER, GUARDS))
    dice.append(1)
    missed = await world.ben.slash("face", card="ridder")
    await world.ben.slash("challenge", ability="yes")
    assert world.ben.again(missed).text.startswith("Failure")
    assert world.ben.again(missed).labels == ["Tell it", "Your move"]


async def test_spends_that_exhaust_are_warned_of(world, dice):
    await world.begin(deck(RIDDER, GUARDS))
    await world.ana.slash("story adjust", character="Alessa", resolve=0, wounds=1)
    await world.ana.slash("story adjust", character="Sharaka", resolve=0)
    assert (await world.ana.slash("act heal")).refused("Exhausted")
    assert "Alessa is Exhausted" in (await world.ana.press("Do it")).text
    dice += [1, 1]
    await world.ben.slash("face", card="ridder")
    assert "Sharaka is Exhausted" in (await world.ben.press("Reroll (50%, Exhausts)")).text
    await world.ana.slash("draw")
    assert (await world.ana.slash("face", card="guards")).refused("can only Rest")
    assert "no longer Exhausted" in (await world.ana.move("Rest")).text


async def test_draw_says_who_can_still_act_then_applies_the_consequences(world):
    first = await world.begin(deck(GUARDS, SAFE))
    await world.ana.slash("act pass")
    assert (await world.ana.slash("draw")).refused("Sharaka can still act")
    done = await world.ben.slash("act pass")
    assert "Bored Guards: Alessa loses 1 Resolve" in done.text
    await world.ben.choose("Sharaka takes Bored Guards")
    onward = await world.ana.press("Next round", on=done)
    assert "The alarm goes up." in onward.all_text and "Sharaka loses 1 Resolve" in onward.all_text
    assert "Round 2" in onward.text and world.ana.again(first).labels == []
    assert (await world.ben.press("Next round", on=done)).refused("Round 2 is already")


async def test_nobody_volunteers_another_players_character(world):
    await world.begin(deck(GUARDS, SAFE), cast=["Sharaka", "Alessa", "D’Arcy"])
    await world.ana.slash("story skip")
    await world.ana.slash("act pass")
    assert (await world.ben.choose("D’Arcy takes")).refused("Only Cy")


async def test_a_round_end_that_loses_is_warned_of(world):
    await world.begin(heist(setbacks=1))
    await world.ana.slash("act pass")
    assert "loses the game" in (await world.ben.slash("act pass")).text
    assert (await world.ben.slash("draw")).refused("loses the game")
    assert (await world.story()).ending is None
    lost = await world.ben.press("End the round and lose")
    assert lost.text.startswith("Defeat") and "Setbacks reach their limit" in lost.text


async def test_last_rounds_buttons_are_refused(world):
    await world.begin(deck(GUARDS, SAFE))
    panel = await world.ben.press("Your move")
    await world.ana.slash("story skip")
    await world.ana.slash("act pass")
    await world.ana.slash("draw")
    assert (await world.ben.press("Face Bored Guards", on=panel)).refused("left the table")
    assert (await world.ben.press("Pass", on=panel)).refused("round 1")


async def test_bribes_purchases_and_gifts_on_buttons(world):
    shop = {"name": "Pedlar", "kind": "opportunity", "wares": ["Salve"]}
    salve = {"name": "Salve", "price": 2, "ability": "Free action: Lose a Wound (1 use)"}
    await world.begin(deck(RIDDER, shop, equipment=[salve]))
    await world.ana.slash("story adjust", character="Alessa", wealth=3)
    await world.ana.slash("story adjust", character="Sharaka", wounds=1)
    assert (await world.ben.slash("act use", what="ridder")).refused("/act give")
    await world.ana.press("Your move")
    assert "gives 1 Wealth to Sharaka" in (await world.ana.choose("1 Wealth to Sharaka")).text
    assert "bribes Corrupt Ridder" in (await world.ben.move("Bribe")).text
    assert "buys Salve for 2 Wealth" in (await world.ana.move("Buy Salve")).text
    assert "gives Salve" in (await world.ana.slash("act give", to="sharaka", item="salve")).text
    assert await world.ben.suggestions("act use", "what") == ["Use Salve"]
    assert "Sharaka loses a Wound" in (await world.ben.slash("act use", what="salve")).text


async def test_the_tutorial_discard(world):
    await world.shelve(deck(GUARDS, RIDDER))
    await world.ana.slash("story start", deck="Test")
    await world.ana.slash("story rules", tutorial=True)
    await world.ana.press("Join")
    board = await world.ana.press("Begin")
    assert "Corrupt Ridder is preselected" in board.text
    assert (await world.ana.slash("act pass")).refused("discards one card first")
    assert "discards Bored Guards" in (await world.ana.choose("Bored Guards")).text
    assert "Yet to act: Alessa" in world.ana.again(board).text


async def test_odds_count_an_event_that_is_still_to_land(world):
    rockfall = {"name": "Rockfall", "kind": "event", "effect": "A Character gains a Wound"}
    board = await world.begin(deck(SAFE, rockfall))
    assert "Rockfall: Alessa gains a Wound, unless someone else volunteers" in board.text
    assert "69% (25/36)" in (await world.ana.press("Your move")).text
    await world.ben.choose("Sharaka takes Rockfall")
    assert "83% (5/6)" in (await world.ana.press("Your move")).text


async def test_joining_and_leaving_wait_for_the_round(world):
    await world.begin(deck(GUARDS, SAFE, RIDDER))
    assert "will join next round" in (await world.cy.slash("story join")).text
    assert (await world.cy.slash("act pass")).refused("next round")
    assert "will leave" in (await world.ben.slash("story leave")).text
    await world.ana.slash("act pass")
    assert "Yet to act: Alessa and D’Arcy" in (await world.ana.slash("draw")).text


async def test_a_player_with_several_characters_acts_with_the_next(world):
    await world.shelve(deck(GUARDS, SAFE))
    await world.ana.slash("story start", deck="Test")
    for name in ("Alessa", "Sharaka"):
        await world.ana.slash("story join", character=name)
    await world.ana.slash("draw")
    assert "Alessa passes" in (await world.ana.slash("act pass")).text
    assert "Sharaka passes" in (await world.ana.move("Pass")).text


async def test_exhaustion_is_told_under_the_roll_and_never_as_nothing_lost(world, dice):
    await world.begin(heist())
    await world.ana.slash("story adjust", character="Alessa", resolve=0)
    await world.ana.slash("story adjust", character="Sharaka", resolve=0)
    dice += [1, 1]
    await world.ana.slash("face", card="safe")
    assert "Safe is reserved while Alessa decides" in (await world.ben.press("Your move")).text
    rerolled = (await world.ana.press("Reroll")).text
    assert rerolled.startswith("Missed by 1") and "Alessa is Exhausted" in rerolled
    await world.ben.slash("act pass")
    ended = (await world.ana.slash("draw")).all_text
    assert "Sharaka is Exhausted" in ended and "nothing to lose" not in ended


async def test_an_ability_that_would_be_wasted_is_not_on_a_button(world):
    await world.ana.slash("story start")
    await world.ana.slash("story join", character="Donagut")
    await world.ana.slash("draw")
    await world.ana.slash("story adjust", resolve=2)
    assert "Use Stubborn (free action)" in (await world.ana.press("Your move")).labels
    await world.ana.slash("story adjust", resolve=3)
    assert "Stubborn" not in (await world.ana.press("Your move")).text


async def test_equipment_is_given_by_whichever_of_a_players_characters_holds_it(world):
    chest = {"name": "Chest", "kind": "opportunity", "reward": "Gain the Rope"}
    rope = {"name": "Rope", "price": 0, "ability": "Advantage on Rogue Challenges"}
    await world.shelve(deck(chest, equipment=[rope]))
    await world.ana.slash("story start", deck="Test")
    for player, name in ((world.ana, "Alessa"), (world.ana, "Sharaka"), (world.ben, "D’Arcy")):
        await player.slash("story join", character=name)
    await world.ana.slash("draw")
    await world.ana.slash("act use", what="chest", character="Sharaka")
    assert await world.ana.suggestions("act give", "item") == ["Rope"]
    assert (
        "Sharaka gives Rope to D’Arcy" in (await world.ana.slash("act give", to="d'arcy", item="rope")).text
    )


async def test_a_card_that_comes_free_shows_on_looking_again(world, dice):
    await world.begin(heist())
    dice += [1]
    await world.ana.slash("face", card="safe")
    panel = await world.ben.press("Your move")
    await world.ana.press("Accept")
    again = await world.ben.press("Look again", on=panel)
    assert again.button("Face Well-Protected Safe") and "Look again" not in again.labels
