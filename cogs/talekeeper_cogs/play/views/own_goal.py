"""How a Goal of the table's own reads: in the lobby, on the board, and as it is played without dice."""

from talekeeper.engine.diceless import milestones
from talekeeper.engine.game import Game
from talekeeper.engine.moves import BeginDiceless, Reach
from talekeeper.engine.names import counted
from talekeeper.sessions.session import Session
from talekeeper_cogs.core.addresses import address, does
from talekeeper_cogs.core.post import PRIMARY, Button
from talekeeper_cogs.core.text import bold, dotted, esc, lines, small


def plan_text(game: Game) -> str:
    """For the lobby."""
    if (own := game.story.own_goal) is None or game.goal is None:
        return ""
    typed = [
        f"{at}. {esc(name)}" for at, name in enumerate(own.milestones, 1) if name not in game.plot.dropped
    ]
    count = counted(len(own.keystones), "milestone" if own.milestones else "dramatic beat")
    return lines(*typed, small(dotted("Your own Goal", count, f"about {own.climax + 1} rounds")))


def lobby_buttons(session: Session) -> list[Button]:
    if session.game.story.own_goal is None:
        return []
    return [
        Button("Milestones and people…", address(session.id, "own-goal")),
        Button("Begin without dice", does(session.id, BeginDiceless())),
    ]


def next_text(game: Game) -> str:
    """For a round's board, while no Keystone is on the table."""
    own, plot = game.story.own_goal, game.plot
    if own is None or any(slot.card in own.keystones for slot in plot.table):
        return ""
    pool = game.deck.pool(plot.goal)
    for due, copy in plot.due:
        if (card := pool[copy]).name in own.keystones:
            named = f", {bold(card.name)}," if own.milestones and not game.is_barred(card) else ""
            return small(f"The next Keystone{named} comes up in round {max(due, plot.round + 1)}.")
    return ""


def progress_text(game: Game) -> str:
    """Of a story without dice."""
    own, reached = game.story.own_goal, game.plot.reached
    if own is None or not (names := milestones.of(game)):
        return ""
    marked = (
        f"{'✅' if one in reached else '⬜'} {esc(one)}" for one in names if one not in game.plot.dropped
    )
    return lines(f"Goal: {bold(own.goal.name)}" if own.milestones and game.story.title else "", *marked)


def reach_button(session: Session) -> Button | None:
    """For the next milestone of a story without dice."""
    game = session.game
    if not (session.running and (ahead := milestones.ahead(game))):
        return None
    label = "Reached" if len(ahead) > 1 else "Reached, and The End"
    return Button(
        f"{label}: {ahead[0]}", does(session.id, Reach(milestones.of(game).index(ahead[0]))), PRIMARY
    )
