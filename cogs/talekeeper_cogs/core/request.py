"""One interaction: who asked, where, and how to answer them inside Discord's three seconds."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from typing import Any

import discord

from talekeeper.engine.moves import Actor
from talekeeper.engine.refusal import Refusal
from talekeeper.engine.rights import Role
from talekeeper.gateway import discord_internals
from talekeeper.gateway.client import Talekeeper
from talekeeper.gateway.reach import Barrier, lets_send
from talekeeper_cogs.core.addresses import read_address
from talekeeper_cogs.core.components import is_board
from talekeeper_cogs.core.forms import filled, stamped
from talekeeper_cogs.core.places import place_of
from talekeeper_cogs.core.post import OPEN, Post, note
from talekeeper_cogs.core.poster import EXPIRED, FAILURES, NO_PINGS, Poster, code_of, despite_pictures
from talekeeper_cogs.core.text import small

Interaction = discord.Interaction[Talekeeper]

_ENVELOPE = 16 * 1024  # What a message adds to its file.
ACKNOWLEDGED, _NO_MORE_FOLLOW_UPS = 40060, 40094  # Discord's error codes.
UNANSWERED = "Discord would not take my answer. `/story status` shows where the story stands."
_BELOW = "That took a moment. It is below, for everyone."
_CUT_SHORT = (
    "Discord lets me send no more in one answer here. **Your move** and `/story status` have the rest."
)


class _Placeholder(Enum):
    """What stands on the user's screen until the request has been answered in full."""

    NONE = auto()
    THINKING = auto()  # A private "thinking", which the answer fills or replaces.
    PRESSED = auto()  # The pressed message, which is on hold and can be edited through this interaction.


