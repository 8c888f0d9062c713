"""Diceless results: the sum, the verdict, and Inspiration."""

from talekeeper.engine.diceless import results, sums
from talekeeper.engine.diceless.sums import Circumstance
from talekeeper.engine.events import Judged, Progressed
from talekeeper.engine.game import Game
from talekeeper.engine.moves import Accept, Inspire
from talekeeper.engine.names import listed
from talekeeper.engine.state import Result
from talekeeper.manuscript.brief import verdict
from talekeeper.sessions.session import Session
from talekeeper_cogs.core.addresses import does
from talekeeper_cogs.core.post import PRIMARY, QUIET, Button
from talekeeper_cogs.core.text import bold, esc, lines, number, signed, small


def result_text(game: Game, event: Judged) -> str:
    result = event.result
    subject = esc(result.subject)
    if result.answer:
        about = bold(result.sides[0]) + (f": {subject}" if subject else "")
        basis = f" ({esc(result.basis)})" if result.basis else ""
        terms = [_term(result.start, f"{result.answer.capitalize()}{basis}")]
        terms += [_term(one.value, _label(one)) for one in result.circumstances]
        scale = "it takes 1 to succeed"
    else:
        about = f"{bold(result.sides[0])} against {bold(result.sides[1])}" + (
            f", over {subject}" if subject else ""
        )
        terms = [_term(one.value, _label(one, result.sides[one.value < 0])) for one in result.circumstances]
        scale = f"above 0 is {esc(result.sides[0])}, below is {esc(result.sides[1])}"
    spenders = [(game.story.players[one.seat].name, one.spent) for one in result.stakes if one.spent]
    terms += [_term(spent, f"Inspiration ({esc(name)})") for name, spent in spenders]
    return lines(
        f"### {esc(verdict(result))}",
        about,
        *terms,
        f"Total **{number(result.total)}** ({scale})",
        small(_deciding(game, result)) if event.open else "",
        regained_text(game, event),
    )


def regained_text(game: Game, event: Judged) -> str:
    names = [esc(game.story.players[seat].name) for seat in event.regained]
    return f"Exactly 0: {listed(names)} regain{'s' * (len(names) == 1)} Inspiration." if names else ""


def result_buttons(session: Session, result: Result) -> list[Button]:
    helpful = {stake.helps for stake in results.deciding(session.game, result)}
    buttons = [
        Button(
            f"Inspiration {signed(nudge)}: {verdict(result, nudge)}",
            does(session.id, Inspire(result.id, nudge)),
            PRIMARY if nudge in helpful else QUIET,
        )
        for nudge in results.directions(result)
    ]
    return [*buttons, Button("Keep it", does(session.id, Accept(result.id)))]


def progress_text(event: Progressed) -> str:
    pace = sums.pace(event.value)
    took = event.duration.text(pace) if pace else "No progress"
    if pace is None:
        how = "the work cannot go on like this"
    else:
        how = "the usual time" if pace == 1 else f"{pace} {'×' if pace > 1 else 'of'} the usual time"
    return lines(
        f"### {took[0].upper()}{took[1:]}",
        bold(event.name) + (f": {esc(event.task)}" if event.task else ""),
        _term(sums.PROGRESS_START, f"Usually {event.duration.text()}"),
        *(_term(one.value, _label(one)) for one in event.circumstances),
        f"Total **{number(event.value)}** ({how})",
    )


def _deciding(game: Game, result: Result) -> str:
    names = (esc(game.story.players[stake.seat].name) for stake in results.deciding(game, result))
    return f"{listed(names, 'or')} can change this with Inspiration. Otherwise it stands."


def _term(value: int, label: str) -> str:
    return f"`{signed(value) if value else '±0'}` {label}"


def _label(one: Circumstance, side: str = "") -> str:
    big = abs(one.weight) == sums.BIG
    if one.label:
        text = one.label + (" (Big)" if big else "")
    else:
        noun = ("Big " if big else "") + ("Advantage" if side or one.weight > 0 else "Disadvantage")
        text = noun if one.count == 1 else f"{noun} ×{one.count}"
    return esc(f"{text}, for {side}" if side else text)
