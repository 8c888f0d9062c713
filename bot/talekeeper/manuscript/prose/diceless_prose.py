"""Challenges, Competitions and Progress as sentences. What a player typed is quoted, so any words will do."""

from talekeeper.engine.diceless import sums
from talekeeper.engine.events import Progressed
from talekeeper.engine.figures.templates import capitalised
from talekeeper.engine.state import Result
from talekeeper.manuscript.markup.inline import isolated
from talekeeper.manuscript.prose.phrases import Phrases
from talekeeper.manuscript.prose.references import inside, quoted, together


def tell_attempt(result: Result) -> str:
    names = [isolated(side) for side in result.sides]
    if len(names) == 1:
        return _sentence(f"{names[0]} makes an attempt", result.subject, result.circumstances)
    both = "Two people" if names[0] == names[1] else together(names)
    first, second = (f"for {inside(name)}" for name in _told_apart(result))
    return _sentence(f"{both} face each other", result.subject, result.circumstances, (first, second))


def tell_outcome(result: Result, phrases: Phrases) -> str:
    total, about = result.total, result.subject or result.sides[0]
    if len(result.sides) == 1:
        scale = ("hopelessly", "badly", "badly", "nearly", "barely", "well", "easily")
        phrase, winner = scale[max(-3, min(3, total)) + 3], ""
    else:
        phrase, winner = ("tie", "edges", "wins", "routs")[min(3, abs(total))], _told_apart(result)[total < 0]
    inspired = phrases.say("inspired") if sum(one.spent for one in result.stakes) else ""
    return f"{inspired} {phrases.say(phrase, winner, about=about, insist=True)}".lstrip()


def tell_progress(event: Progressed) -> str:
    pace, usual = sums.pace(event.value), event.duration.text()
    if pace is None:
        took = "As things stand, the work gets nowhere."
    elif pace == 1:
        took = f"It takes {usual}."
    else:
        took = f"What should take {usual} {'drags on for' if pace > 1 else 'is done in'} "
        took += f"{event.duration.text(pace)}."
    return f"{_sentence(f'{isolated(event.name)} sets to work', event.task, event.circumstances)} {took}"


def _told_apart(result: Result) -> list[str]:
    """Erasing a player can leave two called Someone."""
    first, second = map(isolated, result.sides)
    return ["the first", "the second"] if first == second else [first, second]


def _sentence(
    doing: str,
    typed: str,
    circumstances: sums.Circumstances,
    sides: tuple[str, str] = ("in favour", "against"),
) -> str:
    odds = []
    for side, sign in zip(sides, (1, -1), strict=True):
        if labels := [quoted(one.label) for one in circumstances if one.label and one.value * sign > 0]:
            odds.append(f"{side}: {', '.join(labels)}")
    deed = f": {quoted(typed)}" if typed.strip() else ""
    stop = "" if not odds and typed.rstrip().endswith((".", "!", "?")) else "."
    return capitalised(doing) + deed + (f" ({'; '.join(odds)})" if odds else "") + stop
