"""The server itself: its state, its life cycle, and the ways in which a test waits for the bot."""

import asyncio

from aiohttp import web
from discord import ApplicationFlags, ChannelType

from tests.loopback.gateway import Gateway
from tests.loopback.interactions import DEFER_UPDATE, GUILD_INSTALL, USER_INSTALL
from tests.loopback.players import Player
from tests.loopback.rest import PREFIX, Rest
from tests.loopback.world import TOKEN, Channel, Guild, User

# Seconds before a wait is given up as hung. It is no test of speed, so it allows for a very busy machine.
PATIENCE = 60


class LoopbackDiscord:
    def __init__(self):
        self.token = TOKEN
        self.gateway = Gateway(self)
        self.shard_count = 1  # What Discord recommends. Set it before making guilds.
        self.flags = ApplicationFlags()  # gateway_message_content_limited allows that intent.
        self.logins = {"total": 1000, "remaining": 1000, "reset_after": 86_400_000, "max_concurrency": 1}
        # The portal's Installation page: by kind of install, its default scopes and permissions.
        self.installs = {GUILD_INSTALL: {}, USER_INSTALL: {}}
        self.privacy_policy_url = None
        self.files = {}
        self.guilds = []
        self.channels = {}
        self.interactions = {}  # by token
        self.commands = []
        self.syncs = 0
        self.requests = []  # every HTTP request, with the status and error code that it got
        self.violations = []  # broken limits; the test fails unless it clears them
        self._violated = asyncio.Event()

    async def __aenter__(self):
        app = web.Application(client_max_size=2**27)
        app.add_routes(Rest(self).routes())
        app.router.add_get("/gateway{process:.*}", self.gateway.serve)
        app.router.add_get("/attachments/{file}", self._download)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        host, port = self._runner.addresses[0]
        self.url = f"http://{host}:{port}"
        self.api_url = self.url + PREFIX
        self.gateway_url = f"ws://{host}:{port}/gateway"
        return self

    async def __aexit__(self, error_type, *_):
        await self._runner.cleanup()
        if error_type is None:
            self._check_violations()

    def guild(self, name="Frontier", shard=0, *, bot=True, commands=True):
        """Without the `bot`, it has only the `commands`. With neither, only players' own apps work there."""
        guild = Guild(self, name, shard, installed=commands)
        if bot:
            guild.add_bot()
        return guild

    def group_dm(self):
        return Channel(self, ChannelType.group, "The gang")

    def player(self, name, channel=None, *, moderator=False, has_app=False):
        """A new user, in this channel or else in their DM with the bot. Their account may have the app."""
        return Player(self, User(name, has_app=has_app), channel, moderator=moderator)

    def deliver(self, interaction):
        assert self.gateway.current, "the bot is not connected"
        self.interactions[interaction.token] = interaction
        if not interaction.answered:
            interaction.settled.clear()
        self.gateway.dispatch("INTERACTION_CREATE", interaction.payload, interaction.player.channel.guild)
        return interaction

    async def redeliver(self, interaction):
        """Sends an interaction again, with the same id and token, and waits for the bot to go quiet.

        If it was acknowledged before, a second acknowledgement is refused with error 40060.
        """
        self.deliver(interaction)
        if interaction.callback:
            interaction.settled.set()  # The bot is right to say nothing.
        await self.quiet()

    async def until(self, condition):
        """Waits for `condition()` to give something true, and returns that."""

        async def poll():
            while not (result := condition()):  # noqa: ASYNC110 - a condition may read anything at all
                await asyncio.sleep(0.005)
            return result

        code = condition.__code__
        return await self.wait(poll(), f"the condition at {code.co_filename}:{code.co_firstlineno}")

    async def quiet(self):
        """Waits until every interaction is answered, and every connected bot has nothing left to do."""

        async def settle():
            for session in self.gateway.live:
                await session.finished()
            for interaction in list(self.interactions.values()):
                # A deferred press shows no wait, and its edit may have been merged into another's.
                if interaction.callback != DEFER_UPDATE:
                    await interaction.settled.wait()

        await self.wait(settle(), "the bot to answer everything and go quiet")

    async def wait(self, work, what):
        """Awaits `work`, but fails as soon as the bot breaks a limit, or when patience runs out."""
        if not self.violations:
            self._violated.clear()
        task, violated = asyncio.ensure_future(work), asyncio.ensure_future(self._violated.wait())
        try:
            await asyncio.wait([task, violated], timeout=PATIENCE, return_when=asyncio.FIRST_COMPLETED)
            self._check_violations()
            assert task.done(), f"gave up waiting for {what}"
            return task.result()
        finally:
            task.cancel()
            violated.cancel()

    async def gate(self, request):
        """Awaited before each REST request. A test replaces it to hold requests back, or to raise Refused."""

    def violate(self, problem):
        self.violations.append(problem)
        self._violated.set()

    def abandon_interactions(self):
        for interaction in self.interactions.values():
            interaction.settled.set()

    async def _download(self, request):
        return web.Response(body=self.files[int(request.match_info["file"])].data)

    def _check_violations(self):
        assert not self.violations, "Discord would refuse this:\n" + "\n".join(self.violations)
