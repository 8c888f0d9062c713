"""Each stored format opens, whole, and its stories are finished on the buttons that were posted then."""

import gzip
import json
import re
import sqlite3
from contextlib import closing

import pytest

from talekeeper.demo import autoplay
from talekeeper.demo.demo_server import DemoServer
from talekeeper.engine.formats import EVENTS, FORMAT
from talekeeper_cogs.core.post import Button, note
from tests.formats.make import CHANNELS, FOLDER, ids_of

FIXTURES = sorted(FOLDER.glob("format-*.json.gz"))


class Old:
    def __init__(self, world, channels, buttons):
        self.world, self.channels, self.buttons = world, channels, buttons

    def players(self, channel):
        return [one.at(self.channels[channel]) for one in (self.world.ana, self.world.ben)]

    async def press(self, player, label):
        """A button with the address that it had then."""
        (name,) = (name for name, channel in self.channels.items() if channel is player.channel)
        address = next(address for text, address in self.buttons[name].items() if text.startswith(label))
        await self.world.bot.get_channel(player.channel.id).send(
            view=note("Old", Button(label, address)).view()
        )
        return await player.press(label, on=player.screen[-1])

    async def finish(self, *players):
        await players[0].slash("story status")
        await autoplay.play_on(DemoServer(self.world.env, players[0].channel, [one.actor for one in players]))
        return await players[0].manuscript(mechanics=True)


def name_of(path):
    return path.name.split(".")[0]


@pytest.fixture(params=FIXTURES, ids=name_of)
async def old(request, world, jobs):
    kept = json.loads(gzip.decompress(request.param.read_bytes()))
    channels = {name: world.guild.create_text_channel(name) for name in CHANNELS if name in kept["ids"]}
    now = {str(kept["ids"][name]): str(number) for name, number in ids_of(world, channels).items()}
    await world.env.advance_time(7200)
    await world.bot.close_storage()
    for path in world.database.parent.glob(f"{world.database.name}*"):
        path.unlink()
    with closing(sqlite3.connect(world.database)) as connection:
        connection.executescript(re.sub(r"\d{19}", lambda found: now.get(found[0], found[0]), kept["sql"]))
    await world.restart()
    return Old(world, channels, kept["buttons"])


def test_every_format_has_a_fixture():
    assert len(FIXTURES) >= FORMAT


async def test_a_story_in_mid_roll_with_an_uploaded_deck_and_passages(old):
    ana, ben = old.players("mid-roll")
    assert "Reroll" in " ".join((await old.press(ben, "Your move")).labels)
    assert "Quillon Faces" in (await old.press(ben, "Accept")).all_text + ben.last("Quillon Faces").text
    assert "takes back" in (await ana.slash("story undo")).text
    book = await old.finish(ana, ben)
    assert "Written *long* ago, 昔々." in book and "Said long ago." in book
    assert "Everything" in (await ben.slash("deck list")).text
    assert "Quillon" in (await ben.slash("character list")).text


async def test_a_campaign_in_its_second_part(old):
    ana, _ = old.players("campaign")
    assert "From the first part." in await old.finish(ana)
    assert "Begin" in (await ana.press("Play the next part")).labels


async def test_an_open_result_a_lobby_and_every_event(old):
    ana, _ = old.players("free-form")
    await old.press(ana, "Inspiration +1")
    assert ana.screen[-1].text.startswith("Success") and "a raft" in await ana.manuscript()
    ana, _ = old.players("lobby")
    assert "Tutorial" in (await old.press(ana, "Begin")).text
    with closing(sqlite3.connect(old.world.database)) as connection:
        told = [EVENTS.validate_json(events) for (events,) in connection.execute("SELECT events FROM moves")]
    assert sum(map(len, told)) > 50


async def test_a_hosts_say_over_old_passages_is_as_it_was(old):
    ana, _ = old.players("mid-roll")
    await ana.press("Strike it", on=await ana.slash("passage delete", passage="Said long ago"))
    await ana.slash("narrate", text="Written today.")
    book = await ana.manuscript()
    assert "Said long ago." not in book and book.index("Written *long* ago") < book.index("Written today.")


@pytest.mark.parametrize("old", FIXTURES[1:], ids=name_of, indirect=True)
async def test_an_open_choice_a_saved_cast_and_goals_of_ones_own(old):
    ana, _ = old.players("choice")
    assert "Bee folk" in (await ana.slash("cast saved")).text
    await old.press(ana, "Let her whistle")
    book = await old.finish(ana)
    assert "Keeps bees." in book and "Is it raining?" in book and "whistle" in book
    ana, _ = old.players("own-goal")
    await old.press(ana, "Face")
    assert "Find my missing sister" in await old.finish(ana)
    ana, _ = old.players("milestones")
    await old.press(ana, "Reached, and The End")
    assert ana.screen[-1].text.startswith("Victory")
