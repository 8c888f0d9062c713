"""The part of Discord's HTTP API that the bot uses. A request for any other part fails the test."""

import json
from dataclasses import dataclass, field

from aiohttp import web

from tests.loopback import limits
from tests.loopback.files import SIZE_LIMIT, File
from tests.loopback.messages import Message
from tests.loopback.refusals import Refused
from tests.loopback.webhooks import WebhookRoutes
from tests.loopback.world import APPLICATION_ID, BOT, application_payload, snowflake

PREFIX = "/api/v10"


@dataclass
class Request:
    method: str
    path: str
    status: int = 200
    code: int | None = None  # Discord's error code, when it was refused
    body: object = field(default=None, repr=False, compare=False)


async def _read(request):
    """The JSON body. Uploads go under "files", beside the rest of their message."""
    if request.content_type != "multipart/form-data":
        return json.loads(await request.text() or "{}")
    form = await request.post()
    body = json.loads(form["payload_json"])
    files = [File(each.filename, each.file.read()) for each in form.values() if hasattr(each, "file")]
    if any(len(file.data) > SIZE_LIMIT for file in files):
        raise Refused(413, 40005, "Request entity too large")
    body.get("data", body)["files"] = files
    return body


def _json(payload, status=200):
    # discord.py parses a reply only when its type is exactly this, with no charset.
    body = json.dumps(payload).encode()
    # Without Via, it takes a 429 for a ban by Cloudflare.
    headers = {"Content-Type": "application/json", "Via": "1.1 loopback"}
    return web.Response(body=body, status=status, headers=headers)


