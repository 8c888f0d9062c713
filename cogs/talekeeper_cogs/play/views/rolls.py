"""A Facing: every die, where each modifier came from, and what can still be done about it."""

from talekeeper.engine.events import Faced
from talekeeper.engine.game import Game
from talekeeper.engine.moves import Accept, Inspire, Reroll
from talekeeper.engine.names import counted
from talekeeper.engine.plot import facing
from talekeeper.engine.plot.odds import Attempt
from talekeeper.engine.plot.options import is_futile
from talekeeper.engine.state import Roll
from talekeeper.sessions.session import Session
from talekeeper_cogs.core.addresses import does
from talekeeper_cogs.core.post import DANGER, PRIMARY, QUIET, Button
from talekeeper_cogs.core.text import bold, esc, lines, odds, percent, quote, signed, small
from talekeeper_cogs.play.views import cards

_SHOWN_THROWS = 8


def roll_text(game: Game, event: Faced) -> str:
    roll = event.roll
    card, character = cards.told(game, roll.card, roll.cast, roll.character), game.character(roll.character)
    verdict = {"success": "Success", "failure": "Failure", "open": f"Missed by {1 - roll.result}"}[
        event.outcome
    ]
    told = {"success": card.success, "failure": card.failure, "open": ""}[event.outcome]
    if event.wanted:
        told = ""  # The card still stands.
    return lines(
        f"### {verdict}",
        f"{bold(character.name)} Faces {bold(card.name)}, and needs {roll.attempt.threshold}.",
        quote(told),
        *(_throw_text(roll, at) for at in range(len(roll.throws))[-_SHOWN_THROWS:]),
        small(modifiers_text(roll.attempt)),
        f"It takes {counted(event.wanted, 'more Character')} to succeed this round." if event.wanted else "",
        small(choices_text(game, roll)) if event.outcome == "open" else "",
        regained_text(game, event),
    )


def regained_text(game: Game, event: Faced) -> str:
    player = game.story.players[game.character(event.roll.character).seat]
    return f"A miss by one: {esc(player.name)} regains Inspiration." if event.regained else ""


def bonus_text(attempt: Attempt) -> str:
    """Plain text: `Fighter +2, Mystic +4`."""
    return ", ".join(f"{bonus.name} +{bonus.amount}" for bonus in attempt.bonuses)


def odds_text(attempt: Attempt) -> str:
    return f"{esc(bonus_text(attempt))} against {attempt.threshold}: **{odds(attempt.chance)}**"


def modifiers_text(attempt: Attempt) -> str:
    told = [f"{one.name} raised by {one.source}" for one in attempt.bonuses if one.source]
    for one in attempt.modifiers:
        noun = "Advantage" if one.dice > 0 else "Disadvantage"
        told.append(f"{noun if abs(one.dice) == 1 else counted(abs(one.dice), noun)} from {one.source}")
    told += [f"Threshold {signed(one.amount)} from {one.source}" for one in attempt.shifts]
    return esc("; ".join(told))


def choices_text(game: Game, roll: Roll) -> str:
    character, told = game.character(roll.character), []
    if facing.can_inspire(game, roll):
        told.append("Inspiration makes it a success.")
    if facing.can_reroll(game, roll):
        cost = f"costs 1 of {character.resolve} Resolve"
        if character.resolve == 0:
            cost = f"Exhausts {esc(character.name)}, who has no Resolve left"
        again = facing.next_attempt(game, roll)
        eased = "" if again is roll.attempt else f" now needs only {again.threshold},"
        told.append(f"A reroll{eased} succeeds {odds(again.chance)} of the time, and {cost}.")
    if _is_futile(game, roll):
        told.append(cards.TOO_FEW)
    return " ".join(told)


def roll_buttons(session: Session, roll: Roll) -> list[Button]:
    game, story, buttons = session.game, session.id, []
    if facing.can_inspire(game, roll):
        buttons.append(Button("Spend Inspiration", does(story, Inspire(roll.id, 1)), PRIMARY))
    if facing.can_reroll(game, roll):
        # The label is the warning, so this press needs no second one.
        exhausts = game.character(roll.character).resolve == 0
        label = (
            f"Reroll ({percent(facing.next_attempt(game, roll).chance)}{', Exhausts' if exhausts else ''})"
        )
        style = DANGER if exhausts else QUIET if buttons or _is_futile(game, roll) else PRIMARY
        buttons.append(Button(label, does(story, Reroll(roll.id, len(roll.throws), exhausts)), style))
    return [*buttons, Button("Accept", does(story, Accept(roll.id)))]


def _is_futile(game: Game, roll: Roll) -> bool:
    return any(slot.id == roll.slot and is_futile(game, slot) for slot in game.plot.table)


def _throw_text(roll: Roll, at: int) -> str:
    attempt, dice = roll.attempt, roll.throws[at]
    kept = attempt.kept(dice)
    inspired = roll.inspired and at == len(roll.throws) - 1
    shown = ", ".join(map(str, dice))
    if len(dice) > 1:
        shown += f", keeping the {'worst' if attempt.edge < 0 else 'best'}: {kept}"
    added = "".join(f" + {bonus.amount} {esc(bonus.name)}" for bonus in attempt.bonuses)
    added += " + 1 Inspiration" if inspired else ""
    total = kept + attempt.bonus + inspired
    then = f", when it took {roll.thresholds[at]}" if at < len(roll.thresholds) else ""
    return f"🎲 {'Rerolled' if at else 'Rolled'} {shown}{added} = **{total}**{then}"
