"""What each event adds to the tale. To tell a new one, add a case here and its wording to `phrases`."""

from itertools import takewhile, zip_longest
from typing import assert_never

from talekeeper.engine import events as e
from talekeeper.engine.figures import own_figures
from talekeeper.engine.figures.templates import stopped_once
from talekeeper.engine.game import Game
from talekeeper.engine.plot.cards import Overcome, Pay
from talekeeper.engine.state import Ending
from talekeeper.manuscript.book import BookChapter, Break, Written
from talekeeper.manuscript.chronicle import Chronicle
from talekeeper.manuscript.markup.unprintable import one_line
from talekeeper.manuscript.prose import diceless_prose, spine
from talekeeper.manuscript.prose.chapter_draft import ChapterDraft
from talekeeper.manuscript.prose.choice_prose import Choices
from talekeeper.manuscript.prose.deck_lines import DeckLines
from talekeeper.manuscript.prose.defeat_prose import Defeat
from talekeeper.manuscript.prose.ending_prose import closing_paragraphs
from talekeeper.manuscript.prose.harm import Harm
from talekeeper.manuscript.prose.loose_ends import LooseEnd, loose_ends
from talekeeper.manuscript.prose.mechanics_notes import event_note
from talekeeper.manuscript.prose.on_stage import OnStage
from talekeeper.manuscript.prose.phrases import Phrases
from talekeeper.manuscript.prose.references import quoted, the
from talekeeper.manuscript.prose.roll_prose import Rolls
from talekeeper.manuscript.prose.scenes import Scenes
from talekeeper.manuscript.prose.sittings import in_sittings
from talekeeper.manuscript.prose.storylines import in_storylines, opening_scene
from talekeeper.manuscript.prose.threads import Beat, Thread
from talekeeper.manuscript.prose.verdicts import Telling, Verdict, tellings
from talekeeper.manuscript.prose.when_stuck_prose import is_passed_over, tell_when_stuck
from talekeeper.manuscript.source import Passage


