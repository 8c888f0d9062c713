"""The rule that picks the next scene: of a few cards that can be dealt, the one that the story knows best."""

from collections.abc import Set
from functools import lru_cache

from talekeeper.engine import chance
from talekeeper.engine.figures import casting
from talekeeper.engine.figures.roles import role_of
from talekeeper.engine.game import Game
from talekeeper.engine.limits import MAX_FAMILIAR
from talekeeper.engine.plot.cards import Card
from talekeeper.engine.plot.own_goal import pinned
from talekeeper.engine.state import Cause, Figure

_WEIGHED = 3  # Cards for each draw. More would bring the same few faces back all the time.
_WEIGHED_IF_FAMILIAR = 6
_MOST_TURNED_DOWN = 40  # With a card in hand, it does not search a large deck for a better one.

_Keys = tuple[str, ...]
# A draw may read thousands of waiting cards. Roles are cast apart from each other, so it tries each once.
_Tried = dict[_Keys, bool | None]


def best(game: Game, out: Set[int], passed: Set[str], *, even_spent: bool = False) -> int | None:
    """It reads on through one shuffle after another, so a card that is left changes no other's turn."""
    plot, familiar, pool = game.plot, game.story.familiar, game.deck.pool(game.plot.goal)
    top, weighed = game.deck.has_roles + bool(familiar), _WEIGHED_IF_FAMILIAR if familiar else _WEIGHED
    found: list[tuple[int, int]] = []
    turned_down: set[int] = set()
    tried: _Tried = {}
    for _ in range(2 * len(pool)):  # The rest of this shuffle, and all of the next.
        lap, at = divmod(plot.draws, len(pool))
        copy = _shuffle(game.story.seed, lap, len(pool))[at]
        plot.draws += 1
        if copy in out or copy in turned_down:
            continue
        card, cause = pool[copy], plot.causes.get(copy)
        spent = card.name in plot.spent and not (cause or even_spent or card.keystone)
        if spent or card.name in passed or (known := _is_known(game, card, cause, tried)) is None:
            turned_down.add(copy)
        else:
            found.append(
                (
                    top if card.keystone or cause else known + bool(familiar and card.name not in familiar),
                    copy,
                )
            )
        if found and (found[-1][0] >= top or len(found) == weighed or len(turned_down) > _MOST_TURNED_DOWN):
            break
    return max(found, key=lambda one: one[0])[1] if found else None


def can_be_dealt(game: Game, card: Card, cause: Cause | None) -> bool:
    return _is_known(game, card, cause, {}) is not None


def familiar_after(game: Game) -> tuple[str, ...]:
    """What the channel's next story should avoid, the most recent last."""
    ready_made = (one.name for one in game.story.cast if one.sheet in game.deck.characters)
    dealt = (one for one in game.plot.dealt if one in pinned(game.deck).card)  # None that a player named.
    latest_first = dict.fromkeys(reversed([*game.story.familiar, *dealt, *ready_made]))
    return tuple(latest_first)[:MAX_FAMILIAR][::-1]


def _is_known(game: Game, card: Card, cause: Cause | None, tried: _Tried) -> bool | None:
    """Whether it would cast a person already met. None if it must wait for a role."""
    if not card.roles:
        return False
    if card.keystone:  # It never waits for a role, but two clues must not clear the same suspect.
        return None if casting.is_spare_clue(game, card) else False
    if cause:
        return _casts_known(game, card.roles, cause)
    known = False
    for keys in _by_role(card.roles):
        if keys not in tried:
            tried[keys] = _casts_known(game, keys, None)
        if (answer := tried[keys]) is None:
            return None
        known |= answer
    return known


def _casts_known(game: Game, keys: _Keys, cause: Cause | None) -> bool | None:
    cast = casting.candidates(game, keys, cause)
    if len(cast) < len(keys):
        return None
    return any(isinstance(one, Figure) and one.seen and one.is_person for one in cast.values())


@lru_cache(maxsize=2048)
def _by_role(keys: _Keys) -> list[_Keys]:
    return [tuple(key for key in keys if role_of(key) == role) for role in dict.fromkeys(map(role_of, keys))]


@lru_cache(maxsize=64)
def _shuffle(seed: str, lap: int, size: int) -> list[int]:
    return chance.shuffled(seed, f"shuffle/{lap}", list(range(size)))
