"""Each card's scene: told once, and held back until there is an outcome to put beside it."""

import re
from collections.abc import Sequence, Set
from functools import partial
from itertools import count
from typing import Literal

from talekeeper.engine.figures.templates import Named
from talekeeper.engine.plot import goals
from talekeeper.engine.plot.cards import Card
from talekeeper.engine.state import Cast, Cause
from talekeeper.manuscript.book import Because, Written
from talekeeper.manuscript.chronicle import sentences
from talekeeper.manuscript.prose.chapter_draft import ChapterDraft
from talekeeper.manuscript.prose.deck_lines import DeckLines, Scene
from talekeeper.manuscript.prose.mechanics_notes import card_note
from talekeeper.manuscript.prose.on_stage import OnStage
from talekeeper.manuscript.prose.options import as_chosen
from talekeeper.manuscript.prose.phrases import Phrases
from talekeeper.manuscript.prose.references import SOMEONE, ally_name, quoted
from talekeeper.manuscript.prose.threads import Beat, Thread

_LEANS_ON_NAME = re.compile(r"(?:It|Its|He|His|She|Her|They|Their|This|These)\b")
_FAILURES = ("penalty", "consequences")


def leans_on_name(text: str) -> bool:
    """“It has been opened by three authorities” needs its title to say what “it” is."""
    return not text or _LEANS_ON_NAME.match(text) is not None