class Request(Poster):
    def __init__(self, interaction: Interaction) -> None:
        user = interaction.user
        super().__init__(interaction.client, place_of(interaction))
        self.bot.reach.learn_from(interaction, self.place)
        self.interaction = interaction
        self.in_guild = interaction.guild_id is not None
        self.actor = Actor(user.id, user.display_name, _moderates(interaction))
        self.data: dict[str, Any] = dict(interaction.data or {})
        self.values: list[str] = self.data.get("values", [])
        self.address = read_address(self.data.get("custom_id", ""))
        self.story_id = self.address.story if self.address else None
        self.argument = self.address.argument if self.address else ""
        self._pressed = interaction.message.id if interaction.message else None
        self._on_board = interaction.message is not None and is_board(interaction.message)
        ephemeral = interaction.message is not None and interaction.message.flags.ephemeral
        self._pressed_privately = ephemeral and not self.all_private
        # Discord shows an answer as a reply to the pressed message, or else to the first answer.
        self._replies_to_private = self._pressed_privately
        interaction.message = None  # It is most of an interaction's memory, which only the collector frees.
        self._responding = asyncio.Lock()
        self._placeholder = _Placeholder.NONE
        self._timer: asyncio.TimerHandle | None = None
        self._unanswerable = False  # It has expired, or another delivery of it was answered.
        self._announced: bool | None = None  # Whether Discord took the last public post.
        self._last_follow_up: tuple[int, Post] | None = None
        self._cut_short = False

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
    def pressed_board(self) -> int | None:
        return self.pressed_id if self._on_board else None

    @property
    def guild(self) -> discord.Guild | None:
        """The guild, if the bot is a member of it."""
        return self.bot.get_guild(self.place.space)

    @property
    def is_visit(self) -> bool:
        """Whether the bot is no member of this place, and so will never be told that it has left."""
        return self.place.by_account or (self.in_guild and self.guild is None)

    @property
    def all_private(self) -> bool:
        """Whether the server lets nobody else see the answers of an app on this user's account."""
        if not (self.place.by_account and self.in_guild):
            return False
        allowed = self.interaction.permissions
        return not (allowed.use_external_apps and lets_send(self.place, allowed))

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
    def barrier(self) -> Barrier | None:
        return self.bot.reach.barrier(self.place, self.interaction.app_permissions if self.in_guild else None)

    def require_voice(self) -> None:
        """The bot must not post for someone who may not."""
        if self.in_guild and not lets_send(self.place, self.interaction.permissions):
            raise Refusal("muted", "You may not send messages here, so you cannot write in this story.")

    async def holds_role(self) -> bool:
        """Whether the user has the moderator role named in `/settings`."""
        if not self.in_guild:
            return False
        role = (await self.services.guilds.settings(self.place.space)).moderator_role
        return role is not None and self.has_role(role)

    def has_role(self, role: int) -> bool:
        user = self.interaction.user
        return isinstance(user, discord.Member) and role in discord_internals.role_ids(user)

    async def server_roles(self) -> Role:
        """In direct messages the decks belong to whoever is in the conversation."""
        permissions = self.interaction.permissions
        if self.in_guild and self.place.by_account:
            return Role.NONE
        if self.in_guild and (permissions.administrator or permissions.manage_guild):
            return Role.MANAGER | Role.KEEPER
        return Role.KEEPER if not self.in_guild or await self.holds_role() else Role.NONE

    async def with_role(self) -> Actor:
        """The actor, counting that role. It costs a query, so only moves that need a moderator ask."""
        return replace(self.actor, moderator=self.actor.moderator or await self.holds_role())

    async def say(self, post: Post, *, private: bool = False) -> int:
        """Answers with a new message, or several. Returns the id of the last."""
        if not private:
            return await self.announce(post)
        self._announced = None  # Whoever says this has taken over the explaining.
        for page in post.pages():
            message_id = await despite_pictures(partial(self._send, private=True), page)
        return message_id

    async def whisper(self, post: Post) -> None:
        """Answers privately, in place of the private message that was pressed if there is one."""
        if self._pressed_privately and post.fits():
            await despite_pictures(self._edit_pressed, post)
        else:
            await self.say(post, private=True)

    async def hold(self) -> None:
        """Acknowledges without answering yet. A command shows a private "thinking" meanwhile."""
        async with self._turn() as first:
            if first:
                thinking = self._pressed is None
                self._replies_to_private |= thinking
                await self.interaction.response.defer(ephemeral=thinking, thinking=thinking)
                self._placeholder = _Placeholder.THINKING if thinking else _Placeholder.PRESSED
                self._keep(self.pressed_id, original=True)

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
            await self.interaction.response.send_modal(stamped(form))

    async def announce(self, post: Post) -> int:
        """As the bot's own message, if an answer would be headed by a reply that others cannot open."""
        message_id = 0
        for page in post.pages():
            may_attach = self.interaction.app_permissions.attach_files or not (self.in_guild and page.files())
            if self._replies_to_private and self.may_post and may_attach:
                await self.keep_pressed()
                sent = await super().announce(page) or await self._answer_publicly(page)
            else:
                sent = await self._answer_publicly(page) or await super().announce(page)
            message_id, self._announced = sent or message_id, bool(sent)
        return message_id

    async def rewrite_pressed(self, post: Post) -> bool:
        with suppress(*FAILURES):
            if post.fits():
                await despite_pictures(self._edit_pressed, post)
                return True
        return False

    async def keep_pressed(self) -> None:
        with suppress(*FAILURES):
            await self.hold()

    async def done(self) -> None:
        """Removes a private message that has done its job."""
        if self.pressed_id or self._announced is False:
            return  # A public message stays, and `finish` explains a post that failed.
        placeholder, self._placeholder = self._placeholder, _Placeholder.NONE
        if placeholder is not _Placeholder.NONE:
            with suppress(*FAILURES):
                await self.interaction.delete_original_response()

    @property
    def unfinished(self) -> bool:
        """Whether the user is left waiting, or has not been told that an answer is lost."""
        waiting = self._placeholder is _Placeholder.THINKING or not self.interaction.response.is_done()
        return not self._unanswerable and (waiting or self._announced is False)

    async def finish(self) -> None:
        """Ends an `unfinished` request, after its handler and whatever became of that."""
        with suppress(*FAILURES):
            if self.interaction.type is discord.InteractionType.autocomplete:
                await self.interaction.response.autocomplete([])
            elif self._announced:
                await self.hold()
                await self.done()
            else:
                await self.say(note(UNANSWERED, colour=OPEN), private=True)

    def holds(self, message_id: int) -> bool:
        return self._holds_pressed(message_id) or super().holds(message_id)

    def _holds_pressed(self, message_id: int) -> bool:
        return self._placeholder is _Placeholder.PRESSED and message_id == self.pressed_id

    def _keep(self, message_id: int | None, *, original: bool) -> None:
        if message_id and not self.may_edit:
            self.bot.recent_answers.keep(message_id, self.interaction, original=original)

    async def _edit(self, message_id: int, post: Post) -> bool:
        if self._holds_pressed(message_id):
            try:
                await self._edit_pressed(post)
                return True
            except discord.HTTPException as error:
                if error.code not in EXPIRED:
                    raise
        return await super()._edit(message_id, post)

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
        try:
            async with self._responding:
                yield not self.interaction.response.is_done()
        except discord.HTTPException as error:
            self._unanswerable |= error.code in (ACKNOWLEDGED, *EXPIRED)
            raise
        self.bot.admission.unacknowledged.discard(self.interaction.id)

    async def _answer_publicly(self, post: Post) -> int:
        try:
            if self._pressed_privately:
                await self.hold()  # So that `done` can remove it.
            return await despite_pictures(partial(self._send, private=False), post)
        except FAILURES as error:
            self._refused(error)
            return 0

    async def _send(self, post: Post, *, private: bool) -> int:
        interaction = self.interaction
        async with self._turn() as first:
            if first:
                sent = await interaction.response.send_message(
                    **post.message(), files=post.files(), ephemeral=private
                )
                self._replies_to_private |= private
                self._keep(None if private else sent.message_id, original=True)
                return sent.message_id or 0
            if self._placeholder is _Placeholder.THINKING:
                # Until it is filled, a follow-up would become the private placeholder, and stay private.
                filling = post if private else note(small(_BELOW))
                filled_in = await interaction.edit_original_response(
                    **filling.message(), attachments=filling.files()
                )
                self._placeholder = _Placeholder.NONE
                if private:
                    return filled_in.id
            return await self._follow_up(post, private=private)

    async def _follow_up(self, post: Post, *, private: bool) -> int:
        """An app on a user's account gets five. Past those, the last says that there was more."""
        followup = self.interaction.followup
        try:
            if self._cut_short:
                return 0
            sent = await followup.send(**post.message(), files=post.files(), ephemeral=private, wait=True)
        except discord.HTTPException as error:
            if code_of(error) != _NO_MORE_FOLLOW_UPS or self._last_follow_up is None:
                raise
            self._cut_short = True
            message_id, last = self._last_follow_up
            if (noted := replace(last, blocks=[*last.blocks, small(_CUT_SHORT)])).fits():
                await followup.edit_message(message_id, view=noted.view(), allowed_mentions=NO_PINGS)
            return 0
        self._last_follow_up = sent.id, post
        self._keep(None if private else sent.id, original=False)
        return sent.id


def _moderates(interaction: Interaction) -> bool:
    if isinstance(interaction.channel, discord.GroupChannel):
        return interaction.channel.owner_id == interaction.user.id  # Someone must be able to replace a host.
    allowed = interaction.permissions  # They are empty outside a guild.
    return allowed.administrator or allowed.manage_guild or allowed.manage_messages
