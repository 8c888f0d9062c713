"""What the bot shows: messages, the buttons and selects on them, and modals."""

import itertools
import re

from tests.loopback import limits
from tests.loopback.components import (
    BUTTON,
    CHECKBOX,
    COMPONENTS_V2,
    EPHEMERAL,
    FILE_UPLOAD,
    LABEL,
    LOADING,
    RADIO_GROUP,
    ROW,
    SELECTS,
    TEXT,
    TEXT_INPUT,
    texts,
    walk,
)
from tests.loopback.world import APPLICATION_ID, BOT, now, snowflake

MENTION = re.compile(r"(?P<everyone>@everyone|@here)|<@!?(?P<users>\d+)>|<@&(?P<roles>\d+)>")


def best_match(candidates, wanted, name=lambda candidate: candidate.label):
    """The first candidate with exactly this name, or else the first whose name contains it, in any case."""
    matches = [each for each in candidates if name(each) == wanted] or [
        each for each in candidates if wanted.casefold() in name(each).casefold()
    ]
    assert matches, f"no {wanted!r} among {[name(each) for each in candidates]}"
    return matches[0]


def _option_value(component, wanted):
    options = component["options"]
    if any(option["value"] == wanted for option in options):
        return wanted
    return best_match(options, wanted, lambda option: option["label"])["value"]


class Message:
    def __init__(self, channel, body, *, interaction=None, loading=False, webhook=None, user=None):
        self.id = snowflake()
        self.channel = channel
        self.interaction = interaction
        self.webhook = webhook
        self.user = user or BOT
        self.author = body.get("username", webhook.name) if webhook else self.user.name  # the name shown
        self.avatar_url = body.get("avatar_url")
        self.created_at = now()
        self.flags = body.get("flags", 0) & EPHEMERAL if interaction else 0
        self.content, self.embeds, self.components, self.files = "", [], [], []
        self.pings = []  # every mention that has notified someone, such as "@everyone" or "<@12>"
        self.edits = 0
        self.reply_to = None  # the message that Discord shows above it
        self.forwarded = None  # the text of the message that it forwards
        if loading:
            self.flags |= LOADING
        else:
            self._write(body)
        channel.history[self.id] = self

    def __repr__(self):
        return f"<Message {self.text!r} {self.buttons}>"

    @property
    def ephemeral(self):
        return bool(self.flags & EPHEMERAL)

    @property
    def loading(self):
        return bool(self.flags & LOADING)

    @property
    def text(self):
        return self.content or "\n".join(texts(self.components))

    @property
    def broken_reply(self):
        """Whether it is public, and headed by a message that others cannot open."""
        above = self.reply_to
        return (
            bool(above) and not self.ephemeral and (above.ephemeral or above.id not in self.channel.history)
        )

    @property
    def notification(self):
        """What a phone shows of a ping. It does not read components."""
        return self.content

    @property
    def buttons(self):
        return self._controls({BUTTON})

    @property
    def selects(self):
        return self._controls(SELECTS)

    def button(self, label):
        return best_match(self.buttons, label)

    def select(self, placeholder=""):
        return best_match(self.selects, placeholder)

    def visible_to(self, user):
        return not self.ephemeral or self.interaction.player.user is user

    def edit(self, body):
        self._write(body)
        self.edits += 1

    def delete(self):
        del self.channel.history[self.id]

    def payload(self):
        payload = {
            "id": str(self.id),
            "type": 0,
            "channel_id": str(self.channel.id),
            "author": self.user.payload(),
            "timestamp": self.created_at,
            "flags": self.flags,
            "content": self.content,
            "embeds": self.embeds,
            "components": self.components,
            "attachments": [file.publish(self.channel.discord) for file in self.files],
            "mentions": [],
            "mention_roles": [],
        }
        if self.channel.guild:
            payload["guild_id"] = str(self.channel.guild.id)
        if self.forwarded:
            snapshot = {"type": 0, "content": self.forwarded, "timestamp": self.created_at}
            snapshot |= {"embeds": [], "attachments": [], "edited_timestamp": None}
            payload["message_snapshots"] = [{"message": snapshot}]
            payload["message_reference"] = {"type": 1, "message_id": "1", "channel_id": "1"}
        if self.webhook:
            payload["webhook_id"] = str(self.webhook.id)
            payload["author"] |= {"id": str(self.webhook.id), "username": self.author, "global_name": None}
        if self.interaction:
            payload["webhook_id"] = payload["application_id"] = str(APPLICATION_ID)
            payload["interaction_metadata"] = {
                "id": str(self.interaction.id),
                "type": self.interaction.kind,
                "user": self.interaction.player.user.payload(),
                "authorizing_integration_owners": {},
            }
        return payload

    def _controls(self, kinds):
        payload = self.payload()
        return [Control(self, payload, each) for each in walk(self.components) if each["type"] in kinds]

    def _write(self, body):
        # An edit can turn Components V2 on but never off, and cannot change who sees the message.
        flags = self.flags & ~LOADING | body.get("flags", 0) & COMPONENTS_V2
        content = body.get("content", self.content) or ""
        embeds = body.get("embeds", self.embeds) or []
        components = body.get("components", self.components) or []
        kept = [str(each["id"]) for each in body.get("attachments") or []]
        files = [file for file in self.files if "attachments" not in body or str(file.id) in kept]
        files += body.get("files", [])
        limits.check_message(content, embeds, components, flags, files)
        self.files = files
        _number(components)
        self.flags, self.content, self.embeds, self.components = flags, content, embeds, components
        self.pings += _pings(self.text, body.get("allowed_mentions"))


