"""What the rules can tell about a choice: whether it is a dilemma, and whether it explains the ending."""

from typing import Literal

from talekeeper.engine.figures.roles import CULPRIT, FRIEND
from talekeeper.engine.figures.templates import keys_in
from talekeeper.engine.game import Game
from talekeeper.engine.plot.cards import Choice
from talekeeper.engine.plot.effects import Becomes, Clause, Edge, Effect, Gain, Grant, Receive, Setbacks
from talekeeper.manuscript.outline.playthrough import PlayedScene

Bearing = Literal["", "help", "harm"]  # What a scene did for the party's chances.


def bearing(scene: PlayedScene) -> Bearing:
    """Trouble that is overcome and gives nothing has no bearing: it leaves the story as it was."""
    card = scene.card
    if scene.result in ("failure", "aftermath"):
        return "harm" if card.kind == "obstacle" else ""
    gains = card.effect + card.reward * (scene.result == "success")
    return "help" if card.kind == "ally" or any(map(_is_help, gains)) else ""


def is_for_money(choice: Choice) -> bool:
    """An outline never shows Wealth being spent, so the deed would seem to have no motive."""
    changes = (change for one in choice.effect if isinstance(one, Clause) for change in one.changes)
    return any(isinstance(one, Gain) and one.resource == "wealth" for one in changes)


def is_false_trail(game: Game, scene: PlayedScene) -> bool:
    """It points at a suspect who did not do it, and an outline has no room to clear them."""
    role, cast = game.goal.mystery if game.goal else "", dict(scene.cast)
    named = role in keys_in([scene.card.text, scene.card.success])
    return named and cast.get(role) != game.plot.bound.get(CULPRIT)


def _is_help(effect: Effect) -> bool:
    match effect:
        case Setbacks(amount):
            return amount < 0
        case Becomes(_, role):
            return role == FRIEND
        case Clause(_, changes):
            return any(
                isinstance(one, Receive)
                or (isinstance(one, Gain) and one.resource != "wounds")
                or (isinstance(one, Grant) and not (isinstance(one.perk, Edge) and one.perk.dice < 0))
                for one in changes
            )
    return False
