"""A channel's webhooks, and the routes that manage and execute them."""

import secrets

from discord import ChannelType

from tests.loopback import limits
from tests.loopback.messages import Message
from tests.loopback.refusals import Refused
from tests.loopback.world import APPLICATION_ID, BOT, snowflake

MOST_IN_A_CHANNEL = 15


class Webhook:
    """A test makes someone else's with `Webhook(channel, name)`. The bot is not told its token."""

    def __init__(self, channel, name, *, by_bot=False):
        self.id = snowflake()
        self.token = secrets.token_urlsafe(51)
        self.channel = channel
        self.name = name
        self.by_bot = by_bot
        channel.webhooks.append(self)

    def delete(self):
        self.channel.webhooks.remove(self)

    def move(self, channel):
        self.delete()
        self.channel = channel
        channel.webhooks.append(self)

    def payload(self):
        payload = {
            "id": str(self.id),
            "type": 1,
            "name": self.name,
            "avatar": None,
            "channel_id": str(self.channel.id),
            "guild_id": str(self.channel.guild.id),
            "application_id": None,
        }
        if self.by_bot:
            payload |= {"token": self.token, "application_id": str(APPLICATION_ID), "user": BOT.payload()}
        return payload


class WebhookRoutes:
    def __init__(self, rest):
        self.rest = rest

    def table(self):
        return [
            ("GET", "/channels/{channel}/webhooks", self._list),
            ("POST", "/channels/{channel}/webhooks", self._create),
            ("POST", "/webhooks/{webhook}/{token}", self._execute),
            ("*", "/webhooks/{webhook}/{token}/messages/{message}", self._message),
        ]

    def _managed(self, request):
        channel = self.rest.channel(request)
        limits.require(channel.guild and not channel.parent, "threads and DMs have no webhooks")
        if not channel.bot_may_manage_webhooks:
            raise Refused(403, 50013, "Missing Permissions")
        return channel

    def _list(self, request, body):
        return [webhook.payload() for webhook in self._managed(request).webhooks]

    def _create(self, request, body):
        channel = self._managed(request)
        limits.check_webhook_name(body.get("name"))
        if len(channel.webhooks) >= MOST_IN_A_CHANNEL:
            raise Refused(400, 30007, "Maximum number of webhooks reached (15)")
        return Webhook(channel, body["name"], by_bot=True).payload()

    def _target(self, request):
        """The webhook, and the channel or thread that the request means."""
        channels, wanted = self.rest.discord.channels, int(request.match_info["webhook"])
        webhook = next((one for each in channels.values() for one in each.webhooks if one.id == wanted), None)
        if not webhook:
            raise Refused(404, 10015, "Unknown Webhook")
        if webhook.token != request.match_info["token"]:
            raise Refused(401, 50027, "Invalid Webhook Token")
        if "thread_id" not in request.query:
            return webhook, webhook.channel
        thread = channels.get(int(request.query["thread_id"]))
        if not thread or thread.parent is not webhook.channel:
            raise Refused(400, 10003, "Unknown Channel")
        return webhook, thread

    def _execute(self, request, body):
        webhook, channel = self._target(request)
        if "username" in body:
            limits.check_webhook_name(body["username"])
        if "avatar_url" in body:
            limits.check_media(body["avatar_url"])
        limits.require(channel.kind is not ChannelType.forum, "a webhook needs a thread_id in a forum")
        channel.reopen()
        message = Message(channel, body, webhook=webhook)
        return message.payload() if request.query.get("wait", "").lower() in ("1", "true") else None

    def _message(self, request, body):
        webhook, channel = self._target(request)
        message = channel.history.get(int(request.match_info["message"]))
        return self.rest.act_on(message if message and message.webhook is webhook else None, request, body)
