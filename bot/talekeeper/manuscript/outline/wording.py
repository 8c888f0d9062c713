"""Puts a plotline into the deck's own words, and as many of them as one screen holds."""

import re
import sys
from dataclasses import dataclass, replace

from talekeeper.engine.figures import script
from talekeeper.engine.figures.roles import CULPRIT, STANDARD_ROLES, VILLAIN
from talekeeper.engine.figures.templates import Named, capitalised
from talekeeper.engine.game import Game
from talekeeper.engine.moves import Typed
from talekeeper.engine.state import Figure
from talekeeper.manuscript.outline.abridgement import Excerpt
from talekeeper.manuscript.outline.outline import MAX_WORDS, Outline, OutlineBeat, TurningPoint
from talekeeper.manuscript.outline.playthrough import PlayedScene
from talekeeper.manuscript.outline.plotlines import MAX_BEATS, ActBeat, Plotline, Step
from talekeeper.manuscript.prose.choice_prose import dilemma
from talekeeper.manuscript.prose.deck_lines import DeckLines, Scene
from talekeeper.manuscript.prose.references import familiar_name, inside, quoted
from talekeeper.manuscript.prose.scenes import leans_on_name

_ONE_SENTENCE = 0.001
_CLIMAX_SHARE = 0.4  # An ending opens on its deciding action, and has told it by about here.
_SHORT_GLOSS = 7  # Words.

_Glosses = dict[
    str, tuple[str, str]
]  # By name: a role or tie, and what to say where the text does not give it.


@dataclass(slots=True)
class _Told:
    scene: Excerpt
    outcome: Excerpt


