"""The last steps for a moderator's deck, whether it came from a file or a form."""

from dataclasses import replace

from talekeeper.engine.names import closest, fold, listed
from talekeeper.engine.plot.cards import Deck, Goal
from talekeeper.library.builder import Built, build_draft
from talekeeper.library.builtin import builtin_decks, included_decks
from talekeeper.library.problems import DeckError, Problem
from talekeeper.library.raw_deck import RawDeck
from talekeeper.library.values import as_names

_MOST_KEYSTONES = 5


def finish(draft: RawDeck) -> Built:
    included = included_decks(_check_includes(draft))
    if not (any(draft.sections[key] for key in ("cards", "characters", "figures")) or draft.errors):
        message = "It has no cards. Write one on each line or row, or start from the template."
        raise DeckError([Problem("The deck", message)], draft.warnings)
    built = build_draft(draft, included)
    if built.deck.goals or (goal := automatic_goal(built.deck)) is None:
        return built
    message = (
        f"It has Keystones but no Goal, so it was given one: {goal.name}. Add a Goal to choose your own."
    )
    return Built(replace(built.deck, goals=(goal,)), [*built.warnings, Problem("The deck", message)])


def automatic_goal(deck: Deck) -> Goal | None:
    """A Random Goal with the kind of limits that the built-in ones have."""
    needed = min(_MOST_KEYSTONES, sum(card.copies for card in deck.cards if card.keystone and not card.aside))
    if not needed:
        return None
    rounds = 4 + 2 * needed
    return Goal(
        name="Gather the Keystones",
        kind="random",
        text="Win the Keystones before time runs out, or the Setbacks mount too high.",
        keystones=(needed,),
        rounds=(rounds + 2, rounds),
        setbacks=(6, 5, 5, 5, 6, 6, 7, 8),
        spread=True,
        stay=True,
        roles=() if deck.has_roles else None,
    )


def _check_includes(draft: RawDeck) -> list[str]:
    """Gives the keys of those that exist."""
    typed = as_names(draft.head.fields.get("include", []))
    if not typed or not isinstance(typed, list):
        return []
    decks = builtin_decks()
    keys = {fold(name): key for key, deck in decks.items() for name in (key, deck.name)}
    names = [str(name) for name in typed]
    for name in [name for name in names if fold(name) not in keys][:10]:
        close = closest(name[:60], decks)
        hint = f"Did you mean {close}?" if close else f"Choose from {listed(decks, 'or')}."
        message = f"There is no built-in deck “{name[:60]}”. {hint}"
        draft.errors.append(Problem(f"{draft.head.place or 'The deck'}, include", message))
    found = list(dict.fromkeys(keys[fold(name)] for name in names if fold(name) in keys))
    draft.head.fields["include"] = found
    return found
