"""How a button names a deck: `DECK:A:B`, in far fewer characters than names can take."""

from hashlib import sha256

from talekeeper.engine.names import fold
from talekeeper.engine.plot.cards import DeckFigure
from talekeeper.sessions.shelf import Listing
from talekeeper_cogs.core.addresses import address

MAX_SEARCH = 30  # A search rides in the address, so that turning a page needs nothing stored.


def handle(name: str) -> str:
    """Stands for a deck or a card. It means nothing outside the guild where it is looked up."""
    return sha256(fold(name).encode()).hexdigest()[:12]


def figure_handle(figure: DeckFigure) -> str:
    """Two Goals may each have a figure of one name."""
    return handle(f"{figure.name} in {figure.goal}")


def stamp(digest: str) -> str:
    """Stands for a deck's content, so that an old button does not act on a newer deck."""
    return digest[:16]


def on_deck(verb: str, deck: str, first: object = "", second: object = "") -> str:
    """Only `second` may hold a colon."""
    return address(None, f"deck-{verb}", f"{handle(deck)}:{first}:{second}")


def on_version(verb: str, listing: Listing, argument: object = "") -> str:
    return on_deck(verb, listing.name, stamp(listing.version.digest) if listing.version else "", argument)


def parts(argument: str) -> list[str]:
    return argument.split(":", 2)
