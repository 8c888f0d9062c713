"""The database fails between saving a move and showing it."""

from talekeeper.sessions.errors import Outage
from talekeeper.sessions.shelf import Shelf


async def test_a_move_that_was_saved_is_shown_even_so(world, monkeypatch):
    listings = Shelf.listings

    async def fail_once_saved(shelf, space):
        if "Rain" in world.stored():
            raise Outage
        return await listings(shelf, space)

    with monkeypatch.context() as patch:
        patch.setattr(Shelf, "listings", fail_once_saved)  # The lobby reads it, for its menu of decks.
        answer = await world.ana.slash("story start", title="Rain")

    assert not answer.private and "Rain" in answer.text and "Join" in answer.labels
    lobby = await world.ana.slash("story status")
    assert "Rain" in lobby.text and "Join" in lobby.labels
