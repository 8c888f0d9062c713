"""Turns mention codes into names. A passage is stored so, and then holds nobody's id."""

import re
from collections.abc import Iterable
from contextlib import suppress

import discord

from talekeeper.engine.game import Game
from talekeeper_cogs.core.places import channel_name
from talekeeper_cogs.core.poster import FAILURES
from talekeeper_cogs.core.text import clip, esc

_MENTION = re.compile(r"<(@!?|@&|#)(\d{1,20})>")
_MOST_ASKED = 3


async def named(
    text: str, game: Game, guild: discord.Guild | None, known: Iterable[discord.abc.User] = ()
) -> str:
    names = {one.user: one.name for one in game.story.players} | {one.id: one.display_name for one in known}
    users = dict.fromkeys(int(number) for kind, number in _MENTION.findall(text) if kind in ("@", "@!"))
    for user in [one for one in users if one not in names][:_MOST_ASKED]:
        with suppress(*FAILURES):
            if guild:
                names[user] = (guild.get_member(user) or await guild.fetch_member(user)).display_name

    def name(code: re.Match[str]) -> str:
        kind, number = code[1], int(code[2])
        if kind == "#":
            return esc(channel_name(guild, number) or "a channel")
        if kind == "@&":
            role = guild.get_role(number) if guild else None
            return esc(role.name.lstrip("@")) if role else "a group"
        return esc(names.get(number, "someone"))

    # Never longer than the code, so that the passage still fits the form that edits it.
    return _MENTION.sub(lambda code: clip(name(code), max(len(code[0]), 10)), text)
