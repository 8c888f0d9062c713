"""The stored form of stories, moves, events and decks: JSON, under one format version.

Defaults are written out, so that changing a default in code never changes a stored story.
"""

from pydantic import TypeAdapter

from talekeeper.engine.events import Event
from talekeeper.engine.figures.saved_cast import SavedCast
from talekeeper.engine.moves import Move
from talekeeper.engine.plot.cards import Deck
from talekeeper.engine.sheets import Sheet
from talekeeper.engine.state import Story

FORMAT = 1

STORY = TypeAdapter(Story)
MOVE: TypeAdapter[Move] = TypeAdapter(Move)
EVENTS = TypeAdapter(list[Event])
DECK = TypeAdapter(Deck)
SHEET = TypeAdapter(Sheet)
CAST = TypeAdapter(SavedCast)
