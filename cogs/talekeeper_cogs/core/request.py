"""One interaction: who asked, where, and how to answer them inside Discord's three seconds."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from enum import Enum, auto
from typing import Any

import discord

from talekeeper.engine.moves import Actor
from talekeeper.engine.refusal import Refusal
from talekeeper.engine.rights import Role
from talekeeper.gateway.client import Talekeeper
from talekeeper.sessions.session import Place
from talekeeper_cogs.core.addresses import read_address
from talekeeper_cogs.core.forms import filled
from talekeeper_cogs.core.post import Post
from talekeeper_cogs.core.poster import FAILURES, NO_PINGS, Poster

Interaction = discord.Interaction[Talekeeper]

_ENVELOPE = 16 * 1024  # What a message adds to its file.


class _Placeholder(Enum):
    """What stands on the user's screen until the request has been answered in full."""

    NONE = auto()
    THINKING = auto()  # A private "thinking", which the answer fills or replaces.
    PRESSED = auto()  # The pressed message, which is on hold and can be edited through this interaction.
    SPENT = auto()  # The pressed private message, which only the interaction that sent it can delete.


class Request(Poster):
    def __init__(self, interaction: Interaction) -> None:
        user, permissions = interaction.user, interaction.permissions
        super().__init__(interaction.client, _place(interaction))
        self.interaction = interaction
        self.in_guild = interaction.guild_id is not None
        moderator = permissions.administrator or permissions.manage_guild or permissions.manage_messages
        self.actor = Actor(user.id, user.display_name, moderator and self.in_guild)
        self.data: dict[str, Any] = dict(interaction.data or {})
        self.values: list[str] = self.data.get("values", [])
        self.address = read_address(self.data.get("custom_id", ""))
        self.story_id = self.address.story if self.address else None
        self.argument = self.address.argument if self.address else ""
        self._pressed = interaction.message.id if interaction.message else None
        self._pressed_privately = interaction.message is not None and interaction.message.flags.ephemeral
        interaction.message = None  # It is most of an interaction's memory, which only the collector frees.
        self._responding = asyncio.Lock()
        self._placeholder = _Placeholder.NONE
        self._timer: asyncio.TimerHandle | None = None

    @classmethod
    def of(cls, interaction: Interaction) -> "Request":
        """The interaction's one Request."""
        request: Request | None = interaction.extras.get("request")
        if request is None:
            request = interaction.extras["request"] = cls(interaction)
        return request

    @property
    def words(self) -> str:
        """The prose in an option, or a form's first field, named `text`. A failure hands it back."""
        if self.interaction.type is discord.InteractionType.application_command:
            return self.interaction.namespace.text or ""
        typed = filled(self.data.get("components", ()))
        return typed["text"] if next(iter(typed), None) == "text" else ""

    @property
    def pressed_id(self) -> int | None:
        return None if self._pressed_privately else self._pressed

    @property
    def channel_url(self) -> str:
        """A message's id after it makes a link to that message."""
        return f"https://discord.com/channels/{self.interaction.guild_id or '@me'}/{self.place.channel}/"

    @property
    def file_limit(self) -> int:
        """The most bytes in a file that answers it."""
        return self.interaction.filesize_limit - _ENVELOPE

    @property
    def was_archived(self) -> bool:
        channel = self.interaction.channel
        return isinstance(channel, discord.Thread) and channel.archived

    @property
    def _permissions(self) -> discord.Permissions:
        return self.interaction.app_permissions if self.in_guild else discord.Permissions.all()

    def require_voice(self) -> None:
        """The bot must not post for someone who may not."""
        if self.in_guild and not self._lets_send(self.interaction.permissions):
            raise Refusal("muted", "You may not send messages here, so you cannot write in this story.")

    async def holds_role(self) -> bool:
        """Whether the user has the moderator role named in `/settings`."""
        user = self.interaction.user
        if not isinstance(user, discord.Member):
            return False
        role = (await self.services.guilds.settings(self.place.space)).moderator_role
        return role is not None and user.get_role(role) is not None

    async def server_roles(self) -> Role:
        """In direct messages the decks are the user's own."""
        permissions = self.interaction.permissions
        if self.in_guild and (permissions.administrator or permissions.manage_guild):
            return Role.MANAGER | Role.KEEPER
        return Role.KEEPER if not self.in_guild or await self.holds_role() else Role.NONE

    async def with_role(self) -> Actor:
        """The actor, counting that role. It costs a query, so only moves that need a moderator ask."""
        return replace(self.actor, moderator=self.actor.moderator or await self.holds_role())

    async def say(self, post: Post, *, private: bool = False) -> int:
        """Answers with a new message, or several. Returns the id of the last."""
        for page in post.pages():
            async with self._turn() as first:
                message_id = await self._send(page, private, first)
        return message_id

    async def whisper(self, post: Post) -> None:
        """Answers privately, in place of the private message that was pressed if there is one."""
        if self._pressed_privately and post.fits():
            await self._edit_pressed(post)
        else:
            await self.say(post, private=True)

    async def hold(self) -> None:
        """Acknowledges without answering yet. A command shows a private "thinking" meanwhile."""
        async with self._turn() as first:
            if first:
                thinking = self._pressed is None
                await self.interaction.response.defer(ephemeral=thinking, thinking=thinking)
                self._placeholder = _Placeholder.THINKING if thinking else _Placeholder.PRESSED

    def hold_after(self, seconds: float) -> None:
        """Unless it has been answered by then."""
        self._timer = asyncio.get_running_loop().call_later(
            seconds, lambda: self.bot.begin(self.keep_pressed())
        )

    async def open_form(self, form: discord.ui.Modal) -> None:
        """Mark the handler with `@opens_form`."""
        async with self._turn() as first:
            if not first:
                raise Refusal("slow", "That took too long to open the form. Try it again.")
            await self.interaction.response.send_modal(form)

    async def announce(self, post: Post) -> int:
        try:
            # `done` must be able to remove a private message that was pressed.
            if self._pressed and self._pressed_privately and self._placeholder is _Placeholder.NONE:
                if self.bot.private_replies.can_delete(self._pressed, self.interaction.created_at):
                    self._placeholder = _Placeholder.SPENT
                else:
                    await self.hold()
            return await self.say(post)
        except FAILURES as error:
            self._refused(error)
            return await super().announce(post)

    async def rewrite_pressed(self, post: Post) -> bool:
        with suppress(*FAILURES):
            if post.fits():
                await self._edit_pressed(post)
                return True
        return False

    async def keep_pressed(self) -> None:
        with suppress(*FAILURES):
            await self.hold()

    async def done(self) -> None:
        """Removes a private message that has done its job."""
        if self.pressed_id:
            return  # A public message stays.
        placeholder, self._placeholder = self._placeholder, _Placeholder.NONE
        with suppress(*FAILURES):
            if placeholder is _Placeholder.SPENT and self._pressed:
                await self.bot.private_replies.delete(self._pressed)
            elif placeholder is not _Placeholder.NONE:
                await self.interaction.delete_original_response()

    def holds(self, message_id: int) -> bool:
        return self._placeholder is _Placeholder.PRESSED and message_id == self.pressed_id

    async def _edit(self, message_id: int, post: Post) -> None:
        if self.holds(message_id):
            await self._edit_pressed(post)
        else:
            await super()._edit(message_id, post)

    async def _edit_pressed(self, post: Post) -> None:
        interaction = self.interaction
        async with self._turn() as first:
            edit = interaction.response.edit_message if first else interaction.edit_original_response
            await edit(view=post.view(), attachments=post.files(), allowed_mentions=NO_PINGS)

    @asynccontextmanager
    async def _turn(self) -> AsyncIterator[bool]:
        """One call to Discord at a time. Gives whether it is the first."""
        if self._timer:
            self._timer.cancel()
        async with self._responding:
            yield not self.interaction.response.is_done()
        self.bot.admission.unacknowledged.discard(self.interaction.id)

    async def _send(self, post: Post, private: bool, first: bool) -> int:
        interaction = self.interaction
        message: dict[str, Any] = {"view": post.view(), "allowed_mentions": post.pings()}
        if first:
            sent = await interaction.response.send_message(**message, files=post.files(), ephemeral=private)
            if private and sent.message_id:
                self.bot.private_replies.keep(sent.message_id, interaction)
            return sent.message_id or 0
        if thinking := self._placeholder is _Placeholder.THINKING:
            self._placeholder = _Placeholder.NONE
        if thinking and private:
            return (await interaction.edit_original_response(**message, attachments=post.files())).id
        if thinking:
            # Until the private placeholder is filled, a follow-up would become it and stay private.
            await interaction.edit_original_response(content="Done.")
        followed = await interaction.followup.send(
            **message, files=post.files(), ephemeral=private, wait=True
        )
        if thinking:
            with suppress(*FAILURES):
                await interaction.delete_original_response()
        return followed.id


def _place(interaction: Interaction) -> Place:
    channel, user = interaction.channel, interaction.user.id
    ids = interaction.guild_id or user, interaction.channel_id or user
    if isinstance(channel, discord.Thread):
        within = filter(None, [channel.parent_id, channel.parent.category_id if channel.parent else None])
        return Place(*ids, tuple(within), channel.parent_id, channel.is_private())
    return Place(*ids, tuple(filter(None, [getattr(channel, "category_id", None)])))
