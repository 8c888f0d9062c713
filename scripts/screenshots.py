"""Plays the demo and photographs it at phone width.

    scripts/test --version   # once, to make .venv
    .venv/bin/python scripts/screenshots.py [FOLDER]

It needs Chromium on PATH, or Playwright's own, and a colour emoji font.
"""

import asyncio
import shutil
import sys
from functools import partialmethod
from pathlib import Path

import discord
import simcord
from playwright.async_api import BrowserType

from talekeeper.demo import autoplay
from talekeeper.demo.demo_server import DemoServer, demo_server

SEED = 3
PHONE = 420


async def photograph(
    demo: DemoServer, viewer: simcord.MemberActor, message: discord.Message, path: Path, height: int = 1400
) -> None:
    if chromium := shutil.which("chromium"):
        BrowserType.launch = partialmethod(_launch, executable_path=chromium)
    async with demo.env.preview(demo.channel, viewers=[viewer], width=PHONE, height=height) as preview:
        await preview.screenshot(path, target=message, allow_incomplete=True)


async def main(folder: Path) -> None:
    async with demo_server(SEED) as demo:
        ash = demo.players[0]
        await autoplay.open_story(demo)
        board = await autoplay.press(ash, demo.channel.history()[0], "Begin")
        await photograph(demo, ash, board, folder / "board.png")
        await autoplay.press(demo.players[1], board, "Face")
        result, choice = demo.channel.history()[-2:]
        await photograph(demo, ash, result, folder / "result.png")
        await photograph(demo, ash, choice, folder / "choice.png")


_launch = BrowserType.launch

if __name__ == "__main__":
    into = Path(sys.argv[1] if len(sys.argv) > 1 else "docs/pictures")
    into.mkdir(parents=True, exist_ok=True)
    asyncio.run(main(into))
