"""The bounds on what a guild and a user can keep."""

import pytest

from talekeeper.engine.plot.cards import Deck
from talekeeper.engine.refusal import Refusal
from talekeeper.sessions import drafts, shelf


async def test_a_version_never_follows_one_that_is_gone(services):
    await services.shelf.save(1, Deck("River"), "", 0)
    with pytest.raises(Refusal, match="just now"):
        await services.shelf.save(1, Deck("River"), "", 0)
    await services.shelf.delete(1, "River")
    with pytest.raises(Refusal, match="just now"):
        await services.shelf.save(1, Deck("River"), "", 1)


async def test_a_very_large_deck_keeps_fewer_versions(services, monkeypatch):
    monkeypatch.setattr(shelf, "_HISTORY_SIZE", 1)
    for after in range(7):
        await services.shelf.save(1, Deck("River", str(after)), "", after)
    assert [one.number for one in await services.shelf.versions(1, "River")] == [7, 6, 5, 4, 3]


async def test_a_users_oldest_drafts_make_way(services, monkeypatch):
    monkeypatch.setattr(drafts, "MAX_DRAFTS", 2)
    monkeypatch.setattr(services.drafts, "_clock", iter(range(9)).__next__)
    theirs = await services.drafts.keep(1, 2, "theirs")
    first, *rest = [await services.drafts.keep(1, 1, text) for text in "abc"]
    assert [await services.drafts.get(1, 1, one, str) for one in rest] == ["b", "c"]
    assert await services.drafts.get(1, 2, theirs, str) == "theirs"
    with pytest.raises(Refusal, match="too old"):
        await services.drafts.get(1, 1, first, str)
