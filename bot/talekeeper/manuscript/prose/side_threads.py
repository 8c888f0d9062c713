"""Which of a story's side threads are most worth telling."""

import tomllib
from collections.abc import Iterable, Sequence, Set
from functools import cache
from importlib.resources import files
from itertools import accumulate

from talekeeper.engine.figures.roles import VILLAIN
from talekeeper.engine.game import Game
from talekeeper.manuscript.prose.threads import Item, Thread

_LONGEST = 4  # In cards. Any more is a second plot.


def by_interest(
    game: Game, items: Sequence[Item], plot: Set[str], candidates: Iterable[frozenset[str]]
) -> list[frozenset[str]]:
    """The best first, and of equals the earliest. Each candidate is the cards of one side thread."""
    threads = [(one.scene, one) for one in items if isinstance(one, Thread) and one.scene and one.beats]
    stretches = _stretches(items)
    in_plot = {figure for scene, _ in threads if scene.card in plot for _, figure in scene.cast}
    villain = game.plot.bound.get(VILLAIN)
    known = {one for one in in_plot if one != villain and game.figure(one).is_person}

    def interest(cards: frozenset[str]) -> int:
        own = [(scene, one) for scene, one in threads if scene.card in cards]
        figures = {figure for scene, _ in own for _, figure in scene.cast}
        return (
            6 * any(one.cause for _, one in own)
            + 3 * cards.isdisjoint(_generic_cards())
            + 2 * any(one.has_choice for _, one in own)
            + 2 * (not figures.isdisjoint(known))
            + 2 * (len({stretches[one] for _, one in own}) == 1)
            + (villain in figures)
            - 4 * (len(cards) > _LONGEST)
        )

    return sorted(candidates, key=interest, reverse=True)


def _stretches(items: Sequence[Item]) -> dict[Thread, int]:
    """Numbers the stretches between Acts, arrivals and deaths. A thread within one can be told together."""
    threads = [one for one in items if isinstance(one, Thread) and one.beats]
    return dict(
        zip(threads, accumulate(int(not one.scene or bool(one.deaths)) for one in threads), strict=True)
    )


@cache
def _generic_cards() -> frozenset[str]:
    """They come with every setting, so they say the least about any one story."""
    deck = tomllib.loads(files("talekeeper_decks").joinpath("generic.toml").read_text(encoding="utf-8"))
    return frozenset(card["name"] for card in deck["cards"])