class Scenes:
    def __init__(
        self, lines: DeckLines, stage: OnStage, draft: ChapterDraft, phrases: Phrases, *, mechanics: bool
    ) -> None:
        self.lines, self._stage, self._draft, self._phrases = lines, stage, draft, phrases
        self._mechanics = mechanics
        self.untold: dict[Scene, None] = {}
        self.told: dict[Scene, Thread] = {}  # Every scene that the reader has met, and where it last began.
        self.outcomes: dict[str, Beat] = {}  # What a Tell-it passage about each card would follow.
        self.failed: dict[Scene, list[int]] = {}  # Who has failed each since it came up.
        self._latest: dict[str, Scene] = {}  # By card.
        self._causes: dict[Scene, Cause] = {}  # Of follow-ups that are still untold.
        self._choices: dict[Scene, Beat] = {}
        self._anchors = count(1)
        self._familiar: set[Scene] = set()  # Told in this chapter, so a new copy needs only its name.
        self._stood: set[Scene] = set()
        self._overcome: set[Scene] = set()  # Since it last came up: any more of it is a second copy.
        self._said: set[tuple[Scene, str]] = set()  # Each scene's lines that this chapter has had.
        self._lurking: dict[Scene, None] = {}  # Rival cards in play, with their aftermath still to tell.
        self._called: set[Scene] = set()  # Allies whose action has been taken this round.
        self._missed: dict[Scene, Beat] = {}  # This round's latest failure at each.
        self._leading: Scene | None = None
        self._this_move: set[str] = set()  # Cards with an outcome in the latest move.

    def remember(self, earlier: "Scenes") -> None:
        """In a campaign, a card that the part before has told is no longer news. A Keystone always is."""
        self._familiar = {
            one
            for one in earlier._familiar
            if (card := self.card(one)) == earlier.card(one) and not card.keystone
        }
        self._said = {one for one in earlier._said if one[0] in self._familiar}
        self.told = {one: earlier.told[one] for one in self._familiar}
        self._anchors = earlier._anchors

    def forget(self, scenes: Set[Scene | None]) -> None:
        """They have been left out, so a later part must tell them afresh."""
        self._familiar -= scenes

    def next_move(self) -> None:
        self._this_move.clear()

    def of(self, card: str, cast: Cast | None = None) -> Scene:
        """An event that gives no cast is about the card's latest scene."""
        if cast is not None:
            self._latest[card] = Scene(card, cast)
        return self._latest.get(card) or Scene(card)

    def card(self, scene: Scene) -> Card:
        return self.lines.card(scene.card)

    def reveal(self, scene: Scene, cause: Cause | None = None, *, at_once: bool = False) -> None:
        self.untold[scene] = None
        self.failed.pop(scene, None)
        self._stood.discard(scene)
        self._overcome.discard(scene)
        if cause:
            self._causes[scene] = cause
        if scene.card not in self._this_move:
            self.outcomes.pop(scene.card, None)
        if (card := self.card(scene)).kind == "rival" and card.aftermath and not card.consequences:
            self._lurking[scene] = None
        if at_once:
            self._open_to_passages(scene)

    def activate(self, scene: Scene) -> None:
        """A Keystone that brings cards or takes time leads the next round: they make no sense before it."""
        self.reveal(scene)
        self._draft.keep_for_act(scene)
        card = self.card(scene)
        self._leading = scene if card.condition or card.effect else None

    def lead(self) -> None:
        if self._leading in self.untold:
            self.thread(self._leading)

    def strike(self, scene: Scene) -> None:
        self.reveal(scene, at_once=True)
        self.thread(scene).cue = f"The Rival’s move: {scene.card}"

    def befriend(self, scene: Scene) -> None:
        """An Ally who had to be won over has had the joining told with that."""
        card = self.card(scene)
        if not (card.challenge or card.corrupt):
            self.outcome(scene, self._own(scene, "success", "ally_joins", "ally_returns"))
        elif not card.success:
            self.thread(scene).add(self._phrases.say("ally_joins"))

    def part_with(self, scene: Scene) -> None:
        """After whatever they last helped with. An Ally with no farewell of their own just drops out."""
        if self.card(scene).aftermath or self._mechanics:
            self._draft.set_apart(scene)
            farewell = self._own(scene, "aftermath", "ally_leaves", "ally_leaves_again")
            self._mention(scene, farewell)
            if thread := self._draft.thread(scene):
                thread.padding.append(farewell)

    def call_on(self, scene: Scene, hero: int) -> None:
        phrase = "ally_acts_too" if scene in self._called else "ally_acts"
        self._called.add(scene)
        self._mention(scene, self._phrases.say(phrase, self._stage.name(hero), other=self.ally(scene)))

    def ally(self, scene: Scene) -> str:
        """The figure who is the Ally, if its scene has one who is not there for the whole story."""
        bound = self.lines.game.plot.bound
        own = (one for key, one in scene.cast if key not in bound and self.lines.game.figure(one).is_person)
        return next((self.lines.figure(one).name for one in own), ally_name(scene.card))

    def discard(self, scene: Scene) -> None:
        """It never happened, unless somebody has written about it."""
        self.untold.pop(scene, None)
        self._lurking.pop(scene, None)
        self._causes.pop(scene, None)
        if self._draft.unsay(scene):
            self._familiar.discard(scene)
            self.outcomes.pop(scene.card, None)

    def thread(self, scene: Scene) -> Thread:
        """Where more about this scene goes, with its text or a reminder of it in place."""
        draft, is_new = self._draft, scene in self.untold or scene not in self.told
        self.untold.pop(scene, None)
        if thread := draft.thread(scene):
            self.told.setdefault(scene, thread)
            return thread
        card = self.card(scene)
        is_keystone = goals.is_keystone(self.lines.game, card)
        if not is_new:
            thread = draft.begin(scene)
            thread.resumes, thread.is_landmark = self.told[scene], is_keystone
            return thread
        text, cause = self.lines.fill(scene, card.text), self._causes.pop(scene, None)
        if scene in self._familiar:
            thread = draft.begin(scene, f"{self._cite(scene).rstrip('.')}, again")
            if card.kind in ("event", "prompt"):  # Its scene is all that it has.
                thread.add(text)
            elif card.kind in ("scheme", "rival"):
                thread.add(self._phrases.say(f"{card.kind}_again"))
        else:
            # Any text may lean on its card's name, unless it opens with that or its cause introduces it.
            introduced = cause or card.name.rstrip("…").casefold() in sentences(text)[0].casefold()
            titled = is_keystone or leans_on_name(text) or not introduced
            thread = draft.begin(scene, card.name if titled else "")
            thread.add(text or (self._phrases.say("rival_comes") if card.kind == "rival" else ""))
        thread.is_landmark = is_keystone
        if cause:
            self._tie(thread, cause)
        self.told[scene] = thread
        self._familiar.add(scene)
        if self._mechanics:
            thread.notes.append(self.lines.fill(scene, card_note(card)))
        return thread

    def outcome(self, scene: Scene, line: str) -> Beat:
        self._this_move.add(scene.card)
        if scene in self._overcome:
            self._overcome.remove(scene)
            self.thread(scene).add(self._phrases.say("another"))
        card, beat = self.card(scene), self.thread(scene).add(line)
        beat.question = self.lines.fill(scene, card.question)
        # An answer to a question does not tell the outcome, and a line about figures may hold a clue.
        beat.gives_way = not (card.question or scene.cast)
        self.outcomes[scene.card] = beat
        return beat

    def pad(self, scene: Scene, line: str) -> str:
        """Marks a line that an edited story does without."""
        self.thread(scene).padding.append(line)
        return line

    def paragraph(self, scene: Scene) -> Beat:
        """An empty one, after all that has been told of the scene."""
        beat = self.thread(scene).add("")
        beat.apart = True
        return beat

    def chose(self, scene: Scene, beat: Beat) -> None:
        self._draft.thread(scene)  # Its note goes there.
        self._choices[scene] = self.outcomes[scene.card] = beat
        beat.question = self.lines.fill(scene, self.card(scene).question)

    def succeed(self, scene: Scene, hero: int | None) -> Beat:
        thread = self.thread(scene)
        if thread.resumes and self.failed.get(scene) and not thread.beats and self.card(scene).challenge:
            thread.add(self._phrases.say("second_chance"))
        beat = self.outcome(scene, self._line(scene, "success", self._stage.named(hero)))
        self._lurking.pop(scene, None)
        thread.heroes += [] if hero is None else [hero]
        if self.card(scene).kind == "obstacle":
            self._overcome.add(scene)
        return beat

    def fail(self, scene: Scene, hero: int) -> Beat:
        who = self._stage.named(hero)
        if failed := self.failed.setdefault(scene, []):
            line = self.pad(scene, self._phrases.say("same_fails" if hero in failed else "other_fails", who))
        else:
            line = self._line(scene, "failure", who)
        beat = self.outcome(scene, line)
        beat.idle, self._missed[scene] = bool(failed), beat
        failed.append(hero)
        return beat

    def stand(self, scene: Scene, victims: list[int], dying: Sequence[int] = ()) -> None:
        """A card that stays has its aftermath told once.

        That carries on from the line about whoever failed, so it names them, unless it kills somebody else.
        """
        told = scene in self._stood or self.card(scene).kind == "ally"  # An Ally's is the farewell.
        failed = sorted(self.failed.get(scene, ()), key=lambda one: one not in victims)
        killed = [one for one in victims if one in dying]
        victim = self._stage.named(next(iter(killed + failed + victims), None), peek=True)
        self.outcome(scene, "" if told else self._line(scene, "aftermath", victim))
        self._stood.add(scene)

    def retell(self, card: str, passage: Written) -> None:
        if card not in self.outcomes:
            self._open_to_passages(self.of(card))
        self.outcomes[card].passages.append(passage)

    def close_round(self) -> None:
        """Lets go of the chances that nobody took. Cards that stay, or have an aftermath coming, wait."""
        self._called.clear()
        self._own_up()
        for scene in list(self._lurking):
            del self._lurking[scene]
            self.stand(scene, [])
        for scene in list(self.untold):
            card = self.card(scene)
            if card.kind == "obstacle" or card.consequences or goals.stays(self.lines.game, card):
                continue
            if card.text and scene not in self._familiar and self._mechanics:
                phrase = "ally_missed" if card.kind == "ally" else "unsold" if card.wares else "passed"
                self.outcome(scene, self._phrases.say(phrase))
            else:
                del self.untold[scene]
                self._causes.pop(scene, None)

    def open_chapter(self) -> None:
        self._familiar.clear()
        self._said.clear()

    def tell_the_rest(self) -> None:
        for scene in list(self.untold):
            self.thread(scene)

    def leave_off(self, *, waiting: bool = True) -> None:
        """Ends on what is still on the table, by name alone if its scene has been told before."""
        table = {Scene(slot.card, slot.cast) for slot in self.lines.game.plot.table}
        for scene in list(self.untold):
            if (scene in table or not scene.cast) and not (thread := self.thread(scene)).beats and waiting:
                thread.add(self._phrases.say("waiting", about=scene.card))

    def _open_to_passages(self, scene: Scene) -> None:
        """The scene is its own outcome."""
        thread = self.thread(scene)
        beat = self.outcomes[scene.card] = thread.beats[0] if len(thread.beats) == 1 else thread.add("")
        beat.question, beat.gives_way = self.lines.fill(scene, self.card(scene).question), False

    def _cite(self, scene: Scene) -> str:
        """A scene that is to be called by its name is given that name where it was told."""
        if first := self.told.get(scene):
            first.add_title()
        return scene.card

    def _own_up(self) -> None:
        """A card's line for a failure is often a joke. If no aftermath follows, the loss needs saying."""
        for scene, beat in self._missed.items():
            card, thread = self.card(scene), self.told.get(scene)
            is_last_word = thread is not None and bool(thread.beats) and thread.beats[-1] is beat
            if is_last_word and card.failure and not (card.kind == "obstacle" or card.consequences):
                stays = goals.stays(self.lines.game, card)
                beat.lines.append(self._phrases.say("not_yet" if stays else "chance_lost"))
        self._missed.clear()

    def _tie(self, thread: Thread, cause: Cause) -> None:
        """Has a follow-up open with what brought it."""
        scene = thread.cause = Scene(cause.card, cause.cast)
        target = self._choices.get(scene) if cause.trigger == "choice" else self.told.get(scene)
        if target:
            target.anchor = target.anchor or f"cause-{next(self._anchors)}"
        anchor, doer = target.anchor if target else "", cause.character
        if cause.trigger == "consequences":
            doer = next(iter(self.failed.get(scene, ())), None)
        say = partial(self._phrases.say, name=self._stage.named(doer, peek=True), insist=True)
        if cause.trigger == "choice":
            thread.because = Because(say("choice_returns", choice=as_chosen(cause.choice)), anchor)
            return
        phrase = "failure_returns" if cause.trigger in _FAILURES and doer is not None else "sequel"
        thread.because = Because(say(phrase, card=quoted(self._cite(scene))), anchor)
        thread.because_near = Because(say(f"{phrase}_near"), anchor)

    def _mention(self, scene: Scene, line: str) -> None:
        """An Ally needs no reminder of who they are in a line that has their name."""
        if self.ally(scene).casefold() in line.casefold() and not self._draft.thread(scene):
            self._draft.begin(scene)
        if line or self._mechanics:
            self.outcome(scene, line)

    def _own(self, ally: Scene, which: Literal["success", "aftermath"], unwritten: str, again: str) -> str:
        """An Ally's line that is about no Character."""
        written = getattr(self.card(ally), which)
        if written and (ally, which) not in self._said:
            return self._line(ally, which, Named(SOMEONE))
        return self._phrases.say(again if written else unwritten, self.ally(ally))

    def _line(self, scene: Scene, which: Literal["success", "failure", "aftermath"], who: Named) -> str:
        """The card's own line, but only once a chapter: no joke is as good the second time."""
        line: str = getattr(self.card(scene), which)
        if not line or (scene, which) in self._said:
            return self._phrases.say(f"{which}_again" if line else which, who, about=scene.card)
        self._said.add((scene, which))
        return self.lines.fill(scene, line, who)
