"""Choices, and what they and other outcomes make of the story's figures."""

from talekeeper.engine import events as e
from talekeeper.engine.figures.roles import FOE, FRIEND
from talekeeper.manuscript.prose.chapter_draft import Beat
from talekeeper.manuscript.prose.on_stage import OnStage
from talekeeper.manuscript.prose.phrases import Phrases
from talekeeper.manuscript.prose.references import quoted
from talekeeper.manuscript.prose.scenes import Scenes

_BECOMES = {FRIEND: "friend", FOE: "foe", None: "gone"}


class Choices:
    def __init__(self, stage: OnStage, scenes: Scenes, phrases: Phrases) -> None:
        self._stage, self._scenes, self._phrases = stage, scenes, phrases
        self._places: dict[int, Beat] = {}  # Kept for open choices, each straight after its card's outcome.

    def offer(self, event: e.ChoiceOffered) -> None:
        if event.id not in self._places:
            self._places[event.id] = self._scenes.paragraph(self._scenes.of(event.card, event.cast))

    def give_up_places(self) -> None:
        """Somebody has written, who did not know what would be chosen."""
        self._places.clear()

    def tell(self, event: e.Chose) -> None:
        scenes, who = self._scenes, self._stage.named(event.character)
        scene, options = scenes.of(event.card, event.cast), scenes.lines.card(event.card).choices
        others = " or ".join(quoted(one.name) for one in options if one.name != event.choice)
        text = next((one.text for one in options if one.name == event.choice), "")
        beat = self._places.pop(event.id, None) or scenes.paragraph(scene)
        beat.lines = [
            self._phrases.say("chooses", who, chosen=quoted(event.choice), others=others, insist=True),
            scenes.lines.fill(scene, text, who),
        ]
        scenes.chose(scene, beat)

    def recast(self, event: e.Recast) -> None:
        """A line that names the figure is trusted to say what has become of them."""
        who, beat = self._scenes.lines.figure(event.figure), self._scenes.outcomes.get(event.source)
        if beat and who.name.casefold() not in " ".join(beat.lines).casefold():
            phrase = _BECOMES.get(event.role, "becomes")
            beat.lines.append(self._phrases.say(phrase, who, role=quoted(event.role or "")))
