"""How a card reads."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from talekeeper.engine.events import Voice
from talekeeper.engine.figures import script
from talekeeper.engine.figures.templates import capitalised
from talekeeper.engine.game import Game
from talekeeper.engine.plot import goals
from talekeeper.engine.plot.cards import Card, Deck, Equipment, Last
from talekeeper.engine.plot.effects import Shift, ability_text, effects_text, ongoing_text, power_text
from talekeeper.engine.plot.offers import BRIBE
from talekeeper.engine.plot.ongoing_rules import as_it_stands
from talekeeper.engine.plot.rules_text import challenge_text, condition_text, joint_text, span_text, stay_text
from talekeeper.engine.state import Cast, Slot
from talekeeper.manuscript.brief import because
from talekeeper_cogs.characters.views import legend_note, name_of
from talekeeper_cogs.core.post import Pictured, pictured
from talekeeper_cogs.core.text import bold, dotted, esc, lines, quote, signed, small

TOO_FEW = "⚠️ Too few can still act for it to be overcome this round."


def kind_text(card: Card, *, keystone: bool) -> str:
    joint = "Joint" if card.joint > 1 else ""
    return " ".join(filter(None, ["Keystone" if keystone else "", joint, card.kind.capitalize()]))


def kind_on_table(game: Game, slot: Slot) -> str:
    card = game.card(slot) if game.card(slot).joint == 1 else as_played(game, slot)
    can_bribe = card.corrupt and any(one.wealth >= BRIBE for one in game.party)
    return kind_text(card, keystone=goals.is_keystone(game, card)) + ", open to a bribe" * can_bribe


def kind_line(kind: str, odds: str) -> str:
    return small(dotted(f"**{kind}**", esc(odds)))


def name_on_table(game: Game, slot: Slot) -> str:
    """Plain text. Copies of one card are numbered while there are several."""
    copies = [one.id for one in game.plot.table if one.card == slot.card]
    return f"{slot.card} #{copies.index(slot.id) + 1}" if len(copies) > 1 and slot.id in copies else slot.card


def title(game: Game, slot: Slot) -> str:
    card = game.card(slot)
    keystone = goals.is_keystone(game, card)
    return dotted("🔑 " * keystone + bold(name_on_table(game, slot)), kind_text(card, keystone=keystone))


def as_played(game: Game, slot: Slot) -> Card:
    """With the Threshold and Consequences that it has now, for this party, and with its figures."""
    now = as_it_stands(game, slot)
    card = now.card
    if now.alterations or now.needed != card.joint:
        card = replace(card, challenge=now.challenge, consequences=now.consequences, joint=now.needed)
    return card if card.roles is None else script.staged(game, card, slot.cast)


def told(game: Game, name: str, cast: Cast, character: int | None = None) -> Card:
    """With its figures in its lines, and the Character who acts on it."""
    who = None if character is None else script.actor(game.character(character))
    return script.staged(game, game.deck.card[name], cast, who)


def voice(game: Game) -> Voice:
    """How the channel sets down names."""
    return Voice(partial(name_of, game), lambda seat: bold(game.story.players[seat].name), bold, esc)


def cause_text(game: Game, slot: Slot) -> str:
    """Why a follow-up has come, unless the table has dropped the card that brought it."""
    if slot.cause is None or slot.cause.card in game.plot.dropped:
        return ""
    plain = Voice(lambda one: esc(game.character(one).name), str, esc, esc)
    return f"*{because(slot.cause, plain)}*"


def introductions(game: Game, figures: Iterable[int]) -> str:
    """A line for each figure that is met for the first time."""
    met = (one for one in map(game.figure, figures) if one.text and one.status != "dropped")
    return small(lines(*(f"{bold(capitalised(one.name))}: {esc(one.text)}" for one in met)))


def altered_text(game: Game, slot: Slot) -> str:
    told = []
    for one in as_it_stands(game, slot).alterations:
        how = (
            f"Threshold {signed(one.change.amount)}"
            if isinstance(one.change, Shift)
            else "worse Consequences"
        )
        told.append(f"{how} from {one.source.card}")
    return esc("; ".join(told))


def demand(card: Card, slot: Slot | None = None) -> str:
    """What it takes to overcome."""
    if card.condition:
        progress = f" ({slot.progress} so far)" if slot and slot.progress else ""
        start = f"round {slot.round + 1}" if slot else "the round after it becomes active"
        counting = f", counting from {start}" if isinstance(card.condition, Last) else ""
        return esc(condition_text(card.condition)) + counting + progress
    bribe = f"a bribe of {BRIBE} Wealth (Corrupt)" if card.corrupt else ""
    return ", or ".join(filter(None, [esc(challenge_text(card.challenge)), bribe]))


def demand_line(card: Card, slot: Slot | None = None) -> str:
    wanted = demand(card, slot)
    return wanted and f"{'To earn it' if card.condition else 'Challenge'}: {wanted}"


def stakes(card: Card, *, keystone: bool) -> str:
    prize = "A Keystone" if keystone else "An Ally" if card.kind == "ally" and card.challenge else ""
    return lines(
        _labelled("Reward", "; ".join(filter(None, [prize, effects_text(card.reward)]))),
        _labelled("On a failure", effects_text(card.penalty)),
        _labelled("Consequences", effects_text(card.consequences)),
    )


def mechanics(
    card: Card, deck: Deck, *, keystone: bool, slot: Slot | None = None, brief: bool = False
) -> str:
    """`brief` is for the board. It leaves out the stakes, and a Challenge, since that has the odds."""
    unsold = [deck.item[name] for name in card.wares if not (slot and name in slot.sold)]
    return lines(
        "" if brief and card.challenge else demand_line(card, slot),
        joint_text(card.joint, len(slot.successes) if slot else 0),
        # A Keystone's effect has happened by the time it is on the table, and would only be noise.
        _labelled("Effect", effects_text(card.effect))
        if card.kind in ("event", "scheme") or not slot
        else "",
        _labelled("As an Ally" if card.kind == "ally" else "While in play", ongoing_text(card.ongoing)),
        "" if brief else stakes(card, keystone=keystone),
        esc(power_text(card.action)) if card.action else "",
        "For sale:" if unsold else "",
        *map(ware_text, unsold),
        "" if slot else small(stay_text(card)),
    )


def help_text(card: Card) -> str:
    """What an Ally does for the party, or a scheme to it, while it is in play."""
    return esc(
        "; ".join(filter(None, [ongoing_text(card.ongoing), power_text(card.action) if card.action else ""]))
    )


def ally_line(game: Game, slot: Slot, *, helping: bool = True) -> str:
    now = as_it_stands(game, slot)
    left = span_text(now.rounds_left, now.uses_left)
    helps = help_text(as_played(game, slot)) * helping
    return lines(
        dotted(bold(slot.card), "Ally", left and f"{left} left"), small(helps), legend_note(game, helps)
    )


def ware_text(item: Equipment) -> str:
    return lines(
        f"{esc(item.name)}, {item.price} Wealth", small(esc(ability_text(item.ability, named=False)))
    )


def scene(card: Card) -> str:
    """A Prompt from a plain list is named by its own words, which are not worth showing twice."""
    return "" if card.text == card.name else card.text


def question(card: Card) -> str:
    return card.question and f"*{esc(' '.join(card.question.split()))}*"


def to_write_from(card: Card) -> str | Pictured:
    """With no party, a card's numbers mean nothing."""
    return pictured(lines(f"### {esc(card.name)}", quote(scene(card)), question(card)), card.picture)


def whole(card: Card, deck: Deck) -> str | Pictured:
    """All of a card, away from any table."""
    return pictured(
        lines(
            f"### {esc(card.name)}",
            small(dotted(kind_text(card, keystone=card.keystone), esc(", ".join(card.tags)))),
            quote(scene(card)),
            mechanics(card, deck, keystone=card.keystone),
            question(card),
        ),
        card.picture,
    )


def _labelled(label: str, text: str) -> str:
    return text and f"{label}: {esc(text)}"
