"""How a story ends, and what becomes of the people in it."""

from collections.abc import Iterator, Set
from math import ceil

from talekeeper.engine import campaigns
from talekeeper.engine.figures import script
from talekeeper.engine.game import Game
from talekeeper.engine.state import Ending
from talekeeper.manuscript.prose.on_stage import OnStage
from talekeeper.manuscript.prose.phrases import Phrases

_EPILOGUES_TO_A_PARAGRAPH = 3


def closing_paragraphs(
    game: Game, ending: Ending, cause: str, stage: OnStage, phrases: Phrases, untold: Set[str]
) -> Iterator[list[str]]:
    """`cause` is why it was lost, if it was. The `untold` epilogues are of scenes that are left out."""
    onward = campaigns.way_forward(game.story)
    if ending.loss == "death":  # The Goal's own line and the epilogues expect survivors.
        yield [phrases.say("all_dead")]
        yield [phrases.say("heirs"), onward] if onward else []
        return
    if ending.outcome != "closed":
        yield [cause, *_outcome(game, ending, phrases)]
    epilogues = [one for one in all_epilogues(game, stage) if one not in untold]
    paragraphs = ceil(len(epilogues) / _EPILOGUES_TO_A_PARAGRAPH)
    for at in range(paragraphs):  # Shared out evenly, so that no line is left on its own.
        start, end = (len(epilogues) * one // paragraphs for one in (at, at + 1))
        yield ["" if at else phrases.say("afterwards"), *epilogues[start:end]]
    yield [onward or ""]


def all_epilogues(game: Game, stage: OnStage) -> list[str]:
    return list(filter(None, script.epilogues(game, lambda one: stage.named(one.id, peek=True))))


def _outcome(game: Game, ending: Ending, phrases: Phrases) -> list[str]:
    line = script.ending_line(game)
    if not script.is_narrow_defeat(game):
        return [line or phrases.say(ending.outcome)]
    if game.goal and game.goal.narrow_defeat:
        return [line]
    return [phrases.say("so_near"), line, phrases.say("no_rout")]
