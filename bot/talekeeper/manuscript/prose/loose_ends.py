"""The epilogues of choices whose scenes are left out. In the ending they would be about strangers."""

from collections.abc import Set
from typing import NamedTuple

from talekeeper.manuscript.prose.deck_lines import DeckLines, Scene
from talekeeper.manuscript.prose.ending_prose import all_epilogues
from talekeeper.manuscript.prose.on_stage import OnStage


class LooseEnd(NamedTuple):
    card: str
    chooser: int
    option: str
    epilogue: str


def loose_ends(lines: DeckLines, stage: OnStage, left_out: Set[Scene | None]) -> list[LooseEnd]:
    game = lines.game
    if game.story.ending and game.story.ending.loss == "death":  # Epilogues expect survivors.
        return []
    standing = all_epilogues(game, stage)
    ends: dict[str, LooseEnd] = {}
    for chosen in game.plot.chosen:
        if (scene := Scene(chosen.card, chosen.cast)) in left_out:
            line = next(one.epilogue for one in lines.card(scene.card).choices if one.name == chosen.choice)
            epilogue = lines.fill(scene, line, stage.named(chosen.character, peek=True))
            ends[epilogue] = LooseEnd(chosen.card, chosen.character, chosen.choice, epilogue)
    return [ends[one] for one in standing if one in ends]
