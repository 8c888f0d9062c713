"""Every command and button that changes or removes something, against everyone who might try it.

Ana hosts and plays Alessa. Ben, the player, has Sharaka. Cy has D’Arcy, and what is Cy's is the target
wherever a right is over someone else's thing.
"""

import re
import sqlite3
from contextlib import closing

import pytest

from talekeeper.engine.figures.saved_cast import SavedCast, SavedFigure
from talekeeper_cogs.core.addresses import address
from talekeeper_cogs.core.post import Button, Item, Menu, Post
from tests.cogs.small_decks import GUARDS, RIDDER, WOLF, deck, toll_road

SCHEME = {"name": "Sabotage", "kind": "scheme", "effect": "Every Character loses Resolve"}
DECK = deck(GUARDS, RIDDER, WOLF, SCHEME)
MINE = SavedCast("Mine", (SavedFigure("Bettany", "friend"),))

EVERYONE = {"onlooker", "passer-by", "player", "rival", "host", "moderator"}
PLAYERS, PARTY = {"player", "rival", "host"}, {"player", "host"}
HOST, MODERATOR, NOBODY = {"host"}, {"moderator"}, set()


def slash(name, /, **options):
    async def run(table, who):
        named = {
            key: getattr(table.world, value) if key == "player" else value for key, value in options.items()
        }
        await who.slash(name, **named)

    return run


def press(verb, argument="", *, pick=None, then=None):
    """On a message of the test's own, as if the real button had been posted for all to see."""

    async def run(table, who):
        to = address(table.story, verb, argument.format(**vars(table)))
        post = Post().add("Try it")
        post.add(Menu("Menu", to, [Item("It", pick.format(**vars(table)))]) if pick else (Button("It", to),))
        await table.world.bot.get_channel(who.channel.id).send(view=post.view())
        answer = await (who.choose if pick else who.press)("It", on=who.screen[-1])
        if then and answer.result.modal:
            await who.submit(answer, **then)

    return run


def confirmed(name, label, **options):
    async def run(table, who):
        answer = await who.slash(name, **options)
        if any(one.startswith(label) for one in answer.labels):
            await who.press(label, on=answer)

    return run


