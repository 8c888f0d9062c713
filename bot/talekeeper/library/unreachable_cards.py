"""Finds the cards that nothing can bring into play, under any Goal or none."""

from collections.abc import Iterable, Iterator, Sequence

from talekeeper.engine.figures.roles import role_of
from talekeeper.engine.names import listed
from talekeeper.engine.plot.cards import Card, Deck, Goal, Overcome
from talekeeper.engine.plot.effects import Becomes, Effect, ShuffleIn, Special
from talekeeper.library.named_roles import given_roles
from talekeeper.library.role_checks import RoleChecks

# What a card can be waiting for: a role to be filled, or itself to be shuffled in.
Need = tuple[str, str]


def out_of_reach(deck: Deck, included: Sequence[Deck], roles: RoleChecks) -> dict[str, str]:
    """Why, by the card's name."""
    if not any(card.aside or card.roles for card in deck.cards):
        return {}
    powers = [one.power for sheet in deck.characters for one in sheet.abilities]
    powers += [item.ability.power for item in deck.equipment]
    always = {need for power in powers if isinstance(power, Special) for need in _met_by(power.effects)}
    always |= {("role", role) for role in given_roles(included)}
    meets = {card.name: set(_met_by(card.effects)) for card in deck.cards}
    for card in deck.cards:
        if isinstance(card.condition, Overcome) and card.condition.card:
            meets[card.name].add(("card", card.condition.card))
    least: dict[str, set[Need]] = {}
    for goal in (None, *deck.goals, *(goal for one in included for goal in one.goals)):
        met = always | {("role", role) for role in roles.known if roles.offered(role, goal)}
        for name, needs in _unmet(deck, goal, met, meets).items():
            least[name] = min(least.get(name, needs), needs, key=len)
    return {name: _why(needs) for name, needs in least.items() if needs}


def _unmet(
    deck: Deck, goal: Goal | None, met: set[Need], meets: dict[str, set[Need]]
) -> dict[str, set[Need]]:
    """What each card of this Goal still needs, once every card that can be played has been."""
    name = goal.name if goal else None
    met = met.union(*(_met_by(act.effect) for act in deck.acts_of(name)))
    needs = {card: set(_needs(deck.card[card])) - met for card in deck.places(name)}
    waiting: dict[Need, list[str]] = {}
    for card, wanted in needs.items():
        for need in wanted:
            waiting.setdefault(need, []).append(card)
    playable = [card for card, wanted in needs.items() if not wanted]
    for played in playable:  # Grows.
        for need in meets[played]:
            for card in waiting.pop(need, ()):
                needs[card].remove(need)
                if not needs[card]:
                    playable.append(card)
    return needs


def _needs(card: Card) -> Iterator[Need]:
    if card.aside:
        yield "card", card.name
    if not (card.keystone or card.kind == "scheme"):
        yield from (("role", role_of(key)) for key in card.roles or ())


def _met_by(effects: Iterable[Effect]) -> Iterator[Need]:
    for effect in effects:
        if isinstance(effect, ShuffleIn):
            yield "card", effect.card
        elif isinstance(effect, Becomes):
            yield "role", effect.role


def _why(needs: set[Need]) -> str:
    if any(sort == "card" for sort, _ in needs):
        return (
            "Nothing can bring it into play: it is aside, and no card that comes up shuffles it in. Have one "
            "do so, or remove aside."
        )
    roles = listed(sorted(f"{{{role}}}" for _, role in needs))
    return (
        f"Nothing can bring it into play unless the table adds a figure: it waits for {roles}. Add a figure "
        "of that role, or a card on which someone becomes one."
    )
