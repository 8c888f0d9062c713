"""Choices, and what they and other outcomes make of the story's figures."""

import re

from talekeeper.engine import events as e
from talekeeper.engine.figures.roles import CHARACTER, FOE, FRIEND
from talekeeper.engine.figures.templates import keys_in
from talekeeper.engine.game import Game
from talekeeper.engine.plot.cards import Card
from talekeeper.manuscript.markup.inline import isolated
from talekeeper.manuscript.prose.on_stage import OnStage
from talekeeper.manuscript.prose.options import without_reason
from talekeeper.manuscript.prose.phrases import Phrases
from talekeeper.manuscript.prose.references import quoted
from talekeeper.manuscript.prose.scenes import Scenes
from talekeeper.manuscript.prose.threads import Beat

_BECOMES = {FRIEND: "friend", FOE: "foe", None: "gone"}
_WITHIN_A_SENTENCE = re.compile(r"(?<=[\w,}] )\w+")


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
        text = next((one.text for one in options if one.name == event.choice), "")
        beat = self._places.pop(event.id, None) or scenes.paragraph(scene)
        beat.cue = dilemma(scenes.card(scene), event.choice, scenes.lines.game)
        # A line about the chooser shows which way they went. Any other needs that said.
        if CHARACTER in keys_in([text]):
            said = ""
        else:
            chosen = "the latter" if text and len(options) == 2 else quoted(event.choice)
            said = self._phrases.say("chooses", who, chosen=chosen, insist=True)
        beat.lines = [said, scenes.lines.fill(scene, text, who)]
        scenes.chose(scene, beat)

    def recast(self, event: e.Recast) -> None:
        """A line that names the figure is trusted to say what has become of them."""
        who, beat = self._scenes.lines.figure(event.figure), self._scenes.outcomes.get(event.source)
        if thread := self._scenes.told.get(self._scenes.of(event.source)):
            thread.recasts.append(event.figure)
        if beat and who.name.casefold() not in " ".join(beat.lines).casefold():
            phrase = _BECOMES.get(event.role, "becomes")
            beat.lines.append(self._phrases.say(phrase, who, role=quoted(event.role or "")))


def dilemma(card: Card, chosen: str, game: Game) -> str:
    """“Sell it, or keep it?” The option taken comes last, so that what happens follows on from it."""
    names = sorted((one.name for one in card.choices), key=lambda name: name == chosen)
    if len(names) < 2:
        return ""
    first, *rest = (isolated(without_reason(one).rstrip(".!?")) for one in names)
    proper = _proper_words(card, game)
    rest = [one if _first_word(one) in proper else one[:1].lower() + one[1:] for one in rest]
    apart = len(names) > 2 or any(mark in one for one in (first, *rest) for mark in ",;:")
    return ("? Or " if apart else ", or ").join([first, *rest]) + "?"


def _proper_words(card: Card, game: Game) -> set[str]:
    """Those that keep their capital: people's names, and what the card capitalises within a sentence."""
    lines = [card.text, card.success, *(one.text for one in card.choices)]
    people = [one.name for one in game.story.cast] + [one.name for one in game.story.figures]
    words = {"I", *_WITHIN_A_SENTENCE.findall("\n".join(lines)), *map(_first_word, people)}
    words -= {"The", "A", "An"}
    firsts = (_first_word(one.name) for one in card.choices)
    return words | {one for one in firsts if one[1:] != one[1:].lower()}


def _first_word(words: str) -> str:
    return re.split(r"\W", words, maxsplit=1)[0]
