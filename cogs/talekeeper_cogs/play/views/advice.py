"""What one player can do right now, in a sentence."""

from talekeeper.engine import inspiration
from talekeeper.engine.diceless import milestones
from talekeeper.engine.game import Game
from talekeeper.engine.plot.choices import choosers
from talekeeper.engine.plot.options import awaited
from talekeeper_cogs.core.text import bolds, esc


def right_now(game: Game, user: int) -> str:
    seat = game.seat_of(user)
    if inspiration.open_to(game, seat):
        return "you have a result to decide on. Use its buttons, or just make your next move."
    if not game.in_round and (ahead := milestones.ahead(game)):
        return f"the next milestone is {bolds(ahead[:1])}. `/milestone` marks it as reached."
    if not game.in_round and not game.story.in_lobby:
        return "use `/challenge`, `/compete` or `/progress`, or `/draw` for a card."
    if seat is not None and seat == game.story.rival:
        return "you are the Rival. Once a round is under way, **Your move** shows your schemes."
    if not game.owned(seat):
        if lent := [one.name for one in game.present if seat is not None and one.lender == seat]:
            return f"you have lent {bolds(lent)}. `/story lend`, with no player named, ends the loan."
        return f"{esc(game.title)} is open to you. Join with `/story join`."
    if game.story.in_lobby:
        return "when everyone has joined, press **Begin** in the lobby, or use `/draw`."
    if game.plot.discarding:
        return "the table discards one card. Press **Your move**."
    if choosing := [one.name for one in choosers(game) if one.seat == seat]:
        return f"there is a choice for {bolds(choosing)} to make. Press **Your move**."
    if mine := [one.name for one in awaited(game) if one.seat == seat]:
        return f"{bolds(mine)} can act. Press **Your move**."
    if others := awaited(game) or choosers(game):
        return f"the round is waiting for {bolds(one.name for one in others)}."
    return "everyone is done. `/draw` reveals the next round."
