"""Why a story was lost, from what really happened in it."""

from collections.abc import Sequence

from talekeeper.engine import events as e
from talekeeper.engine.plot import goals
from talekeeper.engine.plot.effects import Setbacks
from talekeeper.engine.state import Ending
from talekeeper.manuscript.prose.chapter_draft import ChapterDraft
from talekeeper.manuscript.prose.deck_lines import Scene
from talekeeper.manuscript.prose.on_stage import OnStage
from talekeeper.manuscript.prose.options import as_chosen
from talekeeper.manuscript.prose.phrases import Phrases
from talekeeper.manuscript.prose.scenes import Scenes


class Defeat:
    def __init__(self, stage: OnStage, scenes: Scenes, draft: ChapterDraft, phrases: Phrases) -> None:
        self._stage, self._scenes, self._draft, self._phrases = stage, scenes, draft, phrases

    def cause(self, ending: Ending, events: Sequence[e.Event]) -> str:
        """The scene that decided it is told last, so it need not be named."""
        match ending.loss:
            case "setbacks":
                return self._undone_by(self._setbacks(events))
            case "card":
                return self._undone_by({self._scenes.of(ending.card or ""): None})
            case "rounds" | "hopeless":
                return self._out_of_time()
        return ""

    def _setbacks(self, events: Sequence[e.Event]) -> dict[Scene, e.Chose | None]:
        """Oldest first, each with the choice that it came of, if it did."""
        chosen = {Scene(one.card, one.cast): one for one in events if isinstance(one, e.Chose)}
        found: dict[Scene, e.Chose | None] = {}
        for event in events:
            match event:
                case e.Stood(card, True, cast):
                    trigger = "consequences"
                case e.Befell(card, trigger, Setbacks(amount), cast) if amount > 0:
                    pass
                case _:
                    continue
            scene = Scene(card, cast)
            found.pop(scene, None)
            found[scene] = chosen.get(scene) if trigger == "choice" else None
        return found

    def _undone_by(self, blows: dict[Scene, e.Chose | None]) -> str:
        told = [one for one in blows if one in self._scenes.told]
        if not told:
            return ""
        self._draft.put_last(told[-1])
        self._scenes.told[told[-1]].matters = True
        if chose := blows[told[-1]]:
            who = self._stage.name(chose.character)
            return self._phrases.say("undone_by_choice", who, choice=as_chosen(chose.choice))
        return self._phrases.say("last_straw" if len(told) > 1 else "undone")

    def _out_of_time(self) -> str:
        """It is the last Keystone that the party came to and did not win."""
        scenes, game = self._scenes, self._scenes.lines.game
        won = {one.card for one in game.plot.keystones}
        met = (one for one in (*scenes.told, *scenes.untold) if goals.is_keystone(game, scenes.card(one)))
        if not (missed := [one for one in met if one.card not in won]):
            return self._phrases.say("too_late")
        scene = missed[-1]
        scenes.thread(scene).add(self._phrases.say("beaten" if scenes.failed.get(scene) else "unfinished"))
        self._draft.put_last(scene)
        return ""
