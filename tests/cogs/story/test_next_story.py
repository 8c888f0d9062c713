"""A channel's next story prefers cards and ready-made Characters that it has not seen."""

from tests.cogs.small_decks import deck

PLAIN = deck(
    *({"name": f"Scene {number}", "kind": "prompt"} for number in range(12)),
    characters=[{"name": name, "aspects": "R c i"} for name in ("Ash", "Birch", "Cedar")],
)


async def test_three_stories_in_a_row_have_new_faces_and_new_cards(world):
    await world.shelve(PLAIN)
    faces, cards = set(), set()
    for _ in range(3):
        await world.ana.slash("story start", deck="Test")
        await world.ana.press("Join")
        await world.ana.slash("draw")
        await world.ana.slash("act pass")
        await world.ana.slash("draw")
        story = await world.story()
        faces.add(story.cast[0].name)
        cards.update(story.plot.dealt)
        await world.ana.press("End the story", on=await world.ana.slash("story end"))
        await world.ana.slash("challenge", ability="yes")  # The session that this opens becomes the next.
    assert len(faces) == 3 and len(cards) == 6
