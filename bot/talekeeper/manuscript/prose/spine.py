"""Which scenes a finished story hangs on, and which were only things that happened on the way."""

from collections.abc import Iterator, Sequence

from talekeeper.engine.game import Game
from talekeeper.engine.plot.effects import ShuffleIn
from talekeeper.manuscript.book import Break, Written
from talekeeper.manuscript.prose.deck_lines import Scene
from talekeeper.manuscript.prose.side_threads import by_interest
from talekeeper.manuscript.prose.threads import Item, Thread

MIN_LINKS = 4  # Choices and follow-ups. With fewer, the story is its scenes, and they are told as they came.
MIN_SCENES = 8  # No book is cut to less.
SIDE_THREADS = 2  # A larger party is dealt more of them, but a reader can follow no more.
LONG_PLOT = 16  # In cards. It leaves room for only one.

_MAY_BE_LEFT_OUT = ("obstacle", "opportunity", "event", "prompt", "ally", "rival")


def has_spine(game: Game, items: Sequence[Item]) -> bool:
    """While a story runs, nobody knows what will turn out to matter."""
    links = sum(one.is_linked for one in items if isinstance(one, Thread))
    return bool(game.story.ending and game.goal and game.deck.has_roles) and links >= MIN_LINKS


def written_about(items: Sequence[Item]) -> set[Thread]:
    """Every thread of a round in which somebody wrote, since their words may be about any of them."""
    return {
        one
        for told in _rounds(items)
        if any(isinstance(one, Written) or (isinstance(one, Thread) and one.has_passages) for one in told)
        for one in told
        if isinstance(one, Thread)
    }


def side_scenes(game: Game, items: Sequence[Item]) -> list[Thread]:
    """The threads that the story can do without. All that is told of one card goes or stays together."""
    threads = [(one.scene, one) for one in items if isinstance(one, Thread) and one.scene and one.beats]
    written, overtaken, links = written_about(items), _overtaken(game, threads), _links(game, threads)
    plot = {
        scene.card
        for scene, one in threads
        if one in written or one.is_needed or (_is_central(game, scene) and scene.card not in overtaken)
    }
    kept = _with_links(plot, links)
    candidates = dict.fromkeys(frozenset(_with_links({card}, links) - kept) for card in links)
    late = _near_the_end(threads, kept)
    ranked = sorted(
        by_interest(game, items, kept, filter(None, candidates)), key=lambda one: bool(one & late)
    )
    budget = 1 if len(kept) >= LONG_PLOT else SIDE_THREADS
    # Players look for their own deeds, so each Character has one told, in a short thread if there is one.
    for cards in sorted(ranked, key=lambda one: len(one) > 2):
        heroes = {hero for scene, one in threads if scene.card in kept for hero in one.heroes}
        if any(scene.card in cards and not heroes.issuperset(one.heroes) for scene, one in threads):
            kept |= cards
            budget -= 1
    for cards in ranked:
        is_worth_it = budget > 0 and len(cards) > 1 and cards.isdisjoint(late)
        if not cards <= kept and (is_worth_it or len(kept) < MIN_SCENES):
            kept |= cards
            budget -= 1
    return [one for scene, one in threads if scene.card not in kept]


def _links(game: Game, threads: Sequence[tuple[Scene, Thread]]) -> dict[str, set[str]]:
    """For each card, its cause, its follow-ups, and whichever made its people what they are."""
    links: dict[str, set[str]] = {scene.card: set() for scene, _ in threads}
    made_by: dict[int, str] = {}
    bound = set(game.plot.bound.values())
    for scene, thread in threads:
        if thread.cause and thread.cause.card in links:
            links[scene.card].add(thread.cause.card)
            links[thread.cause.card].add(scene.card)
        links[scene.card] |= {made_by[one] for _, one in scene.cast if one in made_by and one not in bound}
        made_by |= dict.fromkeys(thread.recasts, scene.card)
    return links


def _near_the_end(threads: Sequence[tuple[Scene, Thread]], plot: set[str]) -> set[str]:
    """The cards that come in the last quarter of the plot, when a reader has no patience for a detour."""
    places = [at for at, (scene, _) in enumerate(threads) if scene.card in plot]
    return {scene.card for scene, _ in threads[places[len(places) * 3 // 4] :]} if places else set()


def _with_links(cards: set[str], links: dict[str, set[str]]) -> set[str]:
    found: set[str] = set()
    while cards:
        found |= cards
        cards = {other for one in cards for other in links[one]} - found
    return found


def _is_central(game: Game, scene: Scene) -> bool:
    card = game.deck.card.get(scene.card)
    return card is None or card.goal is not None or card.kind not in _MAY_BE_LEFT_OUT


def _overtaken(game: Game, threads: Sequence[tuple[Scene, Thread]]) -> set[str]:
    """Cards that a Keystone sent for at once, as ways to win it, and that came only after it was won."""
    seen: set[str] = set()
    late: set[str] = set()
    for scene, thread in threads:
        seen.add(scene.card)
        if thread.is_climax and (card := game.deck.card.get(scene.card)):
            brought = (one for one in card.effect if isinstance(one, ShuffleIn))
            late |= {one.card for one in brought if one.within == 1} - seen
    return late


def _rounds(items: Sequence[Item]) -> Iterator[list[Item]]:
    told: list[Item] = []
    for item in items:
        if isinstance(item, Break):
            yield told
            told = []
        told.append(item)
    yield told
