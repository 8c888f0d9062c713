"""Reads a deck from whatever file a moderator has, or a card from a form."""

from talekeeper.library.reader.card_fields import FORM_FIELDS, fields_of, read_card
from talekeeper.library.reader.deck_edits import with_card, without_card
from talekeeper.library.reader.deck_file import read_deck
from talekeeper.library.reader.file_limits import MAX_BYTES

__all__ = ["FORM_FIELDS", "MAX_BYTES", "fields_of", "read_card", "read_deck", "with_card", "without_card"]
