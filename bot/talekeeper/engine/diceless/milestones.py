"""A Goal of one's own with no cards or dice: the host says when each milestone is reached."""

from talekeeper.engine import campaigns, rights
from talekeeper.engine.events import Began, ChapterOpened, MilestoneReached
from talekeeper.engine.game import Game
from talekeeper.engine.host_moves import open_chapter
from talekeeper.engine.moves import BeginDiceless, Reach
from talekeeper.engine.plot import goals
from talekeeper.engine.refusal import Refusal
from talekeeper.engine.state import Ending


def of(game: Game) -> list[str]:
    """Empty in any other kind of story. A Goal with no milestones is its own only one."""
    own = game.story.own_goal
    if own is None or game.plot.goal is not None:
        return []
    return list(own.milestones or [own.goal.name])


def ahead(game: Game) -> list[str]:
    return [one for one in of(game) if one not in game.plot.reached and one not in game.plot.dropped]


def begin(game: Game, seat: int, move: BeginDiceless) -> None:
    story = game.story
    rights.require(rights.BEGIN_DICELESS, game, seat)
    if not story.in_lobby:
        raise Refusal("begun", "The story has begun. /story status shows where it stands.")
    if story.own_goal is None:
        raise Refusal("no_goal", "That needs a Goal of your own. Pick it from the lobby's Goal menu.")
    story.in_lobby, game.plot.goal = False, None
    campaigns.announce(game)
    game.events.append(ChapterOpened(story.chapter, _heading(game)))
    game.events.append(Began())
    goals.set_up(game)  # The table may still ask for a card to write from.


def reach(game: Game, seat: int, move: Reach) -> None:
    require_some(game)
    rights.require(rights.REACH_MILESTONE, game, seat)
    name = dict(enumerate(of(game))).get(move.milestone)
    if name is None or name not in ahead(game):
        raise Refusal("stale", "That milestone is behind you. /story status shows those that are left.")
    game.plot.reached = (*game.plot.reached, name)
    game.events.append(MilestoneReached(name, len(game.plot.reached), len(ahead(game))))
    if ahead(game):
        open_chapter(game, _heading(game))
    else:
        game.finish(Ending("victory"))


def require_some(game: Game) -> None:
    if ahead(game):
        return
    if of(game):
        why = "No milestone is left. /story end closes the story."
    elif game.story.own_goal is None:
        why = "This story has no milestones. /story start with own_goal opens one that has."
    elif game.story.in_lobby:
        why = "To mark milestones yourself, press Begin without dice in the lobby."
    else:
        why = "In this story, milestones are Keystones: earn each one by Facing its card."
    raise Refusal("no_milestone", why)


def _heading(game: Game) -> str:
    """A chapter is named for the milestone that it leads to."""
    own = game.story.own_goal
    return next(iter(ahead(game)), "") if own and own.milestones else ""
