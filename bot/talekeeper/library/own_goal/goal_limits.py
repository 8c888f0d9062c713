from talekeeper.engine.plot.cards import Deck
from talekeeper.engine.plot.own_goal import GoalWords, Length

_ROUNDS: dict[Length, int] = {"short": 8, "medium": 11, "long": 16}


def rounds(length: Length, keystones: int) -> int:
    return max(_ROUNDS[length], keystones + 5)


def setbacks(deck: str, words: GoalWords) -> tuple[int, ...]:
    return (5,)


def is_quiet(deck: Deck) -> bool:
    return not any(card.kind == "obstacle" for card in deck.pool(None))


def threshold(deck: Deck, keystones: int) -> int:
    return 8 if not is_quiet(deck) else 9


def hands(deck: Deck) -> int:
    return 8 if is_quiet(deck) else 2 if deck.name == "Anywhere" else 4
