"""Routes every press to its cog, and turns every failure into a private answer."""

import asyncio
import logging
import secrets
from contextlib import suppress

import discord
from discord import app_commands
from discord.ext import commands

from talekeeper.engine.names import listed
from talekeeper.engine.refusal import Refusal
from talekeeper.operations import metrics
from talekeeper.sessions.guild_settings import NotHere
from talekeeper.sessions.storage_errors import IN_DOUBT, has_saved, is_outage, storage_failure
from talekeeper.sessions.stories import Repeated
from talekeeper_cogs.core.feature import FeatureCog
from talekeeper_cogs.core.long_text import given_back
from talekeeper_cogs.core.post import BAD, OPEN, Post, note
from talekeeper_cogs.core.poster import FAILURES, code_of, is_discords_fault
from talekeeper_cogs.core.request import Interaction, Request
from talekeeper_cogs.core.text import esc, small

log = logging.getLogger(__name__)

_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)
_ACKNOWLEDGED = 40060  # Discord's error code.
# An interaction takes one first answer. The delivery that made the move has these seconds to give it.
_GIVING_WAY = 1


class DispatchCog(FeatureCog):
    async def cog_load(self) -> None:
        self.bot.tree.error(_command_failed)
        self.bot.tree.interaction_check = _is_admitted  # type: ignore[method-assign]

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        """Presses are routed by what their address says, so they work after any restart."""
        if interaction.type not in _PRESSES or not await _is_admitted(interaction):
            return
        request = Request.of(interaction)
        verb = request.address.verb if request.address else ""
        try:
            for cog in self.bot.cogs.values():
                if isinstance(cog, FeatureCog) and verb in cog.presses:
                    await cog.presses[verb](request)
                    return
            raise Refusal("unknown_button", "That button is not one I know. /story status draws fresh ones.")
        except Exception as error:
            await _answer_failure(request, error)


async def _is_admitted(interaction: Interaction, /) -> bool:
    """If it is not, this has answered it. A form always is: it holds someone's work, and its opening was."""
    request = Request.of(interaction)
    try:
        if interaction.type is not discord.InteractionType.modal_submit:
            request.take_place()
    except Refusal as busy:
        if interaction.type is discord.InteractionType.application_command:
            request.unsaved = interaction.namespace.text or ""
        if interaction.type is not discord.InteractionType.autocomplete:
            async with request.bot.admission.refusing:
                await _answer_failure(request, busy)
        return False
    if request.bot.admission.rushed and interaction.type is not discord.InteractionType.autocomplete:
        await request.keep_pressed()
    return True


async def _command_failed(interaction: Interaction, error: app_commands.AppCommandError) -> None:
    cause: Exception = error
    if isinstance(error, app_commands.CommandInvokeError):
        cause = error.original
    elif isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
        cause = Refusal("outdated", "That command has changed. Restart Discord, and try it again.")
    await _answer_failure(Request.of(interaction), cause)


async def _answer_failure(request: Request, error: Exception) -> None:
    if code_of(error) == _ACKNOWLEDGED:
        return  # Another delivery of this interaction has answered it.
    # A passage can open a story, which is saved, and then fail to be saved itself.
    if outage := storage_failure(error, saved=has_saved() and not request.unsaved):
        log.error("The database failed.", exc_info=error)
        error = outage
    elif isinstance(error, Refusal) and await _is_repeat(request):
        error = Repeated()
    if isinstance(error, Repeated):
        await asyncio.sleep(_GIVING_WAY)
        posts = [note("That has already been done.", colour=OPEN)]
    else:
        posts = [_explanation(error), *_handed_back(request.unsaved, error)]
    with suppress(*FAILURES):
        for post in posts:
            await request.say(post, private=True)


async def _is_repeat(request: Request) -> bool:
    """Whether another delivery of the interaction made its move, which is then why this one is refused."""
    try:
        return not has_saved() and await request.bot.has_receipt(str(request.interaction.id))
    except Exception as error:
        if not is_outage(error):
            raise
        return False


def _explanation(error: Exception) -> Post:
    if isinstance(error, Refusal):
        metrics.REFUSALS.labels(error.code).inc()
        where = isinstance(error, NotHere) and listed((f"<#{one}>" for one in error.channels), "or")
        return note(f"{error.message} {where}." if where else esc(error.message), colour=OPEN)
    if is_discords_fault(error):
        log.warning("Discord did not take an answer: %s, code %s", type(error).__name__, code_of(error))
        return note(
            "Discord would not take my answer. `/story status` shows where the story stands.", colour=OPEN
        )
    metrics.ERRORS.inc()
    reference = secrets.token_hex(4)
    log.error("Unexpected error, reference %s", reference, exc_info=error)
    return note(
        "Sorry, something went wrong on my side. `/story status` shows where the story stands. "
        f"If you report this, give the reference `{reference}`.",
        colour=BAD,
    )


def _handed_back(words: str, error: Exception) -> list[Post]:
    posts = given_back(words) if words.strip() else []
    if isinstance(error, Refusal) and error.code == IN_DOUBT:
        for post in posts:
            post.blocks[0] = small("**Your words may not have been saved.** Here they are, to keep:")
    return posts
