"""Looking at decks, however many and however large."""

from talekeeper.engine.plot.cards import Card, Deck
from talekeeper.library.builtin import builtin_decks
from talekeeper.sessions.shelf import MAX_DECKS
from tests.cogs.decks.steps import upload


async def test_two_thousand_cards_are_browsed_and_searched_a_message_at_a_time(world, jobs):
    cards = [Card(f"{number:04} " + "*" * 55, "prompt", f"Café {number % 7} " * 9) for number in range(2000)]
    name = "_" * 60
    await world.bot.services.shelf.save(world.guild.id, Deck(name, cards=tuple(cards)), "", 0)
    ana = world.ana
    page = await ana.press("Browse", on=await ana.slash("deck show", deck=name))
    page = await ana.press("Next", on=await ana.choose("Page 193", on=page))
    assert not page.new and "page 194 of 200" in page.text
    card = await ana.choose("1935", on=page)
    assert "Café 3" in card.text and "page 194" in (await ana.press("More cards", on=card)).text
    found = await ana.slash("deck show", deck=name, search="CAFE 19")
    assert jobs == ["picture", "search"] and "of 2,000 cards" in found.text
    assert "page 2" in (await ana.press("Next", on=found)).text
    assert "No cards found" in (await ana.slash("deck show", deck=name, search="🐺:" * 15)).text
    assert len(await ana.suggestions("deck show", "card", "1", deck=name)) == 25


async def test_search_reaches_the_rules_and_the_included_cards(world):
    wanted = builtin_decks()["generic"].cards[0]
    form = await world.ana.press("Search", on=await world.ana.slash("deck show"))
    assert (await world.ana.submit(form, search=wanted.name[:30])).options[0] == wanted.name
    assert "Mystic" in (await world.ana.slash("deck show", search="obstacle mystic")).text


async def test_a_deck_looks_the_same_while_a_story_keeps_a_secret(world, jobs):
    before = await world.ben.slash("deck show")
    await world.ana.slash("story start", goal="secret")
    await world.ana.slash("story join")
    await world.ana.slash("draw")
    during = await world.ben.slash("deck show")
    assert during.private and during.text == before.text


async def test_a_saved_deck_starts_a_story_and_old_buttons_outlive_it(world, jobs):
    await world.mod.press("Start a story", on=await upload(world.mod))
    assert (await world.story()).decks == ("River",)
    shown = await world.ana.slash("deck show", deck="River")
    await world.mod.press("Delete it", on=await world.mod.slash("deck delete", deck="River"))
    assert (await world.ana.press("Browse", on=shown)).refused("deleted")


async def test_a_full_shelf_is_listed_and_any_of_its_decks_can_be_mixed(world):
    for number in range(MAX_DECKS):
        deck = Deck(f"Deck {number:02} " + "_" * 52, cards=(Card(f"Idea {number}", "prompt"),))
        await world.bot.services.shelf.save(world.guild.id, deck, "", 0)
    ana = world.ana
    await ana.slash("story start", deck="Deck 00")
    assert "Page 2" in (await ana.press("Next", on=await ana.slash("deck list"))).text
    picker = await ana.press("Pick decks", on=await ana.slash("deck list"))
    assert sum(one.startswith("Deck ") for one in set(picker.options)) == MAX_DECKS
    await ana.choose("Deck 99", "Deck 00", on=picker)
    assert [name[:7] for name in (await world.story()).decks] == ["Deck 00", "Deck 99"]
    assert any("Deck 99" in seen.text for seen in world.ben.screen)
