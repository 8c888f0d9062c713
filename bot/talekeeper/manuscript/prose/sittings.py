"""After a long pause the next move opens a chapter, though the sitting may have begun with writing."""

from collections.abc import Sequence

from talekeeper.engine.events import ChapterOpened, Event
from talekeeper.engine.referee import SITTING_GAP
from talekeeper.manuscript.chronicle import Move
from talekeeper.manuscript.source import Passage


def in_sittings(entries: Sequence[Move | Passage]) -> list[list[Event] | Passage]:
    """Each move's events, with such a chapter opened before the passages of its sitting."""
    told: list[list[Event] | Passage] = []
    sitting, last = None, 0.0  # Where the latest pause is, if no move has come since.
    for entry in entries:
        if isinstance(entry, Passage):
            if entry.made_at - last >= SITTING_GAP:
                sitting = len(told)
            told.append(entry)
            last = max(last, entry.made_at)
            continue
        events = list(entry.events())
        by_itself = len(events) > 1 and isinstance(events[0], ChapterOpened)
        if by_itself and sitting is not None and entry.record.made_at - last < SITTING_GAP:
            told.insert(sitting, [events.pop(0)])
        told.append(events)
        sitting, last = None, entry.record.made_at
    return told
