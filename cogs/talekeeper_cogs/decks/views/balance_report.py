"""A playtest's report, for a phone: the verdict first, then the figures."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import astuple
from statistics import fmean

from talekeeper.engine.names import counted, listed
from talekeeper.engine.plot.cards import Deck, Goal
from talekeeper.library.balance.playtest_job import Finished
from talekeeper.library.balance.report import LOSS_NAMES, ChoiceResult, GoalNotes, GoalResult
from talekeeper.library.balance.tuning.win_range import FAIR_ROUNDS, FAIR_WINS
from talekeeper_cogs.core.post import (
    PRIMARY,
    Attached,
    Button,
    Divider,
    Item,
    Menu,
    Post,
    first_fitting,
    note,
)
from talekeeper_cogs.core.text import bold, clip, dotted, esc, lines, small
from talekeeper_cogs.decks.views.deck_addresses import handle, on_deck

_HOPELESS = 0.15
_ENOUGH_GAMES = 100
_CARDS_NAMED = 3


def under_way(deck: str, games: int, *, ahead: int) -> Post:
    wait = f"{counted(ahead, 'playtest')} ahead of yours, then up" if ahead else "It takes up"
    return note(lines(f"Playing {games:,} games of {bold(deck)}…", small(f"{wait} to a minute.")))


def report(finished: Finished, deck: Deck, *, tunable: bool) -> Post:
    found = finished.report
    how = f"{found.results[0].games:,} games for each Goal and party, played with care on autopilot."
    caveats = lines(
        "Those counts measure a story's structure. Only reading shows whether it is good."
        * any(not one.story.is_empty for one in found.results),
        "A deadly card's figure is the share of lost games that it had a hand in."
        * any(notes.deadliest for notes in found.goals),
        f"A full-length Goal plays best when it is won {_span(*FAIR_WINS)} of the time.",
        "Time ran out, so fewer games were played. One Goal or party gives closer figures." * found.cut_short,
        f"Effects left to the table were not played, on {counted(finished.unrefereed, 'card')}."
        * bool(finished.unrefereed),
    )
    several = len(found.goals) > 1
    goals = [Item(goal.name, goal.name) for goal in deck.goals] if several else []
    tune = Button(
        "Tune it", on_deck("tune", deck.name, "" if several else handle(found.goals[0].goal)), PRIMARY
    )
    chart = Attached("playtest.png", finished.png, "How the games ended, by Goal and size of party")

    def version(summary: Callable[[Goal, Sequence[GoalResult]], str], detailed: int) -> Post:
        summaries = [summary(deck.goal[notes.goal], found.of(notes.goal)) for notes in found.goals]
        post = Post().add(lines(f"## {esc(deck.name)}", small(how)), "\n\n".join(summaries), chart)
        for notes in found.goals[:detailed]:
            post.add(Divider(), f"### {esc(notes.goal)}" * several, *_figures(found.of(notes.goal), notes))
        post.add(
            Divider(),
            _lopsided(found.choices) if detailed else "",
            small(caveats),
            Menu("Playtest one Goal…", on_deck("balance", deck.name), goals),
        )
        return post.buttons(tune if tunable else None, Button("Show the deck", on_deck("show", deck.name)))

    return first_fitting(
        [version(_summary, 4), version(_summary, 1), version(_summary, 0), version(_brief, 0)]
    )


def verdict(goal: Goal, results: Sequence[GoalResult]) -> str:
    """A party counts as outside the fair range only when its whole interval is."""
    hard = [one.party for one in results if one.interval[1] < FAIR_WINS[0]]
    easy = [one.party for one in results if one.interval[0] > FAIR_WINS[1]]

    def who(sizes: list[int]) -> str:
        return "" if len(sizes) == len(results) > 1 else f" for {_parties(sizes)}"

    if any(one.losses.get("unfinished", 0) > one.games / 10 for one in results):
        return "**It often never ends.** Give the Goal a limit on rounds, and check that it can be won."
    if all(one.win_rate < _HOPELESS for one in results):
        return f"**Almost unwinnable{who(hard)}.** {_easing(results)}"
    if hard and easy:
        return f"**Uneven:** hard{who(hard)}, easy{who(easy)}. Set its rounds and Setbacks by party size."
    if hard:
        return f"**Hard{who(hard)}.** {_easing([one for one in results if one.party in hard])}"
    if easy and goal.short:
        return "**A kind first game.**"
    if easy:
        return f"**Easy{who(easy)}.** For more tension, raise some Challenges or allow fewer rounds."
    if results[0].games < _ENOUGH_GAMES:
        return "**It looks fair,** as far as so few games can tell."
    return "**Well balanced:** usually won, and never a sure thing."


def _summary(goal: Goal, results: Sequence[GoalResult]) -> str:
    return lines(small(esc(goal.name)), f"{verdict(goal, results)} {_length(goal, results)}")


def _figures(results: Sequence[GoalResult], notes: GoalNotes) -> tuple[str, ...]:
    lost = _losses(results)
    total = lost.total()
    ways = [f"{LOSS_NAMES[how]} ({_share(count / total)})" for how, count in lost.most_common()]
    deadliest = [f"{esc(one.card)} ({_share(one.share_of_losses)})" for one in notes.deadliest[:_CARDS_NAMED]]
    more = len(notes.unbeatable) - 5
    unbeatable = [*map(esc, notes.unbeatable[:5]), *([f"{more:,} more"] if more > 0 else [])]
    return (
        lines(small("Party · won (95% interval) · length"), *map(_row, results)),
        lines(
            f"**How it was lost:** {listed(ways)}" if ways else "No game was lost.",
            f"**Deadliest cards:** {listed(deadliest)}" if deadliest else "",
            f"⚠️ **Nobody can beat** {listed(unbeatable)}" if unbeatable else "",
        ),
        _story(results),
    )


def _story(results: Sequence[GoalResult]) -> str:
    stories = [one.story for one in results]
    if all(one.is_empty for one in stories):
        return ""
    callbacks, caused, people, choices, loose = map(fmean, zip(*map(astuple, stories), strict=True))
    return (
        f"**The story:** from round 3 on, {callbacks:.0%} of cards call back to someone or something, and "
        f"{caused:.0%} have a cause. A game has {_about(people, 'recurring figure')} and "
        f"{_about(choices, 'choice')}, and leaves {loose:.0%} of its follow-ups as loose threads."
    )


def _about(mean: float, noun: str) -> str:
    return counted(1, noun) if round(mean, 1) == 1 else f"{round(mean, 1):g} {noun}s"


def _lopsided(choices: Sequence[ChoiceResult]) -> str:
    cards = [one for one in choices if one.is_lopsided]
    named = [f"“{esc(one.favourite)}” on {esc(one.card)}" for one in cards[:_CARDS_NAMED]]
    more = [f"{len(cards) - len(named):,} more"] if len(cards) > len(named) else []
    return f"**Nearly always chosen:** {listed(named + more)}" if cards else ""


def _row(result: GoalResult) -> str:
    won = f"**{result.win_rate:.0%}** ({_span(*result.interval)})"
    return dotted(str(result.party), won, counted(round(result.mean_rounds), "round"))


def _brief(goal: Goal, results: Sequence[GoalResult]) -> str:
    rates = [one.win_rate for one in results]
    return f"{bold(clip(goal.name, 40))}: {_span(min(rates), max(rates))} won"


def _length(goal: Goal, results: Sequence[GoalResult]) -> str:
    rounds = round(fmean(one.mean_rounds for one in results))
    short, long = rounds < FAIR_ROUNDS[0] and not goal.short, rounds > FAIR_ROUNDS[1]
    remark = ", which is short" if short else ", which is long" if long else ""
    return f"It lasts about {counted(rounds, 'round')}{remark}."


def _easing(results: Sequence[GoalResult]) -> str:
    lost = _losses(results)
    if lost["rounds"] == max(lost.values()):
        return "Allow more rounds, or make its Keystones easier to win."
    if lost["card"] > lost["setbacks"]:
        return "Soften the cards that lose the Goal outright."
    return "Allow more Setbacks, or soften the deadliest cards."


def _losses(results: Sequence[GoalResult]) -> Counter[str]:
    return sum((Counter(one.losses) for one in results), Counter[str]())


def _parties(sizes: Sequence[int]) -> str:
    if len(sizes) > 2 and sizes[-1] - sizes[0] == len(sizes) - 1:
        return f"parties of {sizes[0]} to {sizes[-1]}"
    return f"a party of {listed(map(str, sizes), 'or')}"


def _share(share: float) -> str:
    return f"{share:.0%}" if share >= 0.01 else "under 1%"


def _span(low: float, high: float) -> str:
    return f"{high:.0%}" if round(low, 2) == round(high, 2) else f"{low * 100:.0f}–{high:.0%}"
