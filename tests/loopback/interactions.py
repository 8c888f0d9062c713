"""One action of a player, and everything that the bot answered to it."""

import asyncio
import secrets
import time
from itertools import takewhile

from tests.loopback import limits
from tests.loopback.components import EPHEMERAL
from tests.loopback.files import SIZE_LIMIT
from tests.loopback.messages import Message, Modal
from tests.loopback.refusals import Refused
from tests.loopback.world import APPLICATION_ID, BOT, snowflake

COMMAND, COMPONENT, AUTOCOMPLETE, MODAL_SUBMIT = 2, 3, 4, 5
REPLY, DEFER_REPLY, DEFER_UPDATE, UPDATE, CHOICES, MODAL = 4, 5, 6, 7, 8, 9
# A slow bot that can only answer puts this in its private "thinking…", and then answers in public.
STAND_IN = "It is below, for everyone."
GUILD_INSTALL, USER_INSTALL = "0", "1"
MOST_FOLLOW_UPS = 5  # For an app that is there only through a user's account.


class Interaction:
    """Await it for the first answer that the player would see. It returns itself."""

    def __init__(self, player, kind, data, control=None):
        self.id = snowflake()
        self.token = secrets.token_urlsafe(24)
        self.player = player
        self.kind = kind
        self.data = data
        self.control = control  # the button or select that led here
        self.owners = self._owners()
        self.payload = self._describe()
        self.sent_at = time.monotonic()

        self.expired = False
        self.callback = None  # the type of the first response
        self.acknowledged_after = None  # in seconds; Discord allows 3
        self.original = None  # the message that "@original" means
        self.messages = []  # those it created or edited, or that the bot posted in its place
        self.follow_ups = 0
        self.modal = None
        self.choices = None  # autocomplete, as {name: value}
        self.settled = asyncio.Event()  # answered, or lost with the bot's connection

    def __repr__(self):
        return f"<Interaction by {self.player.name}: {self.data}>"

    def __await__(self):
        return self._answer().__await__()

    async def _answer(self):
        await self.player.discord.wait(self.settled.wait(), f"an answer to {self}")
        assert self.answered, f"the bot went away without answering {self}"
        return self

    @property
    def answered(self):
        return bool(self.messages) or self.modal is not None or self.choices is not None

    @property
    def message(self):
        """The first message that the bot sent or edited in answer, as it stands now."""
        assert self.messages, f"no message answered {self}"
        return self.messages[0]

    @property
    def text(self):
        return "\n\n".join(message.text for message in self.messages)

    @property
    def ephemeral(self):
        return self.message.ephemeral

    def respond(self, callback, body):
        limits.require(
            callback in self._allowed_callbacks(), f"response type {callback} cannot answer {self}"
        )
        if callback in (REPLY, DEFER_REPLY):
            self.original = self._answer_with(body, loading=callback != REPLY)
        elif callback in (UPDATE, DEFER_UPDATE):
            if callback == UPDATE:
                self.control.message.edit(body)
            self.original = self.control.message
        elif callback == MODAL:
            self.modal = Modal(body, self)
        else:
            limits.check_choices(body["choices"])
            self.choices = {choice["name"]: choice["value"] for choice in body["choices"]}

        self.callback = callback
        self.acknowledged_after = time.monotonic() - self.sent_at
        if callback in (REPLY, UPDATE):
            self.show(self.original)
        elif self.answered:
            self.settled.set()

    def follow_up(self, body):
        # The first follow-up to "thinking…" replaces it, and is exactly as private as it was.
        if self.original and self.original.loading:
            self.original.edit(body)
            return self.show(self.original)
        if self.follow_ups == MOST_FOLLOW_UPS and GUILD_INSTALL not in self.owners:
            raise Refused(400, 40094, "This interaction has hit the maximum number of follow up messages")
        message = self._answer_with(body)
        self.follow_ups += 1
        return self.show(message)

    def _answer_with(self, body, *, loading=False):
        channel = self.player.channel
        if (
            channel.guild
            and GUILD_INSTALL not in self.owners
            and not self.player.permissions.use_external_apps
        ):
            body = body | {"flags": body.get("flags", 0) | EPHEMERAL}
        message = Message(channel, body, interaction=self, loading=loading)
        message.reply_to = self.original or (self.control and self.control.message)
        return message

    def show(self, message):
        if message.ephemeral and message.text.endswith(STAND_IN):
            return message
        if message not in self.messages:
            self.messages.append(message)
        if not message.ephemeral and not message.channel.locked:
            message.channel.archived = False
        self.settled.set()
        return message

    def give_way(self):
        """Its private message is deleted. To the player, the answer is what the bot has posted meanwhile."""
        newer = takewhile(lambda one: one.id > self.id, reversed(self.player.channel.history.values()))
        own = [one for one in newer if one.user is BOT and not one.interaction]
        self.messages += [one for one in reversed(own) if one not in self.messages]

    def expire(self):
        """Its token stops working, as it does after 3 seconds unacknowledged, or else 15 minutes."""
        self.expired = True
        self.settled.set()

    def _allowed_callbacks(self):
        if self.kind == AUTOCOMPLETE:
            return {CHOICES}
        allowed = {REPLY, DEFER_REPLY}
        if self.control:
            allowed |= {UPDATE, DEFER_UPDATE}
        if self.kind != MODAL_SUBMIT:
            allowed.add(MODAL)
        return allowed

    def _owners(self):
        """A press belongs to the installation that sent its message, whoever presses."""
        channel, user = self.player.channel, self.player.user
        if not (channel.guild.installed if channel.guild else channel.recipient):
            sender = self.control and self.control.message.interaction
            assert sender or user.has_app, f"{user.name} has no Talekeeper here"
            return sender.owners if sender else {USER_INSTALL: str(user.id)}
        owners = {GUILD_INSTALL: str(channel.guild.id) if channel.guild else "0"}
        return owners | ({USER_INSTALL: str(user.id)} if user.has_app else {})

    def _describe(self):
        channel, user = self.player.channel, self.player.user
        payload = {
            "id": str(self.id),
            "application_id": str(APPLICATION_ID),
            "type": self.kind,
            "token": self.token,
            "version": 1,
            "data": self.data,
            "channel_id": str(channel.id),
            "channel": channel.payload(),
            "app_permissions": str(channel.bot_permissions.value),
            "attachment_size_limit": SIZE_LIMIT,
            "locale": "en-GB",
            "entitlements": [],
            "authorizing_integration_owners": self.owners,
        }
        if self.control:
            payload["message"] = self.control.seen
        if not channel.guild:
            return payload | {"context": 1 if channel.recipient else 2, "user": user.payload()}
        return payload | {
            "context": 0,
            "guild_id": str(channel.guild.id),
            "guild": {"id": str(channel.guild.id), "locale": "en-GB", "features": []},
            "member": user.member_payload(self.player.permissions),
        }
