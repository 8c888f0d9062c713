"""Rolls: who tried, who helped, and what came of it."""

from talekeeper.engine import events as e
from talekeeper.engine.sheets import LEGENDARY
from talekeeper.engine.state import Roll
from talekeeper.manuscript.prose.on_stage import OnStage
from talekeeper.manuscript.prose.phrases import Phrases
from talekeeper.manuscript.prose.scenes import Scenes
from talekeeper.manuscript.prose.threads import Beat


class Rolls:
    def __init__(self, stage: OnStage, scenes: Scenes, phrases: Phrases) -> None:
        self._stage, self._scenes, self._phrases = stage, scenes, phrases
        self.told: dict[int, Beat] = {}  # By roll.
        self._begun: dict[int, list[Roll]] = {}  # This round's successes on joint cards that still stand.
        self._thanked: set[str] = set()  # Allies, and legends, are given their due once.
        self._legends: set[int] = set()

    def tell(self, event: e.Faced) -> None:
        roll, scenes, say = event.roll, self._scenes, self._phrases.say
        scene = scenes.of(roll.card, roll.cast)
        if event.outcome == "open":
            beat = scenes.outcome(scene, say("undecided", self._stage.name(roll.character)))
        elif event.outcome == "failure":
            beat = scenes.fail(scene, roll.character)
        elif event.wanted:
            name = self._stage.name(roll.character)
            begun = self._begun.setdefault(roll.slot, [])
            beat = scenes.outcome(scene, scenes.pad(scene, say("joins_in" if begun else "begins", name)))
            begun.append(roll)
            scenes.thread(scene).helpers.append(roll.character)
        else:
            alone = self._begun.pop(roll.slot, None) is None
            beat = scenes.succeed(scene, roll.character)
            if alone:
                beat.lines.append(scenes.pad(scene, self._thanks(roll)))
        self.told[roll.id] = beat

    def complete(self, event: e.Completed) -> None:
        self._begun.pop(event.slot, None)
        self._scenes.succeed(self._scenes.of(event.card, event.cast), event.character)

    def close_round(self) -> None:
        for begun in self._begun.values():
            scene = self._scenes.of(begun[0].card, begun[0].cast)
            self._scenes.outcome(scene, self._scenes.pad(scene, self._phrases.say("too_few")))
        self._begun.clear()

    def _thanks(self, roll: Roll) -> str:
        attempt = roll.attempt
        helps = [one.source for one in attempt.modifiers if one.dice > 0]
        helps += [one.source for one in attempt.bonuses if one.source]
        for source in helps:
            if source not in self._thanked and self._scenes.lines.card(source).kind == "ally":
                self._thanked.add(source)
                return self._phrases.say("ally_helps", self._scenes.ally(self._scenes.of(source)))
        aspects = self._stage.cast[roll.character].sheet.aspects
        legendary = any(aspects.get(one.aspect) == LEGENDARY for one in attempt.bonuses)
        if legendary and roll.character not in self._legends:
            self._legends.add(roll.character)
            return self._phrases.say("legend", self._stage.name(roll.character))
        return ""
