"""Ordinary messages in the story: added one by one, or recorded as they are written."""

from contextlib import suppress
from dataclasses import replace

import discord
from discord import app_commands
from discord.ext import commands

from talekeeper.engine import rights
from talekeeper.engine.game import Game
from talekeeper.engine.moves import Actor
from talekeeper.engine.refusal import Refusal
from talekeeper.gateway.client import Talekeeper
from talekeeper.sessions.errors import Repeated
from talekeeper.sessions.locks import Locks
from talekeeper.sessions.passages import Words
from talekeeper.sessions.session import Place, Session
from talekeeper_cogs.core.feature import FeatureCog
from talekeeper_cogs.core.post import note
from talekeeper_cogs.core.request import Interaction, Request
from talekeeper_cogs.core.text import bold, lines, small
from talekeeper_cogs.play.views.move_messages import opened_text
from talekeeper_cogs.writing import mentions, message_words
from talekeeper_cogs.writing.proxies import Original, Proxies, Swap

_WRITTEN = (discord.MessageType.default, discord.MessageType.reply)


class RecorderCog(FeatureCog):
    def __init__(self, bot: Talekeeper) -> None:
        super().__init__(bot)
        self._in_order = Locks()
        self._proxies = Proxies(lambda: bot.services.clock())

    async def cog_load(self) -> None:
        self.bot.tree.add_command(app_commands.ContextMenu(name="Add to story", callback=_add))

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
            if passage is None and not message.webhook_id:
                await self._record(message)  # It may have been all aside until now.
            elif passage and passage.kind == "recorded":
                if not message.webhook_id:
                    self._proxies.note(message)
                if not passage.struck:
                    with suppress(Refusal):
                        session = await self.bot.services.stories.told_here(_place(message), passage.story_id)
                        await self._keep(session, message, _story_words(message))

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        async with self._in_order[event.channel_id]:
            original = self._proxies.note_deleted(event.message_id)
            passage = await self.bot.services.passages.of_message(event.message_id)
            if passage is None or passage.kind != "recorded":
                return
            if original and original.copies and not passage.struck:
                return  # The proxy deleted it, and these are the lines that it has not copied.
            if not passage.struck and (
                swap := self._proxies.swap_for_deletion(passage, event.channel_id, original)
            ):
                await self._follow(swap)
            else:
                await self.bot.services.passages.delete(passage)

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        passages = self.bot.services.passages
        async with self._in_order[event.channel_id]:
            for message_id in event.message_ids:
                if (passage := await passages.of_message(message_id)) and passage.kind == "recorded":
                    await passages.delete(passage)

    async def _record(self, message: discord.Message) -> None:
        if message.type not in _WRITTEN or message.interaction_metadata or _is_ours(self.bot, message):
            return
        session = await self.bot.services.recording.story(_place(message))
        if session is None or message.created_at.timestamp() < (session.recorded_since or 0) - 1:
            return
        if not message.webhook_id:
            self._proxies.note(message)
            if _is_recorded(session, message):
                await self._keep(session, message, _story_words(message))
        elif original := self._proxies.original_of(message):
            await self._record_copy(session, message, original)
        elif swap := self._proxies.swap_for_post(message):
            await self._follow(swap)

    async def _record_copy(self, session: Session, copy: discord.Message, original: Original) -> None:
        passages, written = self.bot.services.passages, original.message
        passage = await passages.of_message(written.id)
        if not _is_recorded(session, written) or (passage and (passage.struck or passage.kind != "recorded")):
            return
        # A proxy's tags may be the very brackets that made the original an aside.
        words = _story_words(copy) if message_words.without_asides(message_words.own_words(written)) else ""
        rest = message_words.without_asides(original.uncopied)
        if passage and words and not rest and len(original.copies) == 1:
            text = await _named(words, copy, session.game)
            await passages.follow(passage, copy.id, copy.author.display_name, text)
        else:
            await self._keep(session, copy, words, by=written)
            await self._keep(session, written, rest)

    async def _follow(self, swap: Swap) -> None:
        """Where the post may be no true copy, the passage keeps the player's own words."""
        services, old, post = self.bot.services, swap.passage, swap.post
        with suppress(Repeated, Refusal):
            session = await services.stories.told_here(_place(post), old.story_id)
            passage = await services.passages.of_message(old.message_id or 0)
            if passage is None:  # The deletion came first.
                author = Actor(old.user_id, old.author)
                words = Words("recorded", author, old.text, message=old.message_id, written_at=old.made_at)
                passage = await services.passages.write(session, words, old.receipt)
            text = await _named(_story_words(post), post, session.game) if swap.whole else ""
            speaker = post.author.display_name if swap.alike else old.speaker
            await services.passages.follow(passage, post.id, speaker, text or old.text)

    async def _keep(
        self, session: Session, message: discord.Message, words: str, by: discord.Message | None = None
    ) -> None:
        """Makes these the words that the story has from the message. `by` is a copy's original."""
        passages, author = self.bot.services.passages, (by or message).author
        passage = await passages.of_message(message.id)
        text = await _named(words, message, session.game)
        with suppress(Repeated, Refusal):
            if passage and text:
                await passages.edit(passage, passage.user_id, text)
            elif passage:
                await passages.delete(passage)
            elif text:
                new = Words("recorded", Actor(author.id, author.display_name), text)
                await _save(self.bot, session, message, new)


