"""Each card's scene: told once, and held back until there is an outcome to put beside it."""

import re
from typing import Literal

from talekeeper.engine.game import Game
from talekeeper.engine.plot import goals
from talekeeper.engine.plot.cards import Card
from talekeeper.manuscript.book import Written
from talekeeper.manuscript.prose.chapter_draft import Beat, ChapterDraft, Thread
from talekeeper.manuscript.prose.mechanics_notes import card_note
from talekeeper.manuscript.prose.phrases import Phrases
from talekeeper.manuscript.prose.references import SOMEONE, ally_name, with_name

# "It has been opened by three authorities" needs its title to say what "it" is.
_LEANS_ON_NAME = re.compile(r"(?:It|Its|He|His|She|Her|They|Their|This|These)\b")


class Scenes:
    def __init__(self, game: Game, draft: ChapterDraft, phrases: Phrases, *, mechanics: bool) -> None:
        self._game, self._draft, self._phrases, self._mechanics = game, draft, phrases, mechanics
        self.untold: dict[str, Card] = {}
        self.told: set[str] = set()  # Every card that the reader has met.
        self.outcomes: dict[str, Beat] = {}  # What a Tell-it passage about each card would replace.
        self._familiar: set[str] = set()  # Told in this chapter, so a new copy needs only its name.
        self._failed: dict[str, set[str]] = {}  # Who has failed each card since it came up.
        self._stood: set[str] = set()
        self._overcome: set[str] = set()  # Since it last came up: any more of it is a second copy.
        self._said: set[tuple[str, str]] = set()  # Each card's lines that this chapter has had.
        self._lurking: dict[str, None] = {}  # Rival cards in play, with their aftermath still to tell.
        self._called: set[str] = set()  # Allies whose action has been taken this round.
        self._leading: str | None = None
        self._this_move: set[str] = set()  # Cards with an outcome in the latest move.

    def remember(self, earlier: "Scenes") -> None:
        """In a campaign, a card that the part before has told is no longer news. A Keystone always is."""
        cards = {name: self.card(name) for name in earlier._familiar}
        self._familiar = {
            name for name, one in cards.items() if one == earlier.card(name) and not one.keystone
        }
        self._said = {one for one in earlier._said if one[0] in self._familiar}

    def next_move(self) -> None:
        self._this_move.clear()

    def card(self, name: str) -> Card:
        """A free-form session's cards may be from a deck that the story has since given up."""
        return self._game.deck.card.get(name) or Card(name, "prompt")

    def reveal(self, name: str, *, at_once: bool = False) -> None:
        self.untold[name] = self.card(name)
        self._failed.pop(name, None)
        self._stood.discard(name)
        self._overcome.discard(name)
        if name not in self._this_move:
            self.outcomes.pop(name, None)
        if (card := self.card(name)).kind == "rival" and card.aftermath and not card.consequences:
            self._lurking[name] = None
        if at_once:
            self.outcomes[name] = self.thread(name).add("")

    def activate(self, name: str) -> None:
        """A Keystone that brings cards or takes time leads the next round: they make no sense before it."""
        self.reveal(name)
        self._draft.keep_for_act(name)
        card = self.card(name)
        self._leading = name if card.condition or card.effect else None

    def lead(self) -> None:
        if self._leading in self.untold:
            self.thread(self._leading)

    def strike(self, name: str) -> None:
        self.reveal(name, at_once=True)
        self.thread(name).cue = f"The Rival’s move: {name}"

    def befriend(self, name: str) -> None:
        """An Ally who had to be won over has had the joining told with that."""
        card = self.card(name)
        if not (card.challenge or card.corrupt):
            self.outcome(name, self._own(name, "success", "ally_joins", "ally_returns"))
        elif not card.success:
            self.thread(name).add(self._phrases.say("ally_joins"))

    def part_with(self, name: str) -> None:
        self._mention(name, self._own(name, "aftermath", "ally_leaves", "ally_leaves_again"))

    def call_on(self, name: str, hero: str) -> None:
        phrase = "ally_acts_too" if name in self._called else "ally_acts"
        self._called.add(name)
        self._mention(name, self._phrases.say(phrase, hero, other=ally_name(name)))

    def discard(self, name: str) -> None:
        """It never happened, unless somebody has written about it."""
        self.untold.pop(name, None)
        self._lurking.pop(name, None)
        if self._draft.unsay(name):
            self._familiar.discard(name)
            self.outcomes.pop(name, None)

    def thread(self, name: str) -> Thread:
        """Where more about this card goes, with its scene or a reminder of it in place."""
        card, draft = self.untold.pop(name, None), self._draft
        self.told.add(name)
        if thread := draft.thread(name):
            return thread
        if card is None:
            return draft.begin(name, "" if draft.follows_on(name) else name)
        if name in self._familiar:
            thread = draft.begin(name, f"{name.rstrip('.')}, again")
            if card.kind in ("event", "prompt"):  # Its scene is all that it has.
                thread.add(card.text)
            elif card.kind in ("scheme", "rival"):
                thread.add(self._phrases.say(f"{card.kind}_again"))
        else:
            thread = draft.begin(name, name if not card.text or _LEANS_ON_NAME.match(card.text) else "")
            thread.add(card.text or (self._phrases.say("rival_comes") if card.kind == "rival" else ""))
        self._familiar.add(name)
        if self._mechanics:
            thread.notes.append(card_note(card))
        return thread

    def outcome(self, name: str, line: str) -> Beat:
        self._this_move.add(name)
        if name in self._overcome:
            self._overcome.remove(name)
            self.thread(name).add(self._phrases.say("another"))
        self.outcomes[name] = self.thread(name).add(line, outcome=True)
        return self.outcomes[name]

    def succeed(self, name: str, hero: str) -> Beat:
        beat = self.outcome(name, self._line(name, "success", hero))
        self._lurking.pop(name, None)
        if self.card(name).kind == "obstacle":
            self._overcome.add(name)
        return beat

    def fail(self, name: str, hero: str) -> Beat:
        if failed := self._failed.setdefault(name, set()):
            line = self._phrases.say("same_fails" if hero in failed else "other_fails", name=hero)
        else:
            line = self._line(name, "failure", hero)
        failed.add(hero)
        return self.outcome(name, line)

    def stand(self, name: str, victim: str) -> None:
        """A card that stays has its aftermath told once."""
        told = name in self._stood or self.card(name).kind == "ally"  # An Ally's is the farewell.
        self.outcome(name, "" if told else self._line(name, "aftermath", victim))
        self._stood.add(name)

    def retell(self, name: str, passage: Written) -> None:
        if name not in self.outcomes:
            self.outcomes[name] = self.thread(name).add("")
        self.outcomes[name].passages.append(passage)

    def close_round(self) -> None:
        """Tells the chances that nobody took. Cards that stay, or have an aftermath coming, wait."""
        self._called.clear()
        for name in list(self._lurking):
            if not self._draft.thread(name):  # In a round that would otherwise forget them.
                del self._lurking[name]
                self.stand(name, SOMEONE)
        for name, card in list(self.untold.items()):
            if card.kind == "obstacle" or card.consequences or goals.stays(self._game, card):
                continue
            if name in self._familiar or not card.text:
                del self.untold[name]
            else:
                phrase = "ally_missed" if card.kind == "ally" else "unsold" if card.wares else "passed"
                self.outcome(name, self._phrases.say(phrase))

    def open_chapter(self) -> None:
        self._familiar.clear()
        self._said.clear()

    def tell_the_rest(self) -> None:
        for name in list(self.untold):
            self.thread(name)

    def leave_off(self) -> None:
        """Ends on what is still on the table, by name alone if its scene has been told before."""
        for name in list(self.untold):
            if not (thread := self.thread(name)).beats:
                thread.add(self._phrases.say("waiting"))

    def _mention(self, ally: str, line: str) -> None:
        """An Ally needs no reminder of who they are in a line that has their name."""
        if ally_name(ally).casefold() in line.casefold() and not self._draft.thread(ally):
            self._draft.begin(ally)
        self.outcome(ally, line)

    def _own(self, ally: str, which: Literal["success", "aftermath"], unwritten: str, again: str) -> str:
        """An Ally's line that is about no Character."""
        written = getattr(self.card(ally), which)
        if written and (ally, which) not in self._said:
            return self._line(ally, which, SOMEONE)
        return self._phrases.say(again if written else unwritten, ally_name(ally))

    def _line(self, card: str, which: Literal["success", "failure", "aftermath"], name: str) -> str:
        """The card's own line, but only once a chapter: no joke is as good the second time."""
        line: str = getattr(self.card(card), which)
        if not line:
            return self._phrases.say(which, name=name)
        if (card, which) in self._said:
            return self._phrases.say(f"{which}_again", name=name)
        self._said.add((card, which))
        return with_name(line, name)