class Rest:
    def __init__(self, discord):
        self.discord = discord

    def routes(self):
        commands = f"/applications/{APPLICATION_ID}/commands"
        webhook = f"/webhooks/{APPLICATION_ID}/{{token}}"
        table = [
            ("GET", "/users/@me", lambda *_: BOT.payload()),
            ("GET", "/oauth2/applications/@me", lambda *_: application_payload(self.discord)),
            ("GET", "/gateway/bot", self._describe_gateway),
            ("GET", commands, lambda *_: self.discord.commands),
            ("PUT", commands, self._sync_commands),
            ("POST", "/interactions/{interaction}/{token}/callback", self._respond),
            ("POST", webhook, self._follow_up),
            ("*", webhook + "/messages/{message}", self._interaction_message),
            ("GET", "/channels/{channel}", lambda request, _: self.channel(request).payload()),
            ("POST", "/channels/{channel}/messages", self._post),
            ("*", "/channels/{channel}/messages/{message}", self._channel_message),
            *WebhookRoutes(self).table(),
            ("*", "/{anything:.*}", self._unknown),
        ]
        return [web.route(method, PREFIX + path, self._wrap(handler)) for method, path, handler in table]

    def _wrap(self, handler):
        async def handle(request):
            record = Request(request.method, request.path.removeprefix(PREFIX))
            try:
                self._authorise(request)
                body = record.body = await _read(request)
                await self.discord.gate(record)
                payload = handler(request, body)
                response = web.Response(status=204) if payload is None else _json(payload)
            except Refused as refusal:
                record.code = refusal.code
                wait = {"retry_after": refusal.retry_after} if refusal.retry_after else {}
                response = _json({"code": refusal.code, "message": str(refusal)} | wait, refusal.status)
            except ConnectionError:
                raise  # The bot was killed in mid-request.
            except Exception as error:
                # Not a 500, even for a fault of this server: the bot would retry it and hide the cause.
                self.discord.violate(f"{record.method} {record.path}: {error!r}")
                record.code = 50035
                response = _json({"code": 50035, "message": f"Invalid Form Body: {error}"}, 400)
            record.status, record.body = response.status, None  # Only `gate` needs the body.
            self.discord.requests.append(record)
            return response

        return handle

    def _authorise(self, request):
        # An interaction's own token, in the path, stands in for the bot's.
        expected = f"Bot {self.discord.token}"
        if "token" not in request.match_info and request.headers.get("Authorization") != expected:
            raise Refused(401, 0, "401: Unauthorized")

    def _unknown(self, request, body):
        raise NotImplementedError("the loopback server has no such route")

    def _describe_gateway(self, request, body):
        limit = self.discord.logins
        return {
            "url": self.discord.gateway_url,
            "shards": self.discord.shard_count,
            "session_start_limit": limit,
        }

    def _sync_commands(self, request, body):
        limits.check_commands(body, self.discord.installs)
        ids = {command["name"]: command["id"] for command in self.discord.commands}
        self.discord.commands = [
            {"description": "", "application_id": str(APPLICATION_ID), "version": str(snowflake())}
            | command
            | {"id": ids.get(command["name"]) or str(snowflake())}
            for command in body
        ]
        self.discord.syncs += 1
        return self.discord.commands

    def _respond(self, request, body):
        interaction = self.discord.interactions.get(request.match_info["token"])
        if not interaction or interaction.expired or str(interaction.id) != request.match_info["interaction"]:
            raise Refused(404, 10062, "Unknown interaction")
        if interaction.callback:
            raise Refused(400, 40060, "Interaction has already been acknowledged.")
        interaction.respond(body["type"], body.get("data") or {})
        if request.query.get("with_response", "").lower() not in ("1", "true"):
            return None

        summary = {"id": str(interaction.id), "type": interaction.kind}
        resource = {"type": body["type"]}
        if message := interaction.original:
            summary["response_message_id"] = str(message.id)
            summary["response_message_loading"] = message.loading
            summary["response_message_ephemeral"] = message.ephemeral
            if interaction.answered or message.loading:
                resource["message"] = message.payload()
        return {"interaction": summary, "resource": resource}

    def _acknowledged(self, request):
        interaction = self.discord.interactions.get(request.match_info["token"])
        if not interaction or not interaction.callback:
            raise Refused(404, 10015, "Unknown Webhook")
        if interaction.expired:
            raise Refused(401, 50027, "Invalid Webhook Token")
        return interaction

    def _follow_up(self, request, body):
        return self._acknowledged(request).follow_up(body).payload()

    def _interaction_message(self, request, body):
        interaction = self._acknowledged(request)
        own = {
            str(message.id): message for message in interaction.messages if message.interaction is interaction
        }
        message = (own | {"@original": interaction.original}).get(request.match_info["message"])
        payload = self.act_on(message, request, body)
        if request.method == "DELETE" and message.ephemeral:
            interaction.give_way()
        if request.method != "GET":
            interaction.show(message)
        return payload

    def channel(self, request):
        channel = self.discord.channels.get(int(request.match_info["channel"]))
        if not channel:
            raise Refused(404, 10003, "Unknown Channel")
        if not channel.bot_has_access:
            raise Refused(403, 50001, "Missing Access")
        return channel

    def _post(self, request, body):
        channel = self.channel(request)
        if not channel.bot_may_send:
            raise Refused(403, 50013, "Missing Permissions")
        channel.reopen()
        return Message(channel, body).payload()

    def _channel_message(self, request, body):
        message = self.channel(request).history.get(int(request.match_info["message"]))
        if request.method == "PATCH" and message and (message.webhook or message.user is not BOT):
            raise Refused(403, 50005, "Cannot edit a message authored by another user")
        # A private message can be reached only through the token of an interaction.
        return self.act_on(None if message and message.ephemeral else message, request, body)

    def act_on(self, message, request, body):
        if not message or message.id not in message.channel.history:
            raise Refused(404, 10008, "Unknown Message")
        if message.channel.deleted:
            raise Refused(404, 10003, "Unknown Channel")
        if request.method == "DELETE":
            return message.delete()
        if request.method == "PATCH":
            if message.channel.archived:
                raise Refused(400, 50083, "Thread is archived")
            message.edit(body)
        return message.payload()
