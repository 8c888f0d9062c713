"""The decks that ship with Talekeeper, each known by its file's name."""

import tomllib
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files

from talekeeper.engine.plot.cards import Deck
from talekeeper.library.builder import Built, build_deck
from talekeeper.library.mixer import mix, only_where_needed
from talekeeper.library.oversize import fitted

DEFAULT_DECK = "frontier"
GENERIC_DECK = "generic"
ANY_GENRE_DECK = "anywhere"  # The default for a Goal of one's own.


@cache
def builtin_decks() -> dict[str, Deck]:
    """As written, without the decks that they include. The default comes first."""
    return {key: built.deck for key, built in builtin_built().items()}


@cache
def builtin_built() -> dict[str, Built]:
    """The same decks, with any warnings about them."""
    data = {
        file.name.removesuffix(".toml"): tomllib.loads(file.read_text(encoding="utf-8"))
        for file in files("talekeeper_decks").iterdir()
        if file.name.endswith(".toml")
    }

    @cache
    def built(key: str) -> Built:
        return build_deck(data[key], [built(more).deck for more in data[key].get("include", ())])

    return {key: built(key) for key in sorted(data, key=lambda key: (key != DEFAULT_DECK, key))}


def playable_keys() -> list[str]:
    """Leaves out the generic cards, which come with the settings that include them."""
    included = {key for deck in builtin_decks().values() for key in deck.include}
    return [key for key in builtin_decks() if key not in included]


def for_play(decks: Sequence[Deck]) -> Deck:
    """The decks mixed together, with one copy of each built-in deck that any of them includes."""
    mixed = [
        *decks,
        *(one for one in included_decks(key for deck in decks for key in deck.include) if one not in decks),
    ]
    generic = builtin_decks()[GENERIC_DECK]
    others = [one for one in mixed if one is not generic]
    mixed = [only_where_needed(one, others) if one is generic else one for one in mixed]
    return fitted(mix(" + ".join(deck.name for deck in decks), mixed))


def included_decks(include: Iterable[str]) -> list[Deck]:
    keys = list(dict.fromkeys(include))
    for key in keys:  # Grows, since an included setting brings its generic cards.
        keys += [more for more in builtin_decks()[key].include if more not in keys]
    return [builtin_decks()[key] for key in keys]
