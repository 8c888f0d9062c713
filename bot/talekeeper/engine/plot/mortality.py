"""Mortal play: a Character dies at a stated number of Wounds."""

from collections.abc import Iterable

from talekeeper.engine.events import Died, Faced
from talekeeper.engine.game import Game
from talekeeper.engine.plot.effects import Change, Clause, Effect, Gain
from talekeeper.engine.state import Character, Ending


def kills(game: Game, character: Character, changes: Iterable[Change]) -> bool:
    limit = game.story.rules.mortal
    if not limit:
        return False
    wounds = sum(one.amount for one in changes if isinstance(one, Gain) and one.resource == "wounds")
    return character.wounds + wounds >= limit


def could_kill(game: Game, effects: Iterable[Effect], actor: Character) -> bool:
    """Whether anyone might die of the effects, whoever the players pick."""
    if not game.story.rules.mortal:
        return False
    clauses = [one for one in effects if isinstance(one, Clause)]
    for character in game.party:
        reaching = [one for one in clauses if one.who != "you" or character.id == actor.id]
        if kills(game, character, [change for one in reaching for change in one.changes]):
            return True
    return False


def claim(game: Game, source: str) -> None:
    """Whoever has too many Wounds dies. What they carried is lost, as is their part in a joint card."""
    plot, limit = game.plot, game.story.rules.mortal
    dying = [one for one in game.party if one.wounds >= limit] if limit else []
    for character in dying:
        for roll in [roll for roll in plot.rolls if roll.character == character.id]:
            plot.rolls.remove(roll)
            game.events.append(Faced(roll, "failure", lapsed=True))
        for slot in plot.table:
            if character.id in slot.successes:
                slot.successes.remove(character.id)
        character.status, character.seat, character.lender = "dead", character.owner, None
        game.events.append(Died(character.id, source))
    if dying and not game.party:
        plot.discarding = False
        if plot.goal is not None and not game.story.in_lobby:
            game.finish(Ending("defeat", "death", source or None))
