"""How much a deck file may ask of the bot. Limits on single entries are in `library.fields`."""

from typing import NoReturn

from talekeeper.library.problems import DeckError, Problem

MAX_BYTES = 2 * 2**20
MAX_UNPACKED = 20 * 2**20
MAX_TEXT_IN_ALL = 4 * 2**20  # Once aliases, shared strings and repeated cells are written out.
MAX_VALUES = 200_000
MAX_DEPTH = 20
MAX_SHEETS = 30
MAX_ROWS = 20_000
MAX_COLUMNS = 200
MAX_CELLS = 1_000_000

TOO_DEEP = f"It is nested more than {MAX_DEPTH} levels deep. A deck needs only a list of cards with fields."
TOO_MUCH = "It holds far more than a deck can. Keep only the cards, or split it into several decks."


def refuse(message: str, where: str = "The file") -> NoReturn:
    """For a problem after which nothing more can be read."""
    raise DeckError([Problem(where, message)]) from None
