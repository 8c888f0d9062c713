"""What a story can be played for, as the lobby's menu and `/story start` offer it."""

from typing import NamedTuple

from talekeeper.engine.game import Game
from talekeeper.engine.names import counted
from talekeeper.engine.plot.cards import Campaign, Deck, Goal
from talekeeper.engine.plot.own_goal import GoalWords, OwnGoal, pinned
from talekeeper.library.own_goal.goal_builder import compose
from talekeeper_cogs.core.post import MAX_OPTIONS, Item

# A name from a deck goes behind a prefix, so that no deck can name a Goal `secret`.
SECRET, OPEN_ENDED, OWN, NAMED, CAMPAIGN = "secret", "none", "own", "=", "+"


class Aim(NamedTuple):
    """The fields that `Start` and `SetUp` share."""

    goal: str | None
    secret: bool = False
    campaign: Campaign | None = None
    own: OwnGoal | None = None


def choices(deck: Deck, *, campaigns: bool = True, chosen: str = "") -> list[Item]:
    deck = pinned(deck)
    found = [(goal.name, NAMED + goal.name, _note(deck, goal)) for goal in deck.goals]
    found += [
        (one.name, CAMPAIGN + one.name, f"A campaign in {counted(len(one.parts), 'part')}")
        for one in (deck.campaigns if campaigns else ())
    ]
    found += [("A secret Goal", SECRET, "Drawn at random, and discovered in play")] * bool(deck.goals)
    found.append(("No Goal", OPEN_ENDED, "Open-ended play"))
    return [Item(label, value, note, value == chosen) for label, value, note in found]


def in_lobby(game: Game) -> list[Item]:
    """A deck with too many Goals for one menu loses some of its own, and none of the standing entries."""
    items = choices(game.deck, campaigns=game.story.part == 1, chosen=_current(game))
    typed = game.story.own_goal
    if typed:
        yours = Item(typed.goal.name, OWN, "Your own Goal", selected=True)
    else:
        yours = Item("Your own Goal…", OWN, "Say it in one sentence")
    return [*items[:-2][: MAX_OPTIONS - 3], *items[-2:], yours]


def own(words: GoalWords, deck: Deck, seed: str) -> Aim:
    made = compose(words, deck, seed)
    return Aim(made.goal.name, own=made)


def _current(game: Game) -> str:
    story, plot = game.story, game.plot
    if story.campaign and story.part == 1:
        return CAMPAIGN + story.campaign.name
    return SECRET if plot.secret else NAMED + plot.goal if plot.goal else OPEN_ENDED


def default(deck: Deck, after: str | None = None) -> Aim:
    """The first Goal, or the full-length one that comes `after` the last played."""
    names = [goal.name for goal in deck.goals if not (after and goal.short) or goal.name == after]
    at = names.index(after) + 1 if after in names else 0
    return Aim(names[at % len(names)] if names else next(iter(deck.goal), None))


def read(deck: Deck, value: str) -> Aim:
    for campaign in deck.campaigns:
        if value == CAMPAIGN + campaign.name:
            return Aim(campaign.parts[0].goal, campaign=campaign)
    return Aim(None if value in (SECRET, OPEN_ENDED) else value[1:], value == SECRET)


def _note(deck: Deck, goal: Goal) -> str:
    if goal.short:
        return "A short first game"
    acts = f", in {len(deck.acts_of(goal.name))} Acts" if len(deck.acts_of(goal.name)) > 1 else ""
    return f"Keystones {'come up from the deck' if goal.kind == 'random' else 'are met in order'}{acts}"
