"""Tuning's progress, and its result as a preview to save."""

from collections.abc import Iterator

from talekeeper.engine.names import counted, listed
from talekeeper.library.balance.tuning.limit_search import CHECK_GAMES
from talekeeper.library.balance.tuning.result import Tuned, TunedGoal, TunedParty
from talekeeper.library.balance.tuning.tuner import TuningProgress
from talekeeper.sessions.shelf import Listing
from talekeeper_cogs.core.post import (
    GOOD,
    OPEN,
    PRIMARY,
    Attached,
    Button,
    Divider,
    Post,
    first_fitting,
    note,
)
from talekeeper_cogs.core.text import bold, clip, dotted, esc, lines, small
from talekeeper_cogs.decks.views.change_preview import what_saving_does
from talekeeper_cogs.decks.views.deck_addresses import on_deck, stamp

TOO_SLOW = (
    "This deck's games take too long to tune here, and nothing has changed. Lower its Goal's rounds and try "
    "again, or export it and run `talekeeper deck tune`, which has no time limit."
)

_BAR = 10
_CARDS_SHOWN = 8


def waiting(deck: str, seconds: int, *, ahead: int) -> Post:
    wait = f"{counted(ahead, 'playtest')} ahead of yours, then up" if ahead else "It takes up"
    return note(lines(f"Tuning {bold(deck)}…", small(f"{wait} to {counted(seconds // 60, 'minute')}.")))


def under_way(deck: str, progress: TuningProgress) -> Post:
    full = round(progress.share * _BAR)
    bar = f"{'▰' * full}{'▱' * (_BAR - full)} {progress.share:.0%}"
    return note(lines(f"Tuning {bold(deck)}…", bar, small(dotted(esc(progress.goal), progress.doing))))


def preview(tuned: Tuned, listing: Listing) -> Post:
    name = listing.name
    state = "A preview. Nothing is saved yet." if tuned.changed else "There is nothing to save."
    how = f"Each new figure is from {CHECK_GAMES} fresh games on autopilot, and is good to about 8 points."
    caveats = [esc(clip(one, 300)) for one in tuned.caveats]
    if tuned.unreached:
        caveats.append("Playtest one Goal at a time, and tune it from there.")
    is_done = not (tuned.changed or tuned.unreached or any(goal.missed for goal in tuned.goals))

    def version(in_full: int) -> Post:
        post = Post(colour=GOOD if is_done else OPEN).add(lines(f"## Tuning {esc(name)}", small(state)))
        for goal in tuned.goals[:in_full]:
            post.add(Divider(), *_goal(goal))
        post.add(lines(*map(_brief, tuned.goals[in_full:])))
        if tuned.cards:
            post.add(Divider(), _thresholds(tuned, _CARDS_SHOWN if in_full else 0))
        if in_full < len(tuned.goals) or len(tuned.cards) > _CARDS_SHOWN:
            post.add(Attached("changes.txt", "\n".join(_everything(tuned)).encode()))
        post.add(Divider(), " ".join(caveats), small(lines(how, what_saving_does(listing) * tuned.changed)))
        save = Button("Save", on_deck("tuned", name, stamp(tuned.deck.digest)), PRIMARY)
        leave = Button("Cancel" if tuned.changed else "Show the deck", on_deck("show", name))
        return post.buttons(save if tuned.changed else None, leave)

    return first_fitting(map(version, range(min(len(tuned.goals), 6), -1, -1)))


def version_note(tuned: Tuned) -> str:
    moved = f", and the Thresholds of {counted(len(tuned.cards), 'card')}" if tuned.cards else ""
    return f"Tuned {listed(goal.name for goal in tuned.goals if goal.changed)}{moved}."


def _goal(goal: TunedGoal) -> tuple[str, str]:
    verdict = f"{'⚠️ ' * bool(goal.missed)}**{goal.verdict}**"
    return (
        lines(f"### {esc(goal.name)}", verdict, *(f"- {esc(one)}" for one in goal.faults)),
        lines(*(_row(one, missed=one.size in goal.missed) for one in goal.parties)),
    )


def _row(party: TunedParty, *, missed: bool) -> str:
    """Two short lines, so that a phone breaks neither."""
    limits = dotted(f"Rounds {party.change('rounds')}", f"Setbacks {party.change('setbacks')}")
    return lines(f"Party of {party.size} wins **{party.wins}**{' ⚠️' * missed}", small(limits))


def _brief(goal: TunedGoal) -> str:
    outcome = "⚠️ not fair yet" if goal.missed else "tuned" if goal.changed else "already fair"
    return f"{bold(clip(goal.name, 40))}: {outcome}"


def _thresholds(tuned: Tuned, most: int) -> str:
    more = len(tuned.cards) - most
    return lines(
        f"**Thresholds move on {counted(len(tuned.cards), 'card')},** since limits alone were not enough.",
        *(f"- {esc(clip(str(card), 150))}" for card in tuned.cards[:most]),
        small("The file lists them all.") if more > 0 else "",
    )


def _everything(tuned: Tuned) -> Iterator[str]:
    for goal in tuned.goals:
        yield from (goal.name, goal.verdict, *goal.faults)
        for one in goal.parties:
            limits = f"rounds {one.change('rounds')}, Setbacks {one.change('setbacks')}"
            yield f"Party of {one.size}: won {one.wins}, {limits}"
        yield ""
    yield from map(str, tuned.cards)
