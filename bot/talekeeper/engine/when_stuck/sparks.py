"""A card to write from, which is looked at in private and is no part of any deal.

It is picked and cast by a seed of its own, from what the table already knows. So it foretells nothing.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from talekeeper.engine import chance
from talekeeper.engine.events import Sparked
from talekeeper.engine.figures import casting, own_figures, script, templates
from talekeeper.engine.figures.roles import CULPRIT, STRANGER, VILLAIN, role_of
from talekeeper.engine.figures.templates import Named
from talekeeper.engine.game import Game
from talekeeper.engine.limits import MAX_FIGURES
from talekeeper.engine.moves import KeepSpark
from talekeeper.engine.names import fold
from talekeeper.engine.plot.cards import Card, Deck, DeckFigure
from talekeeper.engine.refusal import Refusal
from talekeeper.engine.state import Figure

_WEIGHED = 3  # Cards for each spark. The one with most of the story's own people in it is shown.


def spark(game: Game, deck: Deck, seed: str, start: int = 0) -> tuple[Sparked, int]:
    """Also gives the `start` of the next. No card comes twice until the whole deck has gone by."""
    found = list(islice(_sparks(game, deck, seed, start), _WEIGHED if deck.has_roles else 1))
    if not found:
        raise Refusal("no_cards", f"{deck.name} has no card that fits this story. Name another deck.")
    return max(found, key=lambda one: len(one[0].cast))


def keep(game: Game, move: KeepSpark) -> None:
    """Its people join the cast, unless that would change whom a Goal's cards find there."""
    kept = move.spark
    if kept.card in game.plot.dropped:
        raise Refusal("dropped", "The table has dropped that card. /spark shows another.")
    cast = [(key, game.figure(one)) for key, one in kept.cast]
    dropped = [one for one in game.story.figures if one.status == "dropped"]
    names = {one.name for _, one in cast} | {one.name for _, one in kept.walk_ons}
    if any(not names.isdisjoint((one.name, one.source)) for one in dropped):
        raise Refusal("dropped", "The table has dropped someone who is on that card. /spark shows another.")
    if not _is_dealing_a_goal(game) and len(game.story.figures) < MAX_FIGURES:
        cast += [(key, casting.in_cast(game, one)) for key, one in kept.walk_ons]
        casting.see(game, (one for _, one in cast))
        kept = replace(kept, cast=tuple((key, one.id) for key, one in cast), walk_ons=())
    game.events.append(kept)


def as_card(game: Game, kept: Sparked) -> Card:
    """With its people in its lines."""
    people = {key: script.named(game, game.figure(one)) for key, one in kept.cast}
    people |= {key: Named(one.name, one.pronouns) for key, one in kept.walk_ons}
    people["name"] = Named("someone")
    text, question = (templates.fill(line, people.get) for line in (kept.text, kept.question))
    return Card(kept.card, "prompt", text, question=question)


def _sparks(game: Game, deck: Deck, seed: str, start: int) -> Iterator[tuple[Sparked, int]]:
    plot = game.plot
    unsuited = game.goal.leave_out if game.goal and not plot.secret else ()
    out = deck.tagged(game.story.rules.left_out + unsuited).union(plot.dropped, plot.dealt)
    order = chance.shuffled(seed, "sparks", list(range(len(deck.cards))))
    known = _known(game)
    for at in range(start, start + len(order)):
        card = deck.cards[order[at % len(order)]]
        # A follow-up makes no sense without its cause, and the others belong to a Goal or to the Rival.
        belongs = card.goal or card.aside or card.keystone or card.kind == "scheme" or not card.copies
        if not (belongs or card.name in out) and (cast := _cast(game, deck, card, known, f"{seed}/{at}")):
            yield cast, at + 1


def _cast(game: Game, deck: Deck, card: Card, known: list[Figure], seed: str) -> Sparked | None:
    """None if nobody can fill one of its roles."""
    own: dict[str, Figure] = {}
    walk_ons: dict[str, DeckFigure] = {}
    for key in (one for one in templates.keys_in([card.text, card.question]) if one in (card.roles or ())):
        role = role_of(key)
        able = [one for one in known if one.role == role and one not in own.values()]
        able = [one for one in able if one.id == game.plot.bound.get(key)] or able
        # A stranger who has been met is cast only when there is no new face.
        first = [one for one in able if role != STRANGER or not one.seen]
        offered = [] if first else _walk_ons(game, deck, key, [*known, *walk_ons.values()])
        if offered:
            walk_ons[key] = offered[chance.pick(seed, key, len(offered))]
        elif able := first or able:
            own[key] = able[chance.pick(seed, key, len(able))]
        else:
            return None
    cast = tuple((key, one.id) for key, one in own.items())
    return Sparked(card.name, card.text, card.question, deck.name, cast, tuple(walk_ons.items()))


def _known(game: Game) -> list[Figure]:
    """With no Goal to keep them back for, those that the story has bound count too."""
    known = own_figures.listed(game)
    if not _is_dealing_a_goal(game):
        known += [game.figure(one) for key, one in game.plot.bound.items() if key != CULPRIT]
    return list({one.id: one for one in known if one.is_around}.values())


def _walk_ons(game: Game, deck: Deck, key: str, taken: list[Figure | DeckFigure]) -> list[DeckFigure]:
    """None for a part that the story has given, or will give, to someone whom the table has yet to meet."""
    if _is_dealing_a_goal(game) and role_of(key) != STRANGER:
        spoken_for = key == VILLAIN or game.plot.secret or (game.goal and key in (game.goal.roles or ()))
        if spoken_for:
            return []
    gone = (one for one in game.story.figures if one.status != "kept" or one.is_known)
    names = {fold(one.name) for one in (*taken, *gone, *game.story.cast)}
    names |= {fold(one.source) for one in game.story.figures if one.is_known or one.status != "kept"}
    return [one for one in deck.figures_of(role_of(key), None) if fold(one.name) not in names]


def _is_dealing_a_goal(game: Game) -> bool:
    return game.plot.goal is not None or game.plot.secret