TABLE = {
    "lobby": {
        "pick the Goal": (press("goal", pick="none"), HOST),
        "pick the deck": (press("deck", pick="Test"), HOST),
        "pick the rules": (press("rules", pick="tutorial"), HOST),
        "pick the pace": (press("pace", pick="600"), HOST),
        "Three questions": (press("questions", then={"villain": "Vosk"}), PLAYERS | MODERATOR),
        "Begin": (press("do", "draw:0:0"), PARTY),
    },
    "round": {
        "/story rules": (slash("story rules", tutorial=True), HOST),
        "/story pace": (slash("story pace", pace="post"), HOST),
        "/story record": (slash("story record", on=True), HOST),
        "/story chapter": (slash("story chapter"), HOST),
        "/story adjust": (slash("story adjust", character="D’Arcy", wealth=5), HOST),
        "/story skip": (slash("story skip", character="D’Arcy"), HOST),
        "Skip the others": (press("do", "skip::1"), HOST),
        "/story end": (confirmed("story end", "End the story"), HOST),
        "End the story": (press("do", "end"), HOST),
        "/story host": (slash("story host", player="cy"), HOST | MODERATOR),
        "/story start over it": (confirmed("story start", "End it"), HOST | MODERATOR),
        "/story undo another's move": (slash("story undo"), HOST | MODERATOR),
        "/story pause": (slash("story pause"), PLAYERS),
        "/story resume": (slash("story resume"), PLAYERS),
        "/story away": (slash("story away", away=True), PLAYERS),
        "unseat the Rival": (slash("story leave", rival=True), {"rival", "host"}),
        "play a scheme": (press("do", "scheme:3:1"), {"rival"}),
        "/xcard": (slash("xcard"), EVERYONE),
        "/challenge": (slash("challenge", ability="yes"), EVERYONE),
        "/narrate": (slash("narrate", text="A word."), EVERYONE),
        "/story join": (slash("story join"), EVERYONE - {"rival"}),
    },
    "characters": {
        "/face": (slash("face", card="Bored Guards", character="D’Arcy"), HOST),
        "/act pass": (slash("act pass", character="D’Arcy"), HOST),
        "/act use": (slash("act use", what="Corrupt Ridder", character="D’Arcy"), HOST),
        "/act give": (slash("act give", to="Sharaka", character="D’Arcy"), HOST),
        "/challenge": (slash("challenge", ability="yes", character="D’Arcy"), HOST),
        "/progress": (slash("progress", duration="1 day", character="D’Arcy"), HOST),
        "/say": (slash("say", text="Not mine.", character="D’Arcy"), HOST),
        "/story leave": (slash("story leave", character="D’Arcy"), HOST),
        "/story lend": (slash("story lend", player="ben", character="D’Arcy"), HOST),
        "/story host": (slash("story host", player="ben", character="D’Arcy"), HOST),
    },
    "open roll": {
        "Reroll": (press("do", "reroll:{roll}:1:0"), HOST),
        "Accept": (press("do", "accept:{roll}"), HOST),
        "Spend Inspiration": (press("do", "inspire:{roll}:1"), NOBODY),
        "Tell it": (press("tell", "{revision}:0", then={"text": "So it went."}), PLAYERS),
    },
    # D’Arcy has overcome the Toll Thief, and Cy has added Tam to the cast. Everyone has a saved cast.
    "choice": {
        "Choose": (press("do", "choose:{choice}:0"), HOST),
        "/cast add": (slash("cast add", name="Io"), PLAYERS | MODERATOR),
        "/cast edit": (slash("cast edit", name="Tam", role="foe"), PLAYERS | MODERATOR),
        "/cast load": (slash("cast load", name="Mine"), PLAYERS | MODERATOR),
        "/cast save": (slash("cast save", name="Another"), EVERYONE),
        "/cast remove": (slash("cast remove", name="Tam"), PLAYERS | MODERATOR),
        "drop a figure": (press("drop", "figure", pick="{figure}"), PLAYERS | MODERATOR),
    },
    "writing": {
        "edit a passage": (press("passage-edit", "{passage}", then={"text": "Mine now."}), NOBODY),
        "strike a passage": (press("passage-remove", "{passage}"), HOST | MODERATOR),
        "drop a passage": (press("drop", "passage", pick="{passage}"), PLAYERS | MODERATOR),
        "drop a card": (press("drop", "card", pick="Wolf"), PLAYERS | MODERATOR),
        "restore a struck passage": (press("passage-restore", "{struck}"), MODERATOR),
        "/story delete": (confirmed("story delete", "Delete it"), HOST | MODERATOR),
        "Delete it": (press("delete-story"), HOST | MODERATOR),
    },
    "ended": {
        "/story continue": (slash("story continue"), HOST | MODERATOR),
        "Play on": (press("continue"), HOST | MODERATOR),
        "/story undo": (slash("story undo"), HOST | MODERATOR),
        "drop a passage": (press("drop", "passage", pick="{passage}"), PLAYERS | MODERATOR),
        "begin afresh with another's epilogue": (press("passage-afresh", "{passage}"), NOBODY),
    },
    "deleted by the host": {
        "/story restore": (slash("story restore", story="Test"), HOST | MODERATOR),
        "Restore it": (press("restore-story"), HOST | MODERATOR),
    },
    # Ben and Cy wrote in a free-form session. The host and the Rival came with the story started on it.
    "started on top": {
        "strike a passage": (press("passage-remove", "{passage}"), MODERATOR),
        "drop a passage": (press("drop", "passage", pick="{passage}"), {"player"} | MODERATOR),
        "Delete it": (press("delete-story"), MODERATOR),
    },
    # The same session, whose host is only whoever ran the first command.
    "free-form": {
        "/cast add": (slash("cast add", name="Io"), EVERYONE),
        "strike a passage": (press("passage-remove", "{passage}"), MODERATOR),
        "drop a passage": (press("drop", "passage", pick="{passage}"), {"player"} | MODERATOR),
        "drop a card": (press("drop", "card", pick="Wolf"), {"player"} | MODERATOR),
        "Delete it": (press("delete-story"), MODERATOR),
    },
    "server": {
        "/deck delete": (confirmed("deck delete", "Delete", deck="Test"), MODERATOR),
        "/settings": (slash("settings", tutorial=True), MODERATOR),
        "clear a setting": (press("settings-clear", pick="rule:legendary"), MODERATOR),
    },
}


