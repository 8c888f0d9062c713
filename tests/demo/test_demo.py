"""The browser demo, through the requests that its page makes.

SimCord moves its clock to any timer that a press waits for, so a still clock shows that there was none.
"""

import asyncio
import json
import time
from contextlib import asynccontextmanager

import aiohttp
import pytest

from talekeeper.demo.autoplay import press
from talekeeper.demo.browser import set_the_table
from talekeeper.demo.demo_server import demo_server
from talekeeper.demo.live_preview import LivePreview
from talekeeper.demo.screen import text_of


class Page:
    def __init__(self, demo, preview, http):
        self.demo, self.http, self.now = demo, http, demo.env.now().timestamp()
        self.live = LivePreview(preview, lambda: self.now)
        self.sequence = 0

    @property
    def newest(self):
        return self.demo.channel.history(viewer=self.demo.players[0])[-1]

    async def state(self):
        return await (await self.http.get("/api/state")).json()

    async def wait(self, seconds):
        self.now += seconds
        await self.live.catch_up()

    async def slash(self, command, **options):
        before = self.demo.env.now()
        await self.demo.players[0].slash(self.demo.channel, command, **options)
        assert self.demo.env.now() == before

    async def press(self, label):
        state, before = await self.state(), self.demo.env.now()
        keys = (key for one in state["timeline"] for key in control_keys(state["messages"][one], label))
        *_, key = keys
        self.sequence += 1
        click = {
            "protocol_version": 3,
            "kind": "click",
            "control_key": key,
            "target_id": key.split(":")[1],
            "sequence": self.sequence,
            "request_id": str(self.sequence),
            "generation": state["context"]["generation"],
            "bot_generation": state["botGeneration"],
            "published_revision": state["publishedRevision"],
        }
        receipt = await (await self.http.post("/api/action", json=click)).json()
        assert receipt["settlement"] == "settled"
        assert self.demo.env.now() == before
        return receipt

    async def shows(self, words):
        return words in json.dumps((await self.state())["messages"])


def control_keys(part, label):
    if isinstance(part, dict):
        if part.get("label") == label and "control_key" in part:
            yield part["control_key"]
        part = list(part.values())
    for child in part if isinstance(part, list) else ():
        yield from control_keys(child, label)


@asynccontextmanager
async def lobby(**pace):
    async with demo_server(3) as demo:
        await set_the_table(demo)
        if pace:
            await demo.players[0].slash(demo.channel, "story pace", **pace)
        async with demo.env.preview(demo.channel, viewers=demo.players, layout="channel") as preview:
            origin, capability = preview.url.split("#")
            async with aiohttp.ClientSession(origin, headers={"X-Simcord-Capability": capability}) as http:
                opened = await (await http.post("/api/pages", json={})).json()
                http.headers["X-Simcord-Context"] = opened["context"]["id"]
                yield Page(demo, preview, http)


async def test_it_opens_on_three_things_to_try():
    async with lobby() as page:
        assert (await page.state())["targetId"] == str(page.newest.id)
        assert all(one in page.newest.content for one in ("**Begin**", "`/plot`", "`own_goal`"))
        await page.slash("story start", own_goal="find my missing sister")
        await press(page.demo.players[0], page.newest, "End it and start anew")
        assert "Find my missing sister" in text_of(page.newest)


@pytest.mark.parametrize("pace", [{}, {"pace": "live"}, {"time": "1 minute"}])
async def test_no_press_waits_for_a_timer(pace):
    async with lobby(**pace) as page:
        await page.wait(35)
        await page.press("Join")
        await page.press("Begin")
        for seconds in (0, 9, 105, 6 * 3600 - 150):  # To just before a reminder, a look and the sweep.
            await page.wait(seconds)
            await page.press("Your move")


async def test_a_reminder_and_a_deadline_reach_the_page_unasked():
    async with lobby(time="1 minute") as page:
        await page.press("Join")
        await page.press("Begin")
        await page.wait(44)
        assert not await page.shows("waiting for you")
        await page.wait(2)
        assert await page.shows("waiting for you") and not await page.shows("Nobody acted")
        await page.wait(15)
        assert await page.shows("Nobody acted")
        assert (await page.state())["targetId"] == str(page.newest.id)


async def test_autopilot_follows_a_move_and_does_not_hold_it_up():
    async with lobby() as page:
        demo = page.demo
        await page.press("Join")
        await demo.players[1].slash(demo.channel, "story join")
        await page.press("Begin")
        await demo.players[1].slash(demo.channel, "story away", away=True)
        await page.slash("act pass")
        assert not any("Autopilot stands in" in text_of(one) for one in demo.channel.history())
        await page.wait(1.25)
        assert await page.shows("Autopilot stands in")


async def test_the_page_is_sent_to_a_private_answer():
    async with lobby() as page:
        await page.press("Join")
        await page.press("Begin")
        await page.press("Your move")
        answer = page.newest
        assert answer.flags.ephemeral and (await page.state())["targetId"] == str(answer.id)


async def test_a_press_is_answered_while_the_clock_ticks():
    async with lobby() as page:
        ticking = asyncio.create_task(page.live.run())
        await page.press("Join")
        await page.press("Begin")
        presses = asyncio.create_task(page.press("Your move"))
        while not presses.done():
            await page.wait(0)
        await presses
        await page.live._preview.close()
        await ticking


async def test_messages_and_the_bot_keep_the_real_time():
    before = time.time()
    async with lobby() as page:
        assert before - 0.001 <= page.now <= time.time()
        await page.wait(90)
        await page.slash("narrate", text="The gate creaks.")
        sent = page.newest.created_at.timestamp()
        assert sent == pytest.approx(page.now, abs=0.002)
        assert page.demo.env.bot.services.clock() == pytest.approx(page.now, abs=0.002)


async def test_an_export_in_another_process_arrives():
    async with lobby(time="1 minute") as page:
        await page.press("Join")
        await page.press("Begin")
        await page.demo.players[0].slash(page.demo.channel, "story export")
        assert page.newest.attachments
