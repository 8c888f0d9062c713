from tests.cogs.small_decks import heist


async def test_nobody_but_the_owner_or_host_moves_a_character(world):
    await world.begin(heist())
    for command, options in [
        ("act pass", {}),
        ("face", {"card": "safe"}),
        ("act give", {"to": "Sharaka"}),
        ("story leave", {}),
        ("challenge", {"ability": "yes"}),
    ]:
        assert (await world.ben.slash(command, character="Alessa", **options)).refused("Only Ana")
    assert (await world.cy.slash("act pass")).refused("/story join")
    assert (await world.cy.slash("draw")).refused("/story join")


async def test_the_host_acts_for_skips_or_hands_over_a_vanished_player(world):
    await world.begin(heist(), cast=["Alessa", "Sharaka", "D’Arcy"])
    await world.ana.press("Your move")
    assert "Sharaka’s move" in (await world.ana.choose("Sharaka")).text
    assert "Sharaka passes" in (await world.ana.press("Pass")).text
    assert (
        "Ben now plays D’Arcy"
        in (await world.ana.slash("story host", player=world.ben, character="d'arcy")).text
    )
    assert (await world.cy.slash("act pass", character="D’Arcy")).refused("Only Ben")
    assert (await world.ben.slash("story skip")).refused("Only the host")
    await world.ana.slash("act pass")
    assert "moves on without D’Arcy" in (await world.ana.move("Skip the others")).text


async def test_a_moderator_can_take_over_and_a_player_cannot(world):
    await world.begin(heist())
    assert (await world.ben.slash("story host")).refused("Only the host")
    assert "Mod now hosts" in (await world.mod.slash("story host")).text
    assert "Ben now hosts" in (await world.mod.slash("story host", player=world.ben)).text
    assert (await world.ana.slash("story skip")).refused("Only the host, Ben")


async def test_corrections_are_public_and_the_hosts_alone(world):
    await world.begin(heist())
    assert (await world.ben.slash("story adjust", wealth=9)).refused("Only the host")
    told = await world.ana.slash("story adjust", character="Sharaka", wealth=2, inspiration=False)
    assert not told.private and "Wealth from 0 to 2" in told.text and "takes Ben’s Inspiration" in told.text
    assert (await world.ana.slash("story adjust", resolve=5)).refused("from 0 to 1")
    assert "Chapter 2: Dawn" in (await world.ana.slash("story chapter", title="Dawn")).text
    assert "You have Inspiration" in (await world.ben.slash("inspiration show")).text


async def test_a_host_with_no_character_gets_cards_suggested_and_skips_in_one_line(world):
    await world.begin(heist(), cast=("Alessa", "Sharaka", "D’Arcy"))
    await world.mod.slash("story host")
    assert await world.mod.suggestions("face", "card", "safe") == ["Well-Protected Safe · Rogue 6"]
    skipped = (await world.mod.slash("story skip")).text
    assert "moves on without Alessa, Sharaka and D’Arcy." in skipped and "When the round ends" in skipped
    aside = await world.mod.slash("story chapter")
    assert "When the round ends" not in aside.text and "Next round" in aside.labels


async def test_skip_takes_a_players_name_for_all_of_their_characters(world):
    await world.shelve(heist())
    await world.ana.slash("story start", deck="Test")
    for player, name in ((world.ana, "Alessa"), (world.ben, "Sharaka"), (world.ben, "D’Arcy")):
        await player.slash("story join", character=name)
    await world.ana.slash("draw")
    assert await world.ana.suggestions("story skip", "character", "be") == ["Ben · plays Sharaka and D’Arcy"]
    skipped = (await world.ana.slash("story skip", character="ben")).text
    assert "Sharaka and D’Arcy" in skipped
    assert (await world.ana.slash("story skip", player=world.ben)).refused("not waiting for Ben")
    assert (await world.ana.slash("story skip", player=world.cy)).refused("Cy has no Character")
