"""Which scenes a finished story hangs on, and which were only things that happened on the way."""

from collections import Counter
from collections.abc import Iterator, Sequence

from talekeeper.engine.game import Game
from talekeeper.engine.plot.effects import ShuffleIn
from talekeeper.manuscript.book import Break, Written
from talekeeper.manuscript.prose.deck_lines import Scene
from talekeeper.manuscript.prose.threads import Item, Thread

MIN_LINKS = 4  # Choices and follow-ups. With fewer, the story is its scenes, and they are told as they came.
MIN_SCENES = 10  # No book is cut to less.

_MAY_BE_LEFT_OUT = ("obstacle", "opportunity", "event", "ally")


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
    written, overtaken = written_about(items), _overtaken(game, threads)
    spine = {
        scene.card
        for scene, one in threads
        if one in written or one.led_somewhere or (_is_central(game, scene) and scene.card not in overtaken)
    }
    spine |= _for_their_people(game, threads, spine)
    spine |= {ally.card for scene, one in threads if scene.card in spine for ally in one.allies}
    # The nearer the ending, the less patience a reader has for a detour.
    cards = dict.fromkeys(scene.card for scene, _ in threads)
    room = max(0, min(len(cards) - MIN_SCENES, len(spine)))
    cut = set([card for card in reversed(cards) if card not in spine][:room])
    thanked = {ally.card for scene, one in threads if scene.card not in cut for ally in one.allies}
    return [one for scene, one in threads if scene.card in cut - thanked]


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


def _for_their_people(game: Game, threads: Sequence[tuple[Scene, Thread]], spine: set[str]) -> set[str]:
    """Somebody who matters is seen when first met, and at least twice. Each Character has a deed told."""
    kept = [(scene, one) for scene, one in threads if scene.card in spine]
    sightings = Counter(figure for scene in {scene for scene, _ in kept} for _, figure in scene.cast)
    people = {one for one in sightings if game.figure(one).is_person} - set(game.plot.bound.values())
    heroes, unmet = {hero for _, one in kept for hero in one.heroes}, set(people)
    more: set[str] = set()
    for scene, thread in threads:
        there = people.intersection(figure for _, figure in scene.cast)
        needed = any(one in unmet or sightings[one] < 2 for one in there)
        if scene.card not in spine and (needed or not heroes.issuperset(thread.heroes)):
            more.add(scene.card)
            sightings.update(there)
            heroes.update(thread.heroes)
        unmet -= there
    return more


def _rounds(items: Sequence[Item]) -> Iterator[list[Item]]:
    told: list[Item] = []
    for item in items:
        if isinstance(item, Break):
            yield told
            told = []
        told.append(item)
    yield told
