"""The database fails between saving a move and showing it."""

from sqlalchemy.exc import OperationalError

from talekeeper.sessions.shelf import Shelf


async def test_a_move_that_was_saved_but_not_shown_is_not_disowned(world, monkeypatch):
    world.expects_trouble = True
    listings = Shelf.listings

    async def fail_once_saved(shelf, space):
        if "Rain" in world.stored():
            raise OperationalError("SELECT", {}, OSError("The server has gone."))
        return await listings(shelf, space)

    with monkeypatch.context() as patch:
        patch.setattr(Shelf, "listings", fail_once_saved)  # The lobby reads it, for its menu of decks.
        answer = await world.ana.slash("story start", title="Rain")

    assert answer.refused("Your move was made")
    lobby = await world.ana.slash("story status")
    assert "Rain" in lobby.text and "Join" in lobby.labels
