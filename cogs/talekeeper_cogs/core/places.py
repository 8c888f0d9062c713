"""Where an interaction comes from, and what its channels are called."""

import discord

from talekeeper.sessions.session import Place, account_space

_HIDDEN = "___hidden___"  # Discord's name for a channel that the bot may not view.


def place_of(interaction: discord.Interaction[discord.Client]) -> Place:
    channel = interaction.channel
    ids = _space(interaction), interaction.channel_id or interaction.user.id
    if isinstance(channel, discord.Thread):
        within = filter(None, [channel.parent_id, channel.parent.category_id if channel.parent else None])
        return Place(*ids, tuple(within), channel.parent_id, channel.is_private())
    return Place(*ids, tuple(filter(None, [getattr(channel, "category_id", None)])))


def channel_name(guild: discord.Guild | None, channel_id: int) -> str | None:
    """None if it is gone, or hidden from the bot."""
    channel = guild.get_channel_or_thread(channel_id) if guild else None
    return channel.name if channel and channel.name != _HIDDEN else None


def _space(interaction: discord.Interaction[discord.Client]) -> int:
    if guild := interaction.guild_id:
        installed = interaction.client.get_guild(guild) or interaction.is_guild_integration()
        return guild if installed else account_space(guild)
    if interaction.context.private_channel and interaction.channel_id:
        return account_space(interaction.channel_id)
    return interaction.user.id
