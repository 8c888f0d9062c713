"""What the pages before the cards say of a deck: its Goals, campaigns and Characters."""

from collections.abc import Iterator, Sequence

from talekeeper.engine.names import LEVEL_NAMES, counted, listed
from talekeeper.engine.plot.cards import Campaign, Card, Deck, Goal, for_party
from talekeeper.engine.plot.effects import ability_text, effects_text
from talekeeper.engine.sheets import BONUS_PER_LEVEL, Sheet, stock_sheets
from talekeeper.engine.state import MAX_CHARACTERS
from talekeeper.library.builtin import builtin_decks
from talekeeper.library.printing.lines import PrintedLine, cast, curled, role
from talekeeper.library.printing.piles import Pile

_STOCK_CHARACTERS = 4  # For a deck that has none.


def booklet(deck: Deck, piles: list[Pile]) -> dict[str, object]:
    has_rules = bool(deck.goals) or any(card.challenge or card.effects for card in deck.cards)
    sheets = deck.characters or stock_sheets(deck.aspects, _STOCK_CHARACTERS * has_rules)
    return {
        "text": curled(deck.text),
        "credit": curled(deck.credit),
        "piles": [(curled(pile.name), len(pile.faces)) for pile in piles],
        "has": {
            "rules": has_rules,
            "roles": deck.has_roles,
            "choices": bool(deck.choices),
            "aside": any(card.aside for card in deck.cards),
        },
        "kinds": sorted({card.kind for card in deck.cards}),
        "aspects": deck.aspects,
        "goals": [_goal(goal, deck) for goal in deck.goals],
        "campaigns": list(map(_campaign, deck.campaigns)),
        "characters": [_character(sheet, deck) for sheet in sheets],
    }


def _goal(goal: Goal, deck: Deck) -> dict[str, object]:
    pool = deck.pool(goal.name)
    ordered = goal.kind == "streamlined"
    keystones = [one for one in pool if one.keystone and not one.aside and (one.goal or not ordered)]
    sizes = range(1, MAX_CHARACTERS + 1)
    needed = [(None if ordered else for_party(goal.keystones, size)) or len(keystones) for size in sizes]
    numbers: dict[str, Sequence[int | None]] = {
        "Characters": list(sizes),
        "Keystones to win": needed,
        "Resolve for each": [(count + 1) // 2 for count in needed],
        "Rounds": [for_party(goal.rounds, size) for size in sizes],
        "Setbacks that lose": [for_party(goal.setbacks, size) for size in sizes],
    }
    endings = [
        PrintedLine("option", goal.victory, "Victory"),
        PrintedLine("option", goal.narrow_defeat, "Defeat by one Keystone"),
        PrintedLine("option", goal.defeat, "Defeat"),
    ]
    return {
        "name": curled(goal.name),
        "label": f"{goal.kind.capitalize()} Goal" + " · a good first game" * goal.short,
        "opening": cast([PrintedLine("scene", goal.text)], goal.roles),
        "numbers": {name: row for name, row in numbers.items() if any(row)},
        "steps": cast(_set_up(goal, deck, keystones), None),
        "acts": cast(_acts(goal, deck), goal.roles),
        "endings": cast((one for one in endings if one.text), goal.roles),
    }


def _set_up(goal: Goal, deck: Deck, keystones: list[Card]) -> Iterator[PrintedLine]:
    if goal.leave_out:
        yield PrintedLine("rule", f"Take out the Plot cards that are tagged {' or '.join(goal.leave_out)}.")
    if goal.kind == "streamlined":
        order = "; ".join(f"{at}.\xa0{card.name}" for at, card in enumerate(keystones, 1))
        yield PrintedLine("rule", f"Stack its Keystones in this order: {order}.")
        yield PrintedLine(
            "rule",
            "Only the top one is in play. Apply its Effect as it comes up. It stays until it is won, and "
            "no Keystone in the Plot deck counts.",
        )
    elif goal.spread:
        pace = "share the rounds evenly among them" if goal.rounds else "give each three rounds"
        yield PrintedLine(
            "rule",
            f"Shuffle the {counted(len(keystones), 'Keystone')} apart, and {pace}. Reveal each in place of "
            "one Plot card, in any round of its share.",
        )
    if goal.kind == "random" and goal.stay:
        yield PrintedLine("rule", "A Keystone stays on the table until it is won.")
    yield PrintedLine("rule", "Shuffle the rest of its own pile into the Plot deck.")
    if goal.mystery:
        suspects = listed(one.name for one in deck.figures_of(goal.mystery, goal.name) if one.goal)
        yield PrintedLine(
            "rule",
            f"Meet each {role(goal.mystery)}{suspects and f': {suspects}'}. Shuffle their cards face down, "
            f"and put one away unseen as the {role('culprit')}. For an {role('innocent')}, turn up another.",
        )


def _acts(goal: Goal, deck: Deck) -> Iterator[PrintedLine]:
    for act in deck.acts_of(goal.name):
        when = f"At {counted(act.keystones, 'Keystone')}" if act.keystones else "At the start"
        yield PrintedLine("option", act.text, f"{when}: {act.name}")
        yield PrintedLine("rule", effects_text(act.effect))


def _campaign(campaign: Campaign) -> dict[str, object]:
    lines = [PrintedLine("scene", campaign.text)]
    for at, part in enumerate(campaign.parts, 1):
        deck = builtin_decks()[part.deck].name if part.deck in builtin_decks() else part.deck
        lines += [
            PrintedLine("option", part.text, f"Part {at}: {part.name}"),
            PrintedLine("rule", part.goal + (deck and f", with the deck {deck}"), "Goal"),
            PrintedLine("rule", part.lost, "If it is lost"),
        ]
    return {"name": curled(campaign.name), "lines": cast(lines, None)}


def _character(sheet: Sheet, deck: Deck) -> dict[str, object]:
    levels = dict.fromkeys(deck.aspects, 0) | sheet.aspects
    abilities = (PrintedLine("rule", ability_text(one, named=False), one.name) for one in sheet.abilities)
    return {
        "name": curled(sheet.name),
        "tags": " · ".join(sheet.tags),
        "aspects": [(name, LEVEL_NAMES[level], level * BONUS_PER_LEVEL) for name, level in levels.items()],
        "lines": cast([PrintedLine("scene", sheet.description), *abilities], None),
    }
