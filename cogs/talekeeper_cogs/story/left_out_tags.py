"""Reads and suggests the Tags that a story leaves out."""

from talekeeper.engine.game import Game
from talekeeper.engine.limits import MAX_LEFT_OUT
from talekeeper.engine.names import find, fold
from talekeeper.engine.refusal import Refusal
from talekeeper_cogs.core.autocomplete import Choices, suggest


def tags(game: Game, typed: str | None) -> tuple[str, ...] | None:
    """The deck's Tags and those already left out, from a list with commas."""
    if typed is None:
        return None
    known = {tag: tag for card in game.deck.cards for tag in card.tags}
    known |= {tag: tag for tag in game.story.rules.left_out}
    named = list(dict.fromkeys(part for part in typed.split(",") if fold(part) not in ("", "none")))
    if len(named) > MAX_LEFT_OUT:  # Before each is looked up among thousands.
        raise Refusal("too_many", f"A story leaves out at most {MAX_LEFT_OUT} Tags. Name fewer.")
    return tuple(dict.fromkeys(find(part.strip(), known, "Tag in this deck") for part in named))


def tag_lists(game: Game, typed: str) -> Choices:
    """Completes the last Tag of a list."""
    *chosen, last = (part.strip() for part in typed.split(","))
    known = sorted({tag for card in game.deck.cards for tag in card.tags} - set(chosen))
    lists = [", ".join([*chosen, tag]) for tag in known if fold(last) in fold(tag)]
    return suggest("", ((one, "") for one in ["none"] * (not typed) + lists if len(one) <= 100))
