"""A user at a keyboard, in one channel. They can do only what Discord's client would let them."""

from discord import ChannelType, Permissions

from tests.loopback.commands import command_data
from tests.loopback.files import File
from tests.loopback.interactions import AUTOCOMPLETE, COMMAND, COMPONENT, MODAL_SUBMIT, Interaction
from tests.loopback.messages import Message, best_match
from tests.loopback.world import MEMBER_PERMISSIONS, Channel

MODERATING = Permissions(manage_guild=True, manage_channels=True, manage_messages=True, manage_threads=True)


class Player:
    def __init__(self, discord, user, channel=None, *, moderator=False):
        self.discord = discord
        self.user = user
        self.id = user.id
        self.name = user.name
        self.moderator = moderator
        self.permissions = MEMBER_PERMISSIONS | MODERATING if moderator else MEMBER_PERMISSIONS
        self.channel = channel or self._dm()

    def at(self, channel=None):
        """The same user in another channel, or with none given in their DM with the bot."""
        return Player(self.discord, self.user, channel, moderator=self.moderator)

    @property
    def messages(self):
        """What this player sees here, their private messages included, oldest first."""
        return [message for message in self.channel.history.values() if message.visible_to(self.user)]

    @property
    def commands(self):
        """The names of those that Discord offers this player here."""
        guild = self.channel.guild
        context = 0 if guild else 1 if self.channel.recipient else 2
        installs = {0} if (guild.installed if guild else context == 1) else set()
        installs |= {1} if self.user.has_app else set()
        return [
            one["name"]
            for one in self.discord.commands
            if context in (one.get("contexts") or (0, 1))
            and installs & set(one.get("integration_types") or (0,))
        ]

    def slash(self, path, /, **options):
        """A choice is given by name or value, a user as a Player, and an attachment as a File."""
        data = command_data(self.discord.commands, path, options)
        assert data["name"] in self.commands, f"/{path} is not offered here"
        return self._send(COMMAND, data | {"resolved": self._resolve(options.values())})

    def apps(self, name, message):
        """A command in a message's Apps menu."""
        command = next(one for one in self.discord.commands if one["name"] == name)
        data = {"id": command["id"], "type": 3, "name": name, "target_id": str(message.id)}
        return self._send(COMMAND, data | {"resolved": {"messages": {str(message.id): message.payload()}}})

    def forward(self, text):
        message = Message(self.channel, {"content": "."}, user=self.user)
        message.content, message.forwarded = "", text
        self.discord.gateway.dispatch_message("MESSAGE_CREATE", message)
        return message

    def say(self, text):
        """An ordinary message. The bot hears it only if it has asked for the intents."""
        message = Message(self.channel, {"content": text}, user=self.user)
        self.discord.gateway.dispatch_message("MESSAGE_CREATE", message)
        return message

    def autocomplete(self, path, option, typed="", /, **others):
        """The answer is in `choices`."""
        data = command_data(self.discord.commands, path, others | {option: typed}, focused=option)
        return self._send(AUTOCOMPLETE, data)

    def press(self, button):
        """Takes a button, or a label to find on the newest message that has it."""
        if isinstance(button, str):
            button = best_match([each for seen in reversed(self.messages) for each in seen.buttons], button)
        return self._use(button, {})

    def choose(self, select, *values):
        """Takes a select or its placeholder, then options by label or value (Players, for a user select)."""
        if isinstance(select, str):
            select = best_match([each for seen in reversed(self.messages) for each in seen.selects], select)
        if select.options:
            return self._use(select, {"values": select.values(values)})
        return self._use(
            select, {"values": [str(each.id) for each in values], "resolved": self._resolve(values)}
        )

    def submit(self, modal, answers):
        """Fills in a modal, from answers keyed by each field's label."""
        assert modal.opened_by.player.user is self.user, f"{modal.title} was not shown to {self.name}"
        data = modal.data(answers) | {"resolved": self._resolve(answers.values())}
        return self._send(MODAL_SUBMIT, data, modal.opened_by.control)

    def _use(self, control, extra):
        visible = control.message.channel is self.channel and control.message.visible_to(self.user)
        assert visible, f"{self.name} cannot see {control} from here"
        assert control.custom_id and not control.disabled, f"{control} is disabled, or a link"
        return self._send(COMPONENT, control.data() | extra, control)

    def _send(self, kind, data, control=None):
        return self.discord.deliver(Interaction(self, kind, data, control))

    def _resolve(self, values):
        players = [each for each in values if isinstance(each, Player)]
        files = [each for each in values if isinstance(each, File)]
        resolved = {
            "users": {str(each.id): each.user.payload() for each in players},
            "attachments": {str(each.id): each.publish(self.discord) for each in files},
        }
        if self.channel.guild:
            allowed = {"permissions": str(self.permissions.value)}
            channels = [each for each in values if isinstance(each, Channel)]
            resolved["channels"] = {str(each.id): each.payload() | allowed for each in channels}
            resolved["members"] = {
                str(each.id): each.user.member_payload(each.permissions) for each in players
            }
        return resolved

    def _dm(self):
        for channel in self.discord.channels.values():
            if channel.recipient is self.user:
                return channel
        return Channel(self.discord, ChannelType.private, self.name, recipient=self.user)
