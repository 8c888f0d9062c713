"""Whether the bot can post in a channel by itself, or can only answer interactions there.

It is worked out before each request, because Discord bans an address that is refused too often.
"""

from enum import Enum, auto

import discord
from cachetools import TTLCache

from talekeeper.sessions.session import Place

_MOST_BARRED = 50_000
_BARRED_FOR = 3600  # Seconds. It covers what Discord changes without telling the bot.


class Barrier(Enum):
    """What keeps the bot from posting."""

    ACCOUNT = auto()  # It is there through a user's account alone.
    NO_BOT = auto()  # The guild installed its commands without it.
    HIDDEN = auto()  # It may not view the channel.
    MUTED = auto()  # It may not send, but can still edit what it has sent.
    THREAD = auto()  # It has not been added to the private thread.
    REFUSED = auto()  # Discord answered 403 for some other reason, such as a locked thread.


class ChannelReach:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        # By channel, with the circumstances at the time. Any change in those is worth another try.
        self._barred: TTLCache[int, tuple[Barrier, object]] = TTLCache(_MOST_BARRED, _BARRED_FOR)

    def barrier(self, place: Place, allowed: discord.Permissions | None = None) -> Barrier | None:
        """`allowed` is what an interaction says of the bot's permissions, which is never out of date."""
        if place.by_account:
            return Barrier.ACCOUNT
        if (barred := self._barred.get(place.channel)) and barred[1] == self._circumstances(place):
            return barred[0]
        if allowed is None:
            allowed = self._permissions(place)
        if not allowed.view_channel:
            return Barrier.HIDDEN
        return None if lets_send(place, allowed) else Barrier.MUTED

    def learn_from(self, interaction: discord.Interaction[discord.Client], place: Place) -> None:
        """Notes the two barriers that permissions do not show."""
        if interaction.guild_id is None or place.by_account:
            return
        guild, thread = self._client.get_guild(place.space), interaction.channel
        if guild is None:
            self._bar(place, Barrier.NO_BOT)
        elif isinstance(thread, discord.Thread) and place.private and not thread.archived:
            # Discord tells the bot of every active private thread that it can post in.
            known = guild.unavailable or guild.get_thread(thread.id)
            if not known and not interaction.app_permissions.manage_threads:
                self._bar(place, Barrier.THREAD)

    def note_refusal(self, place: Place, *, no_access: bool) -> None:
        self._bar(place, Barrier.THREAD if no_access and place.private else Barrier.REFUSED)

    def _bar(self, place: Place, barrier: Barrier) -> None:
        self._barred[place.channel] = barrier, self._circumstances(place)

    def _circumstances(self, place: Place) -> object:
        guild = self._client.get_guild(place.space)
        thread = guild.get_thread(place.channel) if guild else None
        return guild is None, self._permissions(place).value, thread and (thread.locked, thread.me is None)

    def _permissions(self, place: Place) -> discord.Permissions:
        guild = self._client.get_guild(place.space)
        if guild is None or guild.me is None:
            return discord.Permissions.all()  # Direct messages. Only trying tells.
        channel = guild.get_channel(place.parent or place.channel)
        return channel.permissions_for(guild.me) if channel else discord.Permissions.none()


def lets_send(place: Place, allowed: discord.Permissions) -> bool:
    return allowed.send_messages_in_threads if place.parent else allowed.send_messages
