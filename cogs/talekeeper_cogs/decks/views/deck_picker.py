"""Every deck of a guild, for a lobby whose own menu holds only 25."""

from collections.abc import Sequence

from talekeeper.sessions.session import Session
from talekeeper.sessions.shelf import Listing
from talekeeper_cogs.core.addresses import address
from talekeeper_cogs.core.post import MAX_OPTIONS, Item, Menu, Post
from talekeeper_cogs.core.text import bold, lines, small
from talekeeper_cogs.play.views.lobby import MAX_MIXED


def picker(session: Session, decks: Sequence[Listing]) -> Post:
    """Each menu starts with the chosen decks, so that any one menu's values are the whole mix."""
    in_use = session.game.story.decks
    chosen = [Item(one.name, one.name, one.text, selected=True) for one in decks if one.name in in_use]
    others = [Item(one.name, one.name, one.text) for one in decks if one.name not in in_use]
    room = MAX_OPTIONS - len(chosen)
    post = Post().add(lines("### Decks for this story", small(f"The host can mix up to {MAX_MIXED}.")))
    for at in range(0, len(others), room):
        items = others[at : at + room]
        span = f"From {bold(items[0].label)} to {bold(items[-1].label)}" if len(others) > room else ""
        post.add(span, Menu("Deck", address(session.id, "deck", at), chosen + items, most=MAX_MIXED))
    return post
