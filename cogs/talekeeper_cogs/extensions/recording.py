"""Ordinary messages in the story: added one by one, or recorded as they are written."""

import re
from contextlib import suppress
from dataclasses import replace

import discord
from discord import app_commands
from discord.ext import commands

from talekeeper.client import Talekeeper
from talekeeper.engine import rights
from talekeeper.engine.game import Game
from talekeeper.engine.moves import Actor
from talekeeper.engine.refusal import Refusal
from talekeeper.table.locks import Locks
from talekeeper.table.passages import Words
from talekeeper.table.session import Place, Session
from talekeeper.table.tables import Repeated
from talekeeper_cogs import mentions, proxies, showing
from talekeeper_cogs.ask import Ask, Interaction
from talekeeper_cogs.base import TaleCog, story_group
from talekeeper_cogs.views.post import OPEN, note
from talekeeper_cogs.views.text import bold, lines, small

# Brackets after a colon or a semicolon are a sad face.
_ASIDES = re.compile(r"[ \t]*(?<![:;(])\(\(.*?\)\)+|^[ \t]*//.*?(?:\n|\Z)", re.DOTALL | re.MULTILINE)
_WRITTEN = (discord.MessageType.default, discord.MessageType.reply)

_ON = (
    "From now on, whatever the players write in this channel goes into the story and its manuscript. "
    "Editing or deleting a message changes the story too."
)
_OUT_OF_STORY = "To talk outside the story, use ((double brackets)) or start the line with //."


class Recording(TaleCog):
    story = story_group()

    def __init__(self, bot: Talekeeper) -> None:
        super().__init__(bot)
        self._in_order = Locks()
        self._originals = proxies.Originals()

    @story.command(description="Host: take the players' ordinary messages into the story as they write")
    @app_commands.describe(on="True starts recording, and False stops it; by default, the other way")
    async def record(self, interaction: Interaction, on: bool | None = None) -> None:
        ask = Ask.of(interaction)
        if on is None:
            on = (await ask.services.tables.running(ask.place)).recorded_since is None
        if on and not self.bot.intents.message_content:
            raise Refusal(
                "no_intent",
                "Whoever runs this bot has not let it read messages (TALEKEEPER_MESSAGE_CONTENT). You can "
                "still hold or right-click any message, and choose Apps, then Add to story.",
            )
        session = await ask.services.consent.record(ask.place, ask.actor, on, str(interaction.id))
        told = lines("### 🔴 Recording is on", _ON, small(_OUT_OF_STORY)) if on else "**Recording is off.**"
        await ask.announce(note(told, colour=OPEN))
        await showing.redraw(ask, session)

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        async with self._in_order[message.channel.id]:
            await self._record(message)

    @commands.Cog.listener()
    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        message, passages = event.message, self.bot.services.passages
        if message.edited_at is None or _is_ours(self.bot, message) or not self.bot.intents.message_content:
            return
        async with self._in_order[event.channel_id]:
            passage = await passages.of_message(message.id)
            if passage is None:
                await self._record(message)  # It may have been all aside until now.
            elif passage.kind == "recorded" and not passage.struck:
                with suppress(Refusal):
                    session = await self.bot.services.tables.told_here(_place(message), passage.story_id)
                    if text := await _prose(message, session.game, asides=False):
                        await passages.edit(passage, passage.user_id, text)
                    else:
                        await passages.delete(passage)

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        async with self._in_order[event.channel_id]:
            self._originals.note_deleted(event.message_id)
            await self._forget(event.message_id)

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        async with self._in_order[event.channel_id]:
            for message_id in event.message_ids:
                await self._forget(message_id)

    async def _record(self, message: discord.Message) -> None:
        if not message.content or message.type not in _WRITTEN or _is_ours(self.bot, message):
            return
        session = await self.bot.services.consent.recording(_place(message))
        if session is None or message.created_at.timestamp() < (session.recorded_since or 0) - 1:
            return
        original = self._originals.of(message) if message.webhook_id else message
        if original is message:
            self._originals.note(message)
        if original is None:
            return
        if not rights.BE_RECORDED.allows(
            rights.roles_at(session.game, session.game.seat_of(original.author.id))
        ):
            return
        text = await _prose(message, session.game, asides=False)
        # A proxy's tags may be the very brackets that made the original an aside.
        if text and (original is message or _ASIDES.sub("", original.content).strip()):
            author = Actor(original.author.id, original.author.display_name)
            with suppress(Repeated, Refusal):
                await _save(self.bot, session, message, Words("recorded", author, text))
        if original is not message:
            await self._forget(original.id)

    async def _forget(self, message_id: int) -> None:
        passage = await self.bot.services.passages.of_message(message_id)
        if passage is not None and passage.kind == "recorded":
            await self.bot.services.passages.delete(passage)


async def _add(interaction: Interaction, message: discord.Message) -> None:
    ask = Ask.of(interaction)
    ask.require_voice()
    if earlier := await ask.services.passages.of_message(message.id):
        raise Refusal("no_change", f"That is already {'struck from' if earlier.struck else 'in'} the story.")
    if _is_ours(ask.bot, message):
        raise Refusal("own_message", "What I post is in the story already. Add a player's message.")
    if not message.content.strip():
        raise Refusal("empty", "That message has no text, and only text goes into the story.")
    session = await ask.services.tables.to_write_in(ask.place, ask.actor, str(interaction.id))
    # Only its proxy knows who wrote a proxied message, so it is in the care of whoever adds it.
    owner = ask.actor.user if message.author.bot else message.author.id
    text = await _prose(message, session.game, asides=True)
    await _save(ask.bot, session, message, Words("message", Actor(owner, message.author.display_name), text))
    if owner == ask.actor.user:
        await ask.whisper(note(f"Added to {bold(session.game.title)}."))
    else:
        what = f"[a message]({message.jump_url}) by {bold(message.author.display_name)}"
        way_out = small("Its author can take it out with `/passage delete`.")
        await ask.announce(note(lines(f"{bold(ask.actor.name)} adds {what} to the story.", way_out)))


async def _save(bot: Talekeeper, session: Session, message: discord.Message, words: Words) -> None:
    speaker = message.author.display_name if message.webhook_id else None
    words = replace(words, speaker=speaker, message=message.id, written_at=message.created_at.timestamp())
    await bot.services.passages.write(session, words, f"message/{message.id}")


async def _prose(message: discord.Message, game: Game, *, asides: bool) -> str:
    words = proxies.own_words(message)
    text = words if asides else _ASIDES.sub("", words)
    return (await mentions.named(text, game, message.guild, message.mentions)).strip()


def _place(message: discord.Message) -> Place:
    return Place(message.guild.id if message.guild else message.author.id, message.channel.id)


def _is_ours(bot: Talekeeper, message: discord.Message) -> bool:
    return message.author == bot.user or message.application_id == bot.application_id


async def setup(bot: Talekeeper) -> None:
    await bot.add_cog(Recording(bot))
    bot.tree.add_command(app_commands.ContextMenu(name="Add to story", callback=_add))
