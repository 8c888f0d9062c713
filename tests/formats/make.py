"""Plays some stories through the cogs, and keeps the database and the buttons as this release wrote them.

.venv/bin/python -m tests.formats.make
"""

import asyncio
import gzip
import json
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import simcord

from talekeeper.demo import autoplay
from talekeeper.demo.demo_server import DemoServer
from talekeeper.demo.screen import buttons_of
from talekeeper.gateway.client import Talekeeper
from talekeeper.library.builtin import builtin_decks
from talekeeper.library.exporter import to_toml
from tests.cogs.story.test_own_goal import lobby_with_milestones
from tests.cogs.world import World
from tests.engine.everything import DECK

FOLDER = Path(__file__).parent
CHANNELS = ("mid-roll", "campaign", "free-form", "lobby", "choice", "own-goal", "milestones")


def ids_of(world, channels):
    people = {name: getattr(world, name).actor.id for name in ("ana", "ben", "cy", "mod")}
    return people | {"guild": world.guild.id} | {name: one.id for name, one in channels.items()}


async def mid_roll(world, ana, ben, cy):
    upload = await world.mod.slash("deck upload", file=("all.toml", to_toml(DECK)), name="Everything")
    await world.mod.press("Save", on=upload)
    await ana.slash("story start", title="The Old Hunt", deck="Everything", goal="Hunt")
    await ana.slash("story rules", mortal=6)
    await ben.submit(await ben.slash("character create"), name="Quillon", aspects="f c", pronouns="he")
    await ben.slash("story join", character="Quillon")
    await ana.slash("story join")
    await cy.slash("story join", rival=True)
    await ana.slash("story pace", time="30 days")
    await ana.slash("draw")
    await cy.move("Play")
    await ana.slash("narrate", text="Written *long* ago, 昔々.")
    await ben.slash("say", text="Said long ago.")
    while not (await world.story(ana.channel)).plot.rolls:
        panel = await ben.press("Your move")
        faces = [label for label in panel.labels if label.startswith("Face")]
        await ben.press(faces[-1] if faces else "Rest" if "Rest" in panel.labels else "Pass", on=panel)
        if not (await world.story(ana.channel)).plot.rolls:
            await ana.slash("story skip")
            await ana.slash("draw")


async def campaign(world, ana, ben, cy):
    await ana.slash("story start", goal=builtin_decks()["frontier"].campaigns[0].name)
    await ana.press("Join")
    await ana.press("Begin")
    await ana.slash("narrate", text="From the first part.")
    await autoplay.play_on(DemoServer(world.env, ana.channel, [ana.actor]))
    await ana.press("Play the next part")
    await ana.press("Begin")


async def free_form(world, ana, ben, cy):
    await ana.slash("draw")
    await ana.slash("progress", duration="3 days", task="a raft")
    await ben.slash("compete", first="Moth", second="Lamp", for_first="wings!")
    await ana.slash("challenge", ability="sometimes", action="leap")


async def lobby(world, ana, ben, cy):
    await world.mod.slash("settings", tutorial=True)
    await ana.slash("story start", title="Not Yet Begun")
    await world.mod.slash("settings", tutorial=False)
    await ana.press("Join")


async def choice(world, ana, ben, cy):
    """A choice left open, among figures that the table typed, and a cast saved from them."""
    await ana.slash("story start")
    await ana.slash("cast add", name="Old Tam", role="friend", pronouns="xe/xem/xyr", note="Keeps bees.")
    await ana.press("Join")
    await ana.press("Begin")
    await ana.slash("cast save", name="Bee folk")
    await ana.press("Keep", on=await ana.slash("spark"))
    await ana.slash("oracle", question="Is it raining?")
    await ana.press("Face Very Small Wheel Tracks")
    while (await world.story(ana.channel)).plot.rolls:
        await ana.press("Reroll")


async def own_goal(world, ana, ben, cy):
    await ana.slash("story start", own_goal="find my missing sister")
    await ana.press("Join")
    await ana.press("Begin")


async def milestones(world, ana, ben, cy):
    await lobby_with_milestones(SimpleNamespace(ana=ana), "Search her flat", "Bring her home")
    await ana.press("Begin without dice")
    await ana.press("Reached")


PLAYS = (mid_roll, campaign, free_form, lobby, choice, own_goal, milestones)


async def make(database):
    bot = Talekeeper(f"sqlite+aiosqlite:///{database}", seeds=lambda: "an old seed")
    bot.rate_limiter.lift()
    async with simcord.run(bot, settle_timeout=60) as env:
        world = World(env, None, database)
        channels = {name: world.guild.create_text_channel(name) for name in CHANNELS}
        await env.advance_time(3600)  # So that no id of a message or interaction is met again in a test.
        for channel, play in zip(channels.values(), PLAYS, strict=True):
            await play(world, *(player.at(channel) for player in (world.ana, world.ben, world.cy)))
        buttons = {
            name: {one.label: one.custom_id for message in channel.history() for one in buttons_of(message)}
            for name, channel in channels.items()
        }
        kept = {"ids": ids_of(world, channels), "buttons": buttons, "sql": world.stored()}
    await bot.close_storage()
    return kept


if __name__ == "__main__":
    path = FOLDER / f"format-{len(list(FOLDER.glob('*.json.gz'))) + 1}.json.gz"
    with TemporaryDirectory() as folder:
        fixture = asyncio.run(make(Path(folder) / "old.db"))
    path.write_bytes(gzip.compress(json.dumps(fixture, ensure_ascii=False, indent=1).encode(), mtime=0))
    print(f"Wrote {path.name}")