class EventProse:
    def __init__(self, chronicle: Chronicle, phrases: Phrases, *, mechanics: bool, every_scene: bool) -> None:
        self.chronicle, self.mechanics = chronicle, mechanics
        self._unedited = mechanics or every_scene
        self.draft, self.phrases = ChapterDraft(), phrases
        self._entries = in_sittings(chronicle.entries)
        events = self._events = [
            event for entry in self._entries if isinstance(entry, list) for event in entry
        ]
        self._tellings = tellings(self._entries)
        self.stage = OnStage(chronicle.game.story, events)
        self._lines = DeckLines(chronicle.game)
        self.scenes = Scenes(self._lines, self.stage, self.draft, phrases, mechanics=mechanics)
        self._choices = Choices(self.stage, self.scenes, phrases)
        self._rolls = Rolls(self.stage, self.scenes, phrases)
        self._harm = Harm(self.stage, self.scenes, self.draft, phrases)
        self._secret = chronicle.game.plot.secret or any(type(one) is e.GoalDiscovered for one in events)
        # The Act that the story begins in. Its chapter opens early, to take in the Goal and the lobby.
        first = next((one for one in events if isinstance(one, e.ActOpened | e.RoundOpened)), None)
        self._first_act = first if isinstance(first, e.ActOpened) and not self._secret else None
        self._in_lobby = False  # And the Goal not yet told.
        self._round = 0
        self.left_out: list[Thread] = []
        self.loose_ends: list[LooseEnd] = []
        self._ending: tuple[Thread, Ending, str] | None = None  # Its place, and why it was lost.
        self._just_revealed = False
        self._written_about = False  # A passage follows this move.

    def tell(self) -> list[BookChapter]:
        self.phrases.open_chapter()
        for entry, following in zip_longest(self._entries, self._entries[1:]):
            if isinstance(entry, Passage):
                self._passage(entry)
            elif self.mechanics or not is_passed_over(entry, following):
                self._written_about = isinstance(following, Passage)
                self._move(entry)
        self.scenes.leave_off()
        if not self._unedited:
            self._edit()
        if self._ending:
            self._tell_ending(*self._ending)
        return self.draft.chapters()

    def _edit(self) -> None:
        """Makes a story of the record, now that it is known what led where."""
        game, items = self.chronicle.game, self.draft.items()
        if not spine.has_spine(game, items):
            return
        self.left_out = spine.side_scenes(game, items)
        self.scenes.forget({one.scene for one in self.left_out})
        for thread in self.left_out:
            thread.beats.clear()
        for thread in {one for one in items if isinstance(one, Thread)} - spine.written_about(items):
            thread.trim()
        self.loose_ends = loose_ends(self._lines, self.stage, {one.scene for one in self.left_out})
        opening = opening_scene(game, items)
        self.draft.revise(lambda chapter: in_storylines(game, chapter, opening))

    def _move(self, events: list[e.Event]) -> None:
        self.scenes.next_move()
        self._harm.next_move(events)
        for at, event in enumerate(events, 1):
            if isinstance(event, e.RoundOpened):
                self._harm.next_move(events[at:])
            self._event(event, events[at:])

    def _say(self, phrase: str, character: int, item: str = "", other: str = "") -> str:
        return self.phrases.say(phrase, self.stage.named(character), item=item, other=other)

    def _passage(self, passage: Passage) -> None:
        speaker = passage.speaker or (passage.author if passage.kind == "speech" else "")
        written = Written(passage.text, one_line(speaker))
        if not one_line(passage.text):
            return
        self._open_story()
        if passage.card:
            self.scenes.retell(passage.card, written)
            return
        if self._just_revealed and len(self.scenes.untold) == 1:  # It can only be about that card.
            self.scenes.tell_the_rest()
        self._choices.give_up_places()
        self.draft.add(written)

    def _event(self, event: e.Event, later: list[e.Event]) -> None:
        self._add(event, later)
        if not isinstance(event, Verdict):  # Its note goes where its outcome is told.
            self._note(event)
        if isinstance(event, e.RoundOpened):
            self.scenes.lead()

    def _verdict(self, telling: Telling) -> None:
        if isinstance(event := telling.event, e.Faced):
            self._just_revealed = False
            self._rolls.tell(event)
        else:
            self._open_story()
            self.stage.start()
            attempt = diceless_prose.tell_attempt(event.result) if telling.attempt else ""
            outcome = diceless_prose.tell_outcome(event.result, self.phrases) if telling.outcome else ""
            self.draft.begin().add(f"{attempt} {outcome}".strip())
        if telling.outcome:
            self._note(event)

    def _note(self, event: e.Event) -> None:
        if self.mechanics and (note := event_note(self.chronicle.game, event, self.stage.brief)):
            self.draft.note(note)

    def _add(self, event: e.Event, later: list[e.Event]) -> None:
        draft, scenes, stage = self.draft, self.scenes, self.stage
        match event:
            case e.Faced() | e.Judged():
                if telling := next(self._tellings):
                    self._verdict(telling)
                elif isinstance(event, e.Faced) and not event.lapsed:
                    scenes.outcomes[event.roll.card] = self._rolls.told[event.roll.id]
            case e.ChapterOpened(number, title):
                draft.open_chapter(f"Chapter {number}", one_line(title))
                scenes.open_chapter()
                self.phrases.open_chapter()
            case e.Prepared(opened):
                if opened:  # A free-form session's table is cleared for the story.
                    scenes.tell_the_rest()
                    stage.under_way, self._in_lobby = False, True
            case e.Began():
                self._open_story()
            case e.RoundOpened() | e.Dealt():
                draft.add(Break())
                stage.start()
                self._just_revealed = True
                if isinstance(event, e.Dealt):
                    scenes.reveal(scenes.of(event.card, event.cast), at_once=True)
                else:
                    self._round = event.round
            case e.RoundClosed():
                self._rolls.close_round()
                scenes.close_round()
            case e.ActOpened(number, title, text):
                text = self._lines.of_goal(text)
                if event is self._first_act:
                    draft.begin().add(text)
                elif draft.is_named_and_blank():  # A player's title is not thrown away.
                    draft.begin(cue=one_line(title)).add(text)
                else:
                    draft.open_act(f"Act {number}", one_line(title), text)
            case e.GoalDiscovered():
                self._secret = False
                self._tell_goal("discovered")
            case e.Ended(ending):
                self._end(ending)
            case e.Revealed(name, cast, cause):
                at_once = self._lines.card(name).kind in ("event", "prompt", "rival")
                scenes.reveal(scenes.of(name, cast), cause, at_once=at_once)
            case e.Discarded(name):
                scenes.discard(scenes.of(name))
            case e.KeystoneActivated(name, cast):
                scenes.activate(scenes.of(name, cast))
            case e.SchemeStruck(name, cast):
                stage.start()
                scenes.strike(scenes.of(name, cast))
            case e.AllyJoined(name, cast):
                scenes.befriend(scenes.of(name, cast))
            case e.AllyLeft(name, cast):
                scenes.part_with(scenes.of(name, cast))
            case e.ChoiceOffered():
                self._choices.offer(event)
            case e.Chose():
                self._choices.tell(event)
            case e.Recast():
                self._choices.recast(event)
            case e.Completed():
                self._rolls.complete(event)
            case e.Used():
                self._just_revealed = False
                self._use(event)
            case e.Stood(name, _, cast):
                scenes.stand(scenes.of(name, cast), _victims(later), self._harm.dying)
            case e.KeystoneEarned(name, earner):
                scene = scenes.of(name, event.cast)
                condition = scenes.card(scene).condition
                if isinstance(condition, Overcome):
                    self._count_latest()
                if condition and not isinstance(condition, Pay):  # Else a roll or a payment has told it.
                    draft.move_past(scene)
                    scenes.succeed(scene, earner)
                draft.milestone(one_line(name))
                draft.keep_for_act(scene)
                if self._round == 1 and _sets_out(self.chronicle.game, event):
                    draft.put_first(scene)
                else:
                    draft.put_last(scene)  # It leads to the next Keystone, or to the ending.
            case e.MilestoneReached(name):
                self._quote("milestone", name)
            case e.Changed():
                self._harm.change(event, later[0] if later else None)
            case e.Befell(source):  # No words, but its note goes under that card.
                draft.thread(scenes.of(source))
            case e.Sparked() | e.OracleAnswered():
                self._open_story()
                tell_when_stuck(draft, self._lines.game, event)
            case e.Progressed():
                self._open_story()
                stage.start()
                draft.begin().add(diceless_prose.tell_progress(event))
            case e.Joined(who, waiting):
                if not waiting and who not in stage.party:
                    stage.party.add(who)
                    if stage.under_way:
                        stage.appeared.add(who)
                        draft.move_past_deaths()
                        draft.aside(self._say("joined", who))
            case e.Left(who, waiting):
                if not waiting and who in stage.party:
                    stage.party.remove(who)
                    if stage.under_way:
                        draft.aside(self._say("left", who))
            case e.Acted(who, action, amount):
                if action in ("rest", "heal") and amount and (self.mechanics or self._written_about):
                    self._harm.recover(who, action)
            case e.RivalSeated(seat):
                stage.rival = seat
            case e.RivalLeft():
                stage.rival = None
            case e.Died():
                self._harm.die(event)
            case e.Exhausted(who):
                if self.mechanics or self._written_about:  # Like the Rest that ends it.
                    self._harm.exhaust(who)
            case e.Gave(who, to, _, item):
                if item:
                    draft.aside(self._say("gift", who, other=stage.name(to), item=the(item)))
            case e.Notice() | e.RulesSet() | e.Adjusted() | e.PartBegan() | e.Met():
                pass
            case e.Advanced(name):
                if isinstance(self._lines.card(name).condition, Overcome):
                    self._count_latest()
            case e.SchemeLaid() | e.LimitsChanged():
                pass  # Only the mechanics notes tell these.
            case _:
                assert_never(event)

    def _count_latest(self) -> None:
        """What has just been overcome counts towards a Keystone."""
        if thread := self.draft.latest:
            thread.matters = True

    def _open_story(self) -> None:
        """The Goal comes first, even before what is written in the lobby, where it was on show."""
        if self._in_lobby:
            self._in_lobby = False
            self.draft.add(Break())
            if self._first_act and not self.draft.is_named_and_blank():
                self.draft.open_chapter(f"Act {self._first_act.number}", one_line(self._first_act.title))
            if not self._secret:
                self._tell_goal()

    def _tell_goal(self, phrase: str = "") -> None:
        """With a mystery's suspects."""
        if goal := self.chronicle.goal:
            thread, figures = self.draft.begin(), own_figures.listed(self.chronicle.game)
            thread.add(phrase and goal.text and self.phrases.say(phrase))
            thread.add(self._lines.of_goal(goal.text))
            thread.presents = tuple(one.id for one in figures if one.first_role == goal.mystery)
        elif (story := self.chronicle.game.story).own_goal and story.title:  # Or else it is the title.
            self._quote("own_goal", story.own_goal.goal.name)

    def _quote(self, phrase: str, typed: str) -> None:
        self.draft.begin().add(stopped_once(self.phrases.say(phrase, item=quoted(typed), insist=True)))

    def _use(self, event: e.Used) -> None:
        deck, scene = self.chronicle.game.deck, self.scenes.of(event.source, event.cast)
        if event.how == "buy":
            about = deck.item[event.item].text if event.item in deck.item else ""
            bought = self._say("buy", event.character, item=the(event.item))
            self.scenes.outcome(scene, bought and f"{bought} {about}".rstrip())
        elif event.how != "special":
            self.scenes.succeed(scene, event.character)
        elif self.scenes.card(scene).kind == "ally":
            self.scenes.call_on(scene, event.character)
        elif self.scenes.card(scene).action:  # A Character's own abilities have no words.
            self.scenes.outcome(scene, self._say("special", event.character))

    def _end(self, ending: Ending) -> None:
        if ending.outcome == "closed":
            self.scenes.leave_off(waiting=False)
        cause = Defeat(self.stage, self.scenes, self.draft, self.phrases).cause(ending, self._events)
        self.scenes.untold.clear()  # Scenes that nobody reached would only hold up the ending.
        self.draft.add(Break())
        if self._secret:
            self._tell_goal("undiscovered")
        self._ending = self.draft.begin(), ending, cause

    def _tell_ending(self, place: Thread, ending: Ending, cause: str) -> None:
        """It is written last, because it speaks only of the scenes that have been kept."""
        untold = {one.epilogue for one in self.loose_ends}
        paragraphs = closing_paragraphs(self._lines.game, ending, cause, self.stage, self.phrases, untold)
        told = [Thread(closing=True, beats=[Beat([" ".join(filter(None, one))])]) for one in paragraphs]
        self.draft.revise(lambda items: [new for one in items for new in (told if one is place else [one])])


def _victims(later: list[e.Event]) -> list[int]:
    """Those whom the Consequences of a card that has just been left standing fall on."""
    its_own = takewhile(lambda one: not isinstance(one, e.Stood | e.RoundOpened), later)
    changes = (one for one in its_own if isinstance(one, e.Changed) and one.cause == "consequences")
    return [one.character for one in changes if one.character is not None]


def _sets_out(game: Game, event: e.KeystoneEarned) -> bool:
    """Whether it is the first of several steps, which the round's other scenes take for granted."""
    return game.goal is not None and game.goal.kind == "streamlined" and event.count == 1 < game.plot.needed
