"""From an uploaded file to a checked deck."""

from collections import Counter
from pathlib import PureWindowsPath

from talekeeper.engine.names import fold
from talekeeper.library import values
from talekeeper.library.builder import Built
from talekeeper.library.entries import MAX_NAME
from talekeeper.library.problems import DeckError
from talekeeper.library.raw_deck import RawDeck
from talekeeper.library.reader.file_limits import MAX_BYTES, refuse
from talekeeper.library.reader.file_types import read_file
from talekeeper.library.reader.final_steps import finish
from talekeeper.library.reader.records import short_name


def read_deck(data: bytes, filename: str, name: str | None = None) -> Built:
    """Raises `DeckError`. The deck is called `name`, or else what the file says, or else after the file."""
    if len(data) > MAX_BYTES:
        refuse(f"It is larger than {MAX_BYTES // 2**20} MiB. Remove any pictures, or split the deck.")
    path, draft = PureWindowsPath(filename), RawDeck()
    try:
        title = read_file(data, path.suffix.lower().lstrip("."), draft)
    except DeckError as error:
        raise DeckError(draft.errors + error.errors, draft.warnings) from None
    if name and name.strip():
        draft.head.fields["name"] = name
    draft.head.fields.setdefault(
        "name", short_name(title) or short_name(path.stem.replace("_", " ")) or "Deck"
    )
    _number_repeated_prompts(draft)
    return finish(draft)


def _number_repeated_prompts(draft: RawDeck) -> None:
    """Prompts often share a heading or their first words, and no rule depends on their names."""
    cards = draft.sections["cards"]
    taken = {fold(card.name) for card in cards}
    seen: Counter[str] = Counter()
    for card in cards:
        name, key = card.name, fold(card.name)
        seen[key] += 1
        if seen[key] > 1 and name and card.fields["kind"] == "prompt":
            draft.warn(card.where("Card"), "An earlier card has the same name, so this Prompt was numbered.")
            stem = name[: MAX_NAME - 7].rstrip()
            while fold(numbered := values.one_line(f"{stem} ({seen[key]})")) in taken:
                seen[key] += 1
            card.fields["name"] = numbered
            taken.add(fold(numbered))
