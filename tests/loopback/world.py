"""Users, guilds and channels, and the JSON that Discord describes them with."""

import itertools
import time
from datetime import UTC, datetime

from discord import ChannelType, Permissions

from tests.loopback.refusals import Refused

TOKEN = "loopback.only-this-server-accepts.this-token"

MEMBER_PERMISSIONS = Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    use_application_commands=True,
    use_external_apps=True,
)
SENDING = Permissions(send_messages=True, send_messages_in_threads=True)

OBFUSCATED = 1 << 17

_DISCORD_EPOCH_MS = 1_420_070_400_000
_serial = itertools.count()


def snowflake():
    """A fresh id. It carries the time, because discord.py reads an interaction's expiry from it."""
    return (time.time_ns() // 1_000_000 - _DISCORD_EPOCH_MS) << 22 | next(_serial) % (1 << 22)


def now():
    return datetime.now(UTC).isoformat()


class User:
    def __init__(self, name, *, bot=False, has_app=False):
        self.id = snowflake()
        self.name = name
        self.bot = bot
        self.has_app = has_app
        self.forms = {}  # the components of each, by custom_id

    def payload(self):
        return {
            "id": str(self.id),
            "username": self.name.lower(),
            "global_name": self.name,
            "discriminator": "0",
            "avatar": None,
            "bot": self.bot,
        }

    def member_payload(self, permissions):
        return {
            "user": self.payload(),
            "roles": [],
            "joined_at": "2020-01-01T00:00:00+00:00",
            "flags": 0,
            "permissions": str(permissions.value),
        }


BOT = User("Talekeeper", bot=True)
OWNER = User("Owner")
APPLICATION_ID = BOT.id


def application_payload(discord):
    return {
        "id": str(APPLICATION_ID),
        "name": BOT.name,
        "description": "",
        "icon": None,
        "bot_public": False,
        "bot_require_code_grant": False,
        "owner": OWNER.payload(),
        "verify_key": "",
        "flags": discord.flags.value,
        "integration_types_config": discord.installs,
        "privacy_policy_url": discord.privacy_policy_url,
    }


class Guild:
    def __init__(self, discord, name, shard, *, installed):
        self.discord = discord
        self.id = snowflake()
        self.id -= ((self.id >> 22) - shard) % discord.shard_count << 22
        self.name = name
        self.channels = []
        self.installed = installed
        self.has_bot = False

    def add_bot(self):
        self.installed = self.has_bot = True
        self.discord.guilds.append(self)
        self.discord.gateway.dispatch("GUILD_CREATE", self.payload(), self)

    def remove_bot(self):
        self.installed = self.has_bot = False
        self.discord.guilds.remove(self)
        self.discord.gateway.dispatch("GUILD_DELETE", {"id": str(self.id)}, self)

    def channel(self, name="tavern"):
        return Channel(self.discord, ChannelType.text, name, guild=self)

    def forum(self, name="tales"):
        """Its posts are threads."""
        return Channel(self.discord, ChannelType.forum, name, guild=self)

    def payload(self):
        everyone = {"id": str(self.id), "name": "@everyone", "permissions": str(MEMBER_PERMISSIONS.value)}
        return {
            "id": str(self.id),
            "name": self.name,
            "owner_id": str(OWNER.id),
            "unavailable": False,
            "member_count": 2,
            "roles": [everyone],
            "members": [BOT.member_payload(MEMBER_PERMISSIONS)],
            "channels": [channel.gateway_payload() for channel in self.channels if not channel.parent],
            "threads": [
                channel.payload()
                for channel in self.channels
                if channel.parent and channel.bot_has_access and not channel.archived
            ],
        }


class Channel:
    """A text channel, thread or DM.

    Set `bot_may_view`, `bot_may_send`, `bot_may_manage_webhooks`, `archived` or `locked` to make the bot's
    requests fail. It learns of that from its next interaction here, or at once if `update` sets them.
    """

    def __init__(self, discord, kind, name, *, guild=None, parent=None, recipient=None):
        self.discord = discord
        self.id = snowflake()
        self.kind = kind
        self.name = name
        self.guild = guild
        self.parent = parent
        self.recipient = recipient
        self.owner = OWNER  # of a group DM
        self.bot_may_view = True
        self.bot_is_in = kind not in (ChannelType.private_thread, ChannelType.group)
        self.bot_may_send = True
        self.bot_may_manage_webhooks = True
        self.archived = False
        self.locked = False
        self.deleted = False
        self.webhooks = []
        self.history = {}  # every message by id, private ones included

        discord.channels[self.id] = self
        if guild:
            guild.channels.append(self)
            self._tell("CREATE")

    def update(self, **changes):
        vars(self).update(changes)
        self._tell("UPDATE")

    def delete(self):
        self.deleted = True
        del self.discord.channels[self.id]
        self.guild.channels.remove(self)
        self._tell("DELETE")

    def mention_bot(self):
        """It adds the bot to a private thread. Using a command there does not."""
        self.bot_is_in = True
        self._tell("CREATE")

    def _tell(self, change):
        if self.bot_has_access if self.parent else self.guild.has_bot:
            kind = "THREAD" if self.parent else "CHANNEL"
            self.discord.gateway.dispatch(f"{kind}_{change}", self.gateway_payload(), self.guild)

    def reopen(self):
        """What sending a message does to a thread."""
        if self.locked:
            raise Refused(403, 160005, "Thread is locked")
        self.archived = False

    def thread(self, name="side-story", *, private=False):
        kind = ChannelType.private_thread if private else ChannelType.public_thread
        return Channel(self.discord, kind, name, guild=self.guild, parent=self)

    @property
    def messages(self):
        """What everyone here sees, oldest first."""
        return [message for message in self.history.values() if not message.ephemeral]

    @property
    def text(self):
        return "\n\n".join(message.text for message in self.messages)

    @property
    def bot_has_access(self):
        return (
            self.bot_is_in and (self.parent or self).bot_may_view and (not self.guild or self.guild.has_bot)
        )

    @property
    def bot_permissions(self):
        """They do not show that it is outside a private thread, or no member of the guild."""
        if not (self.parent or self).bot_may_view:
            return Permissions.none()
        webhooks = bool(self.guild) and (self.parent or self).bot_may_manage_webhooks
        permissions = MEMBER_PERMISSIONS | Permissions(manage_webhooks=webhooks)
        return permissions if self.bot_may_send else permissions & ~SENDING

    def gateway_payload(self):
        if self.parent or self.bot_may_view:
            return self.payload()
        denied = {"id": str(self.guild.id), "type": 0, "allow": "0"}
        denied["deny"] = str(Permissions(view_channel=True).value)
        return self.payload() | {
            "name": "___hidden___",
            "flags": OBFUSCATED,
            "permission_overwrites": [denied],
        }

    def payload(self):
        common = {"id": str(self.id), "type": self.kind.value}
        if self.kind is ChannelType.group:
            return common | {"name": self.name, "icon": None, "owner_id": str(self.owner.id)}
        if not self.guild:
            return common | {"recipients": [self.recipient.payload()]}
        common |= {"guild_id": str(self.guild.id), "name": self.name}
        if not self.parent:
            allowed = self.bot_permissions
            bots = {"id": str(BOT.id), "type": 1, "allow": str(allowed.value)}
            bots["deny"] = str((SENDING & ~allowed).value)
            return common | {"position": 0, "permission_overwrites": [bots]}
        return common | {
            "parent_id": str(self.parent.id),
            "owner_id": str(OWNER.id),
            "message_count": len(self.messages),
            "member_count": 1,
            "thread_metadata": {
                "archived": self.archived,
                "locked": self.locked,
                "auto_archive_duration": 1440,
                "archive_timestamp": now(),
            },
        }