def _number(components):
    taken = {component.get("id") for component in walk(components)}
    free = (number for number in itertools.count(1) if number not in taken)
    for component in walk(components):
        component["id"] = component.get("id") or next(free)


def _pings(text, allowed):
    return [
        mention[0]
        for mention in MENTION.finditer(text)
        if allowed is None
        or mention.lastgroup in allowed.get("parse", [])
        or mention[mention.lastgroup] in map(str, allowed.get(mention.lastgroup, []))
    ]


class Control:
    """A button or select as a player saw it. Using it after an edit is a press that raced with that edit."""

    def __init__(self, message, seen, component):
        self.message = message
        self.seen = seen
        self.component = component
        self.label = component.get("label") or component.get("placeholder") or ""
        self.custom_id = component.get("custom_id")
        self.disabled = component.get("disabled", False)
        self.options = [option["label"] for option in component.get("options", [])]

    def __repr__(self):
        return f"[{self.label}]"

    def data(self):
        return {
            "id": self.component["id"],
            "component_type": self.component["type"],
            "custom_id": self.custom_id,
        }

    def values(self, wanted):
        least, most = self.component.get("min_values", 1), self.component.get("max_values", 1)
        assert least <= len(wanted) <= most, f"{self} takes {least} to {most} values"
        return [_option_value(self.component, each) for each in wanted]


class Modal:
    def __init__(self, body, opened_by):
        limits.check_modal(body)
        _number(body["components"])
        self.opened_by = opened_by
        self.title = body["title"]
        self.custom_id = body["custom_id"]
        # A phone shows what the form held when it first saw that custom_id.
        self.components = opened_by.player.user.forms.setdefault(self.custom_id, body["components"])
        self.fields = {}  # label: component
        for top in self.components:
            if top["type"] == LABEL:
                self.fields[top["label"]] = top["component"]
            elif top["type"] == ROW:
                self.fields[top["components"][0]["label"]] = top["components"][0]

    def data(self, answers):
        """The submission, from answers by label. A field left out keeps what it was filled with."""
        given = {self.fields[best_match(self.fields, label, str)]["id"]: answers[label] for label in answers}
        return {"custom_id": self.custom_id, "components": [_submit(top, given) for top in self.components]}


def _submit(component, given):
    kind = component["type"]
    base = {"type": kind, "id": component["id"]}
    if kind == LABEL:
        return base | {"component": _submit(component["component"], given)}
    if kind == ROW:
        return base | {"components": [_submit(child, given) for child in component["components"]]}
    if kind == TEXT:
        return base

    base["custom_id"] = component["custom_id"]
    answer = given.get(component["id"])
    if kind == CHECKBOX:
        return base | {"value": component.get("default", False) if answer is None else answer}
    if kind == FILE_UPLOAD:
        return base | {"values": [str(answer.id)] if answer else []}
    if kind == TEXT_INPUT:
        text = (component.get("value") or "") if answer is None else answer
        assert text or not component.get("required", True), f"a required field is empty: {component}"
        assert len(text) <= (component.get("max_length") or 4000), f"too long for {component}"
        return base | {"value": text}

    if answer is None:
        values = [option["value"] for option in component.get("options", []) if option.get("default")]
    else:
        values = [
            _option_value(component, each) for each in ([answer] if isinstance(answer, str) else answer)
        ]
    return base | ({"value": next(iter(values), None)} if kind == RADIO_GROUP else {"values": values})
