from tests.cogs.small_decks import CAST, GUARDS, deck, heist


async def test_the_defaults_are_a_game_with_a_goal_in_two_presses(world):
    lobby = await world.ana.slash("story start")
    assert not lobby.private
    await world.ana.press("Join")
    begun = await world.ana.press("Begin")
    assert "Round 1 of" in begun.text and "Keystones 0/" in begun.text
    assert world.ana.again(lobby).labels == []


async def test_the_lobby_is_edited_in_place_and_warns_of_missing_aspects(world):
    await world.shelve(heist())
    lobby = await world.ana.slash("story start", deck="test", title="A Small Job")
    joined = await world.ben.press("Join")
    assert joined.new == []
    assert "Alessa, played by Ben" in world.ana.again(lobby).text
    assert "Nobody has Fighter or Mystic" in world.ana.again(lobby).text


async def test_join_pressed_twice_joins_once_but_the_command_adds_another(world):
    await world.ana.slash("story start")
    await world.ana.press("Join")
    assert (await world.ana.press("Join")).refused("You already play")
    for _ in range(7):
        assert "joins the story" in (await world.ana.slash("story join")).text
    assert (await world.ben.slash("story join")).refused("full at 8")


async def test_only_the_host_sets_up(world):
    await world.shelve(heist())
    lobby = await world.ana.slash("story start")
    assert (await world.ben.choose("Test")).refused("Only the host")
    await world.ana.choose("Test")
    assert "The Heist" in world.ana.again(lobby).text
    await world.ana.choose("No Goal")
    assert "as long as you like" in world.ana.again(lobby).text
    await world.ana.choose("Tutorial")
    rules = (await world.ben.slash("story rules")).text
    assert "Tutorial: on" in rules and "Inspiration on dice: off" in rules


async def test_a_secret_goal_is_told_with_the_first_keystone(world, dice):
    data = heist(text="Rob the vault.")
    await world.begin(data, goal="secret")
    await world.ana.press("Details")
    assert not any("Heist" in seen.text or "vault" in seen.text for seen in world.ana.screen)
    dice.append(6)
    assert "The Goal comes to light: The Heist" in (await world.ana.slash("face", card="safe")).all_text


async def test_the_picker_offers_ready_made_characters(world):
    await world.shelve(heist())
    await world.ana.slash("story start", deck="Test")
    picker = await world.ben.press("Pick a Character")
    assert picker.private
    assert "D’Arcy joins" in (await world.ben.choose("D’Arcy")).text
    assert world.ben.again(picker) is None


async def test_names_forgive_case_and_curly_quotes(world):
    await world.shelve(heist())
    await world.ana.slash("story start", deck="TEST", goal="the héist")
    assert (await world.ana.suggestions("story join", "character", "d'a"))[0].startswith("D’Arcy")
    assert "D’Arcy joins" in (await world.ana.slash("story join", character="d'arcy")).text
    assert (await world.ana.slash("story join", character="Alesa")).refused("Did you mean Alessa?")


async def test_decks_and_goals_are_suggested(world):
    await world.shelve(heist())
    assert await world.ana.suggestions("story start", "deck", "tes") == ["Test"]
    goals = await world.ana.suggestions("story start", "goal", deck="Test")
    assert [goal.split(" · ")[0] for goal in goals] == ["The Heist", "A secret Goal", "No Goal"]


async def test_a_running_story_is_replaced_only_by_its_host_after_confirming(world):
    board = await world.begin(heist(), title="First")
    assert (await world.ben.slash("story start")).refused("ask the host")
    asked = await world.ana.slash("story start", title="Second")
    assert asked.private and (await world.story()).title == "First"
    await world.restart()
    assert "Second" in (await world.ana.press("End it")).text
    assert (await world.ben.press("Your move", on=board)).refused("a story that has ended")


async def test_a_moderator_may_replace_a_story(world):
    await world.begin(heist())
    await world.mod.slash("story start", title="Second")
    assert "hosted by Mod" in (await world.mod.press("End it")).text


async def test_a_goal_needs_a_party(world):
    await world.ana.slash("story start")
    assert (await world.ana.press("Begin")).refused("Press Join")


async def test_with_no_goal_and_no_party_draw_deals_a_card(world):
    dealt = await world.ana.slash("draw")
    assert not dealt.private and dealt.labels == ["Tell it", "Deal another"]
    await world.shelve(deck(GUARDS))
    await world.ana.slash("story start", deck="Test")
    assert "Two guards yawn" in (await world.ana.slash("draw")).text
    assert "Two guards yawn" in (await world.ben.press("Deal another")).text


async def test_ending_needs_the_host_and_a_confirmation(world):
    await world.begin(heist())
    assert (await world.ben.slash("story end")).refused("Only the host")
    await world.ana.slash("story end")
    assert (await world.story()).ending is None
    assert "The End" in (await world.ana.press("End the story")).text
    assert "The End" in (await world.ben.slash("story status")).text
    assert (await world.ben.slash("act pass")).refused("/story start")
    assert "hosted by Ben" in (await world.ben.press("New story")).text


async def test_a_story_plays_in_a_dm_and_in_a_thread(world):
    opener = await world.ana.actor.send(world.channel, "A side story")
    await opener.create_thread(name="side")
    for player in (world.ana.in_dm(), world.ana.at(world.channel.threads[0])):
        await player.slash("story start")
        await player.press("Join")
        board = await player.press("Begin")
        await player.move("Pass")
        assert "Everyone is done" in player.again(board).text
    assert (await world.ana.slash("story status")).refused("no story running")


async def test_an_action_in_the_lobby_points_to_begin(world):
    await world.ana.slash("story start")
    await world.ana.press("Join")
    assert (await world.ana.slash("act pass")).refused("Press Begin")


async def open_lobby(world):
    await world.shelve(heist())
    await world.ana.slash("story start", deck="Test")
    return await world.ana.press("Join")


async def playing(world):
    return [one.name for one in (await world.story()).cast if one.status == "active"]


async def test_the_lobby_keeps_inviting_people(world):
    lobby = await open_lobby(world)
    assert "There is room for 7 more: press Join." in world.ben.again(lobby).text


async def test_a_pick_replaces_the_character_that_join_dealt_unless_another_is_asked_for(world):
    await open_lobby(world)
    (dealt,) = await playing(world)
    first, second = (one["name"] for one in CAST if one["name"] != dealt)
    picker = await world.ana.press("Pick a Character")
    assert f"takes the place of {dealt}" in picker.text
    await world.ana.choose(first, on=picker)
    assert await playing(world) == [first]
    await world.ana.press("Pick a Character")
    await world.ana.choose(second, on=await world.ana.press(f"Keep {first}"))
    await world.ana.slash("story join", character=dealt)
    assert await playing(world) == [first, second, dealt]


async def test_a_pick_that_is_refused_or_comes_after_begin_takes_nobody_away(world):
    await open_lobby(world)
    (dealt,) = await playing(world)
    taken, free = (one["name"] for one in CAST if one["name"] != dealt)
    picker = await world.ana.press("Pick a Character")
    await world.ben.slash("story join", character=taken)
    assert (await world.ana.choose(taken, on=picker)).refused("already in this story")
    await world.ana.press("Begin")
    await world.ana.choose(free, on=picker)
    assert await playing(world) == [dealt, taken]
