"""The mechanics behind each event, in a few words."""

from collections.abc import Callable
from dataclasses import replace

from talekeeper.engine import events as e
from talekeeper.engine.diceless import sums
from talekeeper.engine.game import Game
from talekeeper.engine.plot import rules_text
from talekeeper.engine.plot.cards import Card
from talekeeper.engine.plot.effects import cost_text, ongoing_text
from talekeeper.engine.plot.rounds import loss_text
from talekeeper.engine.state import Ending, Result
from talekeeper.engine.when_stuck.oracle import working_text
from talekeeper.manuscript.brief import brief
from talekeeper.manuscript.markup.inline import isolated

# The table's own business, and what the tale or a card's note has told already.
_UNNOTED = (
    (e.Notice, e.Prepared, e.RulesSet, e.Joined, e.Left, e.RivalSeated, e.Met, e.ChoiceOffered),
    (e.ChapterOpened, e.PartBegan, e.Dealt, e.Sparked, e.KeystoneActivated, e.GoalDiscovered, e.SchemeStruck),
)


def card_note(card: Card) -> str:
    demand = (
        rules_text.condition_text(card.condition)
        if card.condition
        else rules_text.challenge_text(card.challenge)
    )
    joint = f"{card.joint} must succeed" if card.joint > 1 else ""
    heading = f"{isolated(card.name)} ({', '.join(filter(None, (card.kind.capitalize(), demand, joint)))})"
    rules = (heading, rules_text.stay_text(card), ongoing_text(card.ongoing))
    return " ".join(f"{one.rstrip('.')}." for one in rules if one)


def event_note(game: Game, event: e.Event, name: Callable[[int], str]) -> str:
    """The event's brief line or, where there were numbers, the working. Empty if the tale says it all."""
    if isinstance(event, e.Faced):
        return f"{name(event.roll.character)} {_roll(event)}."
    if isinstance(event, e.Judged):
        return _result(event.result)
    if isinstance(event, e.Progressed):
        terms = [f"{sums.PROGRESS_START} to start", *map(_term, event.circumstances)]
        return f"Progress: {', '.join(terms)}; total {_number(event.value)}."
    if isinstance(event, e.OracleAnswered):
        return working_text(event)
    if isinstance(event, e.Died):  # The brief line is a heading, with the name in full.
        return f"{name(event.character)} dies."
    if isinstance(event, e.Ended):
        return _ending(event.ending)
    if isinstance(event, _UNNOTED) or (isinstance(event, e.Adjusted) and event.character is None):
        return ""
    if isinstance(event, e.Changed):
        event = replace(event, cause="action")  # Told without its source, since the note sits under that.
    voice = e.Voice(name, lambda seat: isolated(game.story.players[seat].name), isolated, isolated)
    line = brief(game, event, voice).removesuffix(".")
    if isinstance(event, e.Used) and event.how in ("bribe", "pay"):
        line += f" ({cost_text(event.wealth, event.resolve)})"
    return line and f"{line}."


def _ending(ending: Ending) -> str:
    if ending.outcome == "closed":
        return ""
    known = ending.outcome == "defeat" and (ending.loss != "card" or ending.card)
    why = f": {loss_text(ending)}" if known else ""
    return f"{ending.outcome.capitalize()}{why}." + " The Rival wins." * (ending.rival is not None)


def _roll(event: e.Faced) -> str:
    roll, attempt = event.roll, event.roll.attempt
    throws = ", then ".join(" & ".join(map(str, dice)) for dice in roll.throws)
    edges = [f"{_signed(one.dice)} die{one.source and f' from {one.source}'}" for one in attempt.modifiers]
    terms = [str(attempt.kept(roll.throws[-1]))]
    terms += [
        f"{one.amount} {one.name}" + (f" ({one.source})" if one.source else "")
        for one in attempt.bonuses
        if one.amount
    ]
    terms += ["1 Inspiration"] * roll.inspired
    total = roll.result + attempt.threshold - 1
    sum_ = f"{' + '.join(terms)} = {total}" if len(terms) > 1 else str(total)
    why = f" ({', '.join(edges)})" if edges else ""
    shifts = ", ".join(
        f"{_signed(one.amount)}{one.source and f' from {one.source}'}" for one in attempt.shifts
    )
    against = f"{attempt.threshold}{shifts and f' ({shifts})'}"
    wanted = f", with {event.wanted} more needed" if event.wanted else ""
    return f"rolls {throws}{why}: {sum_} against {against}, {event.outcome}{wanted}"


def _result(result: Result) -> str:
    terms = list(map(_term, result.circumstances))
    terms += [f"{_signed(stake.spent)} Inspiration" for stake in result.stakes if stake.spent]
    if result.answer:
        kind = "Challenge"
        basis = f" ({result.basis})" if result.basis else ""
        terms.insert(0, f"{_number(result.start)} for {result.answer.capitalize()}{basis}")
    else:
        kind = f"Competition, counted for {isolated(result.sides[0])}"
    return f"{kind}: {', '.join(terms) or 'no Advantages'}; total {_number(result.total)}."


def _term(one: sums.Circumstance) -> str:
    return f"{_signed(one.value)} {isolated(one.label)}".rstrip()


def _signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def _number(value: int) -> str:
    return str(value).replace("-", "−")
