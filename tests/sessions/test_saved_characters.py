from dataclasses import replace

from talekeeper.library.builtin import builtin_decks

SPACE, ANA = 1, 100


async def test_every_change_to_saved_characters_shows_at_once(services):
    sheets = services.sheets
    sheet = next(one for deck in builtin_decks().values() for one in deck.characters)
    assert await sheets.of(SPACE, ANA) == {}
    for name in ("Ada", "Bo"):
        await sheets.save(SPACE, ANA, replace(sheet, name=name))
        assert name in await sheets.of(SPACE, ANA)
    await sheets.delete(SPACE, ANA, "Ada")
    assert list(await sheets.of(SPACE, ANA)) == ["Bo"]
    await services.privacy.erase(ANA)
    assert await sheets.of(SPACE, ANA) == {}