class Table:
    def __init__(self, world):
        self.world = world
        self.people = {
            "onlooker": world.player("Olly"),
            "passer-by": world.player("Pat"),
            "player": world.ben,
            "rival": world.player("Rex"),
            "host": world.ana,
            "moderator": world.mod,
        }

    async def set(self, scene, dice):
        world, rival, passer_by = self.world, self.people["rival"], self.people["passer-by"]
        await world.mod.slash("settings", legendary=True)
        await world.shelve(toll_road(SCHEME) if scene == "choice" else DECK)
        if scene in ("free-form", "started on top"):
            await (world.ana if scene == "free-form" else passer_by).slash("challenge", ability="yes")
            await world.ben.slash("narrate", text="Ben's words.")
            await world.cy.slash("narrate", text="Cy's words.")
        if scene != "free-form":
            await world.ana.slash("story start", deck="Test")
            for player, name in ((world.ana, "Alessa"), (world.ben, "Sharaka"), (world.cy, "D’Arcy")):
                await player.slash("story join", character=name)
            await rival.slash("story join", rival=True)
        await passer_by.slash("challenge", ability="yes")
        if scene not in ("lobby", "free-form"):
            await world.ana.slash("draw")
            await world.ana.slash("story adjust", character="D’Arcy", wealth=2)
        if scene == "open roll":
            dice += [1]
            await world.cy.slash("face", card="Bored Guards", aspect="Fighter")
            self.roll = (await world.story()).plot.rolls[0].id
        if scene == "choice":
            dice += [6]
            await world.cy.slash("face", card="Toll Thief")
            await world.cy.slash("cast add", name="Tam")
            for who in self.people.values():
                await world.bot.services.casts._keep(world.guild.id, who.actor.id, MINE, None)
            story = await world.story()
            self.choice, self.figure = story.plot.choices[0].id, story.figures[-1].id
        if scene in ("writing", "ended"):
            await world.cy.slash("narrate", text="Struck words.")
            await world.ana.press("Strike it", on=await world.ana.press("Edit"))
            await world.cy.slash("narrate", text="Cy's words.")
        if scene == "ended":
            await world.ana.press("End the story", on=await world.ana.slash("story end"))
        with closing(sqlite3.connect(world.database)) as stored:
            self.story, self.revision = stored.execute("SELECT id, revision FROM stories").fetchone()
            passages = dict(stored.execute("SELECT text, id FROM passages"))
        self.passage, self.struck = passages.get("Cy's words."), passages.get("Struck words.")
        if scene == "deleted by the host":
            await world.ana.press("Delete it", on=await world.ana.slash("story delete"))

    def state(self):
        """A draft is only a question waiting for its answer."""
        return re.sub(r'(?m)^INSERT INTO "drafts".*\n', "", self.world.stored())

    def copy(self, source, target):
        with closing(sqlite3.connect(source)) as one, closing(sqlite3.connect(target)) as other:
            one.backup(other)


@pytest.fixture
def bot_options():
    return {"message_content": True}


@pytest.mark.parametrize("scene", TABLE)
async def test_who_may_do_what(world, dice, tmp_path, scene):
    table = Table(world)
    await table.set(scene, dice)
    table.copy(world.database, tmp_path / "scene.db")
    before, found = table.state(), {}
    for what, (attempt, _) in TABLE[scene].items():
        found[what] = set()
        for role, who in table.people.items():
            dice[:] = [6]
            if what == "/settings" and role != "moderator":
                continue  # Discord hides it from them. Its menu is tried for everyone.
            await attempt(table, who)
            if table.state() != before:
                found[what].add(role)
                table.copy(tmp_path / "scene.db", world.database)
                world.bot.services.stories._ledger.forget(world.guild.id)
    assert found == {what: allowed for what, (_, allowed) in TABLE[scene].items()}
