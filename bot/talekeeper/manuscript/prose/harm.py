"""Wounds, weariness and deaths. Those who share one share a sentence, or it would read as a roll call."""

from collections.abc import Sequence
from itertools import takewhile

from talekeeper.engine import events as e
from talekeeper.engine.plot.effects import Gain
from talekeeper.manuscript.prose.chapter_draft import ChapterDraft
from talekeeper.manuscript.prose.on_stage import OnStage
from talekeeper.manuscript.prose.phrases import Phrases
from talekeeper.manuscript.prose.references import together
from talekeeper.manuscript.prose.scenes import Scenes
from talekeeper.manuscript.prose.threads import Beat, Thread


class Harm:
    def __init__(self, stage: OnStage, scenes: Scenes, draft: ChapterDraft, phrases: Phrases) -> None:
        self._stage, self._scenes, self._draft, self._phrases = stage, scenes, draft, phrases
        self.dying: list[int] = []  # In this move. Lesser harm goes untold.
        self._hurt: dict[int | None, None] = {}
        self._weary: tuple[Thread | None, list[str]] = None, []
        self._recovering: dict[str, tuple[Beat, list[str]]] = {}  # By action.

    def next_move(self, events: Sequence[e.Event]) -> None:
        """Also for the rest of a move that opens a round: deaths in two rounds are told apart."""
        this_round = takewhile(lambda one: not isinstance(one, e.RoundOpened), events)
        self.dying = [one.character for one in this_round if isinstance(one, e.Died)]

    def change(self, event: e.Changed, following: e.Event | None) -> None:
        """Only Wounds are told."""
        # What a Rival adds to a card's Consequences is told with that card.
        scene = self._scenes.of(event.source)
        thread = None if event.cause == "consequences" else self._draft.thread(scene)
        if thread is None and event.cause != "action":
            thread = self._draft.latest
        wounded = any(isinstance(one, Gain) and one.resource == "wounds" for one in event.changes)
        # A failure's or a choice's own line says how it hurt.
        if wounded and event.cause not in ("penalty", "choice") and event.character not in self.dying:
            self._hurt[event.character] = None
        if isinstance(following, e.Changed) and following.source == event.source:
            return
        # An Act's words show nothing that could have done the harm.
        if self._hurt and thread and thread.scene and thread.beats:
            lines, names = thread.beats[-1].lines, together(map(self._stage.name, self._hurt))
            # After a line about whoever failed, a word about somebody else would seem to move the blow.
            failed = self._scenes.failed.get(scene, []) if event.cause == "consequences" else []
            bystander = bool(failed) and self._hurt.keys().isdisjoint(failed)
            if len(self._hurt) > 1:
                lines.append(self._phrases.say("all_hurt", names))
                thread.padding.append(lines[-1])
            elif not bystander and names.casefold() not in " ".join(lines).casefold():
                lines.append(self._phrases.say("hurt", names))
        self._hurt.clear()

    def exhaust(self, who: int) -> None:
        latest = self._draft.latest
        if who in self.dying or (latest and any(beat.apart for beat in latest.beats)):
            return  # A choice has the last word in its scene.
        (thread, names), name = self._weary, self._stage.name(who)
        if thread and thread is self._draft.latest and thread.last_words and name not in names:
            names.append(name)
            thread.last_words[-1] = (
                self._phrases.say("all_exhausted", together(names)) or thread.last_words[-1]
            )
        else:
            self._draft.run_on(self._phrases.say("exhausted", name))
            self._weary = self._draft.latest, [name]

    def recover(self, who: int, action: str) -> None:
        (beat, names), name = self._recovering.get(action, (None, [])), self._stage.name(who)
        if beat and self._draft.is_open_aside(beat):
            names.append(name)
            beat.lines[0] = self._phrases.say(f"all_{action}", together(names)) or beat.lines[0]
            self._draft.aside("")  # Its note goes under that paragraph.
        else:
            self._recovering[action] = self._draft.aside(self._phrases.say(action, name)), [name]

    def die(self, event: e.Died) -> None:
        """Those who die in one move share a paragraph, which follows what killed the last of them."""
        stage, draft = self._stage, self._draft
        stage.fallen.add(event.character)
        stage.appeared.add(event.character)
        stage.party.discard(event.character)
        if event.character != self.dying[-1]:
            return
        names = together(map(stage.full, self.dying))
        lines = [self._phrases.say("dies" if len(self.dying) == 1 else "all_die", names, insist=True)]
        if len(stage.party) == 1:
            lines.append(self._phrases.say("mourns", stage.name(*stage.party)))
        elif stage.party:
            lines.append(self._phrases.say("all_mourn"))
        thread = (draft.latest if event.source else None) or draft.begin()
        thread.deaths.append(" ".join(lines))
