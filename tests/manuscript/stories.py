"""Stories to export, played through the real referee."""

import re
from dataclasses import replace
from html import unescape

from talekeeper.engine import campaigns, referee
from talekeeper.engine.autopilot import Schemer, Sensible
from talekeeper.engine.diceless.durations import read_duration
from talekeeper.engine.diceless.sums import Circumstance
from talekeeper.engine.events import Event
from talekeeper.engine.formats import DECK, EVENTS, STORY
from talekeeper.engine.game import Game
from talekeeper.engine.moves import (
    Actor,
    Challenge,
    Chapter,
    Compete,
    Draw,
    End,
    Join,
    Move,
    Progress,
    SetRules,
    Side,
    Start,
    TakeRival,
)
from talekeeper.engine.plot.cards import Campaign, Deck
from talekeeper.engine.sheets import Sheet
from talekeeper.library.builtin import builtin_decks, for_play
from talekeeper.manuscript.export import export
from talekeeper.manuscript.source import Passage, Record, StorySource

ASH, BIRCH, CEDAR = PLAYERS = tuple(
    Actor(900_000_000_000_000_001 + at, name) for at, name in enumerate(("Ash", "Birch", "Cedar"))
)
DALE = Actor(900_000_000_000_000_004, "Dale")
NASTY = '<img src=x onerror="x()"> **@everyone** <@123456789012345678> \x01& שלום'


class Recording:
    """A game, with what storage would keep of it."""

    def __init__(self, deck: Deck | str = "frontier", seed: str = "seed-of-the-story") -> None:
        deck = for_play([builtin_decks()[deck]]) if isinstance(deck, str) else deck
        self.game: Game = referee.new_game(seed, deck, ASH)
        self.records: list[Record] = []
        self.moves: list[Move] = []
        self.passages: list[Passage] = []
        self._policy, self._schemer = Sensible(deck), Schemer(deck)

    def play(self, move: Move, actor: Actor = ASH) -> list[Event]:
        events = referee.play_in_place(self.game, actor, move)
        self.moves.append(move)
        self.keep(EVENTS.dump_json(events).decode(), self.game.seat_of(actor.user))
        return events

    def keep(self, events: str, seat: int | None = 0) -> None:
        self.records.append(Record(len(self.records) + 1, seat, events, 1_700_000_000))

    def start(
        self,
        goal: str | None,
        title: str = "",
        *,
        secret: bool = False,
        party: int = 3,
        campaign: Campaign | None = None,
    ) -> "Recording":
        self.play(Start(title, goal, secret, campaign=campaign))
        for player in PLAYERS[:party]:
            self.play(Join(), player)
        return self

    def sequel(self, goal: str | None = None, deck: Deck | str = "") -> "Recording":
        """The next part, in its lobby. A written campaign says which that is."""
        if part := campaigns.next_part(self.game.story):
            goal, deck = part.goal, part.deck
        after = Recording(deck or self.game.deck)
        after.game = campaigns.carry_on(self.game, after.game.deck, f"after-{self.game.story.seed[::-1]}", 0)
        return after.start(goal, party=0)

    def step(self) -> list[Event]:
        actor, move = self._schemer.rival_move(self.game) or self._policy.party_move(self.game)
        return self.play(move, actor)

    def finish(self) -> "Recording":
        while self.game.story.ending is None:
            self.step()
        return self

    def write(self, text: str, speaker: str | None = None, card: str | None = None, by: str = "Ash") -> None:
        kind = "speech" if speaker else "narration"
        number = len(self.passages) + 1
        self.passages.append(Passage(number, len(self.records), kind, by, speaker, text, 1_700_000_000, card))

    def part(self, *dropped: str) -> StorySource:
        story, deck = STORY.dump_json(self.game.story), DECK.dump_json(self.game.deck)
        return StorySource(story.decode(), deck.decode(), list(self.records), list(self.passages), dropped)

    def prose(self, *, mechanics: bool = False) -> str:
        """The story itself as plain text, a paragraph to a line."""
        html = export([self.part()], "html", mechanics=mechanics)[0].data.decode()
        story = html.split("<main>")[1].split("</main>")[0].replace("<hr/>", "* * *")
        return straight(unescape(re.sub("<[^>]+>", "", story))).strip()

    def left_out(self) -> str:
        """What the credits say of the scenes that the book has done without."""
        lines = export([self.part()], "markdown")[0].data.decode().splitlines()
        return straight("".join(one for one in lines if one.startswith("Left out of this telling")))