async def _add(interaction: Interaction, message: discord.Message) -> None:
    request = Request.of(interaction)
    request.require_voice()
    if earlier := await request.services.passages.of_message(message.id):
        raise Refusal("no_change", f"That is already {'struck from' if earlier.struck else 'in'} the story.")
    if _is_ours(request.bot, message):
        raise Refusal("own_message", "What I post is in the story already. Add a player's message.")
    if not (words := message_words.own_words(message).strip()):
        raise Refusal("empty", "That message has no text, and only text goes into the story.")
    session = await request.services.stories.to_write_in(request.place, request.actor, str(interaction.id))
    # Only its proxy knows who wrote a proxied message, so it is in the care of whoever adds it.
    owner = request.actor if message.author.bot else Actor(message.author.id, message.author.display_name)
    text = await mentions.named(words, session.game, request.guild, message.mentions)
    await _save(request.bot, session, message, Words("message", owner, text))
    if owner.user == request.actor.user and not session.just_opened:
        await request.whisper(note(f"Added to {bold(session.game.title)}."))
    else:
        what = f"[a message]({message.jump_url}) by {bold(message.author.display_name)}"
        way_out = small("Its author can take it out with `/passage delete`.")
        await request.announce(
            note(
                lines(f"{bold(request.actor.name)} adds {what} to the story.", way_out, opened_text(session))
            )
        )


async def _save(bot: Talekeeper, session: Session, message: discord.Message, words: Words) -> None:
    speaker = message.author.display_name if message.author.bot else None
    words = replace(words, speaker=speaker, message=message.id, written_at=message.created_at.timestamp())
    await bot.services.passages.write(session, words, f"message/{session.id}/{message.id}")


def _is_recorded(session: Session, message: discord.Message) -> bool:
    return rights.BE_RECORDED.allows(rights.roles_at(session.game, session.game.seat_of(message.author.id)))


def _story_words(message: discord.Message) -> str:
    words = message_words.own_words(message)
    return message_words.without_asides(words) if message.webhook_id else message_words.in_story(words)


async def _named(words: str, message: discord.Message, game: Game) -> str:
    return await mentions.named(words, game, message.guild, message.mentions)


def _place(message: discord.Message) -> Place:
    return Place(message.guild.id if message.guild else message.author.id, message.channel.id)


def _is_ours(bot: Talekeeper, message: discord.Message) -> bool:
    return message.author == bot.user or message.application_id == bot.application_id
