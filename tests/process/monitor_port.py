"""Reads a bot's monitoring port."""

import socket

import aiohttp


class Monitor:
    """Make it before the bot starts."""

    def __init__(self, bot):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        bot.env["TALEKEEPER_MONITOR_PORT"] = str(self.port)

    async def health(self):
        async with aiohttp.request("GET", f"http://127.0.0.1:{self.port}/healthz") as response:
            return response.status, await response.json()

    async def metrics(self):
        async with aiohttp.request("GET", f"http://127.0.0.1:{self.port}/metrics") as response:
            return (await response.text()).splitlines()