def straight(text: str) -> str:
    """With apostrophes as they are typed, so that a card's words can be looked for."""
    return text.replace("’", "'")


def campaign(seed: str = "a") -> list[StorySource]:
    """The built-in one, in mortal play and against a Rival. Whoever loses a Character brings another."""
    story = Recording("frontier", seed)
    written = story.game.deck.campaigns[0]
    story.start(written.parts[0].goal, campaign=written).play(SetRules(mortal=1))
    story.play(TakeRival(), DALE)
    parts: list[StorySource] = []
    for _ in written.parts:
        story = story.sequel() if parts else story
        while story.game.story.ending is None:
            for player in PLAYERS:
                if not story.game.owned(story.game.seat_of(player.user)):
                    story.play(Join(), player)
            story.step()
        parts.append(story.part())
    return parts


def hostile() -> StorySource:
    """Markup, a mention and a forbidden character in every name, and every kind of block in a passage."""
    story = Recording().start(None, NASTY, party=0)
    story.game.story.players[0].name = NASTY
    story.play(Join(Sheet(NASTY, {"Rogue": 2}, description=NASTY)), replace(BIRCH, name=NASTY))
    for _ in range(8):
        story.step()
    story.play(Chapter(NASTY))
    story.write(NASTY, speaker=NASTY, by=NASTY)
    story.write(
        "# a\n- b\n    1. ||c||\n-# d\n```e```\n>>> [f](https://bücher.example/ü%#a#b) http://-", "Dorn"
    )
    return story.part()


def many_scripts() -> StorySource:
    """A free-form session with chapters, diceless results, Discord's Markdown and players' HTML."""
    story = Recording("prompts")
    story.play(Chapter("The Ferry"))
    story.write('The ferry is late, and the river is "thinking about it". *Nobody* on the bank speaks first.')
    story.write("האם זו הדרך לעיר? אני מחכה כאן **שלושה** ימים!", "מרים", by="Birch")
    story.write("لا أحد يعبر النهر قبل الفجر. *انتظري* معنا.", "Yusuf", by="Cedar")
    story.write("「**渡し守**はどこ？」と彼女は聞いた。", "小雪")
    story.write("Он ушёл __вчера__ и не вернулся. नाव अभी भी यहीं है।", "Yusuf", by="Cedar")
    story.write("הנהר היה שקט באותו לילה, והירח עלה מעל ההרים. איש לא ידע מתי תגיע המעבורת, ואיש לא שאל.")
    story.play(Challenge(Side("מרים"), "yes", "swim across", circumstances=(Circumstance("the cold", -1),)))
    story.play(Compete(Side("Yusuf"), Side("the ferryman"), "the fare", (Circumstance("a sad story", 1),)))
    story.play(Chapter("הגדה השנייה"))
    story.play(Draw())
    story.write(
        "A board is nailed to the post:\n## Fares\n- People, ~~one penny~~ two\n- Goats\n  1. if sober\n"
        "> No credit.\n> *By order.*\n-# Someone has added <b>BOO</b> and <script>alert(1)</script>.\n"
        "The ferryman is ||her brother||. <:boat:123456789012345678> 🌙\n```\nKNOCK  KNOCK\n```"
    )
    story.write("I'll row.\n\nYou bail, and don't look at the water.", "Yusuf", by="Cedar")
    story.play(Progress(Side("Yusuf"), read_duration("2 hours"), "rowing across", (Circumstance("fog", -1),)))
    story.play(Chapter())
    story.write("By morning there is only the boat.")
    story.play(End())
    return story.part()
