"""A deck's Goals, one at a time."""

from talekeeper.engine.names import listed
from talekeeper.engine.plot.cards import Deck, Goal
from talekeeper.library.reader.goal_fields import own_keystones
from talekeeper_cogs.core.post import Button, Item, Menu, Post
from talekeeper_cogs.core.text import bold, clip, dotted, esc, lines, quote, small
from talekeeper_cogs.decks.views.deck_addresses import handle, on_deck

_NAMED = 8


def one(deck: Deck, goal: Goal, *, keeper: bool) -> Post:
    name, wanted = deck.name, handle(goal.name)
    others = [Item(other.name, handle(other.name), other.text) for other in deck.goals if other is not goal]
    return (
        Post()
        .add(f"## {esc(name)}", entry(goal, deck), Menu("Another Goal…", on_deck("goals", name), others))
        .buttons(
            Button("Edit", on_deck("goal-edit", name, wanted)) if keeper else None,
            Button("Remove", on_deck("goal-remove", name, wanted)) if keeper else None,
            Button("Add a Goal", on_deck("goal-add", name)) if keeper else None,
        )
        .buttons(Button("Show the deck", on_deck("show", name)))
    )


def entry(goal: Goal, deck: Deck) -> str:
    """`deck` need hold only its Keystones."""
    names = own_keystones(deck, goal.name)
    if goal.kind == "random":
        names += [card.name for card in deck.cards if card.keystone and not card.goal]
    more = len(names) - _NAMED
    shown = listed([*names[:_NAMED], f"{more:,} more"] if more > 0 else names)
    numbers = {"Keystones to win": goal.keystones, "Rounds": goal.rounds, "Setbacks": goal.setbacks}
    endings = {"Victory": goal.victory, "Defeat": goal.defeat, "Narrow defeat": goal.narrow_defeat}
    about = dotted(
        f"{goal.kind.capitalize()} Goal",
        "Keystones come up evenly" * goal.spread,
        "Keystones stay until won" * goal.stay,
    )
    return lines(
        bold(goal.name),
        small(about),
        quote(goal.text),
        f"**Keystones{', in order' * (goal.kind == 'streamlined')}**: {esc(shown)}",
        *(f"**{label}**: {_by_party(numbers)}" for label, numbers in numbers.items() if numbers),
        *(f"**{label}**: {esc(clip(text, 200))}" for label, text in endings.items() if text),
    )


def _by_party(numbers: tuple[int, ...]) -> str:
    return ", ".join(map(str, numbers)) + " (by party size)" * (len(numbers) > 1)
