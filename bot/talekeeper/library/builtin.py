"""The decks that ship with Talekeeper, each known by its file's name."""

import tomllib
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from talekeeper.engine.plot.cards import Deck
from talekeeper.library.builder import Built, build_deck
from talekeeper.library.mixer import mix
from talekeeper.library.oversize import fitted

DEFAULT_DECK = "frontier"


@cache
def builtin_decks() -> dict[str, Deck]:
    """As written, without the decks that they include. The default comes first."""
    return {key: built.deck for key, built in builtin_built().items()}


@cache
def builtin_built() -> dict[str, Built]:
    """The same decks, with any warnings about them."""
    texts = {
        file.name.removesuffix(".toml"): file.read_text(encoding="utf-8")
        for file in files("talekeeper_decks").iterdir()
        if file.name.endswith(".toml")
    }
    keys = sorted(texts, key=lambda key: (key != DEFAULT_DECK, key))
    return {key: build_deck(tomllib.loads(texts[key])) for key in keys}


def playable_keys() -> list[str]:
    """Leaves out the generic cards, which come with the settings that include them."""
    included = {key for deck in builtin_decks().values() for key in deck.include}
    return [key for key in builtin_decks() if key not in included]


def for_play(decks: Sequence[Deck]) -> Deck:
    """The decks mixed together, with one copy of each built-in deck that any of them includes."""
    keys = list(dict.fromkeys(key for deck in decks for key in deck.include))
    for key in keys:  # Grows, since an included setting brings its generic cards.
        keys += [more for more in builtin_decks()[key].include if more not in keys]
    included = (builtin_decks()[key] for key in keys)
    name = " + ".join(deck.name for deck in decks)
    return fitted(mix(name, [*decks, *(deck for deck in included if deck not in decks)]))
