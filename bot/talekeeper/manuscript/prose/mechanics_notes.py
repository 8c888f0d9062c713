"""The mechanics behind each event, in a few words."""

from collections.abc import Callable

from talekeeper.engine import events as e
from talekeeper.engine.diceless import sums
from talekeeper.engine.names import counted
from talekeeper.engine.plot import rules_text
from talekeeper.engine.plot.cards import Card
from talekeeper.engine.plot.effects import changes_text, cost_text, effect_text, ongoing_text
from talekeeper.engine.plot.rounds import loss_text
from talekeeper.engine.state import Result
from talekeeper.manuscript.markup.inline import isolated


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


def event_note(event: e.Event, name: Callable[[int], str]) -> str:
    """Empty for an event that only keeps house."""
    match event:
        case e.Faced():
            return f"{name(event.roll.character)} {_roll(event)}."
        case e.Judged(result):
            return _result(result)
        case e.Progressed():
            terms = [f"{sums.PROGRESS_START} to start", *map(_term, event.circumstances)]
            return f"Progress: {', '.join(terms)}; total {_number(event.value)}."
        case e.RoundOpened(number):
            return f"Round {number}."
        case e.Discarded(card):
            return f"{card} is discarded."
        case e.Acted(who, "heal", amount):
            return f"{name(who)} Heals {counted(amount, 'Wound')}."
        case e.Acted(who, action):
            return f"{name(who)} {'Rests' if action == 'rest' else 'passes'}."
        case e.Used(who, how, source, item, wealth, resolve):
            did = {"bribe": "bribes", "take": "takes it", "pay": "pays", "buy": f"buys {item}"}
            cost = cost_text(wealth, resolve)
            return f"{name(who)} {did.get(how, f'uses {source}')}{cost and f' ({cost})'}."
        case e.Gave(who, to, wealth, item):
            gift = " and ".join(filter(None, (cost_text(wealth, 0), item)))
            return f"{name(who)} gives {gift} to {name(to)}."
        case e.Changed(whom, _, _, changes) if changes:
            return f"{'Everyone' if whom is None else name(whom)} {changes_text(changes)}."
        case e.Exhausted(who):
            return f"{name(who)} is Exhausted."
        case e.Befell(_, _, effect):
            return f"{effect_text(effect).rstrip('.')}."
        case e.Advanced(card, progress):
            return f"{card}: step {progress}."
        case e.KeystoneEarned(_, _, count):
            return f"Keystone {count} earned."
        case e.Stood(_, setback):
            return "Left standing: a Setback." if setback else "Left standing."
        case e.AllyJoined(card):
            return f"{card} joins the party."
        case e.AllyLeft(card):
            return f"{card} leaves the party."
        case e.SchemeLaid():
            return "The Rival lays a scheme face down."
        case e.ActOpened(number):
            return f"Act {number}."
        case e.Died(who):
            return f"{name(who)} dies."
        case e.Completed(_, card):
            return f"The successes against {card} are now enough."
        case e.LimitsChanged(party):
            return f"The limits are fitted to a party of {party}."
        case e.Adjusted(_, int(who), what, before, after):
            return f"The host changes {name(who)}’s {what.capitalize()} from {before} to {after}."
        case e.Ended(ending) if ending.outcome != "closed":
            known = ending.outcome == "defeat" and (ending.loss != "card" or ending.card)
            why = f": {loss_text(ending)}" if known else ""
            return f"{ending.outcome.capitalize()}{why}." + " The Rival wins." * (ending.rival is not None)
    return ""


def _roll(event: e.Faced) -> str:
    roll, attempt = event.roll, event.roll.attempt
    throws = ", then ".join(" & ".join(map(str, dice)) for dice in roll.throws)
    edges = [f"{_signed(one.dice)} die{one.source and f' from {one.source}'}" for one in attempt.modifiers]
    terms = [str(attempt.kept(roll.throws[-1]))]
    terms += [
        f"{one.amount} {one.aspect}" + (f" ({one.source})" if one.source else "")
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
