"""Challenges, Competitions and Progress as sentences, built round the few words that a player typed."""

import re

from talekeeper.engine.diceless import sums
from talekeeper.engine.events import Progressed
from talekeeper.engine.names import listed
from talekeeper.engine.state import Result
from talekeeper.manuscript.markup.inline import isolated
from talekeeper.manuscript.prose.phrases import Phrases
from talekeeper.manuscript.prose.references import inside, together

# Wordings for a deed typed as a verb, an -ing form, a thing, anything else, and not at all.
_TRIES = ("tries to {}", "tries {}", "takes on {}", "makes an attempt (“{}”)", "makes an attempt")
_WORKS = ("sets out to {}", "sets about {}", "sets to work on {}", "sets to work (“{}”)", "sets to work")
_VIES = ("vie to {}", "vie at {}", "contend over {}", "contend over {}", "face each other")

_THING = re.compile(r"(?:the|an?|his|her|their|its|this|that|some|who|which)\b")
_GERUND = re.compile(r"[a-z-]*[aeiouy][a-z-]*ing\b")
# Not "I climb", "climbs" or "climbed"; but "cross", "focus" and "feed" are verbs as they stand.
_NOT_A_VERB = re.compile(r"(?:i|we|he|she|they|it|you|my|our|can|[a-z]*[^\Wsu]s|[a-z]{2,}[^\We]ed)\b")
_WORD = re.compile(r"[a-z-]+(?:[ ,]|$)")


def tell_attempt(result: Result) -> str:
    names = [isolated(side) for side in result.sides]
    helping, hindering = _labels(result.circumstances, 1), _labels(result.circumstances, -1)
    if len(names) == 1:
        lines = [f"{names[0]} {_deed(result.subject, _TRIES)}{_odds(helping, hindering)}."]
    else:
        both = "Two people" if names[0] == names[1] else together(names)
        lines = [f"{both} {_deed(result.subject, _VIES, verbs=False)}."]
        sides = zip(_told_apart(result), (helping, hindering), strict=True)
        if edges := [f"{inside(name)} can count on {labels}" for name, labels in sides if labels]:
            lines.append(_opening("; ".join(edges)) + ".")
    return _opening(" ".join(lines))


def tell_outcome(result: Result, phrases: Phrases) -> str:
    total = result.total
    if len(result.sides) == 1:
        scale = ("hopelessly", "badly", "badly", "nearly", "barely", "well", "easily")
        verdict = phrases.say(scale[max(-3, min(3, total)) + 3])
    else:
        winner = _told_apart(result)[total < 0]
        verdict = phrases.say(("tie", "edges", "wins", "routs")[min(3, abs(total))], name=winner)
    return f"{phrases.say('inspired')} {verdict}" if sum(one.spent for one in result.stakes) else verdict


def tell_progress(event: Progressed) -> str:
    odds = _odds(_labels(event.circumstances, 1), _labels(event.circumstances, -1))
    pace, usual = sums.pace(event.value), event.duration.text()
    if pace is None:
        took = "As things stand, the work gets nowhere."
    elif pace == 1:
        took = f"It takes {usual}."
    else:
        took = f"What should take {usual} {'drags on for' if pace > 1 else 'is done in'} "
        took += f"{event.duration.text(pace)}."
    return _opening(f"{isolated(event.name)} {_deed(event.task, _WORKS)}{odds}. {took}")


def _told_apart(result: Result) -> list[str]:
    """Erasing a player can leave two called Someone."""
    first, second = map(isolated, result.sides)
    return ["the first", "the second"] if first == second else [first, second]


def _deed(typed: str, wordings: tuple[str, ...], *, verbs: bool = True) -> str:
    """Without `verbs`, a bare word is taken for a thing: people compete over "gold", but try to "climb"."""
    verb, gerund, thing, other, nothing = wordings
    if not (typed := typed.strip().rstrip(".!")):
        return nothing
    lower = typed[0].lower() + typed[1:]
    if lower.startswith("to "):
        return verb.format(lower[3:])
    if _THING.match(lower):
        return thing.format(lower)
    if _GERUND.match(lower):
        return gerund.format(lower)
    if verbs and _WORD.match(lower) and not _NOT_A_VERB.match(lower):
        return verb.format(lower)
    return other.format(isolated(typed))


def _labels(circumstances: sums.Circumstances, side: int) -> str:
    labels = (one.label for one in circumstances if one.label and one.value * side > 0)
    return listed("wounds" if label == "Wounds" else isolated(label) for label in labels)


def _odds(helping: str, hindering: str) -> str:
    odds = [f"helped by {helping}" if helping else "", f"hampered by {hindering}" if hindering else ""]
    return f", {' but '.join(filter(None, odds))}" if any(odds) else ""


def _opening(text: str) -> str:
    """A side may be named "the guard". Other names keep their case."""
    return text[0].upper() + text[1:] if _THING.match(text) else text