class Draft:
    """It starts with only what the plotline cannot do without."""

    def __init__(self, plotline: Plotline) -> None:
        self._plotline, self._game = plotline, plotline.played.game
        game, self._lines = self._game, DeckLines(self._game)
        goal, bound = game.deck.goal[game.plot.goal or ""], game.plot.bound
        self._hero = Excerpt.of(game.story.cast[0].sheet.description, least=0)
        self._premise = Excerpt.of(self._lines.of_goal(goal.text) or f"Your Goal is {quoted(goal.name)}.")
        self._villain = Excerpt.of(game.figure(bound[VILLAIN]).text if VILLAIN in bound else "", least=0)
        self._glosses = {
            one.name: (one.first_role, gloss)
            for one in game.story.figures
            if one.name.casefold() not in self._premise.text.casefold() and (gloss := _gloss(game, one))
        }
        self._glosses |= {one.name: (tie, f" ({tie})") for one in game.story.figures if (tie := _tie(one))}
        self._steps = {step: self._told(step) for step in plotline.steps}
        self._choice, self._epilogue = self._turn()
        # An ending's last sentence is afterglow.
        self._ending = Excerpt.but_last(script.ending_line(self._lines.game) or self._bare_ending(), fewest=2)
        if CULPRIT in bound:
            culprit = game.figure(bound[CULPRIT])
            self._ending.keep_until(culprit.name)
            # Their own line is their motive, which a writer wants planted where they first come.
            self._glosses[culprit.name] = CULPRIT, _aside(_first_sentence(culprit.text), culprit.name)
        self._add_climax()

    @property
    def excess(self) -> int:
        """How many words must still be cut."""
        return max(0, self.outline().word_count - MAX_WORDS)

    @property
    def is_sound(self) -> bool:
        """Its choice explains its ending, and nothing has to be cut."""
        return self._plotline.is_sound and not self.excess

    def fitted(self) -> Outline:
        """Filled out as far as there is room, with what a writer would want most coming first."""
        self._cut()
        for step in self._plotline.extras[: MAX_BEATS - len(self._steps)]:
            self._steps[step] = self._told(step)
            if self.excess:
                del self._steps[step]
        self._extend(self._choice, len(self._choice.sentences))
        self._extend(self._hero, 1)
        for excerpt in (self._villain, self._ending):
            for kept in range(len(excerpt.sentences)):
                self._extend(excerpt, kept + 1)
        return self.outline()

    def outline(self) -> Outline:
        game, turn = self._game, self._plotline.turn
        steps = sorted(self._steps, key=lambda one: one.at)
        glosses = dict(self._glosses)
        premise = _glossed(self._premise.text, glosses)
        beats = self._linked([self._beat(one, steps, glosses) for one in steps], steps)
        hero, companion = (one.sheet for one in game.story.cast)
        who = f"You are {inside(hero.name)}{_aside(self._hero.text, hero.name)} and {inside(companion.name)}."
        choice = None
        if turn and turn.chose:
            chosen, chooser = turn.chose.choice, game.character(turn.chose.character).name
            rejected = tuple(one.name for one in turn.card.choices if one.name != chosen)
            text = f"{dilemma(turn.card, chosen, game)} {self._choice.text}"
            choice = TurningPoint(steps.index(turn) + 1, chooser, chosen, rejected, text)
        ending, opposition = (
            _glossed(f"{self._ending.text} {self._epilogue.text}", glosses),
            self._opposition(),
        )
        said = " ".join([self._premise.text, opposition, *(one.text for one in beats), ending]).casefold()
        figures = tuple(
            Typed(one.name, one.first_role, one.pronouns, one.text)
            for one in game.story.figures
            if one.name.casefold() in said
        )
        won = game.story.ending is not None and game.story.ending.outcome == "victory"
        return Outline(
            game.plot.goal or "",
            (hero, companion),
            figures,
            who,
            premise,
            opposition,
            beats,
            choice,
            "victory" if won else "defeat",
            ending,
        )

    def _linked(self, beats: list[OutlineBeat], steps: list[Step]) -> tuple[OutlineBeat, ...]:
        """Help is felt in the very next beat, and harm in the last, where the Goal is lost."""
        reason, owes = self._plotline.reason, self._plotline.bearing
        if reason and reason is not steps[-1]:
            at = steps.index(reason) + 1 if owes == "help" else -1
            beats[at] = replace(beats[at], owes=owes)
        return tuple(beats)

    def _add_climax(self) -> None:
        """An ending's deciding action is the last beat. It follows an Act, or stands in for a long scene."""
        close = self._plotline.close
        if self._game.story.own_goal:  # Its endings must suit any aim, so only a scene can be its climax.
            self._ending.kept = 1
        if close is None or self._ending.kept < 2:
            return
        if isinstance(close, PlayedScene):
            if not self.excess:
                return
            del self._steps[close]
        climax = self._ending.split_off(_CLIMAX_SHARE)
        self._steps[ActBeat(sys.maxsize, climax.text)] = _Told(climax, Excerpt([]))

    def _cut(self) -> None:
        """From how a sequel turned out, down to a sentence, then the epilogue, then what is longest."""
        for step, told in self._steps.items():
            while self.excess and told.outcome.kept > 1 and isinstance(step, PlayedScene) and step.cause:
                told.outcome.shorten()
        if self.excess:
            self._epilogue.kept = 0
        while self.excess and any(one.kept for one in self._excerpts()):
            max(self._excerpts(), key=self._spare).shorten()

    def _spare(self, excerpt: Excerpt) -> float:
        """A premise ends on what the party must do, so it gives way only to what is far shorter."""
        return len(excerpt.text.split()) / (2 if excerpt is self._premise else 1)

    def _extend(self, excerpt: Excerpt, kept: int) -> None:
        before, excerpt.kept = excerpt.kept, max(excerpt.kept, kept)
        if self.excess:
            excerpt.kept = before

    def _excerpts(self) -> list[Excerpt]:
        told = (excerpt for one in self._steps.values() for excerpt in (one.scene, one.outcome))
        return [self._premise, self._choice, self._ending, *told]

    def _beat(self, step: Step, steps: list[Step], glosses: _Glosses) -> OutlineBeat:
        told = self._steps[step]
        text = _glossed(f"{told.scene.text} {told.outcome.text}", glosses)
        if isinstance(step, ActBeat):
            return OutlineBeat(text)
        return OutlineBeat(text, step.card.name, steps.index(step.cause) + 1 if step.cause in steps else None)

    def _told(self, step: Step) -> _Told:
        if isinstance(step, ActBeat):
            return _Told(Excerpt.but_last(self._lines.of_goal(step.text), fewest=1), Excerpt([]))
        card = step.card
        text = self._fill(step, card.text)
        if leans_on_name(text):
            text = f"{card.name.rstrip('.')}. {text}"
        line = {
            "": "",
            "success": card.success or "{name} sees it through.",
            "failure": card.failure or "It goes badly.",
            "aftermath": card.aftermath or card.failure or "It goes badly.",
        }[step.result]
        return _Told(Excerpt.of(text), Excerpt.of(self._fill(step, line, step.who)))

    def _turn(self) -> tuple[Excerpt, Excerpt]:
        """What the chooser does, and its epilogue."""
        turn = self._plotline.turn
        if turn is None or turn.chose is None or (taken := turn.taken) is None:
            return Excerpt([]), Excerpt([])
        text = self._fill(turn, taken.text, turn.chose.character)
        if "{name" not in taken.text:
            text = (
                f"{capitalised(self._named(turn.chose.character).name)} chooses {quoted(taken.name)}. {text}"
            )
        epilogue = self._fill(turn, taken.epilogue, turn.chose.character)
        return Excerpt.of(text, least=_ONE_SENTENCE), Excerpt.of(epilogue)

    def _opposition(self) -> str:
        """The villain or, in a deck with none, whichever card gave most trouble."""
        game = self._game
        if VILLAIN in game.plot.bound:
            return f"{capitalised(game.figure(game.plot.bound[VILLAIN]).name)}. {self._villain.text}".strip()
        against = [one for one in self._plotline.played.scenes if one.card.kind in ("rival", "obstacle")]
        worst = max(
            against, key=lambda one: (one.card.kind == "rival", one.result != "success"), default=None
        )
        return f"{worst.card.name.rstrip('.')}." if worst else ""

    def _bare_ending(self) -> str:
        ending = self._game.story.ending
        return "You win through." if ending and ending.outcome == "victory" else "It proves too much for you."

    def _fill(self, scene: PlayedScene, line: str, who: int | None = None) -> str:
        return self._lines.fill(Scene(scene.card.name, scene.cast), line, self._named(who))

    def _named(self, character: int | None) -> Named:
        """What befalls nobody in particular befalls the hero."""
        sheet = (self._game.character(character) if character else self._game.story.cast[0]).sheet
        return Named(inside(familiar_name(sheet.name)), sheet.pronouns)


