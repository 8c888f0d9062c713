"""Whose words the bot will post. Discord's AutoMod does not check a bot's messages."""

from talekeeper.engine.refusal import Refusal
from talekeeper_cogs.core.request import Request


async def require_writer(request: Request) -> None:
    request.require_voice()
    if request.actor.moderator or not request.in_guild:
        return
    role = (await request.services.guilds.settings(request.place.space)).writer_role
    if role and not request.has_role(role) and not await request.holds_role():
        named = request.guild.get_role(role) if request.guild else None
        whom = f"the role {named.name}" if named else "one role"
        raise Refusal(
            "not_writer",
            f"In this server I post words only for {whom}. Ask a moderator for it, or "
            "write an ordinary message and choose Apps, then Add to story.",
        )