def _gloss(game: Game, figure: Figure) -> str:
    """The Goal's own people were met in scenes that the outline leaves out."""
    if figure.first_role in STANDARD_ROLES or not figure.is_person:
        return ""
    if game.goal and figure.first_role == game.goal.mystery:
        return f" (a {figure.first_role})"
    about = _first_sentence(figure.text)
    return _aside(
        about if 0 < len(about.split()) <= _SHORT_GLOSS else f"the {figure.first_role}", figure.name
    )


def _tie(figure: Figure) -> str:
    """What they are to the party, if their note opens with it: “Your oldest friend, who…”."""
    found = re.match(r"Your ([^,.:;]+)", figure.text)
    return f"your {found[1]}" if found and len(found[0].split()) <= _SHORT_GLOSS else ""


def _first_sentence(text: str) -> str:
    return Excerpt.of(text, least=_ONE_SENTENCE).text


def _aside(about: str, name: str) -> str:
    """A sentence about somebody, to follow their name."""
    if about.partition(" ")[0] not in ("I", *name.split()):
        about = about[:1].lower() + about[1:]
    return about and f" ({about.rstrip('.')})"


def _glossed(text: str, glosses: _Glosses) -> str:
    """Says who each is where they are first named, and takes them out of `glosses`."""
    for name in list(glosses):
        if found := re.search(rf"(?<!\w){re.escape(name)}(?![\w'’])", text, re.IGNORECASE):
            role, gloss = glosses.pop(name)
            is_explained = text.startswith(", who", found.end()) and not role.startswith("your ")
            if role not in text and not is_explained:
                text = f"{text[: found.end()]}{gloss}{text[found.end() :]}"
    return text.strip()
